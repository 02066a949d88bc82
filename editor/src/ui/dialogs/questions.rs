//! The questions that stand between the designer and lost work.

use super::Dialog;
use crate::base::words::{ago, counted};
use crate::edit::workspace::recovery::Orphan;
use crate::ui::files::Intent;
use crate::ui::widgets::{choices, enter_pressed, primary};
use crate::ui::{App, theme};
use egui::{Align, Label, Layout, RichText, ScrollArea, Ui};

impl App {
    pub(super) fn ask_unsaved(&mut self, ui: &mut Ui, intent: Intent) -> Option<Dialog> {
        ui.heading("Save your changes?");
        ui.label(format!("{} has changes that are not saved.", self.editor.workspace.title()));
        match choices(ui, &["Save changes", "Cancel", "Discard changes"]) {
            Some(0) => self.save(Some(intent)),
            Some(1) => {}
            Some(_) => self.proceed(intent),
            None => return Some(Dialog::Unsaved(intent)),
        }
        None
    }

    pub(super) fn ask_conflict(&mut self, ui: &mut Ui, then: Option<Intent>) -> Option<Dialog> {
        let Some(file) = self.editor.workspace.conflicts().into_iter().next() else {
            self.save(then);
            return None;
        };
        ui.heading("This file has changed on disk");
        ui.label(format!("{file} has a change that the version here lacks. Overwriting it loses that change. Loading it replaces this version, which Undo brings back."));
        match choices(ui, &["Cancel", "Overwrite", "Load from disk"]) {
            Some(0) => None,
            Some(1) => self.resolve(&file, true).then_some(Dialog::Conflict(then)),
            // The designer's own change is now only in the history, so nothing goes on to drop that.
            Some(_) => self.resolve(&file, false).then_some(Dialog::Conflict(None)),
            None => Some(Dialog::Conflict(then)),
        }
    }

    pub(super) fn ask_recover(&mut self, ui: &mut Ui, mut orphans: Vec<Orphan>) -> Option<Dialog> {
        ui.heading("Recover unsaved work");
        ui.label("Tankyard did not close properly, and kept what was not saved.");
        // Enter takes the newest copy, unless Tab has gone to a button.
        let enter = enter_pressed(ui) && ui.memory(|memory| memory.focused().is_none());
        let mut answer = enter.then_some((0, true));
        ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
            for (index, orphan) in orphans.iter().enumerate() {
                theme::card_frame(ui).show(ui, |ui| {
                    ui.allocate_ui_with_layout(
                        egui::vec2(ui.available_width(), 40.0),
                        Layout::right_to_left(Align::Center),
                        |ui| {
                            answer = answer.or(ui.add(primary(None, "Recover")).clicked().then_some((index, true)));
                            answer = answer.or(ui.button("Delete copy").clicked().then_some((index, false)));
                            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                                let place = orphan
                                    .home()
                                    .path()
                                    .map_or("Never saved".to_owned(), |path| path.display().to_string());
                                let age = orphan.age().map_or(String::new(), |age| format!(", {}", ago(age)));
                                let levels = match orphan.levels().count() {
                                    0 => "the project's settings".to_owned(),
                                    count => counted(count, "level"),
                                };
                                ui.add(Label::new(format!("{}: changes to {levels}{age}", orphan.title())).truncate());
                                ui.add(Label::new(RichText::new(place).small().weak()).truncate());
                            });
                        },
                    );
                });
            }
        });
        ui.add_space(theme::GAP);
        let later =
            ui.button("Decide later").on_hover_text("The copies stay, under File, Recover unsaved work.").clicked();
        match answer {
            Some((index, true)) => {
                self.guard(Intent::Recover(Box::new(orphans.remove(index))));
                let waiting = (!orphans.is_empty())
                    .then(|| "More unsaved work is waiting under File, Recover unsaved work.".to_owned());
                self.notices.warn("More recovery", waiting.into_iter().collect());
                return None;
            }
            Some((index, false)) => orphans.remove(index).discard(),
            None => {}
        }
        (!later && !orphans.is_empty()).then_some(Dialog::Recover(orphans))
    }
}
