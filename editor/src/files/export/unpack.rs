//! Turns a pack back into a project.

use crate::base::store;
use crate::files::project::{Manifest, Project};
use crate::files::surroundings::pinned;
use crate::graphics::art::Art;
use anyhow::{Result, bail};
use std::collections::HashSet;
use std::path::Path;
use tankyard_runtime::Pack;

/// Writes `pack` out as a project that packs to the same levels and art. It replaces no file.
pub fn unpack(pack: &Pack, folder: &Path) -> Result<Project> {
    let mut files = Art::from_pack(pack)?.skin_files(Project::ART)?;
    let manifest = Manifest {
        name: pack.name.clone(),
        author: pack.author.clone(),
        levels: pack.levels.iter().map(|level| level.file.clone()).collect(),
        art: (!files.is_empty()).then(|| Project::ART.to_owned()),
        rules: pack.rules.clone(),
        comments: Vec::new(),
    };
    for level in &pack.levels {
        files.push((level.file.clone(), store::map_text(&pinned(level, &pack.rules)?)?.into_bytes()));
    }
    // Names that differ only in letter case are one file on Windows and macOS.
    let mut names = HashSet::from([Manifest::FILE.to_owned()]);
    if let Some((name, _)) = files.iter().find(|(name, _)| !names.insert(name.to_lowercase())) {
        bail!("two files of the project would be called {name}");
    }
    Project::write_new(folder, manifest, files)
}
