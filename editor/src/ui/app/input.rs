//! Sends each key to the game, a command or the focused widget, and takes dropped files.

use super::{App, Role};
use crate::edit::commands::{ClipboardCommand, Command, EditCommand, PlayCommand};
use crate::ui::actions::Arrival;
use crate::ui::keys::KeyEvent;
use crate::ui::{canvas, flows, play};
use egui::{Event, Key};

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
