//! Writes TMX and TMJ. The tileset is embedded, because Phaser and others read no external one.

use super::Tileset;
use super::output::{Property, XML_DECLARATION, json_properties, xml_properties};
use crate::base::store;
use crate::files::formats::{Cell, Format, limits, properties, rows};
use crate::graphics::art::Art;
use anyhow::{Context, Result};
use serde_json::json;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use tankyard_runtime::{Map, QUARTER, Rect, Spawn, SpawnKind, TILE, Tile};

/// The path and bytes of a tileset's picture.
type Picture = (PathBuf, Vec<u8>);

/// The text of `map` as a file in `folder`, and its tileset's picture if that is not there yet.
pub fn files(
    folder: &Path,
    format: Format,
    map: &Map,
    cell: Cell,
    art: Option<&Art>,
) -> Result<(String, Option<Picture>)> {
    let tileset = Tileset(cell);
    let png = art.map_or_else(|| Ok(builtin_png(tileset)), |art| tileset.png(art))?;
    let (image, is_new) = picture_name(folder, &tileset.name(), &png)?;
    let write = if format == Format::Tmx { tmx } else { tmj };
    let text = match art {
        Some(art) => write(map, tileset, art, &image),
        None => write(map, tileset, &Art::builtin(), &image),
    };
    limits::check(text.len(), limits::FILE_BYTES, "bytes")?;
    Ok((text, is_new.then(|| (folder.join(image), png))))
}

/// Drawn once, since a folder of maps needs it for each.
fn builtin_png(tileset: Tileset) -> Vec<u8> {
    static DRAWN: [OnceLock<Vec<u8>>; Cell::ALL.len()] = [const { OnceLock::new() }; _];
    let draw = || tileset.png(&Art::builtin()).expect("the built-in art makes a tileset");
    DRAWN[tileset.0 as usize].get_or_init(draw).clone()
}

/// The first name in `folder` that is free or already holds `png`, and whether it is free.
/// Maps share one picture, and a file that differs may be the user's, so it stays.
fn picture_name(folder: &Path, stem: &str, png: &[u8]) -> Result<(String, bool)> {
    let mut names =
        (1..1000).map(|number| if number == 1 { format!("{stem}.png") } else { format!("{stem}-{number}.png") });
    let found = names.find_map(|name| {
        let path = folder.join(&name);
        let is_new = path.symlink_metadata().is_err();
        (is_new || (path.is_file() && store::read(&path, png.len()).is_ok_and(|old| old == png)))
            .then_some((name, is_new))
    });
    found.with_context(|| format!("{} has no free name for {stem}.png", folder.display()))
}

/// The two tile layers. The spawns lie between them, so that an engine draws the forest over its tanks.
#[derive(Clone, Copy)]
enum Layer {
    Terrain,
    Forest,
}

impl Layer {
    const fn name(self) -> &'static str {
        ["Terrain", "Forest"][self as usize]
    }

    /// The spawns are layer 2.
    const fn id(self) -> u32 {
        [1, 3][self as usize]
    }

    /// Its gids, one row a line.
    fn rows(self, map: &Map, tileset: Tileset) -> String {
        let show = |row: &mut String, at, tile: Tile| match (self, tile.info().canopy) {
            (Self::Forest, false) => row.push('0'),
            (Self::Terrain, true) => _ = write!(row, "{}", tileset.id(Tile::Grass, at) + 1),
            _ => _ = write!(row, "{}", tileset.id(tile, at) + 1),
        };
        rows::rows(&map.terrain, tileset.0, ",", show).join(",\n")
    }
}

/// Each spawn with its id and properties. It is a rectangle, since a point could not stand on a half tile.
fn spawns(map: &Map) -> impl Iterator<Item = (usize, &Spawn, Vec<Property>)> {
    let mut seats = 1..;
    map.spawns.iter().enumerate().map(move |(index, spawn)| {
        let mut properties = vec![("facing", spawn.facing.name().into())];
        if spawn.kind == SpawnKind::Player {
            properties.push(("seat", seats.next().into()));
        }
        (index + 1, spawn, properties)
    })
}

fn map_properties(map: &Map, cell: Cell) -> Vec<Property> {
    properties::of(map, cell).into_iter().map(|(name, value)| (name, value.into())).collect()
}

fn tmx(map: &Map, tileset: Tileset, art: &Art, image: &str) -> String {
    let (Rect { w, h, .. }, side) = (map.terrain.bounds().cells(tileset.0.side()), tileset.side());
    let mut out = format!(
        "{XML_DECLARATION}<map version=\"1.8\" orientation=\"orthogonal\" renderorder=\"right-down\" width=\"{w}\" \
         height=\"{h}\" tilewidth=\"{side}\" tileheight=\"{side}\" infinite=\"0\" nextlayerid=\"4\" nextobjectid=\"{}\">\n",
        map.spawns.len() + 1
    );
    out += &xml_properties(&map_properties(map, tileset.0), " ");
    out += &tileset.xml(art, "firstgid=\"1\"", image, " ");
    let tiles = |layer: Layer| {
        format!(
            " <layer id=\"{}\" name=\"{}\" width=\"{w}\" height=\"{h}\">\n  <data encoding=\"csv\">\n{}\n</data>\n </layer>\n",
            layer.id(),
            layer.name(),
            layer.rows(map, tileset)
        )
    };
    out += &tiles(Layer::Terrain);
    out += " <objectgroup id=\"2\" name=\"Spawns\">\n";
    for (id, spawn, properties) in spawns(map) {
        let (kind, at) = (spawn.kind.name(), spawn.at * QUARTER);
        out += &format!(
            "  <object id=\"{id}\" name=\"{kind}\" type=\"{kind}\" x=\"{}\" y=\"{}\" width=\"{TILE}\" height=\"{TILE}\">\n{}  </object>\n",
            at.x,
            at.y,
            xml_properties(&properties, "   ")
        );
    }
    out + " </objectgroup>\n" + &tiles(Layer::Forest) + "</map>\n"
}

fn tmj(map: &Map, tileset: Tileset, art: &Art, image: &str) -> String {
    let (Rect { w, h, .. }, side) = (map.terrain.bounds().cells(tileset.0.side()), tileset.side());
    let objects = spawns(map).map(|(id, spawn, properties)| {
        let (kind, at) = (spawn.kind.name(), spawn.at * QUARTER);
        json!({
            "id": id, "name": kind, "type": kind, "x": at.x, "y": at.y, "width": TILE, "height": TILE,
            "rotation": 0, "visible": true, "properties": json_properties(&properties),
        })
    });
    let tiles = |layer: Layer| {
        json!({
            "id": layer.id(), "name": layer.name(), "type": "tilelayer", "x": 0, "y": 0, "width": w, "height": h,
            "opacity": 1, "visible": true, "data": [],
        })
    };
    let document = json!({
        "type": "map", "version": "1.8", "orientation": "orthogonal", "renderorder": "right-down",
        "width": w, "height": h, "tilewidth": side, "tileheight": side, "infinite": false,
        "nextlayerid": 4, "nextobjectid": map.spawns.len() + 1,
        "properties": json_properties(&map_properties(map, tileset.0)),
        "tilesets": [tileset.json(art, image)],
        "layers": [
            tiles(Layer::Terrain),
            {
                "id": 2, "name": "Spawns", "type": "objectgroup", "x": 0, "y": 0, "draworder": "topdown",
                "opacity": 1, "visible": true, "objects": objects.collect::<Vec<_>>(),
            },
            tiles(Layer::Forest),
        ],
    });
    // The cells go in one row a line, where the pretty printer would give each cell a line.
    // Inside a string these quotes would be escaped, so only the layers match.
    let mut text = serde_json::to_string_pretty(&document).expect("a JSON value can be written") + "\n";
    for layer in [Layer::Terrain, Layer::Forest] {
        text = text.replacen("\"data\": []", &format!("\"data\": [\n{}]", layer.rows(map, tileset)), 1);
    }
    text
}
