//! The Checks tab, and the counts that lead to it.

use crate::analysis::check::{Code, Problem};
use crate::edit::commands::{Command, LabCommand};
use crate::edit::lab::Findings;
use crate::edit::tools::Tool;
use crate::ui::App;
use crate::ui::icons::Icon;
use crate::ui::lists::beside;
use crate::ui::theme::{self, GAP, colours};
use crate::ui::widgets::{self, icon_text, section};
use egui::{
    Align, Align2, Button, Color32, FontId, Label, Layout, Rect, RichText, Role, Sense, Ui, UiBuilder, WidgetInfo, vec2,
};
use tankyard_runtime::{Point, QUARTER, SpawnKind};

/// The most other levels that the tab lists.
const MOST_LEVELS: usize = 20;

/// How a problem is put to the designer, the most pressing first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tone {
    Error,
    /// An error that only means that the level is not finished.
    ToDo,
    Warning,
    Fine,
}

/// The spawn whose lack is all that is wrong, and how to ask for it.
fn missing(problem: &Problem) -> Option<(SpawnKind, &'static str)> {
    match problem.code {
        Code::NoPlayer => Some((SpawnKind::Player, "Choose where the player starts.")),
        Code::TooFewSeats => Some((SpawnKind::Player, "Choose where a second player starts.")),
        Code::NoEnemySpawn if problem.is_error() => Some((SpawnKind::Enemy, "Choose where the enemies arrive.")),
        _ => None,
    }
}

impl Tone {
    pub fn of(problem: &Problem) -> Self {
        match (missing(problem), problem.is_error()) {
            (Some(_), _) => Self::ToDo,
            (None, true) => Self::Error,
            (None, false) => Self::Warning,
        }
    }

    pub fn worst(found: &Findings) -> Self {
        found.problems.iter().map(Self::of).min().unwrap_or(Self::Fine)
    }

    pub fn icon(self) -> Icon {
        [Icon::CircleX, Icon::CircleDashed, Icon::TriangleAlert, Icon::CircleCheck][self as usize]
    }

    pub fn colour(self, ui: &Ui) -> Color32 {
        let colours = colours(ui);
        [colours.error, colours.accent, colours.warning, colours.good][self as usize]
    }
}

/// Such as `1 error, 2 warnings`.
pub fn count(found: &Findings) -> String {
    let kinds = [
        (Tone::Error, "error", "errors"),
        (Tone::ToDo, "thing to do", "things to do"),
        (Tone::Warning, "warning", "warnings"),
    ];
    let parts = kinds.into_iter().filter_map(|(tone, one, many)| {
        let count = found.problems.iter().filter(|problem| Tone::of(problem) == tone).count();
        (count > 0).then(|| format!("{count} {}", if count == 1 { one } else { many }))
    });
    if found.problems.is_empty() { "No problems".to_owned() } else { parts.collect::<Vec<_>>().join(", ") }
}

impl App {
    pub(in crate::ui) fn checks_tab(&mut self, ui: &mut Ui) {
        let Some((found, fresh)) = self.findings() else {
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
                problems.for_each(|problem| self.problem_card(ui, problem, fresh));
                if tone == Tone::ToDo {
                    self.first_steps(ui);
                }
            }
        }
        self.other_levels(ui);
    }

    fn first_steps(&mut self, ui: &mut Ui) {
        let map = self.editor.workspace.map();
        if map.mode == tankyard_runtime::Mode::Defend && map.spawns_of(SpawnKind::Base).next().is_none() {
            theme::card_frame(ui).show(ui, |ui| {
                beside(ui, Tone::ToDo.icon(), colours(ui).dim, |ui| {
                    ui.label("If you like, place a base to defend.");
                    self.text_command(ui, Command::Tool(Tool::Spawn(SpawnKind::Base)), "Place it");
                });
            });
        }
        ui.add_space(GAP);
        ui.weak("Or start from a finished map:");
        self.text_command(ui, Command::Lab(LabCommand::Suggest), "Suggest a map…");
    }

    fn problem_card(&mut self, ui: &mut Ui, problem: &Problem, fresh: bool) {
        let (tone, chosen) = (Tone::of(problem), problem.area.is_some() && problem.area == self.lab.chosen);
        let sense = if problem.area.is_some() { Sense::click() } else { Sense::hover() };
        let card = ui.scope_builder(UiBuilder::new().sense(sense), |ui| {
            let response = ui.response();
            let lit = chosen || (problem.area.is_some() && (response.hovered() || response.has_focus()));
            let frame = theme::card_frame(ui).stroke((1.0, if lit { tone.colour(ui) } else { colours(ui).line }));
            frame.show(ui, |ui| beside(ui, tone.icon(), tone.colour(ui), |ui| self.problem_text(ui, problem, fresh)));
        });
        let Some((area, (x, y))) = problem.area.zip(problem.tiles()) else { return };
        card.response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Show the problem at {x}, {y}")));
        if card.response.contains_pointer() {
            self.lab.pointed = Some(area);
        }
        if card.response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
            self.point_out(Some(area).filter(|_| !chosen));
        }
    }

    /// Lights the problem on these quarters, in the list and on the map, and brings it into view.
    pub(in crate::ui) fn point_out(&mut self, area: Option<tankyard_runtime::Rect>) {
        self.lab.chosen = area;
        area.into_iter().for_each(|area| self.canvas.camera.reveal((area.origin() + Point::new(1, 1)) * QUARTER));
    }

    fn problem_text(&mut self, ui: &mut Ui, problem: &Problem, fresh: bool) {
        ui.add(Label::new(missing(problem).map_or(problem.message.as_str(), |(_, request)| request)).wrap());
        if problem.fix.is_none() && problem.at.is_none() && missing(problem).is_none() {
            return;
        }
        ui.horizontal(|ui| {
            if let Some((kind, _)) = missing(problem) {
                self.text_command(ui, Command::Tool(Tool::Spawn(kind)), "Place it");
            }
            if let Some(fix) = &problem.fix {
                let text = if missing(problem).is_some() { "Do it for me" } else { fix.label };
                let button =
                    ui.add_enabled(fresh, Button::new((icon_text(Icon::Wrench), text))).accessible_name(fix.label);
                if button.on_hover_text("One step, which Undo takes back.").clicked() {
                    self.editor.fix(fix);
                    ui.ctx().request_repaint();
                }
            }
            if let Some((x, y)) = problem.tiles() {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.add(Label::new(RichText::new(format!("{x}, {y}")).small().weak()).truncate())
                });
            }
        });
    }

    fn other_levels(&mut self, ui: &mut Ui) {
        let workspace = &self.editor.workspace;
        let troubled = workspace.files().iter().enumerate().filter(|(_, file)| *file != workspace.current_file());
        let troubled = troubled.filter_map(|(index, file)| Some((index, self.lab.checks.of(file)?)));
        let mut opened = None;
        for (row, (index, found)) in
            troubled.filter(|(_, found)| !found.problems.is_empty()).take(MOST_LEVELS).enumerate()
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
            opened = opened.or(response.clicked().then_some(index));
        }
        opened.into_iter().for_each(|index| self.open_level(index));
    }

    pub(super) fn open_level(&mut self, index: usize) {
        self.editor.settle();
        self.editor.workspace.open_level(index);
    }

    /// The number of problems, on the corner of the tab at `tab`.
    pub(in crate::ui) fn checks_badge(&self, ui: &Ui, tab: Rect) {
        let Some((found, _)) = self.findings().filter(|(found, _)| !found.problems.is_empty()) else { return };
        let (at, count) = (tab.right_top() + vec2(-6.0, 0.0), found.problems.len().min(99));
        ui.painter().circle(at, 8.0, Tone::worst(&found).colour(ui), (1.0, colours(ui).panel));
        ui.painter().text(at, Align2::CENTER_CENTER, count, FontId::proportional(10.5), colours(ui).field);
    }

    /// Marks the card of `file` if that level has errors, and gives words for them.
    pub(in crate::ui) fn card_mark(&self, ui: &Ui, card: Rect, file: &str) -> Option<String> {
        let found = self.lab.checks.of(file).filter(|found| found.errors() > 0)?;
        let (tone, at) = (Tone::worst(found), card.right_top() + vec2(-14.0, 14.0));
        widgets::paint_icon(ui.painter(), at, tone.icon(), 14.0, tone.colour(ui));
        Some(count(found))
    }
}
