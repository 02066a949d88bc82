//! The canvas as it was painted in this frame, for whatever is drawn over it.

use crate::ui::painter::Placement;
use egui::Painter;
use tankyard_runtime::{Point, Rect};

pub struct Painted {
    /// Clipped to the canvas.
    pub painter: Painter,
    pub placement: Placement,
    /// The whole map, in its pixels.
    pub bounds: Rect,
    /// The part of the map that is in view.
    pub view: Rect,
    /// The map pixel that is pointed at, if any is.
    pub pointer: Option<Point>,
    /// Whether the pointer is the keyboard's cursor.
    pub is_keyboard: bool,
    /// The quarters that a click would change.
    pub touched: Vec<Rect>,
}

impl Painted {
    /// Where the visible part of the map is on the screen.
    pub fn map_rect(&self) -> egui::Rect {
        self.placement.rect(self.bounds).intersect(self.painter.clip_rect())
    }
}
