//! The seeded generator that lives inside a game's state.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use serde::{Deserialize, Serialize};

/// A small seeded generator (PCG32) whose sequence is the same on every platform and release.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Random(Pcg32);

impl Random {
    /// The sequence for `seed`. Each `stream` gives an unrelated one.
    pub fn new(seed: u64, stream: u64) -> Self {
        Self(Pcg32::new(seed, stream))
    }

    /// A number from 0 up to, but not including, `bound`; 0 if `bound` is below 1.
    pub fn below(&mut self, bound: i32) -> i32 {
        ((u64::from(self.0.next_u32()) * bound.max(0) as u64) >> 32) as i32
    }

    /// True `percent` times in a hundred.
    pub fn chance(&mut self, percent: i32) -> bool {
        self.below(100) < percent
    }

    /// One of `choices`.
    ///
    /// # Panics
    /// If there are none.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as i32) as usize]
    }

    pub(crate) fn state(&self) -> u64 {
        self.0.state()
    }
}
