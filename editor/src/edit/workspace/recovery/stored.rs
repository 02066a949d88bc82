//! What a copy holds.

use crate::edit::document::Bytes;
use crate::edit::workspace::{Home, Workspace};
use crate::files::project::Manifest;
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use std::sync::Arc;
use tankyard_runtime::text::Versioned;

/// The stored form. Each file is in its ordinary format, with the bytes on disk that it was made from.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Recovery", deny_unknown_fields)]
pub struct Stored {
    format: u32,
    pub title: String,
    pub home: Home,
    /// The file that untitled work was imported from. Format 1 lacks it.
    #[serde(default)]
    pub origin: Option<PathBuf>,
    pub current: String,
    #[serde(rename = "outline")]
    pub project: Option<Entry>,
    pub levels: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub file: String,
    pub text: String,
    pub base: Option<String>,
}

impl Versioned for Stored {
    const NAME: &'static str = "Recovery";
    const FORMAT: u32 = 2;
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
    levels: Vec<(String, Arc<tankyard_runtime::Map>, Option<Bytes>)>,
}

impl Unsaved {
    pub fn of(workspace: &Workspace) -> Option<Self> {
        if !workspace.is_dirty() {
            return None;
        }
        let kept = workspace.documents().filter(|(file, level)| level.is_dirty() || workspace.path_of(file).is_none());
        let project = &workspace.project;
        Some(Self {
            title: workspace.title(),
            home: workspace.home.clone(),
            origin: workspace.origin.clone(),
            current: workspace.current.clone(),
            project: (project.is_dirty() || workspace.home == Home::Untitled)
                .then(|| (project.present().clone(), project.seen().cloned())),
            levels: kept
                .map(|(file, level)| (file.to_owned(), level.present().map().clone(), level.seen().cloned()))
                .collect(),
        })
    }

    pub fn text(self) -> Result<String> {
        let entry = |file, text, base: Option<Bytes>| Entry {
            file,
            text,
            base: base.map(|bytes| String::from_utf8_lossy(&bytes).into_owned()),
        };
        // A path that is not Unicode cannot be stored; the work then comes back untitled.
        let home = Some(self.home).filter(|home| home.path().is_some_and(|path| path.to_str().is_some()));
        let stored = Stored {
            format: Stored::FORMAT,
            title: self.title,
            home: home.unwrap_or(Home::Untitled),
            origin: self.origin.filter(|path| path.to_str().is_some()),
            current: self.current,
            project: self.project.map(|(manifest, base)| entry(Manifest::FILE.to_owned(), manifest.to_ron(), base)),
            levels: self.levels.into_iter().map(|(file, map, base)| entry(file, map.to_ron(), base)).collect(),
        };
        Ok(ron::to_string(&stored)?)
    }
}
