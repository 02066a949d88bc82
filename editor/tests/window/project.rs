//! The level strip, and what the editor remembers between runs.

use super::driver::{Window, button};
use crate::common::Scratch;
use egui::{Event, PointerButton};
use tankyard::files::project::Project;

pub fn level(name: &str) -> String {
    format!("Map(format: 1, name: \"{name}\", tiles: [\"....\", \"....\", \"....\", \"....\"])")
}

pub fn project(dir: &Scratch) -> Window {
    for name in ["a", "b", "c"] {
        dir.write(&format!("p/{name}.ron"), level(name));
    }
    Window::open(dir, Some(&dir.path("p")))
}

pub fn names(window: &Window) -> Vec<String> {
    window.app().editor.workspace.documents().map(|(_, level)| level.present().map().name.clone()).collect()
}

#[test]
fn levels_are_duplicated_renamed_dragged_and_removed_and_no_file_is_deleted() {
    let dir = Scratch::new();
    let mut window = project(&dir);
    window.click("Duplicate level");
    window.key("F2");
    window.type_text("twin");
    window.key("Enter");
    assert_eq!(names(&window), ["a", "twin", "b", "c"]);

    let (from, to) = (window.place_of("Level 1: a"), window.place_of("Level 2: twin") + egui::vec2(70.0, 0.0));
    let moves = [from, from + egui::vec2(20.0, 0.0), to].map(Event::PointerMoved);
    window.act([
        moves[0].clone(),
        button(from, PointerButton::Primary, true),
        moves[1].clone(),
        moves[2].clone(),
        button(to, PointerButton::Primary, false),
    ]);
    assert_eq!(names(&window), ["twin", "a", "b", "c"]);

    window.click("Remove level");
    window.key("Ctrl+S");
    let twin = &window.app().editor.workspace.files()[0].clone();
    assert_eq!(Project::open(&dir.path("p")).unwrap().manifest.levels, [twin, "b.ron", "c.ron"]);
    assert_eq!(dir.read("p/a.ron"), level("a"));
    window.key("Ctrl+Z");
    assert_eq!(
        (names(&window), window.map().name),
        (["twin", "a", "b", "c"].map(String::from).to_vec(), "a".to_owned())
    );
}

#[test]
fn each_level_keeps_its_own_history() {
    let dir = Scratch::new();
    let mut window = project(&dir);
    window.drag(&[(0.0, 0.0)]);
    window.click("Level 2: b");
    window.drag(&[(1.0, 0.0)]);
    window.keys("PageUp Ctrl+Z");
    window.assert_tiles(&[".."]);
    window.key("PageDown");
    window.assert_tiles(&[".#"]);
}

#[test]
fn a_lone_map_with_a_second_level_is_saved_as_a_project() {
    let dir = Scratch::new();
    let mut window = Window::open(&dir, Some(&dir.write("p/first.ron", level("first"))));
    window.click("Add level");
    dir.write("taken/first.ron", "someone else's");
    window.key("Ctrl+S");
    window.choose(&dir.path("taken"));
    assert!(window.shows("already exists"));
    assert_eq!(dir.read("taken/first.ron"), "someone else's");
    window.key("Ctrl+S");
    window.choose(&dir.path("p"));
    let added = window.app().editor.workspace.current_file().to_owned();
    assert_eq!(Project::open(&dir.path("p")).unwrap().manifest.levels, ["first.ron", &added]);
    assert_eq!(dir.read("p/first.ron"), level("first"));
    assert!(!window.app().editor.workspace.is_dirty() && !window.shows("already exists"));
}

#[test]
fn a_map_opened_alone_plays_by_its_projects_rules() {
    let dir = Scratch::new();
    dir.write("p/pack.ron", "Project(format: 1, levels: [\"a.ron\"], rules: (lives: 9))");
    let mut window = Window::open(&dir, Some(&dir.write("p/a.ron", level("a"))));
    window.key("F5");
    assert_eq!(window.game().standing(0).unwrap().lives, 9);
}

#[test]
fn the_next_run_has_the_last_project_the_recent_files_and_the_settings() {
    let dir = Scratch::new();
    drop(Window::open(&dir, Some(&dir.write("old.ron", level("old")))));
    let mut window = project(&dir);
    window.keys("PageDown G Ctrl+Equals");
    drop(window);

    let mut window = Window::open(&dir, None);
    assert_eq!((window.map().name.as_str(), window.app().settings.ui_scale), ("b", 1.25));
    window.key("Ctrl+0");
    window.click("File");
    window.click("Open recent");
    window.click("old.ron");
    assert_eq!(window.map().name, "old");
}

#[test]
fn a_dropped_file_opens() {
    let dir = Scratch::new();
    let mut window = Window::open(&dir, None);
    window.drop_files([dir.write("é d.ron", level("dropped"))]);
    assert_eq!(window.map().name, "dropped");
}

#[test]
fn export_again_asks_nothing_also_in_the_next_run() {
    let dir = Scratch::new();
    dir.ok(&["new", "p"]);
    let pack = dir.path("p.tankpack");
    Window::open(&dir, Some(&dir.path("p"))).export(&pack);
    let mut window = Window::open(&dir, None);
    window.drag(&[(0.0, 3.0)]);
    window.key("Ctrl+E");
    window.until(|window| tankyard_runtime::Pack::open(&pack).unwrap().levels[0].map == window.map());
    assert_eq!(window.dialogs, 0);
}
