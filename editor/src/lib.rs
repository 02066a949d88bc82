//! The Tankyard editor: everything behind the window and the command line, which call the same
//! functions. Only [`ui`] knows egui. Games depend on `tankyard-runtime` instead.

pub mod balance;
pub mod check;
pub mod cli;
pub mod formats;
pub mod project;
pub mod starter;
pub mod store;
