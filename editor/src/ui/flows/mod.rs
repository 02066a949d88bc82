//! Opening, saving, importing and exporting: what is asked, in which order, and what becomes of the answers.

pub mod export;
pub mod import;
pub mod open;
pub mod paths;
pub mod save;
pub mod skin;

use super::actions::{Arrival, FileAction, Intent, Purpose};
use super::dialogs::{Dialog, Import};
use super::shell::Shell;
use crate::edit::editor::Editor;
use crate::edit::settings::Settings;
use crate::edit::workspace::Target;
use std::path::PathBuf;

#[deny(clippy::wildcard_enum_match_arm)]
pub fn perform(action: FileAction, editor: &mut Editor, settings: &mut Settings, shell: &mut Shell) {
    match action {
        FileAction::Leave(intent) => open::leave(intent, editor, shell),
        FileAction::Discard(intent) => open::carry_out(intent, shell),
        FileAction::Save(then) => save::save(then, editor, settings, shell),
        FileAction::Resolve { file, keep_mine } => save::resolve(&file, keep_mine, editor, shell),
        FileAction::UsePath(purpose, path) => use_path(purpose, path, editor, settings, shell),
        FileAction::Import(arrival, options) => import::start(arrival, *options, shell),
        FileAction::AskMeanings(arrival, file) => {
            shell.dialog = Some(Dialog::Import(Box::new(Import::new(&shell.ctx, arrival, *file))))
        }
        FileAction::AddLevels { maps, more } => import::add_levels(maps, more, editor, shell),
        FileAction::Paste(pasted) => import::paste(pasted, editor, shell),
        FileAction::Export(target) => export::start(target, &mut editor.workspace, settings, shell),
        FileAction::AdoptSkin { folder, files } => skin::adopt(&folder, files, editor, settings, shell),
    }
}

fn use_path(purpose: Purpose, path: PathBuf, editor: &mut Editor, settings: &mut Settings, shell: &mut Shell) {
    match purpose {
        Purpose::Open | Purpose::OpenProject => open::leave(Intent::Open(path), editor, shell),
        Purpose::NewProject => open::leave(Intent::NewProject(path), editor, shell),
        Purpose::SaveAs(then) => save::save_as(&path, then, editor, settings, shell),
        Purpose::ImportLevel => import::start(Arrival::Levels(vec![path]), Default::default(), shell),
        Purpose::Skin => _ = skin::choose(&path, editor, shell),
        Purpose::ProjectForSkin => skin::start_in_new_project(path, editor, settings, shell),
        Purpose::Atlas(packing) => export::start(Target::Atlas(path, packing), &mut editor.workspace, settings, shell),
        Purpose::Tileset => export::start(Target::Tileset(path), &mut editor.workspace, settings, shell),
        Purpose::Report(art) => export::report(path, art, &editor.workspace, settings, shell),
        Purpose::Replay(replay) => export::replay(path, replay, shell),
        Purpose::Gif(replay, art) => export::gif(path, replay, art, shell),
    }
}
