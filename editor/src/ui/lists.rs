//! Rows for lists of files and of problems.

use super::icons::Icon;
use super::theme::{self, RADIUS, colours};
use super::widgets::{fitted_text, icon_text, tile_button};
use crate::base::words::size_text;
use egui::{Align2, Color32, Frame, Label, Role, ScrollArea, Sense, Ui, UiBuilder, WidgetInfo, vec2};

const FILE_ROW: f32 = 20.0;

/// A card, at most `height` high, of `count` names with their bytes. Only those in view are asked for.
pub fn file_list(ui: &mut Ui, height: f32, count: usize, file: impl Fn(usize) -> (String, usize)) {
    theme::card_frame(ui).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let scroll = ScrollArea::vertical().id_salt("files").max_height(height).min_scrolled_height(height);
        scroll.auto_shrink([false, true]).show_rows(ui, FILE_ROW, count, |ui, rows| {
            for (name, bytes) in rows.map(&file) {
                let (rect, response) =
                    ui.allocate_exact_size(vec2(ui.available_width() - 8.0, FILE_ROW), Sense::hover());
                let size = size_text(bytes);
                response.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{name}, {size}")));
                fitted_text(
                    ui,
                    rect.with_max_x(rect.right() - 64.0),
                    Align2::LEFT_CENTER,
                    &name,
                    13.0,
                    colours(ui).text,
                );
                fitted_text(ui, rect, Align2::RIGHT_CENTER, &size, 12.0, colours(ui).dim);
            }
        });
    });
}

/// One of several options, as texts that each start at an offset. The first is its name. Gives whether it was clicked.
pub fn option_row(ui: &mut Ui, texts: &[(f32, &str)], chosen: bool) -> bool {
    let response = tile_button(ui, vec2(ui.available_width(), 25.0), texts[0].1, Some(chosen), Sense::click());
    let rect = response.rect.shrink2(vec2(8.0, 0.0));
    for (index, (left, text)) in texts.iter().enumerate() {
        let colour = if index == 0 { colours(ui).text } else { colours(ui).dim };
        fitted_text(ui, rect.with_min_x(rect.left() + left), Align2::LEFT_CENTER, text, 13.0, colour);
    }
    response.clicked()
}

/// `content` to the right of an icon.
pub fn beside(ui: &mut Ui, icon: Icon, colour: Color32, content: impl FnOnce(&mut Ui)) {
    ui.set_width(ui.available_width());
    ui.horizontal_top(|ui| {
        ui.label(icon_text(icon).color(colour));
        ui.vertical(content);
    });
}

/// `text` beside the sign of an error or a warning.
pub fn problem(ui: &mut Ui, is_error: bool, text: &str) {
    let colours = colours(ui);
    let (icon, colour) = if is_error { (Icon::CircleX, colours.error) } else { (Icon::TriangleAlert, colours.warning) };
    beside(ui, icon, colour, |ui| _ = ui.add(Label::new(text).wrap()));
}

/// A [`problem`] that leads somewhere. Gives whether it was clicked.
pub fn problem_link(ui: &mut Ui, is_error: bool, text: &str) -> bool {
    let row = ui.scope_builder(UiBuilder::new().sense(Sense::click()), |ui| {
        let lit = ui.response().hovered() || ui.response().has_focus();
        let fill = if lit { colours(ui).hover } else { Color32::TRANSPARENT };
        Frame::new().fill(fill).corner_radius(RADIUS).inner_margin(4).show(ui, |ui| problem(ui, is_error, text));
    });
    row.response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Go to {text}")));
    row.response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
}
