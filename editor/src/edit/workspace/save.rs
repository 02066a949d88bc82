//! Saves a workspace, in its place or in a new one.

use super::{Home, Workspace};
use crate::base::replaced::Guard;
use crate::base::store;
use crate::edit::document::{Bytes, Conflict, Document, Snapshot};
use crate::files::formats;
use crate::files::project::{self, Manifest, Project, listing};
use crate::files::surroundings::{self, Skin, Surroundings};
use anyhow::{Context, Error, Result, anyhow, ensure};
use std::path::{Path, PathBuf};
use tankyard_runtime::{Map, Overrides};

impl Workspace {
    /// Whether Save has to ask where.
    pub fn needs_home(&self) -> bool {
        match self.home {
            Home::Untitled => true,
            Home::Map(_) => self.is_project(),
            Home::Project(_) => false,
        }
    }

    /// The folder that a file dialog starts in, if this work has one, and a file name without extension.
    pub fn suggestion(&self) -> (Option<PathBuf>, String) {
        let Some(path) = self.home.path().or(self.origin.as_deref()) else {
            return (None, crate::base::words::file_stem(&self.title()));
        };
        (Some(store::folder_of(path).to_owned()), store::stem(path))
    }

    /// Saves every file that it can, also those of removed levels that were changed.
    /// The error is a [`Conflict`] if only conflicts were in the way.
    pub fn save(&mut self) -> Result<()> {
        ensure!(!self.needs_home(), "this work has no place on disk yet");
        self.sync();
        let mut errors = self.save_levels(|_| true);
        // `pack.ron` goes last, and never names a level that failed to be written.
        if let Home::Project(folder) = self.home.clone()
            && errors.iter().all(Error::is::<Conflict>)
            && self.needs_manifest(&folder)
        {
            errors.extend(self.project.save(&folder.join(Manifest::FILE)).err());
            self.show_listed_level();
        }
        worst_of(errors)
    }

    /// Saves the levels whose paths are `wanted`, and gives the errors.
    fn save_levels(&mut self, wanted: impl Fn(&Path) -> bool) -> Vec<Error> {
        let files: Vec<_> = self.levels_to_keep().map(|(file, _)| file.to_owned()).collect();
        let mut errors = Vec::new();
        for file in files {
            if let Some((path, level)) = self.path_of(&file).filter(|path| wanted(path)).zip(self.levels.get_mut(&file))
            {
                errors.extend(level.save(&path).err());
            }
        }
        errors
    }

    /// A plain folder gets a `pack.ron` only once its maps alone would not open as this project.
    fn needs_manifest(&self, folder: &Path) -> bool {
        !self.is_plain_folder()
            || self.project.is_dirty()
            || !listing::ron_files(folder, |_| true).is_ok_and(|maps| maps == self.files())
    }

    /// Saves a lone map as the file `path`, or a project into the folder `path`, and moves there.
    pub fn save_as(&mut self, guard: &Guard, path: &Path) -> Result<()> {
        let path = std::path::absolute(path)?;
        if self.home.path() == Some(&path) && !self.needs_home() {
            self.save()
        } else if self.is_project() {
            self.save_project_as(path)
        } else {
            self.save_map_as(guard, path)
        }
    }

    fn save_map_as(&mut self, guard: &Guard, path: PathBuf) -> Result<()> {
        ensure!(
            formats::is_native(&path) && !Project::is_at(&path),
            "a map is saved as a .ron file other than pack.ron"
        );
        let map = map_for(&path, Map::clone(self.map()), self.project_rules())?;
        if map != **self.map() {
            self.edit("Keep the project's rules", |level| *level.map_mut() = map);
        }
        self.levels.get_mut(&self.current).context("no level is open")?.save_as(guard, &path)?;
        let level = self.levels.remove(&self.current).context("no level is open")?;
        let (moved, _) = Self::of_lone_map(path, level);
        *self = Self { exported_to: self.exported_to.take(), origin: self.origin.take(), ..moved };
        Ok(())
    }

    /// The rules that the levels take from their project; `None` for a map that lies in no project.
    pub(super) fn project_rules(&self) -> Option<&Overrides> {
        let (rules, path) = (&self.manifest().rules, self.home.path().or(self.origin.as_deref()));
        let lies_in_project = || path.is_some_and(|path| matches!(Project::around(path), Ok(Some(_))));
        (self.is_project() || !rules.is_empty() || lies_in_project()).then_some(rules)
    }

    /// Never writes over a file that holds anything else, and leaves nothing behind if it fails.
    pub fn save_project_as(&mut self, folder: PathBuf) -> Result<()> {
        let folder = std::path::absolute(folder)?;
        ensure!(
            !folder.join(Manifest::FILE).exists(),
            "{} already holds a project; choose another folder",
            folder.display()
        );
        self.sync();
        // A lone map's own file may be in that folder already.
        worst_of(self.save_levels(|path| store::folder_of(path) == folder))?;

        let mut levels = Vec::new();
        for (file, level) in self.levels_to_keep() {
            levels.extend(self.bytes_to_copy(file, level)?.map(|bytes| (file.to_owned(), bytes)));
        }
        let (art, mut files) = self.skin_for(&folder)?;
        files.extend(levels.iter().map(|(file, bytes)| (file.clone(), bytes.to_vec())));
        let mut manifest = Manifest { art, ..Manifest::clone(self.manifest()) };
        if manifest.name.is_empty() {
            manifest.name = project::folder_name(&folder);
        }
        let Project { manifest, .. } = Project::write_new(&folder, manifest, files)?;

        for (file, bytes) in levels {
            if let Some(level) = self.levels.get_mut(&file).filter(|level| level.broken().is_none()) {
                level.mark_saved(bytes);
            }
        }
        let text = manifest.to_ron();
        self.edit_project("Name the project", |project| *project = manifest);
        self.project.mark_saved(text.into_bytes().into());
        (self.home, self.inherited_skin) = (Home::Project(folder), Skin::Builtin);
        self.sync();
        Ok(())
    }

    /// A level that is unchanged or unreadable is copied to the byte. One that was never found has nothing to copy.
    fn bytes_to_copy(&self, file: &str, level: &Document<Snapshot>) -> Result<Option<Bytes>> {
        if level.broken().is_some() {
            let old = self.path_of(file).filter(|old| old.exists());
            return old.map(|old| Ok(store::read(&old, Map::MAX_BYTES)?.into())).transpose();
        }
        match level.seen() {
            Some(seen) if !level.has_edits() => Ok(Some(seen.clone())),
            _ => level.bytes().map(Some),
        }
    }
}

/// `map`, which plays by `project_rules`, as it must be written at `path` to play the same there.
pub(super) fn map_for(path: &Path, map: Map, project_rules: Option<&Overrides>) -> Result<Map> {
    match project_rules {
        Some(rules) => surroundings::moved(map, rules, &Surroundings::of(path)?.rules),
        None => Ok(map),
    }
}

/// The first failure among `errors` with a count of the others, or else the first conflict.
fn worst_of(errors: Vec<Error>) -> Result<()> {
    let (conflicts, failures): (Vec<_>, Vec<_>) = errors.into_iter().partition(Error::is::<Conflict>);
    if let [first, _, ..] = &failures[..] {
        return Err(anyhow!("{first:#} (and {} more files)", failures.len() - 1));
    }
    failures.into_iter().chain(conflicts).next().map_or(Ok(()), Err)
}
