//! Builds a [`Map`] from a [`Draft`] and a legend. Positions are in quarters from the file's origin.

use super::canvas::{Canvas, Visible};
use super::draft::{Draft, Extent, Layer, Object, TileLayer};
use super::kind::Kind;
use super::messages::left_out;
use super::shape::{Area, Shape, Xy, cell_of};
use super::spawns::{self, Spawns};
use super::{Cell, Legend, Meaning, classic, limits, names};
use crate::base::words::counted;
use anyhow::{Context, Result, bail, ensure};
use std::collections::BTreeMap;
use tankyard_runtime::{Map, Point, Rect, Terrain, Tile};

/// A map in which what has no meaning is left out.
pub struct Built<'a> {
    pub map: Map,
    /// The kinds that need a meaning, each with the number of its cells or objects that no tile covers.
    pub unknown: Vec<(&'a Kind, usize)>,
    /// Where on the map those are on top.
    pub unknown_areas: Vec<(Rect, &'a Kind)>,
    pub warnings: Vec<String>,
}

struct Builder<'a, 'b> {
    draft: &'a Draft,
    legend: &'b Legend,
    /// The side of a cell.
    side: i32,
    /// For each of the draft's kinds, its meaning, and how many of its cells show without one.
    kinds: Vec<(Option<Meaning>, usize)>,
    /// Whether any tile is drawn elsewhere than on its own cell.
    may_overlap: bool,
    canvas: Canvas,
    spawns: Spawns<'a>,
    /// How many tiles and objects are off the map, and how many cover no quarter.
    off_map: usize,
    too_small: usize,
    built: Built<'a>,
}

/// `work` counts the painting of all the levels of a file, against one limit.
pub fn build<'a>(draft: &'a Draft, legend: &Legend, cell: Cell, work: &mut usize) -> Result<Built<'a>> {
    let mut legend = legend.clone();
    legend.own_numbers = draft.has_own_numbers(&legend);
    let side = cell.side();
    let bounds = match draft.extent {
        Extent::Fixed(width, height) => Rect::new(0, 0, width as i32, height as i32) * side,
        Extent::Used | Extent::UsedFromOrigin => used_bounds(draft, &legend, side)?,
    };
    let mut map = draft.details.clone();
    map.terrain = blank_terrain(bounds)?;
    let mut builder = Builder {
        draft,
        legend: &legend,
        side,
        kinds: draft.kinds.iter().map(|kind| (kind.meaning_with(&legend), 0)).collect(),
        may_overlap: draft.kinds.iter().any(|kind| kind.area.is_some()),
        canvas: Canvas::new(bounds, *work),
        spawns: Spawns::new(bounds, side),
        off_map: 0,
        too_small: 0,
        built: Built { map, unknown: Vec::new(), unknown_areas: Vec::new(), warnings: draft.warnings.clone() },
    };
    builder.paint()?;
    *work = builder.canvas.work;

    let mut built = builder.finish()?;
    if draft.implies && cell == Cell::Quarter && draft.extent == Extent::Fixed(classic::SIDE, classic::SIDE) {
        classic::imply(&mut built.map);
    }
    built.map.validate()?;
    Ok(built)
}

fn blank_terrain(Rect { w, h, .. }: Rect) -> Result<Terrain> {
    ensure!(w % 2 == 0 && h % 2 == 0, "{w}x{h} quarters do not make whole tiles: both numbers must be even");
    let (width, height) = (w as usize / 2, h as usize / 2);
    match Terrain::new(width, height) {
        Err(error) if width.max(height) > Terrain::MAX_SIDE => {
            bail!("{error}, which is the limit; if each cell is a quarter of a tile, use --cell quarter")
        }
        terrain => Ok(terrain?),
    }
}

/// The whole tiles round everything that a map without a size holds.
fn used_bounds(draft: &Draft, legend: &Legend, side: i32) -> Result<Rect> {
    let mut used = (draft.extent == Extent::UsedFromOrigin).then_some(Rect::new(0, 0, 1, 1));
    let mut add = |area: Rect| used = Some(used.map_or(area, |used| used.union(area)));
    for layer in &draft.layers {
        let Layer::Tiles(layer) = layer else { continue };
        let grid = Grid::new(layer, side);
        for (at, kind) in layer.patches.iter().flat_map(|patch| patch.used()) {
            add(grid.some_quarters(at, &draft.kinds[kind]));
        }
    }
    for object in draft.objects() {
        let shape = in_quarters(object, side);
        match object.kind.meaning_with(legend) {
            Some(Meaning::Spawn(_)) => add(Rect::square(spawns::corner(shape.spawn_area(), side), 2)),
            Some(Meaning::Skip) => {}
            None if object.kind.optional => {}
            Some(Meaning::Tile(_)) | None => add(at_least_one(shape.bounds())),
        }
    }
    // Whole tiles count from the first used cell where a cell is a quarter, and from the file's grid otherwise.
    let used = used.context("the map has no tiles")?.cells(side) * side;
    let whole = |quarters: i32| (quarters + quarters % 2).max(2 * Terrain::MIN_SIDE as i32);
    let bounds = Rect::new(used.x, used.y, whole(used.w), whole(used.h));
    limits::check_grid((bounds.w / side) as usize, (bounds.h / side) as usize)?;
    Ok(bounds)
}

fn in_quarters(object: &Object, side: i32) -> Shape {
    object.shape.mapped(|(x, y)| (x * f64::from(side), y * f64::from(side)))
}

/// The quarters that `area` covers; along a side too short for any, the one that its middle is in.
fn at_least_one(area: Area) -> Rect {
    let (cells, middle) = (area.cells(), cell_of(area.middle()));
    let (x, w) = if cells.w > 0 { (cells.x, cells.w) } else { (middle.x, 1) };
    let (y, h) = if cells.h > 0 { (cells.y, cells.h) } else { (middle.y, 1) };
    Rect::new(x, y, w, h)
}

/// Where the cells of one layer lie.
struct Grid {
    origin: Xy,
    step: Xy,
    /// The cell (0, 0), if the layer's cells are a few whole quarters. Most are, and need no fractions.
    first: Option<Rect>,
}

impl Grid {
    fn new(layer: &TileLayer, side: i32) -> Self {
        let quarters = |(x, y): Xy| (x * f64::from(side), y * f64::from(side));
        let (origin, step) = (quarters(layer.offset), quarters(layer.scale));
        let first = Area::new(origin, step).cells();
        let is_whole = step == (f64::from(first.w), f64::from(first.h)) && first.w.max(first.h) <= 16;
        Self { origin, step, first: is_whole.then_some(first) }
    }

    /// Where the tile `kind` is drawn when it is in the cell `at`.
    fn area(&self, at: Point, kind: &Kind) -> Area {
        kind.area.unwrap_or(Area::CELL).moved((at.x.into(), at.y.into())).scaled(self.step).moved(self.origin)
    }

    /// The quarters that the tile covers, which may be none.
    #[inline]
    fn quarters(&self, at: Point, kind: &Kind) -> Rect {
        match self.first {
            Some(first) if kind.area.is_none() => first.moved(Point::new(at.x * first.w, at.y * first.h)),
            _ => self.area(at, kind).cells(),
        }
    }

    /// As [`Grid::quarters`], but never none.
    fn some_quarters(&self, at: Point, kind: &Kind) -> Rect {
        let quarters = self.quarters(at, kind);
        if quarters.is_empty() { at_least_one(self.area(at, kind)) } else { quarters }
    }
}

impl<'a> Builder<'a, '_> {
    /// Paints from the top layer down, so that a covered cell needs no meaning.
    fn paint(&mut self) -> Result<()> {
        let mut yielding = Vec::new();
        for layer in self.draft.layers.iter().rev() {
            match layer {
                Layer::Tiles(layer) => self.paint_layer(layer)?,
                Layer::Objects(objects) => {
                    let mut objects = Vec::from_iter(objects);
                    objects.sort_by(|a, b| a.rank.total_cmp(&b.rank));
                    for object in objects.into_iter().rev() {
                        if object.yields && object.kind.in_legend(self.legend).is_none() {
                            yielding.push(object);
                        } else {
                            self.paint_object(object)?;
                        }
                    }
                }
            }
        }
        if !yielding.is_empty() {
            self.canvas.uncover_grass();
        }
        for object in yielding {
            self.paint_object(object)?;
        }
        Ok(())
    }

    fn paint_layer(&mut self, layer: &'a TileLayer) -> Result<()> {
        let grid = Grid::new(layer, self.side);
        if grid.origin.0.fract() != 0.0 || grid.origin.1.fract() != 0.0 {
            let name = names::shortened(&layer.name);
            self.built.warnings.push(format!("rounded the offset of layer {name:?} to whole quarters"));
        }
        let top_first = layer.patches.iter().rev();
        if self.may_overlap {
            let mut cells: Vec<_> = top_first.flat_map(|patch| patch.used()).collect();
            cells.sort_by_key(|(at, _)| (-at.y * layer.order.y, -at.x * layer.order.x));
            for (at, kind) in cells {
                self.paint_cell(&grid, at, kind)?;
            }
        } else {
            for (at, kind) in top_first.flat_map(|patch| patch.used()) {
                self.paint_cell(&grid, at, kind)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn paint_cell(&mut self, grid: &Grid, at: Point, index: usize) -> Result<()> {
        let kind = &self.draft.kinds[index];
        match self.kinds[index].0 {
            Some(Meaning::Tile(tile)) => {
                let quarters = grid.quarters(at, kind);
                match quarters.intersection(self.canvas.bounds) {
                    area if area.is_empty() => self.count_lost(tile, quarters.is_empty()),
                    area => self.canvas.paint(area, tile)?,
                }
            }
            // A spawn under a forest is still a spawn.
            Some(Meaning::Spawn(spawn)) => self.spawns.add_tile(spawn, kind, grid.area(at, kind)),
            Some(Meaning::Skip) => {}
            None => match grid.some_quarters(at, kind).intersection(self.canvas.bounds) {
                area if area.is_empty() => self.off_map += 1,
                area => self.kinds[index].1 += usize::from(kind.optional || self.shows_unknown(area, kind)?),
            },
        }
        Ok(())
    }

    fn paint_object(&mut self, object: &'a Object) -> Result<()> {
        let (kind, bounds) = (&object.kind, self.canvas.bounds);
        match kind.meaning_with(self.legend) {
            Some(Meaning::Tile(tile)) => {
                let shape = in_quarters(object, self.side);
                self.canvas.spend(shape.cost(bounds))?;
                let parts = shape.cells(bounds, self.side);
                if parts.is_empty() {
                    self.count_lost(tile, shape.bounds().reaches(bounds));
                }
                for part in parts {
                    self.canvas.paint(part, tile)?;
                }
            }
            Some(Meaning::Spawn(_) | Meaning::Skip) => {}
            None if kind.optional => self.built.unknown.push((kind, 1)),
            None => match at_least_one(in_quarters(object, self.side).bounds()).intersection(bounds) {
                area if area.is_empty() => self.off_map += 1,
                area => {
                    let shows = self.shows_unknown(area, kind)?;
                    self.built.unknown.push((kind, shows.into()));
                }
            },
        }
        Ok(())
    }

    /// Counts a tile or an object that paints nothing. To lose grass is to lose nothing.
    fn count_lost(&mut self, tile: Tile, is_too_small: bool) {
        let count = if is_too_small { &mut self.too_small } else { &mut self.off_map };
        *count += usize::from(tile != Tile::Grass);
    }

    /// Notes that `kind`, which has no meaning, lies on `area`, and gives whether no tile covers it.
    fn shows_unknown(&mut self, area: Rect, kind: &'a Kind) -> Result<bool> {
        let visible = self.canvas.doubt(area)?;
        if visible == Visible::Yes {
            self.built.unknown_areas.push((area.moved(self.canvas.bounds.origin() * -1), kind));
        }
        Ok(visible != Visible::No)
    }

    fn finish(mut self) -> Result<Built<'a>> {
        let mut built = self.built;
        self.canvas.copy_to(&mut built.map.terrain);

        built.unknown.extend(self.draft.kinds.iter().zip(self.kinds).map(|(kind, (_, count))| (kind, count)));
        built.unknown.retain(|&(_, count)| count > 0);
        let mut optional = BTreeMap::new();
        for (kind, count) in built.unknown.extract_if(.., |(kind, _)| kind.optional) {
            *optional.entry(&kind.label).or_insert(0) += count;
        }
        let optional = optional.into_iter().map(|(label, count)| format!("{label} ({count})"));
        built.warnings.extend(left_out("things of unknown meaning, which a legend can name", optional));
        for (count, why) in [(self.off_map, "off the map"), (self.too_small, "too small to fill a quarter")] {
            built
                .warnings
                .extend((count > 0).then(|| format!("left out {} of terrain {why}", counted(count, "piece"))));
        }

        for object in self.draft.objects() {
            if let Some(Meaning::Spawn(spawn)) = object.kind.meaning_with(self.legend) {
                self.spawns.add_object(spawn, &object.kind, in_quarters(object, self.side).spawn_area());
            }
        }
        built.map.spawns = self.spawns.finish(&mut built.warnings)?;
        Ok(built)
    }
}
