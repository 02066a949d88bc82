//! One tank.

use super::enemy::{Brain, Intent};
use super::{BULLET, LANE, SUB, TANK};
use crate::{EnemyKind, Facing, Point, Rect, Rules, Sprite, TILE};
use serde::{Deserialize, Serialize};

/// Whose a tank or a bullet is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Side {
    /// A seat's, counted from 0.
    Player(usize),
    /// An enemy's.
    Enemy(EnemyKind),
}

impl Side {
    /// The seat, for a player.
    pub const fn seat(self) -> Option<usize> {
        match self {
            Self::Player(seat) => Some(seat),
            Self::Enemy(_) => None,
        }
    }

    /// The picture of this side's tank.
    pub const fn sprite(self) -> Sprite {
        match self {
            Self::Player(seat) => Sprite::player(seat),
            Self::Enemy(kind) => kind.sprite(),
        }
    }
}

/// The numbers of one kind of enemy.
pub(super) struct Stats {
    pub speed: i32,
    pub hits: i32,
    pub bullet_speed: i32,
    pub points: i32,
}

impl Stats {
    pub fn of(kind: EnemyKind, r: &Rules) -> Self {
        let (speed, hits, bullet_speed, points) = match kind {
            EnemyKind::Basic => (r.basic_speed, r.basic_hits, r.basic_bullet_speed, r.basic_points),
            EnemyKind::Fast => (r.fast_speed, r.fast_hits, r.fast_bullet_speed, r.fast_points),
            EnemyKind::Power => (r.power_speed, r.power_hits, r.power_bullet_speed, r.power_points),
            EnemyKind::Armour => (r.armour_speed, r.armour_hits, r.armour_bullet_speed, r.armour_points),
        };
        Self { speed, hits, bullet_speed, points }
    }
}

impl EnemyKind {
    /// Whether it drives under `rules`. One that does not stays on its spawn, and never turns.
    pub fn drives(self, rules: &Rules) -> bool {
        Stats::of(self, rules).speed > 0
    }
}

/// A tank on the field, or an enemy that is still a sparkle. Timers count ticks down to 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tank {
    pub(super) id: u32,
    pub(super) side: Side,
    /// The top left, in 1/60 px.
    pub(super) pos: Point,
    pub(super) facing: Facing,
    pub(super) speed: i32,
    pub(super) hits: i32,
    /// A sparkle holds its place like a tank, so that nothing can be there when the tank appears.
    pub(super) sparkle: i32,
    pub(super) shield: i32,
    pub(super) stun: i32,
    pub(super) reload: i32,
    pub(super) in_flight: i32,
    pub(super) carrier: bool,
    /// Whether a player's direction key drove it in this tick.
    pub(super) driven: bool,
    /// The distance that it has still to slide on ice.
    pub(super) slide: i32,
    /// The distance that it has still to cover in this tick.
    pub(super) throttle: i32,
    /// The distance that it covered in the last tick.
    pub(super) moved: i32,
    /// The total distance driven, which animates the tracks.
    pub(super) odometer: u32,
    pub(super) brain: Brain,
}

impl Tank {
    pub(super) fn new(id: u32, side: Side, quarter: Point, facing: Facing, rules: &Rules) -> Self {
        let (speed, hits) = match side {
            Side::Player(_) => (rules.player_speed, 1),
            Side::Enemy(kind) => (Stats::of(kind, rules).speed, Stats::of(kind, rules).hits),
        };
        Self {
            id,
            side,
            pos: quarter * LANE,
            facing,
            speed,
            hits,
            sparkle: 0,
            shield: 0,
            stun: 0,
            reload: 0,
            in_flight: 0,
            carrier: false,
            driven: false,
            slide: 0,
            throttle: 0,
            moved: 0,
            odometer: 0,
            brain: Brain::default(),
        }
    }

    pub(super) fn body(&self) -> Rect {
        Rect::square(self.pos, TANK)
    }

    pub(super) fn centre(&self) -> Point {
        self.pos + Point::new(TANK / 2, TANK / 2)
    }

    /// Where its bullet starts if it fires along `way`: just inside its front, so that the first
    /// stride meets whatever the tank is flush against.
    pub(super) fn muzzle(&self, way: Facing) -> Rect {
        Self::muzzle_at(self.pos, way)
    }

    pub(super) fn muzzle_at(pos: Point, way: Facing) -> Rect {
        Rect::square(pos + (Point::new(1, 1) + way.step()) * ((TANK - BULLET) / 2), BULLET)
    }

    /// The crossing of lanes that it is nearest to, in quarters.
    pub(super) fn node(&self) -> Point {
        (self.pos + Point::new(LANE / 2, LANE / 2)).cell(LANE)
    }

    /// The id of its sprites in a scene.
    pub fn id(&self) -> u32 {
        self.id
    }

    /// Whose it is.
    pub fn side(&self) -> Side {
        self.side
    }

    /// Its hit box, in pixels.
    pub fn rect(&self) -> Rect {
        Rect::square(self.pos.cell(SUB), TILE)
    }

    /// The way that it faces.
    pub fn facing(&self) -> Facing {
        self.facing
    }

    /// How many more hits destroy it.
    pub fn hits_left(&self) -> i32 {
        self.hits
    }

    /// Whether bullets bounce off it.
    pub fn is_shielded(&self) -> bool {
        self.shield > 0
    }

    /// Whether a team-mate's hit has stopped it.
    pub fn is_stunned(&self) -> bool {
        self.stun > 0
    }

    /// Whether its next hit drops a pickup.
    pub fn is_carrier(&self) -> bool {
        self.carrier
    }

    /// What an enemy is after; `None` for a player.
    pub fn intent(&self) -> Option<Intent> {
        self.side.seat().is_none().then_some(self.brain.intent)
    }
}
