//! The terrain of a match: what stops tanks and bullets, and how it breaks.

use super::{BULLET, LANE, TANK, to_line};
use crate::hash::Fnv;
use crate::{Cell, Facing, Ground, Map, Point, Rect, SpawnKind, Tile};
use serde::{Deserialize, Serialize};

// A quarter's flags. The low four bits are the pieces that stop bullets.
const SOLID: u8 = 1 << 4;
/// The quarter blocks tanks, and ordinary bullets cannot clear it.
const LASTING: u8 = 1 << 5;
const BASE: u8 = 1 << 6;
/// The quarter stops bullets, and ordinary bullets cannot clear it.
const PROOF: u8 = 1 << 7;
const EDGE: u8 = Cell::WHOLE | SOLID | LASTING | PROOF;

/// The terrain and bases of a match, as tanks and bullets meet them.
///
/// A *node* is a crossing of lanes, named by the top left quarter of a tank that stands on it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Field {
    ground: Ground,
    flags: Vec<u8>,
    /// For each node, the flags of its four quarters together. Path searches read mostly these.
    under: Vec<u8>,
    bases: Vec<Point>,
    /// The sum of every cell's hash, kept up to date so that hashing a state does not read the map.
    digest: u64,
}

fn flags_of(cell: Cell) -> u8 {
    let info = cell.tile.info();
    let pieces = if info.blocks_bullets { cell.pieces } else { 0 };
    match (info.blocks_tanks, cell.tile == Tile::Brick) {
        (false, _) => pieces,
        (true, true) => pieces | SOLID,
        (true, false) if info.blocks_bullets => pieces | SOLID | LASTING | PROOF,
        (true, false) => SOLID | LASTING,
    }
}

fn digest_of(index: usize, cell: Cell) -> u64 {
    Fnv::new().bytes(&[cell.tile as u8, cell.pieces]).ints(&[index as i32]).finish()
}

/// The first and the last point of `row`.
fn ends(row: Rect) -> (Point, Point) {
    (row.origin(), Point::new(row.right() - 1, row.bottom() - 1))
}

impl Field {
    /// The field at the start of a match on `map`.
    pub fn new(map: &Map) -> Self {
        let mut ground = Ground::default();
        ground.load(&map.terrain);
        let cells = || ground.cells().iter().copied();
        let flags: Vec<_> = cells().map(flags_of).collect();
        let digest = cells().enumerate().fold(0u64, |sum, (index, cell)| sum.wrapping_add(digest_of(index, cell)));
        let mut field = Self { ground, under: vec![EDGE; flags.len()], flags, bases: Vec::new(), digest };
        for base in map.spawns_of(SpawnKind::Base) {
            field.bases.push(base.at);
            for index in base.area().points().filter_map(|quarter| field.ground.index(quarter)) {
                field.flags[index] = EDGE | BASE;
            }
        }
        field.gather(field.nodes());
        field
    }

    /// Works out [`Field::under`] for those of `nodes` that are on the map.
    fn gather(&mut self, nodes: Rect) {
        let (nodes, width) = (nodes.intersection(self.nodes()), self.ground.bounds().w);
        for y in nodes.y..nodes.bottom() {
            let [top, bottom] = [y, y + 1].map(|y| (y * width + nodes.x) as usize);
            let quarters = self.flags[top..].windows(2).zip(self.flags[bottom..].windows(2));
            for (node, (top, bottom)) in self.under[top..][..nodes.w as usize].iter_mut().zip(quarters) {
                *node = top[0] | top[1] | bottom[0] | bottom[1];
            }
        }
    }

    /// The terrain as it stands.
    pub fn ground(&self) -> &Ground {
        &self.ground
    }

    /// The top left quarter of each base.
    pub fn bases(&self) -> &[Point] {
        &self.bases
    }

    /// Every node.
    pub fn nodes(&self) -> Rect {
        let bounds = self.ground.bounds();
        Rect::new(0, 0, bounds.w - 1, bounds.h - 1)
    }

    #[inline]
    fn flags(&self, quarter: Point) -> u8 {
        self.ground.index(quarter).map_or(EDGE, |index| self.flags[index])
    }

    #[inline]
    fn flags_under(&self, node: Point) -> u8 {
        self.ground.index(node).map_or(EDGE, |index| self.under[index])
    }

    /// Whether a tank fits on `node` now.
    #[inline]
    pub fn is_clear(&self, node: Point) -> bool {
        self.flags_under(node) & SOLID == 0
    }

    /// Whether a tank fits on `node` once the bricks there are shot away.
    #[inline]
    pub fn is_passable(&self, node: Point) -> bool {
        self.flags_under(node) & LASTING == 0
    }

    /// Whether a base stands on `quarter`.
    #[inline]
    pub fn is_base(&self, quarter: Point) -> bool {
        self.flags(quarter) & BASE != 0
    }

    /// Whether ordinary bullets never get through `quarter`: steel, a base or the edge.
    #[inline]
    pub fn is_bulletproof(&self, quarter: Point) -> bool {
        self.flags(quarter) & PROOF != 0
    }

    pub(super) fn is_bulletproof_under(&self, node: Point) -> bool {
        self.flags_under(node) & PROOF != 0
    }

    /// Whether a bullet stops at `piece`, a position on the map's grid of 8 px pieces.
    pub fn stops_bullets(&self, piece: Point) -> bool {
        self.flags(piece.cell(2)) & Cell::bit(piece) != 0
    }

    pub(crate) fn digest(&self) -> u64 {
        self.digest
    }

    /// How much of `distance`, at most half a lane, a tank at `pos` can drive before terrain stops it.
    #[inline]
    pub(super) fn room(&self, pos: Point, facing: Facing, distance: i32) -> i32 {
        let to_lane = to_line(pos, facing, LANE);
        if to_lane < distance && self.is_walled(pos + facing.step() * to_lane, facing) { to_lane } else { distance }
    }

    /// Whether something solid touches the front of a tank at `pos`, which is on a lane across its way.
    fn is_walled(&self, pos: Point, facing: Facing) -> bool {
        let (first, last) = ends(Rect::square(pos, TANK).ahead(facing, 1).cells(LANE));
        (self.flags(first) | self.flags((first + last).cell(2)) | self.flags(last)) & SOLID != 0
    }

    /// How much of `distance` a bullet flies before terrain stops it.
    pub(super) fn range(&self, bullet: Rect, facing: Facing, distance: i32) -> i32 {
        let mut flown = to_line(bullet.origin(), facing, BULLET);
        if flown >= distance {
            return distance;
        }
        let (mut first, mut last) = ends(bullet.moved(facing.step() * flown).ahead(facing, 1).cells(BULLET));
        while flown < distance && !(self.stops_bullets(first) | self.stops_bullets(last)) {
            (flown, first, last) = (flown + BULLET, first + facing.step(), last + facing.step());
        }
        flown.min(distance)
    }

    /// Whether a shot from `node` along `way` stops in the first row of quarters.
    pub(super) fn stops_shot(&self, node: Point, way: Facing) -> bool {
        // For each way, the pieces of the two quarters ahead that lie on the middle of the lane.
        let [first, second] = if way.is_horizontal() { [0b1100, 0b0011] } else { [0b1010, 0b0101] };
        let [one, other] = self.flags_ahead(node, way);
        one & first | other & second != 0
    }

    /// The side of the lane where brick that a shot from `node` would miss blocks the step along `way`.
    pub(super) fn stray_piece(&self, node: Point, way: Facing) -> Option<Facing> {
        let sides = if way.is_horizontal() { [Facing::Up, Facing::Down] } else { [Facing::Left, Facing::Right] };
        let blocked = self.flags_ahead(node, way).iter().position(|flags| flags & SOLID != 0)?;
        (!self.stops_shot(node, way)).then_some(sides[blocked])
    }

    fn flags_ahead(&self, node: Point, way: Facing) -> [u8; 2] {
        let (first, last) = ends(Rect::square(node, 2).ahead(way, 1));
        [self.flags(first), self.flags(last)]
    }

    /// Whether `point` is on ice or on its very edge, so that no direction is favoured.
    pub(super) fn is_ice(&self, point: Point) -> bool {
        let around = Rect::square(point - Point::new(1, 1), 2).cells(LANE);
        around.points().any(|quarter| self.ground.get(quarter).is_some_and(|cell| cell.tile == Tile::Ice))
    }

    pub(crate) fn set(&mut self, quarter: Point, cell: Cell) {
        let Some(index) = self.ground.index(quarter) else { return };
        let old = self.ground.replace(index, cell);
        self.digest = self.digest.wrapping_sub(digest_of(index, old)).wrapping_add(digest_of(index, cell));
        if self.flags[index] & BASE == 0 {
            self.flags[index] = flags_of(cell);
            self.gather(Rect::square(quarter - Point::new(1, 1), 2));
        }
    }

    fn exposed(&self, quarter: Point, tile: Tile) -> Option<Cell> {
        self.ground.get(quarter).filter(|cell| cell.tile == tile && !self.is_base(quarter))
    }

    /// Removes the brick in `pieces`, and gives whether there was any.
    pub(super) fn break_brick(&mut self, pieces: Rect) -> bool {
        let mut broke = false;
        for piece in pieces.points() {
            if let Some(cell) =
                self.exposed(piece.cell(2), Tile::Brick).filter(|cell| cell.pieces & Cell::bit(piece) != 0)
            {
                let pieces = cell.pieces & !Cell::bit(piece);
                self.set(piece.cell(2), if pieces == 0 { Cell::new(Tile::Grass) } else { Cell { pieces, ..cell } });
                broke = true;
            }
        }
        broke
    }

    /// Removes the steel in `quarters`, and gives whether there was any.
    pub(super) fn break_steel(&mut self, quarters: Rect) -> bool {
        let mut broke = false;
        for quarter in quarters.points() {
            if self.exposed(quarter, Tile::Steel).is_some() {
                self.set(quarter, Cell::new(Tile::Grass));
                broke = true;
            }
        }
        broke
    }
}
