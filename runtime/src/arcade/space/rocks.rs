//! Asteroids: they come from the enemy spawns, drift, and split.

use super::body::{Body, SUB, heading, per_tick, scaled};
use super::{Court, Space};
use crate::arcade::seated_mut;
use crate::{EventKind, Point};
use serde::{Deserialize, Serialize};

/// The radius of each size, largest first.
const RADII: [i32; 3] = [14 * SUB, 10 * SUB, 6 * SUB];
/// How near to a spawn a ship holds its asteroid back.
const CLEARANCE: i32 = 40 * SUB;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Rock {
    pub id: u32,
    pub body: Body,
    /// How often it has been split.
    pub splits: usize,
}

impl Space {
    pub(super) fn send_rock(&mut self, court: &mut Court) {
        let rules = &court.rules;
        let is_due = (court.tick - 1).is_multiple_of(rules.asteroid_interval as u32);
        if !is_due || self.vents.is_empty() || self.rocks.len() >= rules.max_asteroids as usize {
            return;
        }
        let vent = self.vents[self.sent as usize % self.vents.len()];
        self.sent = self.sent.wrapping_add(1);
        if self.flying().any(|(_, ship)| ship.body.touches(&Body::on(vent.at, CLEARANCE), self.size)) {
            return;
        }
        let degrees = i32::from(vent.facing.angle()) + court.random.below(91) - 45;
        let body = Body { velocity: heading(degrees, per_tick(rules.asteroid_speed)), ..Body::on(vent.at, RADII[0]) };
        self.rocks.push(Rock { id: court.new_id(), body, splits: 0 });
    }

    pub(super) fn drift_rocks(&mut self, court: &mut Court) {
        self.rocks.iter_mut().for_each(|rock| _ = rock.body.drift(court, self.size));
        let mut ships = self.ships;
        // A shielded ship passes through, or the pieces would hit it again at once.
        for (seat, ship) in seated_mut(&mut ships).filter(|(_, ship)| ship.health > 0 && ship.shield == 0) {
            if let Some(index) = self.rocks.iter().position(|rock| rock.body.touches(&ship.body, self.size)) {
                ship.hurt(court, seat, seat);
                self.ships[seat] = Some(*ship);
                self.split_rock(court, index);
            }
        }
    }

    /// Replaces an asteroid with two smaller, faster ones that veer to either side; the smallest just goes.
    pub(super) fn split_rock(&mut self, court: &mut Court, index: usize) {
        let Rock { body, splits, .. } = self.rocks.remove(index);
        court.report(EventKind::AsteroidBroken, body.pixel());
        let Some(&radius) = RADII.get(splits + 1) else { return };
        for side in [-1, 1] {
            let aside =
                scaled(Point::new(-body.velocity.y, body.velocity.x), side * (40 + court.random.below(61)), 100);
            let body = Body { velocity: body.velocity + aside, radius, ..body };
            self.rocks.push(Rock { id: court.new_id(), body, splits: splits + 1 });
        }
    }
}
