//! Turns Ctrl+C and a request to end into a flag, so that a command can tidy up first.

use signal_hook::consts::TERM_SIGNALS;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    pub fn watch() -> std::io::Result<Self> {
        let raised = Arc::default();
        for &signal in TERM_SIGNALS {
            // A second signal ends a process that is stuck.
            signal_hook::flag::register_conditional_default(signal, Arc::clone(&raised))?;
            signal_hook::flag::register(signal, Arc::clone(&raised))?;
        }
        Ok(Self(raised))
    }

    /// Also heeds a hang-up. A server does not, since that would undo `nohup`.
    pub fn or_hang_up(self) -> std::io::Result<Self> {
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGHUP, self.0.clone())?;
        Ok(self)
    }

    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
