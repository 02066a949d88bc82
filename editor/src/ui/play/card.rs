//! Lays out a [`Card`]: what the runtime says is on a screen.

use super::hud::key_cap;
use crate::play::playtest::Bindings;
use crate::ui::painter::Textures;
use crate::ui::theme::{GAP, PRIMARY, RADIUS, colours, marks};
use crate::ui::widgets;
use egui::{Align, Align2, Area, Id, Label, Layout, Rect, RichText, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};
use tankyard_runtime::flow::{self, Action, Card, Screen, Table};

const WIDTH: f32 = 420.0;
const ROW: f32 = 34.0;
/// The height of the margins round a card and within it, and of the links below its buttons.
const FRAME_AND_LINKS: f32 = 104.0;
/// A longer heading is set smaller.
const SHORT_HEADING: usize = 40;

pub struct CardView<'a> {
    pub card: &'a Card,
    pub textures: &'a Textures,
    pub bindings: &'a Bindings,
}

impl CardView<'_> {
    /// Dims `map`, and draws the card in the middle of `ui` with `foot` below its text.
    pub fn show(&self, ui: &Ui, map: Rect, foot: impl FnOnce(&mut Ui)) {
        let (card, room) = (self.card, ui.max_rect());
        ui.painter().rect_filled(map, 0, marks::SHADE);
        // Each screen has an id of its own, so that none is first drawn at the size of the last.
        let area = Area::new(Id::unique(("card", card.screen.name()))).order(egui::Order::Middle);
        area.pivot(Align2::CENTER_CENTER).fixed_pos(room.center()).show(ui.ctx(), |ui| {
            egui::Frame::window(ui.style()).show(ui, |ui| {
                ui.set_width(WIDTH.min(room.width() - 48.0));
                ui.vertical_centered(|ui| {
                    self.heading(ui);
                    // Long notes scroll, so that the buttons stay in sight.
                    let foot_height = FRAME_AND_LINKS + (ROW + GAP) * card.choices.len().clamp(1, 4) as f32;
                    let height = (room.height() - ui.min_rect().height() - foot_height).max(ROW);
                    let scroll = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
                    scroll.auto_shrink([false, true]).show(ui, |ui| ui.vertical_centered(|ui| self.body(ui)));
                    foot(ui);
                });
            });
        });
    }

    fn heading(&self, ui: &mut Ui) {
        let card = self.card;
        if !card.caption.is_empty() {
            ui.weak(card.caption.to_uppercase());
        }
        let colour = if card.screen == Screen::Over { colours(ui).error } else { colours(ui).accent };
        let size = match card.screen {
            _ if card.heading.chars().count() > SHORT_HEADING => 20.0,
            Screen::Title => 40.0,
            _ => 28.0,
        };
        ui.add(Label::new(RichText::new(&card.heading).size(size).color(colour)).wrap());
    }

    fn body(&self, ui: &mut Ui) {
        for line in &self.card.lines {
            ui.add(Label::new(line).wrap());
        }
        self.table(ui, &self.card.table);
        let Some(mode) = self.card.controls else { return };
        ui.add_space(GAP);
        ui.weak(mode.info().controls);
        for seat in 0..self.card.joining.seats() {
            ui.allocate_ui_with_layout(vec2(270.0, 24.0), Layout::left_to_right(Align::Center), |ui| {
                ui.set_width(270.0);
                ui.spacing_mut().item_spacing.x = 3.0;
                ui.add_sized([72.0, 22.0], Label::new(flow::player_name(seat)));
                for key in self.bindings.keys(seat) {
                    key_cap(ui, key, false);
                }
            });
        }
        if self.card.joining.seats() > 1 {
            ui.weak(self.card.joining.sentence());
        }
    }

    fn table(&self, ui: &mut Ui, table: &Table) {
        let columns = table.columns.len().max(1) as f32;
        let (label_width, width) = (130.0, ((ui.available_width() - 130.0) / columns).min(90.0));
        let line = |ui: &mut Ui, name: String| {
            let (rect, response) = ui.allocate_exact_size(vec2(label_width + columns * width, ROW), Sense::hover());
            response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &name));
            let cell = move |index: usize| {
                Rect::from_min_size(rect.min + vec2(label_width + index as f32 * width, 0.0), vec2(width, ROW))
            };
            (rect.with_max_x(rect.left() + label_width), cell)
        };
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            if !table.columns.is_empty() {
                let names: Vec<_> = table.columns.iter().map(|column| column.text.as_str()).collect();
                let (_, cell) = line(ui, names.join(", "));
                for (index, column) in table.columns.iter().enumerate() {
                    match column.sprite {
                        Some(sprite) => self.textures.sprite(ui.painter(), cell(index), sprite),
                        None => widgets::fitted_text(
                            ui,
                            cell(index),
                            Align2::CENTER_CENTER,
                            &column.text,
                            13.5,
                            colours(ui).dim,
                        ),
                    }
                }
            }
            for row in &table.rows {
                let (label, cell) = line(ui, format!("{}: {}", row.label.text, row.values.join(", ")));
                let (picture, text) = label.split_left_right_at_x(label.left() + ROW + GAP);
                if let Some(sprite) = row.label.sprite {
                    self.textures.sprite(ui.painter(), picture, sprite);
                }
                widgets::fitted_text(ui, text, Align2::LEFT_CENTER, &row.label.text, 13.5, colours(ui).dim);
                for (index, value) in row.values.iter().enumerate() {
                    widgets::fitted_text(ui, cell(index), Align2::CENTER_CENTER, value, 17.0, colours(ui).text);
                }
            }
        });
    }
}

/// The card's buttons, of which the selected one is scrolled into view if it `has_moved`. Gives the one that was clicked.
pub fn choices(ui: &mut Ui, card: &Card, has_moved: bool) -> Option<Action> {
    let (mut clicked, height) = (None, (ui.ctx().content_rect().height() - 260.0).max(2.0 * ROW));
    ui.add_space(GAP);
    ScrollArea::vertical()
        .id_salt("choices")
        .max_height(height)
        .min_scrolled_height(height)
        .auto_shrink([false, true])
        .show(ui, |ui| {
            for (index, choice) in card.choices.iter().enumerate() {
                // The arrow keys select, so Tab and the focus have no part here.
                let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::CLICK);
                let is_selected = index == card.selected;
                response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_selected, &choice.label));
                if is_selected && has_moved {
                    response.scroll_to_me(None);
                }
                let (fill, ink) = match (is_selected, response.hovered()) {
                    (true, _) => PRIMARY,
                    (false, true) => (colours(ui).hover, colours(ui).text),
                    (false, false) => (colours(ui).raised, colours(ui).text),
                };
                ui.painter().rect_filled(rect, RADIUS, fill);
                let room = rect.shrink2(vec2(12.0, 0.0));
                let margin = if choice.detail.is_empty() { 0.0 } else { 76.0 };
                widgets::fitted_text(
                    ui,
                    room.shrink2(vec2(margin, 0.0)),
                    Align2::CENTER_CENTER,
                    &choice.label,
                    15.0,
                    ink,
                );
                widgets::fitted_text(ui, room, Align2::RIGHT_CENTER, &choice.detail, 12.0, ink);
                clicked = clicked.or(response.clicked().then_some(choice.action));
            }
        });
    clicked
}
