use super::import::ImportArgs;
use super::output::{Usage, say};
use super::{pack, replace};
use crate::base::store;
use crate::files::export::Plan;
use crate::files::publish::{self, Format};
use crate::files::surroundings::PACK_EXTENSION;
use anyhow::{Context, Result, ensure};
use std::path::PathBuf;
use tankyard_runtime::Pack;

/// Check a project, then write it as a game that plays in any browser
#[derive(clap::Args)]
pub struct Args {
    /// A project's folder, one map, or a pack
    path: PathBuf,
    /// A .html file that plays from disk, or a .zip file for itch.io
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    import: ImportArgs,
}

impl Args {
    pub fn run(self) -> Result<()> {
        ensure!(Format::of(&self.output).is_some(), Usage("a game is published as a .html or a .zip file".into()));
        let plan = if store::has_extension(&self.path, PACK_EXTENSION) {
            Plan::of_pack(Pack::open(&self.path).with_context(|| format!("cannot open {}", self.path.display()))?)
        } else {
            pack::plan(&self.path, &self.import)?
        };
        let (pack, summary) = pack::checked(plan)?;
        let bytes = publish::write_game(&replace::guard(), &self.output, &pack)?;
        say(format_args!("wrote {}: {bytes} bytes, {summary}", self.output.display()))
    }
}
