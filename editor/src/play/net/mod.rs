//! Playing together. One [`Server`] runs every match, and clients only send keys and draw.
//!
//! [`room`] holds the logic and knows no socket or clock, [`server`] gives it both, and [`client`]
//! is the other end for the window and the terminal. `docs/protocol.md` describes what they say.

pub mod client;
pub mod frame;
pub mod limits;
pub mod link;
pub mod protocol;
pub mod recordings;
pub mod room;
pub mod server;
mod varint;
pub mod view;

pub use client::Client;
pub use link::Link;
pub use room::Room;
pub use server::Server;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks `mutex`. A panic elsewhere must not take the editor and its unsaved map with it.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// 100 random bits as 20 characters that cannot be misread.
fn secret() -> String {
    let mut bytes = [0; 20];
    getrandom::fill(&mut bytes).expect("the system has a source of randomness");
    bytes.iter().map(|byte| char::from(b"0123456789abcdefghjkmnpqrstvwxyz"[usize::from(byte % 32)])).collect()
}
