//! The Checks tab.

use super::tone::{Tone, count, missing};
use crate::analysis::check::Problem;
use crate::edit::commands::{LabCommand, ToolCommand};
use crate::edit::editor::Change;
use crate::edit::lab::Results;
use crate::edit::tools::Tool;
use crate::ui::actions::Destination;
use crate::ui::commands::Commands;
use crate::ui::icons::Icon;
use crate::ui::lists::beside;
use crate::ui::theme::{self, GAP, colours};
use crate::ui::widgets::{self, icon_text, section};
use egui::{Align, Align2, Button, Label, Layout, RichText, Role, Sense, Ui, UiBuilder, WidgetInfo, vec2};
use tankyard_runtime::{Map, Mode, Rect, SpawnKind};

/// The most other levels that the tab lists.
const MOST_LEVELS: usize = 20;

#[derive(Default)]
pub struct ChecksTab {
    /// The quarters of the problem that was last clicked.
    pub chosen: Option<Rect>,
    /// The quarters of the problem whose card is under the pointer in this frame.
    pub pointed: Option<Rect>,
}

impl ChecksTab {
    pub fn show(&mut self, ui: &mut Ui, results: Results, commands: &mut Commands) {
        let Some((found, fresh)) = results.findings() else {
            ui.weak("Checking…");
            return;
        };
        if found.problems.is_empty() {
            theme::card_frame(ui).show(ui, |ui| {
                beside(ui, Tone::Fine.icon(), Tone::Fine.colour(ui), |ui| {
                    ui.label("This level passes every check.");
                    ui.weak("After each edit it is checked for blocked spawns, places out of reach, and whatever else would spoil its game.");
                });
            });
        }
        for (tone, title) in
            [(Tone::ToDo, "To do"), (Tone::Error, "Errors: these stop an export"), (Tone::Warning, "Warnings")]
        {
            let mut problems = found.problems.iter().filter(|problem| Tone::of(problem) == tone).peekable();
            if problems.peek().is_some() {
                section(ui, title);
                for problem in problems {
                    self.card(ui, problem, fresh, commands);
                }
                if tone == Tone::ToDo {
                    first_steps(ui, results.map(), commands);
                }
            }
        }
        other_levels(ui, results, commands);
    }

    fn card(&mut self, ui: &mut Ui, problem: &Problem, fresh: bool, commands: &mut Commands) {
        let (tone, chosen) = (Tone::of(problem), problem.area.is_some() && problem.area == self.chosen);
        let sense = if problem.area.is_some() { Sense::click() } else { Sense::hover() };
        let card = ui.scope_builder(UiBuilder::new().sense(sense), |ui| {
            let response = ui.response();
            let lit = chosen || (problem.area.is_some() && (response.hovered() || response.has_focus()));
            let frame = theme::card_frame(ui).stroke((1.0, if lit { tone.colour(ui) } else { colours(ui).line }));
            frame.show(ui, |ui| {
                beside(ui, tone.icon(), tone.colour(ui), |ui| problem_text(ui, problem, fresh, commands))
            });
        });
        let Some((area, (x, y))) = problem.area.zip(problem.tiles()) else { return };
        card.response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Show the problem at {x}, {y}")));
        if card.response.contains_pointer() {
            self.pointed = Some(area);
        }
        if card.response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
            self.chosen = (!chosen).then_some(area);
            if !chosen {
                commands.ask(Destination::Area(area));
            }
        }
    }
}

fn first_steps(ui: &mut Ui, map: &Map, commands: &mut Commands) {
    if map.mode == Mode::Defend && map.spawns_of(SpawnKind::Base).next().is_none() {
        theme::card_frame(ui).show(ui, |ui| {
            beside(ui, Tone::ToDo.icon(), colours(ui).dim, |ui| {
                ui.label("If you like, place a base to defend.");
                commands.button(ui, ToolCommand::Use(Tool::Spawn(SpawnKind::Base)), "Place it");
            });
        });
    }
    ui.add_space(GAP);
    ui.weak("Or start from a finished map:");
    commands.button(ui, LabCommand::Suggest, "Suggest a map…");
}

fn problem_text(ui: &mut Ui, problem: &Problem, fresh: bool, commands: &mut Commands) {
    ui.add(Label::new(missing(problem).map_or(problem.message.as_str(), |(_, request)| request)).wrap());
    if problem.fix.is_none() && problem.at.is_none() && missing(problem).is_none() {
        return;
    }
    ui.horizontal(|ui| {
        if let Some((kind, _)) = missing(problem) {
            commands.button(ui, ToolCommand::Use(Tool::Spawn(kind)), "Place it");
        }
        if let Some(fix) = &problem.fix {
            let text = if missing(problem).is_some() { "Do it for me" } else { fix.label };
            let button = ui.add_enabled(fresh, Button::new((icon_text(Icon::Wrench), text))).accessible_name(fix.label);
            if button.on_hover_text("One step, which Undo takes back.").clicked() {
                commands.ask(Change::Fix(fix.clone()));
            }
        }
        if let Some((x, y)) = problem.tiles() {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.add(Label::new(RichText::new(format!("{x}, {y}")).small().weak()).truncate())
            });
        }
    });
}

fn other_levels(ui: &mut Ui, results: Results, commands: &mut Commands) {
    let workspace = results.workspace;
    let troubled = workspace.files().iter().enumerate().filter(|(_, file)| *file != workspace.current_file());
    let troubled = troubled.filter_map(|(index, file)| Some((index, results.checks.of(file)?)));
    for (row, (index, found)) in troubled.filter(|(_, found)| !found.problems.is_empty()).take(MOST_LEVELS).enumerate()
    {
        if row == 0 {
            section(ui, "Other levels");
            ui.spacing_mut().item_spacing.y = 1.0;
        }
        let (name, count) = (format!("Level {}", index + 1), count(found));
        let size = vec2(ui.available_width(), 24.0);
        let response = widgets::tile_button(ui, size, &format!("{name} has {count}"), None, Sense::click());
        let rect = response.rect.shrink2(vec2(8.0, 0.0));
        widgets::fitted_text(ui, rect, Align2::LEFT_CENTER, &name, 13.0, colours(ui).text);
        let right = rect.with_min_x(rect.left() + 60.0);
        widgets::fitted_text(ui, right, Align2::RIGHT_CENTER, &count, 12.0, Tone::worst(found).colour(ui));
        if response.clicked() {
            commands.ask(Change::OpenLevel(index));
        }
    }
}
