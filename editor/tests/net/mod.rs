//! Playing together: rooms on a fake clock, then the server on loopback.

mod commands;
mod room;
mod server;

use tankyard::graphics::art::Art;
use tankyard::play::net::Room;
use tankyard::play::net::room::Look;
use tankyard_runtime::{Level, Map};

/// Four players who face up from the bottom row of an open field.
pub fn level(mode: &str) -> Level {
    let spawns = [0, 2, 4, 6].map(|x| format!("(kind: Player, at: ({x}, 7))")).join(",");
    let text = format!("Map(format: 1, mode: {mode}, tiles: {:?}, spawns: [{spawns}])", ["........"; 8]);
    Level::new("field.ron", Map::from_ron(&text).unwrap(), &Default::default())
}

pub fn look() -> Look {
    static LOOK: std::sync::LazyLock<Look> = std::sync::LazyLock::new(|| Look::of(&Art::builtin()));
    LOOK.clone()
}

pub fn room(mode: &str) -> Room {
    Room::of_level(&level(mode), look())
}

/// Waits for something that happens on another thread.
#[track_caller]
pub fn eventually(mut done: impl FnMut() -> bool) {
    let is_done = (0..4000).any(|_| done() || (std::thread::sleep(std::time::Duration::from_millis(5)), false).1);
    assert!(is_done, "it never happened");
}
