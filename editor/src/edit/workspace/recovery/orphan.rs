//! Finds and opens the copies that no running editor holds.

use super::Slot;
use super::stored::Stored;
use crate::base::store;
use crate::edit::workspace::{Home, Workspace};
use anyhow::Result;
use std::path::Path;
use std::time::Duration;
use tankyard_runtime::text;

const MAX_BYTES: usize = 1 << 30;

/// Unsaved work whose editor is gone. While this value lives, no other editor offers it.
pub struct Orphan {
    slot: Slot,
    stored: Stored,
}

/// An orphan's work, ready for [`Autosave::take_over`](super::Autosave::take_over). If it is dropped instead, the
/// copy stays.
pub struct Recovered {
    pub(super) slot: Slot,
    pub(super) workspace: Workspace,
}

impl Orphan {
    /// The orphans in `folder`, newest first, and an error for each copy that cannot be read. No file is removed.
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

    /// Opens the work, on any thread. This reads all of its project.
    pub fn open(self) -> Result<Recovered> {
        Ok(Recovered { workspace: self.stored.workspace()?, slot: self.slot })
    }

    pub fn discard(self) {
        self.slot.remove();
    }
}
