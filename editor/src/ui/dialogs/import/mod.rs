//! The mapping dialog: asks what a file's unknown ids mean. Nothing is chosen for the designer.

mod preview;

use crate::base::words::counted;
use crate::files::formats::{Cell, Legend, Meaning, Options, UnknownTile, Unresolved};
use crate::ui::actions::{Arrival, FileAction};
use crate::ui::commands::Commands;
use crate::ui::icons::Icon;
use crate::ui::painter::{Textures, WHOLE_TEXTURE, chequer, upload};
use crate::ui::theme::{GAP, colours};
use crate::ui::widgets::{self, choices_if};
use egui::text::{LayoutJob, TextFormat};
use egui::{
    Align2, Color32, Context, FontId, Galley, Rect, Role, ScrollArea, Sense, TextureHandle, Ui, Vec2, WidgetInfo, vec2,
};
use preview::Preview;
use std::collections::BTreeMap;
use std::sync::Arc;
use tankyard_runtime::TILE;

const CHOICE: Vec2 = vec2(38.0, 40.0);
const PREVIEW_SIDE: f32 = 320.0;
/// The width of the picture at the start of a row.
const PICTURE: f32 = 48.0;
/// Keeps the scroll bar off the last column.
const GUTTER: f32 = 10.0;
const MOST_CAPTION_LINES: usize = 3;

fn list_width() -> f32 {
    PICTURE + CHOICE.x * Meaning::all().count() as f32 + GUTTER
}

pub struct Import {
    arrival: Arrival,
    file: Unresolved,
    options: Options,
    /// Every id that has been asked about. An answer may uncover more.
    rows: Vec<UnknownTile>,
    pictures: BTreeMap<String, TextureHandle>,
    /// The cell size that holds unless another is chosen.
    usual_cell: Option<Cell>,
    /// What stands between `options` and a map.
    obstacle: Option<String>,
    preview: Preview,
    /// The map at each of [`Cell::ALL`], for when that is the only question.
    readings: [Preview; Cell::ALL.len()],
}

impl Import {
    pub fn new(ctx: &Context, arrival: Arrival, file: Unresolved) -> Self {
        let options = file.options.clone();
        let bounds =
            |cell| file.preview(&Options { cell, ..options.clone() }).ok().map(|(map, _)| map.terrain.bounds());
        let usual = bounds(None).filter(|_| !file.needs_cell);
        let usual_cell = Cell::ALL.into_iter().find(|&cell| usual.is_some() && bounds(Some(cell)) == usual);
        let (rows, pictures, preview, readings) = Default::default();
        let mut import = Self { arrival, file, options, rows, pictures, usual_cell, obstacle: None, preview, readings };
        import.update(ctx);
        import
    }

    fn update(&mut self, ctx: &Context) {
        self.obstacle = self.file.resolve(&self.options).err().map(|error| match error.downcast::<Unresolved>() {
            Ok(rest) => {
                let asked: std::collections::HashSet<_> = self.rows.iter().map(|row| row.id.clone()).collect();
                self.rows.extend(rest.unknown.iter().filter(|tile| !asked.contains(&tile.id)).cloned());
                if self.rows.len() > asked.len() {
                    self.pictures.extend(rest.pictures().into_iter().map(|(id, image)| (id, upload(ctx, &image))));
                }
                match rest.unknown.len() {
                    0 => "Choose what one cell is.".to_owned(),
                    count => format!("{} still without a meaning.", counted(count, "id")),
                }
            }
            Err(error) => format!("{error:#}"),
        });
        if self.rows.is_empty() {
            for (reading, cell) in self.readings.iter_mut().zip(Cell::ALL) {
                reading.update(&self.file, &Options { cell: Some(cell), ..self.options.clone() }, &[]);
            }
        } else {
            self.preview.update(&self.file, &self.options, &self.rows);
        }
        ctx.request_repaint();
    }

    pub fn width(&self) -> f32 {
        if self.rows.is_empty() { 2.0 * PREVIEW_SIDE + GAP } else { list_width() + 2.0 * GAP + PREVIEW_SIDE }
    }

    pub fn show(&mut self, ui: &mut Ui, textures: &Textures, commands: &mut Commands) -> bool {
        let before = self.options.clone();
        ui.add(egui::Label::new(egui::RichText::new(format!("Import {}", self.arrival.name())).heading()).truncate());
        ui.weak(match self.rows.is_empty() {
            true => "The file does not say how large its cells are. Choose the map that looks right.",
            false => {
                "The file does not say what these ids stand for. Choose a meaning for each; Skip shows what lies below."
            }
        });
        ui.add_space(GAP);
        ui.horizontal_top(|ui| {
            if self.rows.is_empty() {
                return self.readings(ui, textures);
            }
            let side = (ui.available_width() - list_width() - 2.0 * GAP).clamp(160.0, PREVIEW_SIDE);
            let width = ui.available_width() - side - 2.0 * GAP;
            let list = ui.vertical(|ui| {
                ui.set_width(width);
                cell_choice(ui, self);
                self.meanings(ui, textures)
            });
            ui.add_space(GAP);
            ui.vertical(|ui| self.preview.show(ui, side, textures, list.inner));
        });
        match &self.obstacle {
            Some(obstacle) => ui.colored_label(colours(ui).warning, obstacle),
            None => ui.colored_label(colours(ui).good, "Every cell has a meaning."),
        };
        let labels = ["Import", "Cancel", "Skip the rest", "Use Tankyard's numbers"];
        let unanswered = |row: &&UnknownTile| self.options.legend.get(&row.id).is_none();
        let rest: Vec<_> = self.rows.iter().filter(unanswered).map(|row| row.id.clone()).collect();
        let has_numbers = rest.iter().any(|id| Legend::own_meaning(id).is_some());
        let shown = 2 + usize::from(!rest.is_empty()) + usize::from(has_numbers);
        match choices_if(ui, self.obstacle.is_none(), &labels[..shown]) {
            Some(0) => {
                commands.ask(FileAction::Import(self.arrival.clone(), Box::new(self.options.clone())));
                return false;
            }
            Some(1) => return false,
            Some(3) => {
                self.options.legend.own_numbers = true;
                for id in &rest {
                    self.options.legend.set(id, Legend::own_meaning(id));
                }
            }
            Some(_) => {
                for id in &rest {
                    self.options.legend.set(id, Some(Meaning::Skip));
                }
            }
            None => {}
        }
        if self.options != before {
            self.update(ui.ctx());
        }
        true
    }

    /// The map at each size of cell, under the button that chooses it.
    fn readings(&mut self, ui: &mut Ui, textures: &Textures) {
        let side = ((ui.available_width() - GAP) / 2.0).min(ui.ctx().content_rect().height() - 260.0);
        for (index, cell) in Cell::ALL.into_iter().enumerate() {
            ui.vertical(|ui| {
                cell_button(ui, self, cell, side);
                let picture = ui.scope_builder(egui::UiBuilder::new().sense(Sense::click()), |ui| {
                    self.readings[index].show(ui, side, textures, None);
                });
                self.options.cell = picture.response.clicked().then_some(cell).or(self.options.cell);
            });
        }
    }

    /// A row for each id and a column for each meaning. Gives the row under the pointer.
    fn meanings(&mut self, ui: &mut Ui, textures: &Textures) -> Option<usize> {
        ui.spacing_mut().item_spacing = Vec2::ZERO;
        ui.horizontal(|ui| {
            ui.add_space(PICTURE);
            for meaning in Meaning::all() {
                let (rect, _) = ui.allocate_exact_size(vec2(CHOICE.x, 18.0), Sense::hover());
                widgets::fitted_text(ui, rect, Align2::CENTER_CENTER, meaning.name(), 11.0, colours(ui).dim);
            }
        });
        let (mut pointed, height) = (None, (ui.ctx().content_rect().height() - 320.0).clamp(120.0, 480.0));
        let scroll = ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink([false, true]);
        // Every row is as high as the one with the longest words needs.
        let width = ui.available_width() - GUTTER;
        let longest = self.rows.iter().max_by_key(|tile| tile.id.len() + tile.label.len());
        let words = vec2(width, longest.map_or(0.0, |tile| caption(ui, tile, width).size().y) + GAP);
        scroll.show_rows(ui, words.y + CHOICE.y, self.rows.len(), |ui, range| {
            for index in range {
                let (tile, legend) = (&self.rows[index], &mut self.options.legend);
                let picture = self.pictures.get(&tile.id);
                let above = describe(ui, words, tile, picture.is_some());
                let row = ui.horizontal(|ui| {
                    show_picture(ui, picture, preview::colour(index));
                    let chosen = legend.get(&tile.id);
                    for meaning in Meaning::all() {
                        if meaning_button(ui, &tile.id, meaning, chosen, textures) {
                            legend.set(&tile.id, (chosen != Some(meaning)).then_some(meaning));
                        }
                    }
                });
                pointed = pointed.or(ui.rect_contains_pointer(row.response.rect.union(above)).then_some(index));
            }
        });
        pointed
    }
}

fn meaning_button(ui: &mut Ui, id: &str, meaning: Meaning, chosen: Option<Meaning>, textures: &Textures) -> bool {
    let name = format!("{id} is {}", meaning.name());
    let response = widgets::tile_button(ui, CHOICE, &name, Some(chosen == Some(meaning)), Sense::click());
    let mut painter = ui.painter().clone();
    if chosen.is_some_and(|chosen| chosen != meaning) && !response.hovered() {
        painter.multiply_opacity(0.25);
    }
    match meaning {
        Meaning::Tile(tile) => textures.sprite(&painter, response.rect, tile.info().sprite),
        Meaning::Spawn(kind) => textures.sprite(&painter, response.rect, kind.sprite(0)),
        Meaning::Skip => widgets::paint_icon(&painter, response.rect.center(), Icon::EyeOff, 18.0, colours(ui).text),
    }
    response.clicked()
}

fn cell_choice(ui: &mut Ui, import: &mut Import) {
    if !import.file.takes_cell() {
        return;
    }
    widgets::row(ui, "A cell is", |ui| {
        for cell in Cell::ALL {
            cell_button(ui, import, cell, 0.0);
        }
    });
}

fn cell_button(ui: &mut Ui, import: &mut Import, cell: Cell, width: f32) {
    let name = ["A whole tile", "A quarter of a tile"][cell as usize];
    let button = egui::Button::new(name).selected(import.options.cell.or(import.usual_cell) == Some(cell));
    if ui.add_sized([width, 24.0], button.wrap_mode(egui::TextWrapMode::Extend)).accessible_name(name).clicked() {
        import.options.cell = Some(cell);
    }
}

/// The id, its count and what the file calls it, wrapped to `width`.
fn caption(ui: &Ui, tile: &UnknownTile, width: f32) -> Arc<Galley> {
    let cells = counted(tile.count, "cell");
    let detail = if tile.label.is_empty() { cells } else { format!("{cells}, {}", tile.label) };
    let mut job = LayoutJob::default();
    job.append(&tile.id, 0.0, TextFormat::simple(FontId::proportional(13.5), colours(ui).text));
    job.append(&detail, GAP, TextFormat::simple(FontId::proportional(13.5), colours(ui).dim));
    (job.wrap.max_width, job.wrap.max_rows) = (width, MOST_CAPTION_LINES);
    ui.painter().layout_job(job)
}

/// The words above a row's buttons. Gives their place.
fn describe(ui: &mut Ui, size: Vec2, tile: &UnknownTile, has_picture: bool) -> Rect {
    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
    let name = format!("{}: {}", tile.id, counted(tile.count, "cell"));
    response.widget_info(|| WidgetInfo::labeled(if has_picture { Role::Image } else { Role::Label }, true, &name));
    let words = caption(ui, tile, size.x);
    if words.elided {
        response.on_hover_text(format!("{name}, {}", tile.label));
    }
    ui.painter().galley(rect.left_bottom() - vec2(0.0, words.size().y), words, colours(ui).text);
    rect
}

/// The id's colour in the preview, and its picture if the file has one.
fn show_picture(ui: &mut Ui, picture: Option<&TextureHandle>, colour: Color32) {
    let (rect, _) = ui.allocate_exact_size(vec2(PICTURE, CHOICE.y), Sense::hover());
    let square = Rect::from_center_size(rect.left_center() + vec2(24.0, 0.0), Vec2::splat(TILE as f32));
    let stripe = square.with_min_x(rect.left());
    ui.painter().rect_filled(if picture.is_some() { stripe.with_max_x(rect.left() + 5.0) } else { stripe }, 2, colour);
    if let Some(picture) = picture {
        let size = picture.resolution_vec2();
        chequer(ui, square);
        let fitted = Rect::from_center_size(square.center(), size * square.width() / size.max_elem());
        ui.painter().image(picture.id(), fitted, WHOLE_TEXTURE, Color32::WHITE);
    }
}
