//! Keeps checks and ratings up to date while a designer works, and fetches suggestions. It reads
//! snapshots, does the heavy work on threads that end with it, and knows no window.

mod bots;
mod checks;
mod suggest;

pub use bots::{Bots, Excuse, Orders, Rated};
pub use checks::{Checks, Findings, Ways};
pub use suggest::{Idea, Ideas, Wish};

use crate::edit::workspace::Workspace;
use crate::files::project::Manifest;
use std::sync::Arc;
use tankyard_runtime::{Level, Map};

/// A level at one moment, as far as play goes.
#[derive(Clone)]
pub struct Subject {
    map: Arc<Map>,
    project: Arc<Manifest>,
}

impl Subject {
    pub fn of(workspace: &Workspace, file: &str) -> Self {
        Self { map: workspace.document(file).present().map().clone(), project: workspace.manifest().clone() }
    }

    /// The level that is open.
    pub fn open(workspace: &Workspace) -> Self {
        Self::of(workspace, workspace.current_file())
    }

    fn level(&self) -> Level {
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

fn tiles(map: &Map) -> usize {
    map.terrain.width() * map.terrain.height()
}

/// The files of the levels that can be read, the open one first.
fn readable(workspace: &Workspace) -> impl Iterator<Item = &str> {
    let open = workspace.current_file();
    let others = workspace.documents().filter(move |(file, _)| *file != open);
    let all = [(open, workspace.current())].into_iter().chain(others);
    all.filter(|(_, document)| document.broken().is_none()).map(|(file, _)| file)
}
