//! The lab's results in brief, for when its tabs are closed.

use super::checks::{self, Tone};
use super::meters::{self, STALE};
use crate::edit::commands::{Command, LabCommand};
use crate::ui::App;
use crate::ui::icons::Icon;
use crate::ui::theme::{self, GAP, colours};
use egui::{Align, Button, Color32, Frame, Layout, Panel, RichText, Ui};
use tankyard_runtime::Skill;

impl App {
    /// The count of problems and the bots' win rate, right to left in the status bar.
    pub(in crate::ui) fn lab_status(&mut self, ui: &mut Ui) {
        if self.editor.play.is_some() {
            return;
        }
        if let Some((rating, fresh)) = self.rating() {
            let text = meters::verdict(&rating.setup.map, rating.overall.wins());
            let colour = colours(ui).dim.gamma_multiply(if fresh { 1.0 } else { STALE });
            self.status_button(ui, LabCommand::Balance, Icon::Bot, &text, colour);
        }
        if let Some((found, _)) = self.findings() {
            let tone = Tone::worst(&found);
            let colour = if tone == Tone::Fine { colours(ui).dim } else { tone.colour(ui) };
            self.status_button(ui, LabCommand::Checks, tone.icon(), &checks::count(&found), colour);
        }
    }

    fn status_button(&mut self, ui: &mut Ui, command: LabCommand, icon: Icon, text: &str, colour: Color32) {
        let icon = RichText::new(icon.unicode()).font(theme::icon_font(13.0)).color(colour);
        let button = Button::new((icon, RichText::new(text).size(12.0).color(colour))).frame(false);
        self.control(ui, Command::Lab(command), |_, ui| ui.add(button).accessible_name(text));
        ui.add_space(GAP);
    }

    /// The foot of the Level tab. Its height never changes, so the form above it stays put.
    pub(in crate::ui) fn lab_summary(&mut self, ui: &mut Ui) {
        if !self.settings.bots {
            return;
        }
        Panel::bottom("lab summary").exact_size(124.0).resizable(false).frame(Frame::NONE).show(ui, |ui| {
            let contest = self.editor.workspace.map().is_contest();
            meters::heading(ui, if contest { "How often player 1's bot wins" } else { "How often bots win" });
            let (rating, fresh) = self.rating().unzip();
            ui.scope(|ui| {
                ui.multiply_opacity(if fresh == Some(true) { 1.0 } else { STALE });
                for &skill in Skill::ALL {
                    meters::row(ui, &format!("{skill:?}"), meters::wins(rating.as_deref(), Some(skill)), None);
                }
            });
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let more = Button::new(RichText::new("More").size(12.0).color(colours(ui).accent)).frame(false);
                self.control(ui, Command::Lab(LabCommand::Balance), |_, ui| ui.add(more));
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.label(RichText::new(self.bots_state().0).size(12.0).weak())
                });
            });
        });
    }
}
