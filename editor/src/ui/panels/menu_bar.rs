//! The bar of menus, with the title and the main buttons.

use crate::edit::commands::{
    ArtCommand, Command, EditCommand, FileCommand, Group, HostCommand, OpenCommand, Place, PlayCommand, TABLE,
};
use crate::edit::editor::Editor;
use crate::ui::actions::{FileAction, Intent};
use crate::ui::commands::{Commands, submenu};
use crate::ui::theme::{self, TOP_HEIGHT, colours};
use crate::ui::widgets;
use egui::{Align, Align2, Layout, Panel, Ui};
use std::path::PathBuf;

pub struct MenuBar<'a> {
    pub editor: &'a Editor,
    pub recent: &'a [PathBuf],
    /// Whether the window only plays, and has no editor to go back to.
    pub only_plays: bool,
}

impl MenuBar<'_> {
    pub fn show(&self, ui: &mut Ui, commands: &mut Commands) {
        Panel::top("menus").exact_size(TOP_HEIGHT).resizable(false).frame(theme::bar_frame(ui)).show(ui, |ui| {
            ui.horizontal_centered(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    self.main_buttons(ui, commands);
                    egui::MenuBar::new().ui(ui, |ui| {
                        self.menus(ui, commands);
                        self.title(ui);
                    });
                });
            });
        });
    }

    fn menus(&self, ui: &mut Ui, commands: &mut Commands) {
        ui.spacing_mut().button_padding = egui::vec2(6.0, 3.0);
        ui.spacing_mut().item_spacing.x = 2.0;
        for groups in TABLE.chunk_by(|_, next| next.place == Place::Submenu) {
            let [menu, submenus @ ..] = groups else { continue };
            if !menu.entries().any(|entry| self.is_listed(entry.command)) {
                continue;
            }
            ui.menu_button(menu.name, |ui| {
                self.items(ui, menu, commands);
                if !submenus.is_empty() {
                    ui.separator();
                }
                for group in submenus {
                    submenu(ui, group.name, |ui| self.items(ui, group, commands));
                }
            });
        }
    }

    fn is_listed(&self, command: Command) -> bool {
        !self.only_plays || command.works_without_editor()
    }

    fn items(&self, ui: &mut Ui, group: &Group, commands: &mut Commands) {
        ui.spacing_mut().item_spacing.y = 1.0;
        let runs = group.runs.iter().filter(|run| run.iter().any(|entry| self.is_listed(entry.command)));
        for (index, run) in runs.enumerate() {
            if index > 0 {
                ui.separator();
            }
            for entry in run.iter().filter(|entry| self.is_listed(entry.command)) {
                commands.menu_item(ui, entry.command);
                if entry.command == FileCommand::OpenProject.into() {
                    ui.add_enabled_ui(!self.recent.is_empty(), |ui| {
                        submenu(ui, "Open recent", |ui| self.recent_files(ui, commands))
                    });
                }
            }
        }
    }

    fn recent_files(&self, ui: &mut Ui, commands: &mut Commands) {
        for path in self.recent {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if ui.button(&*name).on_hover_text(path.display().to_string()).clicked() {
                commands.ask(FileAction::Leave(Intent::Open(path.clone())));
            }
        }
    }

    fn main_buttons(&self, ui: &mut Ui, commands: &mut Commands) {
        if self.only_plays {
            commands.button(ui, OpenCommand::Controls, "Controls");
            return;
        }
        if self.editor.play.is_some() {
            commands.primary_button(ui, PlayCommand::Stop, "Edit map");
        } else {
            commands.primary_button(ui, PlayCommand::Start, "Play");
        }
        commands.button(
            ui,
            HostCommand::Host,
            if commands.is_on(HostCommand::Host).is_some() { "Hosting" } else { "Host" },
        );
        commands.button(ui, FileCommand::ExportPack, "Export");
        commands.button(ui, ArtCommand::Assets, "Assets");
        ui.spacing_mut().item_spacing.x = 2.0;
        commands.icon_button(ui, FileCommand::Save);
        commands.icon_buttons(ui, [EditCommand::Redo, EditCommand::Undo]);
    }

    fn title(&self, ui: &mut Ui) {
        let workspace = &self.editor.workspace;
        let title = match &self.editor.play {
            Some(play) if !play.takes_edits() => play.setup().map.name.clone(),
            // A narrow bar cuts off the end of the title, so there the mark goes in front.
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
}
