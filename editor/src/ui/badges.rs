//! Small marks that show on any ground.

use super::icons::Icon;
use super::theme::marks;
use super::widgets;
use crate::play::playtest::MarkKind;
use egui::{Color32, Painter, Pos2, StrokeKind};

/// A line that shows on any ground: `colour` with a dark edge.
pub fn outline(painter: &Painter, rect: egui::Rect, colour: Color32) {
    painter.rect_stroke(rect, 0, (1.0, marks::SHADE), StrokeKind::Outside);
    painter.rect_stroke(rect, 0, (2.0, colour), StrokeKind::Inside);
}

/// `icon` on a dark disc.
pub fn badge(painter: &Painter, at: Pos2, icon: Icon, colour: Color32) {
    painter.circle_filled(at, 9.0, marks::DARK);
    widgets::paint_icon(painter, at, icon, 13.0, colour);
}

/// How a mark shows, on the map and on the timeline.
pub fn look_of(kind: MarkKind) -> (Icon, Color32) {
    match kind {
        MarkKind::Death(seat) => (Icon::X, marks::SEATS[seat]),
        MarkKind::BaseHit => (Icon::Flame, marks::ENEMY),
    }
}
