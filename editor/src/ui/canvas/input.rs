//! The mouse on the canvas. Events are taken one by one, so a fast stroke keeps all its corners.

use crate::edit::tools::{Press, Tool, spawns};
use crate::ui::App;
use egui::{CursorIcon, Event, Key, MouseWheelUnit, PointerButton, Pos2, Rect, Ui};
use tankyard_runtime::QUARTER;

/// Points of smooth scrolling, and the logarithm of a pinch, that make one step of zoom.
const POINTS_A_STEP: f32 = 50.0;
const PINCH_A_STEP: f32 = 0.2;

/// What a held button is doing.
#[derive(Clone, Copy, PartialEq)]
pub enum Hold {
    Tool,
    /// Dragging the map; the pointer was last here.
    Pan(Pos2),
}

impl App {
    pub(super) fn canvas_input(&mut self, ui: &Ui, rect: Rect, reachable: bool) {
        let Some(placement) = self.canvas.camera.placement() else { return };
        let on_canvas = |pos: Pos2| {
            reachable && rect.contains(pos) && ui.ctx().layer_id_at(pos).is_none_or(|layer| layer == ui.layer_id())
        };
        let (events, space, mouse) =
            ui.input(|input| (input.events.clone(), input.key_down(Key::Space), input.pointer.latest_pos()));
        let space = space && self.editor.play.is_none() && !self.typing && !self.is_seated();
        self.canvas.hovered = mouse.is_some_and(on_canvas);

        for (index, event) in events.iter().enumerate() {
            match (event, self.canvas.held) {
                (&Event::PointerButton { pos, button, pressed: true, modifiers }, None) if on_canvas(pos) => {
                    self.canvas.keyboard = false;
                    if button == PointerButton::Middle || space {
                        self.canvas.held = Some((button, Hold::Pan(pos)));
                    } else if matches!(button, PointerButton::Primary | PointerButton::Secondary) {
                        self.canvas.held = Some((button, Hold::Tool));
                        self.notices.status.clear();
                        let erase = button == PointerButton::Secondary;
                        self.editor.press(Press {
                            at: placement.pixel(pos),
                            erase,
                            line: modifiers.shift,
                            pick: modifiers.alt,
                            ..Press::default()
                        });
                    }
                }
                (&Event::PointerButton { pos, button, pressed: false, .. }, Some((held, hold))) if button == held => {
                    self.canvas.held = None;
                    if hold == Hold::Tool {
                        self.editor.move_to(placement.pixel(pos));
                        self.editor.settle();
                        ui.ctx().request_repaint();
                    }
                }
                (&Event::PointerMoved(pos), Some((button, Hold::Pan(last)))) => {
                    self.canvas.camera.pan(pos - last);
                    self.canvas.held = Some((button, Hold::Pan(pos)));
                }
                (&Event::PointerMoved(pos), held)
                    if held.is_some() || (on_canvas(pos) && self.editor.gesture().is_none()) =>
                {
                    self.canvas.keyboard = false;
                    let moves_on = events[index + 1..].iter().any(|later| matches!(later, Event::PointerMoved(_)));
                    if !moves_on || self.editor.gesture().is_none_or(|gesture| gesture.follows_path()) {
                        self.editor.move_to(placement.pixel(pos));
                    }
                }
                (&Event::MouseWheel { unit, delta, .. }, _) if self.canvas.hovered => {
                    self.canvas.zoom_owed +=
                        if unit == MouseWheelUnit::Point { delta.y / POINTS_A_STEP } else { delta.y };
                }
                (Event::Zoom(factor), _) if self.canvas.hovered => self.canvas.zoom_owed += factor.ln() / PINCH_A_STEP,
                (Event::WindowFocused(false), _) if self.editor.gesture().is_some() => {
                    self.canvas.held = None;
                    self.editor.settle();
                }
                _ => {}
            }
        }
        let steps = self.canvas.zoom_owed.trunc();
        if steps != 0.0 {
            self.canvas.zoom_owed -= steps;
            self.canvas.camera.step(steps as isize, mouse);
        }
        // A dialog may have closed, or the map moved, under a mouse that is still.
        if let Some(pos) =
            mouse.filter(|_| self.canvas.hovered && !self.canvas.keyboard && self.editor.gesture().is_none())
        {
            self.editor.move_to(placement.pixel(pos));
        }
        self.keep_in_view();
        if self.canvas.hovered {
            ui.ctx().set_cursor_icon(self.cursor_icon(space));
        }
    }

    /// A zoomed view follows the first player, or the keyboard's cursor.
    fn keep_in_view(&mut self) {
        self.canvas.camera.follow_play(self.editor.play.is_some());
        let target = match &self.editor.play {
            Some(play) if play.is_running() => play.game().actor(0).map(|actor| actor.area.origin()),
            None if self.canvas.keyboard => self.editor.pointer,
            _ => None,
        };
        target.filter(|_| self.canvas.held.is_none()).into_iter().for_each(|pixel| self.canvas.camera.reveal(pixel));
    }

    fn cursor_icon(&self, space: bool) -> CursorIcon {
        let (level, at) = (self.editor.level(), self.editor.pointer.unwrap_or_default());
        match (self.editor.tools.tool, self.canvas.held) {
            (_, Some((_, Hold::Pan(_)))) => CursorIcon::Grabbing,
            _ if space => CursorIcon::Grab,
            _ if !self.editor.can_paint() => CursorIcon::Default,
            (Tool::Select | Tool::Wand, _)
                if level.selection().is_some_and(|selection| selection.contains(at.cell(QUARTER))) =>
            {
                CursorIcon::Move
            }
            (Tool::Spawn(_), _) if spawns::under(level.map(), at).is_some() => CursorIcon::Move,
            _ => CursorIcon::Crosshair,
        }
    }
}
