//! Skins, their reloading, and the Assets view.

use super::driver::Window;
use crate::common::Scratch;
use image::{Rgba, RgbaImage};
use std::time::Duration;
use tankyard::files::project::Project;
use tankyard::graphics::art::Art;
use tankyard_runtime::{FrameTable, Sprite};

fn flat(side: u32, red: u8) -> Vec<u8> {
    let mut png = std::io::Cursor::new(Vec::new());
    RgbaImage::from_pixel(side, side, Rgba([red, 1, 2, 255])).write_to(&mut png, image::ImageFormat::Png).unwrap();
    png.into_inner()
}

/// The red of the brick on the screen, if it is one of [`flat`]'s.
fn brick(window: &Window) -> Option<u8> {
    let Rgba([red, rest @ ..]) = window.app().art().frames(Sprite::Brick)[0].0.to_image()[(9, 9)];
    (rest == [1, 2, 255]).then_some(red)
}

/// A project `p` whose skin has a brick of red 10.
fn skinned(dir: &Scratch) -> Window {
    dir.ok(&["new", "p"]);
    dir.write("p/art/brick.png", flat(32, 10));
    dir.write("p/pack.ron", dir.read("p/pack.ron").replace("levels:", "art: \"art\", levels:"));
    Window::open(dir, Some(&dir.path("p")))
}

fn art_of(window: &Window) -> Option<&str> {
    window.app().editor.workspace.manifest().art.as_deref()
}

#[test]
fn a_picture_that_is_saved_in_place_or_by_renaming_shows_while_editing_and_playing() {
    let dir = Scratch::new();
    let mut window = skinned(&dir);
    for mode in ["editing", "playing"] {
        dir.write("p/art/brick.png", flat(32, 20));
        window.until(|window| brick(window) == Some(20));
        std::fs::rename(dir.write("p/art/brick.tmp", flat(32, 30)), dir.path("p/art/brick.png")).unwrap();
        window.until(|window| brick(window) == Some(30));
        assert_eq!(window.app().editor.play.is_some(), mode == "playing");
        window.key("F5");
    }
}

#[test]
fn a_half_written_picture_keeps_the_old_art_and_is_reported_only_if_it_stays() {
    let dir = Scratch::new();
    let mut window = skinned(&dir);
    let png = flat(32, 50);
    dir.write("p/art/brick.png", &png[..png.len() / 2]);
    for _ in 0..15 {
        std::thread::sleep(Duration::from_millis(20));
        window.frame(0.02, []);
        assert!(brick(&window) == Some(10) && !window.shows("brick.png"));
    }
    window.until(|window| window.shows("brick.png"));
    assert_eq!(brick(&window), Some(10));
    dir.write("p/art/brick.png", png);
    window.until(|window| brick(window) == Some(50));
    assert!(!window.shows("brick.png"));
    std::fs::remove_file(dir.path("p/art/brick.png")).unwrap();
    window.until(|window| brick(window).is_none());
}

#[test]
fn a_project_with_an_unreadable_skin_does_not_show_the_last_ones() {
    let (dir, other) = (Scratch::new(), Scratch::new());
    drop(skinned(&other));
    other.write("p/art/brick.png", "no picture");
    let mut window = skinned(&dir);
    window.drop_files([other.path("p")]);
    assert!(brick(&window).is_none() && window.shows("brick.png"));
}

#[test]
fn the_default_art_becomes_the_skin_without_replacing_a_file_and_undo_takes_it_off() {
    let dir = Scratch::new();
    dir.ok(&["new", "p"]);
    dir.write("p/art/brick.png", flat(32, 10));
    dir.write("p/art/steel.png", flat(8, 10));
    let mut window = Window::open(&dir, Some(&dir.path("p")));
    window.command("write default art");
    window.until(|window| art_of(window) == Some("art"));
    assert_eq!(brick(&window), Some(10));
    assert_eq!(Project::open(&dir.path("p")).unwrap().manifest.art.as_deref(), Some("art"));
    assert_eq!(std::fs::read(dir.path("p/art/steel.png")).unwrap(), flat(8, 10));
    assert!(dir.path("p/art/water_0.png").is_file());
    assert_eq!(window.app().art().problems.len(), 1);
    window.key("Ctrl+Z");
    assert_eq!((art_of(&window), brick(&window)), (None, None));
    window.key("Ctrl+S");
    assert_eq!(Project::open(&dir.path("p")).unwrap().manifest.art, None);
}

#[test]
fn writing_the_default_art_does_not_save_other_changes() {
    let dir = Scratch::new();
    dir.ok(&["new", "p"]);
    let mut window = Window::open(&dir, Some(&dir.path("p")));
    window.click("Add level");
    window.command("write default art");
    window.until(|window| art_of(window) == Some("art"));
    assert_eq!(Project::open(&dir.path("p")).unwrap().manifest.levels, ["level-1.ron"]);
}

#[test]
fn a_project_saved_elsewhere_takes_its_own_art_along_and_finds_a_shared_skin() {
    let dir = Scratch::new();
    let mut window = skinned(&dir);
    window.key("Ctrl+Shift+S");
    window.choose(&dir.path("copy"));
    std::fs::remove_dir_all(dir.path("p")).unwrap();
    assert_eq!((art_of(&window), brick(&window)), (Some("art"), Some(10)));
    assert_eq!(std::fs::read(dir.path("copy/art/brick.png")).unwrap(), flat(32, 10));

    dir.write("night/brick.png", flat(32, 60));
    window.drop_files([dir.path("night")]);
    window.key("Ctrl+Shift+S");
    window.choose(&dir.path("deep/er"));
    assert_eq!((art_of(&window), brick(&window)), (Some("../../night"), Some(60)));
}

#[test]
fn an_opened_pack_keeps_its_skin_through_a_crash() {
    let dir = Scratch::new();
    drop(skinned(&dir));
    dir.ok(&["pack", "p", "-o", "p.tankpack"]);
    Window::open(&dir, Some(&dir.path("p.tankpack"))).drag(&[(0.0, 3.0)]);
    let mut window = Window::open(&dir, None);
    window.click("Recover");
    window.assert_tiles(&[".", ".", ".", "#"]);
    assert_eq!(brick(&window), Some(10));
}

#[test]
fn a_lone_map_is_saved_as_a_project_to_get_a_skin() {
    let dir = Scratch::new();
    let mut window = Window::open(&dir, None);
    window.command("write default art");
    window.choose(&dir.path("mine"));
    window.until(|window| art_of(window) == Some("art"));
    dir.write("mine/art/brick.png", flat(32, 70));
    window.until(|window| brick(window) == Some(70));
}

#[test]
fn a_skin_folder_is_dropped_chosen_and_removed() {
    let dir = Scratch::new();
    let mut window = skinned(&dir);
    dir.write("night/Brick.png", flat(32, 60));
    window.drop_files([dir.path("night")]);
    assert_eq!((art_of(&window), brick(&window)), (Some("../night"), Some(60)));
    dir.write("night/Brick.png", flat(32, 61));
    window.until(|window| brick(window) == Some(61));
    window.command("choose skin");
    window.choose(&dir.path("p/art"));
    assert_eq!((art_of(&window), brick(&window)), (Some("art"), Some(10)));
    window.command("remove skin");
    assert!(brick(&window).is_none() && dir.path("p/art/brick.png").is_file());
}

#[test]
fn an_opened_pack_keeps_its_skin_when_it_is_saved() {
    let dir = Scratch::new();
    drop(skinned(&dir));
    dir.ok(&["pack", "p", "-o", "p.tankpack"]);
    let mut window = Window::open(&dir, Some(&dir.path("p.tankpack")));
    assert_eq!(brick(&window), Some(10));
    window.key("Ctrl+S");
    window.choose(&dir.path("copy"));
    assert_eq!((art_of(&window), brick(&window)), (Some("art"), Some(10)));
    dir.ok(&["pack", "copy", "-o", "copy.tankpack"]);
    assert!(std::fs::read(dir.path("copy.tankpack")).unwrap() == std::fs::read(dir.path("p.tankpack")).unwrap());
}

#[test]
fn the_view_shows_sprites_and_problems_and_leaves_the_map_alone() {
    let dir = Scratch::new();
    let mut window = skinned(&dir);
    let map = window.map();
    window.click("Assets");
    dir.write("p/art/watter.png", flat(32, 1));
    window.until(|window| window.shows("the nearest is water") && window.shows("% full"));
    assert!(window.shows("brick, repainted") && window.shows("steel, default") && window.shows("atlas.png"));
    window.keys("Down Enter Ctrl+A Delete");
    window.key("Escape");
    assert!(!window.shows("% full") && window.map() == map);
    window.keys("Ctrl+Shift+A F5");
    assert!(window.app().editor.play.is_some() && !window.shows("% full"));
}

#[test]
fn frames_are_drawn_while_idle_only_for_running_animations() {
    let dir = Scratch::new();
    let mut window = Window::open(&dir, None);
    let rests = |window: &Window| {
        window.harness.output().viewport_output.values().all(|viewport| viewport.repaint_delay == Duration::MAX)
    };
    window.key("Ctrl+Shift+A");
    window.until(|window| window.shows("% full"));
    window.wait(120);
    assert!(!rests(&window));
    window.click("Animate");
    window.until(rests);
    window.click("Animate");
    window.key("Escape");
    window.until(rests);
}

#[test]
fn settings_repack_and_the_export_is_what_the_command_line_writes() {
    let dir = Scratch::new();
    let mut window = Window::open(&dir, None);
    window.key("Ctrl+Shift+A");
    window.until(|window| window.shows("1 page,"));
    window.click("Power-of-two pages");
    window.click("Page");
    window.click("Up to 256 × 256");
    window.until(|window| window.shows("atlas-1.png, 256 ×"));
    window.click("Export atlas…");
    window.choose(&dir.path("out"));
    window.until(|window| window.shows("Exported the atlas"));
    tankyard::graphics::art::write_default(&dir.path("art")).unwrap();
    dir.ok(&["atlas", "art", "-o", "cli", "--pot", "--max-size", "256"]);
    for page in ["atlas.png", "atlas-1.png"] {
        let [ours, theirs] = ["out", "cli"].map(|folder| std::fs::read(dir.path(folder).join(page)).unwrap());
        assert!(ours == theirs, "{page}");
    }

    window.click("Format");
    window.click("RON for the runtime");
    window.keys("Ctrl+E");
    window.until(|window| window.shows("Exported the atlas"));
    let table = FrameTable::from_ron(&dir.read("out/atlas.ron")).unwrap();
    assert_eq!(table.frames.len(), Art::builtin().table.frames.len());
    assert!(!dir.path("out/atlas.json").exists());

    window.click("Export Tiled tileset…");
    window.choose(&dir.path("tiled"));
    window.until(|window| window.shows("tankyard-tiles.tsx"));
    assert!(dir.read("tiled/tankyard-tiles.tsx").contains("source=\"tankyard-tiles.png\""));
    image::open(dir.path("tiled/tankyard-tiles.png")).unwrap();
}
