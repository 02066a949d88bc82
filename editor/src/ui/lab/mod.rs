//! The lab in the window: the Checks and Balance tabs, and their marks on the map.

mod balance;
mod checks;
mod curve;
mod legend;
mod marks;
pub mod summary;
mod tone;

pub use balance::{BalanceTab, watch_loss};
pub use checks::ChecksTab;
pub use legend::{Key, Legend};
pub use marks::{Highlights, Marks};
