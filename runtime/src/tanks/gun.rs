//! What a tank shoots with, and what its bullets break.

use super::tank::Stats;
use crate::{EnemyKind, Rules, Standing};

/// A tank's gun under some rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Gun {
    /// The speed of its bullets, in px/s.
    pub speed: i32,
    /// How many of its bullets may be in flight.
    pub bullets: i32,
    /// The name of the rule that sets [`Gun::bullets`].
    pub bullets_rule: &'static str,
    pub(super) heavy: bool,
}

/// How deep one bullet breaks each kind of wall, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Damage {
    /// The depth in brick.
    pub brick: i32,
    /// The depth in steel, or 0 if steel stops the bullet.
    pub steel: i32,
}

impl Damage {
    pub(super) fn of(heavy: bool, rules: &Rules) -> Self {
        if heavy {
            Self { brick: rules.star_brick_depth, steel: rules.star_steel_depth }
        } else {
            Self { brick: rules.brick_depth, steel: 0 }
        }
    }
}

impl Gun {
    /// The gun of a player who has `stars`.
    #[inline]
    pub fn of_player(stars: u32, rules: &Rules) -> Self {
        let speed = if stars >= 1 { rules.star_bullet_speed } else { rules.player_bullet_speed };
        let (bullets, bullets_rule) =
            if stars >= 2 { (rules.star_bullets, "star_bullets") } else { (rules.player_bullets, "player_bullets") };
        Self { speed, bullets, bullets_rule, heavy: stars >= Standing::MAX_STARS }
    }

    /// The gun of an enemy of `kind`.
    #[inline]
    pub fn of_enemy(kind: EnemyKind, rules: &Rules) -> Self {
        let speed = Stats::of(kind, rules).bullet_speed;
        Self { speed, bullets: rules.enemy_bullets, bullets_rule: "enemy_bullets", heavy: false }
    }

    /// Whether it can shoot at all.
    pub fn fires(&self) -> bool {
        self.bullets > 0
    }

    /// What each of its bullets breaks.
    pub fn damage(&self, rules: &Rules) -> Damage {
        Damage::of(self.heavy, rules)
    }
}
