//! What panels, dialogs and finished jobs ask the window to do. All of it is plain data.

use super::topic::Topic;
use crate::edit::commands::Command;
use crate::edit::editor::{Change, Pasted};
use crate::edit::workspace::recovery::{Orphan, Recovered};
use crate::edit::workspace::{Target, Workspace};
use crate::files::formats::{Options, Unresolved};
use crate::files::surroundings::Skin;
use crate::graphics::art::Art;
use crate::graphics::atlas;
use crate::play::playtest::{Bindings, Playtest};
use anyhow::Result;
use std::path::PathBuf;
use std::sync::Arc;
use tankyard_runtime::{Map, Rect, Replay};

pub enum Action {
    Run(Command),
    Change(Change),
    File(FileAction),
    Show(Destination),
    /// Puts a line in the status bar.
    Say(String),
    /// Replaces the topic's banner by these warnings, or by none.
    Warn(Topic, Vec<String>),
    /// Puts this in the place of the open work.
    Open(Box<Workspace>),
    Recover(Box<Recovered>),
    /// Closes the window, with no question.
    Close,
    /// Plays a recording in front of the open work; in its own art, if it has some.
    Watch(Box<Playtest>, Option<Skin>),
    /// Takes a choice on a card of the whole game.
    Choose(tankyard_runtime::flow::Action),
    /// Says `line` in a banner, with a button that opens the game at this path.
    Published {
        line: String,
        path: PathBuf,
    },
    /// Opens a file or a folder in the desktop's program for it.
    OpenOutside(PathBuf),
    SkinLoaded(Skin, Result<Arc<Art>>),
    SetBotMatches(u32),
    SetBindings(Box<Bindings>),
    DeleteStamp(PathBuf),
    StartHosting {
        lan: bool,
    },
}

/// A step of opening, saving, importing or exporting.
pub enum FileAction {
    /// Carries out the intent, after asking about unsaved work if there is any.
    Leave(Intent),
    /// Carries out the intent, and gives up unsaved work.
    Discard(Intent),
    /// Saves, and carries out the intent only if everything was written.
    Save(Option<Intent>),
    /// Settles a conflict over a file that has changed both here and on disk.
    Resolve {
        file: String,
        keep_mine: bool,
    },
    UsePath(Purpose, PathBuf),
    Import(Arrival, Box<Options>),
    /// Opens the dialog that asks what a file's ids mean.
    AskMeanings(Arrival, Box<Unresolved>),
    /// Adds imported maps after the open level. If `more` follow, the last is opened, so that they go after it.
    AddLevels {
        maps: Vec<Map>,
        more: bool,
    },
    Paste(Pasted),
    Export(Target),
    /// Makes the folder the skin, now that this many default pictures have been written to it.
    AdoptSkin {
        folder: PathBuf,
        files: usize,
    },
}

/// Something to bring into view.
pub enum Destination {
    WholeMap,
    Assets,
    /// The level in this file, with its problems listed and the one on these quarters lit.
    Checks {
        file: String,
        problem: Option<Rect>,
    },
    /// These quarters of the open level.
    Area(Rect),
}

/// Something that would drop the open work, and so waits until that is saved or given up.
pub enum Intent {
    NewMap,
    NewProject(PathBuf),
    Open(PathBuf),
    Recover(Box<Orphan>),
    Quit,
}

/// What a path is being asked for, with what will be written there.
pub enum Purpose {
    Open,
    OpenProject,
    NewProject,
    SaveAs(Option<Intent>),
    ImportLevel,
    Skin,
    /// To save the work as a project, which then gets the default art.
    ProjectForSkin,
    Atlas(atlas::Settings),
    Tileset,
    Report(Arc<Art>),
    Replay(Arc<Replay>),
    Gif(Arc<Replay>, Arc<Art>),
}

/// Where an imported map comes from, and what becomes of it.
#[derive(Clone)]
pub enum Arrival {
    /// A file that takes the place of the open work.
    Open(PathBuf),
    /// Files to add as levels, in this order.
    Levels(Vec<PathBuf>),
    Paste(String),
}

impl Arrival {
    /// What to call the map, or the first of them.
    pub fn name(&self) -> String {
        let path = match self {
            Self::Open(path) => Some(path),
            Self::Levels(paths) => paths.first(),
            Self::Paste(_) => None,
        };
        path.and_then(|path| path.file_name()).map_or("the pasted map".to_owned(), |name| name.display().to_string())
    }
}

impl From<Change> for Action {
    fn from(change: Change) -> Self {
        Self::Change(change)
    }
}

impl From<FileAction> for Action {
    fn from(action: FileAction) -> Self {
        Self::File(action)
    }
}

impl From<Destination> for Action {
    fn from(destination: Destination) -> Self {
        Self::Show(destination)
    }
}
