//! A playtest in the window: its clock, HUD, timeline and screens.

#[cfg(feature = "gamepad")]
mod gamepad;
mod hud;
mod screens;
#[cfg(feature = "sound")]
mod sound;
mod timeline;

pub use hud::clock;

use super::App;
use crate::edit::editor::Editor;
use std::time::Duration;

/// The weight of the newest frame in the mean frame time.
const SMOOTHING: f64 = 0.05;

#[derive(Default)]
pub struct Player {
    /// When the last frame of running play was, in egui's seconds.
    last_frame: Option<f64>,
    mean_frame: f64,
    had_focus: bool,
    #[cfg(feature = "gamepad")]
    gamepads: gamepad::Gamepads,
    #[cfg(feature = "sound")]
    speaker: sound::Speaker,
}

impl Player {
    /// Pauses and lets go of every key, for when the keyboard goes elsewhere.
    pub fn release_keys(&mut self, editor: &mut Editor) {
        self.last_frame = None;
        editor.play.iter_mut().for_each(|play| play.lose_focus());
    }

    fn frames_a_second(&self) -> f64 {
        if self.mean_frame > 0.0 { 1.0 / self.mean_frame } else { 0.0 }
    }
}

impl App {
    pub(super) fn advance_play(&mut self) {
        self.editor.update_play();
        let (now, focused) = self.ctx.input(|input| (input.time, input.focused));
        let player = &mut self.player;
        if std::mem::replace(&mut player.had_focus, focused) && !focused {
            player.release_keys(&mut self.editor);
        }
        let Some(play) = &mut self.editor.play else { return player.last_frame = None };
        #[cfg(feature = "gamepad")]
        player.gamepads.poll(play, &self.ctx, focused && self.dialog.is_none());

        let elapsed = player.last_frame.map_or(0.0, |last| (now - last).max(0.0));
        if elapsed > 0.0 {
            player.mean_frame += (elapsed - player.mean_frame) * if player.mean_frame > 0.0 { SMOOTHING } else { 1.0 };
        }
        let _events = play.advance(Duration::from_secs_f64(elapsed));
        #[cfg(feature = "sound")]
        player.speaker.play(_events);
        play.scene(&mut self.canvas.scene);
        player.last_frame = play.is_running().then_some(now);
        if play.is_running() {
            self.ctx.request_repaint();
        }
    }
}
