use crate::common::{Scratch, repo};
use serde_json::{Value, json};
use tankyard::analysis::check::{MOST_OF_A_KIND, Problem, check, check_all, firing_lanes, routes};
use tankyard_runtime::{
    EnemyKind, Facing, Level, Map, Mode, Overrides, Point, Rect, Spawn, SpawnKind, Terrain, Tile, Wave,
};

/// A map from rows of tiles, in which `P`, `E` and `B` are spawns on grass. An `E` brings three enemies.
pub fn drawn(picture: &str) -> Map {
    let rows: Vec<_> = picture.split_whitespace().collect();
    let mut map = Map::new(Terrain::new(rows[0].len(), rows.len()).unwrap());
    for (row, y) in rows.iter().zip(0..) {
        for (symbol, x) in row.chars().zip(0..) {
            let at = Point::new(x, y) * 2;
            match "PEB".find(symbol) {
                Some(kind) => map.spawns.push(Spawn::new(SpawnKind::ALL[kind], at)),
                None => map.terrain.fill(Rect::square(at, 2), Tile::from_symbol(symbol).unwrap()),
            }
        }
    }
    map.waves.extend(picture.contains('E').then_some(Wave { tank: EnemyKind::Basic, count: 3 }));
    map
}

pub fn ruled(mut map: Map, rules: &[(&str, i64)]) -> Map {
    for &(name, value) in rules {
        map.rules.set(name, value).unwrap();
    }
    map
}

fn versus(picture: &str) -> Map {
    let mut map = drawn(picture);
    map.mode = Mode::Versus;
    map
}

pub fn problems(map: &Map) -> Vec<Problem> {
    check(&Level::new("", map.clone(), &Overrides::default()))
}

/// Checks the list of problems, and that each fix takes its own off the list.
#[track_caller]
fn finds(map: &Map, expected: &[&str]) {
    let name = |problem: &Problem| format!("{} {}", problem.severity.name(), problem.code.name());
    assert_eq!(problems(map).iter().map(name).collect::<Vec<_>>(), expected);
    for problem in problems(map) {
        let Some(fix) = &problem.fix else { continue };
        let mut fixed = map.clone();
        fix.apply(&mut fixed);
        assert!(!problems(&fixed).iter().any(|left| (left.code, left.at) == (problem.code, problem.at)), "{problem:?}");
    }
}

#[test]
fn the_starter_is_clean_and_a_blank_map_is_two_fixes_from_clean() {
    finds(&tankyard::analysis::starter::map(), &[]);
    let mut map = tankyard::analysis::starter::blank();
    finds(&map, &["error no-player", "error no-enemy-spawn"]);
    for _ in 0..2 {
        problems(&map)[0].fix.as_ref().unwrap().apply(&mut map);
    }
    finds(&map, &[]);
}

#[test]
fn seats_and_waves_must_fit_the_mode() {
    finds(&drawn("P... .... .... ...."), &[]);
    finds(&versus("P... .... .... ...."), &["error too-few-seats"]);
    finds(&drawn("PPPP P... .... ...."), &["warning too-many-seats"]);
    let mut map = drawn("P... .... .... ...E");
    let waves = std::mem::take(&mut map.waves);
    finds(&map, &["warning no-waves"]);
    let mut map = versus("P... .... .... ...P");
    map.waves = waves;
    finds(&map, &["warning no-enemy-spawn"]);
}

#[test]
fn a_spawn_needs_four_quarters_of_ground_to_itself() {
    for &tile in Tile::ALL {
        let mut map = drawn("P... .... .... ....");
        map.terrain.set(Point::new(1, 1), tile);
        finds(&map, if tile.info().blocks_tanks { &["error spawn-blocked"] } else { &[] });
    }
    let mut map = drawn("PP.. .... .... ....");
    finds(&map, &[]);
    map.spawns[1].at = Point::new(1, 1);
    finds(&map, &["error spawn-overlap"]);
}

#[test]
fn brick_gives_way_bullets_cross_water_and_steel_stops_both() {
    finds(&drawn("E... #### .... P..."), &[]);
    finds(&drawn("E... ~~~~ #### P..."), &[]);
    let walled = drawn("E... @@@@ .... P...");
    finds(&walled, &["error enemy-unreachable"]);
    finds(&ruled(walled.clone(), &[("start_stars", 3)]), &[]);
    finds(&ruled(walled, &[("start_stars", 3), ("star_steel_depth", 0)]), &["error enemy-unreachable"]);
    finds(&ruled(drawn("E... .... .... P..."), &[("player_bullets", 0)]), &["error unarmed"]);
}

#[test]
fn a_player_shoots_through_a_slit_that_no_tank_fits() {
    let mut map = drawn("E... @@@@ .... P...");
    map.terrain.fill(Rect::new(3, 2, 1, 2), Tile::Grass);
    finds(&map, &["warning narrow-gap"]);
    assert_eq!(problems(&map)[0].area, Some(Rect::new(3, 2, 1, 2)));
    // No bullet flies along the very edge.
    let mut map = drawn("E... @@@@ .... P...");
    map.terrain.fill(Rect::new(0, 2, 1, 2), Tile::Grass);
    finds(&map, &["error enemy-unreachable", "warning narrow-gap"]);
}

#[test]
fn sealed_enemies_are_only_a_warning_where_the_level_can_still_be_won() {
    let mut map = drawn("E.@E ..@@ .... P...");
    finds(&map, &["error enemy-unreachable"]);
    map.waves[0].count = 1;
    finds(&map, &["warning enemy-unreachable"]);
    map.waves[0].count = 4;
    finds(&map, &["warning enemy-unreachable"]);
    finds(&ruled(map.clone(), &[("first_carrier", 0)]), &["error enemy-unreachable"]);
    map.spawns.remove(0);
    finds(&map, &["error enemy-unreachable"]);
}

#[test]
fn a_base_should_be_in_danger_but_not_at_once() {
    finds(&drawn(".E.. .... .#.. PB.."), &[]);
    let mut open = drawn(".E.. .~.. .... PB..");
    finds(&open, &["warning base-exposed"]);
    open.spawns[0].at.x += 1;
    finds(&open, &["warning base-exposed"]);
    open.spawns[0].at.x += 1;
    finds(&open, &[]);
    finds(&drawn("E... .... ..@@ P.@B"), &["warning base-unthreatened"]);
    finds(&drawn("E... .... ..@~ P.@B"), &[]);
}

#[test]
fn pens_and_lost_ground_are_warnings_but_scenery_is_not() {
    finds(&drawn("E... .... ~~.. P~.."), &["warning player-sealed"]);
    finds(&drawn("E... P... @@.. P@.."), &["warning player-sealed"]);
    finds(&drawn("E... .... ##.. P#.."), &[]);
    finds(&drawn("E... .... ..~~ P.~."), &["warning ground-unreachable"]);
    finds(&drawn("E... .... ..~~ P.~%"), &[]);
    let unarmed = ruled(drawn("P#.. ##.. .... ...."), &[("player_bullets", 0)]);
    finds(&unarmed, &["warning player-sealed", "warning ground-unreachable"]);
}

#[test]
fn a_level_that_the_first_player_cannot_win_alone_says_who_must_join() {
    let mut map = drawn("E... P... @@@@ P...");
    assert_eq!(problems(&map)[0].message, "Player 2 is sealed in, and can never join the fight.");
    map.spawns.swap(1, 2);
    assert!(problems(&map)[0].message.ends_with("fight. The level cannot be won unless player 2 joins."));
}

#[test]
fn the_command_finds_the_fault_of_each_sample() {
    let dir = Scratch::new();
    for (sample, exit, severity, code, at) in [
        ("turret-mixed.ron", 1, "error", "enemy-unreachable", json!([0.0, 0.0])),
        ("split-halves.ron", 0, "warning", "needs-partner", json!([8.0, 0.0])),
        ("star-disarm.ron", 0, "warning", "star-disarms", Value::Null),
        ("free-drive", 0, "warning", "never-ends", Value::Null),
    ] {
        let ran = dir.run(&["check", repo("editor/tests/samples/levels").join(sample).to_str().unwrap(), "--json"]);
        let report: Value = serde_json::from_str(&ran.out).unwrap();
        let found = report["problems"].as_array().unwrap().iter().map(|it| [&it["severity"], &it["code"], &it["at"]]);
        assert_eq!((ran.code, found.collect()), (exit, vec![[&json!(severity), &json!(code), &at]]), "{sample}");
    }
}

#[test]
fn a_pack_is_warned_of_a_free_drive_when_it_is_made_and_when_it_is_checked() {
    let (dir, project) = (Scratch::new(), repo("editor/tests/samples/levels/free-drive"));
    assert!(dir.run(&["pack", project.to_str().unwrap(), "-o", "a.tankpack"]).err.contains("[never-ends]"));
    assert!(dir.ok(&["check", "a.tankpack"]).contains("Level 1: With no waves"));
}

#[test]
fn a_turret_is_an_error_only_where_it_must_arrive_out_of_reach() {
    let with_waves = |kinds: [EnemyKind; 2]| {
        let mut map = ruled(drawn("E....@@@ @@@@.@@@ @@@@~@@@ ...P...E"), &[("armour_speed", 0)]);
        map.waves = kinds.map(|tank| Wave { tank, count: 1 }).into();
        map
    };
    finds(&with_waves([EnemyKind::Basic, EnemyKind::Fast]), &[]);
    finds(&with_waves([EnemyKind::Armour, EnemyKind::Basic]), &["error enemy-unreachable"]);
    let mut map = with_waves([EnemyKind::Basic, EnemyKind::Armour]);
    finds(&map, &["warning enemy-unreachable"]);
    assert!(problems(&map)[0].message.ends_with("only after a spawn was blocked."));
    map.spawns.swap(0, 2);
    assert!(problems(&map)[0].message.ends_with("unless a tank happens to block a spawn."));
}

#[test]
fn enemies_stay_behind_walls_that_they_cannot_break_and_no_player_can_hit() {
    let bricked = drawn("E#...@@@ @@@@.@@@ @@@@~@@@ ...P....");
    finds(&bricked, &[]);
    finds(&ruled(bricked, &[("enemy_bullets", 0)]), &["error enemy-unreachable"]);
    let across_a_lake = drawn("E@~~~ @@..~ ~~~~~ ~~~P.");
    assert!(problems(&ruled(across_a_lake, &[("start_stars", 3)]))[0].is_error());
}

#[test]
fn a_star_disarms_only_a_player_who_can_come_by_it() {
    let level = |rules: &[_]| Level::new("", ruled(drawn("E... .... .... P..."), rules), &Overrides::default());
    let codes = |levels: &[Level]| -> Vec<Vec<_>> {
        check_all(levels).iter().map(|found| found.iter().map(|problem| problem.code.name()).collect()).collect()
    };
    let (no_drops, two_drops) = (level(&[("star_bullets", 0)]), [("first_carrier", 1), ("carrier_interval", 2)]);
    assert_eq!(codes(&[level(&[&two_drops[..], &[("star_bullets", 0)]].concat())]), [["star-disarms"]]);
    assert!(codes(&[no_drops.clone(), level(&two_drops)]).concat().is_empty());
    assert_eq!(codes(&[level(&two_drops), no_drops]), [vec![], vec!["star-disarms"]]);
}

#[test]
fn rivals_must_meet_and_start_alike() {
    finds(&versus("P... ~~~~ ~~~~ ...P"), &[]);
    finds(&versus("P... @@@@ @@@@ ...P"), &["error rival-unreachable"]);
    finds(&versus("P..... ...... ...... ...... ...... .....P"), &[]);
    finds(&versus("P..... ...... ..P... ...... ...... ......"), &["warning unequal-starts"]);
    finds(&versus("P#.... ##.... ...... ...... ...... .....P"), &["warning unequal-starts"]);
}

#[test]
fn the_list_stays_short_on_the_largest_map() {
    let mut map = Map::new(Terrain::new(256, 256).unwrap());
    let walls = map.terrain.bounds().points().filter(|at| at.x % 3 == 2 || at.y % 3 == 2);
    for at in walls {
        map.terrain.set(at, Tile::Steel);
    }
    map.spawns.push(Spawn::new(SpawnKind::Player, Point::new(0, 0)));
    let found = problems(&map);
    assert_eq!(found.len(), MOST_OF_A_KIND);
    assert!(
        found[MOST_OF_A_KIND - 1].message.ends_with(&format!("{} more like this.", 171 * 171 - 1 - MOST_OF_A_KIND))
    );
}

#[test]
fn overlays_show_the_way_to_the_base_and_where_it_can_be_hit_from() {
    let map = drawn("E... @@@. @@@# @@@B");
    let route = &routes(&map)[0];
    assert_eq!(route.corners, [Point::new(1, 1), Point::new(7, 1), Point::new(7, 5)]);
    assert_eq!(route.length, 10);
    let lanes = firing_lanes(&drawn("E..# @@@. @@@. @@@B"));
    let seen: Vec<_> = lanes.iter().map(|lane| (lane.facing, lane.area, lane.open)).collect();
    assert_eq!(seen, [(Facing::Down, Rect::new(6, 0, 2, 6), Rect::new(6, 2, 2, 4))]);
}

#[test]
fn the_command_reports_every_file_and_fails_on_an_error() {
    let dir = Scratch::new();
    let mut wet = drawn(".P.. .... .... ....");
    wet.spawns[0].at.x = 3;
    wet.terrain.set(Point::new(3, 0), Tile::Water);
    dir.write("wet.ron", wet.to_ron());
    dir.write("open.ron", drawn(".E.. .... .... PB..").to_ron());
    dir.write("bad.ron", "Map(format: 1, tiles: [\"?\"])");
    dir.write("bad.tankpack", "no zip");

    assert!(dir.ok(&["check", "open.ron"]).ends_with("[base-exposed]\n1 warning in 1 level\n"));
    let ran = dir.run(&["check", "wet.ron", "bad.ron", "none.ron", "bad.tankpack", "--json"]);
    assert_eq!(ran.code, 1);
    let found = &serde_json::from_str::<Value>(&ran.out).unwrap()["problems"];
    let message = "The player spawn stands on water.";
    let first = json!({"file": "wet.ron", "code": "spawn-blocked", "severity": "error", "at": [1.5, 0.0],
        "message": message, "fix": "Clear the ground"});
    assert_eq!(found[0], first);
    for (index, file) in [(1, "bad.ron"), (2, "none.ron"), (3, "bad.tankpack")] {
        assert_eq!((&found[index]["file"], &found[index]["code"]), (&json!(file), &json!("unreadable")));
    }
    dir.fails(2, &["check"]);

    dir.write("grid.csv", "7,0,0,0\n0,0,0,0\n0,0,0,0\n0,0,0,0\n");
    assert!(dir.run(&["check", "grid.csv", "--legend", "7=brick,0=grass"]).out.contains("[no-player]"));
}

#[test]
fn a_map_is_checked_by_its_projects_rules() {
    let dir = Scratch::new();
    dir.write("p/a.ron", drawn("E... @@@@ .... P...").to_ron());
    dir.fails(1, &["check", "p"]);
    dir.write("p/pack.ron", r#"Project(format: 1, rules: (start_stars: 3), levels: ["a.ron"])"#);
    assert_eq!(dir.ok(&["check", "p", "p/a.ron"]), "no problems in 2 levels\n");
    dir.write("p/pack.ron", "Project(format: 1, levels: [])");
    assert!(dir.run(&["check", "p"]).out.contains("[no-levels]"));
}
