//! Keys: which command one stands for, and what people call it.

use crate::edit::commands::{self, Command};
use egui::{Context, Event, Key, Modifiers};

/// A key going down or up.
#[derive(Clone, Copy)]
pub struct KeyEvent {
    /// What the key types on this layout.
    pub meaning: Key,
    /// The key in its place on a US keyboard.
    pub place: Key,
    pub pressed: bool,
    pub repeat: bool,
    pub modifiers: Modifiers,
}

impl KeyEvent {
    pub fn of(event: &Event) -> Option<Self> {
        let &Event::Key { key, physical_key, pressed, repeat, modifiers } = event else { return None };
        Some(Self { meaning: key, place: physical_key.unwrap_or(key), pressed, repeat, modifiers })
    }

    /// The command that the key stands for. A letter goes by its meaning. The digit row goes by its place
    /// first, since some layouts type symbols there: 6 is a minus on AZERTY, and 1 a plus in Czech.
    pub fn command(self, playing: bool) -> Option<Command> {
        let is_digit = |key| (Key::Num0..=Key::Num9).contains(&key);
        // With Num Lock off the number pad has the digits' places too, but means arrows and the like.
        let types_symbol = self.meaning.symbol_or_name().chars().count() == 1
            && ![Key::ArrowUp, Key::ArrowDown, Key::ArrowLeft, Key::ArrowRight].contains(&self.meaning);
        let keys = match self.meaning {
            letter if (Key::A..=Key::Z).contains(&letter) => [letter, letter],
            _ if is_digit(self.place) && types_symbol => [self.place, self.meaning],
            _ => [self.meaning, self.place],
        };
        // Shift is no part of a shortcut where it is needed to type the key at all.
        let needs_shift = self.meaning == Key::Plus || is_digit(self.meaning);
        keys.into_iter().find_map(|key| {
            let modifiers =
                Modifiers { shift: self.modifiers.shift && !(needs_shift && key == self.meaning), ..self.modifiers };
            Command::for_shortcut(&shortcut(modifiers, key), playing)
        })
    }
}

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
    let held = [(modifiers.command, "Ctrl+"), (modifiers.alt, "Alt+"), (modifiers.shift, "Shift+")];
    held.iter().filter(|(down, _)| *down).map(|(_, name)| *name).chain([key_name(key)]).collect()
}

/// Whether `key` alone is a shortcut during play, so that no seat may have it.
pub fn is_reserved(key: Key) -> bool {
    Command::for_shortcut(key_name(key), true)
        .is_some_and(|command| command.entry().context == commands::Context::Playing)
}

fn display(ctx: &Context, shortcut: &str) -> String {
    let text = shortcut.replace("Escape", "Esc").replace(',', "Comma").replace('.', "Period").replace('-', "Minus");
    let text = text.strip_suffix('+').map_or(text.clone(), |held| format!("{held}Plus"));
    if ctx.os().is_mac() { text.replace("Ctrl", "Cmd") } else { text }
}

/// The shortcut of `command` for people to read; empty if it has none.
pub fn shortcut_text(ctx: &Context, command: Command) -> String {
    command.entry().shortcuts.first().map_or(String::new(), |shortcut| display(ctx, shortcut))
}
