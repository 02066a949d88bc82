//! Which commands can run, and what those that change the work do.

#![deny(clippy::wildcard_enum_match_arm)]

use super::Editor;
use crate::analysis::starter;
use crate::edit::commands::{
    ArtCommand, ClipboardCommand, Command, EditCommand, FileCommand, LabCommand, LevelCommand, OpenCommand,
    PlayCommand, ToolCommand,
};
use crate::edit::document::{Clip, Flip, Snapshot};
use crate::edit::tools::{Press, Symmetry, Tool, Toolbox, spawns};
use crate::play::playtest::Playtest;
use anyhow::Result;
use tankyard_runtime::{Facing, Map, Point, QUARTER};

impl Editor {
    fn spawn_under_pointer(&self) -> Option<usize> {
        spawns::under(self.workspace.map(), self.pointer?)
    }

    /// Whether the work, the tool and the playtest are such that `command` can do anything.
    #[expect(clippy::wildcard_enum_match_arm, reason = "a command needs nothing unless it says so here")]
    pub fn can(&self, command: Command) -> bool {
        use {ClipboardCommand as Clipboard, EditCommand as Edit, LevelCommand as Level};
        let workspace = &self.workspace;
        let (selected, stamping) = (self.level().selection().is_some(), self.tools.tool == Tool::Stamp);
        let possible = match command {
            Command::Edit(Edit::Undo) => self.is_busy() || workspace.undo_label().is_some(),
            Command::Edit(Edit::Redo) => workspace.redo_label().is_some(),
            Command::Edit(Edit::Delete) => selected || self.spawn_under_pointer().is_some(),
            Command::Edit(Edit::FlipX | Edit::FlipY) => selected || stamping,
            Command::Edit(Edit::Rotate) => selected || stamping || self.spawn_under_pointer().is_some(),
            Command::Edit(Edit::Cancel) => selected || self.gesture.is_some(),
            Command::Clipboard(Clipboard::Cut | Clipboard::MakeStamp) => selected,
            Command::Tool(ToolCommand::Use(Tool::Stamp)) => self.tools.stamp.is_some(),
            Command::Level(Level::Remove) => workspace.files().len() > 1,
            Command::Level(Level::Previous | Level::MoveEarlier) => workspace.current_index() > 0,
            Command::Level(Level::Next | Level::MoveLater) => workspace.current_index() + 1 < workspace.files().len(),
            Command::Play(PlayCommand::TakeOver) => self.play.as_ref().is_some_and(Playtest::is_watching),
            Command::Art(ArtCommand::RemoveSkin) => workspace.manifest().art.is_some(),
            Command::Clipboard(Clipboard::Copy | Clipboard::Paste)
            | Command::Level(Level::Duplicate)
            | Command::Open(OpenCommand::RenameLevel | OpenCommand::Resize)
            | Command::Play(PlayCommand::Start | PlayCommand::StartAtPointer)
            | Command::Lab(LabCommand::Suggest)
            | Command::File(FileCommand::ExportMap) => workspace.current().broken().is_none(),
            _ => true,
        };
        possible && command.entry().context.applies(self.play.is_some())
    }

    /// Runs `command`, if it can run. For one that is the window's, this only ends the step in progress.
    /// It fails only when a campaign has a level that cannot be read.
    pub fn run(&mut self, command: impl Into<Command>) -> Result<()> {
        let command = command.into();
        if !self.can(command) {
            return Ok(());
        }
        let takes_back = matches!(
            command,
            Command::Edit(EditCommand::Cancel | EditCommand::Undo) | Command::Play(PlayCommand::Stop)
        );
        if takes_back && self.gesture.take().is_some() {
            if let Some(history) = self.workspace.history() {
                history.cancel();
            }
            return Ok(());
        }
        if !matches!(command, Command::Edit(EditCommand::Cursor(_))) {
            self.settle();
        }
        match command {
            Command::Edit(command) => self.change_map(command),
            Command::Tool(command) => self.change_tool(command),
            Command::Level(command) => self.change_levels(command),
            Command::Play(command) => return self.steer_play(command),
            Command::File(_)
            | Command::Clipboard(_)
            | Command::Art(_)
            | Command::View(_)
            | Command::Host(_)
            | Command::Lab(_)
            | Command::Open(_) => {}
        }
        Ok(())
    }

    pub(super) fn change_tool(&mut self, command: ToolCommand) {
        let tools = &mut self.tools;
        match command {
            ToolCommand::Use(tool) => tools.tool = tool,
            ToolCommand::Tile(tile) => {
                tools.tile = tile;
                if !tools.tool.uses_tile() {
                    tools.tool = Tool::Brush;
                }
            }
            ToolCommand::Quarters => tools.quarters.toggle(),
            ToolCommand::Filled => tools.filled.toggle(),
            ToolCommand::BiggerBrush => tools.size = (tools.size + 1).min(Toolbox::MAX_SIZE),
            ToolCommand::SmallerBrush => tools.size = (tools.size - 1).max(1),
            ToolCommand::Symmetry(symmetry) => tools.symmetry = symmetry,
            ToolCommand::NextSymmetry => {
                tools.symmetry = Symmetry::ALL[(tools.symmetry as usize + 1) % Symmetry::ALL.len()]
            }
        }
    }

    fn change_map(&mut self, command: EditCommand) {
        let (selected, spawn, symmetry) =
            (self.level().selection().is_some(), self.spawn_under_pointer(), self.tools.symmetry);
        match command {
            EditCommand::Undo => self.workspace.undo(),
            EditCommand::Redo => self.workspace.redo(),
            EditCommand::Cancel => self.edit("Deselect", |level| level.select(&[])),
            EditCommand::SelectAll => {
                self.edit("Select", |level| level.select(&[level.map().terrain.bounds()]));
                self.tools.tool = Tool::Select;
            }
            EditCommand::Delete | EditCommand::EraseAtCursor if selected => {
                self.edit("Clear selection", Snapshot::delete_selection)
            }
            EditCommand::Delete => {
                if let Some(spawn) = spawn {
                    self.edit("Delete spawn", |level| spawns::delete(level.map_mut(), spawn, symmetry));
                }
            }
            EditCommand::FlipX => self.reshape("Flip selection", |clip| clip.flipped(Flip::X)),
            EditCommand::FlipY => self.reshape("Flip selection", |clip| clip.flipped(Flip::Y)),
            EditCommand::Rotate => match spawn.filter(|_| !selected && self.tools.tool != Tool::Stamp) {
                Some(spawn) => self.edit("Turn spawn", |level| spawns::turn(level.map_mut(), spawn, symmetry)),
                None => self.reshape("Rotate selection", Clip::rotated),
            },
            EditCommand::Cursor(way) if selected && self.gesture.is_none() => {
                let offset = way.step() * self.tools.cell();
                self.edit("Move selection", |level| level.move_selection(offset));
            }
            EditCommand::Cursor(way) => self.move_to(self.cursor(Some(way))),
            EditCommand::UseAtCursor | EditCommand::EraseAtCursor => {
                let erase = command == EditCommand::EraseAtCursor;
                self.press(Press { at: self.cursor(None), erase, ..Press::default() });
            }
        }
    }

    fn reshape(&mut self, label: &str, change: impl Fn(&Clip) -> Clip) {
        match &mut self.tools.stamp {
            Some(stamp) if self.tools.tool == Tool::Stamp => *stamp = change(stamp),
            _ => self.edit(label, |level| level.reshape_selection(change)),
        }
    }

    /// The middle of the cell under the pointer, or of the next one along `way`, on the map.
    fn cursor(&self, way: Option<Facing>) -> Point {
        let bounds = self.workspace.map().terrain.bounds() * QUARTER;
        let step = |at: Point, size: i32| at + way.map_or(Point::default(), Facing::step) * size;
        let pointer = self.pointer.unwrap_or(Point::new(bounds.w / 2, bounds.h / 2));
        // Spawns stand on half tiles, so their cursor goes from one crossing of lanes to the next.
        let (at, margin) = if matches!(self.tools.tool, Tool::Spawn(_)) {
            (step((spawns::snap(self.workspace.map(), pointer) + Point::new(1, 1)) * QUARTER, QUARTER), QUARTER)
        } else {
            let size = self.tools.cell() * QUARTER;
            (step(pointer.cell(size) * size + Point::new(size / 2, size / 2), size), size / 2)
        };
        Point::new(at.x.clamp(margin, bounds.w - margin), at.y.clamp(margin, bounds.h - margin))
    }

    fn change_levels(&mut self, command: LevelCommand) {
        let workspace = &mut self.workspace;
        let index = workspace.current_index();
        match command {
            LevelCommand::Add => workspace.add_level("Add level", starter::blank()),
            LevelCommand::Duplicate => {
                let mut copy = Map::clone(workspace.map());
                copy.name = format!("{} copy", copy.name).trim().to_owned();
                workspace.add_level("Duplicate level", copy);
            }
            LevelCommand::Remove => workspace.remove_level(),
            LevelCommand::Previous => workspace.open_level(index - 1),
            LevelCommand::Next => workspace.open_level(index + 1),
            LevelCommand::MoveEarlier => workspace.move_level(index, index - 1),
            LevelCommand::MoveLater => workspace.move_level(index, index + 1),
        }
    }
}
