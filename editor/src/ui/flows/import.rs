//! Maps from elsewhere: opened, pasted, dropped or added as levels.

use super::{open, skin};
use crate::base::progress::{Progress, Stage};
use crate::base::store;
use crate::base::words::{counted, level_name};
use crate::edit::editor::{Change, Editor, Pasted};
use crate::edit::workspace;
use crate::files::formats::Options;
use crate::files::project::Project;
use crate::files::source::{REPLAY_EXTENSION, Source};
use crate::files::surroundings::PACK_EXTENSION;
use crate::ui::actions::{Action, Arrival, Destination, FileAction, Intent};
use crate::ui::dialogs::{Dialog, Dropped};
use crate::ui::jobs::Kind;
use crate::ui::shell::Shell;
use crate::ui::topic::Topic;
use anyhow::Result;
use std::path::{Path, PathBuf};
use tankyard_runtime::Map;

pub fn start(arrival: Arrival, options: Options, shell: &mut Shell) {
    match arrival {
        Arrival::Open(path) => open::start(path, options, 0, shell),
        Arrival::Levels(paths) => {
            // What was said about earlier files, before the mapping dialog, stays.
            let said = if options == Options::default() { Vec::new() } else { shell.notices.lines(Topic::Import) };
            shell.jobs.start(Kind::Open, Topic::Import, move |progress| read_levels(&paths, options, said, progress));
        }
        Arrival::Paste(text) => shell.jobs.start(Kind::Open, Topic::Paste, move |_| {
            Ok(vec![match Pasted::read(&text, &options) {
                Ok(pasted) => FileAction::Paste(pasted).into(),
                Err(error) => open::ask_meanings(error, Arrival::Paste(text))
                    .unwrap_or_else(|error| Action::Say(format!("{error:#}"))),
            }])
        }),
    }
}

/// Reads each file's maps, up to a file that needs the mapping dialog. `options` are for the first
/// file alone, since the same id may mean something else in the next. A bad file does not stop the others.
fn read_levels(
    paths: &[PathBuf],
    mut options: Options,
    mut notes: Vec<String>,
    progress: Progress,
) -> Result<Vec<Action>> {
    let (stage, mut maps, mut question) = (Stage::start(progress, "reading", paths.len()), Vec::new(), None);
    for (index, path) in paths.iter().enumerate() {
        progress.go_on()?;
        match Source::open(path, &std::mem::take(&mut options)) {
            Ok(source) => {
                let name = path.file_name().unwrap_or_default().display();
                notes.extend(source.warnings.iter().map(|warning| format!("{name}: {warning}")));
                for mut map in source.levels.into_iter().map(|level| level.map) {
                    if map.name.is_empty() {
                        map.name = level_name(&store::stem(path));
                    }
                    maps.push(map);
                }
            }
            Err(error) => match open::ask_meanings(error, Arrival::Levels(paths[index..].to_vec())) {
                Ok(ask) => {
                    question = Some(ask);
                    break;
                }
                Err(error) => notes.push(format!("Not imported: {error:#}")),
            },
        }
        stage.advance(1);
    }
    let add = FileAction::AddLevels { maps, more: question.is_some() };
    Ok([add.into(), Action::Warn(Topic::Import, notes)].into_iter().chain(question).collect())
}

pub(super) fn add_levels(maps: Vec<Map>, more: bool, editor: &mut Editor, shell: &mut Shell) {
    if maps.is_empty() {
        return;
    }
    editor.settle();
    shell.notices.say(format!("Added {}.", counted(maps.len(), "level")));
    let last = editor.workspace.current_index() + maps.len();
    editor.workspace.add_levels("Import as level", maps);
    if more {
        editor.workspace.open_level(last);
    }
    shell.ask(Destination::WholeMap);
}

pub(super) fn paste(pasted: Pasted, editor: &mut Editor, shell: &mut Shell) {
    editor.paste(&pasted);
    if let Pasted::Map(_, warnings) = pasted {
        shell.notices.warn(Topic::Paste, warnings);
    }
}

/// Takes files that were dropped on the window.
pub fn dropped(mut paths: Vec<PathBuf>, editor: &mut Editor, shell: &mut Shell) {
    paths.sort_by(|a, b| natord::compare_ignore_case(&a.to_string_lossy(), &b.to_string_lossy()));
    let Some(first) = paths.first().cloned() else { return };
    let workspace = &editor.workspace;
    let own = workspace.files().iter().position(|file| workspace.path_of(file).as_ref() == Some(&first));
    if let Some(index) = own.filter(|_| paths.len() == 1) {
        editor.apply(Change::OpenLevel(index));
    } else if workspace::is_skin(&first) {
        skin::choose(&first, editor, shell);
    } else if (workspace.is_project() || paths.len() > 1) && paths.iter().all(|path| is_map_file(path)) {
        shell.dialog = Some(Dialog::Dropped(Dropped::new(paths)));
    } else {
        open::leave(Intent::Open(first), editor, shell);
    }
}

fn is_map_file(path: &Path) -> bool {
    !Project::is_at(path) && ![PACK_EXTENSION, REPLAY_EXTENSION].iter().any(|own| store::has_extension(path, own))
}
