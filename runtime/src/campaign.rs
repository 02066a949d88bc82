//! Plays level after level, carrying lives, score and stars.

use crate::{Game, Level, MAX_SEATS, Outcome, Setup, Standing};

/// What follows a finished level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// The next level, which [`Campaign::setup`] now gives.
    NextLevel,
    /// That was the last level.
    Complete,
    /// The level was lost.
    GameOver,
}

/// The way through a list of levels. Each level is a fresh [`Game`], so nothing but each seat's
/// [`Standing`] passes from one to the next.
#[derive(Clone, Debug)]
pub struct Campaign {
    levels: Vec<Level>,
    index: usize,
    seats: usize,
    seed: u64,
    carried: [Option<Standing>; MAX_SEATS],
}

impl Campaign {
    /// Starts at `levels[first]`, or gives `None` if there is no such level. At least `seats` play.
    pub fn new(levels: Vec<Level>, first: usize, seats: usize, seed: u64) -> Option<Self> {
        (first < levels.len()).then_some(Self { levels, index: first, seats, seed, carried: [None; MAX_SEATS] })
    }

    /// Every level.
    pub fn levels(&self) -> &[Level] {
        &self.levels
    }

    /// The present level.
    pub fn level(&self) -> &Level {
        &self.levels[self.index]
    }

    /// The index of the present level.
    pub fn index(&self) -> usize {
        self.index
    }

    /// The start of the present level. Contests between the seats start even, with nothing carried in.
    pub fn setup(&self) -> Setup {
        let setup = self.levels[self.index].setup();
        let carried = if setup.map.mode.is_contest() { setup.carried } else { self.carried };
        Setup { seats: setup.seats.max(self.seats), seed: self.seed, carried, ..setup }
    }

    /// Moves on after `game`, the present level, has ended.
    pub fn finish(&mut self, game: &Game) -> Progress {
        if game.outcome() == Outcome::Lost {
            return Progress::GameOver;
        }
        if self.index + 1 == self.levels.len() {
            return Progress::Complete;
        }
        if !game.mode().is_contest() {
            self.carried = std::array::from_fn(|seat| game.standing(seat));
            self.seats = self.carried.iter().rposition(Option::is_some).map_or(1, |last| last + 1);
            // A seat left empty between two that play stays out of the next level too.
            self.carried[..self.seats].iter_mut().for_each(|seat| *seat = seat.or(Some(Standing::default())));
        }
        self.index += 1;
        Progress::NextLevel
    }
}
