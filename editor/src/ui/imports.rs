//! Maps from elsewhere: opened, pasted, dropped or added as levels.

use super::App;
use super::dialogs::{Dialog, Import};
use super::files::Intent;
use super::widgets::choices;
use crate::base::store;
use crate::base::words::{counted, level_name};
use crate::edit::workspace;
use crate::files::formats::{Options, Unresolved};
use crate::files::project::Project;
use crate::files::source::{REPLAY_EXTENSION, Source};
use crate::files::surroundings::PACK_EXTENSION;
use anyhow::Result;
use egui::Ui;
use std::path::{Path, PathBuf};

/// Where a map comes from, and what becomes of it.
pub enum Arrival {
    /// A file that takes the place of the open work.
    Open(PathBuf),
    /// A file to add as levels, and those that wait behind it.
    Levels(PathBuf, Vec<PathBuf>),
    Paste(String),
}

impl Arrival {
    pub fn name(&self) -> String {
        match self {
            Self::Open(path) | Self::Levels(path, _) => path.file_name().unwrap_or_default().to_string_lossy().into(),
            Self::Paste(_) => "the pasted map".to_owned(),
        }
    }
}

fn is_map_file(path: &Path) -> bool {
    !Project::is_at(path) && ![PACK_EXTENSION, REPLAY_EXTENSION].iter().any(|own| store::has_extension(path, own))
}

impl App {
    /// Gives back `result`, unless it is an error that the designer can settle in the mapping dialog.
    pub(super) fn or_ask<T>(&mut self, result: Result<T>, arrival: impl FnOnce() -> Arrival) -> Option<Result<T>> {
        let Some(unresolved) = result.as_ref().err().and_then(|error| error.downcast_ref::<Unresolved>()) else {
            return Some(result);
        };
        self.dialog = Some(Dialog::Import(Box::new(Import::new(&self.ctx, arrival(), unresolved.clone()))));
        None
    }

    pub(super) fn import(&mut self, arrival: Arrival, options: &Options) {
        match arrival {
            Arrival::Open(path) => self.open(&path, options),
            Arrival::Levels(path, rest) => self.add_as_levels([path].into_iter().chain(rest), options),
            Arrival::Paste(text) => self.paste(&text, options),
        }
    }

    pub(super) fn paste(&mut self, text: &str, options: &Options) {
        let pasted = self.editor.paste(text, options);
        match self.or_ask(pasted, || Arrival::Paste(text.to_owned())) {
            Some(Ok(warnings)) => self.notices.warn("Paste", warnings),
            Some(Err(error)) => self.notices.say(format!("{error:#}")),
            None => {}
        }
    }

    /// Adds each file's maps after the open level. `options` are for the first file alone, since
    /// the same id may mean something else in the next. A bad file does not stop the others.
    pub(super) fn add_as_levels(&mut self, paths: impl IntoIterator<Item = PathBuf>, options: &Options) {
        self.editor.settle();
        let resumed = *options != Options::default();
        let (mut paths, mut options, mut maps, mut notes) =
            (paths.into_iter(), options.clone(), Vec::new(), Vec::new());
        while let Some(path) = paths.next() {
            let read = Source::open(&path, &std::mem::take(&mut options));
            match self.or_ask(read, || Arrival::Levels(path.clone(), paths.by_ref().collect())) {
                Some(Ok(source)) => {
                    let name = path.file_name().unwrap_or_default().display();
                    notes.extend(source.warnings.iter().map(|warning| format!("{name}: {warning}")));
                    for mut map in source.levels.into_iter().map(|level| level.map) {
                        if map.name.is_empty() {
                            map.name = level_name(&store::stem(&path));
                        }
                        maps.push(map);
                    }
                }
                Some(Err(error)) => notes.push(format!("Not imported: {error:#}")),
                None => {}
            }
        }
        if !maps.is_empty() {
            self.notices.say(format!("Added {}.", counted(maps.len(), "level")));
            let last = self.editor.workspace.current_index() + maps.len();
            self.editor.workspace.add_levels("Import as level", maps);
            if self.dialog.is_some() {
                // The files that wait for the dialog go after these.
                self.editor.workspace.open_level(last);
            }
            self.assets.open = false;
            self.canvas.camera.fit();
        }
        // What was said before the dialog stays.
        if !notes.is_empty() || !resumed {
            self.notices.warn("Import", notes);
        }
    }

    pub(super) fn take_dropped_files(&mut self) {
        let mut paths: Vec<_> =
            self.ctx.input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect());
        paths.sort_by(|a, b| natord::compare_ignore_case(&a.to_string_lossy(), &b.to_string_lossy()));
        let Some(first) = paths.first().filter(|_| self.dialog.is_none() && !self.play_only).cloned() else { return };
        let workspace = &self.editor.workspace;
        let own = workspace.files().iter().position(|file| workspace.path_of(file).as_ref() == Some(&first));
        if let Some(index) = own.filter(|_| paths.len() == 1) {
            self.editor.settle();
            self.editor.workspace.open_level(index);
        } else if workspace::is_skin(&first) {
            self.use_skin(&first);
        } else if (workspace.is_project() || paths.len() > 1) && paths.iter().all(|path| is_map_file(path)) {
            self.dialog = Some(Dialog::Dropped(paths));
        } else {
            self.guard(Intent::Open(first));
        }
    }

    pub(super) fn ask_dropped(&mut self, ui: &mut Ui, mut paths: Vec<PathBuf>) -> Option<Dialog> {
        let (title, first) = (self.editor.workspace.title(), Arrival::Open(paths[0].clone()).name());
        let (what, labels) = match paths.len() {
            1 => (first, &["Add as level", "Cancel", "Open instead"][..]),
            count => (format!("{count} files"), &["Add as levels", "Cancel"][..]),
        };
        ui.heading("Add to this project?");
        ui.label(format!("A copy of {what} goes into {title}, after the open level."));
        match choices(ui, labels) {
            Some(0) => self.add_as_levels(paths, &Options::default()),
            Some(1) => {}
            Some(_) => self.guard(Intent::Open(paths.remove(0))),
            None => return Some(Dialog::Dropped(paths)),
        }
        None
    }
}
