//! The grid that cycles and snakes move on.

use crate::hash::Fnv;
use crate::{Draw, Facing, Ground, Map, Mode, Phase, Point, QUARTER, Rect, Spawn, Sprite, TILE, Tile};
use serde::{Deserialize, Serialize};

// A cell's flags. The low two bits are the way that its trail or body goes on.
const WAY: u8 = 0b11;
const TAKEN: u8 = 1 << 2;
const WALL: u8 = 1 << 3;

/// The grid of cells that a mode moves on. A cell is a tile for snakes and a quarter otherwise.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Board {
    bounds: Rect,
    /// Quarters along a cell's side.
    scale: i32,
    wraps: bool,
    cells: Vec<u8>,
    /// The sum of the taken cells' hashes, kept up to date so that hashing a state does not read them.
    digest: u64,
}

impl Board {
    /// The empty board of `map`, for its usual number of seats. In space, only steel is a wall.
    pub fn new(map: &Map) -> Self {
        let (mut board, mut ground) = (Self::default(), Ground::default());
        ground.load(&map.terrain);
        board.refresh(&ground, map.mode, map.default_seats());
        board
    }

    /// Reads the walls and edges from `ground` again. Trails stay.
    pub(super) fn refresh(&mut self, ground: &Ground, mode: Mode, seats: usize) {
        self.scale = if mode == Mode::Snake { 2 } else { 1 };
        self.wraps = mode == Mode::Space || (mode == Mode::Snake && seats > 1);
        self.bounds = ground.bounds().cells(self.scale);
        self.cells.resize((self.bounds.w * self.bounds.h) as usize, 0);
        for cell in &mut self.cells {
            *cell &= !WALL;
        }
        for (cell, quarter) in ground.rows().flatten().zip(ground.bounds().points()) {
            if if mode == Mode::Space { cell.tile == Tile::Steel } else { cell.tile.info().blocks_tanks } {
                let index = self.index(quarter.cell(self.scale));
                self.cells[index] |= WALL;
            }
        }
    }

    pub(super) fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The cell that `spawn` starts on: the one with its top left quarter.
    pub fn start(&self, spawn: &Spawn) -> Point {
        spawn.at.cell(self.scale)
    }

    /// The quarters of `cell`.
    pub fn quarters(&self, cell: Point) -> Rect {
        Rect::square(cell, 1) * self.scale
    }

    /// The cell one step along `way`. Where the edges do not wrap it may be off the board.
    pub fn next(&self, cell: Point, way: Facing) -> Point {
        let next = cell + way.step();
        if !self.wraps || self.bounds.contains(next) {
            return next;
        }
        Point::new(next.x.rem_euclid(self.bounds.w), next.y.rem_euclid(self.bounds.h))
    }

    /// The cell one step along each of [`Facing::ALL`] from `cell`, which is on the board. Where the edge
    /// is in the way it is `cell` itself, so that a search has nothing to check.
    #[inline]
    pub(super) fn sides(&self, Point { x, y }: Point) -> [Point; 4] {
        let beside = |at: i32, last: i32| {
            let (under, over) = if self.wraps { (last, 0) } else { (0, last) };
            (if at > 0 { at - 1 } else { under }, if at < last { at + 1 } else { over })
        };
        let ((left, right), (up, down)) = (beside(x, self.bounds.w - 1), beside(y, self.bounds.h - 1));
        [Point::new(x, up), Point::new(right, y), Point::new(x, down), Point::new(left, y)]
    }

    /// The fewest steps between two cells if nothing were in the way.
    pub(super) fn distance(&self, from: Point, to: Point) -> i32 {
        let along = |apart: i32, side: i32| if self.wraps { apart.min(side - apart) } else { apart };
        along((from.x - to.x).abs(), self.bounds.w) + along((from.y - to.y).abs(), self.bounds.h)
    }

    /// Whether `cell` is a wall or off the board.
    pub fn is_wall(&self, cell: Point) -> bool {
        self.flags(cell) & WALL != 0
    }

    /// The open cells, in the groups that walls keep apart.
    pub fn regions(&self) -> Vec<Vec<Point>> {
        let mut seen = vec![false; self.cells.len()];
        self.bounds.points().map(|cell| self.spread(cell, &mut seen)).filter(|cells| !cells.is_empty()).collect()
    }

    /// Every cell that can be reached from `from` without crossing a wall, nearest first.
    pub(super) fn reach(&self, from: Point) -> Vec<Point> {
        self.spread(from, &mut vec![false; self.cells.len()])
    }

    fn spread(&self, from: Point, seen: &mut [bool]) -> Vec<Point> {
        let (mut found, mut done) = (Vec::new(), 0);
        let mut is_new = |cell: &Point| !self.is_wall(*cell) && !std::mem::replace(&mut seen[self.index(*cell)], true);
        found.extend(Some(from).filter(&mut is_new));
        while let Some(&cell) = found.get(done) {
            found.extend(self.sides(cell).into_iter().filter(&mut is_new));
            done += 1;
        }
        found
    }

    pub(super) fn index(&self, cell: Point) -> usize {
        (cell.y * self.bounds.w + cell.x) as usize
    }

    fn flags(&self, cell: Point) -> u8 {
        if self.bounds.contains(cell) { self.cells[self.index(cell)] } else { WALL }
    }

    pub(super) fn is_free(&self, cell: Point) -> bool {
        self.flags(cell) & (WALL | TAKEN) == 0
    }

    /// Whether the cell at `index` is free.
    pub(super) fn is_free_at(&self, index: usize) -> bool {
        self.cells[index] & (WALL | TAKEN) == 0
    }

    /// The cell nearest to `cell` for which `suits` is true. It places a seat whose spawn is blocked.
    pub(super) fn nearest(&self, cell: Point, suits: impl Fn(Point) -> bool) -> Option<Point> {
        let others = || self.bounds.points().filter(|&other| suits(other)).min_by_key(|other| other.distance(cell));
        Some(cell).filter(|&cell| suits(cell)).or_else(others)
    }

    /// Covers `cell` with a trail or body that goes on along `way`, or frees it.
    pub(super) fn set(&mut self, cell: Point, way: Option<Facing>) {
        let index = self.index(cell);
        let digest_of =
            |flags: u8| if flags == 0 { 0 } else { Fnv::new().bytes(&[flags]).ints(&[index as i32]).finish() };
        let (old, new) = (self.cells[index], way.map_or(0, |way| TAKEN | way as u8));
        self.cells[index] = old & WALL | new;
        self.digest = self.digest.wrapping_sub(digest_of(old & !WALL)).wrapping_add(digest_of(new));
    }

    pub(super) fn clear(&mut self) {
        for cell in &mut self.cells {
            *cell &= WALL;
        }
        self.digest = 0;
    }

    /// The way that the trail or body on `cell` goes on.
    pub(super) fn way(&self, cell: Point) -> Facing {
        Facing::ALL[usize::from(self.flags(cell) & WAY)]
    }

    pub(super) fn digest(&self) -> u64 {
        self.digest
    }

    pub(super) fn pixels(&self, cell: Point) -> Rect {
        self.quarters(cell) * QUARTER
    }

    /// The middle of `cell`, in pixels.
    pub(super) fn centre(&self, cell: Point) -> Point {
        self.pixels(cell).centre()
    }

    /// Draws the `length` cells from `tail`, the last of which is only entered. The frames of
    /// `sprite` are the straight piece, the bend from below to the right, and the tail.
    pub(super) fn draw_line(&self, sprite: Sprite, tail: Point, length: u32, draws: &mut Vec<Draw>) {
        let (mut cell, mut came) = (tail, None);
        for left in (0..length).rev() {
            let (way, mut crop) = (self.way(cell), Draw::CANVAS);
            let (frame, facing) = match came {
                None if left == 0 => break,
                None => (2, way),
                Some(came) if left == 0 => {
                    crop = Rect::new(0, TILE / 2, TILE, TILE / 2);
                    (0, came)
                }
                Some(came) if came == way => (0, way),
                Some(came) if way == Facing::turned(came, 1) => (1, came),
                // A left turn is a right turn seen from its other end.
                Some(_) => (1, way.turned(2)),
            };
            let at = self.centre(cell) - Point::new(TILE / 2, TILE / 2);
            draws.push(Draw { phase: Phase::Step(frame), angle: facing.angle(), crop, ..Draw::new(0, sprite, at) });
            (cell, came) = (self.next(cell, way), Some(way));
        }
    }
}
