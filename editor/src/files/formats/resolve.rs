//! Builds a [`Map`] from a [`Draft`] and a legend.

use super::draft::{CLASSIC_SIDE, Draft, Object};
use super::{Cell, Legend, Meaning, limits, listed};
use crate::base::words::counted;
use anyhow::{Result, bail, ensure};
use std::collections::{BTreeMap, BTreeSet};
use tankyard_runtime::{EnemyKind, Map, MapError, Mode, Point, Rect, Spawn, SpawnKind, Terrain, Wave};

/// A map in which the cells of unknown meaning are left out.
pub struct Built {
    pub map: Map,
    /// For each kind, how many of its cells have no meaning and are hidden by no tile.
    pub unknown_counts: Vec<usize>,
    /// The area, in quarters, and the kind of the topmost of those cells in each place.
    pub unknown: Vec<(Rect, usize)>,
    pub warnings: Vec<String>,
}

struct Builder<'a> {
    draft: &'a Draft,
    legend: &'a Legend,
    /// The side of a cell, in quarters.
    side: i32,
    /// The map, in the file's cells.
    bounds: Rect,
    /// Each spawn, with the seat that the file gives it.
    spawns: Vec<(Spawn, Option<u32>)>,
    built: Built,
}

pub fn build(draft: &Draft, legend: &Legend, cell: Cell) -> Result<Built> {
    let bounds = match draft.size {
        Some((width, height)) => Rect::new(0, 0, width as i32, height as i32),
        None => used_bounds(draft, legend, cell)?,
    };
    let mut map = draft.details.clone();
    map.terrain = blank_terrain(bounds, cell)?;
    let built = Built {
        map,
        unknown_counts: vec![0; draft.kinds.len()],
        unknown: Vec::new(),
        warnings: draft.warnings.clone(),
    };
    let mut builder = Builder { draft, legend, side: cell.side(), bounds, spawns: Vec::new(), built };
    builder.paint()?;
    builder.place_objects();
    builder.warn_of_numbering();

    let mut built = builder.built;
    built.map.spawns = in_seat_order(builder.spawns);
    if draft.implies && cell == Cell::Quarter && draft.size == Some((CLASSIC_SIDE, CLASSIC_SIDE)) {
        imply(&mut built.map);
    }
    built.map.validate()?;
    Ok(built)
}

fn blank_terrain(bounds: Rect, cell: Cell) -> Result<Terrain> {
    let quarters = bounds * cell.side();
    ensure!(
        quarters.w % 2 == 0 && quarters.h % 2 == 0,
        "{}x{} quarters do not make whole tiles: both numbers must be even",
        quarters.w,
        quarters.h
    );
    let (width, height) = (quarters.w as usize / 2, quarters.h as usize / 2);
    match Terrain::new(width, height) {
        Err(error) if width.max(height) > Terrain::MAX_SIDE => {
            bail!("{error}, which is the limit; if each cell is a quarter of a tile, use --cell quarter")
        }
        terrain => Ok(terrain?),
    }
}

/// The whole tiles round everything that an infinite map holds.
fn used_bounds(draft: &Draft, legend: &Legend, cell: Cell) -> Result<Rect> {
    let side = cell.side();
    let cells = draft.patches.iter().flat_map(|patch| patch.used()).map(|(at, _)| Rect::square(at, 1) * side);
    let spawns =
        draft.objects.iter().filter(|object| matches!(object.kind.meaning_with(legend), Some(Meaning::Spawn(_))));
    let used = cells.chain(spawns.map(|object| Rect::square(corner(object, side), 2))).reduce(Rect::union);
    let Some(used) = used else { bail!("the map has no tiles") };
    // Whole tiles count from the first used cell where a cell is a quarter, and from the file's grid otherwise.
    let used = used.cells(side) * side;
    let whole = |quarters: i32| (quarters + quarters % 2).max(2 * Terrain::MIN_SIDE as i32);
    let bounds = Rect::new(used.x, used.y, whole(used.w), whole(used.h)).cells(side);
    limits::check_grid(bounds.w as usize, bounds.h as usize)?;
    Ok(bounds)
}

/// The quarter at an object's top left. A point, or a shape well under a tile, marks the cell that it is in.
fn corner(object: &Object, side: i32) -> Point {
    const FAR: f64 = 1e8;
    let side = f64::from(side);
    let small = object.size.0.max(object.size.1) * side < 1.5;
    let along = |start: f64, size: f64| {
        let quarter = if small { (start + size / 2.0).floor() * side } else { (start * side + 0.5).floor() };
        quarter.clamp(-FAR, FAR) as i32
    };
    Point::new(along(object.at.0, object.size.0), along(object.at.1, object.size.1))
}

impl Builder<'_> {
    /// Paints from the top layer down, so that a hidden cell needs no meaning.
    fn paint(&mut self) -> Result<()> {
        let Self { draft, bounds, side, .. } = *self;
        let meanings: Vec<_> = draft.kinds.iter().map(|kind| kind.meaning_with(self.legend)).collect();
        let mut covered = vec![false; (bounds.w * bounds.h) as usize];
        let mut doubted = covered.clone();
        let mut marks = BTreeMap::new();
        let mut outside = 0;
        for (at, kind) in draft.patches.iter().rev().flat_map(|patch| patch.used()) {
            if !bounds.contains(at) {
                outside += 1;
                continue;
            }
            let at = at - bounds.origin();
            let index = (at.y * bounds.w + at.x) as usize;
            let (covered, area) = (&mut covered[index], Rect::square(at, 1) * side);
            match meanings[kind] {
                // A spawn under a forest is still a spawn.
                Some(Meaning::Spawn(spawn)) => _ = marks.entry((area.y, area.x)).or_insert((spawn, kind)),
                _ if *covered => {}
                Some(Meaning::Tile(tile)) => {
                    self.built.map.terrain.fill(area, tile);
                    *covered = true;
                }
                Some(Meaning::Skip) => {}
                None => {
                    self.built.unknown_counts[kind] += 1;
                    self.built.unknown.extend((!std::mem::replace(&mut doubted[index], true)).then_some((area, kind)));
                }
            }
        }
        if outside > 0 {
            self.built
                .warnings
                .push(format!("left out {} that a layer's offset moves off the map", counted(outside, "cell")));
        }
        // Where cells are quarters, the four under one spawn are that one spawn.
        while let Some(((y, x), (spawn, kind))) = marks.pop_first() {
            for part in Rect::square(Point::new(x, y), 2).points() {
                if marks.get(&(part.y, part.x)).is_some_and(|&(other, _)| other == spawn) {
                    marks.remove(&(part.y, part.x));
                }
            }
            self.spawns.push((Spawn::new(spawn, self.nudged(Point::new(x, y))), draft.kinds[kind].seat));
            ensure!(self.spawns.len() <= Map::MAX_SPAWNS, MapError::TooManySpawns);
        }
        Ok(())
    }

    /// A spawn on the last row or column of quarters moves in, so that all of it is on the map.
    fn nudged(&self, at: Point) -> Point {
        let map = self.built.map.terrain.bounds();
        Point::new(at.x.clamp(0, map.w - 2), at.y.clamp(0, map.h - 2))
    }

    fn place_objects(&mut self) {
        let mut unknown = BTreeMap::new();
        let mut off_map = Vec::new();
        for object in &self.draft.objects {
            let at = corner(object, self.side) - self.bounds.origin() * self.side;
            let on_map = self.built.map.terrain.bounds().overlaps(Rect::square(at, 2));
            match object.kind.meaning_with(self.legend) {
                Some(Meaning::Skip) => {}
                Some(meaning) if !on_map => {
                    off_map.push(format!(
                        "{} at ({}, {})",
                        meaning.name(),
                        f64::from(at.x) / 2.0,
                        f64::from(at.y) / 2.0
                    ));
                }
                Some(Meaning::Spawn(kind)) => {
                    let spawn = Spawn::new(kind, self.nudged(at));
                    self.spawns
                        .push((Spawn { facing: object.facing.unwrap_or(spawn.facing), ..spawn }, object.kind.seat));
                }
                Some(Meaning::Tile(tile)) if object.is_tile || object.kind.in_legend(self.legend).is_some() => {
                    let quarters =
                        |cells: f64| (cells.clamp(1.0, limits::SIDE as f64) * f64::from(self.side)).round() as i32;
                    self.built
                        .map
                        .terrain
                        .fill(Rect::new(at.x, at.y, quarters(object.size.0), quarters(object.size.1)), tile);
                }
                _ => *unknown.entry(&object.kind.label).or_insert(0) += 1,
            }
        }
        if !unknown.is_empty() {
            let objects = listed(unknown.iter().map(|(label, count)| format!("{label} ({count})")), 20);
            self.built.warnings.push(format!("left out objects that are no spawns: {objects}"));
        }
        if !off_map.is_empty() {
            self.built.warnings.push(format!("left out objects that are off the map: {}", listed(off_map, 20)));
        }
    }

    /// A legend that renumbers some tiles suggests that the file's other numbers are not Tankyard's either.
    fn warn_of_numbering(&mut self) {
        let numbers = || self.draft.kinds.iter().filter(|kind| kind.by_number);
        let renumbered = numbers().any(|kind| kind.meaning_with(self.legend) != kind.meaning);
        let kept = numbers().filter(|kind| kind.in_legend(self.legend).is_none());
        let kept: BTreeSet<_> = kept.filter_map(|kind| Some(format!("{}={}", kind.id, kind.meaning?.name()))).collect();
        if renumbered && !kept.is_empty() {
            self.built
                .warnings
                .push(format!("numbers that the legend leaves out keep Tankyard's meaning: {}", listed(kept, 9)));
        }
    }
}

/// Sorts the players by seat, among the places that players have. Those without a seat fill the gaps.
fn in_seat_order(spawns: Vec<(Spawn, Option<u32>)>) -> Vec<Spawn> {
    let players = || spawns.iter().filter(|(spawn, _)| spawn.kind == SpawnKind::Player);
    let taken: BTreeSet<_> = players().filter_map(|&(_, seat)| seat).collect();
    let mut free = (1..).filter(|seat| !taken.contains(seat));
    let mut seated: Vec<_> = players().map(|&(spawn, seat)| (seat.or_else(|| free.next()), spawn)).collect();
    seated.sort_by_key(|&(seat, _)| seat);
    let mut seated = seated.into_iter().map(|(_, spawn)| spawn);
    spawns
        .iter()
        .filter_map(|&(spawn, _)| if spawn.kind == SpawnKind::Player { seated.next() } else { Some(spawn) })
        .collect()
}

/// Adds what the classic games' level files leave out, for each kind that `map` has none of.
pub fn imply(map: &mut Map) {
    const SPAWNS: [(SpawnKind, &[(i32, i32)]); 3] = [
        (SpawnKind::Player, &[(4, 12), (8, 12)]),
        (SpawnKind::Enemy, &[(0, 0), (6, 0), (12, 0)]),
        (SpawnKind::Base, &[(6, 12)]),
    ];
    if map.mode != Mode::Defend {
        return;
    }
    for (kind, tiles) in SPAWNS {
        if map.spawns_of(kind).next().is_none() {
            map.spawns.extend(tiles.iter().map(|&(x, y)| Spawn::new(kind, Point::new(x, y) * 2)));
        }
    }
    // One order, whichever kinds the file stated.
    map.spawns.sort_by_key(|spawn| spawn.kind as u8);
    if map.waves.is_empty() {
        map.waves.push(Wave { tank: EnemyKind::Basic, count: 20 });
    }
}
