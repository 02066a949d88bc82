//! Undo and redo across the open level's history and the project's, within one limit on memory.

use super::Workspace;
use crate::edit::document::{History, Step, Undoable};
use std::collections::HashSet;

/// The most memory that all histories take together. Past it, the oldest steps are forgotten.
pub const HISTORY_BYTES: usize = 64 << 20;

#[derive(Clone, Copy)]
enum Direction {
    Undo,
    Redo,
}

impl Direction {
    fn next_step<T: Undoable>(self, history: &History<T>) -> Option<&Step<T>> {
        match self {
            Self::Undo => history.next_undo(),
            Self::Redo => history.next_redo(),
        }
    }

    fn take_step<T: Undoable>(self, history: &mut History<T>) {
        match self {
            Self::Undo => history.undo(),
            Self::Redo => history.redo(),
        }
    }
}

/// Whose history a step belongs to.
#[derive(Clone, Copy)]
enum Owner {
    Level,
    Project,
}

impl Workspace {
    /// Undo takes the later of the open level's last step and the project's. Redo takes the earlier of the next two.
    fn next_step(&self, direction: Direction) -> Option<(Owner, &str)> {
        let level = direction.next_step(&self.current().history).map(|step| (step.serial, Owner::Level, &step.label));
        let project = direction.next_step(&self.project.history).map(|step| (step.serial, Owner::Project, &step.label));
        let steps = level.into_iter().chain(project);
        let step = match direction {
            Direction::Undo => steps.max_by_key(|&(serial, ..)| serial),
            Direction::Redo => steps.min_by_key(|&(serial, ..)| serial),
        };
        step.map(|(_, owner, label)| (owner, label.as_str()))
    }

    pub fn undo_label(&self) -> Option<&str> {
        self.next_step(Direction::Undo).map(|(_, label)| label)
    }

    pub fn redo_label(&self) -> Option<&str> {
        self.next_step(Direction::Redo).map(|(_, label)| label)
    }

    pub fn undo(&mut self) {
        self.take_step(Direction::Undo);
    }

    pub fn redo(&mut self) {
        self.take_step(Direction::Redo);
    }

    fn take_step(&mut self, direction: Direction) {
        match self.next_step(direction) {
            Some((Owner::Level, _)) => {
                if let Some(history) = self.history() {
                    direction.take_step(history);
                }
            }
            Some((Owner::Project, _)) => self.take_project_step(direction),
            None => {}
        }
    }

    /// Then shows the level that came back or, if the open one went, the one before it.
    fn take_project_step(&mut self, direction: Direction) {
        let (before, index) = (self.manifest().clone(), self.current_index());
        direction.take_step(&mut self.project.history);
        let known: HashSet<_> = before.levels.iter().collect();
        let returned = self.files().iter().position(|file| !known.contains(file));
        let previous = (!self.files().contains(&self.current)).then(|| index.saturating_sub(1));
        self.show_listed_level();
        if let Some(index) = returned.or(previous) {
            self.open_level(index);
        }
    }

    /// Forgets steps of the longest history until all of them fit in [`HISTORY_BYTES`].
    pub fn trim_histories(&mut self) {
        // The sizes are estimates, so a quarter is left for what the allocator adds.
        while self.history_bytes() > HISTORY_BYTES / 4 * 3 {
            match self.levels.values_mut().max_by_key(|level| level.history.bytes()) {
                Some(level) if level.history.bytes() > self.project.history.bytes() => level.history.forget_one(),
                _ => self.project.history.forget_one(),
            }
        }
    }

    pub fn history_bytes(&self) -> usize {
        self.project.history.bytes() + self.levels.values().map(|level| level.history.bytes()).sum::<usize>()
    }
}
