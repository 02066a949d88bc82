//! The row of an export dialog that says where the file goes: typed, or found with Browse.

use crate::base::task::Wake;
use crate::ui::picker::{Answer, Pick, Picker, Request};
use crate::ui::theme::colours;
use crate::ui::widgets::{self, row, text_field};
use egui::{Align, Layout, Ui};
use std::path::PathBuf;

pub struct TargetField {
    request: Request,
    typed: String,
    /// The file dialog, while it stands in for the export dialog.
    picker: Option<Picker>,
    /// What the desktop's file dialog needs, if that is to be tried.
    desktop: Option<Wake>,
    /// Files that may be replaced without a question: the last export, and those asked about.
    replaceable: Vec<PathBuf>,
    /// Whether the designer is being asked about replacing the file.
    asking: bool,
    problem: Option<&'static str>,
    focus: bool,
}

impl TargetField {
    /// A field that suggests the `last` export, or else what `request` does.
    pub fn new(request: Request, last: Option<PathBuf>, desktop: Option<Wake>) -> Self {
        let path = last.clone().unwrap_or_else(|| request.complete(request.folder.join(&request.name)));
        let (typed, replaceable) = (path.display().to_string(), last.into_iter().collect());
        Self { request, typed, picker: None, desktop, replaceable, asking: false, problem: None, focus: true }
    }

    /// The path as it is typed, before any extension is added.
    pub fn typed_path(&self) -> PathBuf {
        self.request.locate(&self.typed)
    }

    /// Makes `extension` the one that the file gets, in the place of the one that was asked for before.
    pub fn set_extension(&mut self, extension: &'static str) {
        let (old, path) = (std::mem::replace(&mut self.request.pick, Pick::NewFile(extension)), self.typed_path());
        if matches!(old, Pick::NewFile(old) if old != extension && crate::base::store::has_extension(&path, old)) {
            (self.typed, self.asking) = (path.with_extension(extension).display().to_string(), false);
        }
    }

    /// What the main button says: `usual`, unless the designer is being asked about replacing the file.
    pub fn verb(&self, usual: &'static str) -> &'static str {
        if self.asking { "Replace" } else { usual }
    }

    /// Draws the file dialog if it is open, and gives whether it is.
    pub fn browse(&mut self, ui: &mut Ui) -> bool {
        let Some(picker) = &mut self.picker else { return false };
        if let Some(answer) = picker.show(ui) {
            self.take(answer);
            ui.ctx().request_repaint();
        }
        true
    }

    /// Either file dialog has already asked about replacing its answer.
    fn take(&mut self, answer: Answer) {
        (self.picker, self.focus, self.asking, self.problem) = (None, true, false, None);
        if let Answer::Chosen(path) = answer {
            self.typed = path.display().to_string();
            self.replaceable.push(path);
        }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let browse = row(ui, "To", |ui| {
            let row = ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                let browse = ui.button("Browse…").accessible_name("Browse…").clicked();
                // With an id of its own, it keeps the keyboard when the rows above it change.
                let field = ui.add(text_field(&mut self.typed).id(egui::Id::unique("export target")));
                if field.changed() {
                    (self.asking, self.problem) = (false, None);
                }
                if !ui.is_sizing_pass() && std::mem::take(&mut self.focus) {
                    widgets::focus_and_select(ui, field.id, &self.typed);
                }
                browse
            });
            row.inner
        });
        let question = self.asking.then_some("That file already exists. Replace it?");
        if let Some(text) = self.problem.or(question) {
            ui.colored_label(colours(ui).warning, text);
        }
        if browse {
            let path = self.typed_path();
            let request = Request {
                title: "Choose file",
                pick: self.request.pick,
                folder: path.ancestors().find(|folder| folder.is_dir()).unwrap_or(&self.request.folder).to_owned(),
                name: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            };
            self.picker = Some(Picker::new(request, self.desktop.as_ref()));
        }
    }

    /// The file to write, unless the designer must first correct it or agree to replace it.
    pub fn answer(&mut self) -> Option<PathBuf> {
        let typed = self.typed_path();
        let path = self.request.complete(typed.clone());
        self.focus = true;
        if self.typed.trim().is_empty()
            || typed.is_dir() && self.typed.trim().ends_with(std::path::is_separator)
            || path.is_dir()
        {
            self.problem = Some("Type a name for the file.");
            return None;
        }
        let agreed = !path.exists() || self.asking || self.replaceable.contains(&path);
        self.asking = !agreed;
        agreed.then_some(path)
    }
}
