use super::output::say;
use anyhow::Result;
use std::path::PathBuf;

/// Write the default sprites to a folder, as the start of a skin
#[derive(clap::Args)]
pub struct Args {
    /// The folder; name it as `art` in pack.ron. No changed picture in it is replaced
    dir: PathBuf,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let count = crate::art::write_default(&self.dir)?;
        say(format_args!("wrote {count} pictures to {}", self.dir.display()))
    }
}
