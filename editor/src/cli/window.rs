//! The commands that open a window, or take over the terminal.

use super::import::ImportArgs;
use super::run::MatchArgs;
use crate::files::source::Source;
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
        if self.terminal { self.in_terminal(source) } else { self.in_window(source) }
    }

    #[cfg(feature = "terminal")]
    fn in_terminal(self, source: Source) -> Result<()> {
        use crate::play::playtest::Playtest;
        let mut playtest = match source.replay.clone() {
            Some(replay) => Playtest::of_replay(replay),
            None => Playtest::of_campaign(self.game.campaign(&source)?).with_stand_ins(),
        };
        if let Some(skill) = self.game.bot() {
            for seat in 0..playtest.setup().seats {
                playtest.set_bot(seat, Some(skill));
            }
        }
        crate::play::terminal::play(playtest, source.skin.load()?, bindings())
    }

    #[cfg(not(feature = "terminal"))]
    fn in_terminal(self, _: Source) -> Result<()> {
        lacks("terminal")
    }

    #[cfg(feature = "gui")]
    fn in_window(self, source: Source) -> Result<()> {
        use crate::play::full_game::FullGame;
        use tankyard_runtime::flow::Flow;
        // A broken skin is an error here, before a window opens.
        source.skin.load()?;
        if let Some(replay) = source.replay {
            return crate::ui::watch(replay, source.skin);
        }
        let flow = Flow::new(&source.manifest.name, &source.manifest.author, self.game.campaign(&source)?);
        let game = if self.game.is_set_up() {
            FullGame::trial(flow, self.game.bot())
        } else {
            FullGame::new(flow, &self.game.path)
        };
        crate::ui::play(game, source.skin)
    }

    #[cfg(not(feature = "gui"))]
    fn in_window(self, _: Source) -> Result<()> {
        lacks("gui")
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
