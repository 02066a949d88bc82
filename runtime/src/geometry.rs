//! Points, rectangles, directions and the fixed units of the game.

use serde::{Deserialize, Serialize};
use std::ops::{Add, Mul, Sub};

/// The side of a tile, a tank and a sprite, in pixels.
pub const TILE: i32 = 32;
/// The side of a quarter, and the distance between lanes, in pixels.
pub const QUARTER: i32 = 16;
/// The side of the pieces that bricks break into, in pixels.
pub const PIECE: i32 = 8;
/// How many times a second the simulation steps.
pub const TICKS_PER_SECOND: u32 = 60;

/// A position or offset, x to the right and y down. Each use names its unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Point {
    /// To the right.
    pub x: i32,
    /// Down.
    pub y: i32,
}

impl Point {
    /// The point at `x`, `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The cell that holds this point, on a grid of `size` units.
    pub const fn cell(self, size: i32) -> Self {
        Self::new(self.x.div_euclid(size), self.y.div_euclid(size))
    }

    /// The distance to `other` along the axes.
    pub const fn distance(self, other: Self) -> i32 {
        (self.x - other.x).abs() + (self.y - other.y).abs()
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<i32> for Point {
    type Output = Self;
    fn mul(self, factor: i32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// A rectangle that includes its top and left edges only.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rect {
    /// The left edge.
    pub x: i32,
    /// The top edge.
    pub y: i32,
    /// The width.
    pub w: i32,
    /// The height.
    pub h: i32,
}

impl Rect {
    /// The rectangle with this top left and size.
    pub const fn new(x: i32, y: i32, w: i32, h: i32) -> Self {
        Self { x, y, w, h }
    }

    /// The square with this top left and side.
    pub const fn square(at: Point, side: i32) -> Self {
        Self::new(at.x, at.y, side, side)
    }

    /// The top left corner.
    pub const fn origin(self) -> Point {
        Point::new(self.x, self.y)
    }

    /// The middle, rounded towards the top left.
    pub const fn centre(self) -> Point {
        Point::new(self.x + self.w / 2, self.y + self.h / 2)
    }

    /// The first x to the right of the rectangle.
    pub const fn right(self) -> i32 {
        self.x + self.w
    }

    /// The first y below the rectangle.
    pub const fn bottom(self) -> i32 {
        self.y + self.h
    }

    /// Whether it holds no point.
    pub const fn is_empty(self) -> bool {
        self.w <= 0 || self.h <= 0
    }

    /// Whether `point` is inside.
    pub const fn contains(self, point: Point) -> bool {
        point.x >= self.x && point.y >= self.y && point.x < self.right() && point.y < self.bottom()
    }

    /// Whether all of `other` is inside.
    #[inline]
    pub fn encloses(self, other: Self) -> bool {
        self.intersection(other) == other
    }

    /// Whether the two share a point. Rectangles that only touch do not.
    pub const fn overlaps(self, other: Self) -> bool {
        self.x < other.right() && other.x < self.right() && self.y < other.bottom() && other.y < self.bottom()
    }

    /// The part that both cover, which may be empty.
    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        Self::new(x, y, (right - x).max(0), (bottom - y).max(0))
    }

    /// The smallest rectangle round both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Self::new(x, y, self.right().max(other.right()) - x, self.bottom().max(other.bottom()) - y)
    }

    /// The same rectangle, moved by `offset`.
    pub const fn moved(self, offset: Point) -> Self {
        Self::new(self.x + offset.x, self.y + offset.y, self.w, self.h)
    }

    /// The cells that this rectangle touches, on a grid of `size` units.
    pub const fn cells(self, size: i32) -> Self {
        let first = self.origin().cell(size);
        let last = Point::new(self.right() - 1, self.bottom() - 1).cell(size);
        Self::new(first.x, first.y, last.x - first.x + 1, last.y - first.y + 1)
    }

    /// Every point inside, row by row.
    #[inline]
    pub fn points(self) -> impl Iterator<Item = Point> {
        (self.y..self.bottom()).flat_map(move |y| (self.x..self.right()).map(move |x| Point::new(x, y)))
    }

    /// The strip of `depth` that touches the side which `facing` names.
    pub const fn ahead(self, facing: Facing, depth: i32) -> Self {
        match facing {
            Facing::Up => Self::new(self.x, self.y - depth, self.w, depth),
            Facing::Right => Self::new(self.right(), self.y, depth, self.h),
            Facing::Down => Self::new(self.x, self.bottom(), self.w, depth),
            Facing::Left => Self::new(self.x - depth, self.y, depth, self.h),
        }
    }

    /// How far this rectangle can move along `facing` before it touches `other`'s near side.
    pub const fn gap(self, facing: Facing, other: Self) -> i32 {
        match facing {
            Facing::Up => self.y - other.bottom(),
            Facing::Right => other.x - self.right(),
            Facing::Down => other.y - self.bottom(),
            Facing::Left => self.x - other.right(),
        }
    }
}

impl Mul<i32> for Rect {
    type Output = Self;
    fn mul(self, factor: i32) -> Self {
        Self::new(self.x * factor, self.y * factor, self.w * factor, self.h * factor)
    }
}

/// One of the four ways that a tank can face.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Facing {
    /// Towards row 0.
    #[default]
    #[serde(alias = "up", alias = "UP")]
    Up,
    /// Away from column 0.
    #[serde(alias = "right", alias = "RIGHT")]
    Right,
    /// Away from row 0.
    #[serde(alias = "down", alias = "DOWN")]
    Down,
    /// Towards column 0.
    #[serde(alias = "left", alias = "LEFT")]
    Left,
}

impl Facing {
    /// All four, clockwise from up.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// The name in lower case.
    pub const fn name(self) -> &'static str {
        ["up", "right", "down", "left"][self as usize]
    }

    /// One step this way.
    pub const fn step(self) -> Point {
        [Point::new(0, -1), Point::new(1, 0), Point::new(0, 1), Point::new(-1, 0)][self as usize]
    }

    /// The facing after this many quarter turns clockwise.
    pub const fn turned(self, turns: usize) -> Self {
        Self::ALL[(self as usize + turns) % 4]
    }

    /// Degrees clockwise from up.
    pub const fn angle(self) -> u16 {
        self as u16 * 90
    }

    /// Whether this is left or right.
    pub const fn is_horizontal(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }

    /// The coordinate of `point` that grows when it moves this way.
    pub const fn along(self, point: Point) -> i32 {
        let along = if self.is_horizontal() { point.x } else { point.y };
        if matches!(self, Self::Right | Self::Down) { along } else { -along }
    }

    /// The facing that covers most of `offset`.
    pub const fn towards(offset: Point) -> Self {
        match (offset.x.abs() > offset.y.abs(), offset.x > 0, offset.y > 0) {
            (true, true, _) => Self::Right,
            (true, false, _) => Self::Left,
            (false, _, true) => Self::Down,
            (false, _, false) => Self::Up,
        }
    }
}
