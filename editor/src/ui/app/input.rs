//! Sends each key to the game, a command or the focused widget, and takes dropped files.

use super::{App, Role};
use crate::edit::commands::{ClipboardCommand, Command, EditCommand, FileCommand, PlayCommand};
use crate::play::playtest;
use crate::ui::actions::Arrival;
use crate::ui::keys::KeyEvent;
use crate::ui::play::PadEvent;
use crate::ui::{canvas, flows, play};
use egui::{Event, Key};
use tankyard_runtime::Input;
use tankyard_runtime::flow::Screen;

impl App {
    /// Takes the keys that are the game's or a command's out of the input, before any widget sees them.
    pub(super) fn read_keys(&mut self) {
        let ctx = self.shell.ctx.clone();
        if self.shell.is_modal() || egui::Popup::is_any_open(&ctx) {
            return self.player.release_keys(self.editor.play.as_mut());
        }
        let mut events = ctx.input_mut(|input| std::mem::take(&mut input.events));
        events.retain(|event| self.shell.is_modal() || !self.take(event));
        ctx.input_mut(|input| input.events = events);
    }

    /// Acts on `event`, and gives whether the widgets must do without it.
    fn take(&mut self, event: &Event) -> bool {
        if let Some(key) = KeyEvent::of(event) {
            if self.card_key(key) {
                return true;
            }
            let bindings = &self.settings.bindings;
            let for_game = match &mut self.editor.play {
                Some(playtest) => play::game_key(playtest, bindings, key, self.typing),
                None => self.hosting.game_key(bindings, key, self.typing),
            };
            return for_game || self.command_key(key);
        }
        match event {
            _ if self.typing => return false,
            Event::Copy => self.run(ClipboardCommand::Copy),
            Event::Cut => self.run(ClipboardCommand::Cut),
            Event::Paste(text) if self.can(ClipboardCommand::Paste.into()) => {
                flows::import::start(Arrival::Paste(text.clone()), Default::default(), &mut self.shell);
                self.perform_queued();
            }
            _ => return false,
        }
        true
    }

    /// Gives `key` to the whole game's cards, and says whether it was taken.
    fn card_key(&mut self, key: KeyEvent) -> bool {
        let Some(view) = &mut self.game else { return false };
        if key.meaning == Key::Escape && key.pressed && !key.repeat {
            match view.game.flow().screen() {
                Screen::Title => self.run(FileCommand::Quit),
                _ => view.game.back(&mut self.editor.play),
            }
            return true;
        }
        let Some(button) = view.button_of(key, &self.settings.bindings) else { return false };
        // A held key moves the selection on, but chooses only once.
        if !key.repeat || button != Input::FIRE {
            self.press_on_card(button, key.meaning == Key::Enter);
        }
        true
    }

    fn press_on_card(&mut self, button: Input, is_deliberate: bool) {
        let now = self.shell.ctx.input(|input| input.time);
        if let Some(action) = self.game.as_mut().and_then(|view| view.press(button, is_deliberate, now)) {
            self.perform(action);
        }
    }

    pub(super) fn read_pads(&mut self) {
        if self.editor.play.is_none() && self.game.is_none() {
            return;
        }
        let listening = !self.shell.is_modal() && self.shell.ctx.input(|input| input.focused);
        for event in self.player.read_pads(&self.shell.ctx, listening) {
            let has_card = self.game_screen().is_some_and(|screen| screen != Screen::Playing);
            match event {
                PadEvent::Start if has_card => self.press_on_card(Input::FIRE, true),
                PadEvent::Button { button, down: true, .. } if has_card => self.press_on_card(button, false),
                PadEvent::Start => self.editor.steer(|play| match play.screen() {
                    playtest::Screen::Playing => play.set_paused(!play.is_paused()),
                    _ => play.proceed(),
                }),
                PadEvent::Button { seat, button, down } => self.editor.steer(|play| play.press(seat, button, down)),
            }
        }
    }

    fn command_key(&mut self, key: KeyEvent) -> bool {
        if !key.pressed {
            // Letting go of Enter or Backspace ends a stroke of the keyboard's cursor.
            if matches!(key.meaning, Key::Enter | Key::Backspace) && self.canvas.mouse.has_yielded() && !self.typing {
                self.editor.settle();
            }
            return false;
        }
        let Some(command) = key.command(self.editor.play.is_some()) else { return false };
        // Once Tab has gone to a control, the arrows and Enter are for the controls.
        let navigating = self.shell.ctx.memory(|memory| memory.focused()).is_some_and(|id| id != canvas::id());
        let moves_focus = matches!(
            command,
            Command::Edit(EditCommand::Cursor(_) | EditCommand::UseAtCursor) | Command::Play(PlayCommand::Proceed)
        );
        if (self.typing && !command.works_while_typing()) || (navigating && moves_focus) {
            return false;
        }
        if self.typing {
            self.shell.ctx.memory_mut(|memory| memory.stop_text_input());
        }
        if !key.repeat || command.repeats() {
            self.run(command);
        }
        true
    }

    pub(super) fn take_dropped_files(&mut self) {
        if self.role == Role::Editor && !self.shell.is_modal() {
            let paths = self
                .shell
                .ctx
                .input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect());
            flows::import::dropped(paths, &mut self.editor, &mut self.shell);
            self.perform_queued();
        }
    }
}
