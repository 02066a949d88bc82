//! Everything that is open: one map, or a project's levels, each with its own history.
//!
//! One rule holds throughout: work that is not on disk makes [`Workspace::is_dirty`] true, is in the recovery copy,
//! and is written by the next save, until the designer discards it. That includes a level that has left the project's
//! list.

mod exports;
mod levels;
mod open;
pub mod recovery;
mod save;
mod skin;
mod sync;
mod undo;

pub use exports::Target;
pub use skin::{complete_skin, is_skin};
pub use undo::HISTORY_BYTES;

use crate::base::store;
use crate::edit::document::{Content, Document, History, Snapshot, Undoable};
use crate::files::project::{self, Manifest};
use crate::files::surroundings::Skin;
use anyhow::{Result, anyhow};
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tankyard_runtime::{Level, Map, ParseError};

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

    fn path_of(&self, file: &str) -> Option<PathBuf> {
        match self {
            Self::Untitled => None,
            Self::Map(path) => (store::file_name(path) == file).then(|| path.clone()),
            Self::Project(folder) => Some(folder.join(file)),
        }
    }
}

pub struct Workspace {
    home: Home,
    /// `pack.ron`: the list of levels, with the project's name and rules. A lone map has one too, which has no file.
    pub project: Document<Arc<Manifest>>,
    /// By file name: every level on the list, and those that have left it, which Undo may bring back.
    levels: BTreeMap<String, Document<Snapshot>>,
    current: String,
    /// The maps in the project's folder that were not on the list at the last look.
    unlisted: Vec<String>,
    /// The maps that the designer has chosen to leave off the list.
    set_aside: HashSet<String>,
    /// The art of the pack or of the project round a lone map, unless `pack.ron` names a folder.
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
            unlisted: Vec::new(),
            set_aside: HashSet::new(),
            inherited_skin: Skin::Builtin,
            origin: None,
            exported_to: None,
        };
        workspace.show_listed_level();
        workspace
    }

    pub fn home(&self) -> &Home {
        &self.home
    }

    pub fn manifest(&self) -> &Arc<Manifest> {
        self.project.present()
    }

    /// Whether it is saved as a folder. A lone map becomes a project when it has a second level to save.
    /// An opened pack is one from the start, since a lone map could not keep its art and rules.
    pub fn is_project(&self) -> bool {
        matches!(self.home, Home::Project(_))
            || matches!(self.inherited_skin, Skin::Pack(_))
            || self.files().len() > 1
            || self.project.is_dirty()
            || self.removed_work().next().is_some()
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
        self.show_listed_level();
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
            (Home::Project(folder), _) if name.is_empty() => project::folder_name(folder),
            _ if name.is_empty() => "Untitled".to_owned(),
            _ => name.clone(),
        }
    }

    /// Whether anything is unsaved, so that the designer must be asked before this workspace is dropped.
    pub fn is_dirty(&self) -> bool {
        self.project.is_dirty() || self.levels_to_keep().any(|(_, level)| level.is_dirty())
    }

    /// Where the level or the manifest called `file` is stored, if anywhere yet.
    pub fn path_of(&self, file: &str) -> Option<PathBuf> {
        self.home.path_of(file)
    }
}
