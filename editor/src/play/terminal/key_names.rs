//! Translates a terminal's keys into the names that [`Bindings`](crate::play::playtest::Bindings) uses.

use crossterm::event::{KeyCode, MediaKeyCode as Media, ModifierKeyCode as Modifier};

/// Each name with the symbols that its key types on a US keyboard, without and with Shift.
const SYMBOLS: [(&str, &str); 29] = [
    ("Space", " "),
    ("Plus", "+"),
    ("Colon", ":"),
    ("Pipe", "|"),
    ("Questionmark", "?"),
    ("Exclamationmark", "!"),
    ("OpenCurlyBracket", "{"),
    ("CloseCurlyBracket", "}"),
    ("Backtick", "`~"),
    ("Minus", "-_"),
    ("Equals", "=+"),
    ("OpenBracket", "[{"),
    ("CloseBracket", "]}"),
    ("Backslash", "\\|"),
    ("Semicolon", ";:"),
    ("Quote", "'\""),
    ("Comma", ",<"),
    ("Period", ".>"),
    ("Slash", "/?"),
    ("1", "!"),
    ("2", "@"),
    ("3", "#"),
    ("4", "$"),
    ("5", "%"),
    ("6", "^"),
    ("7", "&"),
    ("8", "*"),
    ("9", "("),
    ("0", ")"),
];

/// The named keys that every terminal reports.
const COMMON: [(&str, KeyCode); 14] = [
    ("Up", KeyCode::Up),
    ("Left", KeyCode::Left),
    ("Down", KeyCode::Down),
    ("Right", KeyCode::Right),
    ("Enter", KeyCode::Enter),
    ("Tab", KeyCode::Tab),
    ("Tab", KeyCode::BackTab),
    ("Backspace", KeyCode::Backspace),
    ("Insert", KeyCode::Insert),
    ("Delete", KeyCode::Delete),
    ("Home", KeyCode::Home),
    ("End", KeyCode::End),
    ("PageUp", KeyCode::PageUp),
    ("PageDown", KeyCode::PageDown),
];

/// The keys that only the kitty keyboard protocol reports.
const KITTY_ONLY: [(&str, KeyCode); 21] = [
    ("ShiftLeft", KeyCode::Modifier(Modifier::LeftShift)),
    ("ShiftRight", KeyCode::Modifier(Modifier::RightShift)),
    ("ControlLeft", KeyCode::Modifier(Modifier::LeftControl)),
    ("ControlRight", KeyCode::Modifier(Modifier::RightControl)),
    ("AltLeft", KeyCode::Modifier(Modifier::LeftAlt)),
    ("AltRight", KeyCode::Modifier(Modifier::RightAlt)),
    ("SuperLeft", KeyCode::Modifier(Modifier::LeftSuper)),
    ("SuperRight", KeyCode::Modifier(Modifier::RightSuper)),
    ("CapsLock", KeyCode::CapsLock),
    ("NumLock", KeyCode::NumLock),
    ("ScrollLock", KeyCode::ScrollLock),
    ("PrintScreen", KeyCode::PrintScreen),
    ("Pause", KeyCode::Pause),
    ("Menu", KeyCode::Menu),
    ("MediaPlayPause", KeyCode::Media(Media::PlayPause)),
    ("MediaStop", KeyCode::Media(Media::Stop)),
    ("MediaTrackNext", KeyCode::Media(Media::TrackNext)),
    ("MediaTrackPrevious", KeyCode::Media(Media::TrackPrevious)),
    ("AudioVolumeMute", KeyCode::Media(Media::MuteVolume)),
    ("AudioVolumeDown", KeyCode::Media(Media::LowerVolume)),
    ("AudioVolumeUp", KeyCode::Media(Media::RaiseVolume)),
];

/// The names that `code` may be bound under, the closest first.
pub fn names_of(code: KeyCode) -> Vec<String> {
    match code {
        KeyCode::Char(letter) if letter.is_alphanumeric() => vec![letter.to_uppercase().collect()],
        KeyCode::Char(symbol) => {
            SYMBOLS.iter().filter(|(_, typed)| typed.contains(symbol)).map(|&(name, _)| name.into()).collect()
        }
        KeyCode::F(number) => vec![format!("F{number}")],
        _ => COMMON.iter().chain(&KITTY_ONLY).filter(|(_, own)| *own == code).map(|&(name, _)| name.into()).collect(),
    }
}

/// Whether a terminal, with or without the `kitty` protocol, can report the key called `name`.
pub fn is_reported(name: &str, kitty: bool) -> bool {
    let function_key = name.strip_prefix('F').and_then(|number| number.parse::<u8>().ok());
    name.chars().count() == 1
        || function_key.is_some_and(|number| kitty || number <= 12)
        || SYMBOLS.iter().any(|&(own, _)| own == name)
        || COMMON.iter().any(|&(own, _)| own == name)
        || (kitty && KITTY_ONLY.iter().any(|&(own, _)| own == name))
}
