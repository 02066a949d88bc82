//! Things that drift through space, and how they meet the terrain. All in integers.

use super::SharedState;
use crate::hash::Fnv;
use crate::{Cell, EventKind, Point, QUARTER, TICKS_PER_SECOND, Tile};
use serde::{Deserialize, Serialize};

/// Positions are in 1/4096 px, and velocities in that much a tick.
pub(super) const SUB: i32 = 1 << 12;
pub(super) const CELL: i32 = QUARTER * SUB;
const ONE: i64 = 1 << 14;

/// The sine of each degree from 0 to 90, in units of [`ONE`], by Taylor's series.
const SINES: [i64; 91] = {
    const UNIT: i64 = 1 << 28;
    const DEGREE: i64 = UNIT * 355 / 113 / 180;
    let (mut sines, mut degrees) = ([0; 91], 0);
    while degrees <= 90 {
        let x = degrees as i64 * DEGREE;
        let (mut term, mut sum, mut n) = (x, 0, 1);
        while term != 0 {
            sum += term;
            term = -term * x / UNIT * x / UNIT / ((n + 1) * (n + 2));
            n += 2;
        }
        sines[degrees] = (sum * ONE + UNIT / 2) / UNIT;
        degrees += 1;
    }
    sines
};

fn sine(degrees: i32) -> i64 {
    let degrees = degrees.rem_euclid(360) as usize;
    let size = SINES[(degrees % 180).min(180 - degrees % 180)];
    if degrees < 180 { size } else { -size }
}

/// The vector of `length` that points `degrees` clockwise from up.
pub(super) fn heading(degrees: i32, length: i32) -> Point {
    let part = |degrees| (sine(degrees) * i64::from(length) / ONE) as i32;
    Point::new(part(degrees), part(degrees - 90))
}

pub(super) fn dot(a: Point, b: Point) -> i64 {
    i64::from(a.x) * i64::from(b.x) + i64::from(a.y) * i64::from(b.y)
}

/// `vector` times `above` over `below`, rounded towards zero so that no direction is favoured.
pub(super) fn scaled(vector: Point, above: i32, below: i32) -> Point {
    let part = |part: i32| (i64::from(part) * i64::from(above) / i64::from(below)) as i32;
    Point::new(part(vector.x), part(vector.y))
}

pub(super) fn length(vector: Point) -> i32 {
    dot(vector, vector).isqrt() as i32
}

/// A speed in px/s as a velocity.
pub(super) fn per_tick(speed: i32) -> i32 {
    speed * SUB / TICKS_PER_SECOND as i32
}

/// `value`, at most one `size` outside the range from 0 to `size`, brought into it.
fn wrap(value: i32, size: i32) -> i32 {
    if value < 0 { value + size } else { value - if value >= size { size } else { 0 } }
}

/// The shortest way from `from` to `to` on a map of `size`, whose edges wrap.
pub(super) fn offset(from: Point, to: Point, size: Point) -> Point {
    let part = |apart: i32, size: i32| wrap(apart + size / 2, size) - size / 2;
    Point::new(part(to.x - from.x, size.x), part(to.y - from.y, size.y))
}

/// The quarter under `pos`, which may be a little off the map.
pub(super) fn quarter(pos: Point, size: Point) -> Point {
    Point::new(wrap(pos.x, size.x), wrap(pos.y, size.y)).cell(CELL)
}

/// A moving object. It collides with other bodies as a disc, and with walls as a square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Body {
    /// The middle.
    pub pos: Point,
    pub velocity: Point,
    pub radius: i32,
}

impl Body {
    /// At rest in the middle of the tile whose top left quarter is `at`.
    pub fn on(at: Point, radius: i32) -> Self {
        Self { pos: (at + Point::new(1, 1)) * CELL, velocity: Point::default(), radius }
    }

    pub fn pixel(&self) -> Point {
        self.pos.cell(SUB)
    }

    pub fn touches(&self, other: &Self, size: Point) -> bool {
        let reach = self.radius + other.radius;
        let across = (self.pos.x - other.pos.x).abs();
        if across.min(size.x - across) >= reach {
            return false;
        }
        let apart = offset(self.pos, other.pos, size);
        dot(apart, apart) < i64::from(reach).pow(2)
    }

    /// Moves for one tick, and gives the wall that it bounced off. Brick breaks as it is hit.
    pub fn drift(&mut self, shared: &mut SharedState, size: Point) -> Option<Tile> {
        let in_water = shared.tile(self.pos.cell(CELL)) == Some(Tile::Water);
        let step = if in_water { scaled(self.velocity, shared.rules.water_speed, 100) } else { self.velocity };
        let across = self.strike(shared, size, self.pos, step.x, Point::new);
        match across {
            Some(_) => self.velocity.x *= -1,
            None => self.pos.x = wrap(self.pos.x + step.x, size.x),
        }
        let down = self.strike(shared, size, Point::new(self.pos.y, self.pos.x), step.y, |y, x| Point::new(x, y));
        match down {
            Some(_) => self.velocity.y *= -1,
            None => self.pos.y = wrap(self.pos.y + step.y, size.y),
        }
        across.into_iter().chain(down).min()
    }

    /// The wall that a `step` along `pos.x` meets. `place` turns along and across into a position.
    /// Only cells that the front edge enters count, so a body with a wall painted over it can still leave.
    #[inline]
    fn strike(
        &self,
        shared: &mut SharedState,
        size: Point,
        pos: Point,
        step: i32,
        place: fn(i32, i32) -> Point,
    ) -> Option<Tile> {
        let front = if step > 0 { pos.x + self.radius - 1 } else { pos.x - self.radius };
        if front.div_euclid(CELL) == (front + step).div_euclid(CELL) {
            return None;
        }
        let mut wall = None;
        for row in (pos.y - self.radius).div_euclid(CELL)..=(pos.y + self.radius - 1).div_euclid(CELL) {
            let at = quarter(place(front + step, row * CELL), size);
            let Some(tile) = shared.tile(at).filter(|tile| tile.info().blocks_bullets) else { continue };
            if tile == Tile::Brick {
                shared.field.set(at, Cell::new(Tile::Grass));
                shared.report(EventKind::BrickBroken, at * QUARTER + Point::new(QUARTER / 2, QUARTER / 2));
            }
            wall = wall.filter(|&wall| wall == Tile::Brick).or(Some(tile));
        }
        wall
    }

    pub fn digest<'a>(&self, hash: &'a mut Fnv) -> &'a mut Fnv {
        hash.ints(&[self.pos.x, self.pos.y, self.velocity.x, self.velocity.y, self.radius])
    }
}

#[test]
fn headings_agree_with_floating_point_at_every_degree() {
    for degrees in -360..720 {
        let ((sin, cos), own) = (f64::from(degrees).to_radians().sin_cos(), heading(degrees, 10_000));
        assert!((f64::from(own.x) - sin * 1e4).abs() < 1.5 && (f64::from(own.y) + cos * 1e4).abs() < 1.5, "{degrees}");
    }
}
