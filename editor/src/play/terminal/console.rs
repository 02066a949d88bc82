//! Takes the terminal over, and gives it back after an error, a panic or a signal too.

use super::grid::Grid;
use super::keys::Keyboard;
use crate::base::os::{self, Interrupt};
use anyhow::{Result, ensure};
use crossterm::event::{
    self, DisableFocusChange, EnableFocusChange, Event, KeyCode, KeyModifiers, KeyboardEnhancementFlags as Flags,
    PopKeyboardEnhancementFlags, PushKeyboardEnhancementFlags,
};
use crossterm::{cursor, execute, style, terminal};
use std::io::{BufWriter, IsTerminal, Stdout, stdout};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::time::Duration;

/// The pause between two pictures. Keys are handled as they come.
pub const FRAME: Duration = Duration::from_millis(25);

/// The kitty keyboard flags for chat, which leave it to the terminal to turn keys into text. Asking for releases
/// too would make older versions of kitty send Enter twice.
const TYPING: Flags = Flags::DISAMBIGUATE_ESCAPE_CODES;
/// The flags for play. Without the last one Enter, Tab and Backspace have no releases, and Shift no presses.
const PLAYING: Flags = TYPING.union(Flags::REPORT_EVENT_TYPES).union(Flags::REPORT_ALL_KEYS_AS_ESCAPE_CODES);

static TAKEN: AtomicBool = AtomicBool::new(false);
static ENHANCED: AtomicBool = AtomicBool::new(false);

pub struct Console {
    out: BufWriter<Stdout>,
    /// The picture that the terminal shows, and the one before it, whose memory the next one uses.
    shown: Grid,
    spare: Grid,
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
        let _ = execute!(
            stdout(),
            DisableFocusChange,
            style::SetAttribute(style::Attribute::Reset),
            terminal::LeaveAlternateScreen,
            cursor::Show
        );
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
        let mut console = Self {
            out: BufWriter::with_capacity(1 << 16, stdout()),
            shown: Grid::default(),
            spare: Grid::default(),
            keyboard: if os::console::REPORTS_KEY_RELEASES { Keyboard::WithReleases } else { Keyboard::PressesOnly },
            events,
            interrupt: Interrupt::watch()?,
        };
        // NO_COLOR is for decoration, and without its colours the map could not be seen.
        style::force_color_output(true);
        TAKEN.store(true, Ordering::Relaxed);
        terminal::enable_raw_mode()?;
        execute!(stdout(), terminal::EnterAlternateScreen, cursor::Hide, EnableFocusChange)?;
        if terminal::supports_keyboard_enhancement().unwrap_or(false) {
            ENHANCED.store(true, Ordering::Relaxed);
            execute!(stdout(), PushKeyboardEnhancementFlags(PLAYING))?;
            console.keyboard = Keyboard::Kitty;
        }
        // On its own thread, because crossterm's read never returns from a terminal that hung up.
        std::thread::spawn(move || while event::read().is_ok_and(|event| sender.send(event).is_ok()) {});
        Ok(console)
    }

    /// Shows the picture that `paint` draws on a blank grid of the terminal's size.
    pub fn draw(&mut self, paint: impl FnOnce(&mut Grid)) -> Result<()> {
        let (columns, rows) = terminal::size()?;
        self.spare.reset(columns, rows);
        paint(&mut self.spare);
        self.spare.send(&self.shown, &mut self.out)?;
        std::mem::swap(&mut self.shown, &mut self.spare);
        Ok(())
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
