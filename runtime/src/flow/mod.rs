//! The screens of a finished game, from the title to the ending, as plain data.
//!
//! A [`Flow`] decides which [`Screen`] shows, what it says and what each choice leads to. It neither
//! draws nor plays. The host does both:
//!
//! | when | the host calls |
//! |---|---|
//! | at the start | [`Flow::new`], then [`Flow::restore`] with the text that it stored |
//! | to draw | [`Flow::card`], over the match if [`Screen::has_match`] and else over the map of [`Flow::level`] |
//! | on a key or a click | [`Flow::select_by`], [`Flow::select`], [`Flow::confirm`] and [`Flow::back`] |
//! | when those give a [`Request`] | starts the match after its [`ready_ticks`], or saves its replay |
//! | while the screen is [`Screen::Playing`] | steps the match in any way that it likes, and shows its [`Hud`] |
//! | [`AFTERMATH_TICKS`] after the match ends | [`Flow::finish`], and then stores [`Flow::save`] |
//! | when it loses the focus | [`Flow::pause`] |
//!
//! ```
//! use tankyard_runtime::flow::{Flow, Request, Screen};
//! use tankyard_runtime::{Campaign, Game, Input, Level, Map};
//!
//! let map = Map::from_ron(r#"Map(
//!     format: 1,
//!     tiles: ["....", "....", "....", "...."],
//!     spawns: [(kind: Player, at: (1, 3)), (kind: Base, at: (1, 0))],
//! )"#)?;
//! let campaign = Campaign::new(vec![Level::new("one.ron", map, &Default::default())], 0, 1, 0).unwrap();
//! let mut flow = Flow::new("Winter war", "Ada", campaign);
//! assert_eq!(flow.card().unwrap().heading, "Winter war");
//!
//! flow.confirm(); // From the title to the briefing.
//! let Some(Request::StartMatch(setup)) = flow.confirm() else { unreachable!() };
//! let mut game = Game::new(&setup);
//! while !game.is_over() {
//!     game.step(&[Input::FIRE]);
//! }
//! flow.finish(&game);
//! assert_eq!(flow.screen(), Screen::Over);
//! assert!(flow.card().unwrap().lines[0].starts_with("You shot your own base."));
//! # Ok::<(), tankyard_runtime::ParseError>(())
//! ```

mod card;
mod cards;
mod hud;
mod records;
mod summary;
mod words;

pub use card::{Action, Card, Choice, Joining, Label, Row, Screen, Table};
pub use hud::{Figure, Hud, SeatHud};
pub(crate) use words::title;
pub use words::{clock, defeat_reason, player_name, verdict};

use crate::campaign::Checkpoint;
use crate::{Campaign, Game, Level, Mode, ParseError, Progress, Setup, TICKS_PER_SECOND, text};
use records::{Records, Run, Totals};
use summary::Summary;

/// How many ticks a match goes on showing after its outcome, so that the last explosion plays out.
pub const AFTERMATH_TICKS: u32 = 60;

/// How many ticks a host shows a new match of `mode` before it steps it. Only tanks stand still until they are
/// driven, so the other modes give players a moment to get ready.
pub const fn ready_ticks(mode: Mode) -> u32 {
    if mode.has_tanks() { 0 } else { TICKS_PER_SECOND }
}

/// What a choice needs the host to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// Start this match, in place of any other. The screen is now [`Screen::Playing`].
    StartMatch(Box<Setup>),
    /// Give the player the present match as a `.tankreplay` file.
    SaveReplay,
}

/// A match that has ended, and what follows from it once the player moves on.
#[derive(Clone, Debug)]
struct Finished {
    summary: Summary,
    progress: Progress,
    /// The run with this match counted.
    next: Run,
    /// The level's best score before this match.
    best_before: u32,
    /// The best score of a whole run before this match.
    best_run_before: u32,
}

/// The way through a game's screens. The [module's page](self) says how a host uses it.
#[derive(Clone, Debug)]
pub struct Flow {
    name: String,
    author: String,
    campaign: Campaign,
    /// Where a new game starts.
    start: Checkpoint,
    totals: Totals,
    records: Records,
    /// Whether the run being played is the one in `records`. A new one replaces that only when it wins a level.
    is_stored_run: bool,
    finished: Option<Finished>,
    screen: Screen,
    selected: usize,
}

impl Flow {
    /// The title screen of a game. A new game starts on the present level of `campaign`, with its seats and seed.
    pub fn new(name: &str, author: &str, campaign: Campaign) -> Self {
        Self {
            name: title(name, campaign.levels()).to_owned(),
            author: author.trim().to_owned(),
            start: campaign.checkpoint(),
            campaign,
            totals: Totals::default(),
            records: Records::default(),
            is_stored_run: false,
            finished: None,
            screen: Screen::Title,
            selected: 0,
        }
    }

    /// The levels reached, the best scores and the run in progress, as text that later releases read too.
    /// Only [`Flow::finish`] changes it.
    pub fn save(&self) -> String {
        text::write(&self.records, 2)
    }

    /// Takes up what [`Flow::save`] gave, and shows the title. Levels are known by their file names, so
    /// progress outlasts levels being added, moved and removed. After an error nothing has changed.
    pub fn restore(&mut self, saved: &str) -> Result<(), ParseError> {
        self.records = text::parse(saved)?;
        self.choose(Action::Title);
        Ok(())
    }

    /// The screen that shows.
    pub fn screen(&self) -> Screen {
        self.screen
    }

    /// The levels, and which is the present one. On the title that is the one that the first choice leads to.
    pub fn campaign(&self) -> &Campaign {
        &self.campaign
    }

    /// The present level.
    pub fn level(&self) -> &Level {
        self.campaign.level()
    }

    /// The name of the present level, or `Level 3` if it has none.
    pub fn level_name(&self) -> String {
        let name = self.level().map.name.trim();
        if name.is_empty() { format!("Level {}", self.campaign.index() + 1) } else { name.to_owned() }
    }

    /// Where the present level is in the game, such as `Level 3 of 12`. It is empty in a game of one level.
    pub fn level_place(&self) -> String {
        let (number, count) = (self.campaign.index() + 1, self.campaign.levels().len());
        if count > 1 { format!("Level {number} of {count}") } else { String::new() }
    }

    /// What the screen shows, or `None` during play.
    pub fn card(&self) -> Option<Card> {
        cards::card(self)
    }

    /// Selects the choice at `index` of the card, if there is one.
    pub fn select(&mut self, index: usize) {
        if index < cards::choices(self).len() {
            self.selected = index;
        }
    }

    /// Moves the selection: 1 is Down and -1 is Up. It wraps round.
    pub fn select_by(&mut self, steps: isize) {
        let count = cards::choices(self).len().max(1) as isize;
        self.selected = (self.selected as isize + steps % count).rem_euclid(count) as usize;
    }

    /// Takes the selected choice. Each screen starts with its first one selected.
    pub fn confirm(&mut self) -> Option<Request> {
        let action = cards::choices(self).get(self.selected)?.action;
        self.choose(action)
    }

    /// What Escape does: pauses, resumes, or returns to the title. Nothing is lost by it.
    pub fn back(&mut self) {
        match self.screen {
            Screen::Playing => self.pause(),
            Screen::Paused => self.show(Screen::Playing),
            Screen::Title | Screen::Tally | Screen::Over => {}
            Screen::Levels | Screen::Briefing | Screen::Ending => self.show_title(),
        }
    }

    /// Pauses, if a match is being played.
    pub fn pause(&mut self) {
        if self.screen == Screen::Playing {
            self.show(Screen::Paused);
        }
    }

    /// Does `action` whether or not the card offers it. [`Action::Level`] thus opens any level, and
    /// [`Action::Resume`] takes back a tally or a game over, for a host that rewinds the match.
    /// An action that makes no sense on this screen does nothing.
    pub fn choose(&mut self, action: Action) -> Option<Request> {
        match action {
            Action::Title => self.show_title(),
            Action::Levels => self.show(Screen::Levels),
            Action::Continue => {
                self.show_title();
                self.show(Screen::Briefing);
            }
            Action::NewGame => {
                self.new_run();
                self.show(Screen::Briefing);
            }
            Action::Level(index) if index < self.campaign.levels().len() => {
                self.new_run();
                self.campaign.jump_to(index);
                self.show(Screen::Briefing);
            }
            Action::Start if self.screen == Screen::Briefing => return Some(self.start_match()),
            Action::Retry if self.screen.has_match() => {
                match self.finished.take().filter(|finished| finished.progress == Progress::GameOver) {
                    Some(lost) => self.totals = lost.next.totals,
                    None => self.totals.retries = self.totals.retries.saturating_add(1),
                }
                return Some(self.start_match());
            }
            Action::Resume if self.screen.has_match() => {
                self.finished = None;
                self.show(Screen::Playing);
            }
            Action::Next if self.screen == Screen::Tally => {
                let Finished { next, progress, .. } = self.finished.clone()?;
                self.load(next);
                self.show(if progress == Progress::Complete { Screen::Ending } else { Screen::Briefing });
            }
            Action::SaveReplay if self.screen.has_match() => return Some(Request::SaveReplay),
            Action::Level(_) | Action::Start | Action::Retry | Action::Resume | Action::Next | Action::SaveReplay => {}
        }
        None
    }

    /// Shows the tally or the game over for `game`, the match of the last [`Request::StartMatch`], and
    /// notes the progress. It does nothing unless that match has ended and is still on screen, paused or not.
    pub fn finish(&mut self, game: &Game) {
        if !game.is_over() || !matches!(self.screen, Screen::Playing | Screen::Paused) {
            return;
        }
        let summary = Summary::of(game, &self.campaign.setup());
        // The campaign itself moves on only when the player leaves the tally.
        let before = self.campaign.checkpoint();
        let progress = self.campaign.finish(game);
        let next = Run { campaign: self.campaign.checkpoint(), totals: self.totals.with(&summary) };
        self.campaign.return_to(&before);

        let (best_before, best_run_before) = (self.records.best(&before.level), self.records.best_run);
        self.records.note_score(&before.level, summary.score);
        self.records.note_score(&next.campaign.level, 0);
        self.is_stored_run |= progress == Progress::NextLevel;
        if self.is_stored_run {
            self.records.run = (progress != Progress::Complete).then(|| next.clone());
        }
        if progress == Progress::Complete {
            self.records.best_run = best_run_before.max(next.totals.score());
        }
        self.finished = Some(Finished { summary, progress, next, best_before, best_run_before });
        self.show(if progress == Progress::GameOver { Screen::Over } else { Screen::Tally });
    }

    fn show(&mut self, screen: Screen) {
        (self.screen, self.selected) = (screen, 0);
    }

    fn show_title(&mut self) {
        self.new_run();
        self.is_stored_run = self.records.run.clone().is_some_and(|run| self.load(run));
        self.show(Screen::Title);
    }

    fn new_run(&mut self) {
        self.load(Run { campaign: self.start.clone(), totals: Totals::default() });
        self.is_stored_run = false;
    }

    /// Goes on with `run`, and gives whether its level is still in the game.
    fn load(&mut self, run: Run) -> bool {
        let is_known = self.campaign.return_to(&run.campaign);
        if is_known {
            self.totals = run.totals;
        }
        is_known
    }

    fn start_match(&mut self) -> Request {
        self.finished = None;
        self.show(Screen::Playing);
        Request::StartMatch(Box::new(self.campaign.setup()))
    }

    /// How many levels, from the first, the level select offers.
    fn levels_reached(&self) -> usize {
        let is_reached = |key: &String| *key == self.start.level || self.records.levels.contains_key(key);
        self.campaign.keys().iter().rposition(is_reached).map_or(1, |index| index + 1)
    }
}
