//! The map as far as the designer has explained it. Cells without a meaning show their id's colour.

use crate::base::words::counted;
use crate::files::formats::{Options, UnknownTile, Unresolved};
use crate::ui::painter::{OVERVIEW_ZOOM, Overview, Placement, Textures, WHOLE_TEXTURE};
use crate::ui::theme::{colours, marks};
use egui::ecolor::Hsva;
use egui::{Color32, ColorImage, Role, Sense, TextureHandle, TextureOptions, Ui, Vec2, WidgetInfo, vec2};
use std::collections::HashMap;
use tankyard_runtime::{QUARTER, Rect, Scene, TILE};

/// The colour of the id in `row`. Steps of the golden ratio keep neighbours' hues apart, and none is green like grass.
pub fn colour(row: usize) -> Color32 {
    let hue = 0.53 + 0.6 * (0.32 + row as f32 * 0.618_034).fract();
    Hsva::new(hue.fract(), 0.8, [0.55, 0.8, 0.3][row % 3], 1.0).into()
}

#[derive(Default)]
pub struct Preview {
    /// `None` while the options give no map, as with a cell size that makes it too small.
    scene: Option<Scene>,
    overview: Overview,
    /// Whether it shows cells as quarters only because it must show them somehow.
    is_a_guess: bool,
    /// Each unexplained area, in quarters, with its row.
    unknown: Vec<(Rect, usize)>,
    /// Those areas at one pixel a quarter, with the row that stands out in them.
    cover: Option<(Option<usize>, TextureHandle)>,
}

impl Preview {
    pub fn update(&mut self, file: &Unresolved, options: &Options, rows: &[UnknownTile]) {
        let row_of: HashMap<_, _> = rows.iter().enumerate().map(|(index, row)| (&*row.id, index)).collect();
        self.is_a_guess = file.needs_cell && options.cell.is_none();
        let (map, unknown) = file.preview(options).ok().unzip();
        let unknown = unknown.into_iter().flatten().map(|(area, id)| (area, row_of.get(id).copied().unwrap_or(0)));
        (self.scene, self.unknown, self.cover) = (map.as_ref().map(Scene::of_map), unknown.collect(), None);
    }

    /// Draws it in a square of `side`, with the cells of the row `pointed` lit up.
    pub fn show(&mut self, ui: &mut Ui, side: f32, textures: &Textures, pointed: Option<usize>) {
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
        ui.painter().rect_filled(rect, 0, colours(ui).backdrop);
        let Some(scene) = &self.scene else { return };
        let (bounds, pixels_per_point) = (scene.bounds(), ui.pixels_per_point());
        let size = vec2(bounds.w as f32, bounds.h as f32);
        let fits = (rect.size() / size).min_elem() * pixels_per_point;
        let zoom = if fits >= OVERVIEW_ZOOM { (fits * 8.0).floor() / 8.0 } else { fits };
        let placement = Placement::new(rect.center() - size * zoom / pixels_per_point / 2.0, zoom, pixels_per_point);
        let painter = ui.painter_at(placement.rect(bounds));
        self.overview.scene(&painter, placement, Color32::WHITE, scene, bounds, textures);

        if self.cover.as_ref().is_none_or(|(lit, _)| *lit != pointed) {
            let quarters = bounds.cells(QUARTER);
            let mut image = ColorImage::filled([quarters.w as usize, quarters.h as usize], Color32::TRANSPARENT);
            for &(area, row) in &self.unknown {
                let fill = if pointed == Some(row) { marks::LIGHT } else { colour(row) };
                for at in area.intersection(quarters).points() {
                    image[(at.x as usize, at.y as usize)] = fill;
                }
            }
            self.cover = Some((pointed, ui.ctx().load_texture("unknown cells", image, TextureOptions::NEAREST)));
        }
        if let Some((_, cover)) = &self.cover {
            painter.image(cover.id(), placement.rect(bounds), WHOLE_TEXTURE, Color32::WHITE);
        }
        let name = format!("Preview, {} without a meaning", counted(self.unknown.len(), "cell"));
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, &name));
        let proviso = if self.is_a_guess { ", if a cell is a quarter" } else { "" };
        ui.weak(format!("{} × {} tiles{proviso}", bounds.w / TILE, bounds.h / TILE));
    }
}
