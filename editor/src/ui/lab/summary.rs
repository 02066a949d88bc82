//! The lab's results in brief, for when its tabs are closed.

use super::tone::{Tone, count};
use crate::edit::commands::LabCommand;
use crate::edit::lab::Results;
use crate::ui::commands::Commands;
use crate::ui::icons::Icon;
use crate::ui::meters::{self, STALE};
use crate::ui::theme::{self, GAP, colours};
use crate::ui::widgets;
use egui::{Align, Align2, Button, Color32, FontId, Frame, Layout, Panel, Rect, RichText, Ui, vec2};
use std::sync::Arc;
use tankyard_runtime::Skill;

/// The count of problems and the bots' win rate, right to left in the status bar.
pub fn status_items(ui: &mut Ui, results: Results, commands: &mut Commands) {
    if let Some((rating, fresh)) = results.rating() {
        let text = meters::verdict(&rating.setup.map, rating.overall.wins());
        let colour = colours(ui).dim.gamma_multiply(if fresh { 1.0 } else { STALE });
        status_button(ui, commands, LabCommand::Balance, Icon::Bot, &text, colour);
    }
    if let Some((found, _)) = results.findings() {
        let tone = Tone::worst(found);
        let colour = if tone == Tone::Fine { colours(ui).dim } else { tone.colour(ui) };
        status_button(ui, commands, LabCommand::Checks, tone.icon(), &count(found), colour);
    }
}

fn status_button(ui: &mut Ui, commands: &mut Commands, command: LabCommand, icon: Icon, text: &str, colour: Color32) {
    let icon = RichText::new(icon.unicode()).font(theme::icon_font(13.0)).color(colour);
    let button = Button::new((icon, RichText::new(text).size(12.0).color(colour))).frame(false);
    commands.control(ui, command, |ui| ui.add(button).accessible_name(text));
    ui.add_space(GAP);
}

/// The foot of the Level tab. Its height never changes, so the form above it stays put.
pub fn win_rates(ui: &mut Ui, results: Results, commands: &mut Commands) {
    if !results.settings.bots {
        return;
    }
    Panel::bottom("lab summary").exact_size(124.0).resizable(false).frame(Frame::NONE).show(ui, |ui| {
        let contest = results.map().is_contest();
        meters::heading(ui, if contest { "How often player 1's bot wins" } else { "How often bots win" });
        let (rating, fresh) = results.rating().unzip();
        ui.scope(|ui| {
            ui.multiply_opacity(if fresh == Some(true) { 1.0 } else { STALE });
            for &skill in Skill::ALL {
                meters::row(ui, &format!("{skill:?}"), meters::wins(rating.map(Arc::as_ref), Some(skill)), None);
            }
        });
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let more = Button::new(RichText::new("More").size(12.0).color(colours(ui).accent)).frame(false);
            commands.control(ui, LabCommand::Balance, |ui| ui.add(more));
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.label(RichText::new(results.bots_state().0).size(12.0).weak())
            });
        });
    });
}

/// The number of problems, on the corner of the tab at `tab`.
pub fn checks_badge(ui: &Ui, tab: Rect, results: Results) {
    let Some((found, _)) = results.findings().filter(|(found, _)| !found.problems.is_empty()) else { return };
    let (at, count) = (tab.right_top() + vec2(-6.0, 0.0), found.problems.len().min(99));
    ui.painter().circle(at, 8.0, Tone::worst(found).colour(ui), (1.0, colours(ui).panel));
    ui.painter().text(at, Align2::CENTER_CENTER, count, FontId::proportional(10.5), colours(ui).field);
}

/// Marks the card of `file` if that level has errors, and gives words for them.
pub fn card_mark(ui: &Ui, card: Rect, file: &str, results: Results) -> Option<String> {
    let found = results.checks.of(file).filter(|found| found.errors() > 0)?;
    let (tone, at) = (Tone::worst(found), card.right_top() + vec2(-14.0, 14.0));
    widgets::paint_icon(ui.painter(), at, tone.icon(), 14.0, tone.colour(ui));
    Some(count(found))
}
