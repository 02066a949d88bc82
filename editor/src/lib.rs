//! The Tankyard editor: everything behind the window and the command line, which call the same
//! functions. Only `ui` knows egui. Games depend on `tankyard-runtime` instead.

pub mod analysis;
pub mod base;
pub mod cli;
pub mod edit;
pub mod files;
pub mod graphics;
pub mod play;
#[cfg(feature = "gui")]
pub mod ui;

/// Runs the manual's Rust sample as a test.
#[cfg(doctest)]
#[doc = include_str!("../../docs/runtime.md")]
struct Manual;
