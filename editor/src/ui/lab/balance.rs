//! The Balance tab: what the bots make of the open level.

use super::meters::{self, STALE, UNPLAYED};
use crate::analysis::balance::{CAVEAT, Ending, Rating, Tally};
use crate::edit::commands::{Command, LabCommand, Overlay};
use crate::edit::lab::{Bots, Excuse};
use crate::ui::App;
use crate::ui::play::clock;
use crate::ui::theme::{GAP, colours, marks};
use crate::ui::widgets::section;
use egui::{Align, Button, ComboBox, Layout, RichText, Ui, Vec2, vec2};
use tankyard_runtime::{Map, Mode, Skill, TICKS_PER_SECOND};

const MATCH_COUNTS: [u32; 4] = [60, 150, 600, 3000];

/// `seconds` as minutes and seconds.
pub fn length(seconds: Option<f64>) -> String {
    seconds.map_or("-".to_owned(), |seconds| clock(seconds.round() as u32 * TICKS_PER_SECOND))
}

/// The size of each of two buttons that share a row.
fn half(ui: &Ui) -> Vec2 {
    vec2(((ui.available_width() - GAP) / 2.0).floor(), 24.0)
}

impl App {
    /// What the bots are doing about the open level, and how far along they are.
    pub(super) fn bots_state(&self) -> (String, f32) {
        let goal = Bots::matches_on(self.editor.workspace.map(), self.settings.bot_matches);
        let played = self.rating().map(|(rating, fresh)| (rating.overall.played(), fresh));
        let words = |text: &str, done| (text.to_owned(), done);
        match (self.excuse(), played) {
            _ if !self.settings.bots => words("The bots are off.", 1.0),
            (Some(Excuse::Errors), _) => words("Bots play once the checks pass.", 1.0),
            (Some(Excuse::NothingToWin), _) => words("Add a wave for the bots to fight.", 1.0),
            (None, None) => words("The bots are about to play…", 0.0),
            (None, Some((_, false))) => words("Out of date: the level has changed.", 0.0),
            (None, Some((played, true))) if played < goal => {
                (format!("{played} of {goal} matches…"), played as f32 / goal as f32)
            }
            (None, Some((played, true))) => (format!("{played} matches played"), 1.0),
        }
    }

    pub(in crate::ui) fn balance_tab(&mut self, ui: &mut Ui) {
        self.bots_switch(ui);
        let (state, done) = self.bots_state();
        meters::progress(ui, done);
        ui.label(RichText::new(state).size(12.5));
        ui.label(RichText::new(CAVEAT).small().weak());
        // The rows are there before the first result, so that the buttons below them stay put.
        if self.settings.bots && self.excuse().is_none() {
            let (rating, fresh) = self.rating().unzip();
            ui.scope(|ui| {
                ui.multiply_opacity(if fresh == Some(true) { 1.0 } else { STALE });
                self.win_rates(ui, rating.as_deref());
                endings(ui, self.editor.workspace.map(), rating.as_ref().map(|rating| rating.tally(self.lab.skill)));
            });
            self.text_command(ui, Command::Lab(LabCommand::WatchLoss), "Watch a typical loss");
        } else if self.settings.bots && self.excuse() == Some(Excuse::Errors) {
            self.text_command(ui, Command::Lab(LabCommand::Checks), "Show the checks");
        }
        self.map_switches(ui);
        if self.settings.bots && self.editor.workspace.files().len() > 1 {
            section(ui, "Difficulty: matches not won");
            self.curve(ui);
        }
        ui.add_space(GAP / 2.0);
        self.text_command(ui, Command::Lab(LabCommand::SaveReport), "Save a report…");
    }

    fn bots_switch(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let mut on = self.settings.bots;
            self.control(ui, Command::Lab(LabCommand::Bots), |_, ui| ui.checkbox(&mut on, "Let bots play"));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let (matches, name) = (&mut self.settings.bot_matches, |count| format!("{count} matches"));
                let choices = ComboBox::from_id_salt("matches").width(116.0).selected_text(name(*matches));
                let choices = choices.show_ui(ui, |ui| {
                    MATCH_COUNTS.into_iter().for_each(|count| _ = ui.selectable_value(matches, count, name(count)))
                });
                let help = "More matches narrow the ranges and take longer. Large maps get fewer.";
                choices.response.accessible_name("Matches to play").on_hover_text(help);
            });
        });
    }

    fn win_rates(&mut self, ui: &mut Ui, rating: Option<&Rating>) {
        let contest = self.editor.workspace.map().is_contest();
        meters::heading(ui, if contest { "Player 1 wins, with 95% range" } else { "Win rate, with 95% range" });
        for skill in Skill::ALL.iter().copied().map(Some).chain([None]) {
            let name = skill.map_or("All".to_owned(), |skill| format!("{skill:?}"));
            let row = meters::row(ui, &name, meters::wins(rating, skill), Some(self.lab.skill == skill));
            if row.on_hover_text("Show the endings and the heat map of these matches.").clicked() {
                self.lab.skill = skill;
            }
        }
        if !contest && self.editor.workspace.map().mode == Mode::Snake {
            ui.label(RichText::new("Alone, only a full board wins. Compare how long the bots last.").small().weak());
        }
    }

    fn map_switches(&mut self, ui: &mut Ui) {
        section(ui, "Show on the map");
        let (size, heats) = (half(ui), self.heats().collect::<Vec<_>>());
        for pair in heats.chunks(2).filter(|_| self.settings.bots) {
            ui.horizontal(|ui| {
                for &heat in pair {
                    let chosen = self.lab.heat == Some(heat);
                    if ui.add_sized(size, Button::new(heat.label()).selected(chosen)).clicked() {
                        self.lab.heat = Some(heat).filter(|_| !chosen);
                    }
                }
            });
        }
        if self.editor.workspace.map().mode.is_contest() {
            return;
        }
        ui.horizontal(|ui| {
            for (overlay, text) in [(Overlay::Routes, "Routes to base"), (Overlay::FiringLanes, "Firing lanes")] {
                let button = Button::new(text).selected(self.settings.shows(overlay));
                self.control(ui, Command::Show(overlay), |_, ui| ui.add_sized(size, button));
            }
        });
    }
}

fn endings(ui: &mut Ui, map: &Map, tally: Option<&Tally>) {
    meters::heading(ui, "How matches end");
    let colours = colours(ui);
    let part = |ending: Ending| {
        let colour = match ending {
            Ending::Won => colours.good,
            Ending::BaseDestroyed => colours.error,
            Ending::OwnGoal => marks::SEATS[2],
            Ending::OutOfLives | Ending::Beaten | Ending::Crashed => marks::SEATS[0],
            Ending::Draw => marks::AXIS,
            Ending::Timeout => colours.dim,
        };
        (ending.label().to_owned(), tally.map_or(UNPLAYED, |tally| tally.ended(ending)), colour)
    };
    let seat = |seat| {
        (format!("Player {} won", seat + 1), tally.map_or(UNPLAYED, |tally| tally.wins_of(seat)), marks::SEATS[seat])
    };
    let mut parts: Vec<_> = if map.is_contest() {
        (0..map.default_seats()).map(seat).collect()
    } else {
        let losses = Ending::LOSSES.into_iter().map(part).filter(|(_, share, _)| share.count > 0);
        [part(Ending::Won)].into_iter().chain(losses).collect()
    };
    parts.extend([Ending::Draw, Ending::Timeout].map(part).into_iter().filter(|(_, share, _)| share.count > 0));
    meters::split(ui, &parts);
    ui.add_space(2.0);
    let (length, deaths) = (length(tally.and_then(Tally::median_seconds)), tally.map_or(0.0, Tally::mean_deaths));
    ui.label(RichText::new(format!("Median length {length}. Lives lost a match: {deaths:.1}")).size(12.0).weak());
}
