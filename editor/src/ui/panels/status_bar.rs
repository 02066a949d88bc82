//! The bar at the foot of the window: a hint or the last message, running jobs, and figures about the map.

use crate::edit::commands::ViewCommand;
use crate::edit::editor::Editor;
use crate::edit::lab::Results;
use crate::play::playtest::Screen;
use crate::ui::canvas::Canvas;
use crate::ui::commands::Commands;
use crate::ui::jobs::Jobs;
use crate::ui::lab::summary;
use crate::ui::theme::{self, STATUS_HEIGHT, colours};
use egui::{Align, Label, Layout, Panel, RichText, Ui};
use tankyard_runtime::{QUARTER, TILE};

pub struct StatusBar<'a> {
    pub editor: &'a Editor,
    pub results: Results<'a>,
    /// `None` while the Assets view hides the map.
    pub canvas: Option<&'a Canvas>,
    /// The last message, or nothing.
    pub said: &'a str,
    /// Whether the window plays a whole game, with its cards.
    pub is_whole_game: bool,
}

impl StatusBar<'_> {
    pub fn show(&self, ui: &mut Ui, jobs: &mut Jobs, commands: &mut Commands) {
        Panel::bottom("status").exact_size(STATUS_HEIGHT).resizable(false).frame(theme::bar_frame(ui)).show(ui, |ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let small = |text: &str| RichText::new(text).size(12.0).weak();
                if let Some(canvas) = self.canvas {
                    let zoom = canvas.camera.placement().map_or(1.0, |placement| placement.zoom);
                    let button = egui::Button::new(small(&format!("{:.0}%", zoom * 100.0))).frame(false);
                    commands.control(ui, ViewCommand::ZoomToFit, |ui| ui.add(button).accessible_name("Zoom to fit"));
                    ui.add_space(theme::GAP);
                    if self.editor.play.is_none() {
                        summary::status_items(ui, self.results, commands);
                    }
                    ui.label(small(&self.pointer_text(canvas)));
                }
                jobs.status_item(ui);
                let selection = self.editor.level().selection().filter(|_| self.editor.play.is_none());
                let text = match (self.said, selection.and_then(|selection| selection.caution())) {
                    ("", Some(caution)) => small(&caution).color(colours(ui).warning),
                    ("", None) => small(self.hint()),
                    (said, _) => small(said).color(colours(ui).good),
                };
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(text).truncate()));
            });
        });
    }

    fn hint(&self) -> &'static str {
        match &self.editor.play {
            Some(play) if play.is_watching() => "This is a recording. Press a game key to take over from here.",
            Some(_) if self.editor.can_paint() => {
                "Paint while you play. P pauses, F5 restarts, Esc goes back to editing."
            }
            Some(play) if play.takes_edits() && play.screen() == Screen::Playing => {
                "Choose a tile to paint while you play. P pauses, F5 restarts, Esc goes back to editing."
            }
            Some(_) if self.is_whole_game => "P pauses, F5 restarts, Esc opens the pause card, F12 hides these tools.",
            Some(_) => "P pauses, F5 restarts, Esc stops.",
            None if self.canvas.is_none() => {
                "Click a sprite to find its frames on the pages. Esc goes back to the map."
            }
            None => self.editor.tools.tool.hint(),
        }
    }

    fn pointer_text(&self, canvas: &Canvas) -> String {
        let (bounds, step) = (canvas.scene.bounds(), self.editor.tools.cell() * QUARTER);
        let pointer = canvas.pointer(self.editor);
        let tile = pointer.and_then(|at| Some((at.cell(step) * step, canvas.scene.ground.get(at.cell(QUARTER))?.tile)));
        let tiles = |pixels: i32| pixels as f32 / TILE as f32;
        let place = tile.map_or(String::new(), |(at, tile)| {
            format!("{} at {}, {}      ", tile.info().name, tiles(at.x), tiles(at.y))
        });
        format!("{place}{} × {}", tiles(bounds.w), tiles(bounds.h))
    }
}
