//! The key to the lab's marks. A line of it fits in the margin below a map that is zoomed to fit.

use crate::analysis::balance::HeatMap;
use crate::ui::theme::{GAP, colours, marks};
use egui::{Align2, Color32, FontId, Id, Mesh, Painter, Rect, Role, Sense, Ui, WidgetInfo, pos2, vec2};

const LINE: f32 = 18.0;
const RAMP: f32 = 120.0;
const SWATCH: f32 = 10.0;
const FONT: FontId = FontId::proportional(12.0);

pub enum Key {
    Text(String),
    Swatch(Color32),
    /// The colours of heat, with a tick at the level under the pointer.
    Ramp(Option<f32>),
}

/// Entries, each of keys that stay on one line.
#[derive(Default)]
pub struct Legend(Vec<Vec<Key>>);

/// The width that a line takes, and its keys, each with its offset and width.
type Line = (f32, Vec<(f32, f32, Key)>);

impl Key {
    fn width(&self, painter: &Painter) -> f32 {
        match self {
            Self::Text(text) => painter.layout_no_wrap(text.clone(), FONT, Color32::PLACEHOLDER).size().x,
            Self::Swatch(_) => SWATCH,
            Self::Ramp(_) => RAMP,
        }
    }

    fn paint(&self, ui: &Ui, painter: &Painter, rect: Rect) {
        let patch = rect.shrink2(vec2(0.0, (LINE - SWATCH) / 2.0));
        match self {
            Self::Text(text) => {
                painter.text(rect.left_center(), Align2::LEFT_CENTER, text, FONT, colours(ui).text);
                let response = ui.interact(rect, Id::unique(("legend", text)), Sense::hover());
                response.widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
            }
            Self::Swatch(colour) => _ = painter.rect_filled(patch, 2, *colour),
            Self::Ramp(level) => {
                let mut mesh = Mesh::default();
                mesh.add_colored_rect(patch, marks::DARK);
                for x in (0..RAMP as u8).map(f32::from) {
                    let [r, g, b, a] = HeatMap::colour(x / (RAMP - 1.0));
                    let slice = patch.with_min_x(patch.left() + x).with_max_x(patch.left() + x + 1.0);
                    mesh.add_colored_rect(slice, Color32::from_rgba_unmultiplied(r, g, b, a));
                }
                painter.add(mesh);
                if let Some(level) = level {
                    painter.vline(patch.left() + RAMP * level, patch.y_range().expand(2.0), (2.0, colours(ui).text));
                }
            }
        }
    }
}

impl Legend {
    pub fn add(&mut self, keys: impl IntoIterator<Item = Key>) {
        self.0.push(keys.into_iter().collect());
    }

    /// Paints it along the foot of the painter's area, going up a line when one is full.
    pub fn paint(self, ui: &Ui, painter: &Painter) {
        let canvas = painter.clip_rect();
        let mut lines: Vec<Line> = Vec::new();
        for keys in self.0 {
            let width: f32 = keys.iter().map(|key| key.width(painter) + GAP).sum();
            if lines.last().is_none_or(|(used, _)| used + width + 2.0 * GAP > canvas.width()) {
                lines.push(Default::default());
            }
            let Some((used, line)) = lines.last_mut() else { continue };
            *used += GAP;
            for key in keys {
                let width = key.width(painter);
                line.push((*used, width, key));
                *used += width + GAP;
            }
        }
        for (row, (used, line)) in lines.into_iter().enumerate() {
            // Further lines lie on the map, so they keep clear of its middle, where bases stand.
            let left = if row == 0 { canvas.center().x - used / 2.0 } else { canvas.left() };
            let corner = pos2(left, canvas.bottom() - LINE * (row + 1) as f32).round();
            painter.rect_filled(Rect::from_min_size(corner, vec2(used, LINE)), 3, colours(ui).backdrop);
            for (x, width, key) in line {
                key.paint(ui, painter, Rect::from_min_size(corner + vec2(x.round(), 0.0), vec2(width, LINE)));
            }
        }
    }
}
