//! What every other layer needs: files, watching, progress and wording.

pub mod home;
pub mod os;
pub mod progress;
pub mod replaced;
pub mod store;
pub mod task;
pub mod watch;
pub mod words;
