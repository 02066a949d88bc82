//! Files that a map names: tilesets, templates and levels.

use super::{in_file, limits};
use crate::base::store;
use anyhow::Result;
use std::path::{Path, PathBuf};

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
