//! The Assets view, which takes the place of the map: the skin, its sprites and their atlas.

mod packing;
mod pages;
mod skin;
mod sprites;

use super::commands::Commands;
use super::painter::Textures;
use super::theme::{self, INSPECTOR_WIDTH, colours};
use crate::base::task::Wake;
use crate::files::surroundings::Skin;
use crate::graphics::art::Art;
use egui::{CentralPanel, Context, Panel, ScrollArea, Ui};
use std::sync::Arc;

/// The share of the view's width that the sprites take, in whole cards.
const SPRITES_SHARE: f32 = 0.39;
/// Room for the scroll bar beside the sprites.
const GUTTER: f32 = 12.0;

#[derive(Default)]
pub struct Assets {
    pub open: bool,
    pub packing: packing::Packing,
    sprites: sprites::SpriteCards,
    pages: pages::Pages,
}

impl Assets {
    /// Keeps the atlas that is shown up to date with `art` and the settings.
    pub fn follow(&mut self, art: &Arc<Art>, ctx: &Context, wake: &Wake) {
        self.packing.follow(art, ctx, wake);
    }

    /// `failure` is why the skin could not be read. While a dialog `is_covering` the view, its sprites stand still.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        skin: &Skin,
        textures: &Textures,
        failure: Option<&str>,
        is_covering: bool,
        commands: &mut Commands,
    ) {
        let columns = (ui.available_width() * SPRITES_SHARE / sprites::CARD.x).floor().max(2.0);
        let width = columns * sprites::CARD.x + 2.0 * f32::from(theme::PADDING) + GUTTER;
        let frame = theme::panel_frame(ui);
        Panel::left("sprites").exact_size(width).resizable(false).frame(frame).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                ui.set_max_width(columns * sprites::CARD.x);
                skin::show(ui, skin, failure, &textures.art.problems, commands);
                self.sprites.show(ui, columns as usize, textures, is_covering);
            });
        });
        Panel::right("packing").exact_size(INSPECTOR_WIDTH).resizable(false).frame(frame).show(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.packing.show(ui, commands));
        });
        CentralPanel::no_frame()
            .frame(frame.fill(colours(ui).backdrop))
            .show(ui, |ui| self.pages.show(ui, &self.packing, self.sprites.chosen));
    }
}
