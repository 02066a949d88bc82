//! The dialogs that ask one question.

use crate::ui::actions::{Action, Arrival, FileAction, Intent, Purpose};
use crate::ui::commands::Commands;
use crate::ui::picker::{Answer, Picker};
use crate::ui::widgets::choices;
use egui::Ui;
use std::path::PathBuf;

/// Asks what becomes of unsaved work, before an intent drops it.
pub struct Unsaved(Option<Intent>);

impl Unsaved {
    pub fn new(intent: Intent) -> Self {
        Self(Some(intent))
    }

    pub fn show(&mut self, ui: &mut Ui, title: &str, commands: &mut Commands) -> bool {
        ui.heading("Save your changes?");
        ui.label(format!("{title} has changes that are not saved."));
        let Some(choice) = choices(ui, &["Save changes", "Cancel", "Discard changes"]) else { return true };
        match (choice, self.0.take()) {
            (0, then) => commands.ask(FileAction::Save(then)),
            (2, Some(intent)) => commands.ask(FileAction::Discard(intent)),
            _ => {}
        }
        false
    }
}

/// Asks which version to keep, when a save meets a file that was changed elsewhere.
pub struct ChangedOnDisk {
    file: String,
    /// Why the file cannot be read, if it cannot.
    fault: Option<String>,
    /// What follows the save.
    then: Option<Intent>,
}

impl ChangedOnDisk {
    pub fn new(file: String, fault: Option<String>, then: Option<Intent>) -> Self {
        Self { file, fault, then }
    }

    pub fn show(&mut self, ui: &mut Ui, commands: &mut Commands) -> bool {
        ui.heading("This file has changed on disk");
        let (file, overwriting) = (&self.file, "Overwriting it keeps a copy among the replaced files.");
        let labels = if let Some(fault) = &self.fault {
            ui.label(format!("{file} cannot be read. Mend it, and save again. {overwriting}"));
            ui.weak(fault);
            &["Cancel", "Overwrite"][..]
        } else {
            ui.label(format!(
                "{file} has a change that the version here lacks. {overwriting} \
                 Loading it replaces this version, which Undo brings back."
            ));
            &["Cancel", "Overwrite", "Load from disk"][..]
        };
        let keep_mine = match choices(ui, labels) {
            None => return true,
            Some(0) => return false,
            Some(choice) => choice == 1,
        };
        commands.ask(FileAction::Resolve { file: self.file.clone(), keep_mine });
        // After Load from disk the designer's own change is only in the history, which the intent would drop.
        commands.ask(FileAction::Save(self.then.take().filter(|_| keep_mine)));
        false
    }
}

/// Asks what to do with map files that were dropped on a project.
pub struct Dropped(Vec<PathBuf>);

impl Dropped {
    pub fn new(paths: Vec<PathBuf>) -> Self {
        Self(paths)
    }

    pub fn show(&mut self, ui: &mut Ui, title: &str, commands: &mut Commands) -> bool {
        let arrival = Arrival::Levels(self.0.clone());
        let (what, labels) = match self.0.len() {
            1 => (arrival.name(), &["Add as level", "Cancel", "Open instead"][..]),
            count => (format!("{count} files"), &["Add as levels", "Cancel"][..]),
        };
        ui.heading("Add to this project?");
        ui.label(format!("A copy of {what} goes into {title}, after the open level."));
        match choices(ui, labels) {
            None => return true,
            Some(0) => commands.ask(FileAction::Import(arrival, Box::default())),
            Some(1) => {}
            Some(_) => commands.ask(FileAction::Leave(Intent::Open(self.0[0].clone()))),
        }
        false
    }
}

/// Asks for a path.
pub struct AskPath {
    picker: Picker,
    purpose: Option<Purpose>,
}

impl AskPath {
    pub fn new(picker: Picker, purpose: Purpose) -> Self {
        Self { picker, purpose: Some(purpose) }
    }

    pub fn show(&mut self, ui: &mut Ui, commands: &mut Commands) -> bool {
        let Some(answer) = self.picker.show(ui) else { return true };
        if let (Answer::Chosen(path), Some(purpose)) = (answer, self.purpose.take()) {
            commands.ask(FileAction::UsePath(purpose, path));
        }
        false
    }
}

pub fn who_can_join(ui: &mut Ui, commands: &mut Commands) -> bool {
    ui.heading("Who can join?");
    ui.label("Friends open a link and play this level in their browser. They see what you paint.");
    ui.weak("With Local network, anyone on your network who has the link can join.");
    let Some(choice) = choices(ui, &["This computer", "Local network", "Cancel"]) else { return true };
    if choice < 2 {
        commands.ask(Action::StartHosting { lan: choice == 1 });
    }
    false
}
