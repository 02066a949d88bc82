//! The banners that stay for as long as the open work and its files disagree.

use super::actions::FileAction;
use super::commands::Commands;
use super::icons::Icon;
use super::notices::banner;
use super::theme::colours;
use crate::base::words::{counted, listed};
use crate::edit::editor::{Change, Editor};
use crate::edit::workspace::Workspace;
use egui::{Id, Ui};

/// How many files a banner names.
const MOST_FILES: usize = 3;

pub fn show(ui: &mut Ui, editor: &Editor, has_dialog: bool, commands: &mut Commands) {
    // The dialog may be asking about the same conflict.
    if !has_dialog {
        conflict(ui, &editor.workspace, commands);
    }
    // Their buttons change the list of levels, which a playtest does not follow.
    if editor.play.is_none() {
        removed_work(ui, &editor.workspace, commands);
        unlisted_maps(ui, &editor.workspace, commands);
    }
}

fn conflict(ui: &mut Ui, workspace: &Workspace, commands: &mut Commands) {
    let Some(file) = workspace.conflicts().into_iter().next() else { return };
    let fault = workspace.why_unreadable(&file);
    let text = match fault {
        Some(fault) => format!("{file} has changed on disk, and cannot be read.\n{fault}"),
        None => format!("{file} has changed on disk, and differs from the one here."),
    };
    warning(ui, "conflict banner", &text, |ui| {
        if ui.button("Keep the one here").clicked() {
            commands.ask(FileAction::Resolve { file: file.clone(), keep_mine: true });
        }
        if fault.is_none() && ui.button("Load from disk").clicked() {
            commands.ask(FileAction::Resolve { file: file.clone(), keep_mine: false });
        }
    });
}

fn removed_work(ui: &mut Ui, workspace: &Workspace, commands: &mut Commands) {
    let levels: Vec<_> = workspace.removed_work().collect();
    let titles = levels.iter().map(|(file, level)| match level.present().map().name.as_str() {
        "" => file.to_string(),
        name => format!("\"{name}\""),
    });
    let titles = listed(titles, MOST_FILES);
    let text = match levels.len() {
        0 => return,
        1 => format!("{titles} has left the project with unsaved changes. Save keeps them in its file."),
        _ => format!("{titles} have left the project with unsaved changes. Save keeps them in their files."),
    };
    warning(ui, "removed work banner", &text, |ui| {
        if ui.button("Discard them").clicked() {
            commands.ask(Change::DiscardRemovedWork);
        }
        if ui.button("Put back").clicked() {
            commands.ask(Change::ListLevels(levels.iter().map(|(file, _)| file.to_string()).collect()));
        }
    });
}

fn unlisted_maps(ui: &mut Ui, workspace: &Workspace, commands: &mut Commands) {
    let maps = workspace.unlisted_maps();
    if maps.is_empty() {
        return;
    }
    let files = || maps.iter().map(|file| file.to_string());
    let (count, names) = (counted(maps.len(), "map"), listed(files(), MOST_FILES));
    let text = format!("The folder has {count} that the project does not list: {names}.");
    warning(ui, "unlisted maps banner", &text, |ui| {
        if ui.button("Leave out").clicked() {
            commands.ask(Change::SetUnlistedMapsAside);
        }
        if ui.button("Add to project").clicked() {
            commands.ask(Change::ListLevels(files().collect()));
        }
    });
}

fn warning(ui: &mut Ui, id: &str, text: &str, buttons: impl FnOnce(&mut Ui)) {
    banner(ui, Id::unique(id), (Icon::TriangleAlert, colours(ui).warning), text, buttons);
}
