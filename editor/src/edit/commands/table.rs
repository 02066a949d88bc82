//! Each command's label, context, shortcuts and help.

use super::kinds::Command::*;
use super::kinds::*;
use crate::edit::tools::{self, Symmetry};
use Context::{Always, Editing, Playing};
use tankyard_runtime::{Facing, SpawnKind, Tile};

/// When a command applies, and so when its shortcut is live.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Context {
    Editing,
    Playing,
    Always,
}

impl Context {
    pub fn applies(self, playing: bool) -> bool {
        self != if playing { Editing } else { Playing }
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

/// Where a group is in the menu bar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Menu,
    /// At the foot of the last menu before it in the table.
    Submenu,
}

/// The commands of one menu or one part of the shortcut sheet, in runs that belong together.
pub struct Group {
    pub name: &'static str,
    pub place: Place,
    pub runs: &'static [&'static [Entry]],
}

impl Group {
    pub fn entries(&self) -> impl Iterator<Item = &'static Entry> + use<> {
        self.runs.iter().copied().flatten()
    }
}

const fn entry(
    command: Command,
    label: &'static str,
    context: Context,
    shortcuts: &'static [&'static str],
    help: &'static str,
) -> Entry {
    Entry { command, label, context, shortcuts, help }
}

const fn tile(tile: Tile, label: &'static str, shortcuts: &'static [&'static str]) -> Entry {
    entry(Tool(ToolCommand::Tile(tile)), label, Always, shortcuts, tile.help())
}

#[rustfmt::skip]
pub const TABLE: &[Group] = &[
    Group { name: "File", place: Place::Menu, runs: &[
        &[
            entry(File(FileCommand::NewMap), "New map", Always, &["Ctrl+N"], "Start an empty 16x16 map."),
            entry(File(FileCommand::NewProject), "New project…", Always, &[], "Make a folder for a pack of levels."),
            entry(File(FileCommand::Open), "Open…", Always, &["Ctrl+O"], "Open a map, a pack or a replay, or import another editor's map."),
            entry(File(FileCommand::OpenProject), "Open project…", Always, &["Ctrl+Shift+O"], "Open a folder of levels."),
        ],
        &[
            entry(File(FileCommand::Save), "Save", Always, &["Ctrl+S"], "Save every changed level."),
            entry(File(FileCommand::SaveAs), "Save as…", Always, &["Ctrl+Shift+S"], "Save the map under another name, or the project in another folder."),
            entry(File(FileCommand::Recover), "Recover unsaved work…", Always, &[], "Bring back work from an editor that did not close."),
            entry(Open(OpenCommand::Replaced), "Replaced files…", Always, &[], "See how much room the copies of overwritten files take, and delete them."),
        ],
        &[
            entry(File(FileCommand::ImportLevel), "Import as level…", Editing, &["Ctrl+I"], "Add the maps in a file of any format after this level."),
            entry(File(FileCommand::Publish), "Publish…", Always, &[], "Write the game as one file that anyone can play in a browser."),
            entry(File(FileCommand::ExportPack), "Export pack…", Always, &["Ctrl+Shift+E"], "Write the levels and their art as one file: a pack for a programmer, or a game to publish."),
            entry(File(FileCommand::ExportMap), "Export map as…", Always, &[], "Write this level for Tiled, or as a CSV, JSON, JavaScript or text grid."),
            entry(File(FileCommand::ExportAgain), "Export again", Always, &["Ctrl+E"], "Repeat the last export, of whichever kind."),
        ],
        &[entry(File(FileCommand::Quit), "Quit", Always, &["Ctrl+Q"], "Close the editor.")],
    ] },
    Group { name: "Edit", place: Place::Menu, runs: &[
        &[
            entry(Edit(EditCommand::Undo), "Undo", Always, &["Ctrl+Z"], "Take back the last step."),
            entry(Edit(EditCommand::Redo), "Redo", Always, &["Ctrl+Shift+Z", "Ctrl+Y"], "Make the step again."),
        ],
        &[
            entry(Clipboard(ClipboardCommand::Cut), "Cut", Editing, &["Ctrl+X"], "Copy the selection and clear it."),
            entry(Clipboard(ClipboardCommand::Copy), "Copy", Editing, &["Ctrl+C"], "Copy the selection, or the whole map, as text rows."),
            entry(Clipboard(ClipboardCommand::Paste), "Paste", Editing, &["Ctrl+V"], "Paste text rows or a grid of numbers as a selection."),
            entry(Edit(EditCommand::Delete), "Delete", Editing, &["Delete"], "Clear the selection, or delete the spawn under the pointer."),
        ],
        &[
            entry(Edit(EditCommand::SelectAll), "Select all", Editing, &["Ctrl+A"], "Select the whole map."),
            entry(Edit(EditCommand::Cancel), "Deselect", Editing, &["Escape"], "Cancel the gesture in progress, or let go of the selection."),
        ],
        &[
            entry(Edit(EditCommand::FlipX), "Flip left to right", Editing, &["X"], "Mirror the selection or the stamp."),
            entry(Edit(EditCommand::FlipY), "Flip top to bottom", Editing, &["Y"], "Turn the selection or the stamp upside down."),
            entry(Edit(EditCommand::Rotate), "Rotate", Editing, &["Z"], "Turn the selection, the stamp or the spawn under the pointer clockwise."),
            entry(Clipboard(ClipboardCommand::MakeStamp), "Make a stamp", Editing, &["Ctrl+B"], "Keep the selection to place again in any map."),
        ],
    ] },
    Group { name: "Tools", place: Place::Menu, runs: &[
        &[
            entry(Tool(ToolCommand::Use(tools::Tool::Brush)), "Brush", Always, &["B"], "Paint freehand."),
            entry(Tool(ToolCommand::Use(tools::Tool::Eraser)), "Eraser", Always, &["E"], "Clear to grass."),
            entry(Tool(ToolCommand::Use(tools::Tool::Line)), "Line", Editing, &["L"], "Draw a straight line."),
            entry(Tool(ToolCommand::Use(tools::Tool::Rectangle)), "Rectangle", Editing, &["U"], "Draw a rectangle."),
            entry(Tool(ToolCommand::Use(tools::Tool::Ellipse)), "Ellipse", Editing, &["O"], "Draw an ellipse."),
            entry(Tool(ToolCommand::Use(tools::Tool::Fill)), "Fill", Editing, &["F"], "Fill a joined area of one tile."),
            entry(Tool(ToolCommand::Use(tools::Tool::Replace)), "Replace", Editing, &["Shift+F"], "Replace all of one tile on the map."),
            entry(Tool(ToolCommand::Use(tools::Tool::Picker)), "Picker", Editing, &["I"], "Take a tile from the map. Alt+click does it with any tool."),
            entry(Tool(ToolCommand::Use(tools::Tool::Select)), "Select", Editing, &["R"], "Select a rectangle, with its spawns."),
            entry(Tool(ToolCommand::Use(tools::Tool::Wand)), "Wand", Editing, &["W"], "Select a joined area of one tile."),
            entry(Tool(ToolCommand::Use(tools::Tool::Stamp)), "Stamp", Editing, &["S"], "Place the last stamp again."),
        ],
        &[
            entry(Tool(ToolCommand::Quarters), "Quarters", Always, &["Q"], "Switch between whole tiles and quarters, for thin walls."),
            entry(Tool(ToolCommand::Filled), "Filled", Editing, &["Shift+U"], "Switch rectangles and ellipses between filled and outline."),
            entry(Tool(ToolCommand::BiggerBrush), "Bigger brush", Always, &["]"], "Widen the brush, the eraser and the line."),
            entry(Tool(ToolCommand::SmallerBrush), "Smaller brush", Always, &["["], "Narrow the brush, the eraser and the line."),
        ],
    ] },
    Group { name: "Tiles and spawns", place: Place::Submenu, runs: &[
        &[
            tile(Tile::Grass, "Grass", &["1"]),
            tile(Tile::Ice, "Ice", &["2"]),
            tile(Tile::Brick, "Brick", &["3"]),
            tile(Tile::Water, "Water", &["4"]),
            tile(Tile::Steel, "Steel", &["5"]),
            tile(Tile::Forest, "Forest", &["6"]),
        ],
        &[
            entry(Tool(ToolCommand::Use(tools::Tool::Spawn(SpawnKind::Player))), "Player", Editing, &["7"], "Place where a player starts, up to four."),
            entry(Tool(ToolCommand::Use(tools::Tool::Spawn(SpawnKind::Enemy))), "Enemy", Editing, &["8"], "Place where the waves arrive."),
            entry(Tool(ToolCommand::Use(tools::Tool::Spawn(SpawnKind::Base))), "Base", Editing, &["9"], "Place what the players defend."),
        ],
    ] },
    Group { name: "Symmetry", place: Place::Submenu, runs: &[&[
        entry(Tool(ToolCommand::Symmetry(Symmetry::Off)), "No symmetry", Always, &[], "Paint only where the pointer is."),
        entry(Tool(ToolCommand::Symmetry(Symmetry::LeftRight)), "Left-right symmetry", Always, &[], "Mirror every stroke and spawn across the middle column."),
        entry(Tool(ToolCommand::Symmetry(Symmetry::TopBottom)), "Top-bottom symmetry", Always, &[], "Mirror every stroke and spawn across the middle row."),
        entry(Tool(ToolCommand::Symmetry(Symmetry::Both)), "Four-way symmetry", Always, &[], "Mirror every stroke and spawn into all four corners."),
        entry(Tool(ToolCommand::Symmetry(Symmetry::HalfTurn)), "Half-turn symmetry", Always, &[], "Repeat every stroke and spawn turned round the middle."),
        entry(Tool(ToolCommand::NextSymmetry), "Next symmetry", Always, &["M"], "Go through the kinds of symmetry."),
    ]] },
    Group { name: "Keyboard painting", place: Place::Submenu, runs: &[&[
        entry(Edit(EditCommand::Cursor(Facing::Up)), "Cursor up", Editing, &["Up"], "Move the cursor, or the selection, up."),
        entry(Edit(EditCommand::Cursor(Facing::Down)), "Cursor down", Editing, &["Down"], "Move the cursor, or the selection, down."),
        entry(Edit(EditCommand::Cursor(Facing::Left)), "Cursor left", Editing, &["Left"], "Move the cursor, or the selection, left."),
        entry(Edit(EditCommand::Cursor(Facing::Right)), "Cursor right", Editing, &["Right"], "Move the cursor, or the selection, right."),
        entry(Edit(EditCommand::UseAtCursor), "Use the tool", Editing, &["Enter"], "Click at the cursor. Hold it and move the cursor to drag."),
        entry(Edit(EditCommand::EraseAtCursor), "Erase", Editing, &["Backspace"], "Right click at the cursor, or clear the selection."),
    ]] },
    Group { name: "Level", place: Place::Menu, runs: &[
        &[
            entry(Level(LevelCommand::Add), "Add level", Editing, &["Ctrl+Shift+N"], "Add an empty level after this one."),
            entry(Level(LevelCommand::Duplicate), "Duplicate level", Editing, &["Ctrl+D"], "Add a copy of this level."),
            entry(Open(OpenCommand::RenameLevel), "Rename level", Editing, &["F2"], "Change the name that players see."),
            entry(Level(LevelCommand::Remove), "Remove level", Editing, &[], "Take this level out of the project. Its file stays."),
            entry(Open(OpenCommand::Resize), "Resize…", Editing, &["Ctrl+R"], "Change the map's width and height."),
        ],
        &[
            entry(Level(LevelCommand::Previous), "Previous level", Editing, &["PageUp"], "Open the level before this one."),
            entry(Level(LevelCommand::Next), "Next level", Editing, &["PageDown"], "Open the level after this one."),
            entry(Level(LevelCommand::MoveEarlier), "Move level earlier", Editing, &["Ctrl+PageUp"], "Swap this level with the one before."),
            entry(Level(LevelCommand::MoveLater), "Move level later", Editing, &["Ctrl+PageDown"], "Swap this level with the one after."),
        ],
    ] },
    Group { name: "Art", place: Place::Menu, runs: &[
        &[entry(Art(ArtCommand::Assets), "Assets", Editing, &["Ctrl+Shift+A"], "Switch between the map and the sprites with their atlas.")],
        &[
            entry(Art(ArtCommand::StartSkin), "Write default art as a skin", Always, &[], "Put the built-in sprites in the project's art folder, to paint over. No file is replaced."),
            entry(Art(ArtCommand::ChooseSkin), "Choose skin folder…", Always, &[], "Take the pictures in a folder in the place of the built-in sprites of the same names."),
            entry(Art(ArtCommand::RemoveSkin), "Remove skin", Always, &[], "Go back to the built-in sprites. The skin's files stay."),
        ],
        &[
            entry(Art(ArtCommand::ExportAtlas), "Export atlas…", Always, &[], "Write the sprites to a folder, packed as the Assets view shows them."),
            entry(Art(ArtCommand::ExportTileset), "Export Tiled tileset…", Always, &[], "Write the terrain's tiles to a folder, to paint maps with in Tiled."),
        ],
    ] },
    Group { name: "View", place: Place::Menu, runs: &[
        &[
            entry(View(ViewCommand::ZoomIn), "Zoom in", Always, &["+", "="], "The wheel zooms at the pointer. Space or the middle button drags the map."),
            entry(View(ViewCommand::ZoomOut), "Zoom out", Always, &["-"], "See more of the map."),
            entry(View(ViewCommand::ZoomToFit), "Zoom to fit", Always, &["Home"], "Show the whole map, as large as it fits."),
            entry(View(ViewCommand::ActualSize), "Actual size", Always, &["End"], "One pixel of the art to one of the screen."),
        ],
        &[
            entry(View(ViewCommand::Show(Overlay::Grid)), "Grid", Editing, &["G"], "Lines between the tiles."),
            entry(View(ViewCommand::Show(Overlay::Coordinates)), "Coordinates", Editing, &["Shift+G"], "Column and row numbers round the map."),
            entry(View(ViewCommand::Show(Overlay::Trail)), "Trail of the last run", Always, &[], "Where the players drove and died, back in the editor."),
            entry(View(ViewCommand::Show(Overlay::HitBoxes)), "Hit boxes", Always, &["F3"], "The exact outline of tanks and bullets in play."),
            entry(View(ViewCommand::Show(Overlay::Intentions)), "Enemy intentions", Always, &["F4"], "What each enemy is after in play."),
            entry(View(ViewCommand::PlayTools), "Timeline and overlays", Playing, &["F12"], "In `tankyard play`, show or hide the menus, the seats and the timeline."),
        ],
        &[
            entry(View(ViewCommand::Theme), "Light theme", Always, &[], "Switch between the dark and the light theme."),
            entry(View(ViewCommand::LargerInterface), "Larger interface", Always, &["Ctrl+=", "Ctrl++"], "Raise the UI scale."),
            entry(View(ViewCommand::SmallerInterface), "Smaller interface", Always, &["Ctrl+-"], "Lower the UI scale."),
            entry(View(ViewCommand::NormalInterface), "Normal interface", Always, &["Ctrl+0"], "Reset the UI scale."),
        ],
    ] },
    Group { name: "Playtest", place: Place::Menu, runs: &[
        &[
            entry(Play(PlayCommand::Start), "Play", Editing, &["F5"], "Play this level as it stands."),
            entry(Play(PlayCommand::StartAtPointer), "Play from the pointer", Editing, &["Shift+F5"], "Play with the first player under the pointer."),
            entry(Play(PlayCommand::StartCampaign), "Play the campaign", Editing, &["Ctrl+F5"], "Play on from this level, carrying lives and stars."),
            entry(Play(PlayCommand::Stop), "Stop", Playing, &["Escape"], "Go back to editing."),
        ],
        &[
            entry(Play(PlayCommand::Pause), "Pause", Playing, &["P"], "Pause or resume."),
            entry(Play(PlayCommand::Restart), "Restart", Playing, &["F5"], "Start this level again."),
            entry(Play(PlayCommand::Proceed), "Continue", Playing, &["Enter"], "Go on from a pause, an intro or a tally."),
            entry(Play(PlayCommand::StepBack), "Step back", Playing, &[","], "Rewind one tick."),
            entry(Play(PlayCommand::Step), "Step", Playing, &["."], "Play one tick."),
            entry(Play(PlayCommand::Slower), "Slower", Playing, &["Shift+,", "PageDown"], "Halve the speed, down to 0.25x."),
            entry(Play(PlayCommand::Faster), "Faster", Playing, &["Shift+.", "PageUp"], "Double the speed, up to 8x."),
            entry(Play(PlayCommand::TakeOver), "Take over", Playing, &["T"], "Play on from this point of the recording."),
        ],
        &[
            entry(File(FileCommand::SaveReplay), "Save replay…", Playing, &[], "Write this run as a file that plays again exactly."),
            entry(File(FileCommand::SaveGif), "Save GIF…", Playing, &[], "Film this run."),
            entry(Open(OpenCommand::Controls), "Controls…", Always, &[], "Choose the keys of each seat."),
        ],
        &[
            entry(Host(HostCommand::Host), "Host…", Always, &["F8"], "Let friends play this level by a link; then show or hide their match."),
            entry(Host(HostCommand::Restart), "New hosted match", Always, &[], "Start the level again for everyone."),
            entry(Host(HostCommand::SaveMatch), "Save hosted match…", Always, &[], "Write your friends' match as a replay."),
            entry(Host(HostCommand::Stop), "Stop hosting", Always, &[], "Close the room. Its link stops working."),
        ],
    ] },
    Group { name: "Lab", place: Place::Menu, runs: &[
        &[
            entry(Lab(LabCommand::Checks), "Checks", Editing, &["F6"], "List this level's problems, with their fixes."),
            entry(View(ViewCommand::Show(Overlay::Problems)), "Problem markers", Editing, &[], "Outline each problem on the map."),
            entry(View(ViewCommand::Show(Overlay::Routes)), "Routes to the base", Editing, &[], "The shortest way from each enemy spawn to a shot at a base."),
            entry(View(ViewCommand::Show(Overlay::FiringLanes)), "Firing lanes", Editing, &[], "Where a tank can shoot at a base from."),
        ],
        &[
            entry(Lab(LabCommand::Balance), "Balance", Editing, &["F7"], "See how bots do on this level."),
            entry(Lab(LabCommand::Bots), "Let bots play", Editing, &[], "Have bots rate the level in the background after each edit."),
            entry(Lab(LabCommand::NextHeatMap), "Next heat map", Editing, &["H"], "Go through the bots' deaths, traffic and broken bricks."),
            entry(Lab(LabCommand::WatchLoss), "Watch a typical loss", Editing, &[], "Replay a match that a bot lost in the commonest way."),
            entry(Lab(LabCommand::SaveReport), "Save balance report…", Editing, &[], "Rate every level, and write a web page with plots and heat maps."),
        ],
        &[entry(Lab(LabCommand::Suggest), "Suggest a map…", Editing, &["Ctrl+G"], "Generate new maps of a chosen difficulty, or variations of this one.")],
    ] },
    Group { name: "Help", place: Place::Menu, runs: &[&[
        entry(Open(OpenCommand::Palette), "Command palette…", Always, &["Ctrl+Shift+P"], "Find any command by name."),
        entry(Open(OpenCommand::Shortcuts), "Shortcuts", Always, &["F1"], "List every shortcut."),
    ]] },
];
