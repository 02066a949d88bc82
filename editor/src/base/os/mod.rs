//! All code that is for one operating system.

pub mod files;
