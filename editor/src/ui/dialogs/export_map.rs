//! Exports the open level in another program's format, and says what that format leaves out.

use super::target::TargetField;
use crate::edit::workspace::{Target, Workspace};
use crate::files::formats::{self, Cell, Format};
use crate::ui::actions::FileAction;
use crate::ui::commands::Commands;
use crate::ui::lists;
use crate::ui::theme::{self, colours};
use crate::ui::widgets::{choices, section};
use egui::{ScrollArea, Ui};

pub struct ExportMap {
    target: TargetField,
    format: Format,
    quarters: bool,
}

impl ExportMap {
    pub fn new(target: TargetField, format: Format, quarters: bool) -> Self {
        Self { target, format, quarters }
    }

    pub fn show(&mut self, ui: &mut Ui, workspace: &Workspace, commands: &mut Commands) -> bool {
        if self.target.browse(ui) {
            return true;
        }
        ui.heading("Export map as");
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for format in Format::writable() {
                let (info, extension) = (format.info(), format!(".{}", format.extension()));
                if lists::option_row(
                    ui,
                    &[(0.0, info.name), (130.0, &extension), (180.0, info.holds)],
                    format == self.format,
                ) {
                    self.format = format;
                }
            }
        });
        self.target.set_extension(self.format.extension());
        let is_grid = !matches!(self.format, Format::Ron | Format::Tmx | Format::Tmj);
        ui.add_enabled(
            is_grid,
            egui::Checkbox::new(&mut self.quarters, "A cell for each quarter, which keeps thin walls"),
        );

        section(ui, "Left out");
        let cell = (self.quarters && is_grid).then_some(Cell::Quarter);
        let lost = formats::left_out(self.format, workspace.map(), cell);
        theme::card_frame(ui).show(ui, |ui| {
            // One height for every format, so that the formats stay under the pointer.
            let height = (ui.ctx().content_rect().height() - 490.0).clamp(80.0, 176.0);
            let scroll = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
            scroll.auto_shrink(false).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                for phrase in &lost {
                    lists::problem(ui, false, phrase);
                }
                if lost.is_empty() {
                    ui.colored_label(colours(ui).good, "Nothing. This file opens again as the same map.");
                }
            });
        });
        ui.add_space(theme::GAP);
        self.target.show(ui);
        // A typed extension chooses the format, as it does on the command line.
        let typed = Format::of_path(&self.target.typed_path()).filter(|format| format.info().writes);
        if let Some(format) = typed.filter(|&format| format != self.format) {
            self.format = format;
            self.target.set_extension(format.extension());
            ui.ctx().request_repaint();
        }

        let answer = choices(ui, &[self.target.verb("Export"), "Cancel"]);
        if answer == Some(0)
            && let Some(path) = self.target.answer()
        {
            let level = workspace.current_file().to_owned();
            commands.ask(FileAction::Export(Target::Map { path, level, quarters: cell.is_some() }));
            return false;
        }
        answer != Some(1)
    }
}
