//! The results of many matches, added up.

use super::play::Mark;
use super::{Ending, Heat, HeatMap, Match};
use crate::base::words::percent;
use std::collections::BTreeSet;
use std::fmt;
use tankyard_runtime::Rect;

/// So many matches out of so many.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Share {
    pub count: u32,
    pub of: u32,
}

impl Share {
    /// From 0 to 1; 0 of no matches.
    pub fn rate(self) -> f64 {
        f64::from(self.count) / f64::from(self.of.max(1))
    }

    /// The other matches.
    pub fn rest(self) -> Self {
        Self { count: self.of - self.count, ..self }
    }

    /// The 95% Wilson interval, which keeps a width even at rates of 0 and 1.
    pub fn interval(self) -> (f64, f64) {
        const Z: f64 = 1.959_964;
        let (count, of) = (f64::from(self.count), f64::from(self.of));
        let middle = (count + Z * Z / 2.0) / (of + Z * Z);
        let reach = Z * (count * (1.0 - self.rate()) + Z * Z / 4.0).sqrt() / (of + Z * Z);
        ((middle - reach).clamp(0.0, self.rate()), (middle + reach).clamp(self.rate(), 1.0))
    }
}

/// Reads `87% (84–90%)`, or `-` for a share of no matches.
impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.of == 0 {
            return f.pad("-");
        }
        let (low, high) = self.interval();
        f.pad(&format!("{}% ({}–{}%)", percent(self.rate()), percent(low), percent(high)))
    }
}

/// Matches on one level. It comes out the same in whatever order they are added.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    matches: BTreeSet<Match>,
    endings: [u32; Ending::ALL.len()],
    heat: [HeatMap; Heat::ALL.len()],
}

fn median(mut matches: impl Iterator<Item = Match> + Clone) -> Option<Match> {
    let count = matches.clone().count();
    matches.nth(count / 2)
}

impl Tally {
    pub(super) fn new(bounds: Rect) -> Self {
        Self { matches: BTreeSet::new(), endings: Default::default(), heat: Heat::ALL.map(|_| HeatMap::new(bounds)) }
    }

    pub(super) fn add(&mut self, played: Match, marks: &[Mark]) {
        self.endings[played.ending as usize] += u32::from(self.matches.insert(played));
        for mark in marks {
            self.heat[mark.heat as usize].add(mark.quarters, mark.amount);
        }
    }

    /// Every match, shortest first.
    pub fn matches(&self) -> impl ExactSizeIterator<Item = Match> + Clone {
        self.matches.iter().copied()
    }

    /// How many matches it holds.
    pub fn played(&self) -> u32 {
        self.matches.len() as u32
    }

    /// A share of every match, those that stalled included.
    pub fn ended(&self, ending: Ending) -> Share {
        Share { count: self.endings[ending as usize], of: self.played() }
    }

    /// How many matches ended by themselves. One that stalled says nothing about how hard a level is.
    fn finished(&self) -> u32 {
        self.played() - self.ended(Ending::Timeout).count
    }

    /// A share of the finished matches. In a contest, these are the first seat's wins.
    pub fn wins(&self) -> Share {
        Share { count: self.ended(Ending::Won).count, of: self.finished() }
    }

    /// The finished contests that `seat`, from 0, won.
    pub fn wins_of(&self, seat: usize) -> Share {
        Share { count: self.matches().filter(|played| played.winner == Some(seat)).count() as u32, of: self.finished() }
    }

    /// The median length of the matches that ended by themselves.
    pub fn median_seconds(&self) -> Option<f64> {
        median(self.matches().filter(|played| played.ending != Ending::Timeout)).map(|played| played.seconds())
    }

    /// Tanks that the players lose in a match, on average.
    pub fn mean_deaths(&self) -> f64 {
        self.matches().map(|played| f64::from(played.deaths)).sum::<f64>() / f64::from(self.played().max(1))
    }

    /// The loss of median length among those with the commonest cause.
    pub fn typical_loss(&self) -> Option<Match> {
        let cause = Ending::LOSSES.into_iter().max_by_key(|&cause| self.ended(cause).count)?;
        median(self.matches().filter(move |played| played.ending == cause))
    }

    pub fn heat(&self, heat: Heat) -> &HeatMap {
        &self.heat[heat as usize]
    }
}
