//! The strip of levels. Only the cards in view are laid out, so a long project costs no more.

use crate::base::words::{counted, level_title};
use crate::edit::commands::{LabCommand, LevelCommand, OpenCommand};
use crate::edit::editor::Change;
use crate::edit::lab::Results;
use crate::graphics::art::Art;
use crate::ui::commands::Commands;
use crate::ui::icons::Icon;
use crate::ui::lab::summary;
use crate::ui::painter::{Textures, WHOLE_TEXTURE};
use crate::ui::theme::{self, colours, marks};
use crate::ui::widgets;
use egui::{
    Align2, Color32, ColorImage, Rect, Response, ScrollArea, Sense, TextureHandle, TextureOptions, Ui, UiBuilder, Vec2,
    vec2,
};
use std::collections::HashMap;
use std::sync::Arc;
use tankyard_runtime::{Map, Point, SpawnKind, Tile};

const CARD: Vec2 = vec2(176.0, 68.0);
const PITCH: f32 = CARD.x + 4.0;
/// The most pixels on a side of a thumbnail.
const THUMBNAIL: i32 = 64;

#[derive(Default)]
pub struct Strip {
    /// Of the cards in view, by file, each with the map and the art that it shows.
    thumbnails: HashMap<String, (Arc<Map>, Arc<Art>, TextureHandle)>,
    /// The level that was last scrolled into view, its place, and the width of that view.
    shown: (String, usize, i32),
    dragged: Option<usize>,
}

fn thumbnail(map: &Map, textures: &Textures) -> ColorImage {
    let bounds = map.terrain.bounds();
    let step = (bounds.w.max(bounds.h) + THUMBNAIL - 1) / THUMBNAIL;
    let size = bounds.cells(step);
    // Sampling each block at another place keeps a regular pattern from taking over the picture.
    let sample = |at: Point| at * step + Point::new((at.y * 5 + at.x) % step, (at.x * 3 + at.y) % step);
    let colours = textures.colours(map.mode.info().floor);
    let pixels = size.points().map(|at| colours[map.terrain.get(sample(at)).unwrap_or(Tile::Grass) as usize]).collect();
    let mut image = ColorImage::new([size.w as usize, size.h as usize], pixels);
    let mut seats = marks::SEATS.into_iter().cycle();
    for spawn in &map.spawns {
        let colour = match spawn.kind {
            SpawnKind::Player => seats.next().unwrap_or(marks::LIGHT),
            SpawnKind::Enemy => marks::ENEMY,
            _ => marks::LIGHT,
        };
        for Point { x, y } in spawn.area().cells(step).intersection(size).points() {
            image[(x as usize, y as usize)] = colour;
        }
    }
    image
}

impl Strip {
    pub fn show(&mut self, ui: &mut Ui, results: Results, textures: &Textures, commands: &mut Commands) {
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing = vec2(2.0, 4.0);
            ui.vertical(|ui| {
                ui.add_space(4.0);
                commands
                    .control(ui, LevelCommand::Add, |ui| ui.add_sized([94.0, 26.0], egui::Button::new("Add level")));
                ui.horizontal(|ui| {
                    commands.icon_button(ui, LabCommand::Suggest);
                    commands.icon_buttons(ui, [LevelCommand::Duplicate, LevelCommand::Remove]);
                });
            });
            ui.add_space(theme::GAP);
            ui.style_mut().always_scroll_the_only_direction = true;
            ScrollArea::horizontal()
                .auto_shrink(false)
                .show_viewport(ui, |ui, viewport| self.cards(ui, viewport, results, textures, commands));
        });
    }

    fn cards(&mut self, ui: &mut Ui, viewport: Rect, results: Results, textures: &Textures, commands: &mut Commands) {
        let (manifest, current) = (results.workspace.manifest(), results.workspace.current_index());
        let (count, origin) = (manifest.levels.len(), ui.max_rect().min);
        let slot = |index: usize| Rect::from_min_size(origin + vec2(index as f32 * PITCH, 0.0), CARD);
        ui.set_min_size(vec2(count as f32 * PITCH, CARD.y));
        let shown = (manifest.levels[current].clone(), current, viewport.width().round() as i32);
        if self.shown != shown {
            self.shown = shown;
            ui.scroll_to_rect(slot(current), None);
        }
        let visible =
            ((viewport.min.x / PITCH) as usize).min(count)..((viewport.max.x / PITCH) as usize + 1).min(count);
        self.thumbnails.retain(|file, _| manifest.levels[visible.clone()].contains(file));

        for index in visible {
            let file = &manifest.levels[index];
            let response = self.card(
                &mut ui.new_child(UiBuilder::new().id_salt(file).max_rect(slot(index))),
                index,
                results,
                textures,
            );
            if response.clicked() || response.secondary_clicked() || response.drag_started() {
                commands.ask(Change::OpenLevel(index));
            }
            if response.drag_started_by(egui::PointerButton::Primary) {
                self.dragged = Some(index);
            }
            if response.double_clicked() {
                commands.run(OpenCommand::RenameLevel);
            }
            response.context_menu(|ui| {
                use LevelCommand::*;
                commands.menu_item(ui, OpenCommand::RenameLevel);
                for command in [Duplicate, MoveEarlier, MoveLater, Remove] {
                    commands.menu_item(ui, command);
                }
            });
        }
        self.drag_card(ui, origin.x, count, commands);
    }

    fn drag_card(&mut self, ui: &mut Ui, left: f32, count: usize, commands: &mut Commands) {
        let Some(from) = self.dragged else { return };
        let (pointer, held, cancelled) = ui.input(|input| {
            (input.pointer.latest_pos(), input.pointer.primary_down(), input.key_down(egui::Key::Escape))
        });
        let Some(pointer) = pointer.filter(|_| !cancelled) else { return self.dragged = None };
        let gap = (((pointer.x - left) / PITCH).round().max(0.0) as usize).min(count);
        if !held {
            self.dragged = None;
            return commands.ask(Change::MoveLevel { from, to: if gap > from { gap - 1 } else { gap } });
        }
        ui.ctx().set_cursor_icon(egui::CursorIcon::Grabbing);
        ui.painter().vline(
            (left + gap as f32 * PITCH - 2.0).max(left + 1.0),
            ui.max_rect().y_range(),
            (3.0, colours(ui).accent),
        );
        let past_edge = pointer.x - ui.clip_rect().shrink2(vec2(24.0, 0.0)).clamp(pointer).x;
        if past_edge != 0.0 {
            ui.scroll_with_delta_animation(vec2(-past_edge / 2.0, 0.0), egui::style::ScrollAnimation::none());
            ui.ctx().request_repaint();
        }
    }

    fn card(&mut self, ui: &mut Ui, index: usize, results: Results, textures: &Textures) -> Response {
        let file = &results.workspace.files()[index];
        let (level, chosen) = (results.workspace.document(file), file == results.workspace.current_file());
        let (map, colours) = (level.present().map(), colours(ui));
        let name = level_title(&map.name, file);
        let response = widgets::tile_button(
            ui,
            CARD,
            &format!("Level {}: {name}", index + 1),
            Some(chosen),
            Sense::click_and_drag(),
        );
        let picture = Rect::from_min_size(response.rect.min + Vec2::splat(2.0), Vec2::splat(THUMBNAIL as f32));
        if level.broken().is_some() {
            widgets::paint_icon(ui.painter(), picture.center(), Icon::TriangleAlert, 26.0, colours.error);
        } else {
            let (thumbnails, art) = (&mut self.thumbnails, &textures.art);
            if thumbnails
                .get(file)
                .is_none_or(|(shown, shown_art, _)| !Arc::ptr_eq(shown, map) || !Arc::ptr_eq(shown_art, art))
            {
                let texture = ui.ctx().load_texture("thumbnail", thumbnail(map, textures), TextureOptions::NEAREST);
                thumbnails.insert(file.to_owned(), (map.clone(), art.clone(), texture));
            }
            let texture = &thumbnails[file].2;
            let size = texture.resolution_vec2() * picture.width() / texture.resolution_vec2().max_elem();
            ui.painter().image(
                texture.id(),
                Rect::from_center_size(picture.center(), size),
                WHOLE_TEXTURE,
                Color32::WHITE,
            );
        }

        let text = response.rect.with_min_x(picture.right() + 4.0).shrink2(vec2(4.0, 8.0));
        let (state, colour) = match (level.broken(), level.in_conflict(), level.is_dirty()) {
            (Some(_), ..) => ("Cannot be read".to_owned(), colours.error),
            (_, true, _) => ("Changed on disk".to_owned(), colours.warning),
            (_, _, true) => ("Unsaved".to_owned(), colours.accent),
            _ if map.mode.is_contest() => (format!("{:?}", map.mode), colours.dim),
            _ => (counted(map.enemy_count() as usize, "enemy"), colours.dim),
        };
        widgets::fitted_text(ui, text, Align2::LEFT_TOP, &format!("LEVEL {}", index + 1), 10.5, colours.dim);
        widgets::fitted_text(ui, text, Align2::LEFT_CENTER, name, 13.5, colours.text);
        widgets::fitted_text(ui, text, Align2::LEFT_BOTTOM, &state, 11.5, colour);
        let problems =
            summary::card_mark(ui, response.rect, file, results).map_or(String::new(), |count| format!(": {count}"));
        response.on_hover_text(format!("{file}{problems}\nDrag to reorder, double click to rename."))
    }
}
