//! Checks, the bots' ratings and suggestions in the window.

use super::driver::{Window, button, key_event};
use crate::common::Scratch;
use egui::{Event, PointerButton};
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::time::Duration;
use tankyard::analysis::balance::{Plan, rate};
use tankyard::analysis::check;
use tankyard::analysis::starter;
use tankyard_runtime::{Outcome, Point, Rect, Terrain, Tile};

const MATCHES: u32 = 30;

/// A level whose matches are short, and are both won and lost.
const SKIRMISH: &str = r###"Map(format: 1, name: "Skirmish",
    tiles: ["........", ".##..##.", "........", "#..##..#", "........", ".#....#.", "...#....", "..#.#..."],
    spawns: [(kind: Player, at: (0, 7)), (kind: Enemy, at: (0, 0)), (kind: Enemy, at: (7, 0)), (kind: Base, at: (3, 7))],
    waves: [(tank: Fast, count: 5)], rules: (lives: 1, spawn_interval: 40, spawn_shield: 0, hunt_players_after: 0))"###;

fn with_bots(dir: &Scratch, path: PathBuf) -> Window {
    let mut settings = tankyard::edit::settings::Settings::load(&dir.path("home"));
    settings.bot_matches = MATCHES;
    settings.save(&dir.path("home")).unwrap();
    Window::with_bots(dir, Some(&path))
}

fn is_rated(window: &Window) -> bool {
    window.app().lab_is_idle()
        && window.app().results().rating().is_some_and(|(rating, fresh)| fresh && rating.overall.played() == MATCHES)
}

fn rated(dir: &Scratch) -> Window {
    let mut window = with_bots(dir, dir.write("skirmish.ron", SKIRMISH));
    window.until(is_rated);
    window
}

fn sleeps(window: &Window) -> bool {
    window.harness.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay == Duration::MAX
}

#[test]
fn an_empty_map_is_a_to_do_list_that_two_clicks_finish() {
    let dir = Scratch::new();
    let mut window = Window::blank(&dir);
    window.click("2 things to do");
    assert!(window.shows("Choose where the player starts.") && !window.shows("ERRORS"));
    window.click("Add a player");
    assert!(window.shows("1 thing to do"));
    window.click("Add an enemy spawn");
    assert!(window.shows("No problems") && window.shows("passes every check"));
    assert_eq!(window.spawns().len(), 2);
}

#[test]
fn a_fix_keeps_to_the_symmetry_that_is_on() {
    let (dir, mut map) = (Scratch::new(), crate::check::drawn("E....E ...... @@@@@@ ...... ...... P....P"));
    let mut window = Window::open(&dir, Some(&dir.write("walled.ron", map.to_ron())));
    window.app_mut().editor.tools.symmetry = tankyard::edit::tools::Symmetry::LeftRight;
    let fix = crate::check::problems(&map).remove(0).fix.unwrap();
    window.app_mut().editor.apply(tankyard::edit::editor::Change::Fix(fix.clone()));
    fix.apply(&mut map);
    let row = |map: &tankyard_runtime::Map| map.to_ron().lines().nth(5).unwrap().trim().to_owned();
    assert_eq!([row(&map), row(&window.map())], [r##""#@@@@@","##, r##""#@@@@#","##]);
}

#[test]
fn a_lone_snake_is_rated_as_no_contest_and_offered_nothing_about_tanks() {
    let dir = Scratch::new();
    let map =
        r#"Map(format: 1, mode: Snake, tiles: ["....", "....", "....", "...."], spawns: [(kind: Player, at: (1, 3))])"#;
    let mut window = with_bots(&dir, dir.write("snake.ron", map));
    window.until(is_rated);
    window.key("F7");
    assert!(window.shows("Crashed: ") && window.shows("only a full board wins") && window.shows("Player traffic"));
    assert!(!["Player 1 won", "Enemy traffic", "Firing lanes", "Base fort"].iter().any(|text| window.shows(text)));
}

#[test]
fn a_problem_is_marked_explained_and_fixed_in_one_step() {
    let dir = Scratch::new();
    let mut window = Window::open(&dir, None);
    window.key("4");
    window.drag(&[(5.0, 15.0)]);
    let flooded = window.map();
    assert!(window.shows("Marker: spawn-blocked") && !window.shows("stands on water"));
    // Tooltips wait for the pointer to move after a click, and then to rest.
    for step in 0..8 {
        window.frame(0.03, [Event::PointerMoved(window.pos((5.0 + 0.04 * step as f32, 15.0)))]);
    }
    (0..4).for_each(|_| window.frame(0.5, []));
    assert!(window.shows("The player spawn stands on water."));

    window.click("1 error");
    window.click("Clear the ground");
    assert!(window.shows("No problems") && !window.shows("Marker:"));
    assert_eq!(window.map(), starter::map());
    window.key("Ctrl+Z");
    assert_eq!(window.map(), flooded);
    // Off the problem's card, which lights its marker whatever the overlay says.
    window.hover((8.0, 8.0));
    window.command("problem markers");
    assert!(window.shows("1 error") && !window.shows("Marker:"));
}

#[test]
fn a_large_map_is_checked_off_the_frame_and_a_click_reveals_the_problem() {
    let dir = Scratch::new();
    let mut map = starter::map();
    map.terrain = Terrain::new(256, 256).unwrap();
    map.spawns.truncate(1);
    map.waves.clear();
    map.spawns[0].at = Point::new(400, 400);
    map.terrain.fill(Rect::square(map.spawns[0].at, 2), Tile::Brick);
    dir.write("large.ron", map.to_ron());
    let mut window = Window::open(&dir, Some(&dir.path("large.ron")));
    window.until(|window| window.shows("1 error"));
    window.keys("F6 End");
    assert!(!window.shows("Marker:"), "it is out of view");
    // Above the middle of the card, where its fix is.
    window.click_at(window.place_of("Show the problem at 200, 200") - egui::vec2(0.0, 16.0));
    assert!(window.shows("Marker: spawn-blocked"));

    window.app_mut().editor.edit("Clear", |level| level.map_mut().terrain = Terrain::new(256, 256).unwrap());
    window.frame(0.0, []);
    assert!(window.shows("1 error"), "the frame did not wait for the check");
    window.until(|window| window.shows("No problems") && window.app().lab_is_idle());
}

#[test]
fn the_errors_of_other_levels_are_listed_and_lead_there() {
    let dir = Scratch::new();
    dir.write("p/1.ron", SKIRMISH);
    dir.write("p/2.ron", SKIRMISH.replace("(0, 7)", "(0, 3)"));
    let mut window = Window::open(&dir, Some(&dir.path("p")));
    window.key("F6");
    window.until(|window| window.shows("Level 2 has 1 error"));
    window.click("Level 2 has 1 error");
    assert!(window.shows("The player spawn stands on brick."));
}

#[test]
fn a_free_drive_is_a_problem_only_while_a_level_follows_it() {
    let dir = Scratch::new();
    dir.write("p/1.ron", crate::check::drawn("P... .... .... ....").to_ron());
    let mut window = Window::open(&dir, Some(&dir.path("p")));
    window.key("F6");
    assert!(window.shows("No problems"));
    window.command("add level");
    window.key("PageUp");
    window.until(|window| window.shows("the levels after it are never reached"));
}

#[test]
fn bots_rate_as_the_command_does_and_let_the_editor_sleep() {
    let dir = Scratch::new();
    let mut window = with_bots(&dir, dir.write("skirmish.ron", SKIRMISH));
    window.until(is_rated);
    let setup = window.app().editor.workspace.level().setup();
    let expected = rate(&setup, &Plan { matches: MATCHES, ..Plan::default() }, &AtomicBool::new(false), |_| {});
    assert!(**window.app().results().rating().unwrap().0 == expected);
    assert!(window.shows(&format!("Novice: {}", expected.skills[0].1.wins())), "the Level tab has a summary");
    window.key("F7");
    assert!(window.shows(&format!("All: {}", expected.overall.wins())) && window.shows("a bot's results"));
    window.until(sleeps);
}

#[test]
fn an_edit_marks_the_rating_stale_and_nothing_runs_during_a_stroke_or_play() {
    let dir = Scratch::new();
    let mut window = rated(&dir);
    let before = window.app().results().rating().unwrap().0.clone();
    let pos = window.pos((4.0, 4.0));
    window.frame(0.0, [Event::PointerMoved(pos), button(pos, PointerButton::Primary, true)]);
    window.wait(120);
    assert!(window.shows("Out of date") && window.app().lab_is_idle());
    window.act([button(pos, PointerButton::Primary, false)]);
    window.frame(0.11, []);
    assert!(!window.app().lab_is_idle(), "they start a tenth of a second after the edit");
    window.key("F5");
    window.wait(20);
    assert!(window.app().lab_is_idle());
    window.key("Escape");
    window.until(is_rated);
    assert_eq!(window.app().results().rating().unwrap().0.setup.map, window.map());

    window.key("Ctrl+Z");
    window.key("F2");
    window.type_text("Renamed");
    window.wait(30);
    assert!(
        is_rated(&window) && *window.app().results().rating().unwrap().0 == before,
        "undo and a new name need no matches"
    );
}

#[test]
fn bots_skip_a_level_with_errors_and_stay_off_once_turned_off() {
    let dir = Scratch::new();
    let mut window = rated(&dir);
    window.drag(&[(0.0, 7.0)]);
    window.wait(60);
    assert!(window.app().lab_is_idle() && window.shows("once the checks pass") && !window.shows("Bots win"));
    window.keys("Ctrl+Z F7");
    window.click("Let bots play");
    drop(window);

    let mut window = with_bots(&dir, dir.path("skirmish.ron"));
    window.key("F7");
    window.wait(120);
    assert!(
        window.app().lab_is_idle() && window.app().results().rating().is_none() && window.shows("The bots are off.")
    );
}

#[test]
fn one_click_plays_the_typical_loss() {
    let dir = Scratch::new();
    let mut window = rated(&dir);
    let lost = window.app().results().rating().unwrap().0.overall.typical_loss().unwrap();
    window.key("F7");
    window.click("Watch a typical loss");
    window.until(|window| window.app().editor.play.is_some());
    window.wait(lost.ticks + 20);
    assert_eq!((window.game().outcome(), window.game().tick()), (Outcome::Lost, lost.ticks));
}

#[test]
fn heat_maps_routes_and_lanes_have_legends() {
    let dir = Scratch::new();
    let mut window = rated(&dir);
    window.key("H");
    assert!(window.shows("Deaths (bots)") && window.shows("in 30 matches"));
    window.key("H");
    assert!(window.shows("Player traffic (bots)") && window.shows("s a match"));
    window.keys("H H H");
    assert!(!window.shows("(bots)"));

    window.command("routes to the base");
    window.command("firing lanes");
    let shortest = check::routes(&window.map()).iter().map(|route| route.length).min().unwrap();
    assert!(window.shows(&format!("Shortest route {} tiles", f64::from(shortest) / 2.0)) && window.shows("Clear shot"));
}

#[test]
fn a_project_gets_a_curve_and_the_report_that_the_command_writes() {
    let dir = Scratch::new();
    dir.write("p/1.ron", SKIRMISH);
    dir.write("p/2.ron", SKIRMISH.replace("count: 5", "count: 1"));
    let mut window = with_bots(&dir, dir.path("p"));
    window.until(is_rated);
    window.frame(0.0, [key_event("F7", true)]);
    assert!(window.shows("1 of 2 levels rated"), "other levels wait until the curve is in view");
    window.until(|window| window.shows("2 of 2 levels rated"));

    window.command("save balance report");
    window.choose(&dir.path("window.html"));
    window.until(|window| window.shows("Saved "));
    dir.ok(&["balance", "p", "--matches", "30", "--html", "command.html"]);
    // The window's commands are for the project's folder.
    let command = dir.read("command.html").replace("p --level 1", "1.ron").replace("p --level 2", "2.ron");
    assert!(dir.read("window.html") == command);
}

#[test]
fn a_variation_replaces_the_level_or_is_added_and_either_is_one_step() {
    let dir = Scratch::new();
    let mut window = Window::open(&dir, Some(&dir.write("skirmish.ron", SKIRMISH)));
    let original = window.map();
    for (choice, levels) in [("Replace this level", 1), ("Add as a level", 2)] {
        window.key("Ctrl+G");
        window.click("Variations of this level");
        window.until(|window| window.shows("Variation 1: Bots win"));
        window.click(choice);
        let workspace = &window.app().editor.workspace;
        assert!(workspace.files().len() == levels && window.map().terrain != original.terrain);
        assert!(check::check(&workspace.level()).iter().all(|problem| !problem.is_error()));
        window.key("Ctrl+Z");
        assert!(window.map() == original && !window.app().editor.workspace.is_dirty());
    }

    window.keys("Ctrl+N Ctrl+G");
    window.click("Variations of this level");
    window.until(|window| window.shows("Fix this first: The level has no player spawn."));
}
