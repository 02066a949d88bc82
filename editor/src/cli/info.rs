use super::import::ImportArgs;
use super::output::say;
use crate::files::formats::Summary;
use anyhow::Result;
use std::path::PathBuf;

/// Show what a map holds
#[derive(clap::Args)]
pub struct Args {
    /// A map in any format that can be imported
    map: PathBuf,
    /// Which level of a file that has several, from 1
    #[arg(long, value_name = "N")]
    level: Option<usize>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    import: ImportArgs,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let map = self.import.read_level(&self.map, self.level)?;
        let summary = Summary::of(&map);
        if self.json { say(serde_json::to_string_pretty(&summary)?) } else { say(summary) }
    }
}
