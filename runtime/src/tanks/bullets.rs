//! Bullets: firing, flight, and what a hit does.

use super::tank::Stats;
use super::{BULLET, Damage, Gun, LANE, SUB, Side, TANK, World};
use crate::{EventKind, Facing, Mode, PIECE, Point, QUARTER, Rect};
use serde::{Deserialize, Serialize};

/// A bullet in flight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bullet {
    pub(super) id: u32,
    /// The id of the tank that fired it.
    pub(super) owner: u32,
    pub(super) side: Side,
    /// The top left, in 1/60 px.
    pub(super) pos: Point,
    pub(super) facing: Facing,
    pub(super) speed: i32,
    /// Fired at three stars.
    pub(super) heavy: bool,
    /// The distance that it has still to fly in this tick.
    left: i32,
    /// Everything that it passed over in its last stride.
    swept: Rect,
    at_wall: bool,
    spent: bool,
}

impl Bullet {
    pub(super) fn body(&self) -> Rect {
        Rect::square(self.pos, BULLET)
    }

    fn nose(&self) -> Point {
        self.pos + Point::new(BULLET / 2, BULLET / 2) + self.facing.step() * (BULLET / 2)
    }

    /// Its hit box, in pixels.
    pub fn rect(&self) -> Rect {
        Rect::square(self.pos.cell(SUB), PIECE)
    }

    /// Whose it is.
    pub fn side(&self) -> Side {
        self.side
    }

    /// The way that it flies.
    pub fn facing(&self) -> Facing {
        self.facing
    }
}

impl World {
    pub(super) fn gun(&self, side: Side) -> Gun {
        match side {
            Side::Enemy(kind) => Gun::of_enemy(kind, &self.rules),
            Side::Player(seat) => Gun::of_player(self.seats[seat].standing.stars, &self.rules),
        }
    }

    pub(super) fn can_fire(&self, index: usize) -> bool {
        let tank = &self.fleet.tanks[index];
        tank.reload == 0 && tank.in_flight < self.gun(tank.side).bullets
    }

    pub(super) fn fire(&mut self, index: usize, reload: i32) {
        let Gun { speed, heavy, .. } = self.gun(self.fleet.tanks[index].side);
        let id = self.new_id();
        let tank = &mut self.fleet.tanks[index];
        tank.reload = reload;
        tank.in_flight += 1;
        let (owner, side, facing) = (tank.id, tank.side, tank.facing);
        let pos = tank.muzzle(facing).origin();
        let bullet = Bullet {
            id,
            owner,
            side,
            pos,
            facing,
            speed,
            heavy,
            left: 0,
            swept: Rect::default(),
            at_wall: false,
            spent: false,
        };
        self.bullets.push(bullet);
        self.report(EventKind::Shot(side), bullet.nose());
    }

    /// Flies every bullet in strides no longer than the thinnest wall, so that none tunnels.
    pub(super) fn fly_bullets(&mut self) {
        for bullet in &mut self.bullets {
            bullet.left = bullet.speed;
        }
        while self.bullets.iter().any(|bullet| bullet.left > 0) {
            self.stride();
            self.cancel_bullets();
            for index in 0..self.bullets.len() {
                if !self.bullets[index].spent {
                    self.bullets[index].spent = self.strike(self.bullets[index]);
                }
            }
            self.bullets.retain(|bullet| {
                if bullet.spent
                    && let Some(tank) = self.fleet.by_id(bullet.owner)
                {
                    tank.in_flight -= 1;
                }
                !bullet.spent
            });
        }
    }

    fn stride(&mut self) {
        for bullet in &mut self.bullets {
            let (from, facing) = (bullet.body(), bullet.facing);
            let wanted = bullet.left.min(BULLET);
            bullet.left -= wanted;
            let distance = self.field.range(from, facing, wanted);
            bullet.at_wall = distance < wanted;
            bullet.pos = bullet.pos + facing.step() * distance;
            bullet.swept = from.union(bullet.body());
        }
    }

    fn cancel_bullets(&mut self) {
        for index in 0..self.bullets.len() {
            let own = &self.bullets[index];
            if own.spent || own.side.seat().is_none() {
                continue;
            }
            let met = self
                .bullets
                .iter()
                .position(|other| other.swept.overlaps(own.swept) && !other.spent && other.side != own.side);
            if let Some(other) = met {
                self.report(EventKind::BulletsCancelled, own.nose());
                self.bullets[index].spent = true;
                self.bullets[other].spent = true;
            }
        }
    }

    /// Lets `bullet` hit what it reached in its last stride, and gives whether that stopped it.
    fn strike(&mut self, bullet: Bullet) -> bool {
        let mut nearest: Option<(i32, usize)> = None;
        self.fleet.overlapping(bullet.swept, |index, tank| {
            let same_side = tank.side.seat() == bullet.side.seat();
            if !same_side && tank.sparkle == 0 {
                let hit = (bullet.facing.along(tank.pos), index);
                nearest = Some(nearest.map_or(hit, |other| other.min(hit)));
            }
        });
        match nearest {
            Some((_, index)) => self.hit_tank(index, &bullet),
            None if bullet.at_wall => self.hit_wall(&bullet),
            None => return false,
        }
        true
    }

    fn hit_tank(&mut self, index: usize, bullet: &Bullet) {
        let tank = &mut self.fleet.tanks[index];
        if tank.shield > 0 {
            return self.report(EventKind::Deflected, bullet.nose());
        }
        if let (Side::Player(seat), Side::Player(_), Mode::Defend) = (tank.side, bullet.side, self.mode) {
            tank.stun = self.rules.stun_time;
            return self.report(EventKind::Stunned(seat), bullet.nose());
        }
        tank.hits -= 1;
        let (side, hits_left, centre) = (tank.side, tank.hits, tank.centre());
        if std::mem::take(&mut tank.carrier) {
            self.drop_pickup(bullet.side);
        }
        if hits_left > 0 {
            return self.report(EventKind::Hit(side), bullet.nose());
        }
        self.destroy(index, bullet.side);
        if let Side::Player(seat) = bullet.side {
            let points = match side {
                Side::Enemy(kind) => {
                    self.seats[seat].kills[kind as usize] += 1;
                    Stats::of(kind, &self.rules).points
                }
                Side::Player(_) => self.rules.rival_points,
            };
            self.award(seat, points, centre);
        }
    }

    /// Takes the tank `index` off the field at once, so that no second bullet can hit it.
    pub(super) fn destroy(&mut self, index: usize, by: Side) {
        let tank = self.fleet.remove(index);
        self.report(EventKind::Destroyed { tank: tank.side, by }, tank.centre());
        match tank.side {
            Side::Player(seat) => self.lose_life(seat),
            Side::Enemy(_) => self.waves.alive -= 1,
        }
    }

    fn hit_wall(&mut self, bullet: &Bullet) {
        let (facing, nose) = (bullet.facing, bullet.nose());
        let tip = bullet.body().ahead(facing, 1).cells(LANE);
        let base = self.field.bases().iter().position(|&base| Rect::square(base, 2).overlaps(tip));
        if let (Some(base), Mode::Defend) = (base, self.mode) {
            self.fallen_base = Some((base, bullet.side));
            let centre = (self.field.bases()[base] + Point::new(1, 1)) * LANE;
            return self.report(EventKind::BaseDestroyed(bullet.side), centre);
        }

        // The strip is centred on the nearest lane, so the hole is one that a tank can drive into.
        let lane = (nose + Point::new(LANE / 2, LANE / 2)).cell(LANE) * LANE;
        let face = if facing.is_horizontal() {
            Rect::new(nose.x, lane.y - LANE, 0, TANK)
        } else {
            Rect::new(lane.x - LANE, nose.y, TANK, 0)
        };
        let strip = |depth_px: i32| face.ahead(facing, depth_px * SUB);
        let Damage { brick: brick_depth, steel: steel_depth } = Damage::of(bullet.heavy, &self.rules);
        // From the middle of a quarter, a strip of a quarter's depth would reach into the next.
        let mid_quarter = facing.along(nose).rem_euclid(LANE) / SUB;
        let steel_depth = (steel_depth + QUARTER - 1) / QUARTER * QUARTER - mid_quarter;
        let brick = self.field.break_brick(strip(brick_depth).cells(BULLET));
        let steel = steel_depth > 0 && self.field.break_steel(strip(steel_depth).cells(LANE));
        let kind = match (steel, brick) {
            (true, _) => EventKind::SteelBroken,
            (false, true) => EventKind::BrickBroken,
            (false, false) => EventKind::Deflected,
        };
        self.report(kind, nose);
    }
}
