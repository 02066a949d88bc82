use super::*;
use crate::common::Scratch;
use base64::prelude::{BASE64_STANDARD, Engine};
use image::{Rgba, RgbaImage};
use std::io::Write;

/// Gids 1 to 5 have names and 6 has none.
const TILESET: &str = r#"<tileset firstgid="1" name="set" tilewidth="32" tileheight="32">
    <tile id="0" type="Grass"/><tile id="1" class="WALL"/><tile id="3" type="eagle"/><tile id="4" type="player"/>
    <tile id="2"><properties><property name="Tile_Type" value="river"/></properties></tile></tileset>"#;

pub fn tmx(content: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="4" height="4" tilewidth="32" tileheight="32">{TILESET}{content}</map>"#
    )
}

/// A layer that starts with `gids`, and is empty from there.
pub fn layer(attributes: &str, gids: &[u32]) -> String {
    let cells: Vec<_> = gids.iter().chain(&[0; 16]).take(16).map(u32::to_string).collect();
    format!(r#"<layer {attributes} width="4" height="4"><data encoding="csv">{}</data></layer>"#, cells.join(","))
}

pub fn packed_layer(compression: &str, bytes: &[u8]) -> String {
    let level = flate2::Compression::fast();
    let mut packed = Vec::new();
    match compression {
        "zlib" => flate2::write::ZlibEncoder::new(&mut packed, level).write_all(bytes).unwrap(),
        "gzip" => flate2::write::GzEncoder::new(&mut packed, level).write_all(bytes).unwrap(),
        "zstd" => ruzstd::encoding::compress(bytes, &mut packed, ruzstd::encoding::CompressionLevel::Fastest),
        _ => packed = bytes.to_vec(),
    }
    let data = BASE64_STANDARD.encode(packed);
    format!("<layer><data encoding=\"base64\" compression=\"{compression}\">\n {data}\n</data></layer>")
}

pub fn objects(objects: &str) -> Vec<String> {
    spawns(&pasted(&tmx(&format!("<objectgroup>{objects}</objectgroup>"))))
}

#[test]
fn every_encoding_gives_the_same_cells_without_their_flips() {
    let mut gids = [0u32; 16];
    gids[..4].copy_from_slice(&[1, 2 | 0x8000_0000, 3 | 0x7000_0000, 2]);
    let elements: String =
        gids.iter().map(|&gid| if gid == 0 { "<tile/>".into() } else { format!("<tile gid=\"{gid}\"/>") }).collect();
    let packed = ["", "zlib", "gzip", "zstd"].map(|name| packed_layer(name, gids.map(u32::to_le_bytes).as_flattened()));
    for layer in packed.into_iter().chain([layer("", &gids), format!("<layer><data>{elements}</data></layer>")]) {
        assert_eq!(tiles(&pasted(&tmx(&layer))), ".#~# .... .... ....", "{layer}");
    }
}

#[test]
fn tiled_1_9_says_class_for_tiles_and_objects() {
    let json = r#"{"type": "map", "version": "1.9", "width": 4, "height": 4, "tilewidth": 16, "tileheight": 16,
        "tilesets": [{"firstgid": 7, "tiles": [{"id": 1, "class": "Bush"}]}],
        "layers": [{"type": "tilelayer", "class": "water", "data": [8,0,0,0, 0,0,0,0, 0,0,0,0, 0,0,0,8]},
            {"type": "objectgroup", "objects": [{"class": "Enemy", "name": "", "point": true, "x": 20, "y": 40}]}]}"#;
    assert_eq!((&*tiles(&pasted(json)), spawns(&pasted(json))), ("%... .... .... ...%", vec!["enemy 1,2 down".into()]));
    assert_eq!(objects(r#"<object class="Base" x="40" y="40"/>"#), ["base 1,1 up"]);
}

#[test]
fn the_topmost_visible_tile_wins_and_groups_pass_on_offset_and_visibility() {
    let layers = [
        layer("", &[6, 2, 2, 2]),
        layer("", &[3, 0, 0, 4]),
        format!(r#"<group offsetx="32"><group offsety="64">{}</group></group>"#, layer(r#"offsetx="32""#, &[2])),
        format!(r#"<group name="Sketch" visible="0">{}</group>"#, layer("", &[6, 6, 6, 6])),
    ];
    let imported = formats::read_text(&tmx(&layers.concat()), &Options::default()).unwrap();
    assert_eq!(tiles(&imported.maps[0]), "~### .... ..#. ....");
    assert_eq!(spawns(&imported.maps[0]), ["base 3,0 up"]);
    assert_eq!(imported.warnings, ["left out what is hidden or only a picture: layer \"Sketch\""]);
}

#[test]
fn an_infinite_map_is_cropped_to_the_cells_in_use() {
    let chunks = r#"<layer><data encoding="csv"><chunk x="-4" y="-2" width="2" height="2">0,0,0,2</chunk>
        <chunk x="0" y="2" width="3" height="1">0,3,0</chunk></data></layer>
        <objectgroup><object type="player" x="-40" y="0"/></objectgroup>"#;
    let map = pasted(&tmx(chunks).replace("<map", "<map infinite=\"1\""));
    assert_eq!((&*tiles(&map), spawns(&map)), ("#.... ..... ..... ....~", vec!["player 1,1 up".into()]));
}

#[test]
fn each_shape_of_object_has_its_own_anchor() {
    assert_eq!(objects(r#"<object type="base" x="63.9" y="64"><point/></object>"#), ["base 1,2 up"]);
    assert_eq!(objects(r#"<object type="base" x="47" y="65" width="32" height="32"/>"#), ["base 1.5,2 up"]);
    assert_eq!(objects(r#"<object type="base" x="52" y="84" width="8" height="8"/>"#), ["base 1,2 up"]);
    assert_eq!(objects(r#"<object gid="2147483653" x="32" y="96"/>"#), ["player 1,2 up"]);
    assert_eq!(objects(r#"<object gid="5" x="32" y="64" rotation="90"/>"#), ["player 1,2 right"]);
    assert_eq!(objects(r#"<object gid="5" type="enemy" x="32" y="96"/>"#), ["enemy 1,2 down"]);
    let centred = tmx(
        r#"<objectgroup offsety="32"><object gid="5" x="48" y="48"/><object gid="2" x="16" y="16"/></objectgroup>"#,
    );
    let map = pasted(&centred.replace("<tileset", "<tileset objectalignment=\"center\""));
    assert_eq!((&*tiles(&map), spawns(&map)), (".... #... .... ....", vec!["player 1,2 up".into()]));
}

#[test]
fn seats_follow_names_and_other_objects_are_listed() {
    let text = tmx(r#"<objectgroup><object name="Player_Spawn_2" x="0"/><object name="player_spawn" x="32"/>
        <object name="door" x="64"/><object type="enemy" x="640"/></objectgroup>"#);
    let imported = formats::read_text(&text, &Options::default()).unwrap();
    assert_eq!(spawns(&imported.maps[0]), ["player 1,0 up", "player 0,0 up"]);
    let expected = [
        "left out things of unknown meaning, which a legend can name: \"door\" (1)",
        "left out spawns that are off the map: enemy at (20, 0)",
    ];
    assert_eq!(imported.warnings, expected);
    assert_eq!(spawns(&formats::read_text(&text, &options("Door=base", None)).unwrap().maps[0])[2], "base 2,0 up");
}

#[test]
fn a_template_has_its_own_tileset_and_paths_start_from_the_file_that_holds_them() {
    let dir = Scratch::new();
    dir.write(
        "shared é/sets/marks.tsj",
        r#"{"type": "tileset", "tilewidth": 32, "tileheight": 32, "tiles": [{"id": 0, "type": "enemy"}]}"#,
    );
    let template = r#"<template><tileset firstgid="1" source="sets/marks.tsj"/><object gid="1">
        <properties><property name="facing" value="west"/></properties></object></template>"#;
    dir.write("shared é/foe.tx", template);
    let uses = r#"<objectgroup><object template="../shared é/foe.tx" x="32" y="32"/>
        <object template="../shared é/foe.tx" type="player" x="64" y="64"/></objectgroup>"#;
    let imported = formats::read(&dir.write("maps/a.tmx", tmx(uses)), &Options::default()).unwrap();
    assert_eq!(spawns(&imported.maps[0]), ["enemy 1,0 left", "player 2,1 left"]);
}

#[test]
fn unknown_tiles_have_pictures_where_the_tileset_has_one() {
    let dir = Scratch::new();
    let text = tmx(&format!(r#"<tileset firstgid="10" source="art/a.tsx"/>{}"#, layer("", &[13, 13, 6])));
    let path = dir.write("a.tmx", text);
    let error = || formats::read(&path, &Options::default()).unwrap_err().downcast::<Unresolved>().unwrap();
    assert!(error().to_string().contains("the missing tileset"), "{}", error());

    dir.write(
        "art/a.tsx",
        r#"<tileset tilewidth="2" tileheight="2" tilerendersize="grid" margin="1" spacing="3" columns="2"><image source="a.png"/></tileset>"#,
    );
    assert_eq!((unknown(&error()), error().pictures().len()), (vec![("6", 1), ("13", 2)], 0));
    assert_eq!(tiles(&error().resolve(&options("6=skip,13=ice", None)).unwrap().maps[0]), "--.. .... .... ....");

    RgbaImage::from_fn(9, 9, |x, y| Rgba([x as u8, y as u8, 0, 255])).save(dir.path("art/a.png")).unwrap();
    let picture = &error().pictures()["13"];
    assert_eq!((picture.dimensions(), picture[(0, 0)].0), ((2, 2), [6, 6, 0, 255]));
}

#[test]
fn in_quarters_four_base_tiles_are_one_base_and_counts_are_waves() {
    let mut gids = vec!["0"; 26 * 26];
    for cell in [27, 28, 53, 54] {
        gids[cell] = "4";
    }
    let text = format!(
        r#"<map width="26" height="26" tilewidth="8" tileheight="8"><properties><property name="enemy_armor" value="1"/>
        <property name="enemy_basic" value="5"/><property name="enemy_fast" value="0"/></properties>{TILESET}
        <layer><data encoding="csv">{}</data></layer><objectgroup><object name="enemy_spawn" x="24" y="0"/></objectgroup></map>"#,
        gids.join(",")
    )
    .replace("\"32\"", "\"8\"");
    assert!(unresolved(&text).needs_cell);
    let map = formats::read_text(&text, &options("", Some(Cell::Quarter))).unwrap().maps.remove(0);
    assert_eq!(spawns(&map), ["player 4,12 up", "player 8,12 up", "enemy 1.5,0 down", "base 0.5,0.5 up"]);
    assert_eq!(
        map.waves.iter().map(|wave| (wave.tank.name(), wave.count)).collect::<Vec<_>>(),
        [("basic", 5), ("armour", 1)]
    );
}

#[test]
fn what_cannot_be_read_is_refused_by_name_and_place() {
    for (orientation, name) in [("isometric", "isometric"), ("staggered", "isometric"), ("hexagonal", "hexagonal")] {
        assert!(refusal(&tmx("").replace("orthogonal", orientation)).contains(&format!("it is {name}")));
    }
    let short = tmx("\n <layer name=\"Walls\"><data encoding=\"csv\">1,1</data></layer>");
    assert_eq!(refusal(&short), "4:2: layer \"Walls\": its data has 2 cells, and its size declares 16");
    assert!(refusal(tmx("").trim_end_matches("</map>")).contains("ends inside <map>"));
    assert!(refusal(TILESET).contains("not a Tiled map"));
    let ours = tmx(
        r#"<properties><property name="cell" value="tile"/><property name="ron_comments" value="/* open"/></properties>"#,
    );
    assert!(refusal(&ours).contains("`ron_comments`"));
}
