//! The `run` command.

use crate::common::Scratch;
use serde_json::{Value, json};

const ROOM: &str = r#"Map(format: 1, tiles: [".#..", "....", "....", "...."], spawns: [(kind: Player, at: (1, 3)), (kind: Player, at: (3, 3))])"#;

fn state(dir: &Scratch, args: &[&str]) -> Value {
    serde_json::from_str(&dir.ok(&[&["run", "--json"], args].concat())).unwrap()
}

fn room(script: &str) -> Scratch {
    let dir = Scratch::new();
    dir.write("a.ron", ROOM);
    dir.write("keys.txt", script);
    dir
}

#[test]
fn a_script_drives_each_seat_and_runs_to_its_end() {
    let state = state(&room("40 fire | up\n6 left\n4 idle\n"), &["a.ron", "--inputs", "keys.txt"]);
    assert_eq!((&state["tick"], &state["outcome"]), (&json!(50), &json!("playing")));
    let tanks = json!([{"side": "player", "seat": 1, "x": 22, "y": 96, "facing": "left"}, {"side": "player", "seat": 2, "x": 96, "y": 29, "facing": "up"}]);
    assert_eq!(state["tanks"], tanks);
    assert_eq!((&state["quarters"][0], &state["quarters"][1]), (&json!("..##...."), &json!("........")));
    assert_eq!(state["players"][1]["lives"], 3);
}

#[test]
fn a_script_reads_the_same_however_it_was_saved() {
    let clean = state(&room("30 up fire | left\n5 right\n"), &["a.ron", "--inputs", "keys.txt"]);
    let typed = "\u{feff}# warm up\r\n\r\n30\tUp, FIRE|Left \r\n  5 right # go";
    assert_eq!(state(&room(typed), &["a.ron", "--inputs", "keys.txt"]), clean);
}

#[test]
fn ticks_cut_a_script_short_or_idle_past_its_end() {
    let dir = room("12 up");
    assert_eq!(state(&dir, &["a.ron", "--inputs", "keys.txt", "--ticks", "6"])["tanks"][0]["y"], 86);
    let long = state(&dir, &["a.ron", "--inputs", "keys.txt", "--ticks", "99"]);
    assert_eq!((&long["tick"], &long["tanks"][0]["y"]), (&json!(99), &json!(76)));
}

#[test]
fn faults_have_their_place_and_exit_code() {
    let dir = room("1 up\n2 jump");
    assert!(
        dir.fails(1, &["run", "a.ron", "--inputs", "keys.txt", "--record", "x.tankreplay"])
            .contains("keys.txt:2:3: unknown key \"jump\"")
    );
    assert!(!dir.path("x.tankreplay").exists());
    assert!(dir.fails(2, &["run", "a.ron"]).contains("--bot"));
    dir.fails(2, &["run", "a.ron", "--ticks", "1", "--players", "5"]);
    assert!(dir.fails(1, &["run", "a.ron", "--ticks", "1", "--level", "2"]).contains("no level 2"));
    dir.fails(1, &["run", "a.ron", "--ticks", "1", "--record", "a.ron"]);
    assert_eq!(dir.read("a.ron"), ROOM);
}

#[test]
fn a_map_its_pack_and_its_replay_end_in_the_same_state() {
    let dir = Scratch::new();
    dir.ok(&["new", "p"]);
    dir.ok(&["pack", "p", "-o", "p.tankpack"]);
    let played = state(&dir, &["p/level-1.ron", "--bot", "--seed", "3", "--record", "r.tankreplay"]);
    assert_ne!(played["outcome"], "playing");
    assert_eq!(state(&dir, &["p.tankpack", "--bot", "--seed", "3"]), played);
    assert_eq!(state(&dir, &["r.tankreplay"]), played);
    assert_ne!(state(&dir, &["p", "--bot", "--seed", "4"])["hash"], played["hash"]);
}

#[test]
fn versus_seats_every_spawn_and_names_the_winner() {
    let dir = room("1 right\n400 fire");
    dir.write("a.ron", ROOM.replace("format: 1", "format: 1, mode: Versus, rules: (lives: 1)"));
    let state = state(&dir, &["a.ron", "--inputs", "keys.txt"]);
    assert_eq!((&state["outcome"], &state["winner"]), (&json!("won"), &json!(1)));
}
