//! What a seat does in one tick, and the two helpers that turn real keys and real time into ticks.

use crate::mode::Steering;
use crate::{Facing, MAX_SEATS, Mode, TICKS_PER_SECOND};
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// The buttons that one seat holds in one tick. Combine them with `|`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Input(pub u16);

/// The input of every seat in one tick.
pub type Inputs = [Input; MAX_SEATS];

impl Input {
    /// Nothing held.
    pub const IDLE: Self = Self(0);
    /// Drive up.
    pub const UP: Self = Self::drive(Facing::Up);
    /// Drive right.
    pub const RIGHT: Self = Self::drive(Facing::Right);
    /// Drive down.
    pub const DOWN: Self = Self::drive(Facing::Down);
    /// Drive left.
    pub const LEFT: Self = Self::drive(Facing::Left);
    /// Shoot.
    pub const FIRE: Self = Self(1 << 4);
    /// Every button, with its name in scripts.
    pub const BUTTONS: [(Self, &str); 5] =
        [(Self::UP, "up"), (Self::LEFT, "left"), (Self::DOWN, "down"), (Self::RIGHT, "right"), (Self::FIRE, "fire")];

    /// The button that drives along `facing`.
    pub const fn drive(facing: Facing) -> Self {
        Self(1 << facing as u16)
    }

    /// Whether any button of `buttons` is held.
    pub const fn has(self, buttons: Self) -> bool {
        self.0 & buttons.0 != 0
    }

    /// This input with `buttons` let go.
    #[must_use]
    pub const fn without(self, buttons: Self) -> Self {
        Self(self.0 & !buttons.0)
    }

    /// The first direction held, clockwise from up.
    pub fn direction(self) -> Option<Facing> {
        Facing::ALL.get(self.0.trailing_zeros() as usize).copied()
    }
}

impl std::ops::BitOr for Input {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// One seat's keyboard or gamepad between ticks: the last direction pressed wins, and a tap
/// shorter than a tick still counts.
#[derive(Clone, Debug, Default)]
pub struct Controller {
    /// Oldest first.
    held: Vec<Input>,
    /// Pressed since the last tick, oldest first.
    tapped: Vec<Input>,
    /// The direction that was pressed last.
    latest: Input,
}

impl Controller {
    /// Notes that one button went down or up. Key repeats change nothing.
    pub fn set(&mut self, button: Input, down: bool) {
        if !down {
            self.held.retain(|&held| held != button);
        } else if !self.held.contains(&button) {
            self.held.push(button);
            self.tapped.retain(|&tapped| tapped != button);
            self.tapped.push(button);
            self.latest = button.direction().map_or(self.latest, |_| button);
        }
    }

    /// Lets go of everything, as when the window loses the focus.
    pub fn release_all(&mut self) {
        self.held.clear();
        self.tapped.clear();
    }

    /// Every button that is down now.
    pub fn held(&self) -> Input {
        self.held.iter().fold(Input::IDLE, |all, &button| all | button)
    }

    /// The input for the next tick of `mode`. A ship gets every button at once, and a cycle or a
    /// snake gets quick presses one tick after another.
    pub fn take_for(&mut self, mode: Mode) -> Input {
        let all = self.tapped.iter().fold(self.held(), |all, &button| all | button);
        match mode.info().steering {
            Steering::Latest => self.take(),
            Steering::Together => {
                self.tapped.clear();
                all
            }
            Steering::Presses => {
                self.tapped.retain(|button| button.direction().is_some());
                // Letting go of the last key is no press of an older one that is still down.
                let way = if self.tapped.is_empty() { Input(all.0 & self.latest.0) } else { self.tapped.remove(0) };
                all.without(Input::UP | Input::RIGHT | Input::DOWN | Input::LEFT) | way
            }
        }
    }

    /// The input for the next tick of a tank game.
    pub fn take(&mut self) -> Input {
        let pressed = || self.held.iter().chain(&self.tapped);
        let drive = pressed().rev().find_map(|button| button.direction()).map_or(Input::IDLE, Input::drive);
        let input = pressed().filter(|button| button.direction().is_none()).fold(drive, |all, &button| all | button);
        self.tapped.clear();
        input
    }
}

/// Turns the time between frames into whole ticks, so that play is the same at any frame rate.
#[derive(Clone, Debug)]
pub struct Pacer {
    /// In billionths of a tick.
    owed: u128,
}

const TICK: u128 = 1_000_000_000;

impl Default for Pacer {
    fn default() -> Self {
        // Starting off the beat keeps a 60 Hz display's jitter from giving frames 0 or 2 ticks.
        Self { owed: TICK / 4 }
    }
}

impl Pacer {
    /// The longest frame that is caught up with; after a longer stall the game just goes on.
    pub const MAX_FRAME: Duration = Duration::from_millis(500);

    /// How many ticks to step now that `elapsed` more time has passed.
    pub fn ticks(&mut self, elapsed: Duration) -> u32 {
        self.owed += elapsed.min(Self::MAX_FRAME).as_nanos() * u128::from(TICKS_PER_SECOND);
        let due = self.owed / TICK;
        self.owed %= TICK;
        due as u32
    }

    /// How much of the next tick has passed, from 0 up to 1. [`Motion`](crate::Motion) says how to draw with it.
    pub fn fraction(&self) -> f32 {
        (self.owed as u32 >> 9) as f32 / (TICK as u32 >> 9) as f32
    }
}
