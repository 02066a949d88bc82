//! Shows how much room the copies of replaced files take, and deletes them.

use crate::base::replaced::{self, Size};
use crate::base::task::{Task, Wake};
use crate::base::words::{counted, size_text};
use crate::ui::theme::colours;
use crate::ui::widgets::choices;
use anyhow::Result;
use egui::{Label, RichText, Ui};
use std::path::PathBuf;

pub struct Replaced {
    /// Tankyard's own folder.
    home: PathBuf,
    wake: Wake,
    measuring: Option<Task<Result<Size>>>,
    size: Option<Result<Size>>,
    /// Whether the designer is being asked to confirm the deletion.
    confirming: bool,
}

impl Replaced {
    pub fn new(home: PathBuf, wake: Wake) -> Self {
        let mut dialog = Self { home, wake, measuring: None, size: None, confirming: false };
        dialog.measure(false);
        dialog
    }

    fn measure(&mut self, empty_first: bool) {
        let home = self.home.clone();
        (self.size, self.confirming) = (None, false);
        self.measuring = Some(Task::start(&self.wake, move |_| {
            if empty_first {
                replaced::empty(&home)?;
            }
            Ok(replaced::size(&home))
        }));
    }

    pub fn show(&mut self, ui: &mut Ui) -> bool {
        self.size = Task::finished(&mut self.measuring).or(self.size.take());
        ui.heading("Replaced files");
        ui.label("Before Tankyard writes over a file that may be someone's work, it keeps a copy in this folder:");
        let folder = replaced::folder(&self.home).display().to_string();
        ui.add(Label::new(RichText::new(folder).weak()).selectable(true).wrap());
        match &self.size {
            None => ui.weak("Measuring…"),
            Some(Ok(Size { files: 0, .. })) => ui.strong("It is empty."),
            Some(Ok(size)) => {
                ui.strong(format!("It holds {}, {}.", counted(size.files, "file"), size_text(size.bytes)))
            }
            Some(Err(error)) => ui.colored_label(colours(ui).error, format!("{error:#}")),
        };
        if self.confirming {
            ui.colored_label(colours(ui).warning, "Deleted copies cannot be brought back.");
        }
        let labels: &[&str] = match self.size {
            _ if self.confirming => &["Keep them", "Delete them all"],
            Some(Ok(Size { files: 1.., .. })) => &["Close", "Empty the folder…"],
            _ => &["Close"],
        };
        match choices(ui, labels) {
            Some(0) => return false,
            Some(_) if self.confirming => self.measure(true),
            Some(_) => self.confirming = true,
            None => {}
        }
        true
    }
}
