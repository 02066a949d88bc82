//! Follows what other programs do to a workspace's files.

use super::{Home, Workspace};
use crate::base::replaced::Guard;
use crate::edit::document::Bytes;
use crate::files::project::{Manifest, listing};
use anyhow::{Context, Result};
use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

impl Workspace {
    /// Catches up with changes on disk. It reads only the files that may have changed.
    pub fn sync(&mut self) {
        // The files that can be read now and could not before. One of them may be a level under a new name.
        let mut arrived = Vec::new();
        for (file, level) in &mut self.levels {
            let Some(path) = self.home.path_of(file) else { continue };
            let was_broken = level.broken().is_some();
            level.sync(&path);
            if was_broken && level.broken().is_none() {
                arrived.push(file.clone());
            }
        }
        let Home::Project(folder) = self.home.clone() else { return };
        self.project.sync(&folder.join(Manifest::FILE));
        arrived.extend(self.read_listed_levels());
        if self.is_plain_folder() {
            self.list_new_maps(&folder);
        } else {
            let listed: HashSet<_> = self.files().iter().cloned().collect();
            self.follow_renames(&arrived, |old| !listed.contains(old));
        }
        self.show_listed_level();
        self.find_unlisted_maps();
    }

    /// Whether it is a folder of maps that has never had a `pack.ron`. All its maps are levels.
    pub(super) fn is_plain_folder(&self) -> bool {
        matches!(self.home, Home::Project(_)) && self.project.seen().is_none() && !self.project.in_conflict()
    }

    fn list_new_maps(&mut self, folder: &Path) {
        let is_new = |file: &str| !self.levels.contains_key(file) && !self.set_aside.contains(file);
        let mut new = listing::ron_files(folder, is_new).unwrap_or_default();
        if new.is_empty() {
            return;
        }
        self.read_levels(new.clone());
        let renames = self.follow_renames(&new, |_| true);
        let renamed: HashSet<_> = renames.values().collect();
        new.retain(|file| !renamed.contains(file));
        let keeps_natural_order = !self.project.is_dirty();
        self.project.follow(|manifest| {
            let levels = &mut Arc::make_mut(manifest).levels;
            for file in levels.iter_mut() {
                if let Some(new_name) = renames.get(file) {
                    file.clone_from(new_name);
                }
            }
            levels.extend(new);
            if keeps_natural_order {
                listing::sort(levels);
            }
        });
    }

    /// Moves a level whose file has gone, with its edits and history, to the one of `arrived` that has the same
    /// bytes. `may_move` says which levels are candidates. Gives the new name of each that moved.
    fn follow_renames(&mut self, arrived: &[String], may_move: impl Fn(&String) -> bool) -> HashMap<String, String> {
        let mut by_content: HashMap<Bytes, (Vec<String>, Vec<String>)> = HashMap::new();
        for (file, level) in self.levels.iter().filter(|(file, level)| level.has_lost_file() && may_move(file)) {
            if let Some(bytes) = level.seen() {
                by_content.entry(bytes.clone()).or_default().0.push(file.clone());
            }
        }
        for file in arrived {
            if let Some((_, new)) = self.levels[file].seen().and_then(|bytes| by_content.get_mut(bytes)) {
                new.push(file.clone());
            }
        }
        let mut renames = HashMap::new();
        for (old, new) in by_content.into_values() {
            // Among twins there is no telling which became which.
            let ([old], [new]) = (&old[..], &new[..]) else { continue };
            let Some((path, mut level)) = self.path_of(new).zip(self.levels.remove(old)) else { continue };
            level.sync(&path);
            self.levels.insert(new.clone(), level);
            if self.current == *old {
                self.current.clone_from(new);
            }
            renames.insert(old.clone(), new.clone());
        }
        renames
    }

    /// The files that have changed both here and on disk, or have become unreadable.
    pub fn conflicts(&self) -> Vec<String> {
        let levels = self.levels_to_keep().filter(|(_, level)| level.in_conflict()).map(|(file, _)| file);
        self.project.in_conflict().then_some(Manifest::FILE).into_iter().chain(levels).map(String::from).collect()
    }

    /// Why `file`, one of the [conflicts](Workspace::conflicts), cannot be read. `None` if it can.
    pub fn why_unreadable(&self, file: &str) -> Option<&str> {
        self.levels.get(file).map_or(self.project.unreadable(), |level| level.unreadable())
    }

    /// Settles a conflict over `file`, for this editor's side or the disk's.
    pub fn resolve(&mut self, guard: &Guard, file: &str, keep_mine: bool) -> Result<()> {
        let path = self.path_of(file).context("this level has no file")?;
        match (self.levels.get_mut(file), keep_mine) {
            (Some(level), true) => level.keep_mine(guard, &path)?,
            (Some(level), false) => level.take_theirs(&path)?,
            (None, true) => self.project.keep_mine(guard, &path)?,
            (None, false) => self.project.take_theirs(&path)?,
        }
        self.show_listed_level();
        self.find_unlisted_maps();
        Ok(())
    }
}
