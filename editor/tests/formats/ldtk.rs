use super::*;
use crate::common::Scratch;
use serde_json::{Value, json};

fn layer(kind: &str, uid: u32, content: (&str, Value)) -> Value {
    json!({ "__identifier": format!("L{uid}"), "__type": kind, "__cWid": 4, "__cHei": 4, "__gridSize": 16, "layerDefUid": uid,
        "__tilesetDefUid": 9, content.0: content.1 })
}

fn int_grid(uid: u32, first: &[u32]) -> Value {
    layer("IntGrid", uid, ("intGridCsv", first.iter().chain(&[0; 16]).take(16).copied().collect()))
}

fn level(name: &str, layers: &[Value]) -> Value {
    json!({ "identifier": name, "layerInstances": layers })
}

fn project(levels: &[Value]) -> Value {
    let values = json!([{ "value": 3, "identifier": "Walls" }, { "value": 1, "identifier": null, "color": "#102030" }]);
    let tileset = json!({ "uid": 9, "relPath": null, "enumTags": [{ "enumValueId": "Water", "tileIds": [7] }] });
    json!({ "jsonVersion": "1.5.3", "levels": [], "worlds": [{ "levels": levels }],
        "defs": { "layers": [{ "uid": 1, "intGridValues": values }], "tilesets": [tileset] } })
}

pub fn sample() -> String {
    let entity = json!({ "__identifier": "PlayerStart", "__pivot": [0.5, 1], "px": [24, 48], "width": 16, "height": 16,
        "fieldInstances": [{ "__identifier": "Facing", "__value": "Left" }] });
    let mut entities = layer("Entities", 5, ("entityInstances", json!([entity])));
    entities["__pxTotalOffsetX"] = 16.into();
    let tiles = layer("Tiles", 6, ("gridTiles", json!([{ "px": [16, 0], "src": [0, 0], "t": 7 }])));
    project(&[level("One", &[entities, int_grid(1, &[3])]), level("Two", &[tiles])]).to_string()
}

#[test]
fn each_level_is_a_map_with_entities_at_their_pivots() {
    let maps = formats::read_text(&sample(), &Options::default()).unwrap().maps;
    assert_eq!((&*maps[0].name, &*tiles(&maps[0])), ("One", "#... .... .... ...."));
    assert_eq!(spawns(&maps[0]), ["player 2,2 left"]);
    assert_eq!((&*maps[1].name, &*tiles(&maps[1])), ("Two", ".~.. .... .... ...."));
}

#[test]
fn layers_are_top_first_and_keep_their_values_apart() {
    let error = unresolved(&project(&[level("A", &[int_grid(2, &[0, 1]), int_grid(1, &[1, 3, 3])])]).to_string());
    assert_eq!(unknown(&error), [("L1:1", 1), ("L2:1", 1)]);
    assert_eq!(error.pictures()["L1:1"][(0, 0)].0, [16, 32, 48, 255]);
    assert_eq!(tiles(&error.resolve(&options("1=ice,L2:1=steel", None)).unwrap().maps[0]), "-@#. .... .... ....");
}

#[test]
fn a_level_may_have_its_own_file() {
    let dir = Scratch::new();
    let stub = json!({ "identifier": "Far", "layerInstances": null, "externalRelPath": "w/far.ldtkl" });
    let path = dir.write("w.ldtk", project(&[stub]).to_string());
    assert!(dir.fails(1, &["info", "w.ldtk"]).contains("far.ldtkl is missing"));
    dir.write("w/far.ldtkl", level("Far", &[int_grid(1, &[0, 3])]).to_string());
    assert_eq!(tiles(&formats::read(&path, &Options::default()).unwrap().maps[0]), ".#.. .... .... ....");
}

fn one_level(layers: &[Value]) -> String {
    project(&[level("A", layers)]).to_string()
}

fn tile_layer(tiles: &[(u32, u32)]) -> Value {
    layer(
        "Tiles",
        6,
        ("gridTiles", tiles.iter().map(|(x, id)| json!({ "px": [16 * x, 0], "src": [0, 0], "t": id })).collect()),
    )
}

#[test]
fn a_level_file_without_its_project_needs_a_legend() {
    let dir = Scratch::new();
    let path = dir.write("w/far.ldtkl", level("Far", &[int_grid(1, &[0, 3])]).to_string());
    assert!(dir.fails(1, &["info", "w/far.ldtkl"]).contains("w.ldtk"));
    assert_eq!(tiles(&formats::read(&path, &options("3=ice", None)).unwrap().maps[0]), ".-.. .... .... ....");
}

#[test]
fn stacked_tiles_show_through_and_hold_spawns() {
    let text = one_level(&[tile_layer(&[(0, 7), (0, 1), (1, 7), (1, 2), (2, 9), (2, 7)])]);
    let map = imported(&text, "1=skip,2=base").maps.remove(0);
    assert_eq!((&*tiles(&map), spawns(&map)), ("~~~. .... .... ....", vec!["base 1,0 up".into()]));
}

#[test]
fn a_tile_larger_than_its_cell_lies_about_the_layers_pivot() {
    let mut project = project(&[level("A", &[tile_layer(&[(2, 7)])])]);
    project["defs"]["tilesets"][0]["tileGridSize"] = 32.into();
    assert_eq!(tiles(&pasted(&project.to_string())), "..~~ ..~~ .... ....");
    project["defs"]["layers"][0] = json!({ "uid": 6, "tilePivotX": 1, "tilePivotY": 0 });
    assert_eq!(tiles(&pasted(&project.to_string())), ".~~. .~~. .... ....");
}

#[test]
fn hidden_layers_are_left_out_unless_they_are_the_logic() {
    let entity = json!({ "__identifier": "Foe", "__pivot": [0, 0], "px": [0, 0], "width": 16, "height": 16 });
    let mut layers = [layer("Entities", 5, ("entityInstances", json!([entity]))), int_grid(1, &[3])];
    for layer in &mut layers {
        layer["visible"] = false.into();
    }
    let Imported { maps, warnings, .. } = imported(&one_level(&layers), "");
    assert_eq!((&*tiles(&maps[0]), maps[0].spawns.len()), ("#... .... .... ....", 0));
    assert_eq!(warnings, ["left out hidden layers: \"L5\""]);
}

#[test]
fn named_tiles_are_the_terrain_where_the_int_grid_is_empty() {
    assert_eq!(tiles(&pasted(&one_level(&[tile_layer(&[(0, 7)]), int_grid(1, &[])]))), "~... .... .... ....");
    let art = imported(&one_level(&[tile_layer(&[(0, 1)]), int_grid(1, &[])]), "");
    assert_eq!(art.warnings, ["left out tile layers, since the IntGrid is the terrain: \"L6\""]);
}

#[test]
fn entities_are_terrain_in_their_layers_place_and_tags_make_spawns() {
    let entities = json!([
        { "__identifier": "River", "__pivot": [0.5, 0.5], "px": [24, 8], "width": 48, "height": 16 },
        { "__identifier": "Grunt", "__tags": ["ground", "enemy"], "__pivot": [0, 0], "px": [0, 16], "width": 16, "height": 16 },
    ]);
    let map = pasted(&one_level(&[int_grid(1, &[0, 3]), layer("Entities", 5, ("entityInstances", entities))]));
    assert_eq!((&*tiles(&map), spawns(&map)), ("~#~. .... .... ....", vec!["enemy 0,1 down".into()]));
}
