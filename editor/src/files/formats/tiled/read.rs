//! Walks a Tiled map's layers.

use super::files::{Files, Tilesets};
use super::node::Node;
use super::{cells, objects};
use crate::files::formats::draft::{CellSize, Draft, EMPTY, Object, Palette, Patch};
use crate::files::formats::grid::GID_MASK;
use crate::files::formats::{Cell, limits, linked, listed, names, properties};
use anyhow::Result;
use std::path::Path;
use tankyard_runtime::{Point, TILE};

struct Walk<'a> {
    folder: &'a Path,
    files: Files,
    tilesets: Tilesets,
    /// The size of a cell, in pixels.
    cell: (f64, f64),
    palette: Palette<u32>,
    cells: usize,
    hidden: Vec<String>,
    draft: Draft,
}

/// Reads a TMX or TMJ map, or Tiled's JavaScript export, whose file is in `folder`.
pub fn read(text: &str, folder: &Path) -> Result<Draft> {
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
    let size = if finite { Some((map.required("width")?, map.required("height")?)) } else { None };
    let mut draft = Draft::new(size).map_err(|error| map.fault(error))?;
    let [width, height] = ["tilewidth", "tileheight"].map(|name| map.required::<std::num::NonZeroU32>(name));
    let cell = (f64::from(width?.get()), f64::from(height?.get()));
    if cell.0 >= f64::from(TILE) {
        draft.cell = CellSize::Usual(Cell::Tile);
    }
    properties::apply(&mut draft, &map.properties).map_err(|error| map.fault(error))?;

    let tilesets = files.tilesets(&mut map, folder)?;
    let mut walk = Walk { folder, files, tilesets, cell, palette: Palette::new(), cells: 0, hidden: Vec::new(), draft };
    walk.group(&map, (0.0, 0.0))?;
    let Walk { mut draft, files, palette, hidden, .. } = walk;
    draft.kinds = palette.kinds;
    draft.warnings.extend(files.warnings);
    if !hidden.is_empty() {
        draft.warnings.push(format!("left out what is hidden or only a picture: {}", listed(hidden, 10)));
    }
    Ok(draft)
}

impl Walk<'_> {
    /// `offset` is in pixels.
    fn group(&mut self, group: &Node, offset: (f64, f64)) -> Result<()> {
        let is_layer = |node: &&Node| matches!(&*node.name, "layer" | "objectgroup" | "group" | "imagelayer");
        for layer in group.children.iter().filter(is_layer) {
            let offset =
                (offset.0 + layer.real("offsetx")?.unwrap_or(0.0), offset.1 + layer.real("offsety")?.unwrap_or(0.0));
            match &*layer.name {
                kind if kind == "imagelayer" || layer.flag("visible") == Some(false) => self.hide("layer", layer),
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

    fn tiles(&mut self, layer: &Node, offset: (f64, f64)) -> Result<()> {
        let name = layer.get("name").unwrap_or_default();
        let shift = self.draft.whole_cells(name, (offset.0 / self.cell.0, offset.1 / self.cell.1));
        if self.draft.size.is_some() || !(layer.gids.is_empty() && layer.text.trim().is_empty()) {
            return self.patch(layer, layer, shift);
        }
        for chunk in layer.children_named("chunk") {
            let [x, y] = ["x", "y"].map(|name| chunk.required::<i32>(name));
            let at = Point::new(x?, y?);
            let far = at.x.unsigned_abs().max(at.y.unsigned_abs()) as usize;
            limits::check(far, limits::REACH, "cells from the origin").map_err(|error| layer.fault(error))?;
            self.patch(layer, chunk, at + shift)?;
        }
        Ok(())
    }

    fn patch(&mut self, layer: &Node, part: &Node, at: Point) -> Result<()> {
        let (map_width, map_height) = self.draft.size.unwrap_or_default();
        let width = part.number("width")?.unwrap_or(map_width);
        let count = width.saturating_mul(part.number("height")?.unwrap_or(map_height));
        self.cells = self.cells.saturating_add(count);
        let cells = limits::check(self.cells, limits::CELLS, "cells in all layers").and_then(|()| {
            let index = |gid: u32| match gid & GID_MASK {
                0 => Ok(EMPTY),
                gid => self.palette.index(gid, || self.tilesets.kind(gid)),
            };
            cells::gids(layer, part, count)?.into_iter().map(index).collect()
        });
        self.draft.patches.push(Patch { at, width, cells: cells.map_err(|error| layer.fault(format!("{error:#}")))? });
        Ok(())
    }

    fn objects(&mut self, layer: &Node, offset: (f64, f64)) -> Result<()> {
        for node in layer.children_named("object") {
            let template = node.get("template").map(|file| self.files.template(linked::path(self.folder, file)));
            let template = template.transpose()?.flatten();
            let Some(object) = objects::object(node, template.as_deref(), layer, &self.tilesets)? else {
                self.hide("object", node);
                continue;
            };
            let in_cells = |(x, y): (f64, f64)| (x / self.cell.0, y / self.cell.1);
            let at = in_cells((object.at.0 + offset.0, object.at.1 + offset.1));
            self.draft.add_object(Object { at, size: in_cells(object.size), ..object })?;
        }
        Ok(())
    }
}
