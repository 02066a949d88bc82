//! Playing in a terminal, alone or in someone's room. Both draw a [`View`](crate::play::net::view::View),
//! so this knows no rule of the game either.

mod console;
mod field;
mod interrupt;
mod join;
mod keys;
mod layout;
mod play;

pub use interrupt::Interrupt;
pub use join::join;
pub use play::play;
