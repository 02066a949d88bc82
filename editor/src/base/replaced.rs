//! The one way to write an output that a user has named, for the command line and the window alike.
//!
//! A [`Guard`] looks at the file that is in the way. It refuses to replace one of a later release, and first copies
//! one that may be someone's work to `replaced/` in Tankyard's own folder. [`size`] and [`empty`] let a user see
//! and free the room that those copies take.

use super::store;
use anyhow::{Context, Result, bail};
use std::fmt;
use std::hash::{DefaultHasher, Hasher};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tankyard_runtime::{LoadError, ParseError};

const MAX_BYTES: usize = 1 << 30;

/// What the file in an output's way turns out to be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Existing {
    /// An earlier result, which can be made again. It is replaced.
    OwnResult,
    /// Possibly someone's work. It is copied, then replaced.
    Work,
    /// A file of a later release, with the message that says so. It stays, and the write fails.
    Newer(String),
}

impl Existing {
    pub fn own_if(is_own: bool) -> Self {
        if is_own { Self::OwnResult } else { Self::Work }
    }

    /// A text file is work, unless `parse` finds that a later release wrote it.
    pub fn of_text<T>(bytes: &[u8], parse: impl FnOnce(&str) -> Result<T, ParseError>) -> Self {
        match store::text(Path::new(""), bytes).map(|text| parse(&text)) {
            Ok(Err(error)) if error.newer_format => Self::Newer(error.message),
            _ => Self::Work,
        }
    }

    /// A pack or a replay that failed to load is work, unless a later release wrote it.
    pub fn of_load_error(error: LoadError) -> Self {
        match error {
            LoadError::Entry(_, error) if error.newer_format => Self::Newer(error.message),
            _ => Self::Work,
        }
    }
}

/// A file that is being replaced, and where its old content is kept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kept {
    pub path: PathBuf,
    pub copy: PathBuf,
}

impl fmt::Display for Kept {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "replacing {}; a copy is at {}", self.path.display(), self.copy.display())
    }
}

#[derive(Clone)]
pub struct Guard {
    home: PathBuf,
    tell: Arc<dyn Fn(Kept) + Send + Sync>,
    remembers: bool,
}

impl Guard {
    /// A guard that keeps its copies below `home`, Tankyard's own folder, and calls `tell` for each.
    pub fn new(home: impl Into<PathBuf>, tell: impl Fn(Kept) + Send + Sync + 'static) -> Self {
        Self { home: home.into(), tell: Arc::new(tell), remembers: false }
    }

    /// This guard for exports that are repeated. It notes a checksum of each file that it writes, and replaces
    /// that file without a copy for as long as nothing else has changed it.
    pub fn remembering(&self) -> Self {
        Self { remembers: true, ..self.clone() }
    }

    /// Writes `bytes` at `path` in one step, and makes its folder. `identify` gets the bytes of the file that is
    /// there, if they differ.
    pub fn write(&self, path: &Path, bytes: &[u8], identify: impl Fn(&[u8]) -> Existing) -> Result<()> {
        self.write_all(&[(path.to_owned(), bytes)], |_, old| identify(old))
    }

    /// As [`Guard::write`] for several files. None is replaced unless all can be.
    pub fn write_all(&self, files: &[(PathBuf, &[u8])], identify: impl Fn(&Path, &[u8]) -> Existing) -> Result<()> {
        let mut work = Vec::new();
        for (path, bytes) in files {
            let Some(old) = read_if_there(path)?.filter(|old| old != bytes && !self.wrote(path, old)) else { continue };
            match identify(path, &old) {
                Existing::OwnResult => {}
                Existing::Work => work.push((path, old)),
                Existing::Newer(why) => bail!("{}: {why}", store::cannot_write(path)),
            }
        }
        for (path, old) in work {
            self.keep_bytes(path, old)?;
        }
        store::write_all(files)?;
        if self.remembers {
            for (path, bytes) in files {
                self.remember(path, bytes);
            }
        }
        Ok(())
    }

    /// Copies the file at `path`, if there is one, because the user has chosen to save over it.
    pub fn keep(&self, path: &Path) -> Result<()> {
        read_if_there(path)?.map_or(Ok(()), |old| self.keep_bytes(path, old))
    }

    /// Whether `path` is free, or holds just what a [remembering](Guard::remembering) guard last wrote there.
    pub fn is_free_or_own(&self, path: &Path) -> bool {
        // The note is looked for first, so that no stranger's large file is read.
        let is_own =
            || self.note_of(path).exists() && matches!(read_if_there(path), Ok(Some(old)) if self.noted(path, &old));
        !path.exists() || is_own()
    }

    fn keep_bytes(&self, path: &Path, old: Vec<u8>) -> Result<()> {
        // The folder is named by the content, so going back and forth between two versions adds no copies.
        let folder = folder(&self.home).join(checksum(&old));
        let name = store::file_name(path);
        let copy = folder.join(&name);
        store::write_new(&folder, &[(name, old)]).with_context(|| cannot_keep(path))?;
        (self.tell)(Kept { path: path.to_owned(), copy });
        Ok(())
    }

    /// The file that holds the checksum of what was last written at `path`.
    fn note_of(&self, path: &Path) -> PathBuf {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        self.home.join("exported").join(checksum(path.as_os_str().as_encoded_bytes()))
    }

    fn noted(&self, path: &Path, bytes: &[u8]) -> bool {
        std::fs::read_to_string(self.note_of(path)).is_ok_and(|noted| noted == checksum(bytes))
    }

    fn wrote(&self, path: &Path, bytes: &[u8]) -> bool {
        self.remembers && self.noted(path, bytes)
    }

    fn remember(&self, path: &Path, bytes: &[u8]) {
        let note = self.note_of(path);
        // A note that is lost costs only one needless copy, so it is not flushed and its failure is no error.
        let _ = std::fs::create_dir_all(store::folder_of(&note)).and_then(|()| std::fs::write(note, checksum(bytes)));
    }
}

fn read_if_there(path: &Path) -> Result<Option<Vec<u8>>> {
    path.is_file().then(|| store::read(path, MAX_BYTES).with_context(|| cannot_keep(path))).transpose()
}

fn cannot_keep(path: &Path) -> String {
    format!("cannot keep a copy of {}; remove it, or set TANKYARD_HOME", path.display())
}

/// Another release of Rust may give other sums. That too costs only a needless copy.
fn checksum(bytes: &[u8]) -> String {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    format!("{:016x}", hasher.finish())
}

/// The folder of the copies, below Tankyard's own folder `home`.
pub fn folder(home: &Path) -> PathBuf {
    home.join("replaced")
}

/// How many copies there are, and their bytes together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    pub files: usize,
    pub bytes: usize,
}

/// Measures the copies below `home`.
pub fn size(home: &Path) -> Size {
    let (mut size, mut folders) = (Size::default(), vec![folder(home)]);
    while let Some(folder) = folders.pop() {
        for entry in folder.read_dir().into_iter().flatten().flatten() {
            match entry.metadata() {
                Ok(metadata) if metadata.is_dir() => folders.push(entry.path()),
                Ok(metadata) => size = Size { files: size.files + 1, bytes: size.bytes + metadata.len() as usize },
                Err(_) => {}
            }
        }
    }
    size
}

/// Deletes every copy below `home`.
pub fn empty(home: &Path) -> Result<()> {
    let folder = folder(home);
    match std::fs::remove_dir_all(&folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        removed => removed.with_context(|| format!("cannot empty {}", folder.display())),
    }
}
