//! The commands that open a window, or take over the terminal.

use super::import::ImportArgs;
use super::run::MatchArgs;
use crate::play::playtest::Playtest;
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
        cfg_select! {
            feature = "gui" => crate::ui::edit(self.path.as_deref(), self.import.options()),
            _ => lacks("gui"),
        }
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
            for seat in 0..playtest.setup().seats {
                playtest.set_bot(seat, Some(skill));
            }
        }
        if self.terminal {
            cfg_select! {
                feature = "terminal" => crate::play::terminal::play(playtest, source.skin.load()?, bindings()),
                _ => lacks("terminal"),
            }
        } else {
            // A broken skin is an error here, before a window opens.
            source.skin.load()?;
            cfg_select! {
                feature = "gui" => crate::ui::play(playtest, source.skin),
                _ => lacks("gui"),
            }
        }
    }
}

#[cfg(feature = "terminal")]
pub fn bindings() -> crate::play::playtest::Bindings {
    crate::edit::settings::Settings::load(&crate::base::home::folder()).bindings
}

/// The error of a command that needs a cargo feature which was left out.
#[cfg(not(all(feature = "gui", feature = "terminal")))]
pub fn lacks(feature: &str) -> Result<()> {
    anyhow::bail!("this build of Tankyard lacks its `{feature}` feature")
}
