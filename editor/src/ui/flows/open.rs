//! Leaving the open work for something else, and reading that in the background.

use crate::analysis::starter;
use crate::base::progress::Progress;
use crate::base::store;
use crate::edit::editor::Editor;
use crate::edit::workspace::Workspace;
use crate::files::formats::{Options, Unresolved};
use crate::files::project::Project;
use crate::files::source::{REPLAY_EXTENSION, Source};
use crate::files::surroundings::Skin;
use crate::play::playtest::Playtest;
use crate::ui::actions::{Action, Arrival, FileAction, Intent};
use crate::ui::dialogs::{Dialog, Unsaved};
use crate::ui::jobs::Kind;
use crate::ui::shell::Shell;
use crate::ui::topic::Topic;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use tankyard_runtime::Replay;

/// Carries out `intent`, after asking about unsaved work if there is any.
pub fn leave(intent: Intent, editor: &mut Editor, shell: &mut Shell) {
    editor.settle();
    // A replay plays in front of the open work, which stays.
    let harmless = matches!(&intent, Intent::Open(path) if store::has_extension(path, REPLAY_EXTENSION));
    if editor.workspace.is_dirty() && !harmless {
        shell.dialog = Some(Dialog::Unsaved(Unsaved::new(intent)));
    } else {
        carry_out(intent, shell);
    }
}

pub fn carry_out(intent: Intent, shell: &mut Shell) {
    match intent {
        Intent::NewMap => shell.ask(Action::Open(Box::new(Workspace::untitled(starter::blank())))),
        Intent::NewProject(folder) => {
            if shell.notices.report(Topic::Open, Project::create(&folder)).is_some() {
                start(folder, Options::default(), 0, shell);
            }
        }
        Intent::Open(path) => start(path, Options::default(), 0, shell),
        Intent::Recover(orphan) => {
            shell.jobs.start(Kind::Open, Topic::Recovery, move |_| Ok(vec![Action::Recover(Box::new(orphan.open()?))]))
        }
        Intent::Quit => shell.ask(Action::Close),
    }
}

/// Starts to open `path` at its level `level`. If that fails or is cancelled, the open work stays.
pub fn start(path: PathBuf, options: Options, level: usize, shell: &mut Shell) {
    shell.jobs.start(Kind::Open, Topic::Open, move |progress| {
        if store::has_extension(&path, REPLAY_EXTENSION) {
            return read_replay(&path, progress);
        }
        match Workspace::open(&path, &options) {
            Ok((mut workspace, warnings)) => {
                workspace.open_level(level);
                // The art is read too, so that no frame shows these levels in another project's art.
                let skin = workspace.skin();
                let art = Action::SkinLoaded(skin.clone(), skin.load());
                Ok(vec![Action::Open(Box::new(workspace)), art, Action::Warn(Topic::Open, warnings)])
            }
            Err(error) => Ok(vec![ask_meanings(error, Arrival::Open(path))?]),
        }
    });
}

fn read_replay(path: &Path, progress: Progress) -> Result<Vec<Action>> {
    let source = Source::open(path, &Options::default())?;
    let replay = source.replay.context("it holds no recording")?;
    Ok(vec![watch(replay, source.skin, progress)?, Action::Warn(Topic::Open, source.warnings)])
}

/// Verifies `replay`, and gives the action that shows it.
pub fn watch(replay: Replay, skin: Skin, progress: Progress) -> Result<Action> {
    Ok(Action::Watch(Box::new(Playtest::load_replay(replay, progress)?), Some(skin)))
}

/// The action that opens the mapping dialog, if the designer can settle `error` there.
pub(super) fn ask_meanings(error: anyhow::Error, arrival: Arrival) -> Result<Action> {
    let unresolved = error.downcast::<Unresolved>()?;
    Ok(FileAction::AskMeanings(arrival, Box::new(unresolved)).into())
}
