//! Pickups: where they drop and what they do.

use super::{LANE, Side, TANK, World};
use crate::{Cell, EventKind, Facing, Point, QUARTER, Rect, Sprite, Standing, TILE, Tile};
use serde::{Deserialize, Serialize};

/// What a pickup does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum PickupKind {
    /// One more star, up to three.
    Star,
    /// Destroys every enemy on the field.
    Grenade,
    /// A shield.
    Helmet,
    /// Freezes the enemies.
    Clock,
    /// Steel round the base for a while, and then repaired brick.
    Shovel,
    /// One more life.
    Life,
}

impl PickupKind {
    /// Every kind.
    pub const ALL: &[Self] = &[Self::Star, Self::Grenade, Self::Helmet, Self::Clock, Self::Shovel, Self::Life];

    /// Its picture.
    pub const fn sprite(self) -> Sprite {
        use Sprite::*;
        [PickupStar, PickupGrenade, PickupHelmet, PickupClock, PickupShovel, PickupLife][self as usize]
    }
}

/// The pickup that lies on the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pickup {
    pub(super) id: u32,
    pub(super) kind: PickupKind,
    pub(super) node: Point,
}

impl Pickup {
    /// What it does.
    pub fn kind(&self) -> PickupKind {
        self.kind
    }

    /// Where it lies, in pixels.
    pub fn rect(&self) -> Rect {
        Rect::square(self.node * QUARTER, TILE)
    }
}

impl World {
    /// The place is the end of a random drive from a player, so that it can always be reached.
    pub(super) fn drop_pickup(&mut self, by: Side) {
        let shooter = self.fleet.tanks.iter().find(|tank| tank.side == by).map(|tank| tank.node());
        let home = by.seat().and_then(|seat| self.homes.get(seat)).map(|home| home.at);
        let any_player =
            self.targets.iter().flatten().next().map(|centre| (*centre - Point::new(LANE / 2, LANE / 2)).cell(LANE));
        let Some(start) = shooter.or(home).or(any_player) else { return };
        let (mut at, mut node) = (start, start);
        for _ in 0..32 {
            let step = self.random.pick(&Facing::ALL).step();
            for _ in 0..self.random.below(12) {
                at = if self.field.is_passable(at + step) { at + step } else { at };
            }
            if self.is_free(at) {
                node = at;
            }
        }
        let mut kind = self.random.pick(PickupKind::ALL);
        if kind == PickupKind::Shovel && self.field.bases().is_empty() {
            kind = PickupKind::Star;
        }
        self.pickup = Some(Pickup { id: self.new_id(), kind, node });
        self.report(EventKind::PickupDropped(kind), (node + Point::new(1, 1)) * LANE);
    }

    pub(super) fn collect_pickup(&mut self) {
        let Some(Pickup { kind, node, .. }) = self.pickup else { return };
        let mut taker = None;
        self.fleet.overlapping(Rect::square(node * LANE, TANK), |index, tank| {
            taker = taker.or(tank.side.seat().zip(Some(index)))
        });
        let Some((seat, index)) = taker else { return };
        self.pickup = None;
        let at = (node + Point::new(1, 1)) * LANE;
        self.report(EventKind::PickupTaken(seat, kind), at);
        self.award(seat, self.rules.pickup_points, at);
        match kind {
            PickupKind::Star => {
                let stars = &mut self.seats[seat].standing.stars;
                *stars = (*stars + 1).min(Standing::MAX_STARS);
            }
            PickupKind::Grenade => {
                for index in (0..self.fleet.tanks.len()).rev() {
                    let tank = &self.fleet.tanks[index];
                    if tank.side.seat().is_none() && tank.sparkle == 0 {
                        self.destroy(index, Side::Player(seat));
                    }
                }
            }
            PickupKind::Helmet => {
                let shield = &mut self.fleet.tanks[index].shield;
                *shield = self.rules.helmet_time.max(*shield);
            }
            PickupKind::Clock => self.freeze = self.rules.clock_time,
            PickupKind::Shovel => {
                self.shovel = self.rules.shovel_time;
                self.wall_bases(Tile::Steel);
            }
            PickupKind::Life => self.gain_life(seat, at),
        }
    }

    pub(super) fn run_timers(&mut self) {
        self.freeze -= i32::from(self.freeze > 0);
        if self.shovel == 1 {
            self.wall_bases(Tile::Brick);
        }
        self.shovel -= i32::from(self.shovel > 0);
        for index in (0..self.unbuilt.len()).rev() {
            let (quarter, tile) = self.unbuilt[index];
            self.build(quarter, tile);
        }
    }

    /// Spawns are left open: a wall on one would keep its tanks out of the match for good.
    fn wall_bases(&mut self, tile: Tile) {
        for base in 0..self.field.bases().len() {
            for quarter in Rect::square(self.field.bases()[base] - Point::new(1, 1), 4).points() {
                let on_spawn =
                    self.homes.iter().chain(self.waves.spawns.iter()).any(|spawn| spawn.area().contains(quarter));
                if !on_spawn && !self.field.is_base(quarter) {
                    self.build(quarter, tile);
                }
            }
        }
    }

    /// Repaints a quarter now or, if that would bury a tank, as soon as the tank has left.
    pub(super) fn build(&mut self, quarter: Point, tile: Tile) {
        if self.field.ground().get(quarter).is_none() {
            return;
        }
        let waiting = self.unbuilt.iter().position(|&(at, _)| at == quarter);
        let buries = tile.info().blocks_tanks && !self.fleet.is_vacant(Rect::square(quarter * LANE, LANE));
        match (buries, waiting) {
            (true, Some(index)) => self.unbuilt[index].1 = tile,
            (true, None) => self.unbuilt.push((quarter, tile)),
            (false, _) => {
                waiting.map(|index| self.unbuilt.swap_remove(index));
                self.field.set(quarter, Cell::new(tile));
            }
        }
    }
}
