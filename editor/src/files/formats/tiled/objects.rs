//! Where a Tiled object is, and what it is called.

use super::files::{Template, Tilesets};
use super::node::Node;
use crate::files::formats::draft::{Kind, Object};
use crate::files::formats::names;
use anyhow::Result;
use tankyard_runtime::Facing;

/// The object `node` of `layer`, measured in pixels; `None` if it is hidden.
pub fn object(node: &Node, template: Option<&Template>, layer: &Node, tilesets: &Tilesets) -> Result<Option<Object>> {
    // What the object does not say, its template does.
    let sources = || std::iter::once(node).chain(template.map(|template| &template.object));
    let real = |name| sources().find_map(|source| source.real(name).transpose()).transpose();
    let property = |name: &str| sources().find_map(|source| source.properties.get(name));
    if sources().find_map(|source| source.flag("visible")) == Some(false) {
        return Ok(None);
    }
    let tile = match (node.number::<u32>("gid")?, template) {
        (None, Some(template)) => template.object.number("gid")?.map(|gid| (gid, &template.tilesets)),
        (gid, _) => gid.map(|gid| (gid, tilesets)),
    };
    let tileset = tile.and_then(|(gid, tilesets)| tilesets.find(gid)).map(|(source, _)| &source.node);

    let side = |own, of_tile| {
        let default = tileset.and_then(|tileset| tileset.real(of_tile).ok().flatten());
        real(own).map(|side| side.filter(|&side| side > 0.0).or(default).unwrap_or(0.0))
    };
    let size = (side("width", "tilewidth")?, side("height", "tileheight")?);
    let anchor = tile.map_or((0.0, 0.0), |_| anchor(tileset.and_then(|tileset| tileset.get("objectalignment"))));
    let rotation = real("rotation")?.unwrap_or(0.0);
    let (offset, size) = turned_box(size, anchor, rotation);
    let at = (node.real("x")?.unwrap_or(0.0) + offset.0, node.real("y")?.unwrap_or(0.0) + offset.1);

    let of_tile = tile.map(|(gid, tilesets)| tilesets.kind(gid));
    let kind = kind(&sources().flat_map(Node::labels).collect::<Vec<_>>(), of_tile, layer);
    // Pictures of tanks point up, so a turned one faces the way that it was turned.
    let turns = (rotation / 90.0).round().rem_euclid(4.0) as usize;
    let facing = (tile.is_some() && turns > 0).then_some(Facing::Up.turned(turns));
    Ok(Some(Object { kind, at, size, facing, is_tile: tile.is_some() }.with_properties(property)))
}

/// An object's own names come before its tile's. One with neither goes by the name of its layer.
fn kind(labels: &[&str], of_tile: Option<Kind>, layer: &Node) -> Kind {
    let by_layer = [layer.get("name").unwrap_or_default()];
    let labels = if labels.is_empty() && of_tile.is_none() { &by_layer } else { labels };
    let named = Kind {
        alias: labels.last().map(|name| names::shortened(name)),

        meaning: labels.iter().find_map(|label| names::meaning(label)),
        seat: labels.iter().filter(|label| names::meaning(label).is_some()).find_map(|label| names::seat(label)),
        ..Kind::named(labels.first().unwrap_or(&""))
    };
    let Some(tile) = of_tile else { return named };
    Kind {
        label: if labels.is_empty() { format!("gid {}", tile.id) } else { named.label },
        alias: if labels.is_empty() { tile.alias } else { Some(named.id) },
        meaning: named.meaning.or(tile.meaning),
        seat: named.seat.or(tile.seat),
        ..tile
    }
}

/// Where a tile object's position lies in it, as fractions of its size.
fn anchor(alignment: Option<&str>) -> (f64, f64) {
    let name = alignment.filter(|&name| name != "unspecified").unwrap_or("bottomleft");
    let along = |start, end| {
        if name.contains(start) {
            0.0
        } else if name.contains(end) {
            1.0
        } else {
            0.5
        }
    };
    (along("left", "right"), along("top", "bottom"))
}

/// The top left, from the object's position, and the size of the box round an object that is turned about that position.
fn turned_box((width, height): (f64, f64), anchor: (f64, f64), degrees: f64) -> ((f64, f64), (f64, f64)) {
    let (sin, cos) = degrees.to_radians().sin_cos();
    let middle = ((0.5 - anchor.0) * width, (0.5 - anchor.1) * height);
    let middle = (middle.0 * cos - middle.1 * sin, middle.0 * sin + middle.1 * cos);
    let size = (width * cos.abs() + height * sin.abs(), width * sin.abs() + height * cos.abs());
    ((middle.0 - size.0 / 2.0, middle.1 - size.1 / 2.0), size)
}
