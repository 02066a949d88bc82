//! Everything that is open: one map, or a project's levels, each with its own history.

mod exports;
mod files;
pub mod recovery;
mod skin;

pub use exports::Target;
pub use skin::{complete_skin, is_skin};

use crate::edit::document::{Content, Document, History, Snapshot, Undoable};
use crate::files::project::Manifest;
use crate::files::surroundings::Skin;
use anyhow::{Result, anyhow};
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tankyard_runtime::{Level, Map, ParseError};

/// The most memory that all histories take together. Past it, the oldest steps are forgotten.
pub const HISTORY_BYTES: usize = 64 << 20;

/// Where a workspace is saved.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Home {
    Untitled,
    Map(PathBuf),
    Project(PathBuf),
}

impl Home {
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Untitled => None,
            Self::Map(path) | Self::Project(path) => Some(path),
        }
    }
}

pub struct Workspace {
    home: Home,
    /// The order of the levels, with the project's name and rules. A lone map has one too, unsaved.
    pub project: Document<Arc<Manifest>>,
    /// By file name. A level that was removed stays here, for undo.
    levels: BTreeMap<String, Document<Snapshot>>,
    current: String,
    /// The art of the pack or of the project round a lone map, unless the project names a folder.
    inherited_skin: Skin,
    /// The file that untitled work was imported from, which suggests its name and folder.
    origin: Option<PathBuf>,
    /// How this work was last exported.
    pub exported_to: Option<Target>,
}

impl Undoable for Arc<Manifest> {
    fn same_content(&self, other: &Self) -> bool {
        self == other
    }

    fn bytes_apart_from(&self, _: &Self) -> usize {
        let texts = [&self.name, &self.author].into_iter().chain(&self.levels).chain(&self.comments);
        size_of::<Manifest>() + texts.map(|text| 2 * size_of::<String>() + text.len()).sum::<usize>()
    }
}

impl Content for Arc<Manifest> {
    fn parse(text: &str) -> Result<Self, ParseError> {
        Manifest::from_ron(text).map(Arc::new)
    }

    fn text(&self) -> Result<String> {
        Ok(self.to_ron())
    }
}

/// Which history a step belongs to.
#[derive(Clone, Copy, PartialEq)]
enum Track {
    Level,
    Project,
}

impl Workspace {
    /// An untitled map that needs no saving until it is changed.
    pub fn untitled(map: Map) -> Self {
        Self::of_maps(Manifest::default(), vec![("level-1.ron".to_owned(), map)])
    }

    fn of_maps(manifest: Manifest, maps: Vec<(String, Map)>) -> Self {
        let manifest = Manifest { levels: maps.iter().map(|(file, _)| file.clone()).collect(), ..manifest };
        let levels = maps.into_iter().map(|(file, map)| (file, Document::pristine(Snapshot::new(map)))).collect();
        Self::new(Home::Untitled, Document::pristine(Arc::new(manifest)), levels)
    }

    fn new(home: Home, project: Document<Arc<Manifest>>, levels: BTreeMap<String, Document<Snapshot>>) -> Self {
        let mut workspace = Self {
            home,
            project,
            levels,
            current: String::new(),
            inherited_skin: Skin::Builtin,
            origin: None,
            exported_to: None,
        };
        workspace.settle();
        workspace
    }

    pub fn home(&self) -> &Home {
        &self.home
    }

    pub fn manifest(&self) -> &Arc<Manifest> {
        self.project.present()
    }

    /// Whether it is saved as a folder. A lone map becomes a project when it gets a second level.
    /// An opened pack is one from the start, since a lone map could not keep its art and rules.
    pub fn is_project(&self) -> bool {
        matches!(self.home, Home::Project(_))
            || matches!(self.inherited_skin, Skin::Pack(_))
            || self.files().len() > 1
            || self.project.is_dirty()
    }

    /// The levels' file names, in the order of play.
    pub fn files(&self) -> &[String] {
        &self.manifest().levels
    }

    pub fn document(&self, file: &str) -> &Document<Snapshot> {
        &self.levels[file]
    }

    pub fn documents(&self) -> impl Iterator<Item = (&str, &Document<Snapshot>)> {
        self.files().iter().map(|file| (file.as_str(), &self.levels[file]))
    }

    pub fn current_file(&self) -> &str {
        &self.current
    }

    pub fn current_index(&self) -> usize {
        self.files().iter().position(|file| *file == self.current).unwrap_or(0)
    }

    pub fn current(&self) -> &Document<Snapshot> {
        &self.levels[&self.current]
    }

    pub fn map(&self) -> &Arc<Map> {
        self.current().present().map()
    }

    /// The open level's history, to change it; `None` for a level that could not be read.
    pub fn history(&mut self) -> Option<&mut History<Snapshot>> {
        self.levels.get_mut(&self.current).filter(|level| level.broken().is_none()).map(|level| &mut level.history)
    }

    /// Changes the open level as one step.
    pub fn edit(&mut self, label: &str, change: impl FnOnce(&mut Snapshot)) {
        if let Some(history) = self.history() {
            history.edit(label, change);
        }
        self.trim_histories();
    }

    /// Changes the project as one step.
    pub fn edit_project(&mut self, label: &str, change: impl FnOnce(&mut Manifest)) {
        self.project.history.edit(label, |manifest| change(Arc::make_mut(manifest)));
        self.settle();
        self.trim_histories();
    }

    pub fn open_level(&mut self, index: usize) {
        self.current = self.files().get(index).unwrap_or(&self.current).clone();
    }

    /// The open level as it plays.
    pub fn level(&self) -> Level {
        Level::new(&self.current, Map::clone(self.map()), &self.manifest().rules)
    }

    /// Every level as it plays, unless one could not be read.
    pub fn all_levels(&self) -> Result<Vec<Level>> {
        let level = |(file, document): (&str, &Document<Snapshot>)| match document.broken() {
            Some(why) => Err(anyhow!("{why}")),
            None => Ok(Level::new(file, Map::clone(document.present().map()), &self.manifest().rules)),
        };
        self.documents().map(level).collect()
    }

    pub fn skin(&self) -> Skin {
        match (&self.manifest().art, &self.home) {
            (Some(art), Home::Project(folder)) => Skin::Folder(folder.join(art)),
            (Some(art), _) => Skin::Folder(art.into()),
            (None, _) => self.inherited_skin.clone(),
        }
    }

    /// What the window's title and the recovery offer call it.
    pub fn title(&self) -> String {
        let name = if self.is_project() { &self.manifest().name } else { &self.map().name };
        match (&self.home, self.is_project()) {
            (Home::Map(_), false) => self.current.clone(),
            (Home::Project(folder), _) if name.is_empty() => crate::files::project::folder_name(folder),
            _ if name.is_empty() => "Untitled".to_owned(),
            _ => name.clone(),
        }
    }

    pub fn is_dirty(&self) -> bool {
        self.project.is_dirty() || self.documents().any(|(_, level)| level.is_dirty())
    }

    /// Adds `map` after the open level, under a file name that is free here and on disk, and opens it.
    pub fn add_level(&mut self, label: &str, map: Map) {
        self.add_levels(label, vec![map]);
    }

    /// As [`Workspace::add_level`] for each of `maps`, as one step. The first is opened.
    pub fn add_levels(&mut self, label: &str, maps: Vec<Map>) {
        let is_free =
            |file: &String| !self.levels.contains_key(file) && !self.path_of(file).is_some_and(|path| path.exists());
        let names = (self.files().len() + 1..).map(|number| format!("level-{number}.ron"));
        let files: Vec<_> = names.filter(is_free).take(maps.len()).collect();
        self.levels
            .extend(files.iter().cloned().zip(maps.into_iter().map(|map| Document::unsaved(Snapshot::new(map)))));
        let index = (self.current_index() + 1).min(self.files().len());
        self.edit_project(label, |manifest| drop(manifest.levels.splice(index..index, files)));
        self.open_level(index);
    }

    /// Takes the open level out of the project, unless it is the only one. Its file stays.
    pub fn remove_level(&mut self) {
        let index = self.current_index();
        if self.files().len() > 1 {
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

    /// Undo takes the later of the open level's last step and the project's; redo, the earlier next one.
    fn next_step(&self, undo: bool) -> Option<(Track, &str)> {
        fn next<T: Undoable>(history: &History<T>, track: Track, undo: bool) -> Option<(u64, Track, &str)> {
            let step = if undo { history.next_undo() } else { history.next_redo() }?;
            Some((step.serial, track, &step.label))
        }
        let steps =
            [next(&self.current().history, Track::Level, undo), next(&self.project.history, Track::Project, undo)];
        let step =
            steps.into_iter().flatten().max_by_key(|&(serial, ..)| if undo { serial } else { u64::MAX - serial });
        step.map(|(_, track, label)| (track, label))
    }

    pub fn undo_label(&self) -> Option<&str> {
        self.next_step(true).map(|(_, label)| label)
    }

    pub fn redo_label(&self) -> Option<&str> {
        self.next_step(false).map(|(_, label)| label)
    }

    pub fn undo(&mut self) {
        self.travel(true);
    }

    pub fn redo(&mut self) {
        self.travel(false);
    }

    fn travel(&mut self, undo: bool) {
        fn go<T: Undoable>(history: &mut History<T>, undo: bool) {
            if undo { history.undo() } else { history.redo() }
        }
        let (before, index) = (self.manifest().clone(), self.current_index());
        match self.next_step(undo).map(|(track, _)| track) {
            Some(Track::Level) => self.history().into_iter().for_each(|history| go(history, undo)),
            Some(Track::Project) => {
                go(&mut self.project.history, undo);
                // Show the level that came back or, if the open one went, the one before it.
                let known: HashSet<_> = before.levels.iter().collect();
                let returned = self.files().iter().position(|file| !known.contains(file));
                let went = (!self.files().contains(&self.current)).then(|| index.saturating_sub(1));
                self.settle();
                returned.or(went).into_iter().for_each(|index| self.open_level(index));
            }
            None => {}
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
