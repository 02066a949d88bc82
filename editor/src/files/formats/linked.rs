//! Files that belong to a map: the tilesets, templates and levels that it names, and its editor's project.

use super::limits;
use super::messages::in_file;
use crate::base::store;
use anyhow::Result;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

/// Reads the files of one import, within one limit for them all.
#[derive(Default)]
pub struct Linked {
    bytes: usize,
}

impl Linked {
    pub fn parse<T>(&mut self, path: &Path, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        // Opening a pipe or a device could wait for ever.
        anyhow::ensure!(path.is_file(), "the file {} is missing", path.display());
        let bytes = store::read(path, limits::FILE_BYTES)?;
        self.bytes += bytes.len();
        limits::check(self.bytes >> 20, limits::LINKED_BYTES >> 20, "MiB in the files that it names")?;
        let text = store::text(path, &bytes)?;
        store::refuse_conflict(path, &text)?;
        parse(&text).map_err(|error| in_file(path, error))
    }
}

/// The path of `file`, as a map in `folder` names it on any system.
pub fn path(folder: &Path, file: &str) -> PathBuf {
    const LONGEST: usize = 1024;
    folder.join(file[..file.floor_char_boundary(LONGEST)].replace('\\', "/"))
}

/// The project files that were looked for, by folder and extension, so that a folder of many maps is listed once.
#[derive(Default)]
pub struct Projects(Mutex<HashMap<(PathBuf, &'static str), Option<PathBuf>>>);

/// Where a map is.
#[derive(Clone, Copy)]
pub struct Location<'a> {
    pub folder: &'a Path,
    pub projects: &'a Projects,
}

impl Location<'_> {
    /// The nearest file with `extension`, in the map's folder or one of the four above it.
    pub fn project(self, extension: &'static str) -> Option<PathBuf> {
        let in_folder = |folder: &Path| {
            let names = folder.read_dir().ok()?.flatten().map(|entry| PathBuf::from(entry.file_name()));
            names.filter(|name| store::has_extension(name, extension)).min().map(|name| folder.join(name))
        };
        let mut found = self.projects.0.lock().unwrap_or_else(PoisonError::into_inner);
        let search = || self.folder.canonicalize().ok()?.ancestors().take(5).find_map(in_folder);
        found.entry((self.folder.to_owned(), extension)).or_insert_with(search).clone()
    }
}
