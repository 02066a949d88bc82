//! The editor's tests, in one binary so that they link once.

mod common;

mod arcade;
mod atlas;
mod balance;
mod campaign;
mod check;
mod check_matches;
mod check_properties;
mod completions;
mod editing;
mod formats;
mod generate;
mod guard;
mod layers;
mod manual;
#[cfg(feature = "net")]
mod net;
mod new;
mod pack;
mod playtest;
mod project;
mod publish;
mod render;
mod replace;
mod run;
mod unsaved;
mod watch;
#[cfg(feature = "gui")]
mod window;
