//! The window. Widgets queue [`Command`](crate::edit::commands::Command)s, and [`App`] runs them in one place.

mod actions;
mod app;
mod assets;
mod canvas;
mod dialogs;
mod disk;
mod exports;
mod files;
mod host;
mod icons;
mod imports;
mod jobs;
mod join;
mod keys;
mod lab;
mod lists;
mod notices;
mod painter;
mod panels;
mod play;
mod room;
mod task;
mod theme;
mod widgets;
mod window;

pub use app::{App, Host};
pub use join::Guest;
pub use window::{edit, join, play};
