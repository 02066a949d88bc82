//! The commands that open a window, or take over the terminal.

use super::import::ImportArgs;
use super::run::MatchArgs;
use crate::base::home;
use crate::edit::settings::Settings;
use crate::play::net::Link;
use crate::play::net::protocol::Hello;
use crate::play::playtest::{Bindings, Playtest};
use crate::play::terminal;
use anyhow::Result;
use std::path::PathBuf;

/// Open the editor (also what `tankyard` does with no command)
#[derive(clap::Args)]
pub struct EditArgs {
    /// A map, project or pack [default: what was open last, or a starter map]
    path: Option<PathBuf>,
    #[command(flatten)]
    import: ImportArgs,
}

impl EditArgs {
    pub fn run(self) -> Result<()> {
        if let Some(path) = &self.path {
            anyhow::ensure!(
                path.exists(),
                "there is no file or command called {}; see `tankyard --help`",
                path.display()
            );
        }
        ui::edit(self.path.as_deref(), self.import.options())
    }
}

/// Play a map, a project or a pack, or watch a replay
#[derive(clap::Args)]
pub struct PlayArgs {
    #[command(flatten)]
    game: MatchArgs,
    /// Play in this terminal instead of a window
    #[arg(long)]
    terminal: bool,
}

impl PlayArgs {
    pub fn run(self) -> Result<()> {
        let source = self.game.open()?;
        let mut playtest = match source.replay.clone() {
            Some(replay) => Playtest::of_replay(replay),
            None => Playtest::of_campaign(self.game.campaign(&source)?).with_stand_ins(),
        };
        if let Some(skill) = self.game.bot() {
            (0..playtest.setup().seats).for_each(|seat| playtest.set_bot(seat, Some(skill)));
        }
        let art = source.skin.load()?;
        if self.terminal { terminal::play(playtest, art, bindings()) } else { ui::play(playtest, source.skin) }
    }
}

/// Join a playtest that someone hosts
#[derive(clap::Args)]
pub struct JoinArgs {
    /// The link that the host sent
    url: String,
    /// Play in this terminal instead of a window
    #[arg(long)]
    terminal: bool,
    /// What the others see you as
    #[arg(long, default_value = "", hide_default_value = true)]
    name: String,
    /// Watch without taking a seat
    #[arg(long)]
    watch: bool,
}

impl JoinArgs {
    pub fn run(self) -> Result<()> {
        let (link, hello) = (self.url.parse::<Link>()?, Hello { watch: self.watch, ..Hello::new(&self.name) });
        if self.terminal { terminal::join(link, hello, bindings()) } else { ui::join(link, hello) }
    }
}

fn bindings() -> Bindings {
    Settings::load(&home::folder()).bindings
}

#[cfg(feature = "gui")]
use crate::ui;

#[cfg(not(feature = "gui"))]
mod ui {
    use anyhow::{Result, bail};

    pub fn edit<P, O>(_: P, _: O) -> Result<()> {
        bail!("this build has no window: build Tankyard with its `gui` feature")
    }

    pub use {edit as join, edit as play};
}
