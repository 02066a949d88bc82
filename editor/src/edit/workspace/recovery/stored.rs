//! What a recovery copy holds.

use crate::base::store;
use crate::edit::document::{Bytes, Document, Snapshot};
use crate::edit::workspace::{Home, Workspace};
use crate::files::project::Manifest;
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tankyard_runtime::Map;
use tankyard_runtime::text::Versioned;

/// The stored form. Each file is in its ordinary format, with the text on disk that it was made from.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Recovery", deny_unknown_fields)]
pub struct Stored {
    format: u32,
    pub title: String,
    pub home: Home,
    /// The file that untitled work was imported from. Since format 2.
    #[serde(default)]
    pub origin: Option<PathBuf>,
    pub current: String,
    /// The project's `pack.ron`. Before format 3, one that had no changes was left out.
    #[serde(rename = "outline")]
    pub project: Option<Entry>,
    /// Whether the work is saved as a folder. Since format 3.
    #[serde(default)]
    pub is_project: bool,
    /// The files of the levels that had left the project's list. Since format 3.
    #[serde(default)]
    pub removed: Vec<String>,
    pub levels: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub file: String,
    pub text: String,
    pub base: Option<String>,
}

impl Entry {
    fn new(file: String, text: String, seen: Option<Bytes>) -> Self {
        // A UTF-8 file keeps its byte order mark, so that it can be compared with the disk byte for byte.
        let decode = |bytes: Bytes| match str::from_utf8(&bytes) {
            Ok(text) => text.to_owned(),
            Err(_) => store::text(Path::new(""), &bytes).unwrap_or_default().into_owned(),
        };
        Self { file, text, base: seen.map(decode) }
    }
}

impl Versioned for Stored {
    const NAME: &'static str = "Recovery";
    const FORMAT: u32 = 3;
    fn format(&self) -> u32 {
        self.format
    }
}

/// What is unsaved, as shared snapshots: cheap to take and compare in every frame.
#[derive(Clone, PartialEq)]
pub struct Unsaved {
    title: String,
    home: Home,
    origin: Option<PathBuf>,
    current: String,
    project: Option<(Arc<Manifest>, Option<Bytes>)>,
    is_project: bool,
    removed: Vec<String>,
    levels: Vec<(String, Arc<Map>, Option<Bytes>)>,
}

impl Unsaved {
    pub fn of(workspace: &Workspace) -> Option<Self> {
        if !workspace.is_dirty() {
            return None;
        }
        let is_only_here =
            |level: &Document<Snapshot>| level.is_dirty() || (level.seen().is_none() && level.broken().is_none());
        let levels = workspace.levels_to_keep().filter(|(_, level)| is_only_here(level));
        // An unchanged `pack.ron` is kept too, in case it cannot be read when the work is recovered.
        let project = &workspace.project;
        let keeps_project = project.is_dirty() || project.seen().is_some() || workspace.home == Home::Untitled;
        Some(Self {
            title: workspace.title(),
            home: workspace.home.clone(),
            origin: workspace.origin.clone(),
            current: workspace.current.clone(),
            project: keeps_project.then(|| (project.present().clone(), project.seen().cloned())),
            is_project: workspace.is_project(),
            removed: workspace.removed_levels().map(|(file, _)| file.to_owned()).collect(),
            levels: levels
                .map(|(file, level)| (file.to_owned(), level.present().map().clone(), level.seen().cloned()))
                .collect(),
        })
    }

    pub fn text(self) -> Result<String> {
        // A path that is not Unicode cannot be stored; the work then comes back untitled.
        let home = Some(self.home).filter(|home| home.path().is_some_and(|path| path.to_str().is_some()));
        let stored = Stored {
            format: Stored::FORMAT,
            title: self.title,
            home: home.unwrap_or(Home::Untitled),
            origin: self.origin.filter(|path| path.to_str().is_some()),
            current: self.current,
            project: self
                .project
                .map(|(manifest, seen)| Entry::new(Manifest::FILE.to_owned(), manifest.to_ron(), seen)),
            is_project: self.is_project,
            removed: self.removed,
            levels: self.levels.into_iter().map(|(file, map, seen)| Entry::new(file, map.to_ron(), seen)).collect(),
        };
        Ok(ron::to_string(&stored)?)
    }
}
