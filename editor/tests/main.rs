//! The editor's tests, in one binary so that they link once.

mod common;

mod balance;
mod campaign;
mod atlas;
mod campaign;
mod check;
mod check_properties;
mod formats;
mod generate;
mod new;
#[cfg(feature = "gui")]
mod window;
mod pack;
mod render;
mod watch;
