//! The shelf of stamps.

use crate::edit::document::Clip;
use crate::edit::editor::Change;
use crate::edit::tools::{Stamp, Tool, Toolbox};
use crate::ui::actions::Action;
use crate::ui::commands::Commands;
use crate::ui::painter::{Placement, Textures};
use crate::ui::theme::colours;
use crate::ui::widgets;
use anyhow::{Context, Result};
use egui::{Align2, Color32, Rect, Sense, Ui, Vec2, vec2};
use std::path::{Path, PathBuf};
use tankyard_runtime::{Map, Mode, Point, QUARTER, Scene, Terrain};

const SLOT: Vec2 = vec2(81.0, 68.0);
/// The most tiles of a stamp that its picture shows each way.
const PREVIEW_TILES: usize = 12;

pub struct Shelf {
    folder: PathBuf,
    stamps: Vec<(Stamp, Scene)>,
}

impl Shelf {
    pub fn new(folder: PathBuf) -> Self {
        let with_picture = |stamp: Stamp| {
            let mut map = Map::new(Terrain::new(PREVIEW_TILES, PREVIEW_TILES).expect("the size is in range"));
            stamp.clip.put(&mut map, Point::default());
            (stamp, Scene::of_map(&map))
        };
        Self { stamps: Stamp::all(&folder).into_iter().map(with_picture).collect(), folder }
    }

    pub fn keep(&mut self, clip: &Clip) -> Result<()> {
        Stamp::keep(&self.folder, clip)?;
        *self = Self::new(self.folder.clone());
        Ok(())
    }

    pub fn delete(&mut self, file: &Path) -> Result<()> {
        std::fs::remove_file(file).with_context(|| format!("cannot delete {}", file.display()))?;
        *self = Self::new(self.folder.clone());
        Ok(())
    }

    /// Shows the designer's own stamps, and the built-in ones that suit `mode`.
    pub fn show(&self, ui: &mut Ui, mode: Mode, tools: &Toolbox, textures: &Textures, commands: &mut Commands) {
        ui.horizontal_wrapped(|ui| {
            for (stamp, scene) in self.stamps.iter().filter(|(stamp, _)| stamp.file.is_some() || stamp.clip.suits(mode))
            {
                let chosen = tools.tool == Tool::Stamp && tools.stamp.as_ref() == Some(&stamp.clip);
                let response = widgets::tile_button(ui, SLOT, &stamp.name, Some(chosen), Sense::click());
                let area = (stamp.clip.bounds() * QUARTER).intersection(scene.bounds());
                let room = Rect::from_center_size(response.rect.center_top() + vec2(0.0, 27.0), vec2(72.0, 48.0));
                let placement = Placement::within(room, vec2(area.w as f32, area.h as f32), ui.pixels_per_point());
                textures.scene(&ui.painter_at(placement.rect(area)), placement, Color32::WHITE, scene, area);
                widgets::fitted_text(
                    ui,
                    response.rect.shrink(2.0),
                    Align2::CENTER_BOTTOM,
                    &stamp.name,
                    11.5,
                    colours(ui).text,
                );
                if response.clicked() {
                    commands.ask(Change::Stamp(stamp.clip.clone()));
                }
                if let Some(file) = &stamp.file {
                    response.on_hover_text(format!("{}\nRight click to delete it.", file.display())).context_menu(
                        |ui| {
                            if ui.button("Delete this stamp").clicked() {
                                commands.ask(Action::DeleteStamp(file.clone()));
                            }
                        },
                    );
                }
            }
        });
    }
}
