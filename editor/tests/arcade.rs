//! Cycles, snake and space through the editor's library and command line.

use crate::check::{drawn, ruled};
use crate::common::{Scratch, repo};
use serde_json::{Value, json};
use std::time::Duration;
use tankyard::analysis::check::check;
use tankyard::base::store;
use tankyard::play::playtest::{Playtest, Screen};
use tankyard_runtime::{Input, Level, Map, Mode, Overrides, Skill};

fn level(map: Map) -> Level {
    Level::new("a.ron", map, &Overrides::default())
}

fn codes(mode: Mode, mut map: Map) -> Vec<&'static str> {
    map.mode = mode;
    check(&level(map)).iter().map(|problem| problem.code.name()).collect()
}

#[test]
fn every_example_plays_from_a_pack_with_a_replay_that_verifies_and_a_balance_report() {
    let (dir, project) = (Scratch::new(), repo("maps/arcade"));
    let json = |args: &[&str]| serde_json::from_str::<Value>(&dir.ok(args)).unwrap();
    assert_eq!(json(&["check", project.to_str().unwrap(), "--json"])["problems"], json!([]));
    dir.ok(&["pack", project.to_str().unwrap(), "-o", "a.tankpack"]);
    let report = json(&["balance", "a.tankpack", "--matches", "3", "--json"]);
    let levels = report["levels"].as_array().unwrap();
    let mut modes: Vec<_> = levels.iter().map(|level| level["mode"].as_str().unwrap()).collect();
    modes.sort();
    assert_eq!(modes, ["cycles", "cycles", "snake", "snake", "space", "space"]);
    for (level, number) in levels.iter().zip(1..) {
        assert!(level["matches"] == 3 && level["median_seconds"].as_f64() > Some(5.0), "{level}");
        let number = format!("{number}");
        let played = json(&[
            "run",
            "a.tankpack",
            "--level",
            &number,
            "--bot",
            "--skill",
            "novice",
            "--record",
            "a.tankreplay",
            "--json",
        ]);
        assert_ne!(played["outcome"], "playing");
        assert_eq!(json(&["run", "a.tankreplay", "--json"]), played);
    }
}

#[test]
fn run_lists_the_actors_in_pixels() {
    let dir = Scratch::new();
    let actors = |file: &str| {
        let printed = dir.ok(&["run", repo(file).to_str().unwrap(), "--ticks", "15", "--json"]);
        serde_json::from_str::<Value>(&printed).unwrap()["actors"].take()
    };
    let snake = json!([{ "seat": 1, "x": 128, "y": 192, "angle": 90, "alive": true, "length": 1 }]);
    assert_eq!(actors("maps/arcade/snake-orchard.ron"), snake);
    assert_eq!(
        actors("maps/arcade/cycles-duel.ron")[1],
        json!({ "seat": 2, "x": 736, "y": 384, "angle": 270, "alive": true })
    );
}

#[test]
fn each_mode_has_its_own_checks() {
    let room = "...... ...... ...... ...... ......";
    let cases: [(Mode, &str, &[&str]); 11] = [
        (Mode::Cycles, ".P....", &["too-few-seats"]),
        (Mode::Cycles, ".P..P.", &[]),
        (Mode::Cycles, ".P..@. ....P.", &["crash-start"]),
        (Mode::Cycles, ".P.... ~~~~~~ ...... ...... ...... .P....", &["player-sealed"]),
        (Mode::Cycles, ".P..P. E....B", &["unused", "unused"]),
        (Mode::Snake, ".P....", &[]),
        (Mode::Snake, ".P.... ...#.#", &["dead-end"]),
        (Mode::Snake, ".P.... ###### ......", &["ground-unreachable"]),
        (Mode::Snake, ".P..P. ###### ......", &[]),
        (Mode::Space, ".P....", &["no-enemy-spawn"]),
        (Mode::Space, ".P..@. ...@E@ ....@.", &["ground-unreachable", "unused"]),
    ];
    for (mode, rows, expected) in cases {
        assert_eq!(codes(mode, drawn(&format!("{room} {rows}"))), expected, "{mode:?} {rows}");
    }
    assert_eq!(codes(Mode::Space, ruled(drawn(&format!("{room} .P....")), &[("max_asteroids", 0)])), [""; 0]);
    let mut between = drawn(&format!("{room} .P...."));
    between.spawns[0].at.x += 1;
    assert_eq!(codes(Mode::Snake, between), ["off-grid"]);
}

#[test]
fn a_playtest_waits_a_moment_and_bots_stand_in_until_a_seats_keys_are_pressed() {
    let map = store::read_map(&repo("maps/arcade/cycles-rink.ron")).unwrap();
    let mut play = Playtest::of_level(&level(map)).with_stand_ins();
    play.advance(Duration::from_millis(400));
    assert_eq!((play.screen(), play.game().tick()), (Screen::Intro, 0));
    play.press(2, Input::UP, true);
    play.restart();
    assert_eq!([0, 1, 2, 3].map(|seat| play.bot(seat)), [None, Some(Skill::Regular), None, Some(Skill::Regular)]);
    assert_eq!(Playtest::of_level(&level(drawn("P..P .... .... ...."))).with_stand_ins().bot(1), None);
}
