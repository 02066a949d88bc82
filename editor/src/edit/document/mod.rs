//! An open file with its history, and the states of a level that such a history holds.

mod clip;
mod clip_text;
mod file;
mod history;
mod snapshot;
mod stamp;

pub use clip::{Clip, Flip};
pub use file::{Bytes, Conflict, Content, Document};
pub use history::{History, Step, Undoable};
pub use snapshot::{Selection, Snapshot};
