use super::convert::write_map;
use super::import::ImportArgs;
use super::output::say;
use super::run::one_of;
use crate::analysis::generate::{Difficulty, Suggestion, generate, vary};
use crate::files::formats;
use crate::files::surroundings::{self, Surroundings};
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
    #[arg(long, default_value = Difficulty::default().name(), ignore_case = true, conflicts_with = "from")]
    #[arg(value_parser = one_of(&Difficulty::ALL, Difficulty::name))]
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
        let format = match &self.from {
            Some(input) => formats::check_target(input, &self.output)?,
            None => formats::writable_format(&self.output)?,
        };
        let home = self.from.as_ref().unwrap_or(&self.output);
        let skin = formats::skin_for(home, format)?;
        let rules = Surroundings::of(home)?.rules;
        let never = AtomicBool::new(false);
        let Suggestion { map, rating } = match &self.from {
            Some(path) => vary(&self.import.read_level(path, self.level)?, self.seed, &rules, &never)
                .with_context(|| format!("cannot vary {}", path.display()))?,
            None => generate(self.difficulty, self.seed, &rules, &never).context("cannot generate a map")?,
        };
        let map = surroundings::carry(map, home, &self.output)?;
        write_map(&self.output, &map, None, skin.as_deref())?;
        let who = if map.is_contest() { "the first seat's bot wins" } else { "bots win" };
        let wins = rating.overall.wins();
        let result = match wins.of {
            0 => "every match between bots stalled".to_owned(),
            finished => format!("{who} {wins} of {finished} matches"),
        };
        say(format_args!("wrote {}: \"{}\"; {result}", self.output.display(), map.name))
    }
}
