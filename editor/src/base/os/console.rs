//! The console or terminal that the program was started in.

/// Whether every terminal of this system reports key releases, without being asked to.
pub const REPORTS_KEY_RELEASES: bool = cfg!(windows);

/// Whether the terminal shows 24-bit colour.
pub fn has_true_colour() -> bool {
    cfg!(windows) || matches!(std::env::var("COLORTERM").as_deref(), Ok("truecolor" | "24bit"))
}

/// Closes the console if it was opened for this program alone.
///
/// On Windows the binary is a console program, so that its commands print and shells wait for them.
/// Started from the desktop it gets a console of its own, which would stay open behind the window.
pub fn close_if_own() {
    #[cfg(windows)]
    windows::close_if_own();
}

/// Shows `error` in a message box if nobody could read it on stderr, because the program's own console
/// is closed already or closes when the program ends. It waits for a click, so it is not for batch commands.
pub fn show_if_unreadable(error: &str) {
    #[cfg(windows)]
    windows::show_if_unreadable(error);
    #[cfg(not(windows))]
    let _ = error;
}

#[cfg(windows)]
mod windows {
    use std::io::IsTerminal;
    use std::sync::atomic::{AtomicBool, Ordering};
    use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};
    use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONERROR, MessageBoxW};

    /// Whether stderr went to a console that has been closed.
    static LOST_STDERR: AtomicBool = AtomicBool::new(false);

    fn is_own() -> bool {
        let mut processes = [0; 2];
        // SAFETY: the pointer and the length are those of one live array.
        unsafe { GetConsoleProcessList(processes.as_mut_ptr(), processes.len() as u32) == 1 }
    }

    pub fn close_if_own() {
        if is_own() {
            LOST_STDERR.store(std::io::stderr().is_terminal(), Ordering::Relaxed);
            // SAFETY: the call takes no arguments.
            unsafe { FreeConsole() };
        }
    }

    pub fn show_if_unreadable(error: &str) {
        if LOST_STDERR.load(Ordering::Relaxed) || (is_own() && std::io::stderr().is_terminal()) {
            let [text, title] = [error, "Tankyard"].map(|text| text.encode_utf16().chain([0]).collect::<Vec<_>>());
            // SAFETY: both strings end in a zero and outlive the call. A null window means no owner.
            unsafe { MessageBoxW(std::ptr::null_mut(), text.as_ptr(), title.as_ptr(), MB_ICONERROR) };
        }
    }
}
