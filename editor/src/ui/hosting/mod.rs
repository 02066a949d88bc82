//! Playing by a link: hosting from the editor, and a guest's window.

#[cfg(not(feature = "net"))]
mod absent;
#[cfg(feature = "net")]
mod guest;
#[cfg(feature = "net")]
mod host;
#[cfg(feature = "net")]
mod room;

#[cfg(not(feature = "net"))]
pub use absent::Hosting;
#[cfg(feature = "net")]
pub use {guest::Guest, host::Hosting};
