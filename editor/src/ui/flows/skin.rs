//! Giving the work a skin.

use super::{paths, save};
use crate::base::words::counted;
use crate::edit::editor::Editor;
use crate::edit::settings::Settings;
use crate::edit::workspace::{Workspace, complete_skin};
use crate::ui::actions::{FileAction, Purpose};
use crate::ui::jobs::Kind;
use crate::ui::shell::Shell;
use crate::ui::topic::Topic;
use std::path::{Path, PathBuf};

/// Writes the default art into the project as its skin. Other work is first saved as a project.
pub fn start(workspace: &Workspace, settings: &Settings, shell: &mut Shell) {
    let Some(folder) = workspace.skin_folder() else {
        return paths::ask(Purpose::ProjectForSkin, workspace, settings, shell);
    };
    shell.jobs.start(Kind::Write, Topic::Skin, move |progress| {
        let files = complete_skin(&folder, progress)?;
        Ok(vec![FileAction::AdoptSkin { folder, files }.into()])
    });
}

pub(super) fn start_in_new_project(folder: PathBuf, editor: &mut Editor, settings: &mut Settings, shell: &mut Shell) {
    let saved = editor.workspace.save_project_as(folder);
    save::finish(saved, None, &editor.workspace, settings, shell);
    if editor.workspace.skin_folder().is_some() {
        start(&editor.workspace, settings, shell);
    }
}

/// Makes `folder` the skin, now that `files` default pictures have been written to it.
pub(super) fn adopt(folder: &Path, files: usize, editor: &mut Editor, settings: &mut Settings, shell: &mut Shell) {
    let was_saved = !editor.workspace.is_dirty();
    // Another project may have been opened meanwhile.
    if editor.workspace.skin_folder().as_deref() != Some(folder) || !choose(folder, editor, shell) {
        return;
    }
    // The pictures are on disk, so `pack.ron` names them at once, unless that would save other changes too.
    if was_saved {
        save::save(None, editor, settings, shell);
    }
    let rest = if editor.workspace.project.is_dirty() { ", and save to keep the skin" } else { "" };
    shell.notices.say(match files {
        0 => format!("{} already has every sprite.", folder.display()),
        _ => format!("Wrote {} to {}. Paint over any of them{rest}.", counted(files, "picture"), folder.display()),
    });
}

/// Makes `folder` the skin, and gives whether that worked.
pub(super) fn choose(folder: &Path, editor: &mut Editor, shell: &mut Shell) -> bool {
    editor.settle();
    let used = shell.notices.report(Topic::Skin, editor.workspace.use_skin(folder)).is_some();
    if used {
        let note = if editor.workspace.needs_home() { " Saving will make this a project." } else { "" };
        shell.notices.say(format!("The skin is now {}.{note}", folder.display()));
    }
    used
}
