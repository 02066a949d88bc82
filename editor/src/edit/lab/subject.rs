//! The levels that the lab works on.

use crate::edit::workspace::Workspace;
use crate::files::project::Manifest;
use std::sync::Arc;
use tankyard_runtime::{Level, Map};

/// A level at one moment, as far as play goes.
#[derive(Clone)]
pub struct Subject {
    pub(super) map: Arc<Map>,
    pub(super) project: Arc<Manifest>,
}

impl Subject {
    pub fn of(workspace: &Workspace, file: &str) -> Self {
        Self { map: workspace.document(file).present().map().clone(), project: workspace.manifest().clone() }
    }

    /// The level that is open.
    pub fn open(workspace: &Workspace) -> Self {
        Self::of(workspace, workspace.current_file())
    }

    pub(super) fn level(&self) -> Level {
        Level::new("", Map::clone(&self.map), &self.project.rules)
    }

    /// Whether the two differ at most in names and notes, so that results for one hold for the other.
    pub fn plays_like(&self, other: &Self) -> bool {
        let (a, b) = (&self.map, &other.map);
        let same_map = Arc::ptr_eq(a, b)
            || (a.mode, a.terrain.bounds(), &a.spawns, &a.waves, &a.rules)
                == (b.mode, b.terrain.bounds(), &b.spawns, &b.waves, &b.rules)
                && a.terrain.changes_from(&b.terrain).next().is_none();
        same_map && self.project.rules == other.project.rules
    }
}

pub(super) fn tiles(map: &Map) -> usize {
    map.terrain.width() * map.terrain.height()
}

/// The files of the levels that can be read, the open one first.
pub(super) fn readable(workspace: &Workspace) -> impl Iterator<Item = &str> {
    let open = workspace.current_file();
    let others = workspace.documents().filter(move |(file, _)| *file != open);
    let all = [(open, workspace.current())].into_iter().chain(others);
    all.filter(|(_, document)| document.broken().is_none()).map(|(file, _)| file)
}
