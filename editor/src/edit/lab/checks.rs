//! The problems of every level, checked again after each edit.

use super::subject::{Subject, tiles};
use crate::analysis::check::{self, FiringLane, Place, Problem, Route};
use crate::base::progress::Observer;
use crate::base::task::{Task, Wake};
use crate::edit::workspace::Workspace;
use std::collections::HashMap;
use std::sync::Arc;
use tankyard_runtime::Rules;

/// An open map of up to this many tiles is checked within the frame, so its markers never lag.
const INSTANT_TILES: usize = 24 * 24;

/// What the checks found on one state of a level.
pub struct Findings {
    pub subject: Subject,
    place: Place,
    pub problems: Vec<Problem>,
    /// Only worked out for the open level, and only while an overlay shows them.
    pub ways: Option<Ways>,
}

/// How enemies get at the bases.
pub struct Ways {
    pub routes: Vec<Route>,
    pub lanes: Vec<FiringLane>,
}

impl Findings {
    fn new(subject: Subject, place: Place, with_ways: bool) -> Self {
        let map = &subject.map;
        let ways = with_ways.then(|| Ways { routes: check::routes(map), lanes: check::firing_lanes(map) });
        Self { problems: check::check_at(&subject.level(), place), ways, subject, place }
    }

    pub fn errors(&self) -> usize {
        self.problems.iter().filter(|problem| problem.is_error()).count()
    }
}

#[derive(Default)]
pub struct Checks {
    found: HashMap<String, Arc<Findings>>,
    /// With the open level as it was when the task started.
    task: Option<(Subject, Task<(String, Findings)>)>,
}

impl Checks {
    /// The latest findings for `file`, which may be of an earlier state.
    pub fn of(&self, file: &str) -> Option<&Arc<Findings>> {
        self.found.get(file)
    }

    /// The findings for `file` as it stands.
    pub fn fresh(&self, workspace: &Workspace, file: &str) -> Option<&Arc<Findings>> {
        self.of(file).filter(|found| found.subject.plays_like(&Subject::of(workspace, file)))
    }

    pub fn is_idle(&self) -> bool {
        self.task.is_none()
    }

    /// Takes in what has been found, and starts on whatever has changed.
    pub fn follow(&mut self, workspace: &Workspace, with_ways: bool, wake: &Wake) {
        if let Some((_, task)) = &mut self.task {
            self.found.extend(std::iter::from_fn(|| task.poll()).map(|(file, found)| (file, Arc::new(found))));
        }
        if self.found.len() > workspace.files().len() {
            self.found.retain(|file, _| workspace.files().contains(file));
        }
        let (open_file, open) = (workspace.current_file(), Subject::open(workspace));
        let wants_ways = |file: &str| with_ways && file == open_file;
        let is_due = |checks: &Self, file: &str, place: Place| {
            let found = checks.fresh(workspace, file);
            found.is_none_or(|found| found.place != place || (wants_ways(file) && found.ways.is_none()))
        };
        let places = places(workspace);
        let open_place =
            workspace.files().iter().position(|file| file == open_file).map_or(Place::ALONE, |at| places[at]);
        if workspace.current().broken().is_some() {
            self.found.remove(open_file);
        } else if tiles(&open.map) <= INSTANT_TILES && is_due(self, open_file, open_place) {
            self.found.insert(open_file.to_owned(), Arc::new(Findings::new(open.clone(), open_place, with_ways)));
        }

        self.task.take_if(|(then, task)| task.is_done() || !then.plays_like(&open));
        if self.task.is_some() {
            return;
        }
        let mut due = Vec::new();
        for ((file, document), place) in workspace.documents().zip(places) {
            if document.broken().is_none() && is_due(self, file, place) {
                due.push((file.to_owned(), Subject::of(workspace, file), place, wants_ways(file)));
            }
        }
        due.sort_by_key(|(file, ..)| file != open_file);
        if !due.is_empty() {
            let task = Task::stream(wake, |worker| {
                for (file, subject, place, with_ways) in due.into_iter().take_while(|_| !worker.is_cancelled()) {
                    worker.send((file, Findings::new(subject, place, with_ways)));
                }
            });
            self.task = Some((open, task));
        }
    }
}

/// The place of each of the workspace's levels.
fn places(workspace: &Workspace) -> Vec<Place> {
    let (files, project) = (workspace.files(), Rules::default().with(&workspace.manifest().rules));
    Place::of_each(files.len(), |index| {
        let document = workspace.document(&files[index]);
        let map = &**document.present().map();
        document.broken().is_none().then(|| (map, project.with(&map.rules)))
    })
}
