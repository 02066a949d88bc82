//! What one screen shows, as data for any front to lay out.

use crate::{MAX_SEATS, Mode, Sprite};

/// One of a game's screens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    /// The game's name and author.
    Title,
    /// The levels that have been reached.
    Levels,
    /// What the next level holds, and the controls.
    Briefing,
    /// The match, with no card in front of it.
    Playing,
    /// The match stands still.
    Paused,
    /// The match was won, or a contest was decided.
    Tally,
    /// The match was lost.
    Over,
    /// The totals of a run that has finished the last level.
    Ending,
}

impl Screen {
    /// The name in lower case.
    pub const fn name(self) -> &'static str {
        ["title", "levels", "briefing", "playing", "paused", "tally", "over", "ending"][self as usize]
    }

    /// Whether there is a match on this screen or behind it.
    pub const fn has_match(self) -> bool {
        matches!(self, Self::Playing | Self::Paused | Self::Tally | Self::Over)
    }
}

/// What a [`Choice`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Goes on with the stored run.
    Continue,
    /// Starts a run from the beginning.
    NewGame,
    /// Opens the level select.
    Levels,
    /// Starts a run at the level with this index.
    Level(usize),
    /// Leaves the briefing for the match.
    Start,
    /// Goes back to the match.
    Resume,
    /// Plays the present level again.
    Retry,
    /// Leaves the tally for the next level, or for the ending.
    Next,
    /// Asks the host to save the match.
    SaveReplay,
    /// Goes to the title.
    Title,
}

/// One button of a [`Card`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// What it does.
    pub action: Action,
    /// Its text.
    pub label: String,
    /// Smaller text beside the label, such as a best score. It may be empty.
    pub detail: String,
}

/// The head of a row or a column of a [`Table`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    /// A picture to show before the text.
    pub sprite: Option<Sprite>,
    /// A word or two.
    pub text: String,
}

/// One row of a [`Table`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Row {
    /// What it counts.
    pub label: Label,
    /// One value for each column, or a single one where the table has no columns.
    pub values: Vec<String>,
}

/// The numbers of a [`Card`]. A card without any has no rows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Table {
    /// The players, where the rows have a value for each. Otherwise it is empty.
    pub columns: Vec<Label>,
    /// The rows, from the top.
    pub rows: Vec<Row>,
}

/// How more people than the first get into a level's match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Joining {
    /// The level is for one player.
    Nobody,
    /// Up to four play as a team, and each joins by pressing fire.
    ByFire,
    /// This many seats compete. Bots play all but the first, each until its keys are pressed.
    FromBots(usize),
}

impl Joining {
    /// How many seats have controls worth showing.
    pub const fn seats(self) -> usize {
        match self {
            Self::Nobody => 1,
            Self::ByFire => MAX_SEATS,
            Self::FromBots(seats) => seats,
        }
    }

    /// A sentence that tells players so. It is empty for [`Joining::Nobody`].
    pub const fn sentence(self) -> &'static str {
        match self {
            Self::Nobody => "",
            Self::ByFire => "Friends join at any time by pressing their fire key.",
            Self::FromBots(_) => "A bot plays each rival until a friend presses that player's keys.",
        }
    }
}

/// Everything on one screen, in order from the top. Text comes from the designer, so show it as plain text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Card {
    /// Which screen this is.
    pub screen: Screen,
    /// A small line above the heading, such as `Level 2 of 12`. It may be empty.
    pub caption: String,
    /// The large line.
    pub heading: String,
    /// Paragraphs, which need wrapping.
    pub lines: Vec<String>,
    /// The enemies to come, or the results.
    pub table: Table,
    /// The mode whose controls the host should show here: its own keys, and that mode's `info().controls`.
    pub controls: Option<Mode>,
    /// Which seats those controls are for.
    pub joining: Joining,
    /// The buttons. A card of a [`Flow`](super::Flow) has at least one.
    pub choices: Vec<Choice>,
    /// The index of the choice that [`Flow::confirm`](super::Flow::confirm) takes.
    pub selected: usize,
}
