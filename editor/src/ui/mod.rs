//! The window. Each panel, view and dialog is a type that owns its state, borrows what it shows, and
//! asks for changes as [`Action`](actions::Action)s. [`App`] wires them together and orders the frame.

mod actions;
mod app;
mod assets;
mod badges;
mod canvas;
mod commands;
mod dialogs;
mod disk;
mod file_banners;
mod flows;
mod hosting;
mod icons;
mod jobs;
mod keys;
mod lab;
mod lists;
mod meters;
mod notices;
mod painter;
mod panels;
mod picker;
mod play;
mod shell;
mod skin_loader;
mod theme;
mod time_field;
mod topic;
mod widgets;
mod window;

pub use app::{App, Host};
pub use window::{edit, play, watch};
#[cfg(feature = "net")]
pub use {hosting::Guest, window::join};
