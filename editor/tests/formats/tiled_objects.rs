//! What Tiled's objects inherit, and which of them are spawns.

use super::tiled::{layer, objects, tmx};
use super::*;
use crate::common::Scratch;
use serde_json::json;

fn with(attributes: &str, name: &str, value: &str) -> String {
    format!(r#"<object {attributes}><properties><property name="{name}" value="{value}"/></properties></object>"#)
}

#[test]
fn a_class_comes_before_a_property_and_a_property_before_a_name() {
    assert_eq!(objects(&with(r#"type="base" name="hero""#, "kind", "enemy")), ["base 0,0 up"]);
    assert_eq!(objects(&with(r#"type="Vehicle" name="hero""#, "kind", "enemy")), ["enemy 0,0 down"]);
    assert_eq!(objects(r#"<object type="SpawnPoint" name="hero"/><object type="Entity" name="foe"/>"#).len(), 2);
    assert_eq!(objects(r#"<object type="Camera" name="player"/>"#), [""; 0]);
    let item = with(r#"type="Item" width="32" height="32" y="32""#, "type", "wood");
    let wall = with(r#"type="wall" width="32" height="32""#, "kind", "steel");
    assert_eq!(tiles(&pasted(&tmx(&format!("<objectgroup>{wall}{item}</objectgroup>")))), "@... .... .... ....");
}

#[test]
fn a_legends_numbers_name_gids_and_not_objects() {
    let text = tmx(r#"<objectgroup><object name="6" x="64"/><object gid="6" y="32"/></objectgroup>"#);
    assert_eq!(tiles_with(&text, "6=steel"), "@... .... .... ....");
}

#[test]
fn a_layer_names_the_shapes_that_have_no_name_but_not_its_texts() {
    let text = tmx(r#"<objectgroup name="Enemies"><object name="spawn 1" x="32"/><object><text>Here</text></object>
        <object x="64" y="64"><polygon points="0,0 -32,0 -32,32 0,32"/></object>
        <object x="96" y="96"><polyline points="0,0 -96,-96"/></object></objectgroup>"#);
    assert_eq!(spawns(&pasted(&text)), ["enemy 1,0 down", "enemy 1,2 down", "enemy 3,3 down"]);
}

#[test]
fn flips_turn_a_spawn_unless_it_states_its_facing() {
    let [across, down, diagonal] = [1 << 31, 1 << 30, 1 << 29];
    let painted = pasted(&tmx(&layer("", &[5 | across, 5 | down, 5 | diagonal, 5 | diagonal | across])));
    assert_eq!(spawns(&painted), ["player 0,0 up", "player 1,0 down", "player 2,0 left", "player 3,0 right"]);
    assert_eq!(objects(&with(&format!(r#"gid="{}" y="32""#, 5 | down), "facing", "up")), ["player 0,0 up"]);
}

#[test]
fn spawns_on_an_edge_or_on_each_other_are_kept() {
    let corners =
        r#"<object type="base" x="128" y="128"/><object type="enemy" x="-28" y="124" width="32" height="32"/>"#;
    assert_eq!(objects(corners), ["base 3,3 up", "enemy 0,3 down"]);
    assert_eq!(spawns(&pasted(&tmx(&(layer("", &[4]) + &layer("", &[5]))))), ["player 0,0 up", "base 0,0 up"]);
}

#[test]
fn properties_that_a_spawn_cannot_hold_are_named() {
    let spawns = with(r#"type="enemy""#, "Speed", "3") + &with(r#"type="enemy""#, "facing", "90");
    let Imported { warnings, .. } = imported(&tmx(&format!("<objectgroup>{spawns}</objectgroup>")), "");
    assert_eq!(warnings, ["left out properties of spawns: `facing=90`, `speed`"]);
}

#[test]
fn a_template_gives_its_shape_and_the_project_gives_a_classs_properties() {
    let dir = Scratch::new();
    let members = json!([
        { "name": "Kind", "type": "int", "propertyType": "Role", "value": 2 },
        { "name": "facing", "type": "string", "value": "left" },
    ]);
    let types = json!([
        { "name": "Role", "type": "enum", "values": ["player", "enemy"], "valuesAsFlags": true },
        { "name": "Vehicle", "type": "class", "members": members },
    ]);
    dir.write("game.tiled-project", json!({ "propertyTypes": types }).to_string());
    dir.write(
        "maps/pond.tx",
        r#"<template><object type="water"><polygon points="0,0 64,0 64,32 0,32"/></object></template>"#,
    );
    let content = r#"<objectgroup><object type="Vehicle"/><object template="pond.tx" x="64" y="96"/><object type="Vehicle" x="32">
        <properties><property name="Kind" type="int" propertytype="Role" value="1"/></properties></object></objectgroup>"#;
    let path = dir.write("maps/a.tmx", tmx(content).replace("<map", "<map version=\"1.10\""));
    let map = formats::read(&path, &Options::default()).unwrap().maps.remove(0);
    assert_eq!(tiles(&map), ".... .... .... ..~~");
    assert_eq!(spawns(&map), ["enemy 0,0 left", "player 1,0 left"]);

    dir.write("game.tiled-project", "{");
    let warnings = formats::read(&path, &Options::default()).unwrap().warnings;
    assert!(warnings[0].contains("game.tiled-project:1:1") && warnings[1].contains("\"Vehicle\" (2)"), "{warnings:?}");
}

#[test]
fn a_legend_has_the_maps_gid_for_a_templates_tile() {
    let dir = Scratch::new();
    dir.write("set.tsx", r#"<tileset tilewidth="32" tileheight="32"/>"#);
    dir.write("things/a.tx", r#"<template><tileset firstgid="1" source="../set.tsx"/><object gid="2"/></template>"#);
    let content = r#"<tileset firstgid="10" source="set.tsx"/><objectgroup><object template="things/a.tx" y="32"/></objectgroup>"#;
    let map =
        formats::read(&dir.write("a.tmx", tmx(content)), &options("2=ice,11=steel", None)).unwrap().maps.remove(0);
    assert_eq!(tiles(&map), "@... .... .... ....");
}
