//! LDtk projects: a map for each level.
//!
//! IntGrid layers are a level's logic, so they are the terrain even when hidden, as they often are
//! behind the art. Tile layers are the terrain only in a level that has no IntGrid layer.

mod schema;

use super::draft::{CellSize, Draft, EMPTY, Kind, KindIndex, Object, Palette, Patch, Picture};
use super::linked::{self, Linked};
use super::{Cell, json, limits, listed, names, properties};
use anyhow::{Context, Result, ensure};
use schema::{Definitions, Entity, Field, IntGridValue, Layer, Level, Project};
use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use tankyard_runtime::TILE;

pub fn read(text: &str, folder: &Path) -> Result<Vec<Draft>> {
    let project: Project = json::parse(text)?;
    let levels: Vec<_> =
        project.levels.into_iter().chain(project.worlds.into_iter().flat_map(|world| world.levels)).collect();
    ensure!(!levels.is_empty(), "the project has no levels");
    let mut tally = limits::Tally::default();
    let (mut reader, mut linked) = (Reader::new(&project.defs, folder), Linked::default());
    let draft = |mut level: Level| {
        if let (None, Some(file)) = (&level.layer_instances, &level.external_rel_path) {
            level = linked.parse(&linked::path(folder, file), |text| json::parse(text))?;
        }
        let draft = reader.level(&level).with_context(|| format!("level {:?}", names::shortened(&level.identifier)))?;
        tally.add(&draft).map(|()| draft)
    };
    levels.into_iter().map(draft).collect()
}

struct Reader<'a> {
    folder: &'a Path,
    /// By layer and value.
    values: HashMap<(i64, u32), &'a IntGridValue>,
    /// By tileset and tile.
    tile_names: HashMap<(i64, u32), &'a str>,
    pictures: HashMap<i64, &'a str>,
    cells: usize,
}

impl<'a> Reader<'a> {
    fn new(definitions: &'a Definitions, folder: &'a Path) -> Self {
        let mut reader =
            Self { folder, values: HashMap::new(), tile_names: HashMap::new(), pictures: HashMap::new(), cells: 0 };
        for layer in &definitions.layers {
            reader.values.extend(layer.int_grid_values.iter().map(|value| ((layer.uid, value.value), value)));
        }
        for set in &definitions.tilesets {
            reader.pictures.extend(set.rel_path.as_deref().map(|file| (set.uid, file)));
            reader.tile_names.extend(set.custom_data.iter().map(|tile| ((set.uid, tile.tile_id), &*tile.data)));
            for tag in set.enum_tags.iter().filter(|tag| names::meaning(&tag.enum_value_id).is_some()) {
                reader.tile_names.extend(tag.tile_ids.iter().map(|&id| ((set.uid, id), &*tag.enum_value_id)));
            }
        }
        reader
    }

    fn level(&mut self, level: &Level) -> Result<Draft> {
        let layers = level.layer_instances.as_deref().unwrap_or_default();
        let of_kind = |kind| layers.iter().rev().filter(move |layer| layer.kind == kind);
        let has_logic = of_kind("IntGrid").next().is_some();
        let terrain: Vec<_> = of_kind(if has_logic { "IntGrid" } else { "Tiles" }).collect();
        let finest = terrain.iter().min_by_key(|layer| layer.grid).context("it has no IntGrid or Tiles layer")?;
        let (grid, size) = (finest.grid.get(), (finest.width, finest.height));
        let mut draft = Draft::new(Some(size))?;
        if grid >= TILE as u32 {
            draft.cell = CellSize::Usual(Cell::Tile);
        }
        draft.details.name = level.identifier.clone();
        properties::apply(&mut draft, &fields(&level.field_instances))?;

        let mut palette = Palette::new();
        for layer in &terrain {
            let name = names::shortened(&layer.identifier);
            ensure!(
                layer.grid.get() % grid == 0,
                "the cells of layer {name:?} are not a whole number of {grid} px cells"
            );
            limits::check_grid(layer.width, layer.height)?;
            self.cells += (size.0 * size.1).max(layer.width * layer.height);
            limits::check(self.cells, limits::CELLS, "cells in all layers")?;
            // Two layers may use one number for different things.
            let prefix = if terrain.len() > 1 { format!("{name}:") } else { String::new() };
            let own = self.cells(layer, &prefix, &mut palette).with_context(|| format!("layer {name:?}"))?;
            let scale = (layer.grid.get() / grid) as usize;
            let cell = |x, y| own.get(y * layer.width + x).copied().filter(|_| x < layer.width).unwrap_or(EMPTY);
            let cells =
                (0..size.0 * size.1).map(|index| cell(index % size.0 / scale, index / size.0 / scale)).collect();
            let at = draft.whole_cells(&name, (layer.offset_x / f64::from(grid), layer.offset_y / f64::from(grid)));
            draft.patches.push(Patch { at, width: size.0, cells });
        }
        draft.kinds = palette.kinds;
        for layer in of_kind("Entities") {
            layer
                .entity_instances
                .iter()
                .try_for_each(|entity| draft.add_object(object(entity, layer, grid.into())))?;
        }
        let art = of_kind("Tiles").filter(|layer| has_logic && !layer.grid_tiles.is_empty());
        let art = listed(art.map(|layer| format!("{:?}", names::shortened(&layer.identifier))), 10);
        if !art.is_empty() {
            draft.warnings.push(format!("left out tile layers, since the IntGrid is the terrain: {art}"));
        }
        Ok(draft)
    }

    /// The cells of `layer`, on its own grid.
    fn cells(&self, layer: &Layer, prefix: &str, palette: &mut Palette<(i64, u32)>) -> Result<Vec<KindIndex>> {
        let (uid, count, side) = (layer.layer_def_uid, layer.width * layer.height, layer.grid.get());
        if layer.kind == "IntGrid" {
            let has = layer.int_grid_csv.len();
            ensure!(has == count, "its data has {has} cells, and its size declares {count}");
            let describe = |value| {
                let known = self.values.get(&(uid, value));
                let picture = known.and_then(|known| colour(known.color.as_deref()?));
                kind(prefix, value, known.and_then(|known| known.identifier.as_deref()), picture)
            };
            let index =
                |&value: &u32| if value == 0 { Ok(EMPTY) } else { palette.index((uid, value), || describe(value)) };
            return layer.int_grid_csv.iter().map(index).collect();
        }
        let mut cells = vec![EMPTY; count];
        let tileset = layer.tileset.unwrap_or(-1);
        for tile in &layer.grid_tiles {
            let (x, y) = ((tile.px.0 / side) as usize, (tile.px.1 / side) as usize);
            ensure!(x < layer.width && y < layer.height, "its tile at ({x}, {y}) is off the level");
            cells[y * layer.width + x] = palette.index((uid, tile.id), || {
                let file = self.pictures.get(&tileset).map(|file| linked::path(self.folder, file));
                let picture = file.map(|file| Picture::File(file, Some([tile.src.0, tile.src.1, side, side])));
                kind(prefix, tile.id, self.tile_names.get(&(tileset, tile.id)).copied(), picture)
            })?;
        }
        Ok(cells)
    }
}

fn kind(prefix: &str, value: u32, name: Option<&str>, picture: Option<Picture>) -> Kind {
    let named = name.map(Kind::named).unwrap_or_default();
    let alias = if prefix.is_empty() { named.id.clone() } else { value.to_string() };
    Kind { id: format!("{prefix}{value}"), alias: Some(alias), picture, ..named }
}

fn colour(hex: &str) -> Option<Picture> {
    let [_, red, green, blue] = u32::from_str_radix(hex.strip_prefix('#')?, 16).ok()?.to_be_bytes();
    Some(Picture::Colour([red, green, blue, u8::MAX]))
}

fn fields(fields: &[Field]) -> BTreeMap<String, String> {
    fields.iter().filter_map(|field| Some((field.identifier.to_lowercase(), field.text()?))).collect()
}

fn object(entity: &Entity, layer: &Layer, grid: f64) -> Object {
    let fields = fields(&entity.field_instances);
    let mut kind = Kind::named(&entity.identifier);
    kind.meaning =
        kind.meaning.or_else(|| ["type", "kind"].into_iter().find_map(|name| names::meaning(fields.get(name)?)));
    let x = entity.px.0 - entity.pivot.0 * entity.width + layer.offset_x;
    let y = entity.px.1 - entity.pivot.1 * entity.height + layer.offset_y;
    let object = Object {
        kind,
        at: (x / grid, y / grid),
        size: (entity.width / grid, entity.height / grid),
        ..Object::default()
    };
    object.with_properties(|name| fields.get(name))
}
