//! Asks for a path: with the desktop's dialog where there is one, and with a built-in one elsewhere.

mod browser;
mod request;

pub use request::{Answer, Pick, Request};

use crate::base::task::{Task, Wake};
use browser::Browser;
use egui::Ui;
use request::DesktopAnswer;

pub enum Picker {
    /// The desktop's dialog is open, on another thread. The window stays drawn behind it.
    Desktop(Request, Task<DesktopAnswer>),
    BuiltIn(Browser),
}

impl Picker {
    /// With `desktop`, it tries the desktop's dialog first.
    pub fn new(request: Request, desktop: Option<&Wake>) -> Self {
        let Some(wake) = desktop else { return Self::BuiltIn(Browser::new(request)) };
        let asked = request.clone();
        Self::Desktop(request, Task::start(wake, move |_| asked.ask_desktop()))
    }

    /// Draws the dialog, and gives its answer once there is one.
    pub fn show(&mut self, ui: &mut Ui) -> Option<Answer> {
        let (request, task) = match self {
            Self::BuiltIn(browser) => return browser.show(ui),
            Self::Desktop(request, task) => (request, task),
        };
        match task.poll().or_else(|| task.is_done().then(|| DesktopAnswer::UseBuiltIn(request.clone()))) {
            Some(DesktopAnswer::Given(answer)) => Some(answer),
            Some(DesktopAnswer::UseBuiltIn(request)) => {
                *self = Self::BuiltIn(Browser::new(request));
                self.show(ui)
            }
            None => {
                ui.heading(request.title);
                ui.label("Choose in the file dialog that has opened.");
                ui.button("Cancel").clicked().then_some(Answer::Cancelled)
            }
        }
    }
}
