//! How well a bot plays.

use serde::{Deserialize, Serialize};

/// How well a [`Bot`](crate::Bot) plays. The skills differ in reaction time and aim.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Skill {
    /// Reacts late, and shoots at where a tank is rather than where it will be.
    Novice,
    /// Between the two.
    Regular,
    /// Reacts within a few ticks, and leads its shots.
    #[default]
    Expert,
}

/// The numbers behind a skill.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reflexes {
    /// The mean ticks between two decisions of the bot.
    pub reaction: i32,
    /// The most that the bot misjudges a target's line by, in pixels.
    pub aim_error: i32,
    /// How much of a target's movement the bot allows for, in percent.
    pub lead: i32,
}

impl Skill {
    /// Every skill, weakest first.
    pub const ALL: &[Self] = &[Self::Novice, Self::Regular, Self::Expert];

    /// The name in lower case.
    pub const fn name(self) -> &'static str {
        ["novice", "regular", "expert"][self as usize]
    }

    pub(super) const fn reflexes(self) -> Reflexes {
        match self {
            Self::Novice => Reflexes { reaction: 24, aim_error: 20, lead: 0 },
            Self::Regular => Reflexes { reaction: 12, aim_error: 10, lead: 50 },
            Self::Expert => Reflexes { reaction: 4, aim_error: 2, lead: 100 },
        }
    }
}
