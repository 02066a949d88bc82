//! A project's difficulty, level by level.

use crate::edit::editor::Change;
use crate::edit::lab::Results;
use crate::ui::commands::Commands;
use crate::ui::meters::STALE;
use crate::ui::theme::{RADIUS, colours};
use egui::{Align2, FontId, Rect, Role, Sense, StrokeKind, Ui, WidgetInfo, pos2, vec2};

const HEIGHT: f32 = 112.0;

pub fn show(ui: &mut Ui, results: Results, commands: &mut Commands) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::click());
    let (workspace, colours, painter) = (results.workspace, colours(ui), ui.painter());
    let points: Vec<_> = workspace.files().iter().map(|file| results.difficulty(file)).collect();
    let rated = points.iter().filter(|point| matches!(point, Ok((_, true)))).count();
    let name = format!("Difficulty curve: {rated} of {} levels rated", points.len());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));

    let plot = Rect::from_min_max(rect.min + vec2(36.0, 10.0), rect.max - vec2(6.0, 20.0));
    let pitch = plot.width() / points.len() as f32;
    let x_of = |index: usize| plot.left() + pitch * (index as f32 + 0.5);
    let y_of = |rate: f64| plot.bottom() - plot.height() * rate as f32;
    let index_at = |x: f32| (((x - plot.left()) / pitch) as usize).min(points.len() - 1);
    let hovered = response.hover_pos().map(|pos| index_at(pos.x));
    let label = |at, align, text: String| _ = painter.text(at, align, text, FontId::proportional(10.5), colours.dim);

    painter.rect(rect, RADIUS, colours.field, (1.0, colours.line), StrokeKind::Inside);
    for (index, fill) in
        hovered.map(|index| (index, colours.raised)).into_iter().chain([(workspace.current_index(), colours.chosen)])
    {
        let column =
            Rect::from_center_size(pos2(x_of(index), rect.center().y), vec2(pitch.clamp(2.0, 24.0), HEIGHT - 6.0));
        painter.rect_filled(column, 3, fill);
    }
    for percent in [0, 50, 100] {
        let y = y_of(f64::from(percent) / 100.0);
        painter.hline(plot.x_range(), y, (1.0, colours.line));
        label(pos2(plot.left() - 4.0, y), Align2::RIGHT_CENTER, format!("{percent}%"));
    }
    let every = (if points.len() < 100 { 16.0 } else { 28.0 } / pitch).ceil() as usize;
    for index in (0..points.len()).step_by(every) {
        label(pos2(x_of(index), rect.bottom() - 4.0), Align2::CENTER_BOTTOM, (index + 1).to_string());
    }
    let mut last = None;
    for (index, point) in points.iter().enumerate() {
        let &Ok((lost, fresh)) = point else {
            last = None;
            continue;
        };
        let colour = colours.accent.gamma_multiply(if fresh { 1.0 } else { STALE });
        let (at, (low, high)) = (pos2(x_of(index), y_of(lost.rate())), lost.interval());
        painter.vline(at.x, y_of(high)..=y_of(low), (1.0, colours.dim));
        if let Some(from) = last.replace(at) {
            painter.line_segment([from, at], (1.5, colour));
        }
        painter.circle_filled(at, (pitch / 2.0).clamp(1.0, 3.0), colour);
    }

    let Some(index) = hovered else { return };
    let name = &workspace.document(&workspace.files()[index]).present().map().name;
    let figure = points[index].map_or_else(str::to_owned, |(lost, _)| format!("{lost} of {} matches not won", lost.of));
    if response.on_hover_text_at_pointer(format!("Level {}  {name}\n{figure}", index + 1)).clicked() {
        commands.ask(Change::OpenLevel(index));
    }
}
