//! The bar that pauses, steps, speeds up and rewinds a match.

use super::hud::clock;
use crate::edit::commands::Command;
use crate::play::playtest::{MarkKind, Playtest};
use crate::ui::App;
use crate::ui::canvas::overlays::{badge, look_of};
use crate::ui::theme::{self, colours};
use egui::{Align, Label, Layout, Rect, Role, Sense, Ui, WidgetInfo, pos2, vec2};

/// The track is never shorter than this many ticks, so that a new match does not fill it at once.
const SHORTEST_TRACK: u32 = 30 * 60;
/// How many ticks before a mark a click on it goes, so that there is time to see it coming.
const RUN_UP: u32 = 2 * 60;

impl App {
    pub(in crate::ui) fn timeline(&mut self, ui: &mut Ui) {
        let Some(play) = &mut self.editor.play else { return };
        track(ui, play);
        let (speed, watching, divergence) = (play.speed(), play.is_watching(), play.timeline.divergence());
        let position = format!("{} / {}", clock(play.game().tick()), clock(play.timeline.replay().ticks()));
        let position = if play.is_paused() { format!("{position}   tick {}", play.game().tick()) } else { position };
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            self.icon_commands(
                ui,
                &[Command::Restart, Command::StepBack, Command::Pause, Command::Step, Command::Slower],
            );
            ui.add_sized([38.0, 24.0], Label::new(format!("{speed}×")));
            self.icon_command(ui, Command::Faster);
            ui.add_space(theme::GAP);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.icon_commands(ui, &[Command::SaveGif, Command::SaveReplay]);
                if watching {
                    self.text_command(ui, Command::TakeOver, "Take over");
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

fn track(ui: &mut Ui, play: &mut Playtest) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 32.0), Sense::click_and_drag());
    let (rail, recorded) = (rect.shrink2(vec2(8.0, 0.0)), play.timeline.replay().ticks());
    let length = recorded.max(SHORTEST_TRACK) as f32;
    if let Some(pos) = response.interact_pointer_pos() {
        play.seek((((pos.x - rail.left()) / rail.width() * length).round() as u32).min(recorded));
    }
    let (tick, colours, y) = (play.game().tick(), colours(ui), rect.bottom() - 9.0);
    response.widget_info(|| WidgetInfo::slider(true, tick.into(), "Timeline"));

    let x_of = |tick: f32| rail.left() + rail.width() * tick / length;
    for (end, colour) in [(length, colours.raised), (recorded as f32, colours.dim), (tick as f32, colours.accent)] {
        ui.painter().rect_filled(Rect::from_x_y_ranges(rail.left()..=x_of(end), y - 2.5..=y + 2.5), 3, colour);
    }
    let mut clicked = None;
    for (index, mark) in play.timeline.trail().marks.iter().enumerate() {
        let (at, (icon, colour)) = (pos2(x_of(mark.tick as f32), rect.top() + 8.0), look_of(mark.kind));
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
    if let Some(tick) = clicked {
        play.seek(tick);
    }
    response.on_hover_text("Drag to rewind. A game key takes over from there.");
}
