//! Seats: their controls, lives, score and respawns.

use super::{LANE, SUB, Side, TANK, Tank, World};
use crate::{EnemyKind, EventKind, Facing, Input, MAX_SEATS, Point, Rect, Spawn, SpawnKind, Standing};
use serde::{Deserialize, Serialize};

/// Ticks between tries while there is no room for a tank anywhere near its spawn.
const RETRY: i32 = 10;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Seat {
    pub joined: bool,
    /// The seat came to this level with no life left, so it does not raise the number of enemies.
    pub watching: bool,
    pub standing: Standing,
    /// Ticks until its next tank, while it has lives but no tank.
    pub respawn: Option<i32>,
    pub held: Input,
    pub kills: [u32; EnemyKind::ALL.len()],
}

impl World {
    pub(super) fn join(&mut self, seat: usize, carried: Option<Standing>) {
        if self.seats.get(seat).is_some_and(|seat| !seat.joined) {
            let start_stars = self.rules.start_stars as u32;
            let mut standing = carried.unwrap_or(Standing { lives: self.rules.lives as u32, score: 0, stars: 0 });
            standing.stars = standing.stars.clamp(start_stars, Standing::MAX_STARS);
            let respawn = (standing.lives > 0).then_some(0);
            self.seats[seat] = Seat { joined: true, watching: respawn.is_none(), standing, respawn, ..Seat::default() };
        }
    }

    pub(super) fn control(&mut self, index: usize, seat: usize, input: Input) {
        let before = std::mem::replace(&mut self.seats[seat].held, input);
        let (rules, tank) = (&self.rules, &mut self.fleet.tanks[index]);
        let keep_going = input.has(Input::drive(tank.facing)).then_some(tank.facing);
        let direction = input.without(before).direction().or(keep_going).or(input.direction());
        let direction = direction.filter(|_| tank.stun == 0);
        tank.shield -= i32::from(tank.shield > 0);
        tank.stun -= i32::from(tank.stun > 0);

        if let Some(facing) = direction {
            (tank.facing, tank.throttle, tank.slide) = (facing, tank.speed, 0);
        } else {
            if tank.driven {
                tank.slide = rules.ice_slide * SUB;
            }
            if tank.slide > 0 && (tank.moved == 0 || !self.field.is_ice(tank.centre())) {
                tank.slide = 0;
            }
            tank.throttle = tank.slide.min(tank.speed);
            tank.slide -= tank.throttle;
        }
        tank.driven = direction.is_some();

        if input.has(Input::FIRE) && self.can_fire(index) {
            self.fire(index, self.rules.player_reload);
        }
    }

    pub(super) fn lose_life(&mut self, seat: usize) {
        self.targets[seat] = None;
        let seat = &mut self.seats[seat];
        seat.standing.lives -= 1;
        seat.standing.stars = self.rules.start_stars as u32;
        seat.respawn = (seat.standing.lives > 0).then_some(self.rules.respawn_delay);
    }

    pub(super) fn gain_life(&mut self, seat: usize, at: Point) {
        let player = &mut self.seats[seat];
        if player.standing.lives == 0 {
            // A last bullet can still score after its tank is gone.
            player.respawn = Some(self.rules.respawn_delay);
        }
        player.standing.lives = player.standing.lives.saturating_add(1);
        self.report(EventKind::ExtraLife(seat), at);
    }

    pub(super) fn award(&mut self, seat: usize, points: i32, at: Point) {
        let score = &mut self.seats[seat].standing.score;
        let before = std::mem::replace(score, score.saturating_add(points as u32));
        let mark = self.rules.extra_life_score as u32;
        if before < mark && mark <= *score {
            self.gain_life(seat, at);
        }
    }

    pub(super) fn respawn_players(&mut self) {
        for seat in 0..MAX_SEATS {
            self.seats[seat].respawn = match self.seats[seat].respawn {
                Some(0) => (!self.spawn_player(seat)).then_some(RETRY),
                waiting => waiting.map(|ticks| ticks - 1),
            };
        }
    }

    fn spawn_player(&mut self, seat: usize) -> bool {
        let Some(spawn) = self.place_for(seat) else { return false };
        let mut tank = Tank::new(self.new_id(), Side::Player(seat), spawn.at, spawn.facing, &self.rules);
        tank.shield = self.rules.spawn_shield;
        self.report(EventKind::Spawned(tank.side), tank.centre());
        self.fleet.add(tank);
        true
    }

    pub(super) fn is_free(&self, node: Point) -> bool {
        self.field.is_clear(node) && self.fleet.is_vacant(Rect::square(node * LANE, TANK))
    }

    /// A seat's own spawn, or another seat's while a tank stands on it. A seat whose spawn is
    /// missing or in a wall takes the nearest free place, so that every map can be played.
    fn place_for(&self, seat: usize) -> Option<Spawn> {
        let own = self.homes.get(seat);
        if own.is_some_and(|home| self.field.is_clear(home.at)) {
            return own.into_iter().chain(&self.homes).find(|home| self.is_free(home.at)).copied();
        }
        let nodes = self.field.nodes();
        let bottom_left = Spawn::new(SpawnKind::Player, Point::new(0, nodes.h - 1));
        let home = own.or(self.homes.first()).copied().unwrap_or(bottom_left);
        let ring = |radius: i32| {
            let side = move |way: Facing, step| home.at + way.step() * (radius - step) + way.turned(1).step() * step;
            (0..radius.max(1)).flat_map(move |step| Facing::ALL.map(|way| side(way, step)))
        };
        let at = (0..nodes.w + nodes.h).flat_map(ring).find(|&node| self.is_free(node))?;
        Some(Spawn { at, ..home })
    }
}
