//! Levels of Ogmo Editor 3.
//!
//! A level names none of its cells, so they all need a legend. Grid layers are a level's logic. Where one has
//! cells, the tile layers are art, and a tile counts only if the legend names it.

mod cells;
mod schema;

use super::draft::{self, Draft, Extent, Object, TileLayer};
use super::kind::{EMPTY, Kind, KindIndex, Palette};
use super::linked::{Linked, Location};
use super::shape::{Area, Pose, Shape, Xy};
use super::{grid, json, labels, limits, names, properties};
use anyhow::{Context, Result, bail, ensure};
use cells::Cells;
use schema::{Entity, Layer, Level, Project, Template, Values};
use std::collections::{BTreeMap, HashMap, HashSet};

/// The part of a tile's number that is not the flip flags of some versions.
const TILE_MASK: i32 = 0x0fff_ffff;

/// What a cell holds.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Value {
    Character(char),
    Tile(i32),
    /// A column and a row of the tileset.
    TileAt(i32, i32),
}

pub fn read(text: &str, location: Location) -> Result<Draft> {
    ensure!(!text.contains("\"levelPaths\""), "it is an Ogmo project, not a map: open one of its levels");
    let level: Level = json::parse(text)?;
    let with_cells: Vec<_> = level.layers.iter().filter(|layer| layer.cells().is_some()).collect();
    let finest = with_cells.iter().copied().min_by_key(|layer| layer.grid_cell_width);
    let finest =
        finest.or(level.layers.iter().min_by_key(|layer| layer.grid_cell_width)).context("it has no layers")?;
    let cell = finest.cell();
    let mut draft = Draft::with_cells_of(cell.0, Extent::Fixed(finest.grid_cells_x, finest.grid_cells_y))?;
    properties::apply(&mut draft, &texts(&level.values))?;
    let has_entities = level.layers.iter().any(|layer| layer.entities.as_ref().is_some_and(|all| !all.is_empty()));
    let templates = if has_entities { templates(location, &mut draft.warnings) } else { HashMap::new() };

    let (mut palette, mut owners) = (Palette::new(), Vec::new());
    let (mut objects, mut decals) = (0, Vec::new());
    for (index, layer) in level.layers.iter().enumerate().rev() {
        let name = names::shortened(&layer.name);
        if let Some(cells) = layer.cells() {
            let describe = |value| {
                owners.push(layer);
                kind(value)
            };
            let cells =
                indices(layer, cells, index, &mut palette, describe).with_context(|| format!("layer {name:?}"))?;
            let (offset, scale) = (in_cells((layer.offset_x, layer.offset_y), cell), in_cells(layer.cell(), cell));
            let layer = TileLayer { name, offset, scale, ..TileLayer::new(layer.grid_cells_x, cells) };
            draft.layers.push(draft::Layer::Tiles(layer));
        } else if let Some(entities) = &layer.entities {
            objects += entities.len();
            limits::check(objects, limits::OBJECTS, "objects")?;
            let objects = entities.iter().map(|entity| object(entity, templates.get(&entity.template), cell));
            draft.layers.push(draft::Layer::Objects(objects.collect()));
        } else if let Some(pictures) = &layer.decals {
            decals.extend((!pictures.is_empty()).then(|| format!("{name:?}")));
        } else {
            bail!("layer {name:?} has no grid, tiles, entities or decals");
        }
    }
    draft.warn_left_out("layers of decals, which are only pictures", decals);
    draft.kinds = if with_cells.len() > 1 { told_apart(palette.kinds, &owners) } else { palette.kinds };
    Ok(draft)
}

impl Layer {
    fn cell(&self) -> Xy {
        (self.grid_cell_width.get().into(), self.grid_cell_height.get().into())
    }

    fn cells(&self) -> Option<&Cells> {
        self.grid.as_ref().or(self.data.as_ref()).or(self.data_coords.as_ref())
    }

    fn is_grid(&self) -> bool {
        self.cells().is_some_and(|cells| cells.are_characters)
    }
}

fn in_cells((x, y): Xy, cell: Xy) -> Xy {
    (x / cell.0, y / cell.1)
}

fn texts(values: &Values) -> BTreeMap<String, String> {
    values.iter().filter_map(|(name, value)| Some((name.to_lowercase(), json::text_of(value)?))).collect()
}

/// The entity templates in the level's project, by id. They have the sizes that the level leaves out.
fn templates(location: Location, warnings: &mut Vec<String>) -> HashMap<String, Template> {
    let project =
        location.project("ogmo").map(|path| Linked::default().parse(&path, |text| json::parse::<Project>(text)));
    let project =
        project.and_then(|read| read.map_err(|error| warnings.push(format!("left out the project: {error:#}"))).ok());
    project.into_iter().flat_map(|project| project.entities).map(|template| (template.id.clone(), template)).collect()
}

/// The cells of `layer`, which is the `index`th of the level.
fn indices(
    layer: &Layer,
    cells: &Cells,
    index: usize,
    palette: &mut Palette<(usize, Value)>,
    mut describe: impl FnMut(Value) -> Kind,
) -> Result<Vec<KindIndex>> {
    limits::check_grid(layer.grid_cells_x, layer.grid_cells_y)?;
    let has_pairs = layer.data_coords.is_some() || layer.export_mode == 1;
    let (mut numbers, mut indices) = (cells.values.iter().copied(), Vec::new());
    while let Some(number) = numbers.next() {
        let value = if cells.are_characters {
            char::from_u32(number as u32).filter(|&character| character != '0').map(Value::Character)
        } else if number < 0 {
            None
        } else if has_pairs {
            Some(Value::TileAt(number & TILE_MASK, numbers.next().context("its last tile has a column and no row")?))
        } else {
            Some(Value::Tile(number & TILE_MASK))
        };
        indices.push(value.map_or(Ok(EMPTY), |value| palette.index((index, value), || describe(value)))?);
    }
    let (has, count) = (indices.len(), layer.grid_cells_x * layer.grid_cells_y);
    ensure!(has == count, "its data has {has} cells, and its size declares {count}");
    Ok(indices)
}

fn kind(value: Value) -> Kind {
    let id = match value {
        Value::Character(character) => grid::kind(&character.to_string()).id,
        Value::Tile(number) => number.to_string(),
        Value::TileAt(column, row) => format!("{column}/{row}"),
    };
    Kind { id, ..Kind::default() }
}

/// Puts before each id the name of its layer, which `owners` has, since two layers may use one number for
/// different things. The bare id works too, but not for art if a grid layer has the same.
fn told_apart(kinds: Vec<Kind>, owners: &[&Layer]) -> Vec<Kind> {
    let in_grids = kinds.iter().zip(owners).filter(|(_, layer)| layer.is_grid());
    let in_grids: HashSet<_> = in_grids.map(|(kind, _)| kind.id.clone()).collect();
    let renamed = kinds.into_iter().zip(owners).map(|(kind, layer)| {
        let id = format!("{}:{}", names::shortened(&layer.name), kind.id);
        if in_grids.is_empty() || layer.is_grid() {
            return kind.with_id(id);
        }
        let aliases = Vec::from_iter(Some(kind.id).filter(|bare| !in_grids.contains(bare)));
        Kind { label: format!("tile {id}"), id, aliases, optional: true, ..Kind::default() }
    });
    renamed.collect()
}

/// An entity whose size neither it nor a `template` gives is one `cell` large.
fn object(entity: &Entity, template: Option<&Template>, cell: Xy) -> Object {
    let values = texts(&entity.values);
    let mut kind = labels::entity(&entity.name, &values, template.map_or(&[], |template| &template.tags));
    kind.unread.extend((!entity.nodes.is_empty()).then(|| "nodes".to_owned()));

    // A project chooses degrees or radians. Entities turn in steps, which in radians are never whole numbers.
    let is_radians = entity.rotation.fract() != 0.0 && entity.rotation.abs() <= std::f64::consts::TAU + 0.01;
    let degrees = if is_radians { (entity.rotation.to_degrees() * 2.0).round() / 2.0 } else { entity.rotation };
    let pose = Pose { flipped_x: entity.flipped_x, flipped_y: entity.flipped_y, degrees, ..Pose::default() };
    kind.facing = kind.facing.or(pose.apply(None));

    let size = template.map_or(cell, |template| (template.size.x, template.size.y));
    let origin = template.map_or_default(|template| template.origin);
    let area = Area::new(
        (-entity.origin_x.unwrap_or(origin.x), -entity.origin_y.unwrap_or(origin.y)),
        (entity.width.unwrap_or(size.0), entity.height.unwrap_or(size.1)),
    );
    let shape = Shape::Rectangle(area).turned(degrees).mapped(|(x, y)| in_cells((entity.x + x, entity.y + y), cell));
    Object::new(kind, shape)
}
