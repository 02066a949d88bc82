//! Sentences about a match, so that every front says the same.

use crate::tanks::Side;
use crate::{Game, Level, MAX_SEATS, Mode, Outcome, TICKS_PER_SECOND};

/// `ticks` as minutes and seconds: `1:05`.
pub fn clock(ticks: u32) -> String {
    let seconds = ticks / TICKS_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// A heading for how `game` ended, such as `Level cleared` or `Player 2 wins`. It is empty until then.
pub fn verdict(game: &Game) -> String {
    match (game.outcome(), game.winner()) {
        (_, Some(seat)) => format!("{} wins", player_name(seat)),
        (Outcome::Playing, None) => String::new(),
        (Outcome::Won, None) => "Level cleared".into(),
        (Outcome::Draw, None) => "A draw".into(),
        (Outcome::Lost, None) => "Game over".into(),
    }
}

/// Why `game` was lost, in a sentence or two, or `None` if it was not lost.
pub fn defeat_reason(game: &Game) -> Option<String> {
    if game.outcome() != Outcome::Lost {
        return None;
    }
    let is_alone = (0..MAX_SEATS).filter_map(|seat| game.standing(seat)).count() == 1;
    let warning = "Any bullet destroys it, so take care when you fire towards it.";
    Some(match (game.world().and_then(|world| world.base_destroyed_by()), game.mode()) {
        (Some(Side::Player(_)), _) if is_alone => format!("You shot your own base. {warning}"),
        (Some(Side::Player(seat)), _) => format!("{} shot your own base. {warning}", player_name(seat)),
        (Some(Side::Enemy(_)), _) => "The enemy destroyed your base.".into(),
        (None, Mode::Defend | Mode::Versus) => "You have no lives left.".into(),
        (None, Mode::Cycles | Mode::Snake) => "You crashed.".into(),
        (None, Mode::Space) => "Your ship was destroyed.".into(),
    })
}

/// What players call `seat`: `Player 1` for seat 0.
pub fn player_name(seat: usize) -> String {
    format!("Player {}", seat + 1)
}

/// What to call a game with this `name`, which may be empty.
pub(crate) fn title<'a>(name: &'a str, levels: &'a [Level]) -> &'a str {
    let first = levels.first().map_or("", |level| &level.map.name);
    [name, first].into_iter().map(str::trim).find(|name| !name.is_empty()).unwrap_or("Untitled")
}

pub(super) fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}
