//! The Balance tab: what the bots make of the open level.

use super::curve;
use crate::analysis::balance::{CAVEAT, Ending, Heat, Rating, Tally};
use crate::edit::commands::{LabCommand, Overlay, ViewCommand};
use crate::edit::lab::{NotPlayed, Results};
use crate::edit::settings::Settings;
use crate::play::playtest::Playtest;
use crate::ui::actions::Action;
use crate::ui::commands::Commands;
use crate::ui::jobs::{Jobs, Kind};
use crate::ui::meters::{self, STALE, UNPLAYED, length};
use crate::ui::theme::{GAP, colours, marks};
use crate::ui::topic::Topic;
use crate::ui::widgets::section;
use egui::{Align, Button, ComboBox, Layout, RichText, Ui, Vec2, vec2};
use std::sync::Arc;
use tankyard_runtime::{Map, Mode, Skill};

const MATCH_COUNTS: [u32; 4] = [60, 150, 600, 3000];

#[derive(Default)]
pub struct BalanceTab {
    /// The bot whose matches the details and the heat map are of; `None` for all three.
    pub skill: Option<Skill>,
    /// The heat map on the canvas.
    pub heat: Option<Heat>,
}

/// Starts to record a typical loss of the bot of `skill`, and then plays it.
pub fn watch_loss(results: Results, skill: Option<Skill>, jobs: &mut Jobs) {
    let Some((rating, lost)) = results.typical_loss(skill) else { return };
    let (rating, skill, ending) = (rating.clone(), lost.skill.name(), lost.ending.label().to_lowercase());
    jobs.start(Kind::Open, Topic::Play, move |progress| {
        let line = format!("The {skill} bot's typical loss: {ending}. Press a game key to take over.");
        Ok(vec![
            Action::Watch(Box::new(Playtest::load_replay(rating.replay(lost), progress)?), None),
            Action::Say(line),
        ])
    });
}

/// The size of each of two buttons that share a row.
fn half(ui: &Ui) -> Vec2 {
    vec2(((ui.available_width() - GAP) / 2.0).floor(), 24.0)
}

impl BalanceTab {
    /// Goes to the next heat map, or after the last to none.
    pub fn next_heat_map(&mut self, results: Results) {
        self.heat = results.heats().find(|&heat| self.heat.is_none_or(|shown| heat as u8 > shown as u8));
    }

    pub fn show(&mut self, ui: &mut Ui, results: Results, commands: &mut Commands) {
        bots_switch(ui, results.settings, commands);
        let (state, done) = results.bots_state();
        meters::progress(ui, done);
        ui.label(RichText::new(state).size(12.5));
        ui.label(RichText::new(CAVEAT).small().weak());
        // The rows are there before the first result, so that the buttons below them stay put.
        if results.settings.bots && results.not_played().is_none() {
            let (rating, fresh) = results.rating().unzip();
            ui.scope(|ui| {
                ui.multiply_opacity(if fresh == Some(true) { 1.0 } else { STALE });
                self.win_rates(ui, results.map(), rating.map(Arc::as_ref));
                endings(ui, results.map(), rating.as_ref().map(|rating| rating.tally(self.skill)));
            });
            commands.button(ui, LabCommand::WatchLoss, "Watch a typical loss");
        } else if results.settings.bots && results.not_played() == Some(NotPlayed::Errors) {
            commands.button(ui, LabCommand::Checks, "Show the checks");
        }
        self.map_switches(ui, results, commands);
        if results.settings.bots && results.workspace.files().len() > 1 {
            section(ui, "Difficulty: matches not won");
            curve::show(ui, results, commands);
        }
        ui.add_space(GAP / 2.0);
        commands.button(ui, LabCommand::SaveReport, "Save a report…");
    }

    fn win_rates(&mut self, ui: &mut Ui, map: &Map, rating: Option<&Rating>) {
        let contest = map.is_contest();
        meters::heading(ui, if contest { "Player 1 wins, with 95% range" } else { "Win rate, with 95% range" });
        for skill in Skill::ALL.iter().copied().map(Some).chain([None]) {
            let name = skill.map_or("All".to_owned(), |skill| format!("{skill:?}"));
            let row = meters::row(ui, &name, meters::wins(rating, skill), Some(self.skill == skill));
            if row.on_hover_text("Show the endings and the heat map of these matches.").clicked() {
                self.skill = skill;
            }
        }
        if !contest && map.mode == Mode::Snake {
            ui.label(RichText::new("Alone, only a full board wins. Compare how long the bots last.").small().weak());
        }
    }

    fn map_switches(&mut self, ui: &mut Ui, results: Results, commands: &mut Commands) {
        section(ui, "Show on the map");
        let (size, heats) = (half(ui), results.heats().collect::<Vec<_>>());
        for pair in heats.chunks(2).filter(|_| results.settings.bots) {
            ui.horizontal(|ui| {
                for &heat in pair {
                    let chosen = self.heat == Some(heat);
                    if ui.add_sized(size, Button::new(heat.label()).selected(chosen)).clicked() {
                        self.heat = (!chosen).then_some(heat);
                    }
                }
            });
        }
        if results.map().mode.is_contest() {
            return;
        }
        ui.horizontal(|ui| {
            for (overlay, text) in [(Overlay::Routes, "Routes to base"), (Overlay::FiringLanes, "Firing lanes")] {
                let button = Button::new(text).selected(results.settings.shows(overlay));
                commands.control(ui, ViewCommand::Show(overlay), |ui| ui.add_sized(size, button));
            }
        });
    }
}

fn bots_switch(ui: &mut Ui, settings: &Settings, commands: &mut Commands) {
    ui.horizontal(|ui| {
        let mut on = settings.bots;
        commands.control(ui, LabCommand::Bots, |ui| ui.checkbox(&mut on, "Let bots play"));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let (matches, name) = (settings.bot_matches, |count| format!("{count} matches"));
            let choices = ComboBox::from_id_salt("matches").width(116.0).selected_text(name(matches));
            let choices = choices.show_ui(ui, |ui| {
                for count in MATCH_COUNTS {
                    if ui.selectable_label(count == matches, name(count)).clicked() {
                        commands.ask(Action::SetBotMatches(count));
                    }
                }
            });
            let help = "More matches narrow the ranges and take longer. Large maps get fewer.";
            choices.response.accessible_name("Matches to play").on_hover_text(help);
        });
    });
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
