//! Playing in a terminal, alone or in someone's room. Both draw a scene and its status, so this
//! module knows no rule of the game.

mod console;
mod field;
mod grid;
#[cfg(feature = "net")]
mod join;
mod key_names;
mod keys;
mod layout;
mod play;
mod text;

#[cfg(feature = "net")]
pub use join::join;
pub use play::play;
