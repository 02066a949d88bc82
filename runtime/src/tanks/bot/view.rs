//! A match as one seat sees it.

use crate::tanks::{BULLET, Field, LANE, Side, TANK, Tank, World};
use crate::{Facing, Input, MAX_SEATS, Point};

/// A bullet hits a tank when their middles are closer than this across its line.
pub(super) const REACH: i32 = (TANK + BULLET) / 2;

pub(super) type MateNodes = [Option<Point>; MAX_SEATS - 1];

pub(super) struct View<'a> {
    pub world: &'a World,
    pub me: &'a Tank,
    seat: usize,
}

impl<'a> View<'a> {
    pub fn new(world: &'a World, seat: usize) -> Option<Self> {
        world.player(seat).map(|me| Self { world, me, seat })
    }

    pub fn field(&self) -> &'a Field {
        &self.world.field
    }

    pub fn is_foe(&self, side: Side) -> bool {
        side.seat().is_none_or(|seat| seat != self.seat && self.world.mode.is_contest())
    }

    /// The tanks to destroy, sparkles included.
    pub fn opponents(&self) -> impl Iterator<Item = &'a Tank> {
        self.world.fleet.tanks.iter().filter(|tank| self.is_foe(tank.side))
    }

    pub fn mates(&self) -> impl Iterator<Item = &'a Tank> {
        self.world.fleet.tanks.iter().filter(|tank| tank.id != self.me.id && !self.is_foe(tank.side))
    }

    /// The positions of the bot's team-mates, gathered once so that callers need not scan every tank.
    pub fn mate_nodes(&self) -> MateNodes {
        let mut nodes = self.mates().map(Tank::node);
        std::array::from_fn(|_| nodes.next())
    }

    /// The bases that the bot must not hit.
    pub fn bases(&self) -> &'a [Point] {
        if self.world.mode.is_contest() { &[] } else { self.field().bases() }
    }

    /// Whether the bot's tank stands on an enemy spawn, which would keep the match from ending.
    pub fn blocks_spawn(&self) -> bool {
        self.world.waves.spawns.iter().any(|spawn| (spawn.area() * LANE).overlaps(self.me.body()))
    }

    /// Whether fire, held in the next tick, would shoot.
    pub fn is_loaded(&self) -> bool {
        self.me.reload <= 1 && self.me.in_flight < self.world.gun(self.me.side).bullets
    }

    /// How far `tank` is expected to move in a tick.
    pub fn velocity(&self, tank: &Tank) -> Point {
        tank.facing.step() * tank.moved
    }

    /// The input that faces `way`. Turning also drives for a tick, so it is idle if none is needed.
    pub fn turn(&self, way: Facing) -> Input {
        if self.me.facing == way { Input::IDLE } else { Input::drive(way) }
    }

    pub fn shoot(&self, way: Facing) -> Input {
        self.turn(way) | Input::FIRE
    }

    /// The input that brings the tank onto the line along `way` through `pos`, unless it is there.
    pub fn line_up(&self, way: Facing, pos: Point) -> Option<Input> {
        let side = way.turned(1);
        let offset = side.along(pos - self.me.pos);
        (offset.abs() * 2 > self.me.speed).then(|| Input::drive(if offset > 0 { side } else { side.turned(2) }))
    }
}
