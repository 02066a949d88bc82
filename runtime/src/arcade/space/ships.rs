//! Ships: flight, shots, damage and refills.

use super::body::{Body, SUB, dot, heading, length, offset, per_tick, scaled};
use super::{SharedState, Space};
use crate::arcade::seated_mut;
use crate::tanks::Side;
use crate::{EventKind, Input, Inputs, MAX_SEATS, Point, Rect, TICKS_PER_SECOND, Tile};
use serde::{Deserialize, Serialize};

const SECOND: i32 = TICKS_PER_SECOND as i32;
const SHIP_RADIUS: i32 = 11 * SUB;
const SHOT_RADIUS: i32 = 2 * SUB;
const REFILL_RADIUS: i32 = 14 * SUB;
/// How many random places are tried for a refill before it is skipped.
const REFILL_TRIES: usize = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Ship {
    pub body: Body,
    /// Clockwise from up in 1/60 degree, so that a rate a second is exactly a tick's turn.
    pub turn: i32,
    pub thrusts: bool,
    pub health: i32,
    pub ammo: i32,
    pub reload: i32,
    pub shield: i32,
    pub score: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Shot {
    pub id: u32,
    pub body: Body,
    pub seat: usize,
    /// Ticks until the shot vanishes.
    pub ticks: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Refill {
    pub id: u32,
    pub body: Body,
    /// Whether the refill gives health. Otherwise it gives ammunition.
    pub heals: bool,
}

fn is_open(shared: &SharedState, quarters: Rect) -> bool {
    quarters.points().all(|at| shared.tile(at).is_some_and(|tile| !tile.info().blocks_bullets))
}

impl Refill {
    pub fn is_in_the_open(&self, shared: &SharedState) -> bool {
        is_open(shared, Rect::square(self.body.pos.cell(super::CELL) - Point::new(1, 1), 2))
    }
}

impl Ship {
    /// The ship of `seat` on its spawn, or on the nearest open place if that is in a wall.
    pub fn launch(seat: usize, shared: &mut SharedState) -> Self {
        let (home, rules) = (shared.home(seat), &shared.rules);
        let fits = |at: &Point| is_open(shared, Rect::square(*at, 2));
        let nearest = || shared.field.nodes().points().filter(fits).min_by_key(|at| at.distance(home.at));
        let ship = Self {
            body: Body::on(Some(home.at).filter(fits).or_else(nearest).unwrap_or(home.at), SHIP_RADIUS),
            turn: i32::from(home.facing.angle()) * SECOND,
            health: rules.ship_health,
            ammo: rules.ship_ammo,
            shield: rules.ship_shield,
            ..Self::default()
        };
        shared.report(EventKind::Spawned(Side::Player(seat)), ship.body.pixel());
        ship
    }

    pub fn degrees(&self) -> i32 {
        self.turn / SECOND
    }

    fn steer(&mut self, shared: &SharedState, input: Input) {
        let (rules, mut velocity) = (&shared.rules, self.body.velocity);
        let way = i32::from(input.has(Input::RIGHT)) - i32::from(input.has(Input::LEFT));
        self.turn = (self.turn + way * rules.ship_turn).rem_euclid(360 * SECOND);
        let push = (per_tick(rules.ship_thrust) + SECOND / 2) / SECOND;
        self.thrusts = input.has(Input::UP);
        if self.thrusts {
            velocity = velocity + heading(self.degrees(), push);
        }
        let top = per_tick(rules.ship_speed);
        if input.has(Input::DOWN) || dot(velocity, velocity) > i64::from(top).pow(2) {
            let speed = length(velocity).max(1);
            let wanted = if input.has(Input::DOWN) { speed - push / 2 } else { speed };
            velocity = scaled(velocity, wanted.clamp(0, top), speed);
        }
        self.body.velocity = velocity;
    }

    /// Takes one hit, unless it is shielded, and gives whether that destroyed it.
    pub fn hurt(&mut self, shared: &mut SharedState, seat: usize, by: usize) -> bool {
        if self.shield > 0 {
            shared.report(EventKind::Deflected, self.body.pixel());
            return false;
        }
        (self.health, self.shield) = (self.health - 1, shared.rules.ship_shield);
        match self.health {
            0 => shared.report_death(seat, by, self.body.pixel()),
            _ => shared.report(EventKind::Hit(Side::Player(seat)), self.body.pixel()),
        }
        self.health == 0
    }
}

impl Space {
    pub(super) fn fly_ships(&mut self, shared: &mut SharedState, inputs: &Inputs) {
        for (seat, ship) in seated_mut(&mut self.ships).filter(|(_, ship)| ship.health > 0) {
            ship.reload -= i32::from(ship.reload > 0);
            ship.shield -= i32::from(ship.shield > 0);
            ship.steer(shared, inputs[seat]);
            if ship.body.drift(shared, self.size) == Some(Tile::Brick) {
                ship.body.velocity = scaled(ship.body.velocity, 1, 2);
            }
            if inputs[seat].has(Input::FIRE) && ship.reload == 0 && ship.ammo > 0 {
                (ship.ammo, ship.reload) = (ship.ammo - 1, shared.rules.ship_reload);
                // The shot starts in the ship's middle, so that it cannot start beyond a wall.
                let velocity = heading(ship.degrees(), per_tick(shared.rules.shot_speed));
                let body = Body { velocity, radius: SHOT_RADIUS, ..ship.body };
                self.shots.push(Shot { id: shared.new_id(), body, seat, ticks: shared.rules.shot_time });
                shared.report(EventKind::Shot(Side::Player(seat)), body.pixel());
            }
            for slot in &mut self.refills {
                let Some(refill) = slot.take_if(|refill| refill.body.touches(&ship.body, self.size)) else { continue };
                match refill.heals {
                    true => ship.health = (ship.health + shared.rules.refill_health).min(shared.rules.ship_health),
                    false => ship.ammo = (ship.ammo + shared.rules.refill_ammo).min(shared.rules.ship_ammo),
                }
                shared.report(EventKind::Collected(seat), refill.body.pixel());
            }
        }
        self.bump_ships();
    }

    /// Two ships that fly into each other swap velocities, unharmed.
    fn bump_ships(&mut self) {
        for seat in 1..MAX_SEATS {
            let (earlier, [Some(own), ..]) = self.ships.split_at_mut(seat) else { continue };
            for other in earlier.iter_mut().flatten().filter(|other| other.health > 0 && own.health > 0) {
                let (a, b) = (&mut own.body, &mut other.body);
                if a.touches(b, self.size) && dot(offset(a.pos, b.pos, self.size), a.velocity - b.velocity) > 0 {
                    std::mem::swap(&mut a.velocity, &mut b.velocity);
                }
            }
        }
    }

    pub(super) fn fly_shots(&mut self, shared: &mut SharedState) {
        // A ship that falls to one shot still stops the others of this tick, whoever fired first.
        let targets = self.ships.map(|ship| ship.filter(|ship| ship.health > 0).map(|ship| ship.body));
        let mut shots = std::mem::take(&mut self.shots);
        shots.retain_mut(|shot| {
            shot.ticks -= 1;
            match shot.body.drift(shared, self.size) {
                Some(Tile::Brick) => return false,
                Some(_) => shared.report(EventKind::Deflected, shot.body.pixel()),
                None => {}
            }
            let hits = |body: &Body| body.touches(&shot.body, self.size);
            let points = if let Some(index) = self.rocks.iter().position(|rock| hits(&rock.body)) {
                self.split_rock(shared, index);
                shared.rules.asteroid_points
            } else if let Some(seat) =
                (0..MAX_SEATS).find(|&seat| seat != shot.seat && targets[seat].as_ref().is_some_and(hits))
            {
                let ship = self.ships[seat].as_mut().filter(|ship| ship.health > 0);
                if ship.is_some_and(|ship| ship.hurt(shared, seat, shot.seat)) { shared.rules.ship_points } else { 0 }
            } else {
                return shot.ticks > 0;
            };
            if let Some(ship) = &mut self.ships[shot.seat] {
                ship.score = ship.score.saturating_add(points as u32);
            }
            false
        });
        self.shots = shots;
    }

    pub(super) fn drop_refill(&mut self, shared: &mut SharedState) {
        let interval = shared.rules.refill_interval as u32;
        if !shared.tick.is_multiple_of(interval) {
            return;
        }
        let (number, nodes, id) = ((shared.tick / interval) as usize, shared.field.nodes(), shared.new_id());
        let slot = number % self.refills.len();
        self.refills[slot] = (0..REFILL_TRIES).find_map(|_| {
            let at = Point::new(shared.random.below(nodes.w), shared.random.below(nodes.h));
            Some(Refill { id, body: Body::on(at, REFILL_RADIUS), heals: slot == 0 })
                .filter(|new| new.is_in_the_open(shared))
        });
    }
}
