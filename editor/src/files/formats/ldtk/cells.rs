//! The cells of LDtk's IntGrid and Tiles layers, and what the project calls them.

use super::schema::{Definitions, GridTile, IntGridValue, Layer, LayerDefinition, LayerKind, Tileset};
use crate::files::formats::draft::{Patch, TileLayer};
use crate::files::formats::kind::{EMPTY, Kind, Palette, Picture};
use crate::files::formats::shape::{Area, Pose};
use crate::files::formats::{labels, linked, names};
use anyhow::{Result, ensure};
use std::collections::HashMap;
use std::path::Path;
use tankyard_runtime::Point;

/// A layer's uid, a value or a tile in it, and that tile's flips.
pub type Key = (i64, u32, u8);

/// A project's definitions, indexed.
pub struct Catalogue<'a> {
    folder: &'a Path,
    layers: HashMap<i64, &'a LayerDefinition>,
    tilesets: HashMap<i64, &'a Tileset>,
    /// By layer and value.
    values: HashMap<(i64, u32), &'a IntGridValue>,
    /// By tileset and tile.
    tile_names: HashMap<(i64, u32), &'a str>,
}

impl<'a> Catalogue<'a> {
    pub fn new(definitions: &'a Definitions, folder: &'a Path) -> Self {
        let (mut values, mut tile_names) = (HashMap::new(), HashMap::new());
        for layer in &definitions.layers {
            values.extend(layer.int_grid_values.iter().map(|value| ((layer.uid, value.value), value)));
        }
        for set in &definitions.tilesets {
            tile_names.extend(set.custom_data.iter().map(|tile| ((set.uid, tile.tile_id), &*tile.data)));
            for tag in set.enum_tags.iter().filter(|tag| names::meaning(&tag.enum_value_id).is_some()) {
                tile_names.extend(tag.tile_ids.iter().map(|&id| ((set.uid, id), &*tag.enum_value_id)));
            }
        }
        let layers = definitions.layers.iter().map(|layer| (layer.uid, layer)).collect();
        let tilesets = definitions.tilesets.iter().map(|set| (set.uid, set)).collect();
        Self { folder, layers, tilesets, values, tile_names }
    }

    fn tile_name(&self, layer: &Layer, tile: &GridTile) -> Option<&'a str> {
        self.tile_names.get(&(layer.tileset?, tile.id)).copied()
    }

    /// Whether any tile of `layer` has a name with a meaning.
    pub fn names_a_tile(&self, layer: &Layer) -> bool {
        layer.grid_tiles.iter().any(|tile| self.tile_name(layer, tile).and_then(names::meaning).is_some())
    }

    /// `layer` in a draft whose cells are `grid` pixels wide. Its ids start with `prefix`.
    pub fn layer(&self, layer: &Layer, grid: f64, prefix: &str, palette: &mut Palette<Key>) -> Result<TileLayer> {
        let (uid, count, side) = (layer.layer_def_uid, layer.width * layer.height, layer.grid.get());
        let (mut cells, mut stacked) = (vec![EMPTY; count], Vec::new());
        if layer.kind == LayerKind::IntGrid {
            let has = layer.int_grid_csv.len();
            ensure!(has == count, "its data has {has} cells, and its size declares {count}");
            for (cell, &value) in cells.iter_mut().zip(&layer.int_grid_csv).filter(|&(_, &value)| value != 0) {
                *cell = palette.index((uid, value, 0), || self.value(uid, value, prefix))?;
            }
        }
        for tile in layer.grid_tiles.iter().filter(|tile| tile.opacity != Some(0.0)) {
            let (x, y) = ((tile.px.0 / side) as usize, (tile.px.1 / side) as usize);
            ensure!(x < layer.width && y < layer.height, "its tile at ({x}, {y}) is off the level");
            let kind = palette.index((uid, tile.id, tile.flips & 3), || self.tile(layer, tile, prefix))?;
            match &mut cells[y * layer.width + x] {
                cell @ &mut EMPTY => *cell = kind,
                _ => stacked.push(Patch { at: Point::new(x as i32, y as i32), width: 1, cells: vec![kind] }),
            }
        }
        let mut tiles = TileLayer {
            name: names::shortened(&layer.identifier),
            offset: (layer.offset_x / grid, layer.offset_y / grid),
            scale: (f64::from(side) / grid, f64::from(side) / grid),
            ..TileLayer::new(layer.width, cells)
        };
        tiles.patches.append(&mut stacked);
        Ok(tiles)
    }

    fn value(&self, layer: i64, value: u32, prefix: &str) -> Kind {
        let known = self.values.get(&(layer, value));
        let picture = known.and_then(|known| colour(known.color.as_deref()?));
        Kind { picture, ..kind(prefix, value, known.and_then(|known| known.identifier.as_deref())) }
    }

    fn tile(&self, layer: &Layer, tile: &GridTile, prefix: &str) -> Kind {
        let tileset = layer.tileset.and_then(|uid| self.tilesets.get(&uid));
        let side = tileset.and_then(|set| set.tile_grid_size).unwrap_or(layer.grid.get());
        let file = tileset.and_then(|set| set.rel_path.as_deref()).map(|file| linked::path(self.folder, file));
        let area = (side != layer.grid.get()).then(|| {
            let size = f64::from(side) / f64::from(layer.grid.get());
            let definition = self.layers.get(&layer.layer_def_uid);
            let pivot = definition.map_or_default(|layer| (layer.tile_pivot_x, layer.tile_pivot_y));
            Area::new((pivot.0 * (1.0 - size), pivot.1 * (1.0 - size)), (size, size))
        });
        let pose = Pose { flipped_x: tile.flips & 1 != 0, flipped_y: tile.flips & 2 != 0, ..Pose::default() };
        let picture = file.map(|file| Picture::File(file, Some([tile.src.0, tile.src.1, side, side])));
        Kind { area, picture, facing: pose.apply(None), ..kind(prefix, tile.id, self.tile_name(layer, tile)) }
    }
}

/// A legend may call it by `prefix` and `number`, by `number` alone, or by its `name`.
fn kind(prefix: &str, number: u32, name: Option<&str>) -> Kind {
    let kind = name.map(labels::named).unwrap_or_default().with_id(number.to_string());
    if prefix.is_empty() { kind } else { kind.with_id(format!("{prefix}{number}")) }
}

fn colour(hex: &str) -> Option<Picture> {
    let [_, red, green, blue] = u32::from_str_radix(hex.strip_prefix('#')?, 16).ok()?.to_be_bytes();
    Some(Picture::Colour([red, green, blue, u8::MAX]))
}
