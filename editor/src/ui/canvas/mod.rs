//! The map in the middle of the window, for editing and for play.

mod camera;
mod input;
mod overlays;
mod painted;

pub use overlays::Overlays;

use super::painter::{Overview, Placement, Textures};
use super::theme::{self, colours};
use crate::edit::editor::{Editor, Ghost, Pointer};
use crate::edit::tools::Press;
use camera::Camera;
use egui::{Color32, Id, Painter, Pos2, Role, Sense, Ui, WidgetInfo, vec2};
use input::Mouse;
use painted::Painted;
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
    pub mouse: Mouse,
    /// What is shown: the map, or the match.
    pub scene: Scene,
    /// The map that `scene` shows, if it shows one.
    scene_of: Option<Arc<Map>>,
    overview: Overview,
    ghost_scene: Scene,
    ghost_overview: Overview,
}

impl Canvas {
    /// The map pixel that the mouse or the keyboard's cursor is on, if either is on the canvas.
    pub fn pointer(&self, editor: &Editor) -> Option<Point> {
        editor.pointer.filter(|_| self.mouse.is_pointing())
    }

    /// Takes the rest of `ui` as the canvas. Pans and zooms, and gives what the mouse did with the tool.
    /// The mouse is heard only if the canvas `is_reachable`, and Space drags the map only if it `space_pans`.
    pub fn read_mouse(&mut self, ui: &Ui, editor: &Editor, is_reachable: bool, space_pans: bool) -> Vec<Pointer> {
        let rect = ui.max_rect();
        let response = ui.interact(rect, id(), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Map"));
        let arrows = egui::EventFilter { horizontal_arrows: true, vertical_arrows: true, ..Default::default() };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(id(), arrows));

        let on_canvas = |pos: Pos2| {
            is_reachable && rect.contains(pos) && ui.ctx().layer_id_at(pos).is_none_or(|layer| layer == ui.layer_id())
        };
        let panning = space_pans && ui.input(|input| input.key_down(egui::Key::Space));
        let done = self.mouse.read(ui, &mut self.camera, on_canvas, editor.gesture().is_some(), panning);
        if let Some(icon) = self.mouse.cursor_icon(editor, panning) {
            ui.ctx().set_cursor_icon(icon);
        }
        done
    }

    /// Paints the open level or, if it `shows_match`, what has been put in [`Canvas::scene`].
    pub fn paint(
        &mut self,
        ui: &Ui,
        editor: &Editor,
        textures: &Textures,
        shows_match: bool,
        with_ghost: bool,
    ) -> Painted {
        let map = editor.workspace.map();
        if shows_match {
            self.scene_of = None;
        } else if self.scene_of.as_ref().is_none_or(|shown| !Arc::ptr_eq(shown, map)) {
            self.scene.show_map(map);
            self.scene_of = Some(map.clone());
        }
        self.keep_in_view(editor);

        let (rect, bounds) = (ui.max_rect(), self.scene.bounds());
        let placement = self.camera.place(rect, vec2(bounds.w as f32, bounds.h as f32), ui.pixels_per_point());
        let (painter, view) = (ui.painter_at(rect), placement.view(rect).intersection(bounds));
        let on_map = painter.with_clip_rect(placement.rect(bounds));
        self.overview.scene(&on_map, placement, Color32::WHITE, &self.scene, view, textures);
        let ghost = with_ghost.then(|| self.ghost(ui, editor)).flatten();
        // In play the outline alone shows the brush: a ghost would cover the tanks.
        if let Some(ghost) = ghost.as_ref().filter(|ghost| editor.play.is_none() && ghost.map != *map) {
            self.paint_ghost(&on_map, placement, view, ghost, textures);
        }
        // A dark floor would otherwise have no visible edge.
        painter.rect_stroke(placement.rect(bounds), 0, (1.0, colours(ui).hover), egui::StrokeKind::Outside);
        let (pointer, is_keyboard) = (self.pointer(editor), self.mouse.has_yielded());
        Painted {
            painter,
            placement,
            bounds,
            view,
            pointer,
            is_keyboard,
            touched: ghost.map_or_default(|ghost| ghost.touched),
        }
    }

    /// A zoomed view follows the first player, or the keyboard's cursor.
    fn keep_in_view(&mut self, editor: &Editor) {
        self.camera.follow_play(editor.play.is_some());
        let target = match &editor.play {
            Some(play) if play.is_running() => play.game().actor(0).map(|actor| actor.area.origin()),
            None if self.mouse.has_yielded() => editor.pointer,
            _ => None,
        };
        if let Some(pixel) = target.filter(|_| !self.mouse.is_held()) {
            self.camera.reveal(pixel);
        }
    }

    fn ghost(&self, ui: &Ui, editor: &Editor) -> Option<Ghost> {
        let (modifiers, space) = ui.input(|input| (input.modifiers, input.key_down(egui::Key::Space)));
        let panning = space && editor.play.is_none();
        let at = self.pointer(editor).filter(|&at| !panning && self.scene.bounds().contains(at))?;
        editor.ghost(Press { at, line: modifiers.shift, pick: modifiers.alt, ..Press::default() })
    }

    fn paint_ghost(&mut self, painter: &Painter, placement: Placement, view: Rect, ghost: &Ghost, textures: &Textures) {
        let Some(area) = ghost.touched.iter().copied().reduce(Rect::union).map(|area| area * QUARTER) else { return };
        self.ghost_scene.show_map(&ghost.map);
        let (painter, tint) = (painter.with_clip_rect(placement.rect(area)), Color32::WHITE.gamma_multiply(GHOST));
        self.ghost_overview.scene(&painter, placement, tint, &self.ghost_scene, area.intersection(view), textures);
    }
}

/// What stands in the map's place for a level whose file cannot be read.
pub fn broken_level(ui: &mut Ui, why: &str) {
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
