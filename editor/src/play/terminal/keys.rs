//! Which buttons are down. Most terminals report no releases, only a key and then its repeats, and
//! they repeat only the last key pressed. So there a button counts as down for a while.

use crate::play::playtest::Bindings;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyEventKind};
use std::time::Duration;
use tankyard_runtime::Input;

/// How long one press drives.
const TAP: Duration = Duration::from_millis(200);
/// Longer than the gap between two repeats.
const REPEAT: Duration = Duration::from_millis(110);
/// Longer than the delay before a key's first repeat.
const DELAY: Duration = Duration::from_millis(700);

/// A seat's button going down or up.
pub type Change = (usize, Input, bool);

struct Held {
    seat: usize,
    button: Input,
    until: Duration,
}

pub struct Keys {
    pub bindings: Bindings,
    reports_releases: bool,
    held: Vec<Held>,
    /// The last key that came, which is the one that can repeat.
    last: Option<(usize, Input)>,
}

fn name(code: KeyCode) -> String {
    match code {
        KeyCode::Char(' ') => "Space".into(),
        KeyCode::Char(letter) => letter.to_uppercase().collect(),
        other => format!("{other:?}"),
    }
}

impl Keys {
    pub fn new(bindings: Bindings, reports_releases: bool) -> Self {
        Self { bindings, reports_releases, held: Vec::new(), last: None }
    }

    /// The keys of `seat` in a few words.
    pub fn describe(&self, seat: usize) -> String {
        let [moves @ .., fire] = self.bindings.keys(seat);
        let moves = if moves == &["Up", "Left", "Down", "Right"] { "Arrows".into() } else { moves.concat() };
        format!("{moves} + {fire}")
    }

    /// What `key` changes at the time `now`, or `None` if it is nobody's.
    pub fn handle(&mut self, key: KeyEvent, now: Duration) -> Option<Vec<Change>> {
        let (seat, button) = self.bindings.find(&name(key.code))?;
        let is_it = |held: &Held| (held.seat, held.button) == (seat, button);
        if key.kind == KeyEventKind::Release {
            return Some(self.release(is_it));
        }
        let mut changes = Vec::new();
        let mut until = Duration::MAX;
        if !self.reports_releases {
            let (drives, repeats) = (button.direction().is_some(), self.last == Some((seat, button)));
            changes =
                self.release(|held| drives && held.seat == seat && held.button.direction().is_some() && !is_it(held));
            // This key has silenced the others, so they may well be down still.
            for held in self.held.iter_mut().filter(|held| held.button.direction().is_some() && !is_it(held)) {
                held.until = now + if repeats { REPEAT } else { DELAY };
            }
            until = now + if drives && !(repeats && self.held.iter().any(is_it)) { TAP } else { REPEAT };
        }
        self.last = Some((seat, button));
        match self.held.iter_mut().find(|held| is_it(held)) {
            Some(held) => held.until = until,
            None => {
                self.held.push(Held { seat, button, until });
                changes.push((seat, button, true));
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
        self.held.extract_if(.., |held| which(held)).map(|held| (held.seat, held.button, false)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ms(count: u64) -> Duration {
        Duration::from_millis(count)
    }

    fn press(keys: &mut Keys, code: KeyCode, at: u64) -> Vec<Change> {
        [keys.expire(ms(at)), keys.handle(code.into(), ms(at)).unwrap()].concat()
    }

    #[test]
    fn without_releases_a_tap_ends_and_repeats_hold() {
        let mut keys = Keys::new(Bindings::default(), false);
        assert_eq!(press(&mut keys, KeyCode::Up, 0), [(0, Input::UP, true)]);
        (1..30).for_each(|repeat| assert_eq!(press(&mut keys, KeyCode::Up, repeat * 40), []));
        assert_eq!(press(&mut keys, KeyCode::Left, 1200), [(0, Input::UP, false), (0, Input::LEFT, true)]);
        assert_eq!(keys.expire(ms(1399)), []);
        assert_eq!(keys.expire(ms(1400)), [(0, Input::LEFT, false)]);
    }

    #[test]
    fn without_releases_one_players_key_does_not_stop_the_other() {
        let mut keys = Keys::new(Bindings::default(), false);
        press(&mut keys, KeyCode::Up, 0);
        assert_eq!(press(&mut keys, KeyCode::Char('d'), 100), [(1, Input::RIGHT, true)]);
        let repeats: Vec<_> = (0..50).flat_map(|n| press(&mut keys, KeyCode::Char('D'), 600 + n * 40)).collect();
        assert!(repeats.iter().all(|&(seat, ..)| seat == 1), "{repeats:?}");
        assert_eq!(keys.expire(ms(2700)).len(), 2);
    }

    #[test]
    fn with_releases_a_key_is_down_until_it_is_up() {
        let mut keys = Keys::new(Bindings::default(), true);
        press(&mut keys, KeyCode::Up, 0);
        assert_eq!(press(&mut keys, KeyCode::Left, 9000), [(0, Input::LEFT, true)]);
        let release = KeyEvent { kind: KeyEventKind::Release, ..KeyCode::Up.into() };
        assert_eq!(keys.handle(release, ms(9001)).unwrap(), [(0, Input::UP, false)]);
    }
}
