//! The changes that forms, lists and dialogs ask for. Unlike a command, each carries its own value.

#![deny(clippy::wildcard_enum_match_arm)]

use super::Editor;
use crate::analysis::check::Fix;
use crate::analysis::starter;
use crate::edit::document::Clip;
use crate::edit::tools::Tool;
use crate::files::project::Manifest;
use std::sync::Arc;
use tankyard_runtime::{Map, Mode, Overrides, Point, Rect, Skill, Wave};

#[derive(Clone, Debug)]
pub enum Change {
    Name(String),
    Author(String),
    Notes(String),
    Mode(Mode),
    Waves(Vec<Wave>),
    Rules(Overrides),
    /// To this many tiles, as [`Snapshot::resize`](crate::edit::document::Snapshot::resize) does.
    Resize {
        width: usize,
        height: usize,
        anchor: Point,
    },
    Fix(Fix),
    /// Gives the open level the ground, spawns and waves of a suggested map.
    TakeSuggestion(Map),
    /// Adds a suggested map after the open level.
    AddSuggestion(Map),
    /// Goes to the state after this step of the open level's history.
    GoToStep(usize),

    ProjectName(String),
    ProjectAuthor(String),
    ProjectRules(Overrides),
    RemoveSkin,
    OpenLevel(usize),
    MoveLevel {
        from: usize,
        to: usize,
    },
    /// Puts the maps in these files at the end of the project's list.
    ListLevels(Vec<String>),
    DiscardRemovedWork,
    SetUnlistedMapsAside,

    /// Takes the stamp tool in hand, with this stamp.
    Stamp(Clip),
    /// Pauses the playtest at this tick.
    Seek(u32),
    /// Gives a seat of the playtest to a bot, or back to its keys.
    Driver {
        seat: usize,
        bot: Option<Skill>,
    },
}

impl Editor {
    pub fn apply(&mut self, change: Change) {
        match change {
            Change::Name(name) => self.amend("Rename level", |map| map.name = name),
            Change::Author(author) => self.amend("Change author", |map| map.author = author),
            Change::Notes(notes) => self.amend("Change notes", |map| map.notes = notes),
            Change::Mode(mode) => self.edit("Change mode", |level| starter::set_mode(level.map_mut(), mode)),
            Change::Waves(waves) => self.amend("Change waves", |map| map.waves = waves),
            Change::Rules(rules) => self.amend("Change rules", |map| map.rules = rules),
            // A size that is out of range changes nothing.
            Change::Resize { width, height, anchor } => {
                self.edit("Resize", |level| _ = level.resize(width, height, anchor))
            }
            Change::Fix(fix) => self.fix(&fix),
            Change::TakeSuggestion(map) => {
                self.edit("Take a suggestion", |level| take_suggestion(level.map_mut(), map))
            }
            Change::AddSuggestion(mut map) => {
                self.settle();
                if map.name == self.workspace.map().name {
                    map.name = format!("{} variation", map.name).trim().to_owned();
                }
                self.workspace.add_level("Add a suggestion", map);
            }
            Change::GoToStep(step) => {
                self.settle();
                if let Some(history) = self.workspace.history() {
                    history.jump(step);
                }
            }

            Change::ProjectName(name) => self.amend_project("Rename project", |project| project.name = name),
            Change::ProjectAuthor(author) => {
                self.amend_project("Change the project's author", |project| project.author = author)
            }
            Change::ProjectRules(rules) => {
                self.amend_project("Change the project's rules", |project| project.rules = rules)
            }
            Change::RemoveSkin => {
                self.settle();
                self.workspace.edit_project("Remove skin", |project| project.art = None);
            }
            Change::OpenLevel(index) => {
                self.settle();
                self.workspace.open_level(index);
            }
            Change::MoveLevel { from, to } => self.workspace.move_level(from, to),
            Change::ListLevels(files) => {
                self.settle();
                self.workspace.list_levels(files);
            }
            Change::DiscardRemovedWork => self.workspace.discard_removed_work(),
            Change::SetUnlistedMapsAside => self.workspace.set_unlisted_maps_aside(),

            Change::Stamp(clip) => (self.tools.tool, self.tools.stamp) = (Tool::Stamp, Some(clip)),
            Change::Seek(tick) => self.steer(|play| play.seek(tick)),
            Change::Driver { seat, bot } => self.steer(|play| {
                play.set_bot(seat, bot);
                play.set_paused(false);
            }),
        }
    }

    /// Applies `fix`. With a symmetry on, what it repaints is repainted in each mirror image that looked the same.
    fn fix(&mut self, fix: &Fix) {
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

    /// Changes the map from a form. Changes under one label make one step, until [`Editor::settle`].
    fn amend(&mut self, label: &str, change: impl FnOnce(&mut Map)) {
        self.keep_amending(label);
        if let Some(history) = self.workspace.history() {
            change(history.draft().1.map_mut());
        }
    }

    /// As [`Editor::amend`], for the project's name, author and rules.
    fn amend_project(&mut self, label: &str, change: impl FnOnce(&mut Manifest)) {
        self.keep_amending(label);
        change(Arc::make_mut(self.workspace.project.history.draft().1));
    }

    fn keep_amending(&mut self, label: &str) {
        if self.amending.as_deref() != Some(label) {
            self.settle();
            self.amending = Some(label.to_owned());
        }
    }
}

/// All that the designer wrote stays. Only a name or notes that are empty come from the suggestion.
fn take_suggestion(map: &mut Map, suggestion: Map) {
    (map.terrain, map.spawns, map.waves, map.mode) =
        (suggestion.terrain, suggestion.spawns, suggestion.waves, suggestion.mode);
    for (own, suggested) in [(&mut map.name, suggestion.name), (&mut map.notes, suggestion.notes)] {
        if own.is_empty() {
            *own = suggested;
        }
    }
}
