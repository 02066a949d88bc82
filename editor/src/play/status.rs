//! The words and numbers shown beside a match. The terminal draws them, and a server sends them.

use super::playtest::{Playtest, Screen};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use tankyard_runtime::{MAX_SEATS, Outcome, Progress, Scene};

/// Each seat's colour in a HUD or chat, after the built-in art.
pub const SEAT_COLOURS: [[u8; 3]; MAX_SEATS] = [[255, 203, 71], [88, 196, 247], [247, 104, 200], [184, 245, 106]];

/// A person's number in a room, from 1.
pub type Id = u32;

/// The titles, seats and people of a match, which change seldom.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Status {
    pub title: String,
    pub subtitle: String,
    /// What the keys do in this level, in a few words.
    #[serde(default)]
    pub controls: String,
    /// Whether two directions that are held both count.
    #[serde(default)]
    pub diagonals: bool,
    pub banner: Option<Banner>,
    pub seats: Vec<Seat>,
    pub people: Vec<Person>,
}

impl Status {
    /// The counters of `hud` to show now for `seat`, or for the whole match. An open seat has none.
    pub fn shown<'a>(&self, hud: &'a [Stat], seat: Option<usize>) -> impl Iterator<Item = &'a Stat> + use<'a> {
        let is_tally = self.banner.as_ref().is_some_and(|banner| banner.tally);
        let is_open = seat.and_then(|seat| self.seats.get(seat)).is_some_and(|seat| seat.holder == Holder::Open);
        let own = hud.iter().filter(move |stat| stat.seat == seat && !is_open);
        own.filter(move |stat| !stat.tally || (is_tally && stat.value > 0))
    }

    /// The colour of `seat`, if the match has that seat.
    pub fn colour(&self, seat: Option<usize>) -> Option<[u8; 3]> {
        Some(self.seats.get(seat?)?.colour)
    }
}

/// Words in front of the match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Banner {
    pub title: String,
    pub text: String,
    /// Whether the match is over, so that every counter is worth showing.
    pub tally: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seat {
    pub holder: Holder,
    /// What to call it: a name, or words such as "Open seat".
    pub label: String,
    pub colour: [u8; 3],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Holder {
    Open,
    Player,
    Bot,
    /// Kept for a player who dropped.
    Away,
}

/// Someone in a hosted room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person {
    pub id: Id,
    pub name: String,
    /// From 0.
    pub seat: Option<usize>,
    /// Whether they get the next free seat.
    pub queued: bool,
    pub chat_only: bool,
}

impl Person {
    /// What they do in the room, in a few words.
    pub fn role(&self) -> String {
        match self.seat {
            Some(seat) => format!("seat {}", seat + 1),
            None if self.chat_only => "chat only".into(),
            None if self.queued => "waits for a seat".into(),
            None => "watches".into(),
        }
    }
}

/// One line of the chat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChatLine {
    /// Who said it to whom; empty for the server.
    pub speaker: String,
    pub seat: Option<usize>,
    pub text: String,
}

/// One number of the HUD.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stat {
    pub seat: Option<usize>,
    pub label: Cow<'static, str>,
    pub value: u32,
    /// Whether it shows only after the match.
    pub tally: bool,
}

/// Refills `hud` with the counters of `scene`.
pub fn read_hud(scene: &Scene, hud: &mut Vec<Stat>) {
    hud.clear();
    for stat in &scene.hud {
        let (seat, label, tally) = (stat.seat, stat.counter.label(), stat.counter.is_tally());
        match hud.last_mut().filter(|last| last.seat == seat && last.label == label) {
            // Kills of each kind of enemy share a label, so they are shown as their sum.
            Some(last) => last.value = last.value.saturating_add(stat.value),
            None => hud.push(Stat { seat, label: label.into(), value: stat.value, tally }),
        }
    }
}

/// The name of the level that `playtest` is on, and where that is in the game.
pub fn titles(playtest: &Playtest) -> (String, String) {
    let map = &playtest.setup().map;
    let mut mode = map.mode.name().to_owned();
    mode[..1].make_ascii_uppercase();
    let subtitle = match playtest.campaign().filter(|campaign| campaign.levels().len() > 1) {
        Some(campaign) => format!("{mode}, level {} of {}", campaign.index() + 1, campaign.levels().len()),
        None => mode,
    };
    (Some(plain(&map.name)).filter(|name| !name.is_empty()).unwrap_or_else(|| "Untitled".into()), subtitle)
}

/// The words for the screen that `playtest` shows. `name` says who has a seat.
pub fn banner(playtest: &Playtest, name: impl Fn(usize) -> String) -> Option<Banner> {
    let game = playtest.game();
    let progress = match playtest.screen() {
        Screen::Playing => return None,
        Screen::Intro => return Some(Banner { title: titles(playtest).0, text: "Get ready".into(), tally: false }),
        Screen::Tally(progress) => progress,
    };
    let title = match (game.winner(), game.outcome()) {
        (Some(seat), _) => format!("{} wins", name(seat)),
        (None, Outcome::Won) if progress == Some(Progress::Complete) => "Every level cleared".into(),
        (None, Outcome::Won) => "Level cleared".into(),
        (None, Outcome::Draw) => "A draw".into(),
        (None, _) => "Game over".into(),
    };
    let text = if progress == Some(Progress::NextLevel) { "The next level follows" } else { "Another match follows" };
    Some(Banner { title, text: text.into(), tally: true })
}

/// `text` as one line with nothing that steers a terminal or reorders the words around it.
pub fn plain(text: &str) -> String {
    let steers = |c: &char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let spaced = text.chars().map(|c| if c.is_whitespace() { ' ' } else { c });
    spaced.filter(|c| !steers(c)).collect::<String>().trim().to_owned()
}
