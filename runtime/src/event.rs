//! What happened in a tick, for sound, effects and statistics.

use crate::tanks::{PickupKind, Side};
use crate::{Outcome, Point};
use serde::{Deserialize, Serialize};

/// One thing that happened in a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// The middle of where it happened, in pixels.
    pub at: Point,
}

/// What an [`Event`] is about. Seats count from 0. What is said of a player's tank holds for a cycle,
/// a snake and a ship too; one that crashes is destroyed by its own side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum EventKind {
    /// A tank came onto the field.
    Spawned(Side),
    /// A tank fired.
    Shot(Side),
    /// A bullet broke brick.
    BrickBroken,
    /// A bullet broke steel.
    SteelBroken,
    /// A bullet stopped at steel, a shield or the edge.
    Deflected,
    /// Two bullets met.
    BulletsCancelled,
    /// A tank was hit and drives on.
    Hit(Side),
    /// A team-mate's bullet stunned this seat.
    Stunned(usize),
    /// A tank was destroyed.
    Destroyed {
        /// Whose it was.
        tank: Side,
        /// Whose bullet or grenade did it.
        by: Side,
    },
    /// This side's bullet destroyed a base.
    BaseDestroyed(Side),
    /// A pickup appeared.
    PickupDropped(PickupKind),
    /// A seat took a pickup.
    PickupTaken(usize, PickupKind),
    /// This seat gained a life.
    ExtraLife(usize),
    /// This seat took food or a refill.
    Collected(usize),
    /// An asteroid was split or destroyed.
    AsteroidBroken,
    /// A round ended, and this seat took it if any did.
    RoundEnded(Option<usize>),
    /// The match ended.
    Ended(Outcome),
}
