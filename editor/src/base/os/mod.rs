//! All code that is for one operating system. The rest of the editor is the same everywhere.
//!
//! `.ci/checks/platforms.sh` type-checks this folder alone for Windows and macOS, with Rust 1.96. So it
//! uses nothing newer, no other module, and only the crates in the manifest's `[target]` tables.

pub mod console;
pub mod disk;
pub mod files;
mod interrupt;
pub mod launch;
pub mod menu;
pub mod shell;

pub use interrupt::Interrupt;
