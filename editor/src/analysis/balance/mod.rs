//! Rates levels by letting bots play them. Every figure here is a bot's result, not a person's.
//!
//! Each match depends only on its seed and results are only ever added up, so any number of threads
//! gives the same rating.

mod heat;
mod html;
mod play;
mod report;
mod stall;
mod tally;

pub use heat::{Heat, HeatMap};
pub use play::{Ending, Match};
pub use report::{CAVEAT, RatedLevel, Report};
pub use stall::StallWatch;
pub use tally::{Share, Tally};

use rayon::prelude::*;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use tankyard_runtime::{Replay, Setup, Skill};

/// Which matches to play on a level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    /// How many in all. The skills take turns.
    pub matches: u32,
    pub seed: u64,
    pub skills: Vec<Skill>,
}

impl Default for Plan {
    fn default() -> Self {
        Self { matches: 600, seed: 0, skills: Skill::ALL.to_vec() }
    }
}

impl Plan {
    pub const MAX_MATCHES: u32 = 1_000_000;

    /// The skill and the seed of a match. Every skill plays the same seeds, and plans with different seeds share none.
    fn skill_and_seed(&self, index: u32) -> Option<(Skill, u64)> {
        let round = (index as usize).checked_div(self.skills.len())?;
        let first = self.seed.wrapping_mul(Self::MAX_MATCHES.into());
        Some((self.skills[index as usize % self.skills.len()], first.wrapping_add(round as u64)))
    }
}

/// What the bots have made of one level so far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rating {
    pub setup: Setup,
    /// Every match, whatever its skill.
    pub overall: Tally,
    /// In the order of the plan.
    pub skills: Vec<(Skill, Tally)>,
}

impl Rating {
    fn new(setup: &Setup, plan: &Plan) -> Self {
        let empty = Tally::new(setup.map.terrain.bounds());
        let skills = plan.skills.iter().map(|&skill| (skill, empty.clone())).collect();
        Self { setup: setup.clone(), overall: empty, skills }
    }

    /// The matches of one skill, or of all for `None`.
    pub fn tally(&self, skill: Option<Skill>) -> &Tally {
        self.skills.iter().find(|(own, _)| Some(*own) == skill).map_or(&self.overall, |(_, tally)| tally)
    }

    /// The share of finished matches that were not won: this level's point on a project's difficulty curve.
    /// A contest has none, since some seat always wins it. Nor has a level on which every match stalled.
    pub fn difficulty(&self) -> Option<Share> {
        let wins = self.overall.wins();
        (!self.setup.is_contest() && wins.of > 0).then_some(wins.rest())
    }

    /// Plays one of its matches again, such as [`Tally::typical_loss`], and records it.
    pub fn replay(&self, played: Match) -> Replay {
        play::record(&self.setup, played.skill, played.seed)
    }
}

/// Plays `plan` on `setup`, with a bot in every seat, on the present rayon pool. `progress` sees
/// the rating after each match. Setting `cancel` stops it within a tick, with the matches finished so far.
pub fn rate(setup: &Setup, plan: &Plan, cancel: &AtomicBool, progress: impl FnMut(&Rating) + Send) -> Rating {
    rate_until(setup, plan, || cancel.load(Ordering::Relaxed), progress)
}

/// As [`rate`], until it is `cancelled`.
pub(crate) fn rate_until(
    setup: &Setup,
    plan: &Plan,
    cancelled: impl Fn() -> bool + Copy + Send + Sync,
    progress: impl FnMut(&Rating) + Send,
) -> Rating {
    let shared = Mutex::new((Rating::new(setup, plan), progress));
    // Handing matches out one by one keeps the skills level with each other in a partial rating.
    let matches = (0..plan.matches).take_while(|_| !cancelled()).filter_map(|index| plan.skill_and_seed(index));
    matches.par_bridge().for_each(|(skill, seed)| {
        let Some((played, marks)) = play::observe(setup, skill, seed, cancelled) else { return };
        let (rating, progress) = &mut *shared.lock().expect("a panic in another match ends the whole rating");
        let own = rating.skills.iter_mut().filter(|(own, _)| *own == skill).map(|(_, tally)| tally);
        for tally in own.chain([&mut rating.overall]) {
            tally.add(played, &marks);
        }
        progress(rating);
    });
    shared.into_inner().expect("a panic in a match ends the whole rating").0
}
