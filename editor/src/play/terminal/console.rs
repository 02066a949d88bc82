//! Takes the terminal over, and gives it back after an error, a panic or a signal too.

use super::keys::Keyboard;
use crate::base::os::{self, Interrupt};
use anyhow::{Result, ensure};
use ratatui::crossterm::event::{
    self, DisableFocusChange, EnableFocusChange, Event, KeyCode, KeyModifiers, KeyboardEnhancementFlags as Flags,
    PopKeyboardEnhancementFlags, PushKeyboardEnhancementFlags,
};
use ratatui::crossterm::{cursor, execute, style, terminal};
use ratatui::prelude::CrosstermBackend;
use std::io::{BufWriter, IsTerminal, Stdout, stdout};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::time::Duration;

/// The pause between two pictures. Keys are handled as they come.
pub const FRAME: Duration = Duration::from_millis(25);

/// The kitty keyboard flags for chat. They leave it to the terminal to turn keys into text.
const TYPING: Flags = Flags::DISAMBIGUATE_ESCAPE_CODES.union(Flags::REPORT_EVENT_TYPES);
/// The flags for play. Without the last one Enter, Tab and Backspace have no releases, and Shift no presses.
const PLAYING: Flags = TYPING.union(Flags::REPORT_ALL_KEYS_AS_ESCAPE_CODES);

static TAKEN: AtomicBool = AtomicBool::new(false);
static ENHANCED: AtomicBool = AtomicBool::new(false);

pub struct Console {
    /// Never dropped: ratatui would print, and so panic, once the terminal has gone.
    pub terminal: std::mem::ManuallyDrop<ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
    pub keyboard: Keyboard,
    events: mpsc::Receiver<Event>,
    interrupt: Interrupt,
}

fn restore() {
    // Each step is worth trying, even where one before it fails.
    if TAKEN.swap(false, Ordering::Relaxed) {
        if ENHANCED.swap(false, Ordering::Relaxed) {
            let _ = execute!(stdout(), PopKeyboardEnhancementFlags);
        }
        let _ = execute!(stdout(), DisableFocusChange, style::ResetColor, terminal::LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}

impl Console {
    pub fn open() -> Result<Self> {
        ensure!(stdout().is_terminal(), "--terminal needs a terminal, and the output goes to a file or a pipe");
        let report = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
        let (sender, events) = mpsc::channel();
        let backend = CrosstermBackend::new(BufWriter::with_capacity(1 << 16, stdout()));
        let mut console = Self {
            terminal: std::mem::ManuallyDrop::new(ratatui::Terminal::new(backend)?),
            keyboard: if os::console::REPORTS_KEY_RELEASES { Keyboard::WithReleases } else { Keyboard::PressesOnly },
            events,
            interrupt: Interrupt::watch()?,
        };
        // NO_COLOR is for decoration, and without its colours the map could not be seen.
        style::force_color_output(true);
        TAKEN.store(true, Ordering::Relaxed);
        terminal::enable_raw_mode()?;
        execute!(
            stdout(),
            terminal::EnterAlternateScreen,
            terminal::Clear(terminal::ClearType::All),
            EnableFocusChange
        )?;
        if terminal::supports_keyboard_enhancement().unwrap_or(false) {
            ENHANCED.store(true, Ordering::Relaxed);
            execute!(stdout(), PushKeyboardEnhancementFlags(PLAYING))?;
            console.keyboard = Keyboard::Kitty;
        }
        // On its own thread, because crossterm's read never returns from a terminal that hung up.
        std::thread::spawn(move || while event::read().is_ok_and(|event| sender.send(event).is_ok()) {});
        Ok(console)
    }

    /// Switches the keyboard between typing text and playing.
    #[cfg(feature = "net")]
    pub fn set_typing(&self, typing: bool) -> Result<()> {
        if self.keyboard == Keyboard::Kitty {
            let flags = if typing { TYPING } else { PLAYING };
            execute!(stdout(), PopKeyboardEnhancementFlags, PushKeyboardEnhancementFlags(flags))?;
        }
        Ok(())
    }

    /// Waits up to a frame for events. Gives `None` when it is time to end.
    pub fn events(&self) -> Option<Vec<Event>> {
        let first = match self.events.recv_timeout(FRAME) {
            Err(mpsc::RecvTimeoutError::Disconnected) => return None,
            first => first.ok(),
        };
        let events: Vec<_> = first.into_iter().chain(self.events.try_iter()).collect();
        let mut keys = events.iter().filter_map(Event::as_key_press_event);
        let quit = keys.any(|key| key.code == KeyCode::Char('c') && key.modifiers.contains(KeyModifiers::CONTROL));
        (!quit && !self.interrupt.is_raised()).then_some(events)
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        restore();
    }
}
