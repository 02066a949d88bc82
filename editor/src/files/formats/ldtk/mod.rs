//! LDtk projects, with a map for each level, and level files opened alone.
//!
//! IntGrid layers are a level's logic, so they are the terrain even when hidden, as they often are
//! behind the art. Tile layers are the terrain only in a level that has no such logic.

mod cells;
mod schema;

use super::draft::{self, Draft, Extent, Object, Tally};
use super::kind::Palette;
use super::linked::{self, Linked};
use super::shape::{Area, Shape};
use super::{json, labels, limits, names, properties};
use crate::base::store;
use anyhow::{Context, Result, ensure};
use cells::Catalogue;
use schema::{Definitions, Entity, Field, Layer, LayerKind, Level, Project, ProjectWithoutLevels};
use std::collections::BTreeMap;
use std::path::Path;

pub fn read_project(text: &str, folder: &Path) -> Result<Vec<Draft>> {
    let project: Project = json::parse(text)?;
    let levels: Vec<_> =
        project.levels.into_iter().chain(project.worlds.into_iter().flat_map(|world| world.levels)).collect();
    ensure!(!levels.is_empty(), "the project has no levels");
    let catalogue = Catalogue::new(&project.defs, folder);
    let (mut linked, mut tally, mut cells) = (Linked::default(), Tally::default(), 0);
    let draft = |mut level: Level| {
        if let (None, Some(file)) = (&level.layer_instances, &level.external_rel_path) {
            level = linked.parse(&linked::path(folder, file), |text| json::parse(text))?;
        }
        let draft = draft(&level, &catalogue, &mut cells);
        let draft = draft.with_context(|| format!("level {:?}", names::shortened(&level.identifier)))?;
        tally.add(&draft).map(|()| draft)
    };
    levels.into_iter().map(draft).collect()
}

/// Reads a `.ldtkl` file in `folder`. Its project, which names its values, lies beside that folder under its name.
pub fn read_level(text: &str, folder: &Path) -> Result<Draft> {
    let level: Level = json::parse(text)?;
    let project = folder.canonicalize().unwrap_or_else(|_| folder.to_owned()).with_added_extension("ldtk");
    let is_found = project.is_file();
    let definitions = match is_found {
        true => Linked::default().parse(&project, |text| json::parse::<ProjectWithoutLevels>(text))?.defs,
        false => Definitions::default(),
    };
    let mut draft = draft(&level, &Catalogue::new(&definitions, store::folder_of(&project)), &mut 0)?;
    if !is_found {
        for kind in &mut draft.kinds {
            kind.label = format!("named in the missing project {}", project.display());
        }
    }
    Ok(draft)
}

/// `cells` counts those of all the levels in the file.
fn draft(level: &Level, catalogue: &Catalogue, cells: &mut usize) -> Result<Draft> {
    let layers = level.layer_instances.as_deref().unwrap_or_default();
    let of_kind = |kind| layers.iter().filter(move |layer| layer.kind == kind);
    let shown_tiles = || of_kind(LayerKind::Tiles).filter(|layer| !layer.is_hidden());
    // An IntGrid that was never painted does not make art of tiles that say what they are.
    let has_logic = of_kind(LayerKind::IntGrid).any(|layer| !layer.is_empty())
        || (of_kind(LayerKind::IntGrid).next().is_some() && !shown_tiles().any(|layer| catalogue.names_a_tile(layer)));
    let terrain: Vec<_> = if has_logic { of_kind(LayerKind::IntGrid).collect() } else { shown_tiles().collect() };
    let finest = terrain.iter().copied().min_by_key(|layer| layer.grid);
    let finest = finest.or_else(|| of_kind(LayerKind::Entities).min_by_key(|layer| layer.grid));
    let finest = finest.or(layers.first()).context("it has no layers")?;
    let grid = f64::from(finest.grid.get());
    let mut draft = Draft::with_cells_of(grid, Extent::Fixed(finest.width, finest.height))?;
    draft.details.name = level.identifier.clone();
    properties::apply(&mut draft, &fields(&level.field_instances))?;

    let mut count = |layer: &Layer| {
        limits::check_grid(layer.width, layer.height)?;
        *cells += (finest.width * finest.height).max(layer.width * layer.height);
        limits::check(*cells, limits::CELLS, "cells in all layers")
    };
    if terrain.is_empty() {
        count(finest)?;
    }
    let (mut palette, mut objects) = (Palette::new(), 0);
    let (mut hidden, mut art) = (Vec::new(), Vec::new());
    for layer in layers.iter().rev() {
        let name = names::shortened(&layer.identifier);
        match layer.kind {
            LayerKind::AutoLayer => {}
            LayerKind::IntGrid if !has_logic => {}
            LayerKind::Tiles | LayerKind::Entities if layer.is_hidden() => {
                hidden.extend((!layer.is_empty()).then(|| format!("{name:?}")));
            }
            LayerKind::Tiles if has_logic => art.extend((!layer.is_empty()).then(|| format!("{name:?}"))),
            LayerKind::IntGrid | LayerKind::Tiles => {
                count(layer)?;
                // Two layers may use one number for different things.
                let prefix = if terrain.len() > 1 { format!("{name}:") } else { String::new() };
                let tiles = catalogue.layer(layer, grid, &prefix, &mut palette);
                draft.layers.push(draft::Layer::Tiles(tiles.with_context(|| format!("layer {name:?}"))?));
            }
            LayerKind::Entities => {
                objects += layer.entity_instances.len();
                limits::check(objects, limits::OBJECTS, "objects")?;
                let objects = layer.entity_instances.iter().map(|entity| object(entity, layer, grid));
                draft.layers.push(draft::Layer::Objects(objects.collect()));
            }
        }
    }
    draft.kinds = palette.kinds;
    draft.warn_left_out("hidden layers", hidden);
    draft.warn_left_out("tile layers, since the IntGrid is the terrain", art);
    Ok(draft)
}

fn fields(fields: &[Field]) -> BTreeMap<String, String> {
    let text = |field: &Field| json::text_of(field.value.as_ref()?).filter(|text| !text.trim().is_empty());
    fields.iter().filter_map(|field| Some((field.identifier.to_lowercase(), text(field)?))).collect()
}

/// `grid` is the side of the draft's cells, in pixels.
fn object(entity: &Entity, layer: &Layer, grid: f64) -> Object {
    let kind = labels::entity(&entity.identifier, &fields(&entity.field_instances), &entity.tags);
    let x = entity.px.0 - entity.pivot.0 * entity.width + layer.offset_x;
    let y = entity.px.1 - entity.pivot.1 * entity.height + layer.offset_y;
    Object::new(kind, Shape::Rectangle(Area::new((x / grid, y / grid), (entity.width / grid, entity.height / grid))))
}
