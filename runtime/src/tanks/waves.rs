//! Brings the waves' enemies onto the field.

use super::{Side, Tank, World};
use crate::{EventKind, Map, Rules, Spawn, SpawnKind, Wave};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Waves {
    list: Arc<[Wave]>,
    pub spawns: Arc<[Spawn]>,
    pub total: i32,
    pub sent: i32,
    /// Enemies on the field, including those that are still a sparkle.
    pub alive: i32,
    pub next_spawn: usize,
    pub wait: i32,
}

impl Waves {
    pub fn new(map: &Map) -> Self {
        let spawns = map.spawns_of(SpawnKind::Enemy).copied().collect();
        Self {
            list: map.waves.as_slice().into(),
            spawns,
            total: map.enemy_count() as i32,
            sent: 0,
            alive: 0,
            next_spawn: 0,
            wait: 0,
        }
    }

    pub fn left(&self) -> i32 {
        self.total - self.sent + self.alive
    }

    fn next_wave(&self) -> Option<&Wave> {
        let mut end = 0;
        self.list.iter().find(|wave| {
            end += i32::from(wave.count);
            self.sent < end
        })
    }
}

impl Rules {
    /// How many of the first `enemies` of a match carry a pickup.
    pub fn carriers_among(&self, enemies: u32) -> u32 {
        let after_first = enemies.checked_sub(self.first_carrier as u32).filter(|_| self.first_carrier > 0);
        after_first.map_or(0, |after| 1 + after / self.carrier_interval.max(1) as u32)
    }
}

impl World {
    pub(super) fn send_waves(&mut self) {
        self.waves.wait -= i32::from(self.waves.wait > 0);
        let (waves, rules) = (&self.waves, &self.rules);
        if waves.wait > 0 || waves.sent == waves.total {
            return;
        }
        let players = self.seats.iter().filter(|seat| seat.joined && !seat.watching).count().max(1) as i32;
        if waves.alive >= rules.max_enemies + rules.enemies_per_player * (players - 1) {
            return;
        }
        let mut in_turn = (0..waves.spawns.len()).map(|skipped| (waves.next_spawn + skipped) % waves.spawns.len());
        let Some(place) = in_turn.find(|&place| self.is_free(waves.spawns[place].at)) else { return };
        let Some(&Wave { tank: kind, .. }) = waves.next_wave() else { return };

        let spawn = waves.spawns[place];
        let mut tank = Tank::new(self.new_id(), Side::Enemy(kind), spawn.at, spawn.facing, &self.rules);
        let (waves, rules) = (&mut self.waves, &self.rules);
        waves.sent += 1;
        waves.alive += 1;
        waves.next_spawn = place + 1;
        waves.wait = rules.spawn_interval;
        tank.carrier = rules.carriers_among(waves.sent as u32) > rules.carriers_among(waves.sent as u32 - 1);
        tank.sparkle = rules.sparkle_time;
        tank.reload = rules.sparkle_time + rules.enemy_reload;
        if tank.sparkle == 0 {
            self.report(EventKind::Spawned(tank.side), tank.centre());
        }
        self.fleet.add(tank);
    }
}
