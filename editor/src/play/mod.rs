//! Matches in real time: in the window, in a terminal and over the network.

pub mod net;
pub mod playtest;
pub mod terminal;
