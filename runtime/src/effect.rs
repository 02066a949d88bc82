//! Explosions and sparks. Nothing here bears on play.

use crate::{Draw, Event, EventKind, Phase, Point, Sprite, TILE};
use serde::{Deserialize, Serialize};

const EXPLOSION_TICKS: u32 = 30;
const IMPACT_TICKS: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Effect {
    id: u32,
    sprite: Sprite,
    centre: Point,
    born: u32,
    ticks: u32,
}

impl Effect {
    /// What shows `event` from the tick `born`, if anything does.
    pub fn of(event: Event, born: u32, new_id: impl FnOnce() -> u32) -> Option<Self> {
        use EventKind::*;
        let (sprite, ticks) = match event.kind {
            Destroyed { .. } | BaseDestroyed(_) => (Sprite::Explosion, EXPLOSION_TICKS),
            AsteroidBroken => (Sprite::Explosion, EXPLOSION_TICKS / 2),
            Collected(_) => (Sprite::Sparkle, IMPACT_TICKS),
            BrickBroken | SteelBroken | Deflected | BulletsCancelled | Hit(_) | Stunned(_) => {
                (Sprite::Impact, IMPACT_TICKS)
            }
            _ => return None,
        };
        Some(Self { id: new_id(), sprite, centre: event.at, born, ticks })
    }

    pub fn is_over(&self, clock: u32) -> bool {
        clock.wrapping_sub(self.born) >= self.ticks
    }

    pub fn draw(&self, clock: u32) -> Option<Draw> {
        let progress = u8::try_from(clock.wrapping_sub(self.born).min(self.ticks) * 256 / self.ticks).ok()?;
        let at = self.centre - Point::new(TILE / 2, TILE / 2);
        Some(Draw { phase: Phase::Progress(progress), ..Draw::new(self.id, self.sprite, at) })
    }
}
