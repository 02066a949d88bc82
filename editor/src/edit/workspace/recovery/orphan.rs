//! Finds and opens the copies that no running editor holds.

use super::Slot;
use super::stored::Stored;
use crate::base::store;
use crate::edit::document::{Content, Document, Snapshot};
use crate::edit::workspace::{Home, Workspace};
use crate::files::formats;
use crate::files::project::Manifest;
use crate::files::surroundings::Skin;
use anyhow::Result;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;
use tankyard_runtime::text;

const MAX_BYTES: usize = 1 << 30;

/// Unsaved work whose editor is gone. While this value lives, no other editor offers it.
pub struct Orphan {
    pub(super) slot: Slot,
    stored: Stored,
}

impl Orphan {
    /// Those in `folder`, newest first, and an error for each that cannot be read. Such files stay.
    pub fn find(folder: &Path) -> Vec<Result<Self>> {
        let files = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let mut files: Vec<_> = files.filter(|file| store::has_extension(file, "ron")).collect();
        files.sort();
        let read = |slot: Slot| {
            let stored = store::parse(&slot.file, &store::read(&slot.file, MAX_BYTES)?, |source| text::parse(source))?;
            Ok(Self { slot, stored })
        };
        files
            .into_iter()
            .rev()
            .filter_map(|file| Slot::claim(file).ok())
            .filter(|slot| slot.file.exists())
            .map(read)
            .collect()
    }

    pub fn title(&self) -> &str {
        &self.stored.title
    }

    pub fn home(&self) -> &Home {
        &self.stored.home
    }

    /// How long ago it was last changed, if the system can say.
    pub fn age(&self) -> Option<Duration> {
        self.slot.file.metadata().ok()?.modified().ok()?.elapsed().ok()
    }

    /// The files of the unsaved levels.
    pub fn levels(&self) -> impl Iterator<Item = &str> {
        self.stored.levels.iter().map(|level| level.file.as_str())
    }

    pub fn discard(self) {
        self.slot.remove();
    }

    pub(super) fn workspace(&self) -> Result<Workspace> {
        let stored = &self.stored;
        let opened = stored.home.path().and_then(|path| Workspace::open(path, &formats::Options::default()).ok());
        let levels =
            stored.levels.iter().map(|entry| Ok((entry, Snapshot::parse(&entry.text)?))).collect::<Result<Vec<_>>>()?;
        let project = stored
            .project
            .as_ref()
            .map(|entry| anyhow::Ok((entry, Arc::<Manifest>::parse(&entry.text)?)))
            .transpose()?;

        let Some((mut workspace, _)) = opened else {
            // Its place is gone, or it never had one: it is untitled work, with the levels that were kept.
            let mut manifest = project.map(|(_, manifest)| Arc::unwrap_or_clone(manifest)).unwrap_or_default();
            manifest.levels = levels.iter().map(|(entry, _)| entry.file.clone()).collect();
            let levels =
                levels.into_iter().map(|(entry, level)| (entry.file.clone(), Document::unsaved(level))).collect();
            let mut workspace = Workspace::new(Home::Untitled, Document::pristine(Arc::new(manifest)), levels);
            workspace.inherited_skin =
                stored.origin.as_deref().and_then(|path| Skin::of_file(path).ok()).unwrap_or_default();
            workspace.origin.clone_from(&stored.origin);
            workspace.open_level(stored.levels.iter().position(|entry| entry.file == stored.current).unwrap_or(0));
            return Ok(workspace);
        };
        if let Some((entry, manifest)) = project {
            workspace.project.recover(manifest, entry.base.as_deref());
        }
        for (entry, level) in levels {
            let on_disk = workspace.path_of(&entry.file).filter(|path| path.exists());
            let open = || {
                on_disk.map_or_else(
                    || Document::unsaved(level.clone()),
                    |path| Document::open_or_broken(&path, || level.clone()),
                )
            };
            let document = workspace.levels.entry(entry.file.clone()).insert_entry(open()).into_mut();
            document.recover(level, entry.base.as_deref());
            if !workspace.files().contains(&entry.file) {
                workspace.edit_project("Recover level", |manifest| manifest.levels.push(entry.file.clone()));
            }
        }
        workspace.current = stored.current.clone();
        workspace.settle();
        Ok(workspace)
    }
}
