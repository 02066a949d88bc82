//! One thing that is wrong with a level.

use super::Fix;
use tankyard_runtime::{Point, Rect};

/// How much a problem matters. Errors sort first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Severity {
    /// The level does not play as drawn. This stops a pack, never a save.
    Error,
    /// The level plays, but probably not as meant.
    Warning,
}

impl Severity {
    pub const fn name(self) -> &'static str {
        ["error", "warning"][self as usize]
    }

    pub(super) const fn error_if(fatal: bool) -> Self {
        if fatal { Self::Error } else { Self::Warning }
    }
}

macro_rules! codes {
    ($($code:ident $name:literal,)*) => {
        /// The kind of a problem. `docs/checks.md` describes each.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum Code {
            $($code,)*
        }

        impl Code {
            pub const ALL: &[Self] = &[$(Self::$code),*];

            /// The name that scripts rely on, which never changes.
            pub const fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }
        }
    };
}

codes! {
    Unreadable "unreadable",
    NoLevels "no-levels",
    UnlistedMap "unlisted-map",
    NoPlayer "no-player",
    TooFewSeats "too-few-seats",
    SpawnBlocked "spawn-blocked",
    SpawnOverlap "spawn-overlap",
    NoEnemySpawn "no-enemy-spawn",
    Unarmed "unarmed",
    EnemyUnreachable "enemy-unreachable",
    RivalUnreachable "rival-unreachable",
    BaseExposed "base-exposed",
    BaseUnthreatened "base-unthreatened",
    PlayerSealed "player-sealed",
    NeedsPartner "needs-partner",
    StarDisarms "star-disarms",
    NeverEnds "never-ends",
    NarrowGap "narrow-gap",
    GroundUnreachable "ground-unreachable",
    UnequalStarts "unequal-starts",
    TooManySeats "too-many-seats",
    NoWaves "no-waves",
    CrashStart "crash-start",
    OffGrid "off-grid",
    DeadEnd "dead-end",
    Unused "unused",
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub code: Code,
    pub severity: Severity,
    /// The quarter to go to; `None` for a problem of the whole level.
    pub at: Option<Point>,
    /// The quarters to mark on the canvas.
    pub area: Option<Rect>,
    /// Plain sentences, which leave the place to `at`.
    pub message: String,
    pub fix: Option<Fix>,
}

impl Problem {
    pub(super) fn new(code: Code, severity: Severity, message: impl Into<String>) -> Self {
        Self { code, severity, at: None, area: None, message: message.into(), fix: None }
    }

    pub fn error(code: Code, message: impl Into<String>) -> Self {
        Self::new(code, Severity::Error, message)
    }

    pub fn warning(code: Code, message: impl Into<String>) -> Self {
        Self::new(code, Severity::Warning, message)
    }

    pub(super) fn on(self, area: Rect) -> Self {
        Self { at: Some(area.origin()), area: Some(area), ..self }
    }

    pub(super) fn fixed_by(self, fix: impl Into<Option<Fix>>) -> Self {
        Self { fix: fix.into(), ..self }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// `at` in tiles, as files and the window give places.
    pub fn tiles(&self) -> Option<(f64, f64)> {
        self.at.map(|at| (f64::from(at.x) / 2.0, f64::from(at.y) / 2.0))
    }
}
