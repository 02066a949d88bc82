//! One open file: its history, and what is known of its copy on disk.

use super::history::{History, Undoable};
use super::stamp::FileStamp;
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

/// What stands between a document and its file.
enum Trouble {
    /// Both have changed.
    BothChanged,
    /// The file has become unreadable, for this reason.
    Unreadable(String),
    /// The file could never be opened, for this reason. The document is a placeholder, neither edited nor written.
    Broken(String),
}

pub struct Document<T> {
    pub history: History<T>,
    /// The state that holds no work: the file's, or the one that a new document began with.
    /// `None` if every state is work.
    base: Option<T>,
    /// The file's bytes when it was last read or written; `None` if there has never been a file.
    seen: Option<Bytes>,
    /// The file's metadata when it was last read.
    stamp: Option<FileStamp>,
    /// The file as it was opened, so that undoing everything and saving restores it to the byte.
    original: Option<(T, Bytes)>,
    /// Whether there should be a file, and there is none yet or any more.
    lacks_file: bool,
    trouble: Option<Trouble>,
}

/// The bytes of the file at `path`, or `None` if there is no such file.
fn read(path: &Path) -> Result<Option<Bytes>> {
    match store::read(path, Map::MAX_BYTES) {
        Ok(bytes) => Ok(Some(bytes.into())),
        Err(_) if matches!(path.try_exists(), Ok(false)) => Ok(None),
        Err(error) => Err(error),
    }
}

impl<T: Content> Document<T> {
    /// A state with no file that can be had again, such as the starter map or an import.
    pub fn pristine(state: T) -> Self {
        let (base, history) = (Some(state.clone()), History::new(state));
        Self { history, base, seen: None, stamp: None, original: None, lacks_file: false, trouble: None }
    }

    /// A new document, which the next save gives a file.
    pub fn unsaved(state: T) -> Self {
        Self { lacks_file: true, ..Self::pristine(state) }
    }

    pub fn open(path: &Path) -> Result<Self> {
        let stamp = FileStamp::of(path);
        let bytes: Bytes = store::read(path, Map::MAX_BYTES)?.into();
        Ok(Self { stamp, ..Self::of_file(store::parse(path, &bytes, T::parse)?, bytes) })
    }

    fn of_file(state: T, bytes: Bytes) -> Self {
        Self { seen: Some(bytes.clone()), original: Some((state.clone(), bytes)), ..Self::pristine(state) }
    }

    /// Opens `path` or, failing that, stands in for it with `placeholder` until the file is mended.
    pub fn open_or_broken(path: &Path, placeholder: impl FnOnce() -> T) -> Self {
        let stamp = FileStamp::of(path);
        Self::open(path).unwrap_or_else(|error| Self {
            stamp,
            trouble: Some(Trouble::Broken(format!("{error:#}"))),
            ..Self::pristine(placeholder())
        })
    }

    /// Unsaved `state` from a recovery copy, which was made from a file with the text `seen`, if any.
    /// The next [`Document::sync`] finds what has happened to that file since.
    pub fn recovered(state: T, seen: Option<&str>) -> Self {
        let Some(text) = seen else { return Self { base: None, ..Self::unsaved(state) } };
        let bytes = Bytes::from(text.as_bytes());
        let Ok(base) = T::parse(text) else { return Self { base: None, seen: Some(bytes), ..Self::pristine(state) } };
        let mut document = Self::of_file(base, bytes);
        document.history.edit("Recover unsaved work", |present| *present = state);
        document
    }

    pub fn present(&self) -> &T {
        self.history.present()
    }

    /// Whether it holds changes that exist nowhere else.
    pub fn has_edits(&self) -> bool {
        !self.base.as_ref().is_some_and(|base| base.same_content(self.present()))
    }

    /// Whether a save has something to write.
    pub fn is_dirty(&self) -> bool {
        self.lacks_file || self.has_edits()
    }

    /// Why the file could not be opened, if this is only a placeholder for it.
    pub fn broken(&self) -> Option<&str> {
        if let Some(Trouble::Broken(why)) = &self.trouble { Some(why) } else { None }
    }

    /// Whether both this document and its file have changed, or the file has become unreadable.
    pub fn in_conflict(&self) -> bool {
        matches!(self.trouble, Some(Trouble::BothChanged | Trouble::Unreadable(_)))
    }

    /// Why the file has become unreadable, if that is the conflict.
    pub fn unreadable(&self) -> Option<&str> {
        if let Some(Trouble::Unreadable(why)) = &self.trouble { Some(why) } else { None }
    }

    /// The file's bytes when it was last read or written.
    pub fn seen(&self) -> Option<&Bytes> {
        self.seen.as_ref()
    }

    /// Whether it had a file, which is gone.
    pub fn has_lost_file(&self) -> bool {
        self.lacks_file && self.seen.is_some()
    }

    /// Catches up with the file, which is read only if it may have changed. A document without edits takes the
    /// file's content, as a step that can be undone.
    pub fn sync(&mut self, path: &Path) {
        let stamp = FileStamp::of(path);
        // Undo can end a conflict though the file stays the same.
        if stamp.is_some() && stamp == self.stamp && !self.in_conflict() {
            return;
        }
        if self.broken().is_some() {
            *self = Self::open_or_broken(path, || self.present().clone());
        } else {
            self.stamp = stamp;
            self.reread(path);
        }
    }

    fn reread(&mut self, path: &Path) {
        self.trouble = None;
        if let Err(error) = self.compare_with(path) {
            self.trouble = Some(Trouble::Unreadable(format!("{error:#}")));
        }
    }

    fn compare_with(&mut self, path: &Path) -> Result<()> {
        let Some(bytes) = read(path)? else {
            self.lacks_file |= self.seen.is_some();
            return Ok(());
        };
        if self.seen.as_ref() == Some(&bytes) {
            self.lacks_file = false;
            return Ok(());
        }
        let theirs = store::parse(path, &bytes, T::parse)?;
        let is_new = self.lacks_file && self.seen.is_none();
        if theirs.same_content(self.present()) || !(is_new || self.has_edits()) {
            self.adopt(theirs, bytes);
        } else if !is_new && self.base.as_ref().is_some_and(|base| base.same_content(&theirs)) {
            // Only the file's layout has changed, as when a checkout converts its line endings.
            (self.seen, self.lacks_file) = (Some(bytes), false);
        } else {
            self.trouble = Some(Trouble::BothChanged);
        }
        Ok(())
    }

    fn adopt(&mut self, theirs: T, bytes: Bytes) {
        if !theirs.same_content(self.present()) {
            self.history.commit("Edit");
            self.history.edit("Reload from disk", |state| *state = theirs);
        }
        self.mark_saved(bytes);
    }

    /// Makes a change that follows from what is on disk. It is a step, but it is not work that needs saving.
    pub fn follow(&mut self, change: impl FnOnce(&mut T)) {
        let had_edits = self.has_edits();
        self.history.edit("Reload from disk", change);
        if !had_edits {
            self.base = Some(self.present().clone());
        }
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
        (self.lacks_file, self.base, self.trouble) = (theirs.is_none(), None, None);
        self.seen = theirs.or(self.seen.take());
        Ok(())
    }

    /// Gives up the edits, so that nobody is asked about them again.
    pub fn discard_edits(&mut self) {
        match self.base.clone() {
            Some(base) => self.history.edit("Discard changes", |state| *state = base),
            None => *self = Self::unsaved(self.present().clone()),
        }
    }

    /// Writes the file, unless it needs no change. Fails with [`Conflict`] if it was changed elsewhere.
    pub fn save(&mut self, path: &Path) -> Result<()> {
        let is_stored = |document: &Self| !document.is_dirty() && document.seen.is_some();
        if self.broken().is_some() {
            return Ok(());
        }
        // A file that may be replaced is read, whatever its metadata says.
        if !is_stored(self) {
            self.reread(path);
        }
        if self.in_conflict() {
            bail!(Conflict(path.display().to_string()));
        }
        if !is_stored(self) {
            let bytes = self.bytes()?;
            store::write(path, &bytes)?;
            self.mark_saved(bytes);
        }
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

    /// Notes that the file now holds `bytes`, which are those of the present state.
    pub fn mark_saved(&mut self, bytes: Bytes) {
        (self.seen, self.base) = (Some(bytes), Some(self.present().clone()));
        (self.stamp, self.lacks_file, self.trouble) = (None, false, None);
    }
}
