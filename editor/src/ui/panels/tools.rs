//! The panel of tools, tiles and spawns.

use super::stamps::Shelf;
use crate::edit::commands::{ClipboardCommand, Command, EditCommand, ToolCommand};
use crate::edit::editor::Editor;
use crate::edit::tools::{Symmetry, Tool, Toolbox};
use crate::ui::commands::Commands;
use crate::ui::keys;
use crate::ui::painter::Textures;
use crate::ui::theme::{self, TOOLS_WIDTH, colours};
use crate::ui::widgets::{self, section};
use egui::{Align2, Panel, Rect, ScrollArea, Sense, Ui, Vec2, vec2};
use std::path::PathBuf;
use tankyard_runtime::{Sprite, Tile};

const TOOL_ROWS: [[Tool; 5]; 2] = [
    [Tool::Brush, Tool::Eraser, Tool::Line, Tool::Rectangle, Tool::Ellipse],
    [Tool::Fill, Tool::Replace, Tool::Picker, Tool::Select, Tool::Wand],
];
const SWATCH: Vec2 = vec2(53.0, 58.0);
const TIGHT: Vec2 = vec2(4.0, 4.0);

pub struct ToolPanel {
    pub stamps: Shelf,
}

impl ToolPanel {
    /// The designer's own stamps are kept in `stamp_folder`.
    pub fn new(stamp_folder: PathBuf) -> Self {
        Self { stamps: Shelf::new(stamp_folder) }
    }

    pub fn show(&self, ui: &mut Ui, editor: &Editor, textures: &Textures, commands: &mut Commands) {
        Panel::left("tools").exact_size(TOOLS_WIDTH).resizable(false).frame(theme::panel_frame(ui)).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.content(ui, editor, textures, commands));
        });
    }

    fn content(&self, ui: &mut Ui, editor: &Editor, textures: &Textures, commands: &mut Commands) {
        ui.spacing_mut().item_spacing = TIGHT;
        if editor.play.as_ref().is_some_and(|play| !play.takes_edits()) {
            ui.disable();
        }
        for row in TOOL_ROWS {
            ui.horizontal(|ui| commands.icon_buttons(ui, row.map(ToolCommand::Use)));
        }
        tool_options(ui, &editor.tools, commands);

        let mode = editor.workspace.map().mode;
        let floor = mode.info().floor;
        section(ui, "Tiles");
        for row in Tile::ALL.chunks(3) {
            ui.horizontal(|ui| {
                for &tile in row {
                    let sprite = if tile == Tile::Grass { floor } else { tile.info().sprite };
                    swatch(ui, ToolCommand::Tile(tile), &[floor, sprite], textures, commands);
                }
            });
        }
        section(ui, "Spawns");
        ui.horizontal(|ui| {
            for &kind in mode.info().spawns {
                swatch(ui, ToolCommand::Use(Tool::Spawn(kind)), &[mode.spawn_sprite(kind, 0)], textures, commands);
            }
        });
        section(ui, "Symmetry");
        ui.horizontal(|ui| commands.icon_buttons(ui, Symmetry::ALL.map(ToolCommand::Symmetry)));
        section(ui, "Stamps");
        ui.add_enabled_ui(editor.play.is_none(), |ui| self.stamps.show(ui, mode, &editor.tools, textures, commands));
    }
}

/// Two rows whatever the tool, so that nothing below them moves.
fn tool_options(ui: &mut Ui, tools: &Toolbox, commands: &mut Commands) {
    section(ui, Command::from(ToolCommand::Use(tools.tool)).entry().label);
    ui.horizontal(|ui| {
        ui.set_min_height(widgets::ICON_BUTTON.y);
        match tools.tool {
            Tool::Brush | Tool::Eraser | Tool::Line => {
                commands.icon_button(ui, ToolCommand::SmallerBrush);
                ui.add_sized([98.0, 24.0], egui::Label::new(format!("Size {}", tools.size)));
                commands.icon_button(ui, ToolCommand::BiggerBrush);
            }
            Tool::Rectangle | Tool::Ellipse => switch(ui, ToolCommand::Filled, ["Outline", "Filled"], commands),
            Tool::Select | Tool::Wand | Tool::Stamp => {
                commands.icon_buttons(ui, [EditCommand::FlipX, EditCommand::FlipY, EditCommand::Rotate]);
                commands.icon_button(ui, ClipboardCommand::MakeStamp);
                commands.icon_button(ui, EditCommand::Delete);
            }
            Tool::Spawn(_) => _ = ui.weak("Stands on half tiles."),
            Tool::Fill => _ = ui.weak("One joined area."),
            Tool::Replace => _ = ui.weak("All over the map."),
            Tool::Picker => _ = ui.weak("Or Alt+click, any time."),
        }
    });
    ui.horizontal(|ui| switch(ui, ToolCommand::Quarters, ["Whole tiles", "Quarters"], commands));
}

/// A command that switches between two things, as a button for each.
fn switch(ui: &mut Ui, command: ToolCommand, names: [&str; 2], commands: &mut Commands) {
    for (name, means_on) in names.into_iter().zip([false, true]) {
        let chosen = commands.is_on(command) == Some(means_on);
        let response = commands.described(ui, command.into(), |ui| {
            widgets::tile_button(ui, vec2(81.0, 24.0), name, Some(chosen), Sense::click())
        });
        let colour = if chosen { colours(ui).accent } else { colours(ui).text };
        widgets::fitted_text(ui, response.rect, Align2::CENTER_CENTER, name, 12.5, colour);
        if response.clicked() && !chosen {
            commands.run(command);
        }
    }
}

/// A button for `command` that shows `sprites` one over the other.
fn swatch(ui: &mut Ui, command: ToolCommand, sprites: &[Sprite], textures: &Textures, commands: &mut Commands) {
    let (label, chosen) = (Command::from(command).entry().label, commands.is_on(command));
    commands.control(ui, command, |ui| {
        let response = widgets::tile_button(ui, SWATCH, label, chosen, Sense::click());
        let picture = Rect::from_center_size(response.rect.center_top() + vec2(0.0, 22.0), Vec2::splat(38.0));
        for &sprite in sprites {
            textures.sprite(ui.painter(), picture, sprite);
        }
        let caption = format!("{} {label}", keys::shortcut_text(ui.ctx(), command.into()));
        let room = response.rect.shrink2(vec2(1.0, 3.0));
        widgets::fitted_text(ui, room, Align2::CENTER_BOTTOM, &caption, 11.5, colours(ui).text);
        response
    });
}
