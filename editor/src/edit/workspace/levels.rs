//! The project's list of levels, and the levels and maps that are not on it.

use super::{Home, Workspace};
use crate::analysis::starter;
use crate::base::words;
use crate::edit::document::{Document, Snapshot};
use crate::files::project::listing;
use rayon::prelude::*;
use std::collections::HashSet;
use tankyard_runtime::Map;

impl Workspace {
    /// Adds `map` after the open level, under a new file name, and opens it.
    pub fn add_level(&mut self, label: &str, map: Map) {
        self.add_levels(label, vec![map]);
    }

    /// As [`Workspace::add_level`] for each of `maps`, as one step. The first is opened.
    pub fn add_levels(&mut self, label: &str, maps: Vec<Map>) {
        let is_free =
            |file: &String| !self.levels.contains_key(file) && !self.path_of(file).is_some_and(|path| path.exists());
        let names = (self.files().len() + 1..).map(words::new_level_file);
        let files: Vec<_> = names.filter(is_free).take(maps.len()).collect();
        for (file, map) in files.iter().zip(maps) {
            self.levels.insert(file.clone(), Document::unsaved(Snapshot::new(map)));
        }
        let index = (self.current_index() + 1).min(self.files().len());
        self.edit_project(label, |manifest| drop(manifest.levels.splice(index..index, files)));
        self.open_level(index);
    }

    /// Takes the open level out of the project, unless it is the only one. Its file stays, and its unsaved changes
    /// become [removed work](Workspace::removed_work).
    pub fn remove_level(&mut self) {
        let index = self.current_index();
        if self.files().len() > 1 {
            self.set_aside.insert(self.current.clone());
            self.edit_project("Remove level", |manifest| _ = manifest.levels.remove(index));
            self.open_level(index.min(self.files().len() - 1));
        }
    }

    /// Moves the level at `from` so that it is at `to`.
    pub fn move_level(&mut self, from: usize, to: usize) {
        if from.max(to) < self.files().len() {
            self.edit_project("Move level", |manifest| {
                let file = manifest.levels.remove(from);
                manifest.levels.insert(to, file);
            });
        }
    }

    /// Puts `files`, which are [removed work](Workspace::removed_work) or
    /// [unlisted maps](Workspace::unlisted_maps), at the end of the list as one step, and opens the first.
    pub fn list_levels(&mut self, mut files: Vec<String>) {
        let (mut listed, index): (HashSet<_>, _) = (self.files().iter().cloned().collect(), self.files().len());
        files.retain(|file| listed.insert(file.clone()));
        self.edit_project("Add to project", |manifest| manifest.levels.extend(files));
        self.open_level(index);
    }

    /// The levels that are open here but not on the list, whoever took them off it.
    pub(super) fn removed_levels(&self) -> impl Iterator<Item = (&str, &Document<Snapshot>)> {
        let any = self.levels.len() > self.files().len();
        let listed: HashSet<_> = if any { self.files().iter().collect() } else { HashSet::new() };
        let removed = self.levels.iter().filter(move |(file, _)| any && !listed.contains(file));
        removed.map(|(file, level)| (file.as_str(), level))
    }

    /// The levels that have left the list with unsaved changes. Like any other unsaved work, they are in the recovery
    /// copy, are asked about, and are written by the next save.
    pub fn removed_work(&self) -> impl Iterator<Item = (&str, &Document<Snapshot>)> {
        self.removed_levels().filter(|(_, level)| level.has_edits())
    }

    /// Every level that a save or a recovery copy must look after: those on the list, then the removed work.
    pub(super) fn levels_to_keep(&self) -> impl Iterator<Item = (&str, &Document<Snapshot>)> {
        self.documents().chain(self.removed_work())
    }

    /// Gives up the changes of all the [removed work](Workspace::removed_work).
    pub fn discard_removed_work(&mut self) {
        let files: Vec<_> = self.removed_work().map(|(file, _)| file.to_owned()).collect();
        for file in files {
            self.levels.entry(file).and_modify(Document::discard_edits);
        }
    }

    /// The maps in the project's folder that it does not list, and that the designer has not set aside.
    pub fn unlisted_maps(&self) -> Vec<&str> {
        if self.unlisted.is_empty() {
            return Vec::new();
        }
        let shown: HashSet<_> = self.levels_to_keep().map(|(file, _)| file).collect();
        let files = self.unlisted.iter().map(String::as_str);
        files.filter(|file| !shown.contains(file) && !self.set_aside.contains(*file)).collect()
    }

    /// Stops offering the present [unlisted maps](Workspace::unlisted_maps), until the project is opened again.
    pub fn set_unlisted_maps_aside(&mut self) {
        self.set_aside.extend(self.unlisted.iter().cloned());
    }

    pub(super) fn find_unlisted_maps(&mut self) {
        let Home::Project(folder) = &self.home else { return };
        let known: HashSet<_> = std::mem::take(&mut self.unlisted).into_iter().collect();
        self.unlisted = listing::unlisted_files(folder, self.files());
        self.unlisted.retain(|file| known.contains(file) || listing::looks_like_map(&folder.join(file)));
    }

    /// Reads the levels that the list has come to name, and gives their files.
    pub(super) fn read_listed_levels(&mut self) -> Vec<String> {
        let unread: Vec<_> = self.files().iter().filter(|file| !self.levels.contains_key(*file)).cloned().collect();
        self.read_levels(unread.clone());
        unread
    }

    pub(super) fn read_levels(&mut self, files: Vec<String>) {
        let home = &self.home;
        let read = |file: String| {
            let path = home.path_of(&file).unwrap_or_default();
            (file, Document::open_or_broken(&path, || Snapshot::new(starter::blank())))
        };
        // Nothing to read is the usual case, and should wake no thread.
        if !files.is_empty() {
            self.levels.par_extend(files.into_par_iter().map(read));
        }
    }

    /// After a change to the list, makes sure that each of its levels is read and that one of them is open.
    pub(super) fn show_listed_level(&mut self) {
        self.read_listed_levels();
        if self.files().is_empty() {
            self.add_level("Add level", starter::blank());
        } else if !self.files().contains(&self.current) {
            self.open_level(0);
        }
    }
}
