use super::*;
use crate::common::Scratch;
use serde_json::{Value, json};

fn layer(name: &str, key: &str, content: Value) -> Value {
    json!({ "name": name, "gridCellWidth": 16, "gridCellHeight": 16, "gridCellsX": 4, "gridCellsY": 4, key: content })
}

/// Sixteen cells that start with `first`.
fn cells(first: Value, empty: Value) -> Value {
    first.as_array().unwrap().iter().cloned().chain(std::iter::repeat(empty)).take(16).collect()
}

fn level(layers: &[Value]) -> String {
    json!({ "ogmoVersion": "3.4.0", "width": 64, "height": 64, "values": { "name": "Pit" }, "layers": layers })
        .to_string()
}

pub fn sample() -> String {
    let hero = json!({ "name": "Hero", "x": 24, "y": 24, "originX": 8, "originY": 8, "rotation": std::f64::consts::FRAC_PI_2 });
    let pond = json!({ "name": "pond", "x": 0, "y": 48, "width": 32 });
    let foe = json!({ "name": "Unit", "x": 48, "y": 32, "values": { "kind": "enemy", "facing": "left", "hp": 2 } });
    level(&[
        layer("things", "entities", json!([hero, pond, foe])),
        layer("walls", "grid", cells(json!(["1"]), json!("0"))),
    ])
}

#[test]
fn entities_are_spawns_and_terrain() {
    let Imported { maps, warnings, .. } = imported(&sample(), "1=steel");
    assert_eq!((&*maps[0].name, &*tiles(&maps[0])), ("Pit", "@... .... .... ~~.."));
    assert_eq!(spawns(&maps[0]), ["player 1,1 right", "enemy 3,2 left"]);
    assert_eq!(warnings, ["left out properties of spawns: `hp`"]);
    assert_eq!(unknown(&unresolved(&format!("```json\n{}\n```", sample()))), [("1", 1)]);
}

#[test]
fn tiles_may_be_ids_or_places_and_flat_or_in_rows() {
    let in_rows = |flat: &Value| Value::from_iter(flat.as_array().unwrap().chunks(4).map(<[Value]>::to_vec));
    let (ids, places) =
        (cells(json!([0, -1, 0x4000_0005]), json!(-1)), cells(json!([[0, 0], [-1], [2, 1]]), json!([-1])));
    let forms = [("data2D", in_rows(&ids)), ("data", ids), ("dataCoords2D", in_rows(&places)), ("dataCoords", places)];
    for (key, content) in forms {
        let text = level(&[layer("tiles", key, content)]);
        assert_eq!(tiles_with(&text, "0=brick,5=ice,0/0=brick,2/1=ice"), "#.-. .... .... ....", "{key}");
    }
    let short = level(&[layer("tiles", "data", json!([0]))]);
    assert_eq!(refusal(&short), "layer \"tiles\": its data has 1 cells, and its size declares 16");
}

#[test]
fn beside_a_grid_tiles_count_only_where_the_legend_means_them() {
    let art = layer("art", "data", cells(json!([1, 1, 7]), json!(-1)));
    let text =
        level(&[art, layer("solid", "grid", cells(json!(["1"]), json!("0"))), layer("moss", "decals", json!([{}]))]);
    let Imported { maps, warnings, .. } = imported(&text, "1=steel,7=forest");
    assert_eq!(tiles(&maps[0]), "@.%. .... .... ....");
    assert!(warnings[0].ends_with("\"moss\"") && warnings[1].ends_with("tile art:1 (2)"), "{warnings:?}");
    assert_eq!(tiles_with(&text, "1=steel,art:1=ice"), "--.. .... .... ....");
}

#[test]
fn the_project_gives_the_size_and_tags_of_an_entity() {
    let dir = Scratch::new();
    let templates = json!([
        { "exportID": "1", "size": { "x": 32, "y": 16 }, "origin": { "x": 16, "y": 0 } },
        { "exportID": "2", "size": { "x": 16, "y": 16 }, "tags": ["enemy"] },
    ]);
    let project =
        json!({ "ogmoVersion": "3.4.0", "levelPaths": ["."], "layers": [], "entities": templates }).to_string();
    assert!(refusal(&project).contains("open one of its levels"));
    dir.write("game.ogmo", project);
    let things =
        json!([{ "name": "wall", "_eid": "1", "x": 32, "y": 0 }, { "name": "Grunt", "_eid": "2", "x": 0, "y": 16 }]);
    let path = dir.write("levels/a.json", level(&[layer("things", "entities", things)]));
    let map = formats::read(&path, &Options::default()).unwrap().maps.remove(0);
    assert_eq!((&*tiles(&map), spawns(&map)), (".##. .... .... ....", vec!["enemy 0,1 down".into()]));
}
