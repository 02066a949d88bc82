//! The bar that pauses, steps, speeds up and rewinds a match.

use crate::edit::commands::{FileCommand, PlayCommand};
use crate::edit::editor::Change;
use crate::play::playtest::{MarkKind, Playtest};
use crate::ui::badges::{badge, look_of};
use crate::ui::commands::Commands;
use crate::ui::theme::{self, colours};
use egui::{Align, Label, Layout, Rect, Role, Sense, Ui, WidgetInfo, pos2, vec2};
use tankyard_runtime::flow::clock;

/// The track is never shorter than this many ticks, so that a new match does not fill it at once.
const SHORTEST_TRACK: u32 = 30 * 60;
/// How many ticks before a mark a click on it goes, so that there is time to see it coming.
const RUN_UP: u32 = 2 * 60;
/// A mark nearer than this to the one before is left out, so that a long recording draws no more than fit.
const MARK_PITCH: f32 = 4.0;

pub struct TimelineBar<'a> {
    pub play: &'a Playtest,
}

impl TimelineBar<'_> {
    pub fn show(&self, ui: &mut Ui, commands: &mut Commands) {
        let play = self.play;
        if let Some(tick) = track(ui, play) {
            commands.ask(Change::Seek(tick));
        }
        let (speed, watching, divergence) = (play.speed(), play.is_watching(), play.timeline.divergence());
        let position = format!("{} / {}", clock(play.game().tick()), clock(play.timeline.replay().ticks()));
        let position = if play.is_paused() { format!("{position}   tick {}", play.game().tick()) } else { position };
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            commands.icon_buttons(
                ui,
                [
                    PlayCommand::Restart,
                    PlayCommand::StepBack,
                    PlayCommand::Pause,
                    PlayCommand::Step,
                    PlayCommand::Slower,
                ],
            );
            ui.add_sized([38.0, 24.0], Label::new(format!("{speed}×")));
            commands.icon_button(ui, PlayCommand::Faster);
            ui.add_space(theme::GAP);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                commands.icon_buttons(ui, [FileCommand::SaveGif, FileCommand::SaveReplay]);
                if watching {
                    commands.button(ui, PlayCommand::TakeOver, "Take over");
                }
                let text = divergence.map_or(egui::RichText::new(position).weak(), |divergence| {
                    egui::RichText::new(format!("Differs from its recording at tick {}", divergence.tick))
                        .color(colours(ui).error)
                });
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(text).truncate()));
            });
        });
    }
}

/// Draws the track, and gives the tick that was dragged to or clicked.
fn track(ui: &mut Ui, play: &Playtest) -> Option<u32> {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 32.0), Sense::click_and_drag());
    let (rail, recorded) = (rect.shrink2(vec2(8.0, 0.0)), play.timeline.replay().ticks());
    let length = recorded.max(SHORTEST_TRACK) as f32;
    let tick_at = |x: f32| (((x - rail.left()) / rail.width() * length).round() as u32).min(recorded);
    let dragged = response.interact_pointer_pos().map(|pos| tick_at(pos.x));
    let (tick, colours, y) = (dragged.unwrap_or(play.timeline.position()), colours(ui), rect.bottom() - 9.0);
    response.widget_info(|| WidgetInfo::slider(true, tick.into(), "Timeline"));

    let x_of = |tick: f32| rail.left() + rail.width() * tick / length;
    for (end, colour) in [(length, colours.raised), (recorded as f32, colours.dim), (tick as f32, colours.accent)] {
        ui.painter().rect_filled(Rect::from_x_y_ranges(rail.left()..=x_of(end), y - 2.5..=y + 2.5), 3, colour);
    }
    let (mut clicked, mut last_x) = (None, f32::MIN);
    for (index, mark) in play.timeline.trail().marks.iter().enumerate() {
        let (at, (icon, colour)) = (pos2(x_of(mark.tick as f32), rect.top() + 8.0), look_of(mark.kind));
        if at.x - last_x < MARK_PITCH {
            continue;
        }
        last_x = at.x;
        badge(ui.painter(), at, icon, colour);
        let name = match mark.kind {
            MarkKind::Death(seat) => format!("Player {} died at {}", seat + 1, clock(mark.tick)),
            MarkKind::BaseHit => format!("The base was hit at {}", clock(mark.tick)),
        };
        let button = ui.interact(Rect::from_center_size(at, vec2(18.0, 18.0)), response.id.with(index), Sense::click());
        button.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
        if button.on_hover_text(format!("{name}. Click to go to just before.")).clicked() {
            clicked = Some(mark.tick.saturating_sub(RUN_UP));
        }
    }
    ui.painter().circle(pos2(x_of(tick as f32), y), 7.0, colours.accent, (2.0, colours.panel));
    response.on_hover_text("Drag to rewind. A game key takes over from there.");
    clicked.or(dragged)
}
