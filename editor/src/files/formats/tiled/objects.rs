//! Where a Tiled object is, and what it is called.

use super::files::Template;
use super::node::Node;
use super::project::Types;
use super::tiles::{Tile, Tilesets};
use crate::files::formats::draft::Object;
use crate::files::formats::grid::GID_MASK;
use crate::files::formats::kind::Kind;
use crate::files::formats::shape::{Area, Pose, Shape, Xy};
use crate::files::formats::{Meaning, labels, names};
use anyhow::Result;

/// The shapes that an object can state. Any other is a rectangle, or shows a tile.
const SHAPES: [&str; 6] = ["point", "ellipse", "capsule", "polygon", "polyline", "text"];

/// An object, with what it inherits from: first its template, then its tile, then its class.
pub struct Instance<'a> {
    node: &'a Node,
    template: Option<&'a Node>,
    tile: Option<Tile<'a>>,
    /// Its tile's number in the map, and so in a legend.
    gid: Option<u32>,
}

impl<'a> Instance<'a> {
    pub fn new(node: &'a Node, template: Option<&'a Template>, tilesets: &'a Tilesets) -> Result<Self> {
        let gid_of = |node: &Node| node.number::<u32>("gid").map(|gid| gid.filter(|&gid| gid != 0));
        let (tile, gid) = match (gid_of(node)?, template) {
            (Some(gid), _) => (Some(tilesets.tile(gid)), Some(gid & GID_MASK)),
            (None, Some(template)) => {
                (gid_of(&template.object)?.map(|gid| template.tilesets.tile(gid)), template.gid_in_map)
            }
            (None, None) => (None, None),
        };
        Ok(Self { node, template: template.map(|template| &template.object), tile, gid })
    }

    fn sources(&self) -> impl Iterator<Item = &'a Node> + use<'a> {
        std::iter::once(self.node).chain(self.template)
    }

    fn real(&self, name: &str) -> Result<f64> {
        self.sources().find_map(|source| source.real(name).transpose()).unwrap_or(Ok(0.0))
    }

    pub fn is_hidden(&self) -> bool {
        self.sources().find_map(Node::is_visible) == Some(false)
    }

    /// The object as it is in `layer`, measured in pixels. A tile of unknown size measures `cell`.
    pub fn object(&self, layer: &Node, types: &Types, cell: Xy) -> Result<Object> {
        let (at, degrees) = (self.node.pair("x", "y")?, self.real("rotation")?);
        let stated = self.sources().find_map(|source| Some((source, stated_shape(source)?)));
        let shape = self.shape(stated, cell)?.turned(degrees).mapped(|(x, y)| (at.0 + x, at.1 + y));

        let mut kind = self.kind(types, &[]);
        let is_bare_shape = self.tile.is_none() && stated.is_none_or(|(_, shape)| shape != "text");
        let goes_by_layer = is_bare_shape && kind.meaning.is_none() && kind.keys().all(|key| names::is_general(key));
        // A `wall`, or a shape in a layer of them, is often only the outline of what the tiles show more exactly.
        let is_vague = || matches!(kind.meaning, Some(Meaning::Tile(_))) && kind.keys().all(|key| names::is_weak(key));
        let yields = goes_by_layer || (is_bare_shape && is_vague());
        if goes_by_layer {
            kind = self.kind(types, &Vec::from_iter(layer.get("class").into_iter().chain(layer.get("name"))));
        }
        if let Some(tile) = self.tile {
            // The tile's facing is that of its picture, and turns with it. An export may copy it to the object.
            let of_tile = || labels::facing(|name| types.property(tile.node()?, name));
            let own = labels::facing(|name| self.own_property(types, name)).filter(|&own| Some(own) != of_tile());
            kind.facing = own.or(Pose { degrees, ..tile.pose() }.apply(kind.facing));
            kind.aliases.extend(self.gid.map(|gid| gid.to_string()));
        }
        if kind.label.is_empty() {
            kind.label = self.gid.map_or_else(|| "objects with no name".to_owned(), |gid| format!("gid {gid}"));
        }
        kind.unread.extend(self.sources().flat_map(|source| labels::unread(source.properties.keys())));
        let rank = if layer.get("draworder") == Some("index") { 0.0 } else { at.1 };
        Ok(Object { kind: Kind { optional: true, ..kind }, shape, rank, yields })
    }

    fn own_property<'b>(&self, types: &'b Types, name: &str) -> Option<&'b str>
    where
        'a: 'b,
    {
        self.sources().find_map(|source| types.property(source, name))
    }

    /// `more_names` count after its own.
    fn kind(&self, types: &Types, more_names: &[&str]) -> Kind {
        let tile = self.tile.and_then(Tile::node);
        let (own_class, tile_class) = (self.sources().find_map(Node::class), tile.and_then(Node::class));
        let class = own_class.or(tile_class);
        // An object with a class of its own is no longer what its tile is.
        let is_like_tile = tile.is_some() && (class == tile_class || own_class.is_some_and(names::is_general));
        let property = |name: &str| {
            let tile = tile.filter(|_| is_like_tile || !labels::NAMING.contains(&name));
            // Seats differ from one player to the next, so no class gives one.
            let class = class.filter(|_| !labels::SEAT.contains(&name));
            let own = self.own_property(types, name);
            own.or_else(|| types.property(tile?, name)).or_else(|| types.class_property(class, name))
        };
        let mut names = Vec::from_iter(self.sources().find_map(|source| source.get("name")));
        if is_like_tile {
            names.extend(
                tile_class.filter(|_| class != tile_class).into_iter().chain(self.tile.and_then(Tile::file_name)),
            );
        }
        names.extend(more_names);
        if is_like_tile { labels::kind(class, property, &names) } else { labels::object(class, property, &names) }
    }

    /// Its shape about its position, before it is turned.
    fn shape(&self, stated: Option<(&Node, &str)>, cell: Xy) -> Result<Shape> {
        let size = (self.real("width")?.max(0.0), self.real("height")?.max(0.0));
        if let Some(tile) = self.tile {
            let own = tile.size().unwrap_or(cell);
            let size = (if size.0 > 0.0 { size.0 } else { own.0 }, if size.1 > 0.0 { size.1 } else { own.1 });
            let anchor = anchor(tile.setting("objectalignment"));
            return Ok(Shape::Rectangle(tile.drawn_in(size).moved((-anchor.0 * size.0, -anchor.1 * size.1))));
        }
        let (area, radius) = (Area::new((0.0, 0.0), size), size.0.min(size.1) / 2.0);
        Ok(match stated {
            Some((source, "polygon")) => Shape::Polygon(points(source, "polygon")?),
            Some((source, "polyline")) => Shape::Line(points(source, "polyline")?),
            Some((_, "point")) => Shape::Point((0.0, 0.0)),
            _ if size == (0.0, 0.0) => Shape::Point((0.0, 0.0)),
            Some((_, "ellipse")) => Shape::rounded(area, area.middle()),
            Some((_, "capsule")) => Shape::rounded(area, (radius, radius)),
            _ => Shape::Rectangle(area),
        })
    }
}

/// XML states a shape as a child; JSON does so too where it has content, and otherwise as a flag.
fn stated_shape(object: &Node) -> Option<&'static str> {
    SHAPES.into_iter().find(|shape| object.children_named(shape).next().is_some() || object.flag(shape) == Some(true))
}

/// The points of a polygon or a polyline. XML has one child with all of them, and JSON a child for each.
fn points(object: &Node, shape: &str) -> Result<Vec<Xy>> {
    let mut points = Vec::new();
    for child in object.children_named(shape) {
        let Some(list) = child.get("points") else {
            points.push(child.pair("x", "y")?);
            continue;
        };
        for point in list.split_whitespace() {
            let number = |text: &str| text.parse().ok().filter(|number: &f64| number.is_finite());
            let parsed = point.split_once(',').and_then(|(x, y)| number(x).zip(number(y)));
            points.push(parsed.ok_or_else(|| child.fault(format!("{:?} is not a point", names::shortened(point))))?);
        }
    }
    Ok(points)
}

/// Where a tile object's position lies in it, as fractions of its size.
fn anchor(alignment: Option<&str>) -> Xy {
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
