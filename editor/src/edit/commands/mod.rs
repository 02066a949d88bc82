//! Everything that a designer can ask for. Menus, buttons, the palette and the shortcut sheet all
//! read the one table.

mod table;

pub use table::TABLE;

use crate::edit::tools::{Symmetry, Tool};
use tankyard_runtime::{Facing, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    NewMap,
    NewProject,
    Open,
    OpenProject,
    Save,
    SaveAs,
    Recover,
    ImportLevel,
    ExportPack,
    ExportMap,
    ExportAgain,
    Quit,

    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Delete,
    SelectAll,
    Cancel,
    FlipX,
    FlipY,
    Rotate,
    MakeStamp,

    Tool(Tool),
    Tile(Tile),
    Quarters,
    Filled,
    BiggerBrush,
    SmallerBrush,
    Symmetry(Symmetry),
    NextSymmetry,
    Cursor(Facing),
    UseAtCursor,
    EraseAtCursor,

    AddLevel,
    DuplicateLevel,
    RenameLevel,
    RemoveLevel,
    Resize,
    PreviousLevel,
    NextLevel,
    MoveLevelEarlier,
    MoveLevelLater,

    Assets,
    StartSkin,
    ChooseSkin,
    RemoveSkin,
    ExportAtlas,
    ExportTileset,

    ZoomIn,
    ZoomOut,
    ZoomToFit,
    ActualSize,
    Show(Overlay),
    Theme,
    LargerInterface,
    SmallerInterface,
    NormalInterface,

    Play,
    PlayFromPointer,
    PlayCampaign,
    Stop,
    Pause,
    Restart,
    Proceed,
    StepBack,
    Step,
    Slower,
    Faster,
    TakeOver,
    SaveReplay,
    SaveGif,
    Controls,
    Host,
    RestartHosted,
    SaveHosted,
    StopHosting,

    Lab(LabCommand),

    Palette,
    Shortcuts,
}

/// A command about the checks, the bots or the suggestions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LabCommand {
    Checks,
    Balance,
    Bots,
    NextHeatMap,
    WatchLoss,
    SaveReport,
    Suggest,
}

/// Something drawn over the map that can be turned on and off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub enum Overlay {
    Grid,
    Coordinates,
    Trail,
    HitBoxes,
    Intentions,
    Problems,
    Routes,
    FiringLanes,
}

/// When a command applies, and so when its shortcut is live.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Context {
    Edit,
    Play,
    Both,
}

impl Context {
    pub fn applies(self, playing: bool) -> bool {
        self != if playing { Self::Edit } else { Self::Play }
    }
}

pub struct Entry {
    pub command: Command,
    pub label: &'static str,
    pub context: Context,
    /// Such as `Ctrl+Shift+S`, where Ctrl is Command on a Mac. The first is the one that is shown.
    pub shortcuts: &'static [&'static str],
    pub help: &'static str,
}

/// The commands of one menu or one part of the shortcut sheet, in runs that belong together.
pub struct Group {
    pub name: &'static str,
    pub runs: &'static [&'static [Entry]],
}

impl Group {
    pub fn entries(&self) -> impl Iterator<Item = &'static Entry> + use<> {
        self.runs.iter().copied().flatten()
    }
}

pub fn entries() -> impl Iterator<Item = &'static Entry> {
    TABLE.iter().flat_map(Group::entries)
}

impl Command {
    pub fn entry(self) -> &'static Entry {
        entries().find(|entry| entry.command == self).expect("every command is in the table")
    }

    /// The command that `shortcut`, written as in the table, stands for.
    pub fn for_shortcut(shortcut: &str, playing: bool) -> Option<Self> {
        entries()
            .find(|entry| entry.context.applies(playing) && entry.shortcuts.contains(&shortcut))
            .map(|entry| entry.command)
    }

    /// Whether holding its key down repeats it.
    pub fn repeats(self) -> bool {
        use Command::*;
        matches!(
            self,
            Undo | Redo
                | Cursor(_)
                | ZoomIn
                | ZoomOut
                | Step
                | StepBack
                | PreviousLevel
                | NextLevel
                | BiggerBrush
                | SmallerBrush
        )
    }

    /// Whether its shortcut works while a text field has the keyboard.
    pub fn works_while_typing(self) -> bool {
        use Command::*;
        matches!(
            self,
            NewMap
                | Open
                | OpenProject
                | Save
                | SaveAs
                | ExportPack
                | ExportAgain
                | Quit
                | Play
                | PlayCampaign
                | Palette
                | Shortcuts
        )
    }
}

/// The commands whose label or help holds every word of `query`, best first.
pub fn search(query: &str) -> Vec<&'static Entry> {
    let query = query.trim().to_lowercase();
    let rank = |entry: &Entry| {
        let (label, help) = (entry.label.to_lowercase(), entry.help.to_lowercase());
        let holds = |text: &str| query.split_whitespace().all(|word| text.contains(word));
        [label == query, label.starts_with(&query), holds(&label), holds(&(label + " " + &help))]
            .iter()
            .position(|&found| found)
    };
    let mut found: Vec<_> = entries().filter_map(|entry| Some((rank(entry)?, entry))).collect();
    found.sort_by_key(|&(rank, _)| rank);
    found.into_iter().map(|(_, entry)| entry).collect()
}
