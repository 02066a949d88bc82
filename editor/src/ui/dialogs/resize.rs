//! Asks for a map's new size, and the side that stays put.

use crate::ui::App;
use crate::ui::icons::Icon;
use crate::ui::theme::colours;
use crate::ui::widgets::{self, choices, row};
use egui::{DragValue, Sense, Ui, Vec2};
use tankyard_runtime::{Map, Point, Terrain};

const ANCHORS: [[(&str, Icon); 3]; 3] = [
    [("top left", Icon::ArrowUpLeft), ("top", Icon::ArrowUp), ("top right", Icon::ArrowUpRight)],
    [("left", Icon::ArrowLeft), ("middle", Icon::Circle), ("right", Icon::ArrowRight)],
    [("bottom left", Icon::ArrowDownLeft), ("bottom", Icon::ArrowDown), ("bottom right", Icon::ArrowDownRight)],
];

pub struct Resize {
    width: usize,
    height: usize,
    anchor: Point,
}

impl Resize {
    pub fn of(map: &Map) -> Self {
        Self { width: map.terrain.width(), height: map.terrain.height(), anchor: Point::new(1, 1) }
    }
}

impl App {
    pub(super) fn resize_dialog(&mut self, ui: &mut Ui, mut size: Resize) -> Option<Resize> {
        ui.heading("Resize the map");
        for (label, tiles) in [("Width", &mut size.width), ("Height", &mut size.height)] {
            row(ui, label, |ui| {
                ui.add_sized(
                    [98.0, 24.0],
                    DragValue::new(tiles).range(Terrain::MIN_SIDE..=Terrain::MAX_SIDE).suffix(" tiles"),
                )
                .accessible_name(label)
            });
        }
        row(ui, "Anchor", |ui| ui.vertical(|ui| anchors(ui, &mut size.anchor)));
        let mut resized = self.editor.level().clone();
        resized.resize(size.width, size.height, size.anchor).expect("the fields keep to the range");
        match self.editor.workspace.map().spawns.len() - resized.map().spawns.len() {
            0 => ui.weak("Every spawn stays on the map."),
            lost => ui.colored_label(colours(ui).warning, format!("Spawns that will fall off the map: {lost}")),
        };
        match choices(ui, &["Resize", "Cancel"]) {
            Some(0) => {
                self.editor.edit("Resize", |level| *level = resized);
                self.canvas.camera.fit();
                None
            }
            Some(_) => None,
            None => Some(size),
        }
    }
}

fn anchors(ui: &mut Ui, anchor: &mut Point) {
    ui.spacing_mut().item_spacing = Vec2::splat(4.0);
    for (row, y) in ANCHORS.iter().zip(0..) {
        ui.horizontal(|ui| {
            for ((name, icon), x) in row.iter().zip(0..) {
                let name = format!("Anchor {name}");
                let response = widgets::tile_button(
                    ui,
                    widgets::ICON_BUTTON,
                    &name,
                    Some(*anchor == Point::new(x, y)),
                    Sense::click(),
                );
                widgets::paint_icon(ui.painter(), response.rect.center(), *icon, 15.0, colours(ui).text);
                if response.on_hover_text(name).clicked() {
                    *anchor = Point::new(x, y);
                }
            }
        });
    }
}
