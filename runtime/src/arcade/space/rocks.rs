//! Asteroids: they come from the enemy spawns, drift, and split.

use super::body::{Body, SUB, heading, per_tick, scaled};
use super::{SharedState, Space};
use crate::arcade::seated_mut;
use crate::{EventKind, Point};
use serde::{Deserialize, Serialize};

/// The radius of each size, largest first.
const RADII: [i32; 3] = [14 * SUB, 10 * SUB, 6 * SUB];
/// A spawn sends no asteroid while a ship is this near to it.
const CLEARANCE: i32 = 40 * SUB;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Rock {
    pub id: u32,
    pub body: Body,
    /// How many times this asteroid has been split.
    pub splits: usize,
}

impl Space {
    pub(super) fn send_rock(&mut self, shared: &mut SharedState) {
        let rules = &shared.rules;
        let is_due = (shared.tick - 1).is_multiple_of(rules.asteroid_interval as u32);
        if !is_due || self.vents.is_empty() || self.rocks.len() >= rules.max_asteroids as usize {
            return;
        }
        let vent = self.vents[self.sent as usize % self.vents.len()];
        self.sent = self.sent.wrapping_add(1);
        if self.flying().any(|(_, ship)| ship.body.touches(&Body::on(vent.at, CLEARANCE), self.size)) {
            return;
        }
        let degrees = i32::from(vent.facing.angle()) + shared.random.below(91) - 45;
        let body = Body { velocity: heading(degrees, per_tick(rules.asteroid_speed)), ..Body::on(vent.at, RADII[0]) };
        self.rocks.push(Rock { id: shared.new_id(), body, splits: 0 });
    }

    pub(super) fn drift_rocks(&mut self, shared: &mut SharedState) {
        for rock in &mut self.rocks {
            rock.body.drift(shared, self.size);
        }
        let mut ships = self.ships;
        // A shielded ship passes through, or the pieces would hit it again at once.
        for (seat, ship) in seated_mut(&mut ships).filter(|(_, ship)| ship.health > 0 && ship.shield == 0) {
            if let Some(index) = self.rocks.iter().position(|rock| rock.body.touches(&ship.body, self.size)) {
                ship.hurt(shared, seat, seat);
                self.ships[seat] = Some(*ship);
                self.split_rock(shared, index);
            }
        }
    }

    /// Replaces an asteroid with two smaller, faster ones that veer to either side; the smallest just goes.
    pub(super) fn split_rock(&mut self, shared: &mut SharedState, index: usize) {
        let Rock { body, splits, .. } = self.rocks.remove(index);
        shared.report(EventKind::AsteroidBroken, body.pixel());
        let Some(&radius) = RADII.get(splits + 1) else { return };
        for side in [-1, 1] {
            let aside =
                scaled(Point::new(-body.velocity.y, body.velocity.x), side * (40 + shared.random.below(61)), 100);
            let body = Body { velocity: body.velocity + aside, radius, ..body };
            self.rocks.push(Rock { id: shared.new_id(), body, splits: splits + 1 });
        }
    }
}
