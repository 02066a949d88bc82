//! Offers the work that crashed editors left.

use crate::base::words::{ago, counted};
use crate::edit::workspace::recovery::Orphan;
use crate::ui::actions::{Action, FileAction, Intent};
use crate::ui::commands::Commands;
use crate::ui::theme;
use crate::ui::topic::Topic;
use crate::ui::widgets::{enter_pressed, primary};
use egui::{Align, Label, Layout, RichText, ScrollArea, Ui};

pub struct Recover {
    /// The newest first.
    orphans: Vec<Orphan>,
}

enum Answer {
    Recover,
    Delete,
}

impl Recover {
    pub fn new(orphans: Vec<Orphan>) -> Self {
        Self { orphans }
    }

    pub fn show(&mut self, ui: &mut Ui, commands: &mut Commands) -> bool {
        ui.heading("Recover unsaved work");
        ui.label("Tankyard did not close properly, and kept what was not saved.");
        // Enter takes the newest copy, unless Tab has gone to a button.
        let enter = enter_pressed(ui) && ui.memory(|memory| memory.focused().is_none());
        let mut answer = enter.then_some((0, Answer::Recover));
        ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
            for (index, orphan) in self.orphans.iter().enumerate() {
                if let Some(given) = theme::card_frame(ui).show(ui, |ui| row(ui, orphan)).inner {
                    answer = Some((index, given));
                }
            }
        });
        ui.add_space(theme::GAP);
        let later =
            ui.button("Decide later").on_hover_text("The copies stay, under File, Recover unsaved work.").clicked();
        match answer {
            Some((index, Answer::Recover)) => {
                commands.ask(FileAction::Leave(Intent::Recover(Box::new(self.orphans.remove(index)))));
                let waiting = (!self.orphans.is_empty())
                    .then(|| "More unsaved work is waiting under File, Recover unsaved work.".to_owned());
                commands.ask(Action::Warn(Topic::WaitingRecovery, waiting.into_iter().collect()));
                return false;
            }
            Some((index, Answer::Delete)) => self.orphans.remove(index).discard(),
            None => {}
        }
        !later && !self.orphans.is_empty()
    }
}

fn row(ui: &mut Ui, orphan: &Orphan) -> Option<Answer> {
    let size = egui::vec2(ui.available_width(), 40.0);
    let row = ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        let recover = ui.add(primary(None, "Recover")).clicked().then_some(Answer::Recover);
        let delete = ui.button("Delete copy").clicked().then_some(Answer::Delete);
        ui.with_layout(Layout::top_down(Align::Min), |ui| {
            let place = orphan.home().path().map_or("Never saved".to_owned(), |path| path.display().to_string());
            let age = orphan.age().map_or(String::new(), |age| format!(", {}", ago(age)));
            let levels = match orphan.levels().count() {
                0 => "the project's settings".to_owned(),
                count => counted(count, "level"),
            };
            ui.add(Label::new(format!("{}: changes to {levels}{age}", orphan.title())).truncate());
            ui.add(Label::new(RichText::new(place).small().weak()).truncate());
        });
        recover.or(delete)
    });
    row.inner
}
