//! Turns the tiles and objects that mean spawns into a map's spawns.

use super::kind::Kind;
use super::messages::left_out;
use super::shape::{Area, cell_of, nearest};
use anyhow::{Result, ensure};
use std::collections::{BTreeMap, BTreeSet};
use tankyard_runtime::{Map, MapError, Point, Rect, Spawn, SpawnKind};

/// The top left quarter of the spawn that is drawn on `area`, which is in quarters. A point, or a shape well
/// under a tile, marks the cell that it is in, and a cell is `side` quarters wide.
pub fn corner(area: Area, side: i32) -> Point {
    if area.w.max(area.h) >= 1.5 {
        return Point::new(nearest(area.x), nearest(area.y));
    }
    cell_of(area.middle()).cell(side) * side
}

/// Collects the spawns of one map. Positions are in quarters from the file's origin.
pub struct Spawns<'a> {
    map: Rect,
    /// The side of a cell.
    side: i32,
    /// The spawns in tile layers, by row, column and kind.
    tiles: BTreeMap<(i32, i32, u8), (SpawnKind, &'a Kind)>,
    objects: Vec<(SpawnKind, Point, &'a Kind)>,
    /// By row, column and kind.
    off_map: BTreeSet<(i32, i32, &'static str)>,
}

impl<'a> Spawns<'a> {
    pub fn new(map: Rect, side: i32) -> Self {
        Self { map, side, tiles: BTreeMap::new(), objects: Vec::new(), off_map: BTreeSet::new() }
    }

    /// Of two like spawns in one place, the first that is added counts.
    pub fn add_tile(&mut self, spawn: SpawnKind, kind: &'a Kind, area: Area) {
        if let Some(at) = self.place(spawn, area) {
            self.tiles.entry((at.y, at.x, spawn as u8)).or_insert((spawn, kind));
        }
    }

    pub fn add_object(&mut self, spawn: SpawnKind, kind: &'a Kind, area: Area) {
        if let Some(at) = self.place(spawn, area) {
            self.objects.push((spawn, at, kind));
        }
    }

    /// The spawn's corner from the map's top left, unless it is off the map.
    fn place(&mut self, spawn: SpawnKind, area: Area) -> Option<Point> {
        /// Enough to tell of; a layer of spawns may be moved off the map whole.
        const MOST_KEPT: usize = Map::MAX_SPAWNS;
        let corner = corner(area, self.side);
        let at = corner - self.map.origin();
        let is_on_map = self.map.overlaps(Rect::square(corner, 2)) || area.reaches(self.map);
        if !is_on_map && self.off_map.len() < MOST_KEPT {
            self.off_map.insert((at.y, at.x, spawn.name()));
        }
        is_on_map.then_some(at)
    }

    pub fn finish(mut self, warnings: &mut Vec<String>) -> Result<Vec<Spawn>> {
        let mut found = Vec::new();
        while let Some(((y, x, number), (spawn, kind))) = self.tiles.pop_first() {
            // Where cells are quarters, the four under one spawn are that one spawn.
            for part in Rect::square(Point::new(x, y), 2).points() {
                self.tiles.remove(&(part.y, part.x, number));
            }
            found.push((spawn, Point::new(x, y), kind));
            ensure!(found.len() <= Map::MAX_SPAWNS, MapError::TooManySpawns);
        }
        found.append(&mut self.objects);

        let tiles = |quarters| f64::from(quarters) / 2.0;
        let off_map = self.off_map.iter().map(|&(y, x, name)| format!("{name} at ({}, {})", tiles(x), tiles(y)));
        warnings.extend(left_out("spawns that are off the map", off_map));
        let unread: BTreeSet<_> = found.iter().flat_map(|(_, _, kind)| &kind.unread).collect();
        warnings.extend(left_out("properties of spawns", unread.iter().map(|name| format!("`{name}`"))));

        let spawns = found.into_iter().map(|(spawn, at, kind)| {
            // A spawn on the edge moves in, so that all of it is on the map.
            let spawn = Spawn::new(spawn, Point::new(at.x.clamp(0, self.map.w - 2), at.y.clamp(0, self.map.h - 2)));
            (Spawn { facing: kind.facing.unwrap_or(spawn.facing), ..spawn }, kind.seat)
        });
        Ok(in_seat_order(spawns.collect()))
    }
}

/// Sorts the players by seat and leaves the other spawns where they are. Players without a seat take the free ones.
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
