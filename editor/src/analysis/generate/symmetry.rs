//! The ways that a map can be flipped or turned onto itself.

use tankyard_runtime::{Point, Rect, Terrain, Tile};

/// One of the eight ways to lay a square on itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flip {
    across: bool,
    down: bool,
    diagonal: bool,
}

impl Flip {
    pub const NONE: Self = Self::numbered(0);
    /// Left for right.
    pub const MIRROR: Self = Self::numbered(1);
    /// Top for bottom.
    pub const UPSIDE_DOWN: Self = Self::numbered(2);

    /// From 0 to 7. The first four keep a rectangle's shape.
    pub const fn numbered(number: i32) -> Self {
        Self { across: number & 1 != 0, down: number & 2 != 0, diagonal: number & 4 != 0 }
    }

    /// Where `at` goes on a grid of `size` cells.
    pub fn point(self, at: Point, size: Point) -> Point {
        let x = if self.across { size.x - 1 - at.x } else { at.x };
        let y = if self.down { size.y - 1 - at.y } else { at.y };
        if self.diagonal { Point::new(y, x) } else { Point::new(x, y) }
    }

    pub fn rect(self, area: Rect, size: Point) -> Rect {
        let corner = |at| Rect::square(self.point(at, size), 1);
        corner(area.origin()).union(corner(Point::new(area.right() - 1, area.bottom() - 1)))
    }

    /// The flips that `terrain` keeps to, give or take a tenth of what is painted on it.
    pub fn all_of(terrain: &Terrain) -> Vec<Self> {
        let bounds = terrain.bounds();
        let size = Point::new(bounds.w, bounds.h);
        let painted: Vec<_> = bounds.points().filter(|&at| terrain.get(at) != Some(Tile::Grass)).collect();
        let holds = |flip: &Self| {
            let odd = painted.iter().filter(|&&at| terrain.get(flip.point(at, size)) != terrain.get(at));
            odd.count() * 10 <= painted.len()
        };
        (0..if size.x == size.y { 8 } else { 4 }).map(Self::numbered).filter(holds).collect()
    }
}
