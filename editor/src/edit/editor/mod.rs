//! The editor without its window: it takes pointer events and commands, and changes the workspace.

mod clipboard;
mod play;
mod run;

use crate::analysis::check::Fix;
use crate::edit::commands::Command;
use crate::edit::document::Snapshot;
use crate::edit::tools::{Gesture, Press, Tool, Toolbox};
use crate::edit::workspace::Workspace;
use crate::files::project::Manifest;
use crate::play::playtest::{Playtest, Trail};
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

    /// Applies `fix`. With a symmetry on, what it repaints is repainted in each image that looked the same.
    pub fn fix(&mut self, fix: &Fix) {
        let flips = self.tools.symmetry.flips();
        self.edit(fix.label, |level| {
            let (old, map) = (level.map().terrain.clone(), level.map_mut());
            fix.apply(map);
            for (at, tile) in map.terrain.clone().changes_from(&old) {
                for image in flips.iter().map(|flip| flip.rect(Rect::square(at, 1), old.bounds()).origin()) {
                    let buries =
                        tile.info().blocks_tanks && map.spawns.iter().any(|spawn| spawn.area().contains(image));
                    if old.get(image) == old.get(at) && !buries {
                        map.terrain.set(image, tile);
                    }
                }
            }
        });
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
        change(Arc::make_mut(self.workspace.project.history.draft().1));
    }

    /// What a click at `press` would make of the map.
    pub fn ghost(&self, press: Press) -> Option<Ghost> {
        let mut gesture = self.begin(press).filter(|_| self.gesture.is_none() && self.can_paint())?;
        let mut draft = self.level().clone();
        gesture.update(&self.tools, self.level(), &mut draft, press.at);
        Some(Ghost { map: draft.map().clone(), touched: gesture.touched().to_vec() })
    }
}
