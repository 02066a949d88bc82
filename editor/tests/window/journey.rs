//! The main job from end to end.

use super::driver::{Window, key_event};
use crate::common::Scratch;
use tankyard_runtime::{Game, Input, Pack, Point, Tile};

#[test]
fn paint_save_reopen_play_and_export_then_the_runtime_plays_alike() {
    let dir = Scratch::new();
    let mut window = Window::blank(&dir);
    window.drag(&[(0.0, 2.0), (5.0, 2.0)]);
    window.key("4");
    window.drag(&[(4.0, 0.0), (5.0, 0.0)]);
    window.right_drag(&[(5.0, 2.0)]);
    window.click("Player");
    window.drag(&[(2.0, 5.0)]);
    window.click("Enemy");
    window.drag(&[(15.0, 0.0)]);
    window.drag(&[(10.0, 10.0)]);
    window.key("Ctrl+Z");
    window.assert_tiles(&["....~~.", ".......", "#####.."]);
    assert_eq!(window.spawns(), ["player 2 5 up", "enemy 15 0 down"]);

    window.key("Ctrl+S");
    window.choose(&dir.path("first"));
    let saved = window.map();
    window.keys("Ctrl+N Ctrl+O");
    window.choose(&dir.path("first.ron"));
    assert_eq!(window.map(), saved);

    window.key("F5");
    window.frame(1.0 / 60.0, [key_event("Space", true)]);
    assert!(window.shows("Space held") && window.shows("12 Enemies left") && window.shows("Player 1 lives: 3"));
    window.wait(59);
    window.frame(1.0 / 60.0, [key_event("Space", false), key_event("Right", true)]);
    window.wait(89);
    assert_eq!(window.game().tick(), 150);
    assert_eq!(window.game().ground().get(Point::new(4, 5)).unwrap().tile, Tile::Grass, "the brick was shot away");
    let hash = window.game().hash();
    window.key("Escape");
    assert_eq!(window.map(), saved);
    assert!(!window.app().editor.workspace.is_dirty());

    window.export(&dir.path("first.tankpack"));
    let pack = Pack::open(dir.path("first.tankpack")).unwrap();
    let mut game = Game::new(&pack.levels[0].setup());
    (0..150).for_each(|tick| _ = game.step(&[if tick < 60 { Input::FIRE } else { Input::RIGHT }]));
    assert_eq!(game.hash(), hash);
    assert_eq!(pack.atlas, tankyard::graphics::art::Art::builtin().table);

    dir.ok(&["pack", "first.ron", "-o", "again.tankpack"]);
    assert_eq!(std::fs::read(dir.path("again.tankpack")).unwrap(), std::fs::read(dir.path("first.tankpack")).unwrap());
}

#[test]
fn a_symmetric_map_with_six_spawns_is_saved_and_exported_in_25_actions_and_2_dialogs() {
    let dir = Scratch::new();
    let mut window = Window::blank(&dir);
    window.click("Left-right symmetry");
    window.drag(&[(2.0, 2.0), (2.0, 6.0), (5.0, 6.0)]);
    window.drag(&[(6.0, 15.0), (6.0, 14.0), (7.0, 14.0)]);
    window.key("4");
    window.drag(&[(0.0, 9.0), (3.0, 9.0)]);
    window.key("2");
    window.drag(&[(6.0, 9.0), (7.0, 9.0), (7.0, 10.0), (6.0, 10.0)]);
    window.key("7");
    window.drag(&[(4.0, 15.0)]);
    window.key("8");
    window.drag(&[(0.0, 0.0)]);
    window.drag(&[(7.5, 0.0)]);
    window.key("9");
    window.drag(&[(7.5, 15.0)]);
    window.key("Ctrl+S");
    window.choose(&dir.path("level.ron"));
    window.export(&dir.path("level.tankpack"));

    println!("{} actions, {} dialogs", window.actions, window.dialogs);
    assert!(window.actions <= 25 && window.dialogs <= 2);
    let map = Pack::open(dir.path("level.tankpack")).unwrap().levels.remove(0).map;
    assert_eq!(map, tankyard::base::store::read_map(&dir.path("level.ron")).unwrap());
    assert_eq!(map.spawns.len(), 6);
    assert!(map.terrain.rows().all(|row| row.iter().eq(row.iter().rev())));
    assert_eq!(map.terrain.get(Point::new(31, 18)), Some(Tile::Water));
}
