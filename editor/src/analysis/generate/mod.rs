//! Makes new maps, and variations of a designer's own.
//!
//! Both calls block while bots play, so the window runs them on another thread and sets `cancel`
//! to stop one. The same arguments give the same map on any machine and any number of threads.

mod canvas;
mod centrepiece;
mod layout;
mod motif;
mod symmetry;
mod tune;
mod variation;

pub use tune::Difficulty;

use crate::analysis::balance::{self, Plan, Rating, Tally};
use crate::analysis::check::{self, Code, Problem};
use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering};
use tankyard_runtime::{Level, Map, Overrides, Random};

/// How many drafts may fail the checks before a call gives up.
const DRAFTS: usize = 60;
/// How many sound layouts are tried for a difficulty before the nearest is taken.
const LAYOUTS: usize = 8;
/// The matches behind a rating. A map of over `LARGE` tiles gets a fifth, as each takes longer.
const MATCHES: u32 = 150;
const LARGE: usize = 32 * 32;

/// A map, and what the bots made of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suggestion {
    pub map: Map,
    /// From matches that played no part in choosing the map.
    pub rating: Rating,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    #[error("cancelled")]
    Cancelled,
    /// The message of an error that no new terrain would cure.
    #[error("fix this first: {0}")]
    Unplayable(String),
    #[error("found no map that passes the checks; try another seed")]
    NoneFound,
}

/// A new map's centrepiece. It is the same for all drafts, since otherwise the kinds that tune easily would dominate.
fn first_draw(difficulty: Difficulty, seed: u64) -> (centrepiece::Centrepiece, Random) {
    let mut random = Random::new(seed, difficulty as u64);
    (random.pick(centrepiece::ALL), random)
}

/// Seeds from `first` on whose maps all have different kinds of centrepiece, one for each kind.
pub fn unlike_seeds(difficulty: Difficulty, first: u64) -> impl Iterator<Item = u64> {
    let mut seen = HashSet::new();
    (first..).filter(move |&seed| seen.insert(first_draw(difficulty, seed).0.nouns)).take(centrepiece::ALL.len())
}

/// A new, symmetric 16x16 `Defend` map for a project with the rules `project`.
pub fn generate(
    difficulty: Difficulty,
    seed: u64,
    project: &Overrides,
    cancel: &AtomicBool,
) -> Result<Suggestion, Failure> {
    let judge = Judge::new(&crate::analysis::starter::map(), project, cancel)?;
    let (centre, mut random) = first_draw(difficulty, seed);
    let (mut layouts, mut missed, mut found) = (0, Vec::new(), None);
    for _ in 0..DRAFTS {
        let map = layout::draw(centre, difficulty, &mut random);
        if judge.passes(&map)? {
            found = tune::tune(map, difficulty, &mut random, &judge, &mut missed)?;
            layouts += 1;
            if found.is_some() || layouts == LAYOUTS {
                break;
            }
        }
    }
    let mut map = found.map_or_else(|| tune::nearest(missed, difficulty, &judge), Ok)?;
    map.notes = format!("Generated: {}, seed {seed}.", difficulty.name());
    judge.suggest(map)
}

/// `original` with some of its structures rebuilt, of any size and mode. It keeps its symmetry,
/// spawns, waves and rules, and has no kind of warning that `original` has not.
pub fn vary(original: &Map, seed: u64, project: &Overrides, cancel: &AtomicBool) -> Result<Suggestion, Failure> {
    let judge = Judge::new(original, project, cancel)?;
    let mut random = Random::new(seed, 0);
    for _ in 0..DRAFTS {
        if let Some(map) = variation::draw(original, &mut random)
            && judge.passes(&map)?
        {
            return judge.suggest(map);
        }
    }
    Err(Failure::NoneFound)
}

/// Checks and rates drafts.
struct Judge<'a> {
    project: &'a Overrides,
    cancel: &'a AtomicBool,
    /// The warnings of the map that drafts are modelled on. They come from the designer's own choices.
    tolerated: Vec<Code>,
}

impl<'a> Judge<'a> {
    fn new(model: &Map, project: &'a Overrides, cancel: &'a AtomicBool) -> Result<Self, Failure> {
        let problems = check::check(&Level::new("", model.clone(), project));
        match problems.iter().find(|problem| problem.is_error()) {
            Some(error) => Err(Failure::Unplayable(error.message.clone())),
            None => Ok(Self { project, cancel, tolerated: problems.iter().map(|problem| problem.code).collect() }),
        }
    }

    fn level(&self, map: &Map) -> Level {
        Level::new("", map.clone(), self.project)
    }

    fn unless_cancelled<T>(&self, value: T) -> Result<T, Failure> {
        if self.cancel.load(Ordering::Relaxed) { Err(Failure::Cancelled) } else { Ok(value) }
    }

    fn passes(&self, map: &Map) -> Result<bool, Failure> {
        let tolerable = |problem: &Problem| !problem.is_error() && self.tolerated.contains(&problem.code);
        self.unless_cancelled(check::check(&self.level(map)).iter().all(tolerable))
    }

    /// Plays `matches` on `map`, or fewer if those played so far are `enough`.
    fn rate(
        &self,
        map: &Map,
        matches: u32,
        seed: u64,
        enough: impl Fn(&Tally) -> bool + Sync,
    ) -> Result<Rating, Failure> {
        let (plan, stop) = (Plan { matches, seed, ..Plan::default() }, AtomicBool::new(false));
        let stopped = || stop.load(Ordering::Relaxed) || self.cancel.load(Ordering::Relaxed);
        let watch = |rating: &Rating| _ = stop.fetch_or(enough(&rating.overall), Ordering::Relaxed);
        self.unless_cancelled(balance::rate_until(&self.level(map).setup(), &plan, stopped, watch))
    }

    fn suggest(&self, map: Map) -> Result<Suggestion, Failure> {
        let large = map.terrain.width() * map.terrain.height() > LARGE;
        Ok(Suggestion { rating: self.rate(&map, if large { MATCHES / 5 } else { MATCHES }, 0, |_| false)?, map })
    }
}

#[test]
fn unlike_seeds_give_every_kind_of_centrepiece_once() {
    for first in [0, 777, 99_999] {
        let kinds: Vec<_> =
            unlike_seeds(Difficulty::Hard, first).map(|seed| first_draw(Difficulty::Hard, seed).0.nouns).collect();
        assert_eq!((kinds.len(), kinds.iter().collect::<HashSet<_>>().len()), (9, 9));
    }
}
