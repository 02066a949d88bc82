//! Turns a match into a scene. Nothing here bears on play.

use super::tank::Stats;
use super::{SUB, Side, Tank, World};
use crate::effect::Effect;
use crate::{Counter, Draw, EnemyKind, Event, PIECE, Phase, Point, QUARTER, Scene, Sprite, Stat, TILE};

/// Tracks show one frame for every two pixels driven; one for each would strobe at speed.
const TRACK_STEP: u32 = 2 * SUB as u32;

impl World {
    pub(super) fn start_effect(&mut self, event: Event) {
        if let Some(effect) = Effect::of(event, self.clock, || self.new_id()) {
            self.effects.push_back(effect);
        }
    }

    pub(super) fn age_effects(&mut self) {
        self.clock = self.clock.wrapping_add(1);
        while self.effects.pop_front_if(|effect| effect.is_over(self.clock)).is_some() {}
    }

    /// Fills `scene` with the present picture.
    pub fn scene(&self, scene: &mut Scene) {
        scene.reset(self.clock);
        scene.ground.copy_from(self.field.ground());
        let phase = Phase::after(self.clock);
        let looping = |id, sprite, at| Draw { phase, ..Draw::new(id, sprite, at) };

        for (index, &base) in self.field.bases().iter().enumerate() {
            let has_fallen = self.fallen_base.is_some_and(|(fallen, _)| fallen == index);
            let sprite = if has_fallen { Sprite::BaseDestroyed } else { Sprite::Base };
            scene.sprites.push(looping(index as u32 + 1, sprite, base * QUARTER));
        }
        for tank in &self.fleet.tanks {
            let over = |sprite| looping(tank.id, sprite, tank.rect().origin());
            if tank.sparkle > 0 {
                scene.above.push(over(Sprite::Sparkle));
                continue;
            }
            let body = Draw {
                angle: tank.facing.angle(),
                phase: Phase::Step(tank.odometer / TRACK_STEP),
                ..over(tank.side.sprite())
            };
            scene.sprites.push(body);
            scene.sprites.extend(self.damage(tank).map(|phase| Draw { sprite: Sprite::Damage, phase, ..body }));
            let marks = [
                (tank.carrier, Sprite::Carrier),
                (tank.is_shielded(), Sprite::Shield),
                (tank.is_stunned(), Sprite::Stun),
            ];
            scene.sprites.extend(marks.into_iter().filter(|&(shown, _)| shown).map(|(_, sprite)| over(sprite)));
        }
        for bullet in &self.bullets {
            let at = bullet.rect().origin() - Point::new(1, 1) * ((TILE - PIECE) / 2);
            scene.sprites.push(Draw { angle: bullet.facing.angle(), ..looping(bullet.id, Sprite::Bullet, at) });
        }
        if let Some(pickup) = &self.pickup {
            let bob = Point::new(0, [0, -1, -2, -1][(self.clock / 10 % 4) as usize]);
            scene.above.push(looping(pickup.id, pickup.kind.sprite(), pickup.rect().origin() + bob));
        }
        scene.above.extend(self.effects.iter().filter_map(|effect| effect.draw(self.clock)));
        self.hud(&mut scene.hud);
    }

    fn damage(&self, tank: &Tank) -> Option<Phase> {
        let Side::Enemy(kind) = tank.side else { return None };
        let survivable = Stats::of(kind, &self.rules).hits - 1;
        let taken = survivable + 1 - tank.hits;
        (taken > 0).then(|| Phase::Progress((taken * 256 / survivable - 1) as u8))
    }

    fn hud(&self, hud: &mut Vec<Stat>) {
        if self.waves.total > 0 {
            hud.push(Stat { seat: None, counter: Counter::EnemiesLeft, value: self.enemies_left() });
        }
        for (index, seat) in self.seats.iter().enumerate().filter(|(_, seat)| seat.joined) {
            let standing = seat.standing;
            let own =
                [(Counter::Lives, standing.lives), (Counter::Score, standing.score), (Counter::Stars, standing.stars)];
            let kills = EnemyKind::ALL.iter().map(|&kind| Counter::Kills(kind)).zip(seat.kills);
            hud.extend(own.into_iter().chain(kills).map(|(counter, value)| Stat { seat: Some(index), counter, value }));
        }
    }
}
