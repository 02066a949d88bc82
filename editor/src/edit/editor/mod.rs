//! The editor without its window: it takes pointer events and commands, and changes the workspace.

mod change;
mod clipboard;
mod play;
mod run;

pub use change::Change;
pub use clipboard::Pasted;

use crate::edit::commands::ToolCommand;
use crate::edit::document::Snapshot;
use crate::edit::tools::{Gesture, Press, Tool, Toolbox};
use crate::edit::workspace::Workspace;
use crate::play::playtest::{Playtest, Screen, Trail};
use std::sync::Arc;
use tankyard_runtime::{Map, Point, QUARTER, Rect};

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

/// What the mouse does on the map. Places are in map pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pointer {
    Press(Press),
    Move(Point),
    /// A move that another follows at once. Only a gesture that follows the pointer's path needs it.
    Pass(Point),
    Release,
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

    /// Whether the tool in hand works now. A match takes terrain only, and nothing while a card covers it.
    pub fn can_paint(&self) -> bool {
        let terrain_only = self.tools.tool.uses_tile() || matches!(self.tools.tool, Tool::Eraser | Tool::Picker);
        self.workspace.current().broken().is_none()
            && self
                .play
                .as_ref()
                .is_none_or(|play| play.takes_edits() && play.screen() == Screen::Playing && terrain_only)
    }

    fn begin(&self, press: Press) -> Option<Gesture> {
        Gesture::begin(&self.tools, self.level(), Press { terrain_only: self.play.is_some(), ..press })
    }

    pub fn point(&mut self, event: Pointer) {
        match event {
            Pointer::Press(press) => self.press(press),
            Pointer::Pass(_) if self.gesture.as_ref().is_some_and(|gesture| !gesture.follows_path()) => {}
            Pointer::Move(at) | Pointer::Pass(at) => self.move_to(at),
            Pointer::Release => self.settle(),
        }
    }

    pub fn press(&mut self, press: Press) {
        self.settle();
        if !self.can_paint() {
            return;
        }
        self.gesture = self.begin(press);
        if let Some(tile) = self.workspace.map().terrain.get(press.at.cell(QUARTER)).filter(|_| self.gesture.is_none())
        {
            self.change_tool(ToolCommand::Tile(tile));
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
            if let Some(history) = self.workspace.history() {
                history.commit(&label);
            }
            self.workspace.project.history.commit(&label);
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

    /// What a click at `press` would make of the map.
    pub fn ghost(&self, press: Press) -> Option<Ghost> {
        let mut gesture = self.begin(press).filter(|_| self.gesture.is_none() && self.can_paint())?;
        let mut draft = self.level().clone();
        gesture.update(&self.tools, self.level(), &mut draft, press.at);
        Some(Ghost { map: draft.map().clone(), touched: gesture.touched().to_vec() })
    }
}
