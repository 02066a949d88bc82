//! Matches in real time: in the window, in a terminal and over the network.

pub mod full_game;
#[cfg(feature = "net")]
pub mod net;
pub mod playtest;
pub mod status;
#[cfg(feature = "terminal")]
pub mod terminal;
