//! What the window says and offers when levels leave the list, maps are unlisted, and files are replaced.

use super::driver::Window;
use super::project::{level, names, project};
use crate::common::Scratch;
use std::path::Path;
use tankyard::base::replaced;

const LIST: &str = r#"Project(format: 1, levels: ["a.ron", "b.ron"])"#;

fn listed_project(dir: &Scratch) -> Window {
    dir.write("p/pack.ron", LIST);
    project(dir)
}

fn is_dirty(window: &Window) -> bool {
    window.app().editor.workspace.is_dirty()
}

/// The content of the copy that the banner tells of, which must be the only one.
fn only_copy(dir: &Scratch, window: &mut Window, file: &str) -> String {
    window.until(|window| window.shows(" is kept at "));
    let folders: Vec<_> = replaced::folder(&dir.path("home")).read_dir().unwrap().flatten().collect();
    let [folder] = &folders[..] else { panic!("{folders:?}") };
    let copy = folder.path().join(Path::new(file).file_name().unwrap());
    assert!(window.shows(copy.to_str().unwrap()));
    std::fs::read_to_string(copy).unwrap()
}

#[test]
fn paint_on_a_level_that_is_removed_elsewhere_is_asked_about_and_can_be_put_back() {
    let dir = Scratch::new();
    let mut window = listed_project(&dir);
    window.drag(&[(0.0, 0.0)]);
    dir.write("p/pack.ron", LIST.replace("a.ron", "c.ron"));
    window.until(|window| window.shows("\"a\" has left the project with unsaved changes"));
    window.key("Ctrl+Q");
    assert!(window.shows("Save your changes?"));
    window.click("Cancel");
    window.click("Put back");
    assert_eq!(names(&window), ["c", "b", "a"]);
    window.assert_tiles(&["#..."]);
    assert!(!window.shows("has left the project"));
}

#[test]
fn paint_on_a_level_whose_adding_is_undone_stays_until_it_is_discarded() {
    let dir = Scratch::new();
    let mut window = project(&dir);
    window.click("Add level");
    window.drag(&[(0.0, 0.0)]);
    window.keys("PageUp Ctrl+Z");
    assert!(is_dirty(&window) && names(&window) == ["a", "b", "c"]);
    window.click("Discard them");
    assert!(!is_dirty(&window) && !window.shows("has left the project"));
}

#[test]
fn an_unlisted_map_is_offered() {
    let dir = Scratch::new();
    let mut window = listed_project(&dir);
    assert!(window.shows("1 map that the project does not list: c.ron."));
    window.click("Add to project");
    assert!(window.map().name == "c" && !window.shows("does not list"));

    dir.write("p/d.ron", level("d"));
    window.until(|window| window.shows("does not list: d.ron."));
    window.click("Leave out");
    assert!(names(&window) == ["a", "b", "c"] && !window.shows("does not list"));
}

#[test]
fn a_project_with_an_unfinished_merge_is_recovered_and_the_marker_is_named() {
    let dir = Scratch::new();
    let mut window = listed_project(&dir);
    window.drag(&[(0.0, 0.0)]);
    drop(window);
    let merge = format!("<<<<<<< HEAD\n{LIST}\n=======\n>>>>>>> topic\n");
    dir.write("p/pack.ron", &merge);
    let mut window = Window::open(&dir, None);
    window.click("Recover");
    assert!(names(&window) == ["a", "b"] && window.shows("pack.ron:1:1: this is a conflict marker"));
    window.key("Ctrl+S");
    assert!(window.shows("pack.ron cannot be read") && !window.shows("Load from disk"));
    assert!(dir.read("p/a.ron").contains("\"#...\"") && dir.read("p/pack.ron") == merge);
    window.click("Overwrite");
    assert_eq!(only_copy(&dir, &mut window, "pack.ron"), merge);
}

#[test]
fn an_imported_map_is_exported_beside_its_file_and_later_changes_in_tiled_are_kept() {
    let dir = Scratch::new();
    dir.ok(&["new", "start.ron"]);
    dir.ok(&["convert", "start.ron", "cave.tmx"]);
    let original = dir.read("cave.tmx");
    let mut window = Window::open(&dir, Some(&dir.path("cave.tmx")));
    window.drag(&[(0.0, 3.0)]);
    window.command("export map as");
    window.key("Enter");
    window.until(|window| window.shows("Exported "));
    assert_eq!(dir.read("cave.tmx"), original);

    let decorated = dir.read("cave-export.tmx").replace("</map>", "<objectgroup name=\"Flowers\"/></map>");
    dir.write("cave-export.tmx", &decorated);
    window.key("Ctrl+E");
    assert_eq!(only_copy(&dir, &mut window, "cave-export.tmx"), decorated);
}

#[test]
fn a_replay_or_a_gif_keeps_the_file_that_it_replaces() {
    for (command, file) in [("save replay", "run.tankreplay"), ("save gif", "run.gif")] {
        let dir = Scratch::new();
        let mut window = Window::open(&dir, None);
        window.key("F5");
        window.wait(5);
        window.command(command);
        window.choose(&dir.write(file, "someone's"));
        window.click("Replace");
        assert_eq!(only_copy(&dir, &mut window, file), "someone's");
    }
}
