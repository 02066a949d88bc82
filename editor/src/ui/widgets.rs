//! The few kinds of control that every panel is made of.

use super::icons::Icon;
use super::theme::{self, GAP, RADIUS, colours};
use egui::{
    Align, Align2, Button, Color32, FontId, Layout, Painter, Pos2, Rect, Response, RichText, Role, Sense, StrokeKind,
    Ui, Vec2, WidgetInfo, vec2,
};

pub const ICON_BUTTON: Vec2 = vec2(30.0, 28.0);

pub fn icon_text(icon: Icon) -> RichText {
    RichText::new(icon.unicode()).font(theme::icon_font(15.0))
}

/// Paints `icon` with its middle at `at`.
pub fn paint_icon(painter: &Painter, at: Pos2, icon: Icon, size: f32, colour: Color32) {
    painter.text(at, Align2::CENTER_CENTER, icon.unicode(), theme::icon_font(size), colour);
}

/// The small heading of a part of a panel.
pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(GAP / 2.0);
    ui.label(section_text(title));
}

pub fn section_text(title: &str) -> RichText {
    RichText::new(title.to_uppercase()).small().weak().extra_letter_spacing(0.8)
}

/// A button that the caller paints on: a frame that shows hover, focus and being chosen.
pub fn tile_button(ui: &mut Ui, size: Vec2, name: &str, chosen: Option<bool>, sense: Sense) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, sense);
    response.widget_info(|| match chosen {
        Some(chosen) => WidgetInfo::selected(Role::Button, ui.is_enabled(), chosen, name),
        None => WidgetInfo::labeled(Role::Button, ui.is_enabled(), name),
    });
    let (colours, chosen) = (colours(ui), chosen == Some(true));
    let fill = if chosen {
        colours.chosen
    } else if response.hovered() {
        colours.hover
    } else {
        Color32::TRANSPARENT
    };
    let outline = if response.has_focus() {
        colours.text
    } else if chosen {
        colours.accent
    } else {
        Color32::TRANSPARENT
    };
    if fill != Color32::TRANSPARENT || outline != Color32::TRANSPARENT {
        ui.painter().rect(rect, RADIUS, fill, (1.0, outline), StrokeKind::Inside);
    }
    response
}

/// An icon that is a button, with no tooltip.
pub fn bare_icon_button(ui: &mut Ui, icon: Icon, name: &str, chosen: Option<bool>) -> Response {
    let response = tile_button(ui, ICON_BUTTON, name, chosen, Sense::click());
    let colour = if chosen == Some(true) { colours(ui).accent } else { colours(ui).text };
    paint_icon(ui.painter(), response.rect.center(), icon, 16.0, colour);
    response
}

pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    bare_icon_button(ui, icon, name, None).on_hover_text(name)
}

/// The one button of a bar or a dialog that most people want.
pub fn primary<'a>(icon: Option<Icon>, text: &str) -> Button<'a> {
    let (fill, ink) = theme::PRIMARY;
    let text = RichText::new(text).color(ink);
    let button = match icon {
        Some(icon) => Button::new((icon_text(icon).color(ink), text)),
        None => Button::new(text),
    };
    button.fill(fill).stroke((1.0, fill))
}

/// A row of buttons at the foot of a dialog. Gives the index of the one pressed; the first is the
/// main one, which Enter presses too.
pub fn choices(ui: &mut Ui, labels: &[&str]) -> Option<usize> {
    choices_if(ui, true, labels)
}

/// As [`choices`], with the main one disabled unless `ready`.
pub fn choices_if(ui: &mut Ui, ready: bool, labels: &[&str]) -> Option<usize> {
    ui.add_space(2.0 * GAP);
    let mut pressed = None;
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 28.0), Layout::right_to_left(Align::Center), |ui| {
        for (index, label) in labels.iter().enumerate() {
            let button = if index == 0 && ready { primary(None, label) } else { Button::new(*label) };
            pressed = pressed
                .or(ui.add_enabled(ready || index > 0, button.min_size(vec2(80.0, 28.0))).clicked().then_some(index));
        }
    });
    pressed.or((ready && enter_pressed(ui)).then_some(0))
}

/// A held key's repeats do not count, or one long press would answer the next question too.
pub fn enter_pressed(ui: &Ui) -> bool {
    let is_press = |event: &egui::Event| {
        matches!(event, egui::Event::Key { key: egui::Key::Enter, pressed: true, repeat: false, .. })
    };
    ui.input(|input| input.events.iter().any(is_press))
}

/// A form's row: a label of fixed width, and the controls that it names.
pub fn row<R>(ui: &mut Ui, label: &str, controls: impl FnOnce(&mut Ui) -> R) -> R {
    let row = ui.horizontal_top(|ui| {
        let layout = Layout::left_to_right(Align::Center);
        let label = ui.allocate_ui_with_layout(vec2(54.0, 24.0), layout, |ui| {
            ui.set_min_size(vec2(54.0, 24.0));
            ui.weak(label)
        });
        ui.label_inputs_by(label.inner.id, controls)
    });
    row.inner
}

/// A one-line text field as wide as there is room for.
pub fn text_field(text: &mut String) -> egui::TextEdit<'_> {
    egui::TextEdit::singleline(text).desired_width(f32::INFINITY).margin(vec2(6.0, 4.0))
}

/// Gives the keyboard to the text field `id`, with all of its `text` selected.
pub fn focus_and_select(ui: &Ui, id: egui::Id, text: &str) {
    use egui::text::{CCursor, CCursorRange};
    let mut state = egui::TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
    state.store(ui.ctx(), id);
    ui.memory_mut(|memory| memory.request_focus(id));
}

/// One line of `text` in `rect`, cut short with an ellipsis if it has to be.
pub fn fitted_text(ui: &Ui, rect: Rect, align: Align2, text: &str, size: f32, colour: Color32) {
    let mut job = egui::text::LayoutJob::simple_singleline(text.to_owned(), FontId::proportional(size), colour);
    job.wrap = egui::text::TextWrapping::truncate_at_width(rect.width());
    let galley = ui.painter().layout_job(job);
    ui.painter().galley(align.align_size_within_rect(galley.size(), rect).min, galley, colour);
}
