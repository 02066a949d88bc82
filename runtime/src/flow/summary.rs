//! What the screens keep of a match that has ended.

use super::records::SeatTotals;
use super::words::{defeat_reason, verdict};
use crate::{Counter, EnemyKind, Game, MAX_SEATS, Mode, Scene, Setup};
use std::collections::BTreeMap;

#[derive(Clone, Debug)]
pub(super) struct Summary {
    pub mode: Mode,
    pub is_contest: bool,
    pub ticks: u32,
    pub verdict: String,
    /// Present exactly when the match was lost.
    pub defeat_reason: Option<String>,
    /// What each seat did in this match alone.
    pub seats: [Option<SeatTotals>; MAX_SEATS],
    /// The seats' scores together. A contest has none, since bots may have played in it.
    pub score: u32,
}

impl Summary {
    /// The summary of `game`, which started from `setup`.
    pub fn of(game: &Game, setup: &Setup) -> Self {
        let mut scene = Scene::default();
        game.scene(&mut scene);
        let seats: [_; MAX_SEATS] = std::array::from_fn(|seat| {
            let carried = setup.carried[seat].filter(|_| seat < setup.seats).unwrap_or_default();
            // A seat that a campaign left empty is in the match, but nobody played it.
            let was_empty = setup.carried[seat].is_some() && carried == Default::default() && seat < setup.seats;
            let mut kills = BTreeMap::new();
            for &kind in EnemyKind::ALL {
                if let Some(count @ 1..) = scene.stat(Some(seat), Counter::Kills(kind)) {
                    kills.insert(kind.name().to_owned(), count);
                }
            }
            Some(SeatTotals {
                score: game.standing(seat).filter(|_| !was_empty)?.score.saturating_sub(carried.score),
                wins: (game.winner() == Some(seat)).into(),
                kills,
            })
        });
        let is_contest = setup.is_contest();
        let score = seats.iter().flatten().map(|seat| seat.score).fold(0, u32::saturating_add);
        Self {
            mode: game.mode(),
            is_contest,
            ticks: game.tick(),
            verdict: verdict(game),
            defeat_reason: defeat_reason(game),
            score: if is_contest { 0 } else { score },
            seats,
        }
    }
}
