//! When to shoot, and when not to.

use super::view::{REACH, View};
use crate::tanks::{BULLET, LANE, SUB, TANK, Tank};
use crate::{Facing, Input, Point, Rect};

/// The longest flight, in ticks, that is worth a bullet at a tank that can leave its line.
const LONG_SHOT: i32 = 50;
/// A margin at each edge of a target, which the bot does not aim at.
const MARGIN: i32 = 2 * SUB;
/// Further than any bullet flies.
const WHOLE_MAP: i32 = i32::MAX / 2;

impl View<'_> {
    /// The way to shoot now to hit an opponent. `lead` is in percent, and `error` moves every target sideways.
    pub fn aim(&self, lead: i32, error: i32) -> Option<Facing> {
        let speed = self.world.gun(self.me.side).speed;
        let mut best: Option<(i32, Facing)> = None;
        for opponent in self.opponents() {
            let offset = opponent.pos - self.me.pos;
            let way = Facing::towards(offset);
            let (side, velocity) = (way.turned(1), self.velocity(opponent));
            let gap = (way.along(offset) - TANK).max(0);
            let ticks = gap / (speed - way.along(velocity)).max(1);
            let drift = side.along(velocity) * ticks.min(LONG_SHOT);
            let in_line = (side.along(offset) + drift * lead / 100 + error).abs() < REACH - MARGIN;
            if !in_line
                || opponent.sparkle.max(opponent.shield) > ticks
                || best.is_some_and(|(soonest, _)| soonest <= ticks)
            {
                continue;
            }
            let flight = (ticks * speed).min(gap);
            let worth_it = ticks <= LONG_SHOT || drift == 0;
            if worth_it
                && self.field().range(self.me.muzzle(way), way, flight) >= flight
                && !self.hits_mate(way, gap)
                && (self.cannot_miss(way, opponent) || self.spares_base(way))
            {
                best = Some((ticks, way));
            }
        }
        best.map(|(_, way)| way)
    }

    /// Presses fire to break brick along `way`, if that shot is safe.
    pub fn dig(&self, way: Facing) -> Input {
        let safe = || {
            let range = self.field().range(self.me.muzzle(way), way, WHOLE_MAP);
            !self.hits_mate(way, range)
                && self.base_gap(self.me.muzzle(way), way).is_none_or(|gap| gap > range + BULLET)
        };
        if self.is_loaded() && safe() { Input::FIRE } else { Input::IDLE }
    }

    fn cannot_miss(&self, way: Facing, opponent: &Tank) -> bool {
        let offset = opponent.pos - self.me.pos;
        let closing = self.world.gun(self.me.side).speed - opponent.speed;
        let ticks = (way.along(offset) - TANK).max(0) / closing.max(1) + 1;
        let stays = if self.world.freeze > ticks && opponent.side.seat().is_none() {
            0
        } else {
            ticks.min(LANE) * opponent.speed
        };
        opponent.sparkle == 0 && way.turned(1).along(offset).abs() + stays < REACH
    }

    fn hits_mate(&self, way: Facing, range: i32) -> bool {
        let line = self.me.body().ahead(way, range.max(1));
        self.mates().any(|mate| {
            mate.body().overlaps(line) && way.turned(1).along(mate.pos - self.me.pos).abs() < REACH + mate.moved * 4
        })
    }

    /// How far `bullet` is from the nearest base on its line.
    fn base_gap(&self, bullet: Rect, way: Facing) -> Option<i32> {
        let line = bullet.ahead(way, WHOLE_MAP);
        let bases = self.bases().iter().map(|&base| Rect::square(base * LANE, TANK));
        bases.filter(|base| base.overlaps(line)).map(|base| bullet.gap(way, base)).min()
    }

    /// Whether a shot along `way` that hits no tank stops short of every base and of its wall.
    pub fn spares_base(&self, way: Facing) -> bool {
        self.is_safe_line(self.me.muzzle(way), way)
    }

    pub fn is_safe_line(&self, bullet: Rect, way: Facing) -> bool {
        self.base_gap(bullet, way).is_none_or(|gap| self.field().range(bullet, way, gap) < gap - LANE)
    }

    /// Whether a tank on `node` would stand where a base's wall does.
    pub fn is_base_wall(&self, node: Point) -> bool {
        self.bases().iter().any(|&base| (node.x - base.x).abs() <= 2 && (node.y - base.y).abs() <= 2)
    }
}
