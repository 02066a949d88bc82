//! The open level's steps; a click goes to the state after any of them.

use crate::edit::document::{History, Snapshot};
use crate::edit::editor::Change;
use crate::ui::commands::Commands;
use crate::ui::theme::colours;
use crate::ui::widgets;
use egui::{Align2, ScrollArea, Sense, Ui, vec2};

const ROW: f32 = 24.0;

pub fn show(ui: &mut Ui, scroll: ScrollArea, history: &History<Snapshot>, commands: &mut Commands) {
    let (steps, cursor) = (history.steps(), history.cursor());
    ui.spacing_mut().item_spacing.y = 1.0;
    scroll.stick_to_bottom(true).show_rows(ui, ROW, steps.len(), |ui, rows| {
        for index in rows {
            let label = if index == 0 { "Start" } else { &steps[index].label };
            let name = format!("Step {index}: {label}");
            let response =
                widgets::tile_button(ui, vec2(ui.available_width(), ROW), &name, Some(index == cursor), Sense::click());
            let (rect, colours) = (response.rect.shrink2(vec2(8.0, 0.0)), colours(ui));
            let colour = if index > cursor { colours.dim.gamma_multiply(0.7) } else { colours.text };
            widgets::fitted_text(ui, rect, Align2::LEFT_CENTER, label, 13.0, colour);
            widgets::fitted_text(ui, rect, Align2::RIGHT_CENTER, &index.to_string(), 11.5, colours.dim);
            if response.clicked() {
                commands.ask(Change::GoToStep(index));
            }
        }
    });
}
