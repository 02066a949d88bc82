//! Other programs' maps: opened, pasted and dropped, and the mapping dialog.

use super::driver::Window;
use super::project::{level, names, project};
use crate::common::Scratch;
use egui::{Event, Role};
use egui_kittest::kittest::{NodeT, Queryable};
use tankyard_runtime::Terrain;

const FOREIGN: &str = "70,70,70,70\n70,81,81,70\n70,92,70,70\n70,70,70,70\n";

fn explain(window: &mut Window) {
    ["70 is grass", "81 is steel", "92 is player"].into_iter().for_each(|choice| window.click(choice));
    window.click("Import");
}

#[test]
fn unknown_ids_are_asked_about_and_never_guessed() {
    let dir = Scratch::new();
    let mut window = Window::open(&dir, Some(&dir.write("foreign.csv", FOREIGN)));
    assert!(window.shows("70: 13 cells") && window.shows("81: 2 cells") && window.shows("92: 1 cell"));
    assert!(window.shows("Preview, 16 cells without a meaning"));
    window.click("70 is water");
    window.key("Enter");
    assert!(window.shows("2 ids still without a meaning") && window.shows("Preview, 3 cells without a meaning"));
    explain(&mut window);
    assert!(!window.app().has_dialog());
    window.assert_tiles(&["....", ".@@.", "....", "...."]);
    assert_eq!(window.spawns(), ["player 1 2 up"]);
}

#[test]
fn one_button_gives_the_other_numbers_their_usual_meanings() {
    let dir = Scratch::new();
    let mut window = Window::open(&dir, Some(&dir.write("a.csv", "0,0,0,0\n0,2,70,0\n0,0,0,0\n0,0,0,0\n")));
    window.click("70 is water");
    window.click("Use Tankyard's numbers");
    if window.shows("Choose what one cell is.") {
        window.click("A whole tile");
    }
    window.click("Import");
    window.assert_tiles(&["....", ".#~."]);
}

#[test]
fn a_tilesets_pictures_are_shown_beside_their_ids() {
    let dir = Scratch::new();
    image::RgbaImage::from_pixel(64, 32, image::Rgba([9, 9, 9, 255])).save(dir.path("set.png")).unwrap();
    let tmx = r#"<map orientation="orthogonal" width="4" height="4" tilewidth="32" tileheight="32">
        <tileset firstgid="1" name="set" tilewidth="32" tileheight="32" tilecount="2" columns="2">
        <image source="set.png" width="64" height="32"/></tileset><layer name="a" width="4" height="4">
        <data encoding="csv">1,1,1,1,1,2,2,1,1,1,1,1,1,1,1,1</data></layer></map>"#;
    let mut window = Window::open(&dir, None);
    let before = window.map();
    window.key("Ctrl+O");
    window.choose(&dir.write("map.tmx", tmx));
    let row = window.harness.get_by_label_contains(": 14 cells");
    assert_eq!(row.accesskit_node().role(), Role::Image);
    window.key("Escape");
    assert_eq!(window.map(), before);
}

#[test]
fn a_grid_that_may_be_tiles_or_quarters_waits_for_the_choice() {
    let dir = Scratch::new();
    let grid = dir.write("grid.csv", format!("{}\n", ["70"; 26].join(",")).repeat(26));
    for (choice, side) in [("A whole tile", 26), ("A quarter of a tile", 13)] {
        let mut window = Window::open(&dir, Some(&grid));
        window.click("Skip the rest");
        window.key("Enter");
        assert!(window.shows("Choose what one cell is"));
        window.click(choice);
        window.key("Enter");
        assert_eq!(window.map().terrain, Terrain::new(side, side).unwrap());
    }
}

#[test]
fn a_pasted_grid_goes_through_the_same_dialog() {
    let dir = Scratch::new();
    let mut window = Window::blank(&dir);
    window.act([Event::Paste(FOREIGN.to_owned())]);
    explain(&mut window);
    window.assert_tiles(&[".....", ".@@..", "....."]);
}

#[test]
fn maps_dropped_on_a_project_become_levels_and_a_bad_one_stops_no_other() {
    let dir = Scratch::new();
    let mut window = project(&dir);
    let files = [
        ("1.ron", level("one")),
        ("2.tmx", "<map".to_owned()),
        ("3.csv", FOREIGN.to_owned()),
        ("4.ron", level("four")),
    ];
    window.drop_files(files.map(|(name, text)| dir.write(name, text)));
    window.click("Add as levels");
    explain(&mut window);
    assert_eq!(names(&window), ["a", "one", "Stage 3", "four", "b", "c"]);
    assert!(window.shows("2.tmx"));
    window.keys("Ctrl+Z Ctrl+Z");
    assert_eq!(names(&window), ["a", "b", "c"]);

    window.drop_files([dir.path("1.ron")]);
    window.click("Open instead");
    assert_eq!(names(&window), ["one"]);
}

#[test]
fn import_as_level_adds_every_map_of_a_file_in_order_as_one_step() {
    let dir = Scratch::new();
    let mut window = project(&dir);
    let grid = |tile: u8| format!("[[{tile},0,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,0]]");
    window.key("Ctrl+I");
    window.choose(&dir.write("two.js", format!("const levels = [{}, {}];", grid(2), grid(4))));
    window.assert_tiles(&["#."]);
    window.key("PageDown");
    window.assert_tiles(&["@."]);
    assert_eq!(names(&window).len(), 5);
    window.key("Ctrl+Z");
    assert_eq!(names(&window), ["a", "b", "c"]);
}

#[test]
fn saving_an_imported_map_never_writes_over_its_file() {
    let dir = Scratch::new();
    dir.ok(&["new", "own.ron"]);
    for file in ["map.tmx", "map.tmj", "map.csv", "map.json", "map.js", "map.txt"] {
        dir.ok(&["convert", "own.ron", file]);
        let original = dir.read(file);
        let mut window = Window::open(&dir, Some(&dir.path(file)));
        window.drag(&[(0.0, 3.0)]);
        window.key("Ctrl+S");
        window.choose(&dir.path(file));
        assert_eq!(dir.read(file), original);
        assert_eq!(tankyard::base::store::read_map(&dir.path(&format!("{file}.ron"))).unwrap(), window.map());
    }
}

#[test]
fn where_only_the_cell_is_in_doubt_both_maps_are_shown_to_choose_from() {
    let dir = Scratch::new();
    let mut window = Window::open(&dir, Some(&dir.write("grid.csv", format!("{}\n", ["0"; 26].join(",")).repeat(26))));
    assert!(window.shows("26 × 26 tiles") && window.shows("13 × 13 tiles"));
    window.click_at(window.place_of("A quarter of a tile") + egui::vec2(0.0, 100.0));
    window.click("Import");
    assert_eq!(window.map().terrain, Terrain::new(13, 13).unwrap());
}
