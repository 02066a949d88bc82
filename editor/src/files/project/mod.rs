//! A project: a folder of maps, with a `pack.ron` that puts them in order.

pub mod listing;
mod manifest;

pub use manifest::Manifest;

use crate::analysis::starter;
use crate::base::store;
use anyhow::{Result, ensure};
use rayon::prelude::*;
use std::path::{Path, PathBuf};
use tankyard_runtime::{Level, Map};

/// A project on disk. Its maps are read only when asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Project {
    pub folder: PathBuf,
    pub manifest: Manifest,
}

impl Project {
    /// The folder that a new skin goes in.
    pub const ART: &str = "art";

    /// Whether `path` names a project: a folder, or its `pack.ron`.
    pub fn is_at(path: &Path) -> bool {
        path.is_dir() || path.file_name().is_some_and(|name| name == Manifest::FILE)
    }

    /// The folder of the project that `path` names.
    pub fn folder_at(path: &Path) -> &Path {
        if path.is_dir() { path } else { store::folder_of(path) }
    }

    /// Opens a folder or its `pack.ron`. A folder without one is its `.ron` maps in natural order.
    pub fn open(path: &Path) -> Result<Self> {
        let folder = Self::folder_at(path);
        let file = folder.join(Manifest::FILE);
        if path.is_dir() && !file.exists() {
            return Self::of_plain_folder(folder);
        }
        let manifest = store::parse(&file, &store::read(&file, Map::MAX_BYTES)?, Manifest::from_ron)?;
        Ok(Self { folder: folder.to_owned(), manifest })
    }

    /// The `.ron` maps in `folder` as a project, whether or not it has a `pack.ron`.
    pub fn of_plain_folder(folder: &Path) -> Result<Self> {
        let levels = listing::ron_files(folder, |_| true)?;
        Ok(Self {
            folder: folder.to_owned(),
            manifest: Manifest { name: folder_name(folder), levels, ..Manifest::default() },
        })
    }

    /// The project whose rules and art the map at `path` plays with: the one in its own folder,
    /// or one further up that lists it.
    pub fn around(path: &Path) -> Result<Option<Self>> {
        Ok(Self::nearest(store::folder_of(path))?.filter(|project| project.holds(path)))
    }

    /// The project in `folder`, or else the nearest one above it. A fault in one above is not this folder's error.
    pub fn nearest(folder: &Path) -> Result<Option<Self>> {
        let folder = std::path::absolute(folder)?;
        match folder.ancestors().find(|above| above.join(Manifest::FILE).is_file()) {
            Some(own) if own == folder => Self::open(own).map(Some),
            above => Ok(above.and_then(|above| Self::open(above).ok())),
        }
    }

    /// Whether the map at `path` lies in the folder of this [nearest](Project::nearest) project, or is on its list.
    pub fn holds(&self, path: &Path) -> bool {
        let Ok(path) = std::path::absolute(path) else { return false };
        let is_listed = |below: &Path| self.manifest.levels.iter().any(|file| Path::new(file) == below);
        path.parent() == Some(&self.folder) || path.strip_prefix(&self.folder).is_ok_and(is_listed)
    }

    /// The maps that lie beside the levels and are not on the list.
    pub fn unlisted_maps(&self) -> Vec<String> {
        let mut files = listing::unlisted_files(&self.folder, &self.manifest.levels);
        files.retain(|file| listing::looks_like_map(&self.folder.join(file)));
        files
    }

    /// The skin's folder, if the project has one.
    pub fn art_folder(&self) -> Option<PathBuf> {
        self.manifest.art.as_ref().map(|art| self.folder.join(art))
    }

    /// Reads every level, in order. One that is broken does not stop the others.
    pub fn levels(&self) -> Vec<Result<Level>> {
        let level =
            |file: &String| Ok(Level::new(file, store::read_map(&self.folder.join(file))?, &self.manifest.rules));
        self.manifest.levels.par_iter().map(level).collect()
    }

    /// Makes a project with one playable level in a folder that is new or holds no maps.
    pub fn create(folder: &Path) -> Result<()> {
        store::create_folder(folder)?;
        let in_use = folder.join(Manifest::FILE).exists() || !listing::ron_files(folder, |_| true)?.is_empty();
        ensure!(!in_use, "{} already holds a project", folder.display());
        let level = "level-1.ron".to_owned();
        let manifest = Manifest { name: folder_name(folder), levels: vec![level.clone()], ..Manifest::default() };
        Self::write_new(folder, manifest, vec![(level, starter::map().to_ron().into_bytes())]).map(drop)
    }

    /// Writes a project of `files`, which are its levels and art, and replaces no file.
    pub fn write_new(folder: &Path, manifest: Manifest, mut files: store::Files) -> Result<Self> {
        // `pack.ron` goes last, so that it never names a level that a crash has left unwritten.
        files.push((Manifest::FILE.to_owned(), manifest.to_ron().into_bytes()));
        store::write_new(folder, &files)?;
        Ok(Self { folder: folder.to_owned(), manifest })
    }
}

/// The last part of `folder`'s full path, so that `.` has a name too.
pub fn folder_name(folder: &Path) -> String {
    let full = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
    full.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
