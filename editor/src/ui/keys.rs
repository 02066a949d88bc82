//! Sends each key to the game, a command or the focused widget.

use super::App;
use crate::edit::commands::Command;
use egui::{Context, Event, Key, Modifiers};
use tankyard_runtime::Input;

/// `key` as the command table writes it.
fn key_name(key: Key) -> &'static str {
    match key {
        Key::Plus => "+",
        Key::Minus => "-",
        Key::Equals => "=",
        Key::Comma => ",",
        Key::Period => ".",
        Key::OpenBracket => "[",
        Key::CloseBracket => "]",
        _ => key.name(),
    }
}

fn shortcut(modifiers: Modifiers, key: Key) -> String {
    // On most layouts a plus sign takes Shift, which is then no part of the shortcut.
    let held = [(modifiers.command, "Ctrl+"), (modifiers.alt, "Alt+"), (modifiers.shift && key != Key::Plus, "Shift+")];
    held.iter().filter(|(down, _)| *down).map(|(_, name)| *name).chain([key_name(key)]).collect()
}

/// The command for a key press. The key's place counts only where its meaning is no letter, so
/// the digit row works on layouts where it types symbols.
fn command_for(modifiers: Modifiers, key: Key, place: Option<Key>, playing: bool) -> Option<Command> {
    let is_letter = (Key::A..=Key::Z).contains(&key);
    [Some(key), place.filter(|_| !is_letter)]
        .into_iter()
        .flatten()
        .find_map(|key| Command::for_shortcut(&shortcut(modifiers, key), playing))
}

/// Whether `key` alone is a shortcut during play, so that no seat may have it.
pub fn is_reserved(key: Key) -> bool {
    Command::for_shortcut(key_name(key), true)
        .is_some_and(|command| command.entry().context == crate::edit::commands::Context::Play)
}

pub fn display(ctx: &Context, shortcut: &str) -> String {
    let text = shortcut.replace("Escape", "Esc").replace(',', "Comma").replace('.', "Period").replace('-', "Minus");
    let text = text.strip_suffix('+').map_or(text.clone(), |held| format!("{held}Plus"));
    if ctx.os().is_mac() { text.replace("Ctrl", "Cmd") } else { text }
}

/// The shortcut of `command` for people to read; empty if it has none.
pub fn shortcut_text(ctx: &Context, command: Command) -> String {
    command.entry().shortcuts.first().map_or(String::new(), |shortcut| display(ctx, shortcut))
}

impl App {
    /// Takes the keys that are the game's or a command's out of the input, before any widget sees them.
    pub(super) fn read_keys(&mut self) {
        if self.dialog.is_some() || egui::Popup::is_any_open(&self.ctx) {
            self.player.release_keys(&mut self.editor);
            return;
        }
        let events = self.ctx.input_mut(|input| std::mem::take(&mut input.events));
        let left: Vec<_> = events.into_iter().filter(|event| self.dialog.is_some() || !self.take(event)).collect();
        self.ctx.input_mut(|input| input.events = left);
    }

    fn take(&mut self, event: &Event) -> bool {
        match event {
            &Event::Key { key, physical_key, pressed, repeat, modifiers } => {
                self.game_key(physical_key.unwrap_or(key), pressed, repeat, modifiers)
                    || self.host_key(physical_key.unwrap_or(key), pressed, modifiers.command)
                    || self.command_key(key, physical_key, pressed, repeat, modifiers)
            }
            _ if self.typing => false,
            Event::Copy | Event::Cut => {
                self.run(if *event == Event::Copy { Command::Copy } else { Command::Cut });
                true
            }
            Event::Paste(text) if self.can(Command::Paste) => {
                self.paste(text, &Default::default());
                true
            }
            _ => false,
        }
    }

    fn game_key(&mut self, place: Key, pressed: bool, repeat: bool, modifiers: Modifiers) -> bool {
        let Some((play, (seat, button))) = self.editor.play.as_mut().zip(self.settings.bindings.find(place.name()))
        else {
            return false;
        };
        // Until a seat plays, only its fire key is its own, so the digits still choose tiles.
        let in_use = button == Input::FIRE || play.game().standing(seat).is_some();
        if pressed && (self.typing || modifiers.command || !in_use) {
            return false;
        }
        if !repeat {
            play.press(seat, button, pressed);
        }
        !self.typing
    }

    fn command_key(&mut self, key: Key, place: Option<Key>, pressed: bool, repeat: bool, modifiers: Modifiers) -> bool {
        if !pressed {
            if matches!(key, Key::Enter | Key::Backspace) && self.canvas.has_keyboard() && !self.typing {
                self.editor.settle();
            }
            return false;
        }
        let Some(command) = command_for(modifiers, key, place, self.editor.play.is_some()) else { return false };
        // Once Tab has gone to a control, the arrows and Enter are for the controls.
        let navigating = self.ctx.memory(|memory| memory.focused()).is_some_and(|id| id != super::canvas::id());
        let moves_focus = matches!(command, Command::Cursor(_) | Command::UseAtCursor | Command::Proceed);
        if (self.typing && !command.works_while_typing()) || (navigating && moves_focus) {
            return false;
        }
        if self.typing {
            self.ctx.memory_mut(|memory| memory.stop_text_input());
        }
        if !repeat || command.repeats() {
            self.run(command);
        }
        true
    }
}
