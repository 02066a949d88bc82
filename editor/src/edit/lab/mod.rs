//! Keeps checks and ratings up to date while a designer works, and fetches suggestions. It reads
//! snapshots, does the heavy work in background tasks, and knows no window.

mod bots;
mod checks;
mod results;
mod subject;
mod suggest;

pub use bots::{Bots, NotPlayed};
pub use checks::{Checks, Findings, Ways};
pub use results::Results;
pub use subject::Subject;
pub use suggest::{Idea, Ideas, MapKind};

use crate::base::task::Wake;
use crate::edit::commands::Overlay;
use crate::edit::editor::Editor;
use crate::edit::settings::Settings;
use crate::edit::workspace::Workspace;
use bots::BotWork;
use std::time::Duration;

#[derive(Default)]
pub struct Lab {
    checks: Checks,
    bots: Bots,
}

/// Which levels the bots should rate now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rate {
    /// None, because something else needs the processor.
    Nothing,
    OpenLevel,
    EveryLevel,
}

impl Lab {
    pub fn results<'a>(&'a self, workspace: &'a Workspace, settings: &'a Settings) -> Results<'a> {
        Results { workspace, settings, checks: &self.checks, bots: &self.bots }
    }

    /// Whether no check or match is being worked on.
    pub fn is_idle(&self) -> bool {
        self.checks.is_idle() && self.bots.is_idle()
    }

    /// Takes in results, and starts on whatever has changed. Gives how soon to call again, if that
    /// cannot wait for the next wake. `now` counts from any fixed moment.
    pub fn follow(
        &mut self,
        editor: &Editor,
        settings: &Settings,
        rate: Rate,
        now: Duration,
        wake: &Wake,
    ) -> Option<Duration> {
        let workspace = &editor.workspace;
        if editor.gesture().is_none() && editor.play.is_none() {
            let with_ways = settings.shows(Overlay::Routes) || settings.shows(Overlay::FiringLanes);
            self.checks.follow(workspace, with_ways, wake);
        }
        // A click that has changed nothing lets the bots go on.
        let is_painted = editor.gesture().is_some() && self.checks.fresh(workspace, workspace.current_file()).is_none();
        let may_play = settings.bots && rate != Rate::Nothing && !is_painted && editor.play.is_none();
        let work = BotWork { matches: may_play.then_some(settings.bot_matches), curve: rate == Rate::EveryLevel };
        self.bots.follow(workspace, &self.checks, work, now, wake)
    }
}
