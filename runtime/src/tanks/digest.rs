//! The state hash. Stored replays hold its values, so a change here needs a new `SIMULATION`.

use super::{Side, World};
use crate::hash::Fnv;

fn side_code(side: Side) -> i32 {
    match side {
        Side::Player(seat) => seat as i32,
        Side::Enemy(kind) => 16 + kind as i32,
    }
}

impl World {
    /// A digest of everything that changes in a match and bears on how it goes on.
    pub fn hash(&self) -> u64 {
        let mut hash = Fnv::new();
        let waves = &self.waves;
        hash.bytes(&self.field.digest().to_le_bytes()).bytes(&self.random.state().to_le_bytes());
        hash.ints(&[self.tick as i32, self.outcome as i32, self.freeze, self.shovel]);
        hash.ints(&[waves.left(), waves.sent, waves.next_spawn as i32, waves.wait]);
        hash.ints(&[self.fleet.tanks.len(), self.bullets.len(), self.unbuilt.len()].map(|count| count as i32));
        for (seat, number) in self.seats.iter().zip(0..).filter(|(seat, _)| seat.joined) {
            let standing = seat.standing;
            hash.ints(&[number, standing.lives as i32, standing.score as i32, standing.stars as i32]);
            hash.ints(&[seat.respawn.unwrap_or(-1), seat.held.0.into()]);
        }
        for tank in &self.fleet.tanks {
            let brain = tank.brain;
            hash.ints(&[side_code(tank.side), tank.pos.x, tank.pos.y, tank.hits, tank.sparkle, tank.shield, tank.stun]);
            hash.ints(&[tank.reload, tank.in_flight, tank.slide, tank.moved, brain.stuck, brain.detour]);
            hash.bytes(&[
                tank.facing as u8,
                tank.carrier.into(),
                tank.driven.into(),
                brain.plan.map_or(4, |way| way as u8),
            ]);
        }
        for bullet in &self.bullets {
            hash.ints(&[side_code(bullet.side), bullet.pos.x, bullet.pos.y, bullet.speed]);
            hash.bytes(&[bullet.facing as u8, bullet.heavy.into()]);
        }
        for &(quarter, tile) in &self.unbuilt {
            hash.ints(&[quarter.x, quarter.y, tile as i32]);
        }
        if let Some(pickup) = self.pickup {
            hash.ints(&[pickup.kind as i32, pickup.node.x, pickup.node.y]);
        }
        hash.finish()
    }
}
