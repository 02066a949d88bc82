//! The export dialogs, and repeating an export.

use super::driver::Window;
use crate::common::Scratch;
use tankyard::files::formats::{self, Format};
use tankyard_runtime::{Pack, Point, Tile};

fn export_map(window: &mut Window, path: &std::path::Path) {
    window.command("export map as");
    window.choose(path);
    window.until(|window| window.shows("Exported "));
}

#[test]
fn the_dialog_lists_what_goes_in_and_a_blocker_leads_to_its_place() {
    let dir = Scratch::new();
    dir.ok(&["new", "p/a.ron"]);
    let blocked = r#"Map(format: 1, name: "Stuck", tiles: ["....", "....", "..@.", "...."], spawns: [(kind: Player, at: (2, 2))])"#;
    dir.write("p/b.ron", blocked);
    let mut window = Window::open(&dir, Some(&dir.path("p")));
    // With markers off, only the problem that is pointed out has one.
    window.command("problem markers");
    window.click("Export");
    window.choose(&dir.path("p.tankpack"));
    window.until(|window| window.shows("Blocked by 1 error"));
    assert!(window.shows("2 levels and 1 atlas page") && window.shows("Level 2: Stuck") && window.shows("atlas.png"));
    assert!(window.app().has_dialog() && !dir.path("p.tankpack").exists());

    let message =
        tankyard::analysis::check::check(&window.app().editor.workspace.all_levels().unwrap()[1]).remove(0).message;
    window.click(&format!("Go to Level 2 at 2, 2: {message}"));
    assert!(!window.app().has_dialog());
    assert_eq!(window.map().name, "Stuck");
    assert!(window.shows("Show the problem at 2, 2") && window.shows("Marker: spawn-blocked"));
    window.key("1");
    window.drag(&[(2.0, 2.0)]);
    window.export(&dir.path("p.tankpack"));
    assert_eq!(Pack::open(dir.path("p.tankpack")).unwrap().levels[1].map, window.map());

    window.keys("Ctrl+Z Ctrl+E");
    window.until(|window| window.shows("Blocked by 1 error"));
}

#[test]
fn an_unreadable_level_blocks_the_export() {
    let dir = Scratch::new();
    dir.ok(&["new", "p/a.ron"]);
    dir.write("p/b.ron", "Map(");
    let mut window = Window::open(&dir, Some(&dir.path("p")));
    window.click("Export");
    window.until(|window| window.shows("Blocked by a file that cannot be read"));
    window.key("Enter");
    assert!(window.app().has_dialog() && window.shows("b.ron"));
}

#[test]
fn another_file_is_replaced_only_after_a_question_and_browse_fills_the_path_in() {
    let dir = Scratch::new();
    let mut window = Window::open(&dir, None);
    let old = dir.write("old.tankpack", "someone's");
    window.click("Export");
    window.choose(&old);
    window.until(|window| window.shows("already exists"));
    assert_eq!(dir.read("old.tankpack"), "someone's");
    window.click("Replace");
    window.until(|window| window.shows("Exported "));
    Pack::open(old).unwrap();

    window.click("Export");
    window.click("Browse…");
    window.choose(&dir.path("new"));
    window.key("Enter");
    window.until(|window| window.shows("Exported "));
    Pack::open(dir.path("new.tankpack")).unwrap();
    assert_eq!(window.dialogs, 2);
}

#[test]
fn every_format_is_written_and_the_dialog_says_what_each_leaves_out() {
    let dir = Scratch::new();
    let mut window = Window::open(&dir, None);
    let map = window.map();
    for format in Format::writable() {
        window.command("export map as");
        window.type_text(dir.path("out").to_str().unwrap());
        window.click(format.info().name);
        let lost = formats::left_out(format, &map, None);
        assert!(lost.iter().all(|phrase| window.shows(phrase)), "{format:?}");
        assert_eq!(window.shows("Nothing."), lost.is_empty());
        window.click("Export");
        window.until(|window| window.shows("Exported "));
        let file = format!("out.{}", format.extension());
        formats::write(&dir.guard(), &dir.path(&format!("library-{file}")), &map, None, None).unwrap();
        assert_eq!(dir.read(&file), dir.read(&format!("library-{file}")));
    }
}

#[test]
fn export_again_repeats_the_last_kind_with_the_level_that_it_was_of() {
    let dir = Scratch::new();
    dir.ok(&["new", "p/a.ron"]);
    dir.ok(&["new", "p/b.ron"]);
    let mut window = Window::open(&dir, Some(&dir.path("p")));
    window.export(&dir.path("p.tankpack"));
    export_map(&mut window, &dir.path("a.tmx"));
    let pack = std::fs::read(dir.path("p.tankpack")).unwrap();
    drop(window);

    let mut window = Window::open(&dir, Some(&dir.path("p")));
    window.key("4");
    window.drag(&[(0.0, 3.0)]);
    let first = window.map();
    assert_eq!(first.terrain.get(Point::new(0, 6)), Some(Tile::Water));
    window.keys("PageDown Ctrl+E");
    window.until(|window| window.shows("Exported "));
    assert_eq!(formats::read(&dir.path("a.tmx"), &Default::default()).unwrap().maps, [first]);
    assert!(window.dialogs == 0 && std::fs::read(dir.path("p.tankpack")).unwrap() == pack);
}

#[test]
fn a_map_is_never_exported_over_a_file_of_the_open_work() {
    let dir = Scratch::new();
    let mut window = super::project::project(&dir);
    window.command("export map as");
    window.choose(&dir.path("p/b.ron"));
    window.click("Replace");
    assert!(window.shows("is a file of the open work"));
    assert_eq!(dir.read("p/b.ron"), super::project::level("b"));
}

#[test]
fn a_gif_is_filmed_behind_a_progress_bar_while_the_window_goes_on() {
    let dir = Scratch::new();
    let mut window = Window::open(&dir, None);
    window.key("F5");
    window.wait(120);
    window.command("save gif");
    window.type_text(dir.path("run.gif").to_str().unwrap());
    window.frame(0.0, [super::driver::key_event("Enter", true)]);
    window.frame(0.0, []);
    assert!(window.shows("GIF progress") && !dir.path("run.gif").exists());
    window.until(|window| window.shows("Saved "));
    assert!(!window.shows("GIF progress") && std::fs::read(dir.path("run.gif")).unwrap().starts_with(b"GIF89a"));
}
