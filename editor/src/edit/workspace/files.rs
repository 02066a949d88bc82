//! Opens, saves and follows a workspace's files.

use super::{Home, Workspace};
use crate::analysis::starter;
use crate::base::replaced::Guard;
use crate::base::store::{self, file_name};
use crate::edit::document::{Bytes, Conflict, Document, Snapshot};
use crate::files::formats;
use crate::files::project::{self, Manifest, Project};
use crate::files::source::Source;
use crate::files::surroundings;
use crate::files::surroundings::{Skin, Surroundings};
use anyhow::{Context, Result, anyhow, ensure};
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tankyard_runtime::Map;

impl Workspace {
    /// Opens a `.ron` map or a project in place, and anything else as untitled work, so that a save
    /// never writes over the file that was imported. Gives warnings too.
    pub fn open(path: &Path, options: &formats::Options) -> Result<(Self, Vec<String>)> {
        let path = std::path::absolute(path)?;
        if Project::is_at(&path) {
            Ok((Self::open_project(&path)?, Vec::new()))
        } else if formats::is_native(&path) {
            Self::open_map(path)
        } else {
            let source = Source::open(&path, options)?;
            let warnings = source.warnings.clone();
            Ok((Self::import(source, path)?, warnings))
        }
    }

    fn open_project(path: &Path) -> Result<Self> {
        let folder = Project::folder_at(path);
        let file = folder.join(Manifest::FILE);
        let project = match file.exists() {
            true => Document::open(&file)?,
            false => Document::pristine(Arc::new(Project::open(path)?.manifest)),
        };
        Ok(Self::new(Home::Project(folder.to_owned()), project, BTreeMap::new()))
    }

    fn open_map(path: PathBuf) -> Result<(Self, Vec<String>)> {
        let (file, level) = (file_name(&path), Document::open(&path)?);
        let (Surroundings { rules, skin: inherited_skin }, warnings) = match Surroundings::of(&path) {
            Ok(surroundings) => (surroundings, Vec::new()),
            Err(error) => (
                Surroundings::default(),
                vec![format!("This map plays without its project's rules and art: {error:#}")],
            ),
        };
        let project =
            Document::pristine(Arc::new(Manifest { levels: vec![file.clone()], rules, ..Manifest::default() }));
        Ok((Self { inherited_skin, ..Self::new(Home::Map(path), project, [(file, level)].into()) }, warnings))
    }

    fn import(source: Source, origin: PathBuf) -> Result<Self> {
        let from_pack = matches!(source.skin, Skin::Pack(_));
        let maps = source.levels.iter().zip(1..).map(|(level, number)| {
            let file = if from_pack { level.file.clone() } else { format!("level-{number}.ron") };
            Ok((file, surroundings::pinned(level, &source.manifest.rules)?))
        });
        let maps = maps.collect::<Result<_>>()?;
        Ok(Self { inherited_skin: source.skin, origin: Some(origin), ..Self::of_maps(source.manifest, maps) })
    }

    /// Reads the levels that the project has come to name, and keeps one of its levels open.
    pub(super) fn settle(&mut self) {
        let unread = self.files().iter().filter(|file| !self.levels.contains_key(*file));
        let unread: Vec<_> = unread.map(|file| (file.clone(), self.path_of(file).unwrap_or_default())).collect();
        if !unread.is_empty() {
            let read = |(file, path): (String, PathBuf)| {
                (file, Document::open_or_broken(&path, || Snapshot::new(starter::blank())))
            };
            self.levels.par_extend(unread.into_par_iter().map(read));
        }
        if self.files().is_empty() {
            self.add_level("Add level", starter::blank());
        } else if !self.files().contains(&self.current) {
            self.open_level(0);
        }
    }

    /// Where the level or the manifest called `file` is stored, if anywhere yet.
    pub fn path_of(&self, file: &str) -> Option<PathBuf> {
        match &self.home {
            Home::Untitled => None,
            Home::Map(path) => (file_name(path) == file).then(|| path.clone()),
            Home::Project(folder) => Some(folder.join(file)),
        }
    }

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
            let words: Vec<_> =
                self.title().to_lowercase().split(|c: char| !c.is_alphanumeric()).map(String::from).collect();
            let name = words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
            return (None, if name.is_empty() { "untitled".to_owned() } else { name });
        };
        (Some(store::folder_of(path).to_owned()), store::stem(path))
    }

    /// Catches up with changes that other programs made to the files.
    pub fn sync(&mut self) {
        if let Some(path) = self.path_of(Manifest::FILE) {
            self.project.sync(&path);
            self.settle();
        }
        self.for_each_file(|level, path| level.sync(path));
    }

    fn for_each_file(&mut self, mut each: impl FnMut(&mut Document<Snapshot>, &Path)) {
        for file in &self.manifest().clone().levels {
            if let Some((path, level)) = self.path_of(file).zip(self.levels.get_mut(file)) {
                each(level, &path);
            }
        }
    }

    /// The files that have changed both here and on disk.
    pub fn conflicts(&self) -> Vec<String> {
        let levels = self.documents().filter(|(_, level)| level.in_conflict()).map(|(file, _)| file);
        self.project.in_conflict().then_some(Manifest::FILE).into_iter().chain(levels).map(String::from).collect()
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
        self.settle();
        Ok(())
    }

    /// Saves every file that it can. The error is a [`Conflict`] if only conflicts were in the way.
    pub fn save(&mut self) -> Result<()> {
        ensure!(!self.needs_home(), "this work has no place on disk yet");
        let mut errors = Vec::new();
        self.for_each_file(|level, path| errors.extend(level.save(path).err()));
        // The manifest goes last, and never names a level that failed to be written. A plain folder
        // of maps gets one only when there is something to put in it.
        let wanted = self.project.is_dirty() || self.project.seen().is_some();
        if let Some(path) =
            self.path_of(Manifest::FILE).filter(|_| wanted && errors.iter().all(|error| error.is::<Conflict>()))
        {
            errors.extend(self.project.save(&path).err());
            self.settle();
        }
        errors.sort_by_key(|error| error.is::<Conflict>());
        match errors.len() {
            0 => Ok(()),
            more if more > 1 && !errors[1].is::<Conflict>() => {
                Err(anyhow!("{:#} (and {} more files)", errors[0], more - 1))
            }
            _ => Err(errors.remove(0)),
        }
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
        self.levels.get_mut(&self.current).context("no level is open")?.save_as(guard, &path)?;
        let (mut moved, _) = Self::open_map(path)?;
        moved.levels.extend(self.levels.remove(&self.current).map(|level| (moved.current.clone(), level)));
        *self = Self { exported_to: self.exported_to.take(), origin: self.origin.take(), ..moved };
        Ok(())
    }

    /// Never writes over a file that holds anything else, and leaves nothing behind if it fails.
    pub fn save_project_as(&mut self, folder: PathBuf) -> Result<()> {
        let folder = std::path::absolute(folder)?;
        ensure!(
            !folder.join(Manifest::FILE).exists(),
            "{} already holds a project; choose another folder",
            folder.display()
        );
        // A lone map's own file may be in that folder already.
        let mut in_place = Ok(());
        self.for_each_file(|level, path| {
            if store::folder_of(path) == folder && in_place.is_ok() {
                in_place = level.save(path);
            }
        });
        in_place?;

        let (art, mut files) = self.skin_for(&folder)?;
        let mut levels = Vec::new();
        for (file, level) in self.documents() {
            let bytes: Bytes = match (level.broken(), level.seen(), self.path_of(file)) {
                (Some(_), _, Some(old)) => store::read(&old, Map::MAX_BYTES)?.into(),
                (_, Some(seen), _) if !level.is_dirty() => seen.clone(),
                _ => level.bytes()?,
            };
            files.push((file.to_owned(), bytes.to_vec()));
            levels.push((file.to_owned(), bytes));
        }
        let mut manifest = Manifest { art, ..Manifest::clone(self.manifest()) };
        if manifest.name.is_empty() {
            manifest.name = project::folder_name(&folder);
        }
        let Project { manifest, .. } = Project::write_new(&folder, manifest, files)?;

        for (file, bytes) in levels {
            self.levels.entry(file).and_modify(|level| level.mark_saved(bytes));
        }
        let text = manifest.to_ron();
        self.edit_project("Name the project", |project| *project = manifest);
        self.project.mark_saved(text.into_bytes().into());
        (self.home, self.inherited_skin) = (Home::Project(folder), Skin::Builtin);
        Ok(())
    }
}
