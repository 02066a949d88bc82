//! The map in the middle of the window, for editing and for play.

mod camera;
mod input;
pub(super) mod overlays;

use super::App;
use super::painter::{Overview, Placement};
use super::theme::{self, colours};
use crate::edit::editor::Ghost;
use crate::edit::tools::Press;
use camera::Camera;
use egui::{CentralPanel, Color32, Id, Painter, PointerButton, Role, Sense, Ui, WidgetInfo, vec2};
use std::sync::Arc;
use tankyard_runtime::{Map, Point, QUARTER, Rect, Scene};

/// How strongly the ghost of a click covers the map.
const GHOST: f32 = 0.7;

pub fn id() -> Id {
    Id::unique("canvas")
}

#[derive(Default)]
pub struct Canvas {
    pub camera: Camera,
    /// What is shown: the map, or the match.
    pub scene: Scene,
    /// The map that `scene` shows, if it shows one.
    scene_of: Option<Arc<Map>>,
    overview: Overview,
    ghost_scene: Scene,
    ghost_overview: Overview,
    /// The button that holds the present gesture or pan.
    held: Option<(PointerButton, input::Hold)>,
    hovered: bool,
    /// Whether the pointer is the keyboard's cursor and not the mouse.
    keyboard: bool,
    /// Wheel and pinch movement that has not yet made a step of zoom.
    zoom_owed: f32,
}

impl Canvas {
    pub fn use_keyboard(&mut self) {
        self.keyboard = true;
    }

    pub fn has_keyboard(&self) -> bool {
        self.keyboard && self.held.is_none()
    }

    pub fn is_pointing(&self) -> bool {
        self.hovered || self.keyboard || self.held.is_some()
    }
}

impl App {
    /// Where the map pixel `pixel` was on the screen in the last frame.
    pub fn screen_position(&self, pixel: Point) -> Option<egui::Pos2> {
        Some(self.canvas.camera.placement()?.pos(pixel))
    }

    pub(super) fn canvas(&mut self, ui: &mut Ui, reachable: bool) {
        CentralPanel::no_frame().show(ui, |ui| {
            let rect = ui.max_rect();
            if let Some(why) = self.editor.workspace.current().broken().filter(|_| self.editor.play.is_none()) {
                return broken_level(ui, why);
            }
            let response = ui.interact(rect, id(), Sense::click_and_drag());
            response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Map"));
            let arrows = egui::EventFilter { horizontal_arrows: true, vertical_arrows: true, ..Default::default() };
            ui.memory_mut(|memory| memory.set_focus_lock_filter(id(), arrows));
            self.canvas_input(ui, rect, reachable);
            let is_hosted = self.show_hosted_match(ui, rect);
            self.update_scene(is_hosted);

            let bounds = self.canvas.scene.bounds();
            let placement =
                self.canvas.camera.place(rect, vec2(bounds.w as f32, bounds.h as f32), ui.pixels_per_point());
            let (painter, view) = (ui.painter_at(rect), placement.view(rect).intersection(bounds));
            let ghost = self.ghost(ui);
            self.paint_map(&painter.with_clip_rect(placement.rect(bounds)), placement, view, ghost.as_ref());
            // A dark floor would otherwise have no visible edge.
            painter.rect_stroke(placement.rect(bounds), 0, (1.0, colours(ui).hover), egui::StrokeKind::Outside);
            self.overlays(ui, &painter, placement, view, ghost.as_ref(), is_hosted);
            self.play_screens(ui, placement.rect(bounds).intersect(rect), rect);
        });
    }

    fn update_scene(&mut self, is_hosted: bool) {
        let (canvas, map) = (&mut self.canvas, self.editor.workspace.map());
        if self.editor.play.is_some() || is_hosted {
            canvas.scene_of = None;
        } else if canvas.scene_of.as_ref().is_none_or(|shown| !Arc::ptr_eq(shown, map)) {
            canvas.scene.show_map(map);
            canvas.scene_of = Some(map.clone());
        }
    }

    fn ghost(&self, ui: &Ui) -> Option<Ghost> {
        let (modifiers, panning) = ui.input(|input| (input.modifiers, input.key_down(egui::Key::Space)));
        let shown = self.canvas.is_pointing() && self.dialog.is_none() && (!panning || self.editor.play.is_some());
        let at = self.editor.pointer.filter(|&at| shown && self.canvas.scene.bounds().contains(at))?;
        self.editor.ghost(Press { at, line: modifiers.shift, pick: modifiers.alt, ..Press::default() })
    }

    fn paint_map(&mut self, painter: &Painter, placement: Placement, view: Rect, ghost: Option<&Ghost>) {
        let (canvas, textures) = (&mut self.canvas, &self.textures);
        let paint = |scene: &Scene, overview: &mut Overview, painter: &Painter, view: Rect, tint: Color32| {
            overview.scene(painter, placement, tint, scene, view, textures)
        };
        paint(&canvas.scene, &mut canvas.overview, painter, view, Color32::WHITE);

        // In play the outline alone shows the brush: a ghost would cover the tanks.
        let Some(ghost) = ghost.filter(|ghost| self.editor.play.is_none() && ghost.map != *self.editor.workspace.map())
        else {
            return;
        };
        let Some(area) = ghost.touched.iter().copied().reduce(Rect::union).map(|area| area * QUARTER) else { return };
        canvas.ghost_scene.show_map(&ghost.map);
        let (painter, tint) = (painter.with_clip_rect(placement.rect(area)), Color32::WHITE.gamma_multiply(GHOST));
        paint(&canvas.ghost_scene, &mut canvas.ghost_overview, &painter, area.intersection(view), tint);
    }
}

fn broken_level(ui: &mut Ui, why: &str) {
    let rect =
        egui::Rect::from_center_size(ui.max_rect().center(), vec2(440.0_f32.min(ui.available_width() - 20.0), 180.0));
    ui.scope_builder(egui::UiBuilder::new().max_rect(rect), |ui| {
        theme::card_frame(ui).fill(colours(ui).panel).inner_margin(18).show(ui, |ui| {
            ui.heading("This level cannot be read");
            ui.add(egui::Label::new(egui::RichText::new(why).color(colours(ui).error)).selectable(true));
            ui.weak("Its file is left as it is. Mend it in a text editor, and it opens here when you save.");
        });
    });
}
