//! The space shooter: ships, their shots and asteroids on a map whose edges wrap.

mod body;
mod bot;
mod draw;
mod rocks;
mod ships;

pub(super) use bot::Course;

use super::shared::SharedState;
use super::{ArcadeGame, BotState, seated};
use crate::hash::Fnv;
use crate::{Actor, Input, Inputs, MAX_SEATS, Map, Outcome, Point, Rect, Scene, Spawn, SpawnKind, TILE};
use body::CELL;
use rocks::Rock;
use serde::{Deserialize, Serialize};
use ships::{Refill, Ship, Shot};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Space {
    /// The map's width and height, in the units of a position.
    size: Point,
    ships: [Option<Ship>; MAX_SEATS],
    shots: Vec<Shot>,
    rocks: Vec<Rock>,
    /// The enemy spawns, and how many asteroids have come from them.
    vents: Arc<[Spawn]>,
    sent: u32,
    /// A new refill takes the place of the oldest.
    refills: [Option<Refill>; 3],
}

impl Space {
    pub fn new(map: &Map) -> Self {
        let bounds = map.terrain.bounds();
        Self {
            size: Point::new(bounds.w, bounds.h) * CELL,
            ships: [None; MAX_SEATS],
            shots: Vec::with_capacity(32),
            rocks: Vec::with_capacity(64),
            vents: map.spawns_of(SpawnKind::Enemy).copied().collect(),
            sent: 0,
            refills: [None; 3],
        }
    }

    fn flying(&self) -> impl Iterator<Item = (usize, &Ship)> {
        seated(&self.ships).filter(|(_, ship)| ship.health > 0)
    }

    fn judge(&self, shared: &mut SharedState) {
        let mut flying = self.flying();
        match (flying.next(), flying.next()) {
            (None, _) => shared.end(if shared.seats > 1 { Outcome::Draw } else { Outcome::Lost }, None),
            (Some((seat, _)), None) if shared.seats > 1 => shared.end(Outcome::Won, Some(seat)),
            _ if shared.tick >= shared.rules.space_time as u32 => {
                shared.end_for_best(seated(&self.ships).map(|(seat, ship)| (seat, ship.score)));
            }
            _ => {}
        }
    }
}

impl ArcadeGame for Space {
    fn join(&mut self, shared: &mut SharedState, seat: usize) {
        self.ships[seat] = Some(Ship::launch(seat, shared));
    }

    fn refresh(&mut self, shared: &mut SharedState) {
        for refill in &mut self.refills {
            refill.take_if(|refill| !refill.is_in_the_open(shared));
        }
    }

    fn step(&mut self, shared: &mut SharedState, inputs: &Inputs) {
        self.fly_ships(shared, inputs);
        self.drift_rocks(shared);
        self.fly_shots(shared);
        self.send_rock(shared);
        self.drop_refill(shared);
        self.judge(shared);
    }

    fn draw(&self, shared: &SharedState, scene: &mut Scene) {
        draw::draw(self, shared, scene);
    }

    fn digest(&self, hash: &mut Fnv) {
        hash.ints(&[self.sent as i32, self.shots.len() as i32, self.rocks.len() as i32]);
        for (seat, ship) in seated(&self.ships) {
            let counts = [seat as i32, ship.turn, ship.health, ship.ammo, ship.reload, ship.shield, ship.score as i32];
            ship.body.digest(hash).ints(&counts);
        }
        for shot in &self.shots {
            shot.body.digest(hash).ints(&[shot.seat as i32, shot.ticks]);
        }
        for rock in &self.rocks {
            rock.body.digest(hash);
        }
        for (slot, refill) in seated(&self.refills) {
            refill.body.digest(hash).bytes(&[slot as u8, refill.heals.into()]);
        }
    }

    fn actor(&self, seat: usize) -> Option<(Actor, u32)> {
        let ship = self.ships.get(seat)?.as_ref()?;
        let area = Rect::square(ship.body.pixel() - Point::new(TILE / 2, TILE / 2), TILE);
        Some((Actor { seat, area, angle: ship.degrees() as u16, alive: ship.health > 0, length: None }, ship.score))
    }

    fn bot_input(&self, shared: &SharedState, seat: usize, bot: &mut BotState) -> Input {
        self.ships[seat].map_or(Input::IDLE, |ship| bot::bot_input(self, shared, seat, &ship, bot))
    }
}
