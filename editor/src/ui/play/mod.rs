//! A playtest in the window: its clock, HUD, timeline and screens.

mod card;
mod game;
#[cfg(feature = "gamepad")]
mod gamepad;
mod hud;
mod screens;
#[cfg(feature = "sound")]
mod sound;
mod timeline;

pub use game::GameView;
pub use hud::Hud;
pub use screens::Screens;
pub use timeline::TimelineBar;

use super::keys::KeyEvent;
use crate::play::playtest::{Bindings, Playtest};
use egui::Context;
use std::time::Duration;
use tankyard_runtime::{Input, Scene};

/// The weight of the newest frame in the mean frame time.
const SMOOTHING: f64 = 0.05;

#[cfg_attr(not(feature = "gamepad"), expect(dead_code))]
#[derive(Clone, Copy)]
pub enum PadEvent {
    Start,
    Button { seat: usize, button: Input, down: bool },
}

/// Keeps a playtest going in real time.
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
    pub fn release_keys(&mut self, play: Option<&mut Playtest>) {
        self.last_frame = None;
        if let Some(play) = play {
            play.lose_focus();
        }
    }

    pub fn frame_rate(&self) -> f64 {
        if self.mean_frame > 0.0 { 1.0 / self.mean_frame } else { 0.0 }
    }

    /// What the gamepads have done since the last frame; nothing unless the window is `listening`.
    #[cfg_attr(not(feature = "gamepad"), expect(unused_variables))]
    pub fn read_pads(&mut self, ctx: &Context, listening: bool) -> Vec<PadEvent> {
        cfg_select! {
            feature = "gamepad" => self.gamepads.poll(ctx, listening),
            _ => Vec::new(),
        }
    }

    /// Plays the time since the last frame, and puts the match in `scene`. A dialog that `is_covering` the match pauses it.
    pub fn advance(&mut self, mut play: Option<&mut Playtest>, scene: &mut Scene, ctx: &Context, is_covering: bool) {
        let (now, focused) = ctx.input(|input| (input.time, input.focused));
        if (std::mem::replace(&mut self.had_focus, focused) && !focused) || is_covering {
            self.release_keys(play.as_deref_mut());
        }
        let Some(play) = play else { return self.last_frame = None };

        let elapsed = self.last_frame.map_or(0.0, |last| (now - last).max(0.0));
        if elapsed > 0.0 {
            self.mean_frame += (elapsed - self.mean_frame) * if self.mean_frame > 0.0 { SMOOTHING } else { 1.0 };
        }
        let _events = play.advance(Duration::from_secs_f64(elapsed));
        #[cfg(feature = "sound")]
        self.speaker.play(_events);
        play.scene(scene);
        self.last_frame = play.is_running().then_some(now);
        if play.is_running() {
            ctx.request_repaint();
        }
    }
}

/// Gives `key` to the seat that it is bound to, and says whether it was taken.
pub fn game_key(play: &mut Playtest, bindings: &Bindings, key: KeyEvent, typing: bool) -> bool {
    let Some((seat, button)) = bindings.find(key.place.name()) else { return false };
    // Until a seat plays, only its fire key is its own, so the digits still choose tiles.
    let in_use = button == Input::FIRE || play.game().standing(seat).is_some();
    if key.pressed && (typing || key.modifiers.command || !in_use) {
        return false;
    }
    if !key.repeat {
        play.press(seat, button, key.pressed);
    }
    !typing
}
