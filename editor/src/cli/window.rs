//! The commands that open a window.

use super::import::ImportArgs;
use super::run::MatchArgs;
use crate::playtest::Playtest;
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
}

impl PlayArgs {
    pub fn run(self) -> Result<()> {
        let source = self.game.open()?;
        let mut playtest = match source.replay.clone() {
            Some(replay) => Playtest::of_replay(replay),
            None => Playtest::of_campaign(self.game.campaign(&source)?),
        };
        (0..playtest.setup().seats).for_each(|seat| playtest.set_bot(seat, self.game.bot()));
        source.skin.load()?;
        ui::play(playtest, source.skin)
    }
}

#[cfg(feature = "gui")]
use crate::ui;

#[cfg(not(feature = "gui"))]
mod ui {
    use anyhow::{Result, bail};

    pub fn edit<P, O>(_: P, _: O) -> Result<()> {
        bail!("this build has no window: build Tankyard with its `gui` feature")
    }

    pub use edit as play;
}
