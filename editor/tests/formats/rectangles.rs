use super::*;
use serde_json::{Value, json};

fn rectangle(kind: &str, [x, y, width, height]: [i32; 4]) -> Value {
    json!({ "type": kind, "x": x, "y": y, "width": width, "height": height })
}

#[test]
fn regions_come_with_their_spawns_and_enemies() {
    let tiers = json!([{ "tier": "a" }, { "tier": "a", "drop": true }, { "tier": "d" }]);
    let text = json!({
        "spawn": { "enemy": { "list": tiers }, "player": { "locations": [{ "x": 96, "y": 768 }] } },
        "terrain": { "regions": [rectangle("brick", [0, 0, 16, 64]), rectangle("lava", [64, 0, 64, 64])] },
    });
    assert_eq!(unknown(&unresolved(&text.to_string())), [("lava", 1)]);
    let Imported { maps, warnings, .. } = imported(&format!("// Stage 1\n{text}"), "lava=water");
    assert!(quarters(&maps[0]).starts_with("#.~~....."));
    assert_eq!(spawns(&maps[0])[..2], ["player 1.5,12 up", "enemy 0,0 down"]);
    assert_eq!(
        Vec::from_iter(maps[0].waves.iter().map(|wave| (wave.tank.name(), wave.count))),
        [("basic", 2), ("armour", 1)]
    );
    assert_eq!(
        warnings,
        [
            "left out which enemies drop a pickup; the rules choose them",
            "its game builds a wall round the base, which the file and so the map lack",
            "widened 1 rectangle to whole quarters"
        ]
    );
}

#[test]
fn other_lists_state_the_size_of_a_tile_or_the_user_does() {
    let mut level = json!({
        "walls": [rectangle("steel", [20, 0, 40, 20]), { "x": 0, "y": 60, "w": 20, "h": 20 }],
        "enemies": [{ "type": "heavy", "x": 60, "y": 60, "hp": 3 }], "music": ["a"],
    });
    let error = unresolved(&level.to_string());
    assert!(error.to_string().starts_with("its rectangles lie on a grid of 20"), "{error}");
    let asked = error.resolve(&options("", Some(Cell::Tile))).unwrap();
    assert_eq!(tiles(&asked.maps[0]), ".@@. .... .... #...");

    (level["tileSize"], level["width"], level["height"], level["name"]) =
        (20.into(), 5.into(), 4.into(), "Yard".into());
    let Imported { maps, warnings, .. } = imported(&level.to_string(), "");
    assert_eq!((&*maps[0].name, &*tiles(&maps[0])), ("Yard", ".@@.. ..... ..... #...."));
    assert_eq!(spawns(&maps[0]), ["enemy 3,3 down"]);
    assert_eq!(warnings, ["left out what has no position: `music`", "left out properties of spawns: `hp`"]);
}

#[test]
fn several_levels_are_never_merged_and_a_bad_rectangle_is_named() {
    let level = json!({ "walls": [rectangle("brick", [0, 0, 32, 32])] });
    assert!(refusal(&json!({ "levels": [level, level] }).to_string()).contains("several lists of rectangles"));
    let text = level.to_string().replace("\"y\":0", "\"y\":\"top\"");
    assert_eq!(refusal(&text), "item 1 of `walls`: `y` cannot be \"top\"");
    assert!(refusal(r#"{"frames": [{"x": 0, "y": 0, "w": 8, "h": 8}]}"#).contains("it holds no map"));
}
