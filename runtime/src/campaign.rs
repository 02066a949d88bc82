//! Plays level after level, carrying lives, score and stars.

use crate::text::{self, Versioned};
use crate::{Game, Level, MAX_SEATS, Outcome, ParseError, Setup, Standing};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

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

/// Why a saved campaign cannot be resumed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ResumeError {
    /// The text is damaged, or is from a later release.
    #[error(transparent)]
    Parse(#[from] ParseError),
    /// The level that it was saved on is not among the levels.
    #[error("the campaign was saved on the level {0:?}, which this game does not have")]
    NoSuchLevel(String),
}

/// A campaign at the start of a level, in the form that is stored. Later releases must go on reading it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename = "Campaign", deny_unknown_fields)]
pub(crate) struct Checkpoint {
    format: u32,
    /// One of [`Campaign::keys`].
    pub level: String,
    seats: usize,
    seed: u64,
    carried: [Option<Standing>; MAX_SEATS],
}

impl Versioned for Checkpoint {
    const NAME: &'static str = "Campaign";
    const FORMAT: u32 = 1;
    fn format(&self) -> u32 {
        self.format
    }
}

/// Each level's file name. Where one file gave several levels, the later ones get `#2`, `#3` and so on.
fn keys_of(levels: &[Level]) -> Vec<String> {
    let mut counts = BTreeMap::new();
    let mut keys = Vec::new();
    for Level { file, .. } in levels {
        let count = counts.entry(file.clone()).or_insert(0u32);
        *count += 1;
        keys.push(if *count == 1 { file.clone() } else { format!("{file}#{count}") });
    }
    keys
}

/// The way through a list of levels. Each level is a fresh [`Game`], so nothing but each seat's
/// [`Standing`] passes from one to the next.
#[derive(Clone, Debug)]
pub struct Campaign {
    levels: Vec<Level>,
    keys: Vec<String>,
    index: usize,
    seats: usize,
    seed: u64,
    carried: [Option<Standing>; MAX_SEATS],
}

impl Campaign {
    /// Starts at `levels[first]`, or gives `None` if there is no such level. At least `seats` play.
    pub fn new(levels: Vec<Level>, first: usize, seats: usize, seed: u64) -> Option<Self> {
        let keys = keys_of(&levels);
        (first < levels.len()).then_some(Self { levels, keys, index: first, seats, seed, carried: [None; MAX_SEATS] })
    }

    /// The start of the present level, as a short text that [`Campaign::resume`] reads in this and later releases.
    pub fn save(&self) -> String {
        text::write(&self.checkpoint(), 1)
    }

    /// Goes on from what [`Campaign::save`] gave. The level is found by its file name, so `levels` may have changed.
    pub fn resume(levels: Vec<Level>, saved: &str) -> Result<Self, ResumeError> {
        let checkpoint: Checkpoint = text::parse(saved)?;
        let missing = || ResumeError::NoSuchLevel(checkpoint.level.clone());
        let mut campaign = Self::new(levels, 0, 1, 0).ok_or_else(missing)?;
        if campaign.return_to(&checkpoint) { Ok(campaign) } else { Err(missing()) }
    }

    /// How many seats the present level starts with.
    pub(crate) fn seats(&self) -> usize {
        self.level().map.default_seats().max(self.seats).min(MAX_SEATS)
    }

    /// The name that each level has in stored progress.
    pub(crate) fn keys(&self) -> &[String] {
        &self.keys
    }

    pub(crate) fn checkpoint(&self) -> Checkpoint {
        let Self { seats, seed, carried, .. } = *self;
        Checkpoint { format: Checkpoint::FORMAT, level: self.keys[self.index].clone(), seats, seed, carried }
    }

    /// Goes to `checkpoint`, and gives whether its level is here. If it is not, nothing changes.
    pub(crate) fn return_to(&mut self, checkpoint: &Checkpoint) -> bool {
        let Some(index) = self.keys.iter().position(|key| *key == checkpoint.level) else { return false };
        (self.index, self.seats) = (index, checkpoint.seats.min(MAX_SEATS));
        (self.seed, self.carried) = (checkpoint.seed, checkpoint.carried);
        true
    }

    /// Goes to the level at `index`, which must exist.
    pub(crate) fn jump_to(&mut self, index: usize) {
        self.index = index;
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
        Setup { seats: self.seats(), seed: self.seed, carried, ..setup }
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
            for seat in &mut self.carried[..self.seats] {
                seat.get_or_insert_default();
            }
        }
        self.index += 1;
        Progress::NextLevel
    }
}
