//! The rules of the game, each played out on a small map through the public API.

#[cfg(feature = "arcade")]
mod arcade;
mod arena;
mod bot;
mod campaign;
mod driving;
mod ending;
mod enemies;
mod faults;
mod flow;
mod input;
mod live;
mod manual;
mod pickups;
mod properties;
mod random;
mod replay;
mod seats;
mod shooting;
