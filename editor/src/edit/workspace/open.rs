//! Opens a map, a project, or anything that can be imported.

use super::{Home, Workspace};
use crate::base::store;
use crate::edit::document::{Document, Snapshot};
use crate::files::formats;
use crate::files::project::{Manifest, Project};
use crate::files::source::Source;
use crate::files::surroundings::{self, Skin, Surroundings};
use anyhow::Result;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

impl Workspace {
    /// Opens a `.ron` map or a project in place, and anything else as untitled work, so that a save
    /// never writes over the file that was imported. Gives warnings too.
    pub fn open(path: &Path, options: &formats::Options) -> Result<(Self, Vec<String>)> {
        let path = std::path::absolute(path)?;
        if Project::is_at(&path) {
            let (folder, project) = (Project::folder_at(&path), open_manifest(&path)?);
            let mut workspace = Self::new(Home::Project(folder.to_owned()), project, BTreeMap::new());
            workspace.find_unlisted_maps();
            Ok((workspace, Vec::new()))
        } else if formats::is_native(&path) {
            let level = Document::open(&path)?;
            Ok(Self::of_lone_map(path, level))
        } else {
            let mut source = Source::open(&path, options)?;
            let warnings = std::mem::take(&mut source.warnings);
            Ok((Self::import(source, path)?, warnings))
        }
    }

    /// The workspace of `level`, whose file is `path`, with the rules and art of the project round it.
    pub(super) fn of_lone_map(path: PathBuf, level: Document<Snapshot>) -> (Self, Vec<String>) {
        let (file, mut warnings) = (store::file_name(&path), Vec::new());
        let Surroundings { rules, skin } = Surroundings::of(&path).unwrap_or_else(|error| {
            warnings.push(format!("This map plays without its project's rules and art: {error:#}"));
            Surroundings::default()
        });
        let manifest = Manifest { levels: vec![file.clone()], rules, ..Manifest::default() };
        let workspace = Self::new(Home::Map(path), Document::pristine(Arc::new(manifest)), [(file, level)].into());
        (Self { inherited_skin: skin, ..workspace }, warnings)
    }

    fn import(source: Source, origin: PathBuf) -> Result<Self> {
        let from_pack = matches!(source.skin, Skin::Pack(_));
        let maps = source.levels.iter().zip(1..).map(|(level, number)| {
            let file = if from_pack { level.file.clone() } else { format!("level-{number}.ron") };
            Ok((file, surroundings::pinned(level, &source.manifest.rules)?))
        });
        let maps = maps.collect::<Result<_>>()?;
        Ok(Self { inherited_skin: source.skin, origin: Some(origin), ..Self::of_maps(source.manifest, maps) })
    }
}

/// The `pack.ron` of the project at `path`, or else a list of the folder's maps that needs no saving.
pub(super) fn open_manifest(path: &Path) -> Result<Document<Arc<Manifest>>> {
    let file = Project::folder_at(path).join(Manifest::FILE);
    if file.exists() { Document::open(&file) } else { Ok(Document::pristine(Arc::new(Project::open(path)?.manifest))) }
}
