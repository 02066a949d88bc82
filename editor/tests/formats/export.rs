use super::*;
use crate::common::Scratch;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};
use tankyard::files::formats::Format;
use tankyard::graphics::art::Art;
use tankyard_runtime::{Facing, Point, Spawn, SpawnKind, Sprite, Terrain, Tile};

fn round_trip(dir: &Scratch, format: Format, map: &Map) -> (Map, Vec<String>) {
    let path = dir.path(&format!("map.{}", format.extension()));
    let left_out = formats::write(&dir.guard(), &path, map, None, None).unwrap();
    (formats::read(&path, &Options::default()).unwrap().maps.remove(0), left_out)
}

#[test]
fn a_grid_says_exactly_what_it_leaves_out() {
    let dir = Scratch::new();
    let expected = [
        "the quarters of 2 split tiles, written whole: (1, 3) as brick, (4, 3) as forest",
        "2 player spawns",
        "1 enemy spawn",
        "1 base spawn",
        "2 waves",
        "the name \"First light\"",
        "the author \"Tankyard\"",
        "the notes",
        "the mode versus",
        "the rules lives",
        "1 comment",
    ];
    for format in [Format::Csv, Format::Tsv, Format::Json, Format::Script, Format::Text] {
        let (back, left_out) = round_trip(&dir, format, &pasted(FULL));
        assert_eq!((&*tiles(&back), left_out), (".-#~@% ...... ...... .#..%.", expected.map(String::from).to_vec()));
        assert_eq!(round_trip(&dir, format, &back), (back, Vec::new()));
    }
    assert_eq!(dir.read("map.csv"), "0,1,2,3,4,5\n0,0,0,0,0,0\n0,0,0,0,0,0\n0,2,0,0,5,0\n");
    assert_eq!(serde_json::from_str::<Vec<Vec<u8>>>(&dir.read("map.json")).unwrap()[0], [0, 1, 2, 3, 4, 5]);
}

#[test]
fn a_grid_of_quarters_keeps_split_tiles_and_says_how_to_read_it() {
    let dir = Scratch::new();
    let left_out = formats::write(&dir.guard(), &dir.path("a.csv"), &pasted(FULL), Some(Cell::Quarter), None).unwrap();
    assert_eq!(left_out[0], "the cell size: read it back with --cell quarter");
    let back = formats::read(&dir.path("a.csv"), &options("", Some(Cell::Quarter))).unwrap();
    assert_eq!(back.maps[0].terrain, pasted(FULL).terrain);
}

#[test]
fn a_classic_stage_is_text_with_nothing_left_out() {
    let (dir, text) = (Scratch::new(), format!("{}\n", ".#".repeat(13)).repeat(26));
    assert_eq!(round_trip(&dir, Format::Text, &pasted(&text)), (pasted(&text), Vec::new()));
    assert_eq!(dir.read("map.txt"), text);
    let large = Map::new(Terrain::new(26, 26).unwrap());
    assert_eq!(formats::left_out(Format::Text, &large, None), ["the cell size: read it back with --cell tile"]);
}

#[test]
fn the_tileset_picture_is_shared_and_never_replaces_another_file() {
    let dir = Scratch::new();
    dir.write("tankyard-tiles.png", "mine");
    for file in ["a.tmx", "b.tmj"] {
        formats::write(&dir.guard(), &dir.path(file), &tankyard::analysis::starter::blank(), None, None).unwrap();
        assert!(dir.read(file).contains("\"tankyard-tiles-2.png\""));
    }
    assert_eq!(dir.read("tankyard-tiles.png"), "mine");
    assert_eq!(image::image_dimensions(dir.path("tankyard-tiles-2.png")).unwrap(), (6 * 34, 2 * 34));
    assert_eq!(dir.path("").read_dir().unwrap().count(), 4);
}

#[test]
fn the_tileset_as_a_file_of_its_own_names_every_tile() {
    let dir = Scratch::new();
    let [(_, tsx), _] = formats::Tileset(Cell::Tile).files(&Art::builtin()).unwrap();
    dir.write("terrain.tsx", tsx);
    let content = format!(
        r#"<tileset firstgid="11" source="terrain.tsx"/>{}"#,
        super::tiled::layer("", &[11, 12, 13, 14, 15, 16])
    );
    let imported = formats::read(&dir.write("a.tmx", super::tiled::tmx(&content)), &Options::default()).unwrap();
    assert_eq!(tiles(&imported.maps[0]), ".-#~ @%.. .... ....");
}

#[test]
fn an_engine_finds_walls_water_and_forest_in_a_tiled_map() {
    let dir = Scratch::new();
    round_trip(&dir, Format::Tmj, &pasted(".-#~@%\n......\n......\n......"));
    let map: Value = serde_json::from_str(&dir.read("map.tmj")).unwrap();
    let row = |layer: usize| Value::from(&map["layers"][layer]["data"].as_array().unwrap()[..6]);
    assert_eq!([row(0), row(2)], [json!([1, 2, 3, 4, 5, 1]), json!([0, 0, 0, 0, 0, 6])]);

    let tiles = map["tilesets"][0]["tiles"].as_array().unwrap();
    for (tile, info) in tiles.iter().zip(Tile::ALL.iter().map(|tile| tile.info())) {
        let flags =
            Vec::from_iter(tile["properties"].as_array().unwrap().iter().map(|property| property["value"] == true));
        assert_eq!(flags, [info.blocks_bullets, info.blocks_tanks, info.canopy, info.blocks_tanks]);
        assert_eq!(tile["objectgroup"]["objects"][0]["width"] == 32, info.blocks_tanks);
    }
    let (art, picture) = (Art::builtin(), image::open(dir.path("tankyard-tiles.png")).unwrap().into_rgba8());
    let shown = |id: u32| image::imageops::crop_imm(&picture, id % 6 * 34 + 1, id / 6 * 34 + 1, 32, 32).to_image();
    let frames = tiles[3]["animation"].as_array().unwrap().iter();
    let frames = frames.map(|frame| (shown(frame["tileid"].as_u64().unwrap() as u32), frame["duration"].clone()));
    assert!(frames.eq(art.frames(Sprite::Water).iter().map(|(picture, ms)| (picture.to_image(), json!(ms)))));
    assert!(shown(5).pixels().any(|pixel| pixel[3] == 0), "tanks show through the leaves");
}

#[test]
fn a_failed_export_leaves_no_picture() {
    let dir = Scratch::new();
    dir.write("a.tmx/in the way", "");
    assert!(formats::write(&dir.guard(), &dir.path("a.tmx"), &pasted(FULL), None, None).is_err());
    assert_eq!(dir.path("").read_dir().unwrap().count(), 1);
}

#[test]
fn xml_tells_of_characters_that_it_cannot_hold() {
    let mut map = pasted(FULL);
    map.name = "a\u{7}b".into();
    let (back, left_out) = round_trip(&Scratch::new(), Format::Tmx, &map);
    assert_eq!((&*back.name, left_out.len()), ("ab", 1));
}

proptest! {
    #![proptest_config(super::limits::seeded(24))]

    #[test]
    fn tiled_maps_come_back_with_nothing_lost(
        side in select(&[4, 13, 26][..]),
        quarters in prop::collection::vec((0..8, 0..8, select(Tile::ALL)), 0..3),
        spawns in prop::collection::vec((select(SpawnKind::ALL), 0..7, 0..7, select(&Facing::ALL[..])), 0..8),
        notes in "(\\PC|[\t\r\n <&\"]|\"data\": \\[\\]|\\}\\)\\(){0,12}",
        plain: bool,
    ) {
        let mut map = if plain { Map::new(Terrain::new(4, 4).unwrap()) } else { pasted(FULL) };
        map.terrain = Terrain::new(side, side).unwrap();
        for (x, y, tile) in quarters {
            map.terrain.set(Point::new(x, y), tile);
        }
        map.spawns = spawns.into_iter().map(|(kind, x, y, facing)| Spawn { kind, at: Point::new(x, y), facing }).collect();
        map.notes = notes;
        let dir = Scratch::new();
        for format in [Format::Tmx, Format::Tmj] {
            prop_assert_eq!(round_trip(&dir, format, &map), (map.clone(), Vec::new()));
        }
    }
}
