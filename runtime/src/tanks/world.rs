//! The whole state of a tank match, and the order of things in a tick.

use super::fleet::Fleet;
use super::players::Seat;
use super::waves::Waves;
use super::{Bullet, Field, Pickup, Routes, SUB, Side, Tank};
use crate::effect::Effect;
use crate::{
    Actor, Change, Event, EventKind, Ground, Input, MAX_SEATS, Mode, Outcome, Point, Random, Rules, Setup, Spawn,
    SpawnKind, Standing, Tile,
};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::sync::Arc;

/// A tank match. [`Game`](crate::Game) wraps it and documents the methods that they share.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct World {
    pub(super) rules: Rules,
    pub(super) mode: Mode,
    pub(super) tick: u32,
    pub(super) outcome: Outcome,
    pub(super) random: Random,
    pub(super) last_id: u32,
    pub(super) field: Field,
    pub(super) routes: Arc<Routes>,
    pub(super) fleet: Fleet,
    pub(super) bullets: Vec<Bullet>,
    pub(super) seats: [Seat; MAX_SEATS],
    /// The player spawns.
    pub(super) homes: Vec<Spawn>,
    /// The middle of each seat's tank in this tick, for enemies to hunt.
    pub(super) targets: [Option<Point>; MAX_SEATS],
    pub(super) waves: Waves,
    pub(super) pickup: Option<Pickup>,
    pub(super) freeze: i32,
    pub(super) shovel: i32,
    /// Walls that wait for a tank to leave.
    pub(super) unbuilt: Vec<(Point, Tile)>,
    /// The index of the base that was destroyed, and whose bullet did it.
    pub(super) fallen_base: Option<(usize, Side)>,
    events: Vec<Event>,
    pub(super) effects: VecDeque<Effect>,
    /// The tick that animations follow, which runs on after the outcome.
    pub(super) clock: u32,
}

impl World {
    /// The match at tick 0.
    pub fn new(setup: &Setup) -> Self {
        let (map, rules) = (&setup.map, setup.rules.clamped());
        let field = Field::new(map);
        let waves = Waves::new(map);
        let enemies = (rules.max_enemies + rules.enemies_per_player * 3).min(waves.total) as usize;
        // Room for the busiest tick up front, so that a match in progress does not allocate.
        let bullets =
            enemies * rules.enemy_bullets as usize + MAX_SEATS * rules.star_bullets.max(rules.player_bullets) as usize;
        let routes = if waves.total > 0 { Routes::to_bases(&field) } else { Routes::default() };
        let mut world = Self {
            rules,
            mode: map.mode,
            tick: 0,
            outcome: Outcome::Playing,
            random: Random::new(setup.seed, 0),
            last_id: field.bases().len() as u32,
            routes: Arc::new(routes),
            field,
            fleet: Fleet::new(map.terrain.width(), map.terrain.height(), enemies + MAX_SEATS),
            bullets: Vec::with_capacity(bullets),
            seats: Default::default(),
            homes: map.spawns_of(SpawnKind::Player).take(MAX_SEATS).copied().collect(),
            targets: [None; MAX_SEATS],
            waves,
            pickup: None,
            freeze: 0,
            shovel: 0,
            unbuilt: Vec::with_capacity(16),
            fallen_base: None,
            events: Vec::with_capacity(2 * bullets + enemies + 16),
            effects: VecDeque::with_capacity(4 * bullets + enemies),
            clock: 0,
        };
        for (seat, &carried) in setup.carried.iter().enumerate().take(setup.seats.max(1)) {
            world.join(seat, carried);
        }
        world.respawn_players();
        world.send_waves();
        world
    }

    /// Plays one tick.
    pub fn step(&mut self, inputs: &[Input]) -> &[Event] {
        self.events.clear();
        self.age_effects();
        if self.outcome != Outcome::Playing {
            return &self.events;
        }
        self.tick = self.tick.saturating_add(1);
        for index in 0..self.fleet.tanks.len() {
            let tank = &mut self.fleet.tanks[index];
            tank.reload -= i32::from(tank.reload > 0);
            match tank.side {
                Side::Player(seat) => {
                    self.targets[seat] = Some(tank.centre());
                    self.control(index, seat, inputs.get(seat).copied().unwrap_or_default());
                }
                Side::Enemy(kind) => self.think(index, kind),
            }
        }
        // Bullets fly before tanks drive, so a point-blank shot hits however fast its target is.
        self.fly_bullets();
        self.drive();
        self.run_timers();
        self.collect_pickup();
        self.respawn_players();
        self.send_waves();
        self.judge();
        &self.events
    }

    fn judge(&mut self) {
        let playing = self.seats.iter().filter(|seat| seat.joined).count();
        let alive = self.seats.iter().filter(|seat| seat.standing.lives > 0).count();
        self.outcome = match self.mode {
            Mode::Versus if playing > 1 && alive == 0 => Outcome::Draw,
            Mode::Versus if playing > 1 && alive == 1 => Outcome::Won,
            _ if alive == 0 || self.fallen_base.is_some() => Outcome::Lost,
            Mode::Defend if self.waves.total > 0 && self.waves.left() == 0 => Outcome::Won,
            _ => return,
        };
        let middle = self.field.ground().bounds() * (super::LANE / 2);
        self.report(EventKind::Ended(self.outcome), Point::new(middle.w, middle.h));
    }

    /// Changes the match from outside.
    pub fn apply(&mut self, change: &Change) {
        match change {
            _ if self.outcome != Outcome::Playing => {}
            Change::Join(seat) => self.join(*seat, None),
            Change::Paint(quarters) => {
                for &(quarter, tile) in quarters {
                    self.build(quarter, tile);
                }
                if self.waves.total > 0 {
                    self.routes = Arc::new(Routes::to_bases(&self.field));
                }
            }
        }
    }

    pub(super) fn new_id(&mut self) -> u32 {
        self.last_id = self.last_id.wrapping_add(1);
        self.last_id
    }

    /// Reports an event at `pos`, in 1/60 px.
    pub(super) fn report(&mut self, kind: EventKind, pos: Point) {
        let event = Event { kind, at: pos.cell(SUB) };
        self.events.push(event);
        self.start_effect(event);
    }

    /// What happened in the last tick.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// How many ticks have been played.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// Which game this is.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// The rules in force.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// How the match stands.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// The seat that won a `Versus` match.
    pub fn winner(&self) -> Option<usize> {
        let decided = self.mode.is_contest() && self.outcome == Outcome::Won;
        self.seats.iter().position(|seat| decided && seat.standing.lives > 0)
    }

    /// The lives, score and stars of `seat`, or `None` if it does not play.
    pub fn standing(&self, seat: usize) -> Option<Standing> {
        self.seats.get(seat).filter(|seat| seat.joined).map(|seat| seat.standing)
    }

    /// The terrain as it stands.
    pub fn ground(&self) -> &Ground {
        self.field.ground()
    }

    /// The terrain and bases as tanks and bullets meet them.
    pub fn field(&self) -> &Field {
        &self.field
    }

    /// The tanks on the field, oldest first. Sparkles are not among them.
    pub fn tanks(&self) -> impl Iterator<Item = &Tank> {
        self.fleet.tanks.iter().filter(|tank| tank.sparkle == 0)
    }

    /// The tank of `seat`, while it has one.
    pub fn player(&self, seat: usize) -> Option<&Tank> {
        self.fleet.tanks.iter().find(|tank| tank.side == Side::Player(seat))
    }

    /// The tank of `seat` in the form that all modes share.
    pub fn actor(&self, seat: usize) -> Option<Actor> {
        self.player(seat).map(|tank| Actor {
            seat,
            area: tank.rect(),
            angle: tank.facing.angle(),
            alive: true,
            length: None,
        })
    }

    /// The bullets in flight, oldest first.
    pub fn bullets(&self) -> &[Bullet] {
        &self.bullets
    }

    /// The pickup that lies on the field.
    pub fn pickup(&self) -> Option<&Pickup> {
        self.pickup.as_ref()
    }

    /// Whether a base has been destroyed.
    pub fn base_destroyed(&self) -> bool {
        self.fallen_base.is_some()
    }

    /// Whose bullet destroyed a base, if one has been destroyed.
    pub fn base_destroyed_by(&self) -> Option<Side> {
        self.fallen_base.map(|(_, side)| side)
    }

    /// How many enemies are on the field or still to come.
    pub fn enemies_left(&self) -> u32 {
        self.waves.left() as u32
    }
}
