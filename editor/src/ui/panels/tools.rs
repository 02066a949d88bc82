//! The panel of tools, tiles and spawns.

use crate::edit::commands::Command;
use crate::edit::tools::{Symmetry, Tool};
use crate::ui::theme::{self, TOOLS_WIDTH, colours};
use crate::ui::widgets::{self, section};
use crate::ui::{App, keys};
use egui::{Align2, Panel, Rect, ScrollArea, Sense, Ui, Vec2, vec2};
use tankyard_runtime::{Sprite, Tile};

const TOOL_ROWS: [[Tool; 5]; 2] = [
    [Tool::Brush, Tool::Eraser, Tool::Line, Tool::Rectangle, Tool::Ellipse],
    [Tool::Fill, Tool::Replace, Tool::Picker, Tool::Select, Tool::Wand],
];
const SWATCH: Vec2 = vec2(53.0, 58.0);
pub(super) const TIGHT: Vec2 = vec2(4.0, 4.0);

impl App {
    pub(in crate::ui) fn tool_panel(&mut self, ui: &mut Ui) {
        Panel::left("tools").exact_size(TOOLS_WIDTH).resizable(false).frame(theme::panel_frame(ui)).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                ui.spacing_mut().item_spacing = TIGHT;
                if self.editor.play.as_ref().is_some_and(|play| !play.takes_edits()) {
                    ui.disable();
                }
                for row in TOOL_ROWS {
                    self.icon_row(ui, &row.map(Command::Tool));
                }
                self.tool_options(ui);

                let mode = self.editor.workspace.map().mode;
                let picture = |tile: Tile| if tile == Tile::Grass { mode.info().floor } else { tile.info().sprite };
                section(ui, "Tiles");
                for row in Tile::ALL.chunks(3) {
                    ui.horizontal(|ui| {
                        row.iter().for_each(|&tile| self.swatch(ui, Command::Tile(tile), picture(tile)))
                    });
                }
                section(ui, "Spawns");
                ui.horizontal(|ui| {
                    mode.info()
                        .spawns
                        .iter()
                        .for_each(|&kind| self.swatch(ui, Command::Tool(Tool::Spawn(kind)), mode.spawn_sprite(kind, 0)))
                });
                section(ui, "Symmetry");
                self.icon_row(ui, &Symmetry::ALL.map(Command::Symmetry));
                section(ui, "Stamps");
                ui.add_enabled_ui(self.editor.play.is_none(), |ui| self.stamp_shelf(ui));
            });
        });
    }

    fn icon_row(&mut self, ui: &mut Ui, commands: &[Command]) {
        ui.horizontal(|ui| self.icon_commands(ui, commands));
    }

    /// Two rows whatever the tool, so that nothing below them moves.
    fn tool_options(&mut self, ui: &mut Ui) {
        let tool = self.editor.tools.tool;
        section(ui, Command::Tool(tool).entry().label);
        ui.horizontal(|ui| {
            ui.set_min_height(widgets::ICON_BUTTON.y);
            match tool {
                Tool::Brush | Tool::Eraser | Tool::Line => {
                    self.icon_command(ui, Command::SmallerBrush);
                    ui.add_sized([98.0, 24.0], egui::Label::new(format!("Size {}", self.editor.tools.size)));
                    self.icon_command(ui, Command::BiggerBrush);
                }
                Tool::Rectangle | Tool::Ellipse => self.switch(ui, Command::Filled, ["Outline", "Filled"]),
                Tool::Select | Tool::Wand | Tool::Stamp => {
                    self.icon_commands(
                        ui,
                        &[Command::FlipX, Command::FlipY, Command::Rotate, Command::MakeStamp, Command::Delete],
                    );
                }
                Tool::Spawn(_) => _ = ui.weak("Stands on half tiles."),
                Tool::Fill => _ = ui.weak("One joined area."),
                Tool::Replace => _ = ui.weak("All over the map."),
                Tool::Picker => _ = ui.weak("Or Alt+click, any time."),
            }
        });
        ui.horizontal(|ui| self.switch(ui, Command::Quarters, ["Whole tiles", "Quarters"]));
    }

    /// A command that switches between two things, as a button for each.
    fn switch(&mut self, ui: &mut Ui, command: Command, names: [&str; 2]) {
        for (name, means_on) in names.into_iter().zip([false, true]) {
            let chosen = self.is_on(command) == Some(means_on);
            let response = self.control(ui, command, |_, ui| {
                widgets::tile_button(ui, vec2(81.0, 24.0), name, Some(chosen), Sense::click())
            });
            widgets::fitted_text(
                ui,
                response.rect,
                Align2::CENTER_CENTER,
                name,
                12.5,
                if chosen { colours(ui).accent } else { colours(ui).text },
            );
            if chosen && response.clicked() {
                self.queue.pop();
            }
        }
    }

    fn swatch(&mut self, ui: &mut Ui, command: Command, sprite: Sprite) {
        self.control(ui, command, |app, ui| {
            let label = command.entry().label;
            let response = widgets::tile_button(ui, SWATCH, label, app.is_on(command), Sense::click());
            let picture = Rect::from_center_size(response.rect.center_top() + vec2(0.0, 22.0), Vec2::splat(38.0));
            if matches!(command, Command::Tile(_)) {
                app.textures.sprite(ui.painter(), picture, app.editor.workspace.map().mode.info().floor);
            }
            app.textures.sprite(ui.painter(), picture, sprite);
            let caption = format!("{} {label}", keys::shortcut_text(ui.ctx(), command));
            widgets::fitted_text(
                ui,
                response.rect.shrink2(vec2(1.0, 3.0)),
                Align2::CENTER_BOTTOM,
                &caption,
                11.5,
                colours(ui).text,
            );
            response
        });
    }
}
