//! The menu bar and the status bar.

use crate::edit::commands::{Command, TABLE};
use crate::ui::files::Intent;
use crate::ui::theme::{self, STATUS_HEIGHT, TOP_HEIGHT, colours};
use crate::ui::{App, widgets};
use egui::{Align, Align2, Label, Layout, MenuBar, Panel, RichText, Ui};
use tankyard_runtime::{QUARTER, TILE};

/// Each menu with the groups of commands that it holds as submenus, besides the one of its own name.
const MENUS: [(&str, &[&str]); 9] = [
    ("File", &[]),
    ("Edit", &[]),
    ("Tools", &["Tiles and spawns", "Symmetry", "Keyboard painting"]),
    ("Level", &[]),
    ("Art", &[]),
    ("View", &[]),
    ("Playtest", &[]),
    ("Lab", &[]),
    ("Help", &[]),
];

impl App {
    pub(in crate::ui) fn top_bar(&mut self, ui: &mut Ui) {
        Panel::top("menus").exact_size(TOP_HEIGHT).resizable(false).frame(theme::bar_frame(ui)).show(ui, |ui| {
            ui.horizontal_centered(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    self.main_buttons(ui);
                    MenuBar::new().ui(ui, |ui| {
                        self.menus(ui);
                        self.title(ui);
                    });
                });
            });
        });
    }

    fn menus(&mut self, ui: &mut Ui) {
        ui.spacing_mut().button_padding = egui::vec2(6.0, 3.0);
        ui.spacing_mut().item_spacing.x = 2.0;
        let play_only = self.play_only;
        for (name, submenus) in MENUS.into_iter().filter(|(name, _)| !play_only || ["View", "Playtest"].contains(name))
        {
            ui.menu_button(name, |ui| {
                self.menu_group(ui, name);
                if !submenus.is_empty() {
                    ui.separator();
                }
                for submenu in submenus {
                    widgets::submenu(ui, submenu, |ui| self.menu_group(ui, submenu));
                }
            });
        }
    }

    fn menu_group(&mut self, ui: &mut Ui, name: &str) {
        ui.spacing_mut().item_spacing.y = 1.0;
        let runs = TABLE.iter().filter(|group| group.name == name).flat_map(|group| group.runs);
        for (index, run) in runs.enumerate() {
            if index > 0 {
                ui.separator();
            }
            for entry in *run {
                self.menu_command(ui, entry.command);
                if entry.command == Command::OpenProject {
                    ui.add_enabled_ui(!self.settings.recent.is_empty(), |ui| {
                        widgets::submenu(ui, "Open recent", |ui| self.recent_files(ui))
                    });
                }
            }
        }
    }

    fn recent_files(&mut self, ui: &mut Ui) {
        for path in self.settings.recent.clone() {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if ui.button(&*name).on_hover_text(path.display().to_string()).clicked() {
                self.guard(Intent::Open(path));
            }
        }
    }

    fn main_buttons(&mut self, ui: &mut Ui) {
        if self.play_only {
            self.text_command(ui, Command::Controls, "Controls");
            return;
        }
        if self.editor.play.is_some() {
            self.primary_command(ui, Command::Stop, "Edit map");
        } else {
            self.primary_command(ui, Command::Play, "Play");
        }
        self.text_command(ui, Command::Host, if self.hosting.is_some() { "Hosting" } else { "Host" });
        self.text_command(ui, Command::ExportPack, "Export");
        self.text_command(ui, Command::Assets, "Assets");
        ui.spacing_mut().item_spacing.x = 2.0;
        self.icon_commands(ui, &[Command::Save, Command::Redo, Command::Undo]);
    }

    fn title(&self, ui: &mut Ui) {
        let workspace = &self.editor.workspace;
        let title = match &self.editor.play {
            Some(play) if !play.takes_edits() => play.setup().map.name.clone(),
            // The end of a title is the first to be cut.
            _ if workspace.is_dirty() && ui.available_width() < 280.0 => format!("* {}", workspace.title()),
            _ if workspace.is_dirty() => format!("{} (unsaved)", workspace.title()),
            _ => workspace.title(),
        };
        widgets::fitted_text(
            ui,
            ui.available_rect_before_wrap().shrink2(egui::vec2(12.0, 0.0)),
            Align2::CENTER_CENTER,
            &title,
            13.5,
            colours(ui).dim,
        );
    }

    pub(in crate::ui) fn status_bar(&mut self, ui: &mut Ui) {
        Panel::bottom("status").exact_size(STATUS_HEIGHT).resizable(false).frame(theme::bar_frame(ui)).show(ui, |ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let small = |text: String| RichText::new(text).size(12.0).weak();
                if !self.shows_assets() {
                    let zoom = self.canvas.camera.placement().map_or(1.0, |placement| placement.zoom);
                    let button = egui::Button::new(small(format!("{:.0}%", zoom * 100.0))).frame(false);
                    self.control(ui, Command::ZoomToFit, |_, ui| ui.add(button).accessible_name("Zoom to fit"));
                    ui.add_space(theme::GAP);
                    self.lab_status(ui);
                    ui.label(small(self.pointer_text()));
                }
                self.progress_bar(ui);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    let text = match self.notices.status.as_str() {
                        "" => small(self.hint().to_owned()),
                        status => small(status.to_owned()).color(colours(ui).good),
                    };
                    ui.add(Label::new(text).truncate());
                });
            });
        });
    }

    fn hint(&self) -> &'static str {
        match &self.editor.play {
            Some(play) if play.is_watching() => "This is a recording. Press a game key to take over from here.",
            Some(_) if self.editor.can_paint() => {
                "Paint while you play. P pauses, F5 restarts, Esc goes back to editing."
            }
            Some(play) if play.takes_edits() => {
                "Choose a tile to paint while you play. P pauses, F5 restarts, Esc goes back to editing."
            }
            Some(_) => "P pauses, F5 restarts, Esc stops.",
            None if self.shows_assets() => "Click a sprite to find its frames on the pages. Esc goes back to the map.",
            None => self.editor.tools.tool.hint(),
        }
    }

    fn pointer_text(&self) -> String {
        let (bounds, step) = (self.canvas.scene.bounds(), self.editor.tools.cell() * QUARTER);
        let pointer = self.editor.pointer.filter(|_| self.canvas.is_pointing());
        let tile =
            pointer.and_then(|at| Some((at.cell(step) * step, self.canvas.scene.ground.get(at.cell(QUARTER))?.tile)));
        let tiles = |pixels: i32| pixels as f32 / TILE as f32;
        let place = tile.map_or(String::new(), |(at, tile)| {
            format!("{} at {}, {}      ", tile.info().name, tiles(at.x), tiles(at.y))
        });
        format!("{place}{} × {}", tiles(bounds.w), tiles(bounds.h))
    }
}
