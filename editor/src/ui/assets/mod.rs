//! The Assets view, which takes the place of the map: the skin, its sprites and their atlas.

mod packing;
mod pages;
mod reload;
mod skin;
mod sprites;

pub use reload::Reload;

use super::App;
use super::theme::{self, INSPECTOR_WIDTH, colours};
use crate::edit::commands::{Command, TABLE};
use egui::{CentralPanel, Panel, ScrollArea, Ui};
use tankyard_runtime::Sprite;

/// The share of the view's width that the sprites take, in whole cards.
const SPRITES_SHARE: f32 = 0.39;
/// Room for the scroll bar beside the sprites.
const GUTTER: f32 = 12.0;

#[derive(Default)]
pub struct Assets {
    pub open: bool,
    pub packing: packing::Packing,
    /// The sprite whose frames stand out on the pages.
    chosen: Option<Sprite>,
    paused: bool,
    hide_outlines: bool,
}

/// Whether `command` makes sense while the map is out of sight.
pub fn works_without_map(command: Command) -> bool {
    use Command::*;
    let mut menus = TABLE.iter().filter(|group| ["File", "Art", "Help"].contains(&group.name));
    matches!(command, Undo | Redo | Play | PlayCampaign | Controls)
        || matches!(command, Theme | LargerInterface | SmallerInterface | NormalInterface)
        || menus.any(|group| group.entries().any(|entry| entry.command == command))
}

impl App {
    pub(super) fn shows_assets(&self) -> bool {
        self.assets.open && self.editor.play.is_none()
    }

    /// Opens the view, which lists the skin's problems in the place of their banner.
    pub(super) fn go_to_assets(&mut self) {
        (self.assets.open, self.editor.play) = (true, None);
        self.notices.clear("Art");
    }

    pub(super) fn toggle_assets(&mut self) {
        if !std::mem::take(&mut self.assets.open) {
            self.go_to_assets();
        }
    }

    pub(super) fn assets_view(&mut self, ui: &mut Ui) {
        self.banners(ui);
        self.assets.packing.follow(&self.ctx, &self.textures.art);
        let columns = (ui.available_width() * SPRITES_SHARE / sprites::CARD.x).floor().max(2.0);
        let width = columns * sprites::CARD.x + 2.0 * f32::from(theme::PADDING) + GUTTER;
        let frame = theme::panel_frame(ui);
        Panel::left("sprites").exact_size(width).resizable(false).frame(frame).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                ui.set_max_width(columns * sprites::CARD.x);
                self.skin_form(ui);
                self.sprite_cards(ui, columns as usize);
            });
        });
        Panel::right("packing").exact_size(INSPECTOR_WIDTH).resizable(false).frame(frame).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.packing_form(ui));
        });
        CentralPanel::no_frame().frame(frame.fill(colours(ui).backdrop)).show(ui, |ui| self.pages(ui));
    }
}
