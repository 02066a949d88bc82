//! What the three games share: terrain, clock, generator, events and the outcome.

use crate::effect::Effect;
use crate::tanks::{Field, Side};
use crate::*;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct SharedState {
    pub mode: Mode,
    pub rules: Rules,
    pub field: Field,
    pub random: Random,
    /// How many seats play.
    pub seats: usize,
    pub tick: u32,
    pub outcome: Outcome,
    pub winner: Option<usize>,
    pub events: Vec<Event>,
    /// The player spawns.
    homes: Vec<Spawn>,
    effects: VecDeque<Effect>,
    /// The tick that animations follow, which runs on after the outcome.
    clock: u32,
    last_id: u32,
}

/// The [`Draw::id`] of what `seat` steers.
pub(super) fn seat_id(seat: usize) -> u32 {
    seat as u32 + 1
}

impl SharedState {
    pub fn new(setup: &Setup) -> Self {
        Self {
            mode: setup.map.mode,
            rules: setup.rules.clamped(),
            field: Field::new(&setup.map),
            random: Random::new(setup.seed, 0),
            seats: 0,
            tick: 0,
            outcome: Outcome::Playing,
            winner: None,
            events: Vec::with_capacity(32),
            homes: setup.map.spawns_of(SpawnKind::Player).take(MAX_SEATS).copied().collect(),
            effects: VecDeque::with_capacity(64),
            clock: 0,
            last_id: seat_id(MAX_SEATS),
        }
    }

    /// Moves the clocks on, and gives whether there is a tick to play.
    pub fn begin_tick(&mut self) -> bool {
        self.events.clear();
        self.clock = self.clock.wrapping_add(1);
        while self.effects.pop_front_if(|effect| effect.is_over(self.clock)).is_some() {}
        let playing = self.outcome == Outcome::Playing;
        self.tick = self.tick.saturating_add(playing.into());
        playing
    }

    /// The spawn of `seat`. One that the map lacks is made up near a corner, so that every map can be played.
    pub fn home(&self, seat: usize) -> Spawn {
        self.homes.get(seat).copied().unwrap_or_else(|| {
            let Rect { w, h, .. } = self.field.ground().bounds();
            let (x, y) = [(2, h - 4), (w - 4, 2), (2, 2), (w - 4, h - 4)][seat];
            let facing = [Facing::Up, Facing::Down, Facing::Right, Facing::Left][seat];
            Spawn { kind: SpawnKind::Player, at: Point::new(x, y), facing }
        })
    }

    pub fn tile(&self, quarter: Point) -> Option<Tile> {
        self.field.ground().get(quarter).map(|cell| cell.tile)
    }

    pub fn new_id(&mut self) -> u32 {
        self.last_id = self.last_id.wrapping_add(1);
        self.last_id
    }

    /// Reports an event at the pixel `at`.
    pub fn report(&mut self, kind: EventKind, at: Point) {
        let event = Event { kind, at };
        self.events.push(event);
        let effect = Effect::of(event, self.clock, || self.new_id());
        self.effects.extend(effect);
    }

    /// Reports that `seat` was destroyed `by` a seat, which is its own for a crash.
    pub fn report_death(&mut self, seat: usize, by: usize, at: Point) {
        self.report(EventKind::Destroyed { tank: Side::Player(seat), by: Side::Player(by) }, at);
    }

    /// Reports an event of the whole match.
    pub fn announce(&mut self, kind: EventKind) {
        let half = self.field.ground().bounds() * (QUARTER / 2);
        self.report(kind, Point::new(half.w, half.h));
    }

    pub fn end(&mut self, outcome: Outcome, winner: Option<usize>) {
        (self.outcome, self.winner) = (outcome, winner.filter(|_| self.seats > 1));
        self.announce(EventKind::Ended(outcome));
    }

    /// Ends the match for the seat with the best of `scores`, or in a draw if two share it.
    pub fn end_for_best(&mut self, scores: impl Iterator<Item = (usize, u32)> + Clone) {
        let best = scores.clone().map(|(_, score)| score).max();
        let mut leaders = scores.filter(|&(_, score)| Some(score) == best);
        match (leaders.next(), leaders.next()) {
            (Some((seat, _)), None) => self.end(Outcome::Won, Some(seat)),
            _ => self.end(Outcome::Draw, None),
        }
    }

    /// The HUD's clock for a match of `ticks`.
    pub fn time_left(&self, ticks: i32) -> Stat {
        let value = (ticks as u32).saturating_sub(self.tick).div_ceil(TICKS_PER_SECOND);
        Stat { seat: None, counter: Counter::SecondsLeft, value }
    }

    /// Fills `scene` with the terrain, then what `game` draws, then the explosions.
    pub fn draw(&self, scene: &mut Scene, game: impl FnOnce(&mut Scene)) {
        scene.reset(self.clock);
        scene.ground.copy_from(self.field.ground());
        scene.ground.set_floor(self.mode.info().floor);
        game(scene);
        scene.above.extend(self.effects.iter().filter_map(|effect| effect.draw(self.clock)));
    }

    /// A looping `sprite` with its middle on the pixel `centre`.
    pub fn sprite(&self, id: u32, sprite: Sprite, centre: Point, angle: u16) -> Draw {
        let at = centre - Point::new(TILE / 2, TILE / 2);
        Draw { phase: Phase::after(self.clock), angle, ..Draw::new(id, sprite, at) }
    }
}
