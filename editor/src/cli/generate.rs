use super::convert::warn_of_losses;
use super::import::ImportArgs;
use super::output::say;
use crate::generate::{Difficulty, Suggestion, generate, vary};
use crate::project::Project;
use crate::{formats, store};
use anyhow::{Context, Result};
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

/// Make a new map that passes `check`, or a variation of one, and let bots rate it
#[derive(clap::Args)]
pub struct Args {
    /// The map to write, in the format of its extension
    #[arg(short, long, value_name = "MAP")]
    output: PathBuf,
    /// The same seed gives the same map
    #[arg(long, default_value_t = 0, value_name = "N")]
    seed: u64,
    /// How hard the bots should find it
    #[arg(long, value_enum, default_value_t, ignore_case = true, conflicts_with = "from")]
    difficulty: Difficulty,
    /// Vary this map instead of starting afresh
    #[arg(long, value_name = "MAP")]
    from: Option<PathBuf>,
    /// Which level to vary of a file that has several, from 1
    #[arg(long, value_name = "N", requires = "from")]
    level: Option<usize>,
    #[command(flatten)]
    import: ImportArgs,
}

impl Args {
    pub fn run(self) -> Result<()> {
        if let Some(input) = &self.from {
            formats::check_target(input, &self.output)?;
        }
        let home = Project::around(self.from.as_ref().unwrap_or(&self.output))?;
        let rules = home.map(|project| project.manifest.rules).unwrap_or_default();
        let never = AtomicBool::new(false);
        let Suggestion { map, rating } = match &self.from {
            Some(path) => vary(&self.import.read_level(path, self.level)?, self.seed, &rules, &never)
                .with_context(|| format!("cannot vary {}", path.display()))?,
            None => generate(self.difficulty, self.seed, &rules, &never).context("cannot generate a map")?,
        };
        store::create_folder(store::folder_of(&self.output))?;
        warn_of_losses(&self.output, &formats::write(&self.output, &map)?);
        let who = if map.mode.is_contest() { "the first seat's bot wins" } else { "bots win" };
        let (wins, matches) = (rating.overall.wins(), rating.overall.played());
        say(format_args!("wrote {}: \"{}\"; {who} {wins} of {matches} matches", self.output.display(), map.name))
    }
}
