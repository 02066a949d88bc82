//! The shortcut sheet, read from the table of commands.

use crate::edit::commands::TABLE;
use crate::ui::keys;
use crate::ui::theme::colours;
use crate::ui::widgets::{self, choices, section};
use egui::{Align2, Key, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};

const COLUMNS: usize = 4;
const MOUSE: [(&str, &str); 5] = [
    ("Erase", "Right drag"),
    ("Line", "Shift+click"),
    ("Pick a tile", "Alt+click"),
    ("Zoom", "Wheel"),
    ("Pan", "Space or middle drag"),
];

/// Draws the sheet, and gives whether it stays open.
pub fn show(ui: &mut Ui) -> bool {
    let ctx = ui.ctx().clone();
    let rows_of = |group: &crate::edit::commands::Group| {
        let with_keys = group.entries().filter(|entry| !entry.shortcuts.is_empty());
        with_keys
            .map(|entry| (entry.label.trim_end_matches('…'), keys::shortcut_text(&ctx, entry.command)))
            .collect::<Vec<_>>()
    };
    let mouse = ("Mouse", MOUSE.map(|(action, how)| (action, how.to_owned())).to_vec());
    let mut groups: Vec<_> = TABLE.iter().map(|group| (group.name, rows_of(group))).chain([mouse]).collect();

    // The longest groups go first, each into the shortest column, so that the columns end level.
    groups.sort_by_key(|(_, rows)| std::cmp::Reverse(rows.len() / 10));
    ui.heading("Shortcuts");
    let height = ctx.content_rect().height() - 170.0;
    ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(22.0, 1.0);
        ui.columns(COLUMNS, |columns| {
            for (name, rows) in &groups {
                let Some(ui) = columns.iter_mut().min_by_key(|column| column.cursor().top() as i32) else { continue };
                ui.add_space(8.0);
                section(ui, name);
                for (action, keys) in rows {
                    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 16.0), Sense::hover());
                    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{action}: {keys}")));
                    widgets::fitted_text(ui, rect, Align2::LEFT_CENTER, action, 12.5, colours(ui).text);
                    widgets::fitted_text(ui, rect, Align2::RIGHT_CENTER, keys, 12.0, colours(ui).accent);
                }
            }
        });
    });
    choices(ui, &["Close"]).is_none() && !ui.input(|input| input.key_pressed(Key::F1))
}
