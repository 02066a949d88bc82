//! The editor without its window: it takes pointer events and commands, and changes the workspace.

use crate::commands::Command;
use crate::document::{Clip, Flip, Snapshot};
use crate::playtest::{self, Playtest, Trail};
use crate::project::Manifest;
use crate::tools::{Gesture, Press, Symmetry, Tool, Toolbox, spawns};
use crate::workspace::Workspace;
use crate::{formats, starter};
use anyhow::{Context, Result};
use std::sync::Arc;
use tankyard_runtime::{Campaign, Facing, Map, Point, QUARTER, Rect, SpawnKind};

pub struct Editor {
    pub workspace: Workspace,
    pub tools: Toolbox,
    /// Where the mouse or the keyboard's cursor is, in map pixels.
    pub pointer: Option<Point>,
    pub play: Option<Playtest>,
    /// The last playtest's trail, with the file of the level that it was on.
    trail: Option<(String, Trail)>,
    gesture: Option<Gesture>,
    /// The name of the step that a form is in the middle of.
    amending: Option<String>,
}

/// What a click would do.
pub struct Ghost {
    pub map: Arc<Map>,
    /// In quarters.
    pub touched: Vec<Rect>,
}

impl Editor {
    pub fn new(workspace: Workspace) -> Self {
        Self {
            workspace,
            tools: Toolbox::default(),
            pointer: None,
            play: None,
            trail: None,
            gesture: None,
            amending: None,
        }
    }

    /// Puts `workspace` in the place of the present one, keeping the tool in hand.
    pub fn replace(&mut self, workspace: Workspace) {
        *self = Self { tools: Toolbox { line_start: None, ..self.tools.clone() }, ..Self::new(workspace) };
    }

    pub fn level(&self) -> &Snapshot {
        self.workspace.current().present()
    }

    pub fn gesture(&self) -> Option<&Gesture> {
        self.gesture.as_ref()
    }

    /// The trail of the last playtest, if it was on the open level.
    pub fn trail(&self) -> Option<&Trail> {
        self.trail.as_ref().filter(|(file, _)| file == self.workspace.current_file()).map(|(_, trail)| trail)
    }

    /// Whether the tool in hand works now. A running match takes terrain only.
    pub fn can_paint(&self) -> bool {
        let terrain_only = self.tools.tool.uses_tile() || matches!(self.tools.tool, Tool::Eraser | Tool::Picker);
        self.workspace.current().broken().is_none()
            && self.play.as_ref().is_none_or(|play| play.takes_edits() && terrain_only)
    }

    fn begin(&self, press: Press) -> Option<Gesture> {
        Gesture::begin(&self.tools, self.level(), Press { terrain_only: self.play.is_some(), ..press })
    }

    pub fn press(&mut self, press: Press) {
        self.settle();
        if !self.can_paint() {
            return;
        }
        self.gesture = self.begin(press);
        if let Some(tile) = self.workspace.map().terrain.get(press.at.cell(QUARTER)).filter(|_| self.gesture.is_none())
        {
            self.run(Command::Tile(tile));
        }
        self.move_to(press.at);
    }

    pub fn move_to(&mut self, at: Point) {
        self.pointer = Some(at);
        if let Some((gesture, history)) = self.gesture.as_mut().zip(self.workspace.history()) {
            let (before, draft) = history.draft();
            gesture.update(&self.tools, before, draft, at);
        }
    }

    /// Ends the gesture or the form's change that is in progress, as one step.
    pub fn settle(&mut self) {
        let mut label = self.amending.take();
        if let Some((gesture, history)) = self.gesture.take().zip(self.workspace.history()) {
            label = Some(gesture.finish(&mut self.tools, history.draft().1));
        }
        if let Some(label) = label {
            self.workspace.history().into_iter().for_each(|history| history.commit(&label));
            self.workspace.outline.history.commit(&label);
            self.workspace.trim_histories();
        }
    }

    /// Whether a gesture or a form's change is in progress.
    pub fn is_busy(&self) -> bool {
        self.gesture.is_some() || self.amending.is_some()
    }

    /// Changes the map as one step.
    pub fn edit(&mut self, label: &str, change: impl FnOnce(&mut Snapshot)) {
        self.settle();
        self.workspace.edit(label, change);
    }

    fn keep_amending(&mut self, label: &str) {
        if self.amending.as_deref() != Some(label) {
            self.settle();
            self.amending = Some(label.to_owned());
        }
    }

    /// Changes the map from a form. Changes under one label make one step, until [`Editor::settle`].
    pub fn amend(&mut self, label: &str, change: impl FnOnce(&mut Map)) {
        self.keep_amending(label);
        if let Some(history) = self.workspace.history() {
            change(history.draft().1.map_mut());
        }
    }

    /// As [`Editor::amend`], for the project's name, author and rules.
    pub fn amend_project(&mut self, label: &str, change: impl FnOnce(&mut Manifest)) {
        self.keep_amending(label);
        change(Arc::make_mut(self.workspace.outline.history.draft().1));
    }

    /// What a click at `press` would make of the map.
    pub fn ghost(&self, press: Press) -> Option<Ghost> {
        let mut gesture = self.begin(press).filter(|_| self.gesture.is_none() && self.can_paint())?;
        let mut draft = self.level().clone();
        gesture.update(&self.tools, self.level(), &mut draft, press.at);
        Some(Ghost { map: draft.map().clone(), touched: gesture.touched().to_vec() })
    }

    /// The selection, or else the whole map.
    pub fn copy(&self) -> Clip {
        self.level()
            .selection()
            .map_or_else(|| Clip::of_map(self.workspace.map()), |selection| Clip::clone(&selection.clip))
    }

    /// Pastes text rows, or a map in any text format, and gives the importer's warnings.
    pub fn paste(&mut self, text: &str, options: &formats::Options) -> Result<Vec<String>> {
        if let Some(clip) = Clip::from_text(text) {
            self.paste_clip(clip);
            return Ok(Vec::new());
        }
        let imported = formats::read_text(text, options).context("The clipboard holds no map")?;
        self.paste_map(&imported.maps[0]);
        Ok(imported.warnings)
    }

    /// Pastes a whole map. One that does not fit on the open level becomes a level of its own.
    pub fn paste_map(&mut self, map: &Map) {
        if self.workspace.map().terrain.bounds().encloses(map.terrain.bounds()) {
            self.paste_clip(Clip::of_map(map));
        } else {
            self.settle();
            self.workspace.add_level("Paste as a level", map.clone());
        }
    }

    fn paste_clip(&mut self, clip: Clip) {
        let (bounds, size) = (self.workspace.map().terrain.bounds(), clip.bounds());
        if !bounds.encloses(size)
            && let Some(map) = clip.to_map()
        {
            return self.paste_map(&map);
        }
        let at = self.pointer.map_or(Point::default(), |at| at.cell(self.tools.cell() * QUARTER) * self.tools.cell());
        let at = Point::new(at.x.min(bounds.w - size.w).max(0), at.y.min(bounds.h - size.h).max(0));
        self.edit("Paste", |level| level.paste(clip, at));
        self.tools.tool = Tool::Select;
    }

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
            Command::RemoveSkin => workspace.edit_outline("Remove skin", |manifest| manifest.art = None),
            Command::PreviousLevel => workspace.open_level(index - 1),
            Command::NextLevel => workspace.open_level(index + 1),
            Command::MoveLevelEarlier => workspace.move_level(index, index - 1),
            Command::MoveLevelLater => workspace.move_level(index, index + 1),
            _ => {}
        }
    }

    /// Starts the campaign at the open level.
    pub fn play_campaign(&mut self) -> Result<()> {
        self.settle();
        let campaign = Campaign::new(self.workspace.all_levels()?, self.workspace.current_index(), 1, 0);
        self.play = campaign.map(|campaign| Playtest::of_campaign(campaign).with_stand_ins());
        Ok(())
    }

    /// Keeps a playtest in step with the map. One whose level has gone or changed size stops.
    pub fn update_play(&mut self) {
        let Some(play) = self.play.as_mut().filter(|play| play.takes_edits()) else { return };
        let terrain = &self.workspace.map().terrain;
        if play.level_file() == Some(self.workspace.current_file()) && play.game().ground().bounds() == terrain.bounds()
        {
            play.follow(terrain);
        } else {
            self.play = None;
        }
    }

    fn steer_play(&mut self, command: Command) {
        match (command, &mut self.play) {
            (Command::Play | Command::PlayFromPointer, _) => {
                let mut level = self.workspace.level();
                let no_player = level.map.spawns_of(SpawnKind::Player).next().is_none();
                if let Some(pointer) = self.pointer.filter(|_| no_player || command == Command::PlayFromPointer) {
                    playtest::start_from(&mut level.map, pointer);
                }
                self.play = Some(Playtest::of_level(&level).with_stand_ins());
            }
            (Command::Stop, Some(play)) => {
                self.trail = play.level_file().map(|file| (file.to_owned(), play.timeline.trail().clone()));
                self.play = None;
            }
            (Command::Pause, Some(play)) => play.set_paused(!play.is_paused()),
            (Command::Restart, Some(play)) => play.restart(),
            (Command::Proceed, Some(play)) => play.proceed(),
            (Command::Step, Some(play)) => play.single_step(),
            (Command::StepBack, Some(play)) => play.seek(play.game().tick().saturating_sub(1)),
            (Command::Slower, Some(play)) => play.change_speed(-1),
            (Command::Faster, Some(play)) => play.change_speed(1),
            (Command::TakeOver, Some(play)) => play.take_over(),
            _ => {}
        }
    }
}
