//! The mapping dialog: asks what a file's unknown ids mean. Nothing is chosen for the designer.

mod preview;

use crate::base::words::counted;
use crate::files::formats::{Cell, Meaning, Options, UnknownTile, Unresolved};
use crate::ui::App;
use crate::ui::icons::Icon;
use crate::ui::imports::Arrival;
use crate::ui::painter::{WHOLE_TEXTURE, chequer, upload};
use crate::ui::theme::{GAP, colours};
use crate::ui::widgets::{self, choices_if};
use egui::{Align2, Color32, Context, Rect, Role, ScrollArea, Sense, TextureHandle, Ui, Vec2, WidgetInfo, vec2};
use preview::Preview;
use std::collections::BTreeMap;
use tankyard_runtime::TILE;

const CHOICE: Vec2 = vec2(38.0, 40.0);
const PREVIEW_SIDE: f32 = 320.0;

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
        if self.rows.is_empty() { 2.0 * PREVIEW_SIDE + GAP } else { 900.0 }
    }
}

impl App {
    pub(super) fn import_dialog(&mut self, ui: &mut Ui, mut import: Box<Import>) -> Option<Box<Import>> {
        let before = import.options.clone();
        ui.add(egui::Label::new(egui::RichText::new(format!("Import {}", import.arrival.name())).heading()).truncate());
        ui.weak(match import.rows.is_empty() {
            true => "The file does not say how large its cells are. Choose the map that looks right.",
            false => {
                "The file does not say what these ids stand for. Choose a meaning for each; Skip shows what lies below."
            }
        });
        ui.add_space(GAP);
        ui.horizontal_top(|ui| {
            if import.rows.is_empty() {
                return self.readings(ui, &mut import);
            }
            let side = (ui.available_width() - 560.0).clamp(160.0, PREVIEW_SIDE);
            let width = ui.available_width() - side - 2.0 * GAP;
            let list = ui.vertical(|ui| {
                ui.set_width(width);
                cell_choice(ui, &mut import);
                self.meanings(ui, &mut import)
            });
            ui.add_space(GAP);
            ui.vertical(|ui| import.preview.show(ui, side, &self.textures, list.inner));
        });
        match &import.obstacle {
            Some(obstacle) => ui.colored_label(colours(ui).warning, obstacle),
            None => ui.colored_label(colours(ui).good, "Every cell has a meaning."),
        };
        let labels = ["Import", "Cancel", "Skip the rest"];
        let unanswered = |import: &Import, row: &UnknownTile| import.options.legend.get(&row.id).is_none();
        let rest: Vec<_> =
            import.rows.iter().filter(|row| unanswered(&import, row)).map(|row| row.id.clone()).collect();
        match choices_if(ui, import.obstacle.is_none(), &labels[..if rest.is_empty() { 2 } else { 3 }]) {
            Some(0) => {
                self.import(import.arrival, &import.options);
                return None;
            }
            Some(1) => return None,
            Some(_) => rest.iter().for_each(|id| import.options.legend.set(id, Some(Meaning::Skip))),
            None => {}
        }
        if import.options != before {
            import.update(ui.ctx());
        }
        Some(import)
    }

    /// The map at each size of cell, under the button that chooses it.
    fn readings(&self, ui: &mut Ui, import: &mut Import) {
        let side = ((ui.available_width() - GAP) / 2.0).min(ui.ctx().content_rect().height() - 260.0);
        for (index, cell) in Cell::ALL.into_iter().enumerate() {
            ui.vertical(|ui| {
                cell_button(ui, import, cell, side);
                let picture = ui.scope_builder(egui::UiBuilder::new().sense(Sense::click()), |ui| {
                    import.readings[index].show(ui, side, &self.textures, None);
                });
                import.options.cell = picture.response.clicked().then_some(cell).or(import.options.cell);
            });
        }
    }

    /// A row for each id and a column for each meaning. Gives the row under the pointer.
    fn meanings(&self, ui: &mut Ui, import: &mut Import) -> Option<usize> {
        ui.spacing_mut().item_spacing = Vec2::ZERO;
        // The margin on the right keeps the scroll bar off the last column.
        let about = vec2(ui.available_width() - CHOICE.x * Meaning::all().count() as f32 - 10.0, CHOICE.y);
        ui.horizontal(|ui| {
            ui.add_space(about.x);
            for meaning in Meaning::all() {
                let (rect, _) = ui.allocate_exact_size(vec2(CHOICE.x, 18.0), Sense::hover());
                widgets::fitted_text(ui, rect, Align2::CENTER_CENTER, meaning.name(), 11.0, colours(ui).dim);
            }
        });
        let (mut pointed, height) = (None, (ui.ctx().content_rect().height() - 320.0).clamp(120.0, 480.0));
        let scroll = ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink([false, true]);
        scroll.show_rows(ui, CHOICE.y, import.rows.len(), |ui, range| {
            for index in range {
                let (tile, legend) = (&import.rows[index], &mut import.options.legend);
                let row = ui.horizontal(|ui| {
                    describe(ui, about, tile, import.pictures.get(&tile.id), preview::colour(index));
                    let chosen = legend.get(&tile.id);
                    for meaning in Meaning::all() {
                        if self.meaning_button(ui, &tile.id, meaning, chosen) {
                            legend.set(&tile.id, Some(meaning).filter(|_| chosen != Some(meaning)));
                        }
                    }
                });
                pointed = pointed.or(ui.rect_contains_pointer(row.response.rect).then_some(index));
            }
        });
        pointed
    }

    fn meaning_button(&self, ui: &mut Ui, id: &str, meaning: Meaning, chosen: Option<Meaning>) -> bool {
        let name = format!("{id} is {}", meaning.name());
        let response = widgets::tile_button(ui, CHOICE, &name, Some(chosen == Some(meaning)), Sense::click());
        let mut painter = ui.painter().clone();
        if chosen.is_some_and(|chosen| chosen != meaning) && !response.hovered() {
            painter.multiply_opacity(0.25);
        }
        match meaning {
            Meaning::Tile(tile) => self.textures.sprite(&painter, response.rect, tile.info().sprite),
            Meaning::Spawn(kind) => self.textures.sprite(&painter, response.rect, kind.sprite(0)),
            Meaning::Skip => {
                widgets::paint_icon(&painter, response.rect.center(), Icon::EyeOff, 18.0, colours(ui).text)
            }
        }
        response.clicked()
    }
}

fn cell_choice(ui: &mut Ui, import: &mut Import) {
    if !import.file.takes_cell() {
        return;
    }
    widgets::row(ui, "A cell is", |ui| Cell::ALL.into_iter().for_each(|cell| cell_button(ui, import, cell, 0.0)));
}

fn cell_button(ui: &mut Ui, import: &mut Import, cell: Cell, width: f32) {
    let name = ["A whole tile", "A quarter of a tile"][cell as usize];
    let button = egui::Button::new(name).selected(import.options.cell.or(import.usual_cell) == Some(cell));
    if ui.add_sized([width, 24.0], button.wrap_mode(egui::TextWrapMode::Extend)).accessible_name(name).clicked() {
        import.options.cell = Some(cell);
    }
}

/// The id's colour in the preview, its picture if the file has one, and its count.
fn describe(ui: &mut Ui, size: Vec2, tile: &UnknownTile, picture: Option<&TextureHandle>, colour: Color32) {
    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
    let cells = counted(tile.count, "cell");
    let (role, name) = (if picture.is_some() { Role::Image } else { Role::Label }, format!("{}: {cells}", tile.id));
    response.widget_info(|| WidgetInfo::labeled(role, true, &name));
    let square = Rect::from_center_size(rect.left_center() + vec2(24.0, 0.0), Vec2::splat(TILE as f32));
    let stripe = square.with_min_x(rect.left());
    ui.painter().rect_filled(if picture.is_some() { stripe.with_max_x(rect.left() + 5.0) } else { stripe }, 2, colour);
    if let Some(picture) = picture {
        let size = picture.resolution_vec2();
        chequer(ui, square);
        let fitted = Rect::from_center_size(square.center(), size * square.width() / size.max_elem());
        ui.painter().image(picture.id(), fitted, WHOLE_TEXTURE, Color32::WHITE);
    }
    let text = rect.shrink(4.0).with_min_x(square.right() + GAP);
    widgets::fitted_text(ui, text, Align2::LEFT_TOP, &tile.id, 13.5, colours(ui).text);
    let detail = if tile.label.is_empty() { cells } else { format!("{cells}, {}", tile.label) };
    widgets::fitted_text(ui, text, Align2::LEFT_BOTTOM, &detail, 11.5, colours(ui).dim);
    response.on_hover_text(format!("{}: {detail}", tile.id));
}
