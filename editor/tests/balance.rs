use crate::common::{Scratch, repo};
use serde_json::Value;
use std::sync::atomic::{AtomicBool, Ordering};
use tankyard::analysis::balance::{Ending, Heat, Plan, Rating, Share, rate};
use tankyard::analysis::starter;
use tankyard_runtime::*;

const DUEL: &str = r#"Map(format: 1, mode: Versus, tiles: ["......", "..@#..", "..#@..", "......"],
    spawns: [(kind: Player, at: (0, 0)), (kind: Player, at: (5, 3))])"#;
const FREE_DRIVE: &str =
    r#"Map(format: 1, tiles: ["....", "....", "....", "...."], spawns: [(kind: Player, at: (0, 0))])"#;

fn plan(matches: u32) -> Plan {
    Plan { matches, ..Plan::default() }
}

fn rated(map: Map, matches: u32) -> Rating {
    rate(&Setup::new(map), &plan(matches), &AtomicBool::new(false), |_| {})
}

fn json(scratch: &Scratch, args: &[&str]) -> Value {
    serde_json::from_str(&scratch.ok(args)).unwrap()
}

#[test]
fn on_the_starter_map_skill_tells_and_an_idle_player_loses() {
    let setup = Setup::new(starter::map());
    let [novice, expert] = [Skill::Novice, Skill::Expert].map(|skill| {
        let plan = Plan { matches: 100, seed: 41, skills: vec![skill] };
        rate(&setup, &plan, &AtomicBool::new(false), |_| {}).overall.wins().rate()
    });
    assert!(expert >= 0.8 && (0.4..expert - 0.1).contains(&novice), "{novice} {expert}");
    for seed in 0..30 {
        let mut setup = setup.clone();
        setup.seed = seed;
        let mut game = Game::new(&setup);
        for _ in 0..Bot::MATCH_TICKS {
            game.step(&[]);
        }
        assert_eq!(game.outcome(), Outcome::Lost, "seed {seed}");
    }
}

#[test]
fn taking_the_bases_walls_away_lowers_the_win_rate() {
    // Enemies come down both sides and along the bottom row, where the walls are all that stops their shots.
    let walled = Map::from_ron(
        r#"Map(format: 1,
        tiles: [
            "...........",
            ".@@@@.@@@@.",
            ".@@@@.@@@@.",
            "...........",
            "...#####...",
            "...##.##...",
        ],
        spawns: [(kind: Player, at: (5, 3)), (kind: Enemy, at: (0, 0)), (kind: Enemy, at: (10, 0)), (kind: Base, at: (5, 5))],
        waves: [(tank: Fast, count: 8)])"#,
    )
    .unwrap();
    let mut bare = walled.clone();
    bare.terrain.fill(Rect::new(6, 8, 10, 4), Tile::Grass);
    let [walled, bare] = [walled, bare].map(|map| rated(map, 300).overall);
    assert!(bare.wins().interval().1 < walled.wins().interval().0, "{} {}", bare.wins(), walled.wins());
    assert!(bare.ended(Ending::BaseDestroyed).count > walled.ended(Ending::BaseDestroyed).count);
}

#[test]
fn any_number_of_threads_gives_the_same_rating() {
    let on = |threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| rated(starter::map(), 31))
    };
    let alone = on(1);
    assert!(alone == on(2) && alone == on(7));
    assert_eq!(alone.skills.iter().map(|(_, tally)| tally.played()).collect::<Vec<_>>(), [11, 10, 10]);
}

#[test]
fn intervals_are_wilsons() {
    for (count, of, low, high) in [(81, 263, 0.2553, 0.3662), (0, 20, 0.0, 0.1611), (20, 20, 0.8389, 1.0)] {
        let interval = Share { count, of }.interval();
        assert!((interval.0 - low).abs() < 1e-4 && (interval.1 - high).abs() < 1e-4, "{interval:?}");
    }
    assert_eq!(Share { count: 0, of: 0 }.interval(), (0.0, 1.0));
}

#[test]
fn heat_lies_where_things_happened() {
    // The player is walled in under an enemy that it cannot answer, beside a brick that nobody shoots at.
    let map = Map::from_ron(
        r#"Map(format: 1, tiles: [".@.#", ".@..", ".@..", "@@.."],
        spawns: [(kind: Enemy, at: (0, 0)), (kind: Player, at: (0, 2))], waves: [(tank: Basic, count: 1)],
        rules: (basic_speed: 0, player_bullets: 0, player_speed: 1, spawn_shield: 0))"#,
    );
    let mut map = map.unwrap();
    map.terrain.fill(Rect::new(0, 2, 2, 1), Tile::Brick);
    let tally = rated(map, 6).overall;
    let hot = |heat| {
        let map = tally.heat(heat);
        map.bounds().points().filter(|&quarter| map.count(quarter) > 0).collect::<Vec<_>>()
    };
    let area = |x, y, w, h| Rect::new(x, y, w, h).points().collect::<Vec<_>>();
    assert_eq!([hot(Heat::Deaths), hot(Heat::PlayerTraffic)], [area(0, 4, 2, 2), area(0, 4, 2, 2)]);
    assert_eq!([hot(Heat::EnemyTraffic), hot(Heat::BrokenBricks)], [area(0, 0, 2, 2), area(0, 2, 2, 1)]);
    let legend = |heat: Heat| heat.describe(tally.heat(heat).peak(), tally.played());
    assert_eq!([legend(Heat::Deaths), legend(Heat::BrokenBricks)], ["18 in 6 matches", "100% shot away"]);
    assert_eq!((tally.ended(Ending::OutOfLives).count, tally.mean_deaths()), (6, 3.0));
}

#[test]
fn the_typical_loss_replays_to_the_same_end() {
    let rating = rated(starter::map(), 60);
    let lost = rating.overall.typical_loss().unwrap();
    assert!(
        Ending::LOSSES
            .iter()
            .all(|&cause| rating.overall.ended(cause).count <= rating.overall.ended(lost.ending).count)
    );
    let end = rating.replay(lost).verify().unwrap();
    assert_eq!((end.outcome(), end.tick()), (Outcome::Lost, lost.ticks));
}

#[test]
fn cancelling_keeps_the_matches_that_had_ended() {
    let cancel = AtomicBool::new(false);
    let stop = |rating: &Rating| cancel.store(rating.overall.played() >= 3, Ordering::Relaxed);
    let played = rate(&Setup::new(starter::map()), &plan(Plan::MAX_MATCHES), &cancel, stop).overall.played();
    assert!((3..3 + rayon::current_num_threads() as u32).contains(&played), "{played}");
}

#[test]
fn only_a_level_against_the_waves_has_a_difficulty() {
    let maps = [starter::map(), Map::from_ron(DUEL).unwrap()];
    assert_eq!(maps.map(|map| rated(map, 12).difficulty().is_some()), [true, false]);
}

#[test]
fn the_command_reports_each_level_and_counts_timeouts_apart() {
    let scratch = Scratch::new();
    scratch.write("game/1.ron", starter::map().to_ron());
    scratch.write("game/2.ron", DUEL);
    scratch.write("game/3.ron", FREE_DRIVE);
    let ran = scratch.run(&["balance", "game", "--matches", "9", "--json"]);
    assert_eq!(ran.err, "warning: 3.ron: 9 of 9 matches stalled and are not in the win rate; it has no waves\n");
    let report: Value = serde_json::from_str(&ran.out).unwrap();
    let [defend, duel, drive] = [0, 1, 2].map(|index| &report["levels"][index]);
    let expected = rated(starter::map(), 9).overall;
    assert_eq!((&defend["file"], &defend["matches"]), (&"1.ron".into(), &9.into()));
    assert!((defend["win_rate"].as_f64().unwrap() - expected.wins().rate()).abs() < 1e-9);
    assert!((defend["median_seconds"].as_f64().unwrap() - expected.median_seconds().unwrap()).abs() < 1e-9);
    assert_eq!((&defend["skills"][2]["skill"], &defend["skills"][2]["matches"]), (&"expert".into(), &3.into()));
    let count = |value: &Value| value.as_u64().unwrap();
    assert_eq!(count(&duel["seat_wins"][0]) + count(&duel["seat_wins"][1]) + count(&duel["endings"]["draw"]), 9);
    assert_eq!(
        (count(&drive["timeouts"]), &drive["median_seconds"], &drive["typical_loss"]),
        (9, &Value::Null, &Value::Null)
    );
    assert_eq!((&drive["win_rate"], &drive["win_interval"]), (&Value::Null, &Value::Null));
}

fn long_easy() -> Map {
    Map::from_ron(include_str!("samples/levels/long-easy.ron")).unwrap()
}

#[test]
fn a_long_match_is_played_to_its_end() {
    let rating = rated(long_easy(), 6);
    assert_eq!(rating.difficulty(), Some(Share { count: 0, of: 6 }));
    assert!(rating.overall.median_seconds().unwrap() > 600.0);
    let (scratch, file) = (Scratch::new(), repo("editor/tests/samples/levels/long-easy.ron"));
    assert_eq!(json(&scratch, &["run", file.to_str().unwrap(), "--bot", "--json"])["outcome"], "won");
}

#[test]
fn waiting_out_a_long_rule_is_no_stall() {
    let mut map = crate::check::ruled(long_easy(), &[("spawn_interval", 216_000), ("basic_speed", 0)]);
    map.waves[0].count = 2;
    assert_eq!(rated(map, 1).overall.wins(), Share { count: 1, of: 1 });
}

#[test]
fn merging_a_long_matchs_heat_loses_none() {
    let mut map = crate::check::ruled(long_easy(), &[("spawn_interval", 216_000), ("basic_speed", 0)]);
    map.waves[0].count = 4;
    let tally = rated(map, 1).overall;
    let (heat, ticks) = (tally.heat(Heat::PlayerTraffic), tally.matches().next().unwrap().ticks);
    assert!(ticks > 3 * 216_000);
    assert_eq!(heat.bounds().points().map(|at| heat.count(at)).sum::<u64>(), u64::from(4 * (ticks - ticks % 8)));
}

#[test]
fn a_stalled_match_is_never_counted_as_difficulty() {
    assert_eq!(rated(Map::from_ron(FREE_DRIVE).unwrap(), 2).difficulty(), None);
    // The enemy behind the steel can be destroyed only by a grenade, which few matches bring. Nobody can lose.
    let rules = [("enemy_bullets", 0), ("first_carrier", 1), ("carrier_interval", 1)];
    let mut map = crate::check::ruled(crate::check::drawn("E..@E ...@@ ..... P...."), &rules);
    map.waves[0].count = 5;
    let rating = rated(map, 30);
    let stalled = rating.overall.ended(Ending::Timeout).count;
    assert!((1..30).contains(&stalled), "{stalled}");
    assert_eq!(rating.difficulty(), Some(Share { count: 0, of: 30 - stalled }));
}

#[test]
fn only_all_is_printed_as_100_percent_and_only_none_as_0() {
    for (count, of, text) in [
        (1000, 1000, "100% (99.6–100%)"),
        (999, 1000, "99.9% (99–99.9%)"),
        (999_999, 1_000_000, "99.9% (99.9–99.9%)"),
        (1, 1000, "0.1% (0.1–1%)"),
        (0, 1000, "0% (0–0.4%)"),
        (0, 0, "-"),
    ] {
        assert_eq!(Share { count, of }.to_string(), text);
    }
}

#[cfg(unix)]
#[test]
fn the_printed_command_repeats_a_lost_match_when_it_is_pasted() {
    let scratch = Scratch::new();
    scratch.write("Tom's $game/1.ron", crate::check::drawn("E... .... .... P...").to_ron());
    scratch.write("Tom's $game/2.ron", crate::check::ruled(starter::map(), &[("lives", 1)]).to_ron());
    scratch.ok(&["convert", "Tom's $game/2.ron", "./-map.tmx"]);
    for arguments in [
        &["Tom's $game"][..],
        &["Tom's $game", "--level", "2", "--players", "2"],
        &["--legend", "water=ice, forest=grass", "--", "-map.tmx"],
    ] {
        let text = scratch.ok(&[&["balance", "--matches", "30", "--skill", "novice"], arguments].concat());
        assert!(text.contains("a bot's results") && !text.contains("expert"), "{text}");
        let command = text.lines().rev().find_map(|line| line.strip_prefix("  a typical loss: ")).unwrap();
        // `run` takes the same arguments as `play`, and needs no window.
        let script = format!("tankyard() {{ shift; \"$0\" run --json \"$@\"; }}\n{command}");
        let mut shell = std::process::Command::new("sh");
        let ran = shell.args(["-c", &script, env!("CARGO_BIN_EXE_tankyard")]).current_dir(scratch.path("")).output();
        let state: Value = serde_json::from_slice(&ran.unwrap().stdout).expect(command);
        assert!(command.starts_with("tankyard play ") && state["outcome"] == "lost", "{command}");
        let opening =
            if arguments[0] == "--legend" { " ./-map.tmx '--legend=water=ice, forest=grass' " } else { " --level 2 " };
        assert!(command.contains(opening), "{command}");
    }
}

#[test]
fn the_page_holds_all_that_it_shows_and_names_stay_text() {
    let (scratch, mut map) = (Scratch::new(), starter::map());
    map.name = "<script>\"Tom\" & Jerry's".into();
    scratch.write("game/a&b.ron", map.to_ron());
    scratch.write("game/c.ron", map.to_ron());
    scratch.ok(&["balance", "game", "--matches", "3", "--html", "out/report.html"]);
    let page = scratch.read("out/report.html");
    assert!(
        !page.contains("<script")
            && page.contains("&lt;script&gt;&quot;Tom&quot; &amp; Jerry")
            && page.contains("a&amp;b.ron")
    );
    assert!(page.contains("Difficulty curve"));
    // The letters can come up by chance inside a picture, which is one long word.
    assert!(
        !page
            .split(|c: char| !c.is_ascii_alphanumeric() && !"+/".contains(c))
            .any(|word| word.len() < 9 && word.contains("NaN"))
    );
    let links = page.matches("src=\"").count() + page.matches("url(").count();
    assert_eq!([links, page.matches("data:image/png;base64,").count()], [2 * (1 + Heat::ALL.len()); 2]);
}

#[test]
fn a_refused_run_writes_nothing() {
    let scratch = Scratch::new();
    scratch.write("map.ron", FREE_DRIVE);
    scratch.write("report.html", "old");
    assert!(scratch.fails(2, &["balance", "map.ron", "--html", "map.ron"]).contains("not an .html file"));
    assert!(scratch.fails(2, &["balance", "map.ron", "--matches", "0"]).contains("--matches"));
    assert!(scratch.fails(1, &["balance", "map.ron", "--level", "2", "--html", "report.html"]).contains("no level 2"));
    assert!(scratch.fails(1, &["balance", "gone.ron", "--html", "report.html"]).contains("gone.ron"));
    assert_eq!([scratch.read("map.ron"), scratch.read("report.html")], [FREE_DRIVE, "old"]);
}
