//! Saving, with the questions that it may raise.

use super::{open, paths};
use crate::edit::document::Conflict;
use crate::edit::editor::Editor;
use crate::edit::settings::Settings;
use crate::edit::workspace::Workspace;
use crate::ui::actions::{Intent, Purpose};
use crate::ui::dialogs::{ChangedOnDisk, Dialog};
use crate::ui::shell::Shell;
use crate::ui::topic::Topic;
use anyhow::Result;
use std::path::Path;

/// Saves, asking whatever has to be asked, and goes on to `then` only if everything was written.
pub fn save(then: Option<Intent>, editor: &mut Editor, settings: &mut Settings, shell: &mut Shell) {
    if editor.workspace.needs_home() {
        return paths::ask(Purpose::SaveAs(then), &editor.workspace, settings, shell);
    }
    let saved = editor.workspace.save();
    finish(saved, then, &editor.workspace, settings, shell);
}

pub fn save_as(path: &Path, then: Option<Intent>, editor: &mut Editor, settings: &mut Settings, shell: &mut Shell) {
    let saved = editor.workspace.save_as(&shell.guard, path);
    finish(saved, then, &editor.workspace, settings, shell);
}

/// Says how a save went, and goes on to `then` if it went well.
pub(super) fn finish(
    saved: Result<()>,
    then: Option<Intent>,
    workspace: &Workspace,
    settings: &mut Settings,
    shell: &mut Shell,
) {
    if saved.as_ref().is_err_and(|error| error.is::<Conflict>())
        && let Some(file) = workspace.conflicts().into_iter().next()
    {
        let fault = workspace.why_unreadable(&file).map(String::from);
        shell.dialog = Some(Dialog::ChangedOnDisk(ChangedOnDisk::new(file, fault, then)));
    } else if shell.notices.report(Topic::Save, saved).is_some() {
        if let Some(path) = workspace.home().path() {
            settings.note_opened(path);
            shell.notices.say(format!("Saved {}", path.display()));
        }
        if let Some(intent) = then {
            open::carry_out(intent, shell);
        }
    }
}

/// Settles a conflict over `file`, for this editor's side or the disk's.
pub fn resolve(file: &str, keep_mine: bool, editor: &mut Editor, shell: &mut Shell) {
    editor.settle();
    shell.notices.report(Topic::Reload, editor.workspace.resolve(&shell.guard, file, keep_mine));
}
