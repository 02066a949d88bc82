use super::output::say;
use crate::files::export;
use anyhow::{Context, Result};
use std::path::PathBuf;
use tankyard_runtime::Pack;

/// Turn a level pack back into a project
#[derive(clap::Args)]
pub struct Args {
    /// A .tankpack file
    pack: PathBuf,
    /// The project's folder. No file in it is replaced
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let pack = Pack::open(&self.pack).with_context(|| format!("cannot read {}", self.pack.display()))?;
        export::unpack(&pack, &self.output)?;
        say(format_args!("wrote the project {}", self.output.display()))
    }
}
