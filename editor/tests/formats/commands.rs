use super::*;
use crate::common::{Scratch, repo};
use serde_json::{Value, json};

const GRID: &str = "0,1,2,3\n0,0,0,0\n0,0,0,0\n0,0,0,4\n";

#[test]
fn info_prints_the_documented_json() {
    let dir = Scratch::new();
    dir.write("a.ron", FULL);
    let text = dir.ok(&["info", "a.ron", "--json"]);
    let info: Value = serde_json::from_str(&text).unwrap();
    assert_eq!(
        json!([info["name"], info["width"], info["height"], info["mode"]]),
        json!(["First light", 6, 4, "versus"])
    );
    assert_eq!((info["quarters"].as_array().unwrap().len(), &info["quarters"][6]), (8, &json!("...#....@~..")));
    assert_eq!(info["spawns"][1], json!({ "kind": "enemy", "x": 2.5, "y": 1, "facing": "down" }));
    assert_eq!(info["waves"][1], json!({ "tank": "armour", "count": 2 }));
    assert_eq!(pasted(&text).terrain, pasted(FULL).terrain);
    assert!(dir.ok(&["info", "a.ron"]).contains("size    6x4 tiles"));
}

#[test]
fn a_bad_map_gets_file_line_column_and_cause_and_no_output_is_touched() {
    let dir = Scratch::new();
    dir.write("out.ron", "mine");
    dir.write("bad.ron", FULL.replace(".-#~@%", ".-x~@%"));
    dir.write("bad.csv", GRID.replace(",4", ""));
    assert!(dir.fails(1, &["convert", "bad.ron", "out.ron"]).starts_with("error: bad.ron:9:12: unknown character 'x'"));
    assert!(dir.fails(1, &["convert", "bad.csv", "out.ron"]).starts_with("error: bad.csv:4:1: this row is too short"));
    assert!(dir.fails(1, &["convert", "none.csv", "out.ron"]).contains("cannot read none.csv"));
    dir.write("book.xlsx", b"PK\x03\x04\xff");
    assert!(dir.fails(1, &["convert", "book.xlsx", "out.ron"]).contains("sheet as CSV"));
    assert_eq!(dir.read("out.ron"), "mine");
}

#[test]
fn wrong_usage_is_exit_2() {
    let dir = Scratch::new();
    dir.write("a.csv", GRID);
    assert!(dir.fails(2, &["info", "a.csv", "--legend", "1=lava"]).contains("choose from grass"));
    assert!(dir.fails(2, &["convert", ".", "out"]).contains("--to"));
    assert!(dir.fails(2, &["convert", ".", "out", "--to", "ldtk"]).contains("choose from ron"));
}

#[test]
fn an_unchanged_map_keeps_its_bytes_and_a_newer_file_or_the_source_is_never_replaced() {
    let dir = Scratch::new();
    let typed = FULL.replace("    ", "\t");
    dir.write("a.ron", &typed);
    dir.ok(&["convert", "a.ron", "a.ron"]);
    assert_eq!(dir.read("a.ron"), typed);

    dir.write("newer.ron", "Map(format: 2)");
    assert!(dir.fails(1, &["convert", "a.ron", "newer.ron"]).contains("upgrade"));
    dir.write("a.csv", GRID);
    assert!(dir.fails(1, &["convert", "a.csv", "./a.csv"]).contains("being read"));
    assert_eq!([dir.read("newer.ron"), dir.read("a.csv")], ["Map(format: 2)", GRID]);
}

#[test]
fn in_a_folder_one_bad_file_is_reported_and_the_rest_convert() {
    let dir = Scratch::new();
    let files = [
        ("é 1.csv", GRID),
        ("2", GRID),
        ("b.ron", FULL),
        ("b.txt", GRID),
        ("bad.tmx", "<map>"),
        ("README", "?"),
        ("a.tsx", "?"),
    ];
    for (name, text) in files {
        dir.write(&format!("in/{name}"), text);
    }
    dir.write("in/world.ldtk", super::ldtk::sample());
    let errors = dir.fails(1, &["convert", "in", "out", "--to", "tmx"]);
    assert!(errors.contains("bad.tmx:1:6") && errors.contains("1 of 6 files"), "{errors}");
    let mut written: Vec<_> = dir.path("out").read_dir().unwrap().map(|file| file.unwrap().file_name()).collect();
    written.sort();
    let maps = [
        "2.tmx",
        "b.ron.tmx",
        "b.txt.tmx",
        "tankyard-quarters.png",
        "tankyard-tiles.png",
        "world-1.tmx",
        "world-2.tmx",
        "é 1.tmx",
    ];
    assert_eq!(written, maps);
    dir.ok(&["convert", "out", "back", "--to", "ron"]);
    assert_eq!(dir.read("back/b.ron.ron"), FULL);
}

#[test]
fn one_level_of_several_is_chosen_or_warned_of() {
    let dir = Scratch::new();
    dir.write("w.ldtk", super::ldtk::sample());
    assert!(dir.run(&["convert", "w.ldtk", "a.ron"]).err.contains("first of its 2 levels"));
    dir.ok(&["convert", "w.ldtk", "a.ron", "--level", "2"]);
    assert!(dir.read("a.ron").contains("\"Two\""));
    assert!(dir.fails(1, &["info", "w.ldtk", "--level", "3"]).contains("no level 3"));
}

#[test]
fn a_tileset_wears_the_skin_of_its_maps_project() {
    let dir = Scratch::new();
    dir.write("p/pack.ron", r#"Project(format: 1, art: "art", levels: ["a.ron"])"#);
    dir.write("p/a.ron", pasted(GRID).to_ron());
    std::fs::create_dir(dir.path("p/art")).unwrap();
    let pink = image::Rgba([255, 0, 255, 255]);
    image::RgbaImage::from_pixel(32, 32, pink).save(dir.path("p/art/grass.png")).unwrap();
    dir.ok(&["convert", "p/a.ron", "a.tmx"]);
    assert_eq!(image::open(dir.path("tankyard-tiles.png")).unwrap().into_rgba8()[(0, 0)], pink);
}

#[test]
fn the_face_example_is_canonical() {
    let text = std::fs::read_to_string(repo("maps/examples/face.ron")).unwrap();
    assert_eq!((pasted(&text).to_ron(), spawns(&pasted(&text))), (text, vec!["player 0,15 up".to_owned()]));
}
