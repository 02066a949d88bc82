//! The atlas's settings, and the atlas that they give. It is packed again off the UI thread.

use crate::base::task::{Task, Wake};
use crate::edit::commands::ArtCommand;
use crate::graphics::art::Art;
use crate::graphics::atlas::{Atlas, Effort, Format, Output, Settings};
use crate::ui::commands::Commands;
use crate::ui::lists;
use crate::ui::painter::upload;
use crate::ui::theme::GAP;
use crate::ui::widgets::{row, section};
use anyhow::Result;
use egui::{ComboBox, Context, DragValue, TextureHandle, Ui};
use std::sync::Arc;

const FORMATS: [(Format, &str); 3] =
    [(Format::Json, "JSON for PixiJS"), (Format::Phaser, "Phaser multi-atlas"), (Format::Ron, "RON for the runtime")];
const PAGE_SIDES: [u32; 7] = [64, 128, 256, 512, 1024, 2048, 4096];
/// As wide as a sprite. The command line allows more, for larger art.
const MOST_MARGIN: u32 = 32;

#[derive(Default)]
pub struct Packing {
    pub settings: Settings,
    /// What the latest packing was started with.
    asked: Option<(Arc<Art>, Settings)>,
    task: Option<Task<Result<Packed>>>,
    pub(super) packed: Option<Result<Packed>>,
}

pub(super) struct Packed {
    pub atlas: Atlas,
    pub output: Output,
    pub pages: Vec<TextureHandle>,
}

impl Packing {
    /// One packing runs at a time, so dragging a number queues nothing but its last value.
    pub(super) fn follow(&mut self, art: &Arc<Art>, ctx: &Context, wake: &Wake) {
        self.packed = Task::finished(&mut self.task).or(self.packed.take());
        let current = self.asked.as_ref().is_some_and(|(old, with)| Arc::ptr_eq(old, art) && *with == self.settings);
        if !current && self.task.is_none() {
            let ((art, settings), uploader) = (self.asked.insert((art.clone(), self.settings)).clone(), ctx.clone());
            self.task = Some(Task::start(wake, move |progress| {
                let atlas = Atlas::pack(&art.sprites(), &settings, progress)?;
                let pages = (0..atlas.table.pages.len()).map(|page| upload(&uploader, &atlas.page(page))).collect();
                Ok(Packed { output: Output::new(&atlas, progress), atlas, pages })
            }));
        }
    }

    pub(super) fn is_busy(&self) -> bool {
        self.task.is_some()
    }

    pub(super) fn show(&mut self, ui: &mut Ui, commands: &mut Commands) {
        section(ui, "Atlas for another engine");
        ui.weak("These settings shape the pages shown here and the files that Export atlas writes. A pack keeps its own fixed layout.");
        ui.add_space(GAP / 2.0);
        let before = self.settings;
        settings_form(ui, &mut self.settings);
        if before != self.settings {
            ui.ctx().request_repaint();
        }

        if ui.add_enabled(before != Settings::default(), egui::Button::new("Reset settings")).clicked() {
            self.settings = Settings::default();
            ui.ctx().request_repaint();
        }

        ui.add_space(GAP);
        section(ui, "Files that it writes or replaces");
        if let Some(Ok(packed)) = &self.packed {
            for warning in &packed.atlas.warnings {
                lists::problem(ui, false, warning);
            }
            let files = &packed.output.files;
            lists::file_list(ui, 132.0, files.len(), |index| (files[index].0.clone(), files[index].1.len()));
        }
        commands.button(ui, ArtCommand::ExportAtlas, "Export atlas…");
        ui.add_space(GAP);
        section(ui, "Terrain for Tiled");
        commands.button(ui, ArtCommand::ExportTileset, "Export Tiled tileset…");
    }
}

fn settings_form(ui: &mut Ui, settings: &mut Settings) {
    choice(ui, "Format", &mut settings.format, FORMATS.map(|(format, name)| (format, name.to_owned())));
    choice(ui, "Page", &mut settings.max_size, PAGE_SIDES.map(|side| (side, format!("Up to {side} × {side}"))));
    for (label, pixels, help) in
        [("Padding", &mut settings.padding, "between sprites"), ("Extrude", &mut settings.extrude, "round each sprite")]
    {
        row(ui, label, |ui| {
            let field = DragValue::new(pixels).range(0..=MOST_MARGIN).speed(0.1).suffix(" px");
            ui.horizontal(|ui| (ui.add_sized([52.0, 24.0], field).accessible_name(label), ui.weak(help)));
        });
    }
    let mut best = settings.effort == Effort::Best;
    for (on, label, help) in [
        (&mut settings.trim, "Trim clear margins", "The frame table keeps each sprite's place on its canvas."),
        (&mut settings.rotate, "Rotate to save room", "Sprites may be stored turned. Not for Phaser."),
        (&mut settings.pot, "Power-of-two pages", "For graphics cards and mipmaps that need them."),
        (&mut settings.bleed, "Bleed colours", "For engines that filter without premultiplied alpha."),
        (&mut best, "Best effort", "Denser pages and smaller files, more slowly."),
    ] {
        ui.checkbox(on, label).on_hover_text(help);
    }
    settings.effort = if best { Effort::Best } else { Effort::Fast };
}

fn choice<T: Copy + PartialEq, const N: usize>(ui: &mut Ui, label: &str, value: &mut T, choices: [(T, String); N]) {
    let shown = choices.iter().find(|(choice, _)| choice == value).map_or("", |(_, name)| name).to_owned();
    row(ui, label, |ui| {
        let menu = ComboBox::from_id_salt(label).width(ui.available_width()).height(300.0).selected_text(shown);
        menu.show_ui(ui, |ui| {
            for (choice, name) in choices {
                ui.selectable_value(value, choice, name);
            }
        })
    });
}
