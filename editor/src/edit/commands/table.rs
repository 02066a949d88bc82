//! Each command's label, context, shortcuts and help.

use super::Command::*;
use super::Context::{self, Both, Edit};
use super::{Command, Entry, Group, LabCommand as L, Overlay};
use crate::edit::tools::{Symmetry as S, Tool as T};
use tankyard_runtime::{Facing, SpawnKind, Tile as Ground};

const PLAY: Context = Context::Play;

const fn entry(
    command: Command,
    label: &'static str,
    context: Context,
    shortcuts: &'static [&'static str],
    help: &'static str,
) -> Entry {
    Entry { command, label, context, shortcuts, help }
}

const fn tile(tile: Ground, label: &'static str, shortcuts: &'static [&'static str]) -> Entry {
    entry(Tile(tile), label, Both, shortcuts, tile.help())
}

#[rustfmt::skip]
pub const TABLE: &[Group] = &[
    Group { name: "File", runs: &[
        &[
            entry(NewMap, "New map", Both, &["Ctrl+N"], "Start an empty 16x16 map."),
            entry(NewProject, "New project…", Both, &[], "Make a folder for a pack of levels."),
            entry(Open, "Open…", Both, &["Ctrl+O"], "Open a map, a pack or a replay, or import another editor's map."),
            entry(OpenProject, "Open project…", Both, &["Ctrl+Shift+O"], "Open a folder of levels."),
        ],
        &[
            entry(Save, "Save", Both, &["Ctrl+S"], "Save every changed level."),
            entry(SaveAs, "Save as…", Both, &["Ctrl+Shift+S"], "Save the map under another name, or the project in another folder."),
            entry(Recover, "Recover unsaved work…", Both, &[], "Bring back work from an editor that did not close."),
        ],
        &[
            entry(ImportLevel, "Import as level…", Edit, &["Ctrl+I"], "Add the maps in a file of any format after this level."),
            entry(ExportPack, "Export pack…", Both, &["Ctrl+Shift+E"], "Write the levels and their art as one file for a game."),
            entry(ExportMap, "Export map as…", Both, &[], "Write this level for Tiled, or as a CSV, JSON, JavaScript or text grid."),
            entry(ExportAgain, "Export again", Both, &["Ctrl+E"], "Repeat the last export, of whichever kind."),
        ],
        &[entry(Quit, "Quit", Both, &["Ctrl+Q"], "Close the editor.")],
    ] },
    Group { name: "Edit", runs: &[
        &[
            entry(Undo, "Undo", Both, &["Ctrl+Z"], "Take back the last step."),
            entry(Redo, "Redo", Both, &["Ctrl+Shift+Z", "Ctrl+Y"], "Make the step again."),
        ],
        &[
            entry(Cut, "Cut", Edit, &["Ctrl+X"], "Copy the selection and clear it."),
            entry(Copy, "Copy", Edit, &["Ctrl+C"], "Copy the selection, or the whole map, as text rows."),
            entry(Paste, "Paste", Edit, &["Ctrl+V"], "Paste text rows or a grid of numbers as a selection."),
            entry(Delete, "Delete", Edit, &["Delete"], "Clear the selection, or delete the spawn under the pointer."),
        ],
        &[
            entry(SelectAll, "Select all", Edit, &["Ctrl+A"], "Select the whole map."),
            entry(Cancel, "Deselect", Edit, &["Escape"], "Cancel the gesture in progress, or let go of the selection."),
        ],
        &[
            entry(FlipX, "Flip left to right", Edit, &["X"], "Mirror the selection or the stamp."),
            entry(FlipY, "Flip top to bottom", Edit, &["Y"], "Turn the selection or the stamp upside down."),
            entry(Rotate, "Rotate", Edit, &["Z"], "Turn the selection, the stamp or the spawn under the pointer clockwise."),
            entry(MakeStamp, "Make a stamp", Edit, &["Ctrl+B"], "Keep the selection to place again in any map."),
        ],
    ] },
    Group { name: "Tools", runs: &[
        &[
            entry(Tool(T::Brush), "Brush", Both, &["B"], "Paint freehand."),
            entry(Tool(T::Eraser), "Eraser", Both, &["E"], "Clear to grass."),
            entry(Tool(T::Line), "Line", Edit, &["L"], "Draw a straight line."),
            entry(Tool(T::Rectangle), "Rectangle", Edit, &["U"], "Draw a rectangle."),
            entry(Tool(T::Ellipse), "Ellipse", Edit, &["O"], "Draw an ellipse."),
            entry(Tool(T::Fill), "Fill", Edit, &["F"], "Fill a joined area of one tile."),
            entry(Tool(T::Replace), "Replace", Edit, &["Shift+F"], "Replace all of one tile on the map."),
            entry(Tool(T::Picker), "Picker", Edit, &["I"], "Take a tile from the map. Alt+click does it with any tool."),
            entry(Tool(T::Select), "Select", Edit, &["R"], "Select a rectangle, with its spawns."),
            entry(Tool(T::Wand), "Wand", Edit, &["W"], "Select a joined area of one tile."),
            entry(Tool(T::Stamp), "Stamp", Edit, &["S"], "Place the last stamp again."),
        ],
        &[
            entry(Quarters, "Quarters", Both, &["Q"], "Switch between whole tiles and quarters, for thin walls."),
            entry(Filled, "Filled", Edit, &["Shift+U"], "Switch rectangles and ellipses between filled and outline."),
            entry(BiggerBrush, "Bigger brush", Both, &["]"], "Widen the brush, the eraser and the line."),
            entry(SmallerBrush, "Smaller brush", Both, &["["], "Narrow the brush, the eraser and the line."),
        ],
    ] },
    Group { name: "Tiles and spawns", runs: &[
        &[
            tile(Ground::Grass, "Grass", &["1"]),
            tile(Ground::Ice, "Ice", &["2"]),
            tile(Ground::Brick, "Brick", &["3"]),
            tile(Ground::Water, "Water", &["4"]),
            tile(Ground::Steel, "Steel", &["5"]),
            tile(Ground::Forest, "Forest", &["6"]),
        ],
        &[
            entry(Tool(T::Spawn(SpawnKind::Player)), "Player", Edit, &["7"], "Place where a player starts, up to four."),
            entry(Tool(T::Spawn(SpawnKind::Enemy)), "Enemy", Edit, &["8"], "Place where the waves arrive."),
            entry(Tool(T::Spawn(SpawnKind::Base)), "Base", Edit, &["9"], "Place what the players defend."),
        ],
    ] },
    Group { name: "Symmetry", runs: &[&[
        entry(Symmetry(S::Off), "No symmetry", Both, &[], "Paint only where the pointer is."),
        entry(Symmetry(S::LeftRight), "Left-right symmetry", Both, &[], "Mirror every stroke and spawn across the middle column."),
        entry(Symmetry(S::TopBottom), "Top-bottom symmetry", Both, &[], "Mirror every stroke and spawn across the middle row."),
        entry(Symmetry(S::Both), "Four-way symmetry", Both, &[], "Mirror every stroke and spawn into all four corners."),
        entry(Symmetry(S::HalfTurn), "Half-turn symmetry", Both, &[], "Repeat every stroke and spawn turned round the middle."),
        entry(NextSymmetry, "Next symmetry", Both, &["M"], "Go through the kinds of symmetry."),
    ]] },
    Group { name: "Keyboard painting", runs: &[&[
        entry(Cursor(Facing::Up), "Cursor up", Edit, &["Up"], "Move the cursor, or the selection, up."),
        entry(Cursor(Facing::Down), "Cursor down", Edit, &["Down"], "Move the cursor, or the selection, down."),
        entry(Cursor(Facing::Left), "Cursor left", Edit, &["Left"], "Move the cursor, or the selection, left."),
        entry(Cursor(Facing::Right), "Cursor right", Edit, &["Right"], "Move the cursor, or the selection, right."),
        entry(UseAtCursor, "Use the tool", Edit, &["Enter"], "Click at the cursor. Hold it and move the cursor to drag."),
        entry(EraseAtCursor, "Erase", Edit, &["Backspace"], "Right click at the cursor, or clear the selection."),
    ]] },
    Group { name: "Level", runs: &[
        &[
            entry(AddLevel, "Add level", Edit, &["Ctrl+Shift+N"], "Add an empty level after this one."),
            entry(DuplicateLevel, "Duplicate level", Edit, &["Ctrl+D"], "Add a copy of this level."),
            entry(RenameLevel, "Rename level", Edit, &["F2"], "Change the name that players see."),
            entry(RemoveLevel, "Remove level", Edit, &[], "Take this level out of the project. Its file stays."),
            entry(Resize, "Resize…", Edit, &["Ctrl+R"], "Change the map's width and height."),
        ],
        &[
            entry(PreviousLevel, "Previous level", Edit, &["PageUp"], "Open the level before this one."),
            entry(NextLevel, "Next level", Edit, &["PageDown"], "Open the level after this one."),
            entry(MoveLevelEarlier, "Move level earlier", Edit, &["Ctrl+PageUp"], "Swap this level with the one before."),
            entry(MoveLevelLater, "Move level later", Edit, &["Ctrl+PageDown"], "Swap this level with the one after."),
        ],
    ] },
    Group { name: "Art", runs: &[
        &[entry(Assets, "Assets", Edit, &["Ctrl+Shift+A"], "Switch between the map and the sprites with their atlas.")],
        &[
            entry(StartSkin, "Write default art as a skin", Both, &[], "Put the built-in sprites in the project's art folder, to paint over. No file is replaced."),
            entry(ChooseSkin, "Choose skin folder…", Both, &[], "Take the pictures in a folder in the place of the built-in sprites of the same names."),
            entry(RemoveSkin, "Remove skin", Both, &[], "Go back to the built-in sprites. The skin's files stay."),
        ],
        &[
            entry(ExportAtlas, "Export atlas…", Both, &[], "Write the sprites to a folder, packed as the Assets view shows them."),
            entry(ExportTileset, "Export Tiled tileset…", Both, &[], "Write the terrain's tiles to a folder, to paint maps with in Tiled."),
        ],
    ] },
    Group { name: "View", runs: &[
        &[
            entry(ZoomIn, "Zoom in", Both, &["+", "="], "The wheel zooms at the pointer. Space or the middle button drags the map."),
            entry(ZoomOut, "Zoom out", Both, &["-"], "See more of the map."),
            entry(ZoomToFit, "Zoom to fit", Both, &["Home"], "Show the whole map, as large as it fits."),
            entry(ActualSize, "Actual size", Both, &["End"], "One pixel of the art to one of the screen."),
        ],
        &[
            entry(Show(Overlay::Grid), "Grid", Edit, &["G"], "Lines between the tiles."),
            entry(Show(Overlay::Coordinates), "Coordinates", Edit, &["Shift+G"], "Column and row numbers round the map."),
            entry(Show(Overlay::Trail), "Trail of the last run", Both, &[], "Where the players drove and died, back in the editor."),
            entry(Show(Overlay::HitBoxes), "Hit boxes", Both, &["F3"], "The exact outline of tanks and bullets in play."),
            entry(Show(Overlay::Intentions), "Enemy intentions", Both, &["F4"], "What each enemy is after in play."),
        ],
        &[
            entry(Theme, "Light theme", Both, &[], "Switch between the dark and the light theme."),
            entry(LargerInterface, "Larger interface", Both, &["Ctrl+=", "Ctrl++"], "Raise the UI scale."),
            entry(SmallerInterface, "Smaller interface", Both, &["Ctrl+-"], "Lower the UI scale."),
            entry(NormalInterface, "Normal interface", Both, &["Ctrl+0"], "Reset the UI scale."),
        ],
    ] },
    Group { name: "Playtest", runs: &[
        &[
            entry(Play, "Play", Edit, &["F5"], "Play this level as it stands."),
            entry(PlayFromPointer, "Play from the pointer", Edit, &["Shift+F5"], "Play with the first player under the pointer."),
            entry(PlayCampaign, "Play the campaign", Edit, &["Ctrl+F5"], "Play on from this level, carrying lives and stars."),
            entry(Stop, "Stop", PLAY, &["Escape"], "Go back to editing."),
        ],
        &[
            entry(Pause, "Pause", PLAY, &["P"], "Pause or resume."),
            entry(Restart, "Restart", PLAY, &["F5"], "Start this level again."),
            entry(Proceed, "Continue", PLAY, &["Enter"], "Go on from a pause, an intro or a tally."),
            entry(StepBack, "Step back", PLAY, &[","], "Rewind one tick."),
            entry(Step, "Step", PLAY, &["."], "Play one tick."),
            entry(Slower, "Slower", PLAY, &["Shift+,", "PageDown"], "Halve the speed, down to 0.25x."),
            entry(Faster, "Faster", PLAY, &["Shift+.", "PageUp"], "Double the speed, up to 8x."),
            entry(TakeOver, "Take over", PLAY, &["T"], "Play on from this point of the recording."),
        ],
        &[
            entry(SaveReplay, "Save replay…", PLAY, &[], "Write this run as a file that plays again exactly."),
            entry(SaveGif, "Save GIF…", PLAY, &[], "Film this run."),
            entry(Controls, "Controls…", Both, &[], "Choose the keys of each seat."),
        ],
        &[
            entry(Host, "Host…", Both, &["F8"], "Let friends play this level by a link; then show or hide their match."),
            entry(RestartHosted, "New hosted match", Both, &[], "Start the level again for everyone."),
            entry(SaveHosted, "Save hosted match…", Both, &[], "Write your friends' match as a replay."),
            entry(StopHosting, "Stop hosting", Both, &[], "Close the room. Its link stops working."),
        ],
    ] },
    Group { name: "Lab", runs: &[
        &[
            entry(Lab(L::Checks), "Checks", Edit, &["F6"], "List this level's problems, with their fixes."),
            entry(Show(Overlay::Problems), "Problem markers", Edit, &[], "Outline each problem on the map."),
            entry(Show(Overlay::Routes), "Routes to the base", Edit, &[], "The shortest way from each enemy spawn to a shot at a base."),
            entry(Show(Overlay::FiringLanes), "Firing lanes", Edit, &[], "Where a tank can shoot at a base from."),
        ],
        &[
            entry(Lab(L::Balance), "Balance", Edit, &["F7"], "See how bots do on this level."),
            entry(Lab(L::Bots), "Let bots play", Edit, &[], "Have bots rate the level in the background after each edit."),
            entry(Lab(L::NextHeatMap), "Next heat map", Edit, &["H"], "Go through the bots' deaths, traffic and broken bricks."),
            entry(Lab(L::WatchLoss), "Watch a typical loss", Edit, &[], "Replay a match that a bot lost in the commonest way."),
            entry(Lab(L::SaveReport), "Save balance report…", Edit, &[], "Rate every level, and write a web page with plots and heat maps."),
        ],
        &[entry(Lab(L::Suggest), "Suggest a map…", Edit, &["Ctrl+G"], "Generate new maps of a chosen difficulty, or variations of this one.")],
    ] },
    Group { name: "Help", runs: &[&[
        entry(Palette, "Command palette…", Both, &["Ctrl+Shift+P"], "Find any command by name."),
        entry(Shortcuts, "Shortcuts", Both, &["F1"], "List every shortcut."),
    ]] },
];
