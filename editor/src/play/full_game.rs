//! A whole game, from its title to its ending, as a published page plays it. The runtime's [`Flow`]
//! decides the screens, and a [`Playtest`] plays each match, so that it can be rewound.

use super::playtest::{self, Playtest};
use crate::base::store;
use anyhow::{Context, Result, bail};
use std::path::{Path, PathBuf};
use tankyard_runtime::flow::{self, Action, Flow, Request, Screen};
use tankyard_runtime::{Seats, Skill, StandIns};

const MAX_PROGRESS_BYTES: usize = 16 << 20;

pub struct FullGame {
    flow: Flow,
    /// Who played the last match, for the next.
    seats: Seats,
    /// The bot that plays every seat, if one does.
    bot: Option<Skill>,
    /// What the game's stored progress is known by; `None` for a trial.
    path: Option<PathBuf>,
    /// Where progress is stored, unless it is not.
    progress_file: Option<PathBuf>,
    /// The tick that the pause card was put up at.
    paused_at: u32,
}

impl FullGame {
    /// The game that was read from `path`, at its title.
    pub fn new(flow: Flow, path: &Path) -> Self {
        let (seats, path) = (Seats::new(StandIns::InContests), Some(path.to_owned()));
        Self { flow, seats, bot: None, path, progress_file: None, paused_at: 0 }
    }

    /// A run that starts at the first briefing and stores no progress. A `bot` plays every seat, and leaves
    /// each briefing by itself.
    pub fn trial(mut flow: Flow, bot: Option<Skill>) -> Self {
        flow.choose(Action::NewGame);
        Self { bot, path: None, ..Self::new(flow, Path::new("")) }
    }

    /// Takes up the progress that is stored below `home`, and stores it there from now on. A file that
    /// cannot be read is left as it is.
    pub fn keep_progress(&mut self, home: &Path) -> Result<()> {
        let Some(path) = &self.path else { return Ok(()) };
        let game = path.canonicalize().with_context(|| format!("cannot find {}", path.display()))?;
        let mut sum = flate2::Crc::new();
        sum.update(game.as_os_str().as_encoded_bytes());
        let file = home.join("progress").join(format!("{:08x}.ron", sum.sum()));
        if file.exists() {
            store::parse(&file, &store::read(&file, MAX_PROGRESS_BYTES)?, |text| self.flow.restore(text))?;
        }
        self.progress_file = Some(file);
        Ok(())
    }

    pub fn flow(&self) -> &Flow {
        &self.flow
    }

    /// Moves the selection on the card by `steps`.
    pub fn select_by(&mut self, steps: isize) {
        self.flow.select_by(steps);
    }

    /// Does what a choice on a card does. Saving a replay is left to the caller.
    pub fn choose(&mut self, action: Action, play: &mut Option<Playtest>) {
        let request = self.flow.choose(action);
        self.update_match(request, play);
    }

    /// What Esc does: pauses, resumes, or returns to the title.
    pub fn back(&mut self, play: &mut Option<Playtest>) {
        self.flow.back();
        self.update_match(None, play);
    }

    /// Makes the match fit the screen.
    fn update_match(&mut self, request: Option<Request>, play: &mut Option<Playtest>) {
        if let Some(last) = play {
            self.seats = last.seats().clone();
            self.seats.release_all();
        }
        if let Some(Request::StartMatch(setup)) = request {
            for seat in (0..setup.seats).filter(|_| self.bot.is_some()) {
                self.seats.set_bot(seat, self.bot);
            }
            let ready_ticks = flow::ready_ticks(setup.map.mode);
            *play = Some(Playtest::of_setup(*setup).with_seats(self.seats.clone()).after_wait(ready_ticks));
        }
        play.take_if(|_| !self.flow.screen().has_match());
        if let Some(play) = play {
            play.set_paused(self.flow.screen() == Screen::Paused);
            self.paused_at = play.game().tick();
        }
    }

    /// Makes the screen fit the match, which may have ended, been paused or been rewound. A pause puts
    /// up its card only if `pause_has_card`. It fails once, when progress cannot be stored or stops being stored.
    pub fn follow(&mut self, play: &mut Option<Playtest>, pause_has_card: bool) -> Result<()> {
        if self.bot.is_some() && self.flow.screen() == Screen::Briefing {
            self.choose(Action::Start, play);
        }
        let Some(play) = play else { return Ok(()) };
        if play.bot(0).is_some() && self.progress_file.take().is_some() {
            bail!("a bot has played for player 1, so no more progress is stored until the game is started again");
        }
        let has_ended = matches!(play.screen(), playtest::Screen::Tally(_));
        match self.flow.screen() {
            Screen::Playing | Screen::Paused if has_ended => {
                self.flow.finish(play.game());
                return self.store_progress();
            }
            Screen::Playing if play.is_paused() && pause_has_card => {
                self.flow.pause();
                self.paused_at = play.game().tick();
            }
            Screen::Paused if !play.is_paused() || play.game().tick() != self.paused_at => {
                self.flow.choose(Action::Resume);
            }
            Screen::Tally | Screen::Over if !has_ended => _ = self.flow.choose(Action::Resume),
            _ => {}
        }
        Ok(())
    }

    fn store_progress(&self) -> Result<()> {
        let Some(file) = &self.progress_file else { return Ok(()) };
        store::create_folder(store::folder_of(file))?;
        store::write(file, self.flow.save().as_bytes())
    }
}
