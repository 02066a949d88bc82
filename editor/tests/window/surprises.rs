//! Nothing changes where the designer cannot see it, and nothing goes without a word.

use super::driver::Window;
use crate::common::{Scratch, repo};
use egui::{Event, Key, Modifiers};
use tankyard::analysis::starter;
use tankyard::edit::editor::Change;
use tankyard::edit::tools::Tool;
use tankyard::play::playtest::Screen;
use tankyard_runtime::{Map, Overrides, SpawnKind, Tile};

/// The player faces their own base, with nothing between.
const OWN_GOAL: &str = r#"Map(format: 1, tiles: ["......", "......", "......", "......", "......", "......"],
    spawns: [(kind: Player, at: (0, 5), facing: Right), (kind: Base, at: (3, 5)), (kind: Enemy, at: (5, 0))],
    waves: [(tank: Basic, count: 1)])"#;

#[test]
fn a_click_behind_the_game_over_card_paints_nothing() {
    let dir = Scratch::new();
    dir.write("a.ron", OWN_GOAL);
    let mut window = Window::open(&dir, Some(&dir.path("a.ron")));
    window.key("F5");
    window.hold("Space", 240);
    assert!(matches!(window.app().editor.play.as_ref().unwrap().screen(), Screen::Tally(_)));
    window.drag(&[(0.0, 0.0)]);
    assert!(!window.app().editor.workspace.is_dirty());
    window.key("F5");
    window.drag(&[(0.0, 0.0)]);
    window.assert_tiles(&["#....."]);
}

#[test]
fn a_selection_that_is_nudged_over_the_edge_leaves_its_spawns_on_the_map() {
    let dir = Scratch::new();
    dir.write("a.ron", OWN_GOAL);
    let mut window = Window::open(&dir, Some(&dir.path("a.ron")));
    let before = window.map();
    window.key("R");
    window.drag(&[(2.0, 4.0), (4.0, 5.0)]);
    window.keys("Down Down");
    assert_eq!(window.map().spawns, before.spawns);
    assert!(window.shows("The selection is over the edge, and leaves the base behind"));
    window.keys("Up Up Left Left");
    assert_eq!(window.map().spawns_of(SpawnKind::Player).count(), 0);
    assert!(window.shows("Left here, the selection deletes the player spawn."));
    window.keys("Right Right");
    assert_eq!(window.map(), before);
    assert!(!window.shows("Left here"));
}

#[test]
fn a_suggestion_keeps_the_name_notes_and_rules_of_the_level_that_it_replaces() {
    let dir = Scratch::new();
    let mut window = Window::blank(&dir);
    let mut rules = Overrides::default();
    rules.set("lives", 7).unwrap();
    for change in [Change::Name("Mine".into()), Change::Notes("To do".into()), Change::Rules(rules.clone())] {
        window.app_mut().editor.apply(change);
    }
    window.app_mut().editor.apply(Change::TakeSuggestion(starter::map()));
    let Map { name, notes, rules: kept, terrain, spawns, .. } = window.map();
    assert_eq!((name.as_str(), notes.as_str(), kept), ("Mine", "To do", rules));
    assert_eq!((terrain, spawns), (starter::map().terrain, starter::map().spawns));
}

#[test]
fn leaving_a_campaign_opens_the_level_that_it_had_reached() {
    let dir = Scratch::new();
    // The one enemy arrives in front of the player's gun, and cannot move.
    let duel = r#"Map(format: 1, tiles: ["@@@@", ".~..", "@@@@", "@@@@"], rules: (lives: 9),
        spawns: [(kind: Player, at: (3, 1), facing: Left), (kind: Enemy, at: (0, 1))], waves: [(tank: Basic, count: 1)])"#;
    dir.write("p/a.ron", duel);
    dir.write("p/b.ron", std::fs::read(repo("maps/examples/starter.ron")).unwrap());
    let mut window = Window::open(&dir, Some(&dir.path("p")));
    window.keys("Ctrl+F5 Enter");
    window.hold("Space", 900);
    window.key("Enter");
    assert_eq!(window.app().editor.play.as_ref().unwrap().campaign().unwrap().index(), 1);
    window.key("Escape");
    assert_eq!(window.app().editor.workspace.current_file(), "b.ron");
}

#[test]
fn the_digit_row_chooses_tiles_on_layouts_where_it_types_symbols() {
    let dir = Scratch::new();
    let mut window = Window::blank(&dir);
    let mut press = |key, place, modifiers| {
        let event = |pressed| Event::Key { key, physical_key: Some(place), pressed, repeat: false, modifiers };
        window.act([event(true), event(false)]);
        (
            window.app().editor.tools.tile,
            window.app().editor.tools.tool,
            window.pos((1.0, 0.0)).x - window.pos((0.0, 0.0)).x,
        )
    };
    let (.., tile_width) = press(Key::Num3, Key::Num3, Modifiers::NONE);
    // AZERTY's 6, a Czech 1, and AZERTY's 5 with Shift.
    assert_eq!(press(Key::Minus, Key::Num6, Modifiers::NONE), (Tile::Forest, Tool::Brush, tile_width));
    assert_eq!(press(Key::Plus, Key::Num1, Modifiers::NONE), (Tile::Grass, Tool::Brush, tile_width));
    assert_eq!(press(Key::Num5, Key::Num5, Modifiers::SHIFT), (Tile::Steel, Tool::Brush, tile_width));
    // The number pad's 2 with Num Lock off, and a Swiss plus, which is Shift and 1.
    assert_eq!(press(Key::ArrowDown, Key::Num2, Modifiers::NONE), (Tile::Steel, Tool::Brush, tile_width));
    assert!(press(Key::Plus, Key::Num1, Modifiers::SHIFT).2 > tile_width);
}

#[test]
fn the_copies_of_replaced_files_are_measured_and_deleted_only_after_a_question() {
    let dir = Scratch::new();
    dir.write("home/replaced/1/a.tmx", vec![b'a'; 1500]);
    dir.write("home/replaced/2/b.tmx", vec![b'b'; 1500]);
    let mut window = Window::blank(&dir);
    window.command("replaced files");
    window.until(|window| window.shows("It holds 2 files, 3"));
    window.click("Empty the folder…");
    assert!(dir.path("home/replaced/1/a.tmx").exists());
    window.click("Delete them all");
    window.until(|window| window.shows("It is empty."));
    assert!(!dir.path("home/replaced").exists());
}
