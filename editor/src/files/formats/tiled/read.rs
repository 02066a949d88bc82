//! Walks a Tiled map's layers.

use super::cells;
use super::files::Files;
use super::node::Node;
use super::objects::Instance;
use super::project::Types;
use super::tiles::Tilesets;
use crate::files::formats::draft::{Draft, Extent, Layer, Patch, TileLayer};
use crate::files::formats::grid::GID_MASK;
use crate::files::formats::kind::{EMPTY, Palette};
use crate::files::formats::linked::{self, Location};
use crate::files::formats::shape::{Shape, Xy};
use crate::files::formats::{limits, names, properties};
use anyhow::Result;
use std::path::Path;
use tankyard_runtime::Point;

struct Walk<'a> {
    folder: &'a Path,
    files: Files,
    tilesets: Tilesets,
    types: Types<'a>,
    /// The size of a cell, in pixels.
    cell: Xy,
    /// As [`TileLayer::order`].
    order: Point,
    /// By gid, with its flip flags.
    palette: Palette<u32>,
    /// How many cells, objects and points of shapes there have been.
    cells: usize,
    objects: usize,
    points: usize,
    hidden: Vec<String>,
    draft: Draft,
}

/// Reads a TMX or TMJ map, or Tiled's JavaScript export.
pub fn read(text: &str, location: Location) -> Result<Draft> {
    let mut files = Files::default();
    let mut map = files.parse(text, "map")?;
    match map.get("orientation").map(names::shortened).as_deref() {
        None | Some("orthogonal") => {}
        Some(other) => {
            let name = if other == "staggered" { "isometric (staggered)" } else { other };
            return Err(map.fault(format!("it is {name}, and only orthogonal maps can be imported")));
        }
    }
    let finite = map.flag("infinite") != Some(true);
    let extent = if finite { Extent::Fixed(map.required("width")?, map.required("height")?) } else { Extent::Used };
    let [width, height] = ["tilewidth", "tileheight"].map(|name| map.required::<std::num::NonZeroU32>(name));
    let cell = (f64::from(width?.get()), f64::from(height?.get()));
    let mut draft = Draft::with_cells_of(cell.0, extent).map_err(|error| map.fault(error))?;
    let types = Types::new(&map, location);
    let values = map
        .properties
        .iter()
        .map(|(name, value)| (name.clone(), types.property(&map, name).unwrap_or(value).to_owned()));
    properties::apply(&mut draft, &values.collect()).map_err(|error| map.fault(error))?;

    let backwards = |word| if map.get("renderorder").is_some_and(|order| order.contains(word)) { -1 } else { 1 };
    let order = Point::new(backwards("left"), backwards("up"));
    let folder = location.folder;
    let tilesets = files.tilesets(&mut map, folder)?;
    let (palette, hidden) = (Palette::new(), Vec::new());
    let mut walk =
        Walk { folder, files, tilesets, types, cell, order, palette, cells: 0, objects: 0, points: 0, hidden, draft };
    walk.group(&map, (0.0, 0.0))?;

    let mut draft = walk.draft;
    draft.kinds = walk.palette.kinds;
    draft.warnings.extend(walk.files.warnings.into_iter().chain(walk.types.warning()));
    draft.warn_left_out("what is hidden or only a picture", walk.hidden);
    Ok(draft)
}

impl Walk<'_> {
    /// `offset` is in pixels.
    fn group(&mut self, group: &Node, offset: Xy) -> Result<()> {
        let is_layer = |node: &&Node| matches!(&*node.name, "layer" | "objectgroup" | "group" | "imagelayer");
        for layer in group.children.iter().filter(is_layer) {
            let own = layer.pair("offsetx", "offsety")?;
            let offset = (offset.0 + own.0, offset.1 + own.1);
            match &*layer.name {
                kind if kind == "imagelayer" || layer.is_visible() == Some(false) => self.hide("layer", layer),
                "group" => self.group(layer, offset)?,
                "layer" => self.tiles(layer, offset)?,
                _ => self.objects(layer, offset)?,
            }
        }
        Ok(())
    }

    fn hide(&mut self, what: &str, node: &Node) {
        let name = node.get("name").or(node.get("id")).unwrap_or_default();
        self.hidden.push(format!("{what} {:?}", names::shortened(name)));
    }

    fn tiles(&mut self, layer: &Node, offset: Xy) -> Result<()> {
        let mut patches = Vec::new();
        if self.draft.extent != Extent::Used || !(layer.gids.is_empty() && layer.text.trim().is_empty()) {
            patches.push(self.patch(layer, layer, Point::default())?);
        } else {
            for chunk in layer.children_named("chunk") {
                let at = Point::new(chunk.required("x")?, chunk.required("y")?);
                let far = at.x.unsigned_abs().max(at.y.unsigned_abs()) as usize;
                limits::check(far, limits::REACH, "cells from the origin").map_err(|error| layer.fault(error))?;
                patches.push(self.patch(layer, chunk, at)?);
            }
        }
        // Old versions could move a layer by whole cells.
        let moved = layer.pair("x", "y")?;
        let offset = (moved.0 + offset.0 / self.cell.0, moved.1 + offset.1 / self.cell.1);
        let name = names::shortened(layer.get("name").unwrap_or_default());
        self.draft.layers.push(Layer::Tiles(TileLayer { name, offset, scale: (1.0, 1.0), order: self.order, patches }));
        Ok(())
    }

    /// The cells of `part`, which is `layer` itself or one of its chunks.
    fn patch(&mut self, layer: &Node, part: &Node, at: Point) -> Result<Patch> {
        let (map_width, map_height) = if let Extent::Fixed(w, h) = self.draft.extent { (w, h) } else { (0, 0) };
        let width = part.number("width")?.unwrap_or(map_width);
        let count = width.saturating_mul(part.number("height")?.unwrap_or(map_height));
        self.cells = self.cells.saturating_add(count);
        let cells = limits::check(self.cells, limits::CELLS, "cells in all layers").and_then(|()| {
            let index = |gid: u32| match gid & GID_MASK {
                0 => Ok(EMPTY),
                _ => self.palette.index(gid, || self.tilesets.tile(gid).kind(&self.types, self.cell)),
            };
            cells::gids(layer, part, count)?.into_iter().map(index).collect()
        });
        Ok(Patch { at, width, cells: cells.map_err(|error| layer.fault(format!("{error:#}")))? })
    }

    fn objects(&mut self, layer: &Node, offset: Xy) -> Result<()> {
        let mut objects = Vec::new();
        for node in layer.children_named("object") {
            let template =
                node.get("template").map(|file| self.files.template(linked::path(self.folder, file), &self.tilesets));
            let template = template.transpose()?.flatten();
            let instance = Instance::new(node, template.as_deref(), &self.tilesets)?;
            if instance.is_hidden() {
                self.hide("object", node);
                continue;
            }
            let mut object = instance.object(layer, &self.types, self.cell)?;
            self.objects += 1;
            // A template's elements are searched again for each object that uses it.
            self.points += template.as_ref().map_or(0, |template| template.object.children.len());
            if let Shape::Polygon(points) | Shape::Line(points) = &object.shape {
                self.points += points.len();
            }
            limits::check(self.objects, limits::OBJECTS, "objects")?;
            limits::check(self.points, limits::POINTS, "points in all shapes")?;
            object.shape = object.shape.mapped(|(x, y)| ((x + offset.0) / self.cell.0, (y + offset.1) / self.cell.1));
            objects.push(object);
        }
        self.draft.layers.push(Layer::Objects(objects));
        Ok(())
    }
}
