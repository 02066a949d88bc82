//! Turns every request to end into a flag, so that a command can save its work first.

use std::io::Result;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

static RAISED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Raised by Ctrl+C, by `kill`, and by the terminal closing. A second Ctrl+C ends a process that is stuck.
pub struct Interrupt(());

impl Interrupt {
    pub fn watch() -> Result<Self> {
        register().map(Self)
    }

    pub fn is_raised(&self) -> bool {
        RAISED.load(Ordering::Relaxed)
    }
}

#[cfg(unix)]
fn register() -> Result<()> {
    use signal_hook::consts::{SIGHUP, TERM_SIGNALS};
    use signal_hook::flag;

    // A hang-up does not count as a first request: logging out sends it together with SIGTERM.
    let asked_before = Arc::default();
    for &signal in TERM_SIGNALS {
        flag::register_conditional_default(signal, Arc::clone(&asked_before))?;
        flag::register(signal, Arc::clone(&asked_before))?;
        flag::register(signal, RAISED.clone())?;
    }
    // `nohup` ignores the signal on the program's behalf, and a handler would undo that.
    if !is_ignored(SIGHUP) {
        flag::register(SIGHUP, RAISED.clone())?;
    }
    Ok(())
}

#[cfg(unix)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with a null new action the call only fills in the old one.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(windows)]
fn register() -> Result<()> {
    use windows_sys::Win32::System::Console::{CTRL_CLOSE_EVENT, SetConsoleCtrlHandler};
    use windows_sys::core::BOOL;

    /// Runs on a new thread. Giving 0 leaves the event to the default handler, which ends the process.
    extern "system" fn handle(event: u32) -> BOOL {
        let was_raised = RAISED.swap(true, Ordering::Relaxed);
        if event == CTRL_CLOSE_EVENT {
            // Windows ends the process as soon as this returns, and otherwise after five seconds.
            std::thread::sleep(std::time::Duration::from_secs(5));
        }
        BOOL::from(!was_raised)
    }

    // SAFETY: the handler has the signature that Windows expects, and lives as long as the process.
    match unsafe { SetConsoleCtrlHandler(Some(handle), 1) } {
        0 => Err(std::io::Error::last_os_error()),
        _ => Ok(()),
    }
}
