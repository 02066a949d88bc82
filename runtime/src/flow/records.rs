//! What a player has achieved, in the form that is stored. Later releases must go on reading it.

use super::summary::Summary;
use crate::MAX_SEATS;
use crate::campaign::Checkpoint;
use crate::text::Versioned;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Records {
    format: u32,
    /// The best score on each level that has been reached, by the level's key.
    pub levels: BTreeMap<String, u32>,
    /// The best total of a run that finished the last level.
    pub best_run: u32,
    /// The run that Continue goes on with.
    pub run: Option<Run>,
}

impl Versioned for Records {
    const NAME: &'static str = "Records";
    const FORMAT: u32 = 1;
    fn format(&self) -> u32 {
        self.format
    }
}

impl Default for Records {
    fn default() -> Self {
        Self { format: Self::FORMAT, levels: BTreeMap::new(), best_run: 0, run: None }
    }
}

impl Records {
    pub fn best(&self, level: &str) -> u32 {
        self.levels.get(level).copied().unwrap_or(0)
    }

    /// Marks `level` as reached, and keeps `score` if it is the best there.
    pub fn note_score(&mut self, level: &str, score: u32) {
        self.levels.insert(level.to_owned(), self.best(level).max(score));
    }
}

/// A way through the levels, as it stands between two of them.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Run {
    pub campaign: Checkpoint,
    pub totals: Totals,
}

/// The sums of a run. A lost match adds only its time and a retry.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Totals {
    pub levels: u32,
    pub ticks: u32,
    pub retries: u32,
    pub seats: [Option<SeatTotals>; MAX_SEATS],
}

/// What one seat did, in a match or in a run.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SeatTotals {
    pub score: u32,
    /// Contests that it won.
    pub wins: u32,
    /// Enemies destroyed, by the name of their kind.
    pub kills: BTreeMap<String, u32>,
}

fn add(sum: &mut u32, more: u32) {
    *sum = sum.saturating_add(more);
}

impl Totals {
    /// The points of all seats together.
    pub fn score(&self) -> u32 {
        self.seats.iter().flatten().map(|seat| seat.score).fold(0, u32::saturating_add)
    }

    /// These totals with one more match.
    pub fn with(&self, summary: &Summary) -> Self {
        let mut totals = self.clone();
        add(&mut totals.ticks, summary.ticks);
        if summary.defeat_reason.is_some() {
            add(&mut totals.retries, 1);
            return totals;
        }
        add(&mut totals.levels, 1);
        for (total, seat) in totals.seats.iter_mut().zip(&summary.seats) {
            let Some(seat) = seat else { continue };
            let total = total.get_or_insert_default();
            add(&mut total.score, if summary.is_contest { 0 } else { seat.score });
            add(&mut total.wins, seat.wins);
            for (kind, &count) in &seat.kills {
                add(total.kills.entry(kind.clone()).or_default(), count);
            }
        }
        totals
    }
}
