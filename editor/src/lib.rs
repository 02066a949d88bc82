//! The Tankyard editor: everything behind the window and the command line, which call the same
//! functions. Only `ui` knows egui. Games depend on `tankyard-runtime` instead.

pub mod art;
pub mod atlas;
pub mod balance;
pub mod check;
pub mod cli;
pub mod commands;
pub mod document;
pub mod editor;
pub mod encode;
pub mod export;
pub mod formats;
pub mod generate;
pub mod lab;
pub mod net;
pub mod playtest;
pub mod progress;
pub mod project;
pub mod render;
pub mod settings;
pub mod source;
pub mod starter;
pub mod store;
pub mod terminal;
pub mod tools;
#[cfg(feature = "gui")]
pub mod ui;
pub mod watch;
pub mod words;
pub mod workspace;

/// Runs the manual's Rust sample as a test.
#[cfg(doctest)]
#[doc = include_str!("../../docs/runtime.md")]
struct Manual;
