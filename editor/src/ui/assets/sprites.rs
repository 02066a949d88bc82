//! A card for each sprite, with its animation running.

use crate::ui::painter::{Placement, Textures, chequer};
use crate::ui::theme::{self, colours};
use crate::ui::widgets;
use egui::{Align, Align2, Color32, Layout, Rect, Sense, Ui, Vec2, vec2};
use std::time::Duration;
use tankyard_runtime::{Draw, Phase, Point, Sprite, TILE};

pub const CARD: Vec2 = vec2(96.0, 106.0);
const PICTURE: f32 = 64.0;
/// However fast a skin's animation is, it draws no more frames than a screen shows.
const SHORTEST_WAIT_MS: u32 = 16;

#[derive(Default)]
pub struct SpriteCards {
    /// The sprite whose frames stand out on the pages.
    pub chosen: Option<Sprite>,
    paused: bool,
}

impl SpriteCards {
    pub fn show(&mut self, ui: &mut Ui, columns: usize, textures: &Textures, stand_still: bool) {
        let skinned = Sprite::ALL.iter().filter(|&&sprite| textures.art.is_skinned(sprite)).count();
        ui.add_space(theme::GAP);
        ui.horizontal(|ui| {
            ui.label(widgets::section_text(&format!("{} sprites, {skinned} repainted", Sprite::ALL.len())));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let mut running = !self.paused;
                ui.checkbox(&mut running, "Animate");
                self.paused = !running;
            });
        });

        let running = !self.paused && !stand_still;
        let clock = if running { (ui.input(|input| input.time) * 1000.0) as u64 as u32 } else { 0 };
        ui.spacing_mut().item_spacing = Vec2::ZERO;
        for row in Sprite::ALL.chunks(columns) {
            ui.horizontal(|ui| {
                for &sprite in row {
                    self.card(ui, sprite, clock, textures);
                }
            });
        }
        let waits = Sprite::ALL.iter().filter_map(|&sprite| until_next(textures.art.frames(sprite), clock));
        if let Some(ms) = waits.min().filter(|_| running) {
            // egui wakes one predicted frame early, which would draw the same picture again.
            let early = Duration::from_secs_f32(ui.input(|input| input.predicted_dt));
            ui.ctx().request_repaint_after(Duration::from_millis(ms.max(SHORTEST_WAIT_MS).into()) + early);
        }
    }

    fn card(&mut self, ui: &mut Ui, sprite: Sprite, clock: u32, textures: &Textures) {
        let (frames, skinned) = (textures.art.frames(sprite), textures.art.is_skinned(sprite));
        let length = if frames.len() == 1 { "still".to_owned() } else { format!("{} frames", frames.len()) };
        let name = format!("{}, {}", sprite.name(), if skinned { "repainted" } else { "default" });
        let chosen = self.chosen == Some(sprite);
        let response = widgets::tile_button(ui, CARD, &name, Some(chosen), Sense::click());

        let top = response.rect.center_top() + vec2(-PICTURE / 2.0, 6.0);
        let (picture, colours) = (Rect::from_min_size(top, Vec2::splat(PICTURE)), colours(ui));
        let placement = Placement::within(picture, Vec2::splat(TILE as f32), ui.pixels_per_point());
        chequer(ui, placement.rect(Draw::CANVAS));
        let mut draw = Draw::new(0, sprite, Point::default());
        draw.phase = Phase::Clock(clock);
        textures.paint(ui.painter(), placement, Color32::WHITE, |each| each(draw));

        let text = response.rect.shrink2(vec2(1.0, 4.0)).with_min_y(picture.bottom() + 2.0);
        widgets::fitted_text(ui, text, Align2::CENTER_TOP, sprite.name(), 12.0, colours.text);
        let (note, colour) = if skinned { ("repainted", colours.accent) } else { (&*length, colours.dim) };
        widgets::fitted_text(ui, text, Align2::CENTER_BOTTOM, note, 11.0, colour);

        let files = match frames.len() {
            1 => format!("{}.png", sprite.name()),
            _ => format!("{}_0.png onwards", sprite.name()),
        };
        if response.on_hover_text(format!("{name}, {length}. In a skin it is {files}.")).clicked() {
            self.chosen = (!chosen).then_some(sprite);
        }
    }
}

/// The milliseconds from `clock` until an animation shows its next frame.
fn until_next<P>(frames: &[(P, u32)], clock: u32) -> Option<u32> {
    let ends = frames.iter().scan(0u32, |end, (_, ms)| {
        *end = end.saturating_add(*ms);
        Some(*end)
    });
    let now = clock.checked_rem(ends.clone().last().filter(|_| frames.len() > 1)?)?;
    ends.filter(|&end| end > now).map(|end| end - now).next()
}

#[cfg(test)]
mod tests {
    use super::until_next;

    #[test]
    fn the_wait_ends_when_the_next_frame_is_due() {
        let frames = [((), 100), ((), 50)];
        assert_eq!([0, 99, 100, 149, 150].map(|clock| until_next(&frames, clock)), [100, 1, 50, 1, 100].map(Some));
        assert_eq!(until_next(&frames[..1], 30), None);
    }
}
