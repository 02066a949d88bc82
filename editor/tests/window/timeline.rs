//! Painting during play, and the timeline.

use super::driver::{Window, key_event};
use crate::common::Scratch;
use tankyard::analysis::starter;
use tankyard::play::playtest::{MarkKind, Playtest};
use tankyard_runtime::{Point, Replay, Tile};

fn playing(dir: &Scratch) -> Window {
    let mut window = Window::open(dir, None);
    window.key("F5");
    window
}

fn play(window: &Window) -> &Playtest {
    window.app().editor.play.as_ref().unwrap()
}

fn ground(window: &Window, x: i32, y: i32) -> Tile {
    window.game().ground().get(Point::new(x, y) * 2).unwrap().tile
}

/// Open grass, with the player at (3, 7).
fn field(dir: &Scratch) -> Window {
    let mut window = Window::blank(dir);
    window.key("7");
    window.drag(&[(3.0, 7.0)]);
    window.keys("3 F5");
    window
}

#[test]
fn paint_reaches_the_match_at_once_never_buries_a_tank_and_is_undone_there() {
    let dir = Scratch::new();
    let mut window = field(&dir);
    window.key("5");
    window.drag(&[(2.0, 7.0), (4.0, 7.0)]);
    window.wait(1);
    assert_eq!([2, 3, 4].map(|x| ground(&window, x, 7)), [Tile::Steel, Tile::Grass, Tile::Steel]);
    assert_eq!(window.map().terrain.get(Point::new(6, 14)), Some(Tile::Steel));
    window.hold("Up", 40);
    assert_eq!(ground(&window, 3, 7), Tile::Steel, "it arrives once the tank has left");
    window.key("Ctrl+Z");
    window.wait(1);
    assert_eq!([2, 3, 4].map(|x| ground(&window, x, 7)), [Tile::Grass; 3]);
    assert_eq!(window.map().terrain, starter::blank().terrain);
}

#[test]
fn battle_damage_stays_out_of_the_document_and_later_paint_does_not_mend_it() {
    let dir = Scratch::new();
    let mut window = field(&dir);
    window.drag(&[(3.0, 5.0)]);
    window.hold("Space", 120);
    window.drag(&[(9.0, 9.0)]);
    window.wait(1);
    assert_eq!((ground(&window, 3, 5), ground(&window, 9, 9)), (Tile::Grass, Tile::Brick));
    window.key("Escape");
    assert_eq!(window.map().terrain.quarters(3, 5), [Tile::Brick; 4]);
    assert_eq!(window.app().editor.trail().unwrap().points[0][0], Some(Point::new(112, 240)));
}

#[test]
fn shift_f5_starts_under_the_pointer_and_leaves_the_spawn_alone() {
    let dir = Scratch::new();
    let mut window = Window::open(&dir, None);
    window.hover((0.0, 12.0));
    window.key("Shift+F5");
    assert_eq!(window.game().world().unwrap().player(0).unwrap().rect().origin(), Point::new(0, 384));
    assert_eq!(window.map(), starter::map());
}

#[test]
fn steps_and_speeds_play_the_ticks_that_they_say() {
    let dir = Scratch::new();
    let mut window = playing(&dir);
    window.keys(". . . ,");
    window.wait(20);
    assert_eq!(window.game().tick(), 2);
    window.keys("T PageDown PageDown PageDown");
    window.wait(20);
    assert_eq!(window.game().tick(), 2 + 5);
    (0..6).for_each(|_| window.click("Faster"));
    window.wait(20);
    assert_eq!(window.game().tick(), 7 + 160);
}

#[test]
fn scrubbing_finds_the_same_states_and_a_key_takes_over_from_there() {
    let dir = Scratch::new();
    let mut window = playing(&dir);
    window.frame(0.0, [key_event("Up", true)]);
    let hashes: Vec<_> = (0..60).map(|_| (window.wait(20), window.game().hash()).1).collect();
    window.frame(0.0, [key_event("Up", false)]);
    for (index, hash) in hashes.iter().enumerate().rev().step_by(7) {
        window.app_mut().editor.play.as_mut().unwrap().seek(20 * (index as u32 + 1));
        assert_eq!(window.game().hash(), *hash);
    }
    window.click_at(window.place_of("Timeline") + egui::vec2(0.0, 8.0));
    assert_eq!((window.game().tick(), play(&window).timeline.replay().ticks()), (900, 1200));
    window.hold("Down", 30);
    assert_eq!((window.game().tick(), play(&window).timeline.replay().ticks()), (930, 930));
}

#[test]
fn a_run_with_live_edits_and_a_takeover_is_saved_as_an_exact_replay_and_a_gif() {
    let dir = Scratch::new();
    let mut window = field(&dir);
    window.hold("Up", 20);
    window.drag(&[(2.0, 3.0), (4.0, 3.0)]);
    window.hold("Space", 40);
    window.drag(&[(8.0, 8.0)]);
    window.wait(20);
    window.app_mut().editor.play.as_mut().unwrap().seek(40);
    assert_eq!(ground(&window, 8, 8), Tile::Grass);
    window.hold("Right", 10);
    assert_eq!(ground(&window, 8, 8), Tile::Brick, "a takeover plays on the map as it is now");

    for (button, file) in [("Save replay…", "run.tankreplay"), ("Save GIF…", "run.gif")] {
        window.click(button);
        window.choose(&dir.path(file));
        window.until(|window| window.shows("Saved ") && dir.path(file).exists());
    }
    let end = Replay::open(dir.path("run.tankreplay")).unwrap().verify().unwrap();
    assert_eq!((end.tick(), end.hash()), (50, window.game().hash()));
    assert!(std::fs::read(dir.path("run.gif")).unwrap().starts_with(b"GIF89a"));
}

#[test]
fn a_click_on_a_mark_rewinds_to_just_before_it() {
    let dir = Scratch::new();
    let map = r#"Map(format: 1, tiles: ["....", "....", "....", "...."], spawns: [(kind: Player, at: (1, 3)),
        (kind: Enemy, at: (1, 0))], waves: [(tank: Basic, count: 1)], rules: (basic_speed: 0))"#;
    let mut window = Window::open(&dir, Some(&dir.write("duel.ron", map)));
    window.key("F5");
    window.wait(400);
    let mark = play(&window).timeline.trail().marks[0];
    assert_eq!(mark.kind, MarkKind::Death(0));
    window.click(&format!("Player 1 died at 0:{:02}", mark.tick / 60));
    assert!(play(&window).is_paused() && window.game().tick() == mark.tick - 120);
}
