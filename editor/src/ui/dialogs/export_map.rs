//! Exports the open level in another program's format, and says what that format leaves out.

use super::Pick;
use super::target::TargetField;
use crate::edit::workspace::Target;
use crate::files::formats::{self, Cell, Format};
use crate::ui::theme::{self, colours};
use crate::ui::widgets::{self, choices, section};
use crate::ui::{App, lists};
use egui::{Align2, ScrollArea, Sense, Ui, vec2};

pub struct ExportMap {
    target: TargetField,
    format: Format,
    quarters: bool,
}

impl App {
    pub(in crate::ui) fn new_map_export(&mut self) -> ExportMap {
        let workspace = &self.editor.workspace;
        let (last, quarters) = match self.last_export() {
            Some(Target::Map { path, level, quarters }) => (Some((path, level)), quarters),
            _ => (None, false),
        };
        let format = last.as_ref().and_then(|(path, _)| Format::of_path(path)).unwrap_or(Format::Tmx);
        let mut request = self.request("Export map", Pick::NewFile(format.extension()));
        request.folder =
            last.as_ref().map_or(request.folder, |(path, _)| crate::base::store::folder_of(path).to_owned());
        request.name = workspace.map_export_name(&self.disk.guard, &request.folder);
        let last = last.filter(|(_, level)| level == workspace.current_file()).map(|(path, _)| path);
        ExportMap { target: TargetField::new(request, last), format, quarters }
    }

    /// Draws the dialog, and gives whether it stays open.
    pub(super) fn export_map_dialog(&mut self, ui: &mut Ui, export: &mut ExportMap) -> bool {
        if export.target.browse(ui) {
            return true;
        }
        ui.heading("Export map as");
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            Format::writable().for_each(|format| format_row(ui, format, &mut export.format));
        });
        export.target.set_extension(export.format.extension());
        let is_grid = !matches!(export.format, Format::Ron | Format::Tmx | Format::Tmj);
        ui.add_enabled(
            is_grid,
            egui::Checkbox::new(&mut export.quarters, "A cell for each quarter, which keeps thin walls"),
        );

        section(ui, "Left out");
        let cell = (export.quarters && is_grid).then_some(Cell::Quarter);
        let lost = formats::left_out(export.format, self.editor.workspace.map(), cell);
        theme::card_frame(ui).show(ui, |ui| {
            // One height for every format, so that the formats stay under the pointer.
            let height = (ui.ctx().content_rect().height() - 490.0).clamp(80.0, 176.0);
            let scroll = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
            scroll.auto_shrink(false).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                lost.iter().for_each(|phrase| lists::problem(ui, false, phrase));
                if lost.is_empty() {
                    ui.colored_label(colours(ui).good, "Nothing. This file opens again as the same map.");
                }
            });
        });
        ui.add_space(theme::GAP);
        export.target.show(ui, self.host.native_dialogs);
        // A typed extension chooses the format, as it does on the command line.
        let typed = Format::of_path(&export.target.typed_path()).filter(|format| format.info().writes);
        if let Some(format) = typed.filter(|&format| format != export.format) {
            export.format = format;
            export.target.set_extension(format.extension());
            ui.ctx().request_repaint();
        }

        let answer = choices(ui, &[export.target.verb(), "Cancel"]);
        if answer == Some(0)
            && let Some(path) = export.target.answer()
        {
            let level = self.editor.workspace.current_file().to_owned();
            self.export(Target::Map { path, level, quarters: cell.is_some() });
            return false;
        }
        answer != Some(1)
    }
}

fn format_row(ui: &mut Ui, format: Format, chosen: &mut Format) {
    let (info, colours) = (format.info(), colours(ui));
    let size = vec2(ui.available_width(), 25.0);
    let response = widgets::tile_button(ui, size, info.name, Some(*chosen == format), Sense::click());
    let rect = response.rect.shrink2(vec2(8.0, 0.0));
    let extension = format!(".{}", format.extension());
    for (left, text, colour) in
        [(0.0, info.name, colours.text), (130.0, &extension, colours.dim), (180.0, info.holds, colours.dim)]
    {
        widgets::fitted_text(ui, rect.with_min_x(rect.left() + left), Align2::LEFT_CENTER, text, 13.0, colour);
    }
    if response.clicked() {
        *chosen = format;
    }
}
