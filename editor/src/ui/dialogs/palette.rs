//! Finds any command by typing.

use crate::edit::commands::{OpenCommand, search};
use crate::ui::commands::Commands;
use crate::ui::keys;
use crate::ui::theme::colours;
use crate::ui::widgets::{self, text_field};
use egui::{Align2, Key, Modifiers, Sense, Ui, vec2};

const ROWS: usize = 9;

#[derive(Default)]
pub struct Palette {
    query: String,
    chosen: usize,
}

impl Palette {
    pub fn show(&mut self, ui: &mut Ui, commands: &mut Commands) -> bool {
        let presses = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        let (down, up, enter) = (presses(Key::ArrowDown), presses(Key::ArrowUp), presses(Key::Enter) > 0);
        let field = ui.add(text_field(&mut self.query).hint_text("Type a command")).accessible_name("Command");
        field.request_focus();
        let mut found = search(&self.query);
        found.retain(|entry| commands.can(entry.command) && entry.command != OpenCommand::Palette.into());
        self.chosen = if field.changed() {
            0
        } else {
            (self.chosen + down).saturating_sub(up).min(found.len().saturating_sub(1))
        };

        let mut run = found.get(self.chosen).filter(|_| enter).map(|entry| entry.command);
        ui.spacing_mut().item_spacing.y = 0.0;
        for (index, entry) in found.iter().enumerate().skip((self.chosen + 1).saturating_sub(ROWS)).take(ROWS) {
            let response = widgets::tile_button(
                ui,
                vec2(ui.available_width(), 42.0),
                entry.label,
                Some(index == self.chosen),
                Sense::click(),
            );
            let (rect, colours) = (response.rect.shrink2(vec2(8.0, 5.0)), colours(ui));
            widgets::fitted_text(ui, rect, Align2::LEFT_TOP, entry.label, 13.5, colours.text);
            widgets::fitted_text(ui, rect, Align2::LEFT_BOTTOM, entry.help, 11.5, colours.dim);
            widgets::fitted_text(
                ui,
                rect,
                Align2::RIGHT_TOP,
                &keys::shortcut_text(ui.ctx(), entry.command),
                12.0,
                colours.dim,
            );
            run = run.or(response.clicked().then_some(entry.command));
        }
        if found.is_empty() {
            ui.weak("No command that can run now matches.");
        }
        if let Some(command) = run {
            commands.run(command);
        }
        run.is_none()
    }
}
