//! Which buttons are down. Most terminals report no releases, only a key and then its repeats, and
//! they repeat only the last key pressed. So there a button counts as down for a while.

use super::key_names;
use crate::play::playtest::{Bindings, PRESETS};
use crossterm::event::{KeyEvent, KeyEventKind};
use std::time::Duration;
use tankyard_runtime::Input;

/// How long one press drives.
const TAP: Duration = Duration::from_millis(200);
/// Longer than the gap between two repeats.
const REPEAT: Duration = Duration::from_millis(110);
/// Longer than the delay before a key's first repeat.
const DELAY: Duration = Duration::from_millis(700);

/// What a terminal tells of its keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyboard {
    PressesOnly,
    WithReleases,
    /// The kitty keyboard protocol: releases, and keys that type nothing, such as Shift.
    Kitty,
}

/// A seat's button going down or up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Change {
    pub seat: usize,
    pub button: Input,
    pub down: bool,
}

struct Held {
    seat: usize,
    button: Input,
    until: Duration,
}

pub struct Keys {
    pub bindings: Bindings,
    keyboard: Keyboard,
    held: Vec<Held>,
    /// The last key that came, which is the one that can repeat.
    last: Option<(usize, Input)>,
}

impl Keys {
    /// A button whose key this terminal cannot report gets a free one from the presets, its own if possible.
    pub fn new(mut bindings: Bindings, keyboard: Keyboard) -> Self {
        for (seat, (_, preset)) in PRESETS.into_iter().enumerate() {
            for (button, usual) in preset.into_iter().enumerate() {
                let key = &bindings.keys(seat)[button];
                if !key.is_empty() && !key_names::is_reported(key, keyboard == Keyboard::Kitty) {
                    let mut spares = std::iter::once(usual).chain(PRESETS.into_iter().flat_map(|(_, keys)| keys));
                    if let Some(spare) = spares.find(|key| bindings.find(key).is_none()) {
                        bindings.bind(seat, button, spare);
                    }
                }
            }
        }
        Self { bindings, keyboard, held: Vec::new(), last: None }
    }

    /// The keys of `seat` in a few words.
    pub fn describe(&self, seat: usize) -> String {
        let [moves @ .., fire] = self.bindings.keys(seat);
        let gap = if moves.iter().all(|name| name.len() == 1) { "" } else { " " };
        let moves = if moves == &["Up", "Left", "Down", "Right"] { "Arrows".into() } else { moves.join(gap) };
        format!("{moves} + {fire}")
    }

    /// What `key` changes at the time `now`, or `None` if it is nobody's.
    pub fn handle(&mut self, key: KeyEvent, now: Duration) -> Option<Vec<Change>> {
        let (seat, button) = key_names::names_of(key.code).iter().find_map(|name| self.bindings.find(name))?;
        let is_this = |held: &Held| (held.seat, held.button) == (seat, button);
        if key.kind == KeyEventKind::Release {
            return Some(self.release(is_this));
        }
        let mut changes = Vec::new();
        let mut until = Duration::MAX;
        if self.keyboard == Keyboard::PressesOnly {
            let (drives, repeats) = (button.direction().is_some(), self.last == Some((seat, button)));
            changes =
                self.release(|held| drives && held.seat == seat && held.button.direction().is_some() && !is_this(held));
            // Only the newest key repeats, so the silence of the others does not mean that they are up.
            for held in self.held.iter_mut().filter(|held| held.button.direction().is_some() && !is_this(held)) {
                held.until = now + if repeats { REPEAT } else { DELAY };
            }
            until = now + if drives && !(repeats && self.held.iter().any(is_this)) { TAP } else { REPEAT };
        }
        self.last = Some((seat, button));
        match self.held.iter_mut().find(|held| is_this(held)) {
            Some(held) => held.until = until,
            None => {
                self.held.push(Held { seat, button, until });
                changes.push(Change { seat, button, down: true });
            }
        }
        Some(changes)
    }

    /// Lets go of the buttons whose time is up.
    pub fn expire(&mut self, now: Duration) -> Vec<Change> {
        self.release(|held| held.until <= now)
    }

    pub fn release_all(&mut self) -> Vec<Change> {
        self.release(|_| true)
    }

    fn release(&mut self, which: impl Fn(&Held) -> bool) -> Vec<Change> {
        self.held
            .extract_if(.., |held| which(held))
            .map(|held| Change { seat: held.seat, button: held.button, down: false })
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crossterm::event::{KeyCode, ModifierKeyCode};

    fn ms(count: u64) -> Duration {
        Duration::from_millis(count)
    }

    fn down(seat: usize, button: Input) -> Change {
        Change { seat, button, down: true }
    }

    fn up(seat: usize, button: Input) -> Change {
        Change { seat, button, down: false }
    }

    fn firing_with(name: &str, keyboard: Keyboard) -> Keys {
        let mut bindings = Bindings::default();
        bindings.bind(0, 4, name);
        Keys::new(bindings, keyboard)
    }

    fn press(keys: &mut Keys, code: KeyCode, at: u64) -> Vec<Change> {
        [keys.expire(ms(at)), keys.handle(code.into(), ms(at)).unwrap()].concat()
    }

    #[test]
    fn without_releases_a_tap_ends_and_repeats_hold() {
        let mut keys = Keys::new(Bindings::default(), Keyboard::PressesOnly);
        assert_eq!(press(&mut keys, KeyCode::Up, 0), [down(0, Input::UP)]);
        for repeat in 1..30 {
            assert_eq!(press(&mut keys, KeyCode::Up, repeat * 40), []);
        }
        assert_eq!(press(&mut keys, KeyCode::Left, 1200), [up(0, Input::UP), down(0, Input::LEFT)]);
        assert_eq!(keys.expire(ms(1399)), []);
        assert_eq!(keys.expire(ms(1400)), [up(0, Input::LEFT)]);
    }

    #[test]
    fn without_releases_one_players_key_does_not_stop_the_other() {
        let mut keys = Keys::new(Bindings::default(), Keyboard::PressesOnly);
        press(&mut keys, KeyCode::Up, 0);
        assert_eq!(press(&mut keys, KeyCode::Char('d'), 100), [down(1, Input::RIGHT)]);
        let repeats: Vec<_> = (0..50).flat_map(|n| press(&mut keys, KeyCode::Char('D'), 600 + n * 40)).collect();
        assert!(repeats.iter().all(|change| change.seat == 1), "{repeats:?}");
        assert_eq!(keys.expire(ms(2700)).len(), 2);
    }

    #[test]
    fn with_releases_a_key_is_down_until_it_is_up() {
        let mut keys = Keys::new(Bindings::default(), Keyboard::WithReleases);
        press(&mut keys, KeyCode::Up, 0);
        assert_eq!(press(&mut keys, KeyCode::Left, 9000), [down(0, Input::LEFT)]);
        let release = KeyEvent { kind: KeyEventKind::Release, ..KeyCode::Up.into() };
        assert_eq!(keys.handle(release, ms(9001)).unwrap(), [up(0, Input::UP)]);
    }

    #[test]
    fn symbols_and_function_keys_work_under_the_names_that_the_window_stores() {
        for (name, code) in [
            ("Slash", KeyCode::Char('/')),
            ("Slash", KeyCode::Char('?')),
            ("Plus", KeyCode::Char('+')),
            ("Quote", KeyCode::Char('\'')),
            ("F9", KeyCode::F(9)),
            ("Tab", KeyCode::BackTab),
            ("PageDown", KeyCode::PageDown),
        ] {
            assert_eq!(press(&mut firing_with(name, Keyboard::PressesOnly), code, 0), [down(0, Input::FIRE)], "{name}");
        }
    }

    #[test]
    fn a_key_that_the_terminal_cannot_report_gives_way_to_the_usual_one() {
        let shift = KeyCode::Modifier(ModifierKeyCode::RightShift);
        assert_eq!(press(&mut firing_with("ShiftRight", Keyboard::Kitty), shift, 0), [down(0, Input::FIRE)]);
        assert_eq!(firing_with("ShiftRight", Keyboard::PressesOnly).describe(0), "Arrows + Space");
        assert_eq!(firing_with("BrowserBack", Keyboard::Kitty).describe(0), "Arrows + Space");
    }
}
