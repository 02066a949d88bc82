use super::output::say;
use crate::analysis::starter;
use crate::base::store;
use crate::files::project::Project;
use anyhow::{Result, ensure};
use std::path::PathBuf;

/// Make a playable starter map, or a project that holds one
#[derive(clap::Args)]
pub struct Args {
    /// A new `.ron` file for a map, or a folder for a project
    path: PathBuf,
}

impl Args {
    pub fn run(self) -> Result<()> {
        if store::has_extension(&self.path, "ron") {
            ensure!(!self.path.exists(), "{} already exists", self.path.display());
            ensure!(!Project::is_at(&self.path), "pack.ron is a project's own file; name its folder instead");
            let file = self.path.file_name().unwrap_or_default();
            store::write_new(store::folder_of(&self.path), &[(file, starter::map().to_ron().into_bytes())])?;
        } else {
            Project::create(&self.path)?;
        }
        say(format_args!("created {}", self.path.display()))
    }
}
