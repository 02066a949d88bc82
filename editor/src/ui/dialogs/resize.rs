//! Asks for a map's new size, and the side that stays put.

use crate::edit::document::Snapshot;
use crate::edit::editor::Change;
use crate::ui::actions::Destination;
use crate::ui::commands::Commands;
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

    pub fn show(&mut self, ui: &mut Ui, level: &Snapshot, commands: &mut Commands) -> bool {
        ui.heading("Resize the map");
        for (label, tiles) in [("Width", &mut self.width), ("Height", &mut self.height)] {
            row(ui, label, |ui| {
                ui.add_sized(
                    [98.0, 24.0],
                    DragValue::new(tiles).range(Terrain::MIN_SIDE..=Terrain::MAX_SIDE).suffix(" tiles"),
                )
                .accessible_name(label)
            });
        }
        row(ui, "Anchor", |ui| ui.vertical(|ui| anchors(ui, &mut self.anchor)));
        let mut resized = level.clone();
        resized.resize(self.width, self.height, self.anchor).expect("the fields keep to the range");
        match level.map().spawns.len() - resized.map().spawns.len() {
            0 => ui.weak("Every spawn stays on the map."),
            lost => ui.colored_label(colours(ui).warning, format!("Spawns that will fall off the map: {lost}")),
        };
        let choice = choices(ui, &["Resize", "Cancel"]);
        if choice == Some(0) {
            commands.ask(Change::Resize { width: self.width, height: self.height, anchor: self.anchor });
            commands.ask(Destination::WholeMap);
        }
        choice.is_none()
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
