//! The built-in file dialog.

use super::request::{Answer, Pick, Request};
use crate::base::store;
use crate::ui::icons::Icon;
use crate::ui::theme::{self, colours};
use crate::ui::widgets::{self, choices, text_field};
use egui::{Align2, Label, Rect, ScrollArea, Sense, Ui, vec2};
use std::path::{Path, PathBuf};

const ROW: f32 = 24.0;

pub struct Browser {
    request: Request,
    /// The folder's entries, with whether each is a folder.
    entries: Vec<(String, bool)>,
    typed: String,
    /// Why the last answer was not taken.
    problem: Option<String>,
    /// A file that the designer has been told would be replaced.
    replacing: Option<PathBuf>,
    focus_field: bool,
}

impl Browser {
    pub fn new(request: Request) -> Self {
        let typed = match request.pick {
            Pick::NewFile(extension) => format!("{}.{extension}", request.name),
            Pick::NewFolder => request.name.clone(),
            Pick::File | Pick::Folder => String::new(),
        };
        let folder = request.folder.clone();
        let mut browser =
            Self { request, entries: Vec::new(), typed, problem: None, replacing: None, focus_field: true };
        browser.enter(folder);
        browser
    }

    fn enter(&mut self, folder: PathBuf) {
        let listing = match folder.read_dir() {
            Ok(listing) => listing,
            Err(error) => return self.problem = Some(format!("{}: {error}", folder.display())),
        };
        let wanted = |path: &Path| match self.request.pick {
            Pick::File => true,
            Pick::NewFile(extension) => store::has_extension(path, extension),
            Pick::Folder | Pick::NewFolder => false,
        };
        let entries =
            listing.flatten().map(|entry| (entry.file_name().to_string_lossy().into_owned(), entry.path().is_dir()));
        self.entries = entries
            .filter(|(name, is_folder)| !name.starts_with('.') && (*is_folder || wanted(Path::new(name))))
            .collect();
        self.entries.sort_by(|a, b| b.1.cmp(&a.1).then_with(|| natord::compare_ignore_case(&a.0, &b.0)));
        (self.request.folder, self.problem, self.replacing, self.focus_field) = (folder, None, None, true);
    }

    /// Draws the dialog, and gives its answer once there is one.
    pub fn show(&mut self, ui: &mut Ui) -> Option<Answer> {
        ui.heading(self.request.title);
        ui.horizontal(|ui| {
            let up = widgets::icon_button(ui, Icon::ArrowUp, "Folder above")
                .clicked()
                .then(|| self.request.folder.parent().map(PathBuf::from));
            let home = widgets::icon_button(ui, Icon::House, "Home folder").clicked().then(std::env::home_dir);
            ui.add(Label::new(self.request.folder.display().to_string()).truncate());
            if let Some(folder) = up.or(home).flatten() {
                self.enter(folder);
            }
        });
        let double_clicked = theme::card_frame(ui).inner_margin(4).show(ui, |ui| self.list(ui)).inner;

        let is_folder = matches!(self.request.pick, Pick::Folder | Pick::NewFolder);
        let field = text_field(&mut self.typed).hint_text("A name here, or a whole path");
        let field = widgets::row(ui, if is_folder { "Folder" } else { "File" }, |ui| field.show(ui));
        if field.response.changed() {
            (self.problem, self.replacing) = (None, None);
        }
        if self.focus_field && !ui.is_sizing_pass() {
            self.focus_field = false;
            widgets::focus_and_select(ui, field.response.id, &self.typed);
        }
        if let Some(problem) = &self.problem {
            ui.colored_label(colours(ui).warning, problem);
        }
        let verb = if self.replacing.is_some() { "Replace" } else { self.request.title };
        match choices(ui, &[verb, "Cancel"]).or(double_clicked.then_some(0))? {
            0 => self.answer().map(Answer::Chosen),
            _ => Some(Answer::Cancelled),
        }
    }

    /// Gives whether a file was double clicked.
    fn list(&mut self, ui: &mut Ui) -> bool {
        let (mut clicked, height) = (None, (ui.ctx().content_rect().height() - 330.0).clamp(80.0, 280.0));
        ui.spacing_mut().item_spacing.y = 0.0;
        let scroll = ScrollArea::vertical()
            .id_salt(&self.request.folder)
            .auto_shrink(false)
            .min_scrolled_height(height)
            .max_height(height);
        scroll.show_rows(ui, ROW, self.entries.len(), |ui, rows| {
            for (name, is_folder) in &self.entries[rows] {
                let response = widgets::tile_button(
                    ui,
                    vec2(ui.available_width(), ROW),
                    name,
                    Some(*name == self.typed),
                    Sense::click(),
                );
                let (icon, colour) =
                    if *is_folder { (Icon::Folder, colours(ui).accent) } else { (Icon::File, colours(ui).dim) };
                widgets::paint_icon(ui.painter(), response.rect.left_center() + vec2(14.0, 0.0), icon, 14.0, colour);
                let text = Rect::from_min_max(response.rect.min + vec2(28.0, 0.0), response.rect.max);
                widgets::fitted_text(ui, text, Align2::LEFT_CENTER, name, 13.5, colours(ui).text);
                clicked = clicked
                    .take()
                    .or(response.clicked().then(|| (name.clone(), *is_folder, response.double_clicked())));
            }
        });
        let Some((name, is_folder, twice)) = clicked else { return false };
        if is_folder {
            self.enter(self.request.folder.join(name));
        } else {
            (self.typed, self.problem, self.replacing) = (name, None, None);
        }
        twice && !is_folder
    }

    fn answer(&mut self) -> Option<PathBuf> {
        let typed = self.typed.trim();
        let path = self.request.locate(typed);
        let complete = self.request.complete(path.clone());
        self.focus_field = true;
        self.problem = Some(match self.request.pick {
            Pick::Folder if path.is_dir() => return Some(path),
            Pick::NewFolder if !path.is_file() => return Some(path),
            Pick::File if path.is_file() || path.join(crate::files::project::Manifest::FILE).is_file() => {
                return Some(path);
            }
            Pick::File | Pick::NewFile(_) if typed.is_empty() => "Choose a file, or type its name.".to_owned(),
            Pick::File | Pick::NewFile(_) if path.is_dir() => {
                self.typed.clear();
                self.enter(path);
                return None;
            }
            Pick::NewFile(_) if !complete.exists() || self.replacing.as_ref() == Some(&complete) => {
                return Some(complete);
            }
            Pick::NewFile(_) => format!("{} already exists. Replace it?", self.replacing.insert(complete).display()),
            Pick::File => format!("There is no file {}", path.display()),
            Pick::Folder | Pick::NewFolder => format!("{} is not a folder", path.display()),
        });
        None
    }
}
