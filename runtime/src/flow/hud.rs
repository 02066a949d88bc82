//! The numbers beside a match, grouped as a front shows them.

use super::words::{clock, player_name};
use crate::{Counter, Game, MAX_SEATS, Scene, Sprite, TICKS_PER_SECOND};

/// One number of a [`Hud`], with its name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Figure {
    /// What it counts, for a front that has icons. The time played has no counter.
    pub counter: Option<Counter>,
    /// Its name.
    pub label: &'static str,
    /// The number as it is shown.
    pub value: String,
}

/// The part of a [`Hud`] for one seat that plays.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SeatHud {
    /// The seat, from 0.
    pub seat: usize,
    /// `Player 1` and so on.
    pub name: String,
    /// What the seat steers.
    pub sprite: Sprite,
    /// Its lives, score and the like.
    pub figures: Vec<Figure>,
}

/// Everything to show beside a match.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hud {
    /// The numbers of the whole match. The last is the time played, or the time left where there is a limit.
    pub figures: Vec<Figure>,
    /// The seats that play, in order.
    pub seats: Vec<SeatHud>,
}

impl Hud {
    /// The numbers of `game`, whose present picture is `scene`.
    pub fn of(game: &Game, scene: &Scene) -> Self {
        let figures_of = |owner: Option<usize>| -> Vec<Figure> {
            let is_listed = |counter: Counter| !counter.is_tally() && counter != Counter::SecondsLeft;
            let stats = scene.hud.iter().filter(|stat| stat.seat == owner && is_listed(stat.counter));
            let figure = |counter: Counter, value: u32| Figure {
                counter: Some(counter),
                label: counter.label(),
                value: value.to_string(),
            };
            stats.map(|stat| figure(stat.counter, stat.value)).collect()
        };
        let mut figures = figures_of(None);
        figures.push(match scene.stat(None, Counter::SecondsLeft) {
            Some(seconds) => Figure {
                counter: Some(Counter::SecondsLeft),
                label: "Time left",
                value: clock(seconds.saturating_mul(TICKS_PER_SECOND)),
            },
            None => Figure { counter: None, label: "Time", value: clock(game.tick()) },
        });
        let seats = (0..MAX_SEATS).filter(|&seat| game.standing(seat).is_some()).map(|seat| SeatHud {
            seat,
            name: player_name(seat),
            sprite: game.mode().player(seat),
            figures: figures_of(Some(seat)),
        });
        Self { figures, seats: seats.collect() }
    }
}
