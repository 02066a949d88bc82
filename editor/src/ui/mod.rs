//! The window. Widgets queue [`Command`](crate::commands::Command)s, and [`App`] runs them in one place.

mod actions;
mod app;
mod canvas;
mod dialogs;
mod disk;
mod files;
mod host;
mod icons;
mod join;
mod keys;
mod lab;
mod notices;
mod painter;
mod panels;
mod play;
mod room;
mod theme;
mod widgets;
mod window;

pub use app::{App, Host};
pub use join::Guest;
pub use window::{edit, join, play};
