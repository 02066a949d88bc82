//! One open file: its history, and what is known of its copy on disk.

mod clip;
mod clip_text;
mod history;
mod snapshot;

pub use clip::{Clip, Flip};
pub use history::{History, Step, Undoable};
pub use snapshot::{Selection, Snapshot};

use crate::base::replaced::{Existing, Guard};
use crate::base::store;
use anyhow::{Result, bail};
use std::path::Path;
use std::sync::Arc;
use tankyard_runtime::{Map, ParseError};

/// A value that is kept in a text file.
pub trait Content: Undoable {
    fn parse(text: &str) -> Result<Self, ParseError>;
    fn text(&self) -> Result<String>;
}

pub type Bytes = Arc<[u8]>;

/// Saving would replace a change that another program made to the file.
#[derive(Debug, thiserror::Error)]
#[error("{0} was changed by another program")]
pub struct Conflict(String);

pub struct Document<T> {
    pub history: History<T>,
    /// The file's bytes when it was last read or written; `None` while there is no file.
    seen: Option<Bytes>,
    /// The state that needs no saving.
    saved: Option<T>,
    /// The file as it was opened, so that undoing everything and saving restores it to the byte.
    original: Option<(T, Bytes)>,
    /// Why the file could not be opened. Such a document is neither edited nor written.
    broken: Option<String>,
    conflict: bool,
}

fn read(path: &Path) -> Result<Option<Bytes>> {
    match store::read(path, Map::MAX_BYTES) {
        Ok(bytes) => Ok(Some(bytes.into())),
        Err(_) if matches!(path.try_exists(), Ok(false)) => Ok(None),
        Err(error) => Err(error),
    }
}

impl<T: Content> Document<T> {
    /// Work that exists nowhere else.
    pub fn unsaved(state: T) -> Self {
        Self { history: History::new(state), seen: None, saved: None, original: None, broken: None, conflict: false }
    }

    /// A state with no file that can be had again, such as the starter map or an import.
    pub fn pristine(state: T) -> Self {
        Self { saved: Some(state.clone()), ..Self::unsaved(state) }
    }

    pub fn open(path: &Path) -> Result<Self> {
        let bytes: Bytes = store::read(path, Map::MAX_BYTES)?.into();
        let state = store::parse(path, &bytes, T::parse)?;
        Ok(Self { seen: Some(bytes.clone()), original: Some((state.clone(), bytes)), ..Self::pristine(state) })
    }

    /// Opens `path` or, failing that, stands in for it with `placeholder` until the file is mended.
    pub fn open_or_broken(path: &Path, placeholder: impl FnOnce() -> T) -> Self {
        Self::open(path)
            .unwrap_or_else(|error| Self { broken: Some(format!("{error:#}")), ..Self::pristine(placeholder()) })
    }

    pub fn present(&self) -> &T {
        self.history.present()
    }

    pub fn is_dirty(&self) -> bool {
        !self.saved.as_ref().is_some_and(|saved| saved.same_content(self.present()))
    }

    pub fn broken(&self) -> Option<&str> {
        self.broken.as_deref()
    }

    /// Whether both this document and its file have changed, or the file has become unreadable.
    pub fn in_conflict(&self) -> bool {
        self.conflict
    }

    pub fn seen(&self) -> Option<&Bytes> {
        self.seen.as_ref()
    }

    /// Catches up with the file. A clean document takes its content as a step that can be undone.
    pub fn sync(&mut self, path: &Path) {
        if self.broken.is_some() {
            *self = Self::open_or_broken(path, || self.present().clone());
            return;
        }
        let Ok(bytes) = read(path) else { return };
        if bytes == self.seen {
            self.conflict = false;
            return;
        }
        let Some(bytes) = bytes else {
            // The file is gone, so this is now the only copy.
            (self.seen, self.saved, self.conflict) = (None, None, false);
            return;
        };
        match store::parse(path, &bytes, T::parse) {
            Ok(theirs) if theirs.same_content(self.present()) || !self.is_dirty() => self.adopt(theirs, bytes),
            _ => self.conflict = true,
        }
    }

    fn adopt(&mut self, theirs: T, bytes: Bytes) {
        if !theirs.same_content(self.present()) {
            self.history.commit("Edit");
            self.history.edit("Reload from disk", |state| *state = theirs.clone());
        }
        (self.seen, self.saved, self.conflict) = (Some(bytes), Some(theirs), false);
    }

    /// Settles a conflict for the file. Undo brings this side back.
    pub fn take_theirs(&mut self, path: &Path) -> Result<()> {
        let bytes: Bytes = store::read(path, Map::MAX_BYTES)?.into();
        self.adopt(store::parse(path, &bytes, T::parse)?, bytes);
        Ok(())
    }

    /// Settles a conflict for this document: the next save replaces the file as it is now, of which `guard` keeps a
    /// copy.
    pub fn keep_mine(&mut self, guard: &Guard, path: &Path) -> Result<()> {
        let theirs = read(path)?;
        if let Some(Existing::Newer(why)) = theirs.as_ref().map(|bytes| Existing::of_text(bytes, T::parse)) {
            bail!("{}: {why}", store::cannot_write(path));
        }
        guard.keep(path)?;
        (self.seen, self.saved, self.conflict) = (theirs, None, false);
        Ok(())
    }

    /// Brings back unsaved `state`, which was made from the file as `base` gives it.
    pub fn recover(&mut self, state: T, base: Option<&str>) {
        if self.broken.is_some() {
            *self = Self { conflict: true, ..Self::unsaved(state) };
            return;
        }
        self.history.edit("Recover unsaved work", |present| *present = state);
        let changed = |seen: &Bytes| Some(&*String::from_utf8_lossy(seen)) != base;
        if self.is_dirty() && self.seen.as_ref().is_some_and(changed) {
            (self.seen, self.conflict) = (base.map(|text| text.as_bytes().into()), true);
        }
    }

    /// Writes the file, unless it needs no change. Fails with [`Conflict`] if it was changed elsewhere.
    pub fn save(&mut self, path: &Path) -> Result<()> {
        self.sync(path);
        if self.conflict {
            bail!(Conflict(path.display().to_string()));
        }
        if self.broken.is_some() || (!self.is_dirty() && self.seen.is_some()) {
            return Ok(());
        }
        let bytes = self.bytes()?;
        store::write(path, &bytes)?;
        self.mark_saved(bytes);
        Ok(())
    }

    /// The bytes that a save writes.
    pub fn bytes(&self) -> Result<Bytes> {
        let original = self.original.as_ref().filter(|(state, _)| state.same_content(self.present()));
        Ok(match original {
            Some((_, bytes)) => bytes.clone(),
            None => self.present().text()?.into_bytes().into(),
        })
    }

    /// Writes to `path`, which the user has agreed to replace, and follows that file from now on.
    pub fn save_as(&mut self, guard: &Guard, path: &Path) -> Result<()> {
        let bytes = self.bytes()?;
        guard.write(path, &bytes, |old| Existing::of_text(old, T::parse))?;
        self.mark_saved(bytes);
        Ok(())
    }

    /// Notes that the file now holds `bytes`, which came from [`Document::bytes`].
    pub fn mark_saved(&mut self, bytes: Bytes) {
        (self.seen, self.saved, self.conflict) = (Some(bytes), Some(self.present().clone()), false);
    }
}
