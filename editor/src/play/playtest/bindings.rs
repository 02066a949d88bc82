//! Which keys drive which seat. Keys are named by their place on a US keyboard, whatever the layout.

use serde::{Deserialize, Serialize};
use tankyard_runtime::{Input, MAX_SEATS};

/// Each seat's keys, in the order of [`Input::BUTTONS`]. An empty name is no key.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bindings([[String; 5]; MAX_SEATS]);

/// Ready-made sets of keys, which are also the four seats' defaults.
pub const PRESETS: [(&str, [&str; 5]); MAX_SEATS] = [
    ("Arrows", ["Up", "Left", "Down", "Right", "Space"]),
    ("WASD", ["W", "A", "S", "D", "F"]),
    ("IJKL", ["I", "J", "K", "L", "H"]),
    ("8-4-2-6", ["8", "4", "2", "6", "0"]),
];

impl Default for Bindings {
    fn default() -> Self {
        Self(PRESETS.map(|(_, keys)| keys.map(String::from)))
    }
}

impl Bindings {
    pub fn keys(&self, seat: usize) -> &[String; 5] {
        &self.0[seat]
    }

    fn place_of(&self, key: &str) -> Option<(usize, usize)> {
        self.0.iter().enumerate().find_map(|(seat, keys)| Some((seat, keys.iter().position(|own| own == key)?)))
    }

    /// The seat and the button that `key` works.
    pub fn find(&self, key: &str) -> Option<(usize, Input)> {
        self.place_of(key).map(|(seat, button)| (seat, Input::BUTTONS[button].0))
    }

    /// Binds `key`. A button that had it gets the old key in exchange, so no key does two things.
    pub fn bind(&mut self, seat: usize, button: usize, key: &str) {
        let holder = self.place_of(key);
        let old = std::mem::replace(&mut self.0[seat][button], key.to_owned());
        if let Some((seat, button)) = holder {
            self.0[seat][button] = old;
        }
    }

    pub fn use_preset(&mut self, seat: usize, keys: [&str; 5]) {
        for (button, key) in keys.iter().enumerate() {
            self.bind(seat, button, key);
        }
    }
}
