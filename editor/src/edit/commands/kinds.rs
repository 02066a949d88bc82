//! Every command, grouped by what runs it. Each group has one handler, whose `match` is exhaustive.

use crate::edit::tools::{Symmetry, Tool};
use tankyard_runtime::{Facing, Tile};

/// Declares [`Command`], and lets a member of each group stand for it.
macro_rules! groups {
    ($($name:ident($group:ident),)*) => {
        /// Something that a designer can ask for by a menu, a button, the palette or a key.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Command {
            $($name($group),)*
        }

        $(impl From<$group> for Command {
            fn from(command: $group) -> Self {
                Self::$name(command)
            }
        })*
    };
}

groups! {
    // The editor runs these, with no window.
    Edit(EditCommand),
    Tool(ToolCommand),
    Level(LevelCommand),
    Play(PlayCommand),
    // The window runs these.
    File(FileCommand),
    Clipboard(ClipboardCommand),
    Art(ArtCommand),
    View(ViewCommand),
    Host(HostCommand),
    Lab(LabCommand),
    Open(OpenCommand),
}

/// Changes the open level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditCommand {
    Undo,
    Redo,
    Delete,
    SelectAll,
    Cancel,
    FlipX,
    FlipY,
    Rotate,
    Cursor(Facing),
    UseAtCursor,
    EraseAtCursor,
}

/// Changes the tool in hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ToolCommand {
    Use(Tool),
    Tile(Tile),
    Quarters,
    Filled,
    BiggerBrush,
    SmallerBrush,
    Symmetry(Symmetry),
    NextSymmetry,
}

/// Changes the list of levels, or which of them is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LevelCommand {
    Add,
    Duplicate,
    Remove,
    Previous,
    Next,
    MoveEarlier,
    MoveLater,
}

/// Starts, steers or stops a playtest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayCommand {
    Start,
    StartAtPointer,
    StartCampaign,
    Stop,
    Pause,
    Restart,
    Proceed,
    StepBack,
    Step,
    Slower,
    Faster,
    TakeOver,
}

/// Reads or writes files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileCommand {
    NewMap,
    NewProject,
    Open,
    OpenProject,
    Save,
    SaveAs,
    Recover,
    ImportLevel,
    Publish,
    ExportPack,
    ExportMap,
    ExportAgain,
    SaveReplay,
    SaveGif,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClipboardCommand {
    Cut,
    Copy,
    Paste,
    MakeStamp,
}

/// Concerns the skin or its atlas.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArtCommand {
    Assets,
    StartSkin,
    ChooseSkin,
    RemoveSkin,
    ExportAtlas,
    ExportTileset,
}

/// Changes how things are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ViewCommand {
    ZoomIn,
    ZoomOut,
    ZoomToFit,
    ActualSize,
    Show(Overlay),
    PlayTools,
    Theme,
    LargerInterface,
    SmallerInterface,
    NormalInterface,
}

/// Concerns the match that friends join by a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HostCommand {
    Host,
    Restart,
    SaveMatch,
    Stop,
}

/// Concerns the checks, the bots or the suggestions.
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

/// Opens a dialog, or goes to a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpenCommand {
    RenameLevel,
    Resize,
    Replaced,
    Controls,
    Palette,
    Shortcuts,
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
