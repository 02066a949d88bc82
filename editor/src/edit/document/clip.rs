//! A piece of a map with its spawns: a selection, the clipboard or a stamp.

use tankyard_runtime::{Facing, MAX_SEATS, Map, Mode, Point, Rect, Spawn, SpawnKind, Terrain, Tile};

/// A mirroring of either axis, or of both, which is a half turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flip {
    pub x: bool,
    pub y: bool,
}

impl Flip {
    pub const NONE: Self = Self { x: false, y: false };
    pub const X: Self = Self { x: true, y: false };
    pub const Y: Self = Self { x: false, y: true };
    pub const BOTH: Self = Self { x: true, y: true };

    /// Where `area` lands when `bounds`, which starts at the origin, is flipped.
    pub fn rect(self, area: Rect, bounds: Rect) -> Rect {
        let x = if self.x { bounds.w - area.right() } else { area.x };
        let y = if self.y { bounds.h - area.bottom() } else { area.y };
        Rect { x, y, ..area }
    }

    pub fn spawn(self, spawn: Spawn, bounds: Rect) -> Spawn {
        let reversed = if spawn.facing.is_horizontal() { self.x } else { self.y };
        turned(Spawn { at: self.rect(spawn.area(), bounds).origin(), ..spawn }, if reversed { 2 } else { 0 })
    }
}

/// `spawn` facing `turns` quarter turns further clockwise. A base has no front.
fn turned(spawn: Spawn, turns: usize) -> Spawn {
    let facing: Facing = if spawn.kind == SpawnKind::Base { spawn.facing } else { spawn.facing.turned(turns) };
    Spawn { facing, ..spawn }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clip {
    /// In quarters.
    pub(super) size: Point,
    /// Row by row; `None` lets the map show through.
    pub(super) cells: Vec<Option<Tile>>,
    /// Each spawn that was lifted from a map has its index there, so that seats keep their order when it is put back.
    pub(super) spawns: Vec<(Option<usize>, Spawn)>,
}

impl Clip {
    /// Takes the quarters in `areas`, and the spawns wholly on them, out of `map`, leaving grass.
    /// Gives the clip and its top left, or `None` if the areas miss the map.
    pub fn lift(map: &mut Map, areas: &[Rect]) -> Option<(Self, Point)> {
        let on_map = map.terrain.bounds();
        let areas = || areas.iter().map(|area| area.intersection(on_map)).filter(|area| !area.is_empty());
        let bounds = areas().reduce(Rect::union)?;
        let at = bounds.origin();
        let mut clip = Self {
            size: Point::new(bounds.w, bounds.h),
            cells: vec![None; (bounds.w * bounds.h) as usize],
            spawns: Vec::new(),
        };
        for quarter in areas().flat_map(Rect::points) {
            let index = clip.index(quarter - at);
            clip.cells[index] = map.terrain.get(quarter);
        }
        for area in areas() {
            map.terrain.fill(area, Tile::Grass);
        }
        for (index, spawn) in std::mem::take(&mut map.spawns).into_iter().enumerate() {
            if clip.covers(spawn.area().moved(at * -1)) {
                clip.spawns.push((Some(index), Spawn { at: spawn.at - at, ..spawn }));
            } else {
                map.spawns.push(spawn);
            }
        }
        Some((clip, at))
    }

    /// All of `map`.
    pub fn of_map(map: &Map) -> Self {
        let cells = map.terrain.rows().flatten().copied().map(Some).collect();
        let bounds = map.terrain.bounds();
        Self {
            size: Point::new(bounds.w, bounds.h),
            cells,
            spawns: map.spawns.iter().map(|&spawn| (None, spawn)).collect(),
        }
    }

    /// This clip alone on a map of its own size, if a map can be that size.
    pub fn to_map(&self) -> Option<Map> {
        let tiles = self.bounds().cells(2);
        let mut map = crate::analysis::starter::blank();
        map.terrain = Terrain::new(tiles.w as usize, tiles.h as usize).ok()?;
        self.put(&mut map, Point::default());
        Some(map)
    }

    /// Paints this clip on `map` with its top left at the quarter `at`. It replaces the spawns that
    /// it covers. What falls off the map is left out, and so are new players past the last seat.
    pub fn put(&self, map: &mut Map, at: Point) {
        self.put_with(map, at, |place| place);
    }

    /// As [`Clip::put`], but a spawn that would fall off the map stays on its edge.
    pub fn put_keeping_spawns(&self, map: &mut Map, at: Point) {
        let bounds = map.terrain.bounds();
        self.put_with(map, at, |place| Point::new(place.x.clamp(0, bounds.w - 2), place.y.clamp(0, bounds.h - 2)));
    }

    fn put_with(&self, map: &mut Map, at: Point, place_spawn: impl Fn(Point) -> Point) {
        let on_map = map.terrain.bounds();
        for quarter in self.bounds().moved(at).intersection(on_map).points() {
            if let Some(tile) = self.get(quarter - at) {
                map.terrain.set(quarter, tile);
            }
        }
        map.spawns.retain(|spawn| !self.covers(spawn.area().moved(at * -1)));
        for &(index, spawn) in &self.spawns {
            let spawn = Spawn { at: place_spawn(spawn.at + at), ..spawn };
            let no_seat = index.is_none()
                && spawn.kind == SpawnKind::Player
                && map.spawns_of(SpawnKind::Player).count() >= MAX_SEATS;
            if on_map.encloses(spawn.area()) && !no_seat && map.spawns.len() < Map::MAX_SPAWNS {
                let end = map.spawns.len();
                map.spawns.insert(index.map_or(end, |index| index.min(end)), spawn);
            }
        }
    }

    /// Its size in quarters, at the origin.
    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.size.x, self.size.y)
    }

    fn index(&self, quarter: Point) -> usize {
        (quarter.y * self.size.x + quarter.x) as usize
    }

    pub fn get(&self, quarter: Point) -> Option<Tile> {
        if self.bounds().contains(quarter) { self.cells[self.index(quarter)] } else { None }
    }

    fn covers(&self, area: Rect) -> bool {
        area.points().all(|quarter| self.get(quarter).is_some())
    }

    /// Whether it has no holes.
    pub fn is_solid(&self) -> bool {
        !self.cells.contains(&None)
    }

    /// Whether `mode` has a use for each of its spawns.
    pub fn suits(&self, mode: Mode) -> bool {
        self.spawns.iter().all(|(_, spawn)| mode.info().spawns.contains(&spawn.kind))
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.cells[..]) + size_of_val(&self.spawns[..])
    }

    /// A clip of `size`. `source` gives the quarter of this clip that each of its quarters is copied from.
    fn remapped(&self, size: Point, source: impl Fn(Point) -> Point, spawn: impl Fn(Spawn) -> Spawn) -> Self {
        let cells = Rect::new(0, 0, size.x, size.y).points().map(|quarter| self.get(source(quarter))).collect();
        Self { size, cells, spawns: self.spawns.iter().map(|&(index, old)| (index, spawn(old))).collect() }
    }

    pub fn flipped(&self, flip: Flip) -> Self {
        let bounds = self.bounds();
        self.remapped(
            self.size,
            |quarter| flip.rect(Rect::square(quarter, 1), bounds).origin(),
            |spawn| flip.spawn(spawn, bounds),
        )
    }

    /// This clip after a quarter turn clockwise.
    pub fn rotated(&self) -> Self {
        let height = self.size.y;
        let spawn = |spawn: Spawn| turned(Spawn { at: Point::new(height - 2 - spawn.at.y, spawn.at.x), ..spawn }, 1);
        self.remapped(Point::new(height, self.size.x), |quarter| Point::new(quarter.y, height - 1 - quarter.x), spawn)
    }
}
