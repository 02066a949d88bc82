//! Figures about matches, as text and as bars.

use crate::analysis::balance::{Rating, Share};
use crate::ui::theme::{GAP, colours};
use crate::ui::widgets::{self, fitted_text};
use egui::{Align2, Color32, Rect, Response, Role, Sense, Ui, WidgetInfo, vec2};
use tankyard_runtime::flow::clock;
use tankyard_runtime::{Map, Skill, TICKS_PER_SECOND};

/// The opacity of results that are of an earlier state of the level.
pub const STALE: f32 = 0.4;
pub const UNPLAYED: Share = Share { count: 0, of: 0 };

/// Rounded, but never up to all or down to none.
pub fn percent(share: Share) -> String {
    if share.of == 0 { "-".to_owned() } else { crate::base::words::percent(share.rate()) + "%" }
}

/// `seconds` as minutes and seconds.
pub fn length(seconds: Option<f64>) -> String {
    seconds.map_or("-".to_owned(), |seconds| clock(seconds.round() as u32 * TICKS_PER_SECOND))
}

pub fn wins(rating: Option<&Rating>, skill: Option<Skill>) -> Share {
    rating.map_or(UNPLAYED, |rating| rating.tally(skill).wins())
}

/// Such as `Bots win 87%`.
pub fn verdict(map: &Map, wins: Share) -> String {
    if wins.of == 0 {
        return "The bots' matches stall".to_owned();
    }
    format!("{} {}", if map.is_contest() { "Bot 1 wins" } else { "Bots win" }, percent(wins))
}

/// Starts a section of rows that lie close together.
pub fn heading(ui: &mut Ui, title: &str) {
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.add_space(GAP / 2.0);
    widgets::section(ui, title);
    ui.add_space(GAP / 2.0);
}

/// A bar filled to `share`, with a whisker over its confidence interval.
fn bar(ui: &Ui, rail: Rect, share: Share) {
    let x_of = |rate: f64| rail.left() + rail.width() * rate as f32;
    ui.painter().rect_filled(rail, 2, colours(ui).line);
    if share.of > 0 {
        ui.painter().rect_filled(rail.with_max_x(x_of(share.rate())), 2, colours(ui).good.gamma_multiply(0.6));
        let ((low, high), ink) = (share.interval(), (1.0, colours(ui).text));
        ui.painter().hline(x_of(low)..=x_of(high), rail.center().y, ink);
        for end in [low, high] {
            ui.painter().vline(x_of(end), rail.y_range().expand(1.0), ink);
        }
    }
}

/// A name, a [`bar`] and its figures. With `chosen` it is a button.
pub fn row(ui: &mut Ui, name: &str, share: Share, chosen: Option<bool>) -> Response {
    let (size, label) = (vec2(ui.available_width(), 22.0), format!("{name}: {share}"));
    let response = if chosen.is_some() {
        widgets::tile_button(ui, size, &label, chosen, Sense::click())
    } else {
        let (_, response) = ui.allocate_exact_size(size, Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &label));
        response
    };
    let (rect, colours) = (response.rect.shrink2(vec2(5.0, 0.0)), colours(ui));
    fitted_text(ui, rect, Align2::LEFT_CENTER, name, 12.5, colours.text);
    let rail = Rect::from_x_y_ranges(rect.left() + 52.0..=rect.right() - 88.0, rect.y_range().shrink(7.0));
    bar(ui, rail, share);
    if share.of > 0 {
        let (low, high) = share.interval();
        let figure = rect.with_max_x(rect.right() - 46.0);
        fitted_text(ui, figure, Align2::RIGHT_CENTER, &percent(share), 12.5, colours.text);
        fitted_text(
            ui,
            rect,
            Align2::RIGHT_CENTER,
            &format!("{:.0}–{:.0}", low * 100.0, high * 100.0),
            11.5,
            colours.dim,
        );
    }
    response
}

/// One bar that `parts` share, and a key to them.
pub fn split(ui: &mut Ui, parts: &[(String, Share, Color32)]) {
    let (rail, _) = ui.allocate_exact_size(vec2(ui.available_width(), 14.0), Sense::hover());
    let (rail, mut left) = (rail.shrink2(vec2(5.0, 2.0)), 0.0);
    ui.painter().rect_filled(rail, 0, colours(ui).line);
    for (name, share, colour) in parts {
        let right = left + rail.width() * share.rate() as f32;
        ui.painter().rect_filled(rail.with_min_x(rail.left() + left).with_max_x(rail.left() + right), 0, *colour);
        left = right;

        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 18.0), Sense::hover());
        let (rect, figure) = (rect.shrink2(vec2(5.0, 0.0)), percent(*share));
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{name}: {figure}")));
        ui.painter().rect_filled(
            Rect::from_center_size(rect.left_center() + vec2(4.0, 0.0), vec2(8.0, 8.0)),
            2,
            *colour,
        );
        fitted_text(ui, rect.with_min_x(rect.left() + 14.0), Align2::LEFT_CENTER, name, 12.5, colours(ui).text);
        fitted_text(ui, rect, Align2::RIGHT_CENTER, &figure, 12.5, colours(ui).text);
    }
}

/// A thin line that fills as work goes from 0 to 1.
pub fn progress(ui: &mut Ui, done: f32) {
    let (rail, _) = ui.allocate_exact_size(vec2(ui.available_width(), 2.0), Sense::hover());
    ui.painter().rect_filled(rail, 1, colours(ui).line);
    if done < 1.0 {
        ui.painter().rect_filled(rail.with_max_x(rail.left() + rail.width() * done), 1, colours(ui).accent);
    }
}
