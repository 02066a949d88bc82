//! Which commands can run, and what those that change the work do.

use super::Editor;
use crate::analysis::starter;
use crate::edit::commands::Command;
use crate::edit::document::{Clip, Flip, Snapshot};
use crate::edit::tools::{Press, Symmetry, Tool, Toolbox, spawns};
use crate::play::playtest::Playtest;
use tankyard_runtime::{Facing, Map, Point, QUARTER};

impl Editor {
    fn spawn_under_pointer(&self) -> Option<usize> {
        spawns::under(self.workspace.map(), self.pointer?)
    }

    /// Whether `command` can do anything now.
    pub fn can(&self, command: Command) -> bool {
        let workspace = &self.workspace;
        let (selected, readable) = (self.level().selection().is_some(), workspace.current().broken().is_none());
        let stamping = self.tools.tool == Tool::Stamp;
        let possible = match command {
            Command::Undo => self.is_busy() || workspace.undo_label().is_some(),
            Command::Redo => workspace.redo_label().is_some(),
            Command::Cut | Command::MakeStamp => selected,
            Command::Delete => selected || self.spawn_under_pointer().is_some(),
            Command::FlipX | Command::FlipY => selected || stamping,
            Command::Rotate => selected || stamping || self.spawn_under_pointer().is_some(),
            Command::Cancel => selected || self.gesture.is_some(),
            Command::Tool(Tool::Stamp) => self.tools.stamp.is_some(),
            Command::RemoveLevel => workspace.files().len() > 1,
            Command::PreviousLevel | Command::MoveLevelEarlier => workspace.current_index() > 0,
            Command::NextLevel | Command::MoveLevelLater => workspace.current_index() + 1 < workspace.files().len(),
            Command::TakeOver => self.play.as_ref().is_some_and(Playtest::is_watching),
            Command::Copy | Command::Paste | Command::DuplicateLevel | Command::RenameLevel | Command::Resize => {
                readable
            }
            Command::Play | Command::PlayFromPointer | Command::ExportMap => readable,
            Command::RemoveSkin => workspace.manifest().art.is_some(),
            _ => true,
        };
        possible && command.entry().context.applies(self.play.is_some())
    }

    /// Runs a command that needs no window, clipboard or file dialog. Others change nothing here.
    pub fn run(&mut self, command: Command) {
        if !self.can(command) {
            return;
        }
        if matches!(command, Command::Cancel | Command::Undo | Command::Stop) && self.gesture.take().is_some() {
            return self.workspace.history().into_iter().for_each(|history| history.cancel());
        }
        if !matches!(command, Command::Cursor(_)) {
            self.settle();
        }
        self.choose(command);
        self.change_map(command);
        self.change_levels(command);
        self.steer_play(command);
    }

    fn choose(&mut self, command: Command) {
        let tools = &mut self.tools;
        match command {
            Command::Tool(tool) => tools.tool = tool,
            Command::Tile(tile) => {
                (tools.tile, tools.tool) = (tile, if tools.tool.uses_tile() { tools.tool } else { Tool::Brush })
            }
            Command::Quarters => tools.quarters = !tools.quarters,
            Command::Filled => tools.filled = !tools.filled,
            Command::BiggerBrush => tools.size = (tools.size + 1).min(Toolbox::MAX_SIZE),
            Command::SmallerBrush => tools.size = (tools.size - 1).max(1),
            Command::Symmetry(symmetry) => tools.symmetry = symmetry,
            Command::NextSymmetry => {
                tools.symmetry = Symmetry::ALL[(tools.symmetry as usize + 1) % Symmetry::ALL.len()]
            }
            _ => {}
        }
    }

    fn change_map(&mut self, command: Command) {
        let (selected, spawn, symmetry) =
            (self.level().selection().is_some(), self.spawn_under_pointer(), self.tools.symmetry);
        match (command, spawn) {
            (Command::Undo, _) => self.workspace.undo(),
            (Command::Redo, _) => self.workspace.redo(),
            (Command::Cancel, _) => self.edit("Deselect", |level| level.select(&[])),
            (Command::SelectAll, _) => {
                self.edit("Select", |level| level.select(&[level.map().terrain.bounds()]));
                self.tools.tool = Tool::Select;
            }
            (Command::Cut | Command::Delete | Command::EraseAtCursor, _) if selected => {
                self.edit("Clear selection", Snapshot::delete_selection)
            }
            (Command::Delete, Some(spawn)) => {
                self.edit("Delete spawn", |level| spawns::delete(level.map_mut(), spawn, symmetry))
            }
            (Command::FlipX, _) => self.reshape("Flip selection", |clip| clip.flipped(Flip::X)),
            (Command::FlipY, _) => self.reshape("Flip selection", |clip| clip.flipped(Flip::Y)),
            (Command::Rotate, Some(spawn)) if !selected && self.tools.tool != Tool::Stamp => {
                self.edit("Turn spawn", |level| spawns::turn(level.map_mut(), spawn, symmetry));
            }
            (Command::Rotate, _) => self.reshape("Rotate selection", Clip::rotated),
            (Command::Cursor(way), _) if selected && self.gesture.is_none() => {
                let offset = way.step() * self.tools.cell();
                self.edit("Move selection", |level| level.move_selection(offset));
            }
            (Command::Cursor(way), _) => self.move_to(self.cursor(Some(way))),
            (Command::UseAtCursor | Command::EraseAtCursor, _) => {
                self.press(Press {
                    at: self.cursor(None),
                    erase: command == Command::EraseAtCursor,
                    ..Press::default()
                });
            }
            _ => {}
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

    fn change_levels(&mut self, command: Command) {
        let workspace = &mut self.workspace;
        let index = workspace.current_index();
        match command {
            Command::AddLevel => workspace.add_level("Add level", starter::blank()),
            Command::DuplicateLevel => {
                let mut copy = Map::clone(workspace.map());
                copy.name = format!("{} copy", copy.name).trim().to_owned();
                workspace.add_level("Duplicate level", copy);
            }
            Command::RemoveLevel => workspace.remove_level(),
            Command::RemoveSkin => workspace.edit_project("Remove skin", |manifest| manifest.art = None),
            Command::PreviousLevel => workspace.open_level(index - 1),
            Command::NextLevel => workspace.open_level(index + 1),
            Command::MoveLevelEarlier => workspace.move_level(index, index - 1),
            Command::MoveLevelLater => workspace.move_level(index, index + 1),
            _ => {}
        }
    }
}
