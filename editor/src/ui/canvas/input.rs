//! The mouse on the canvas. Events are taken one by one, so a fast stroke keeps all its corners.

use super::camera::Camera;
use crate::edit::editor::{Editor, Pointer};
use crate::edit::tools::{Press, Tool, spawns};
use egui::{CursorIcon, Event, MouseWheelUnit, PointerButton, Pos2, Ui};
use tankyard_runtime::QUARTER;

/// Points of smooth scrolling, and the logarithm of a pinch, that make one step of zoom.
const POINTS_A_STEP: f32 = 50.0;
const PINCH_A_STEP: f32 = 0.2;

/// What a held button is doing.
#[derive(Clone, Copy, PartialEq)]
enum Hold {
    Tool,
    /// Dragging the map; the pointer was last here.
    Pan(Pos2),
}

#[derive(Default)]
pub struct Mouse {
    /// The button that holds the present gesture or pan.
    held: Option<(PointerButton, Hold)>,
    hovered: bool,
    /// Whether the pointer is the keyboard's cursor and not the mouse.
    keyboard: bool,
    /// Wheel and pinch movement that has not yet made a step of zoom.
    zoom_owed: f32,
}

impl Mouse {
    /// Leaves the pointer to the keyboard's cursor, until the mouse next moves.
    pub fn yield_to_keyboard(&mut self) {
        self.keyboard = true;
    }

    pub fn has_yielded(&self) -> bool {
        self.keyboard && self.held.is_none()
    }

    /// Whether the mouse or the keyboard's cursor points at the map.
    pub fn is_pointing(&self) -> bool {
        self.hovered || self.keyboard || self.held.is_some()
    }

    pub(super) fn is_held(&self) -> bool {
        self.held.is_some()
    }

    /// Pans and zooms `camera`, and gives what the mouse did with the tool. `has_gesture` is whether one
    /// was in progress before this frame, and `panning` whether Space is held to drag the map.
    pub(super) fn read(
        &mut self,
        ui: &Ui,
        camera: &mut Camera,
        on_canvas: impl Fn(Pos2) -> bool,
        mut has_gesture: bool,
        panning: bool,
    ) -> Vec<Pointer> {
        let mut done = Vec::new();
        let Some(placement) = camera.placement() else { return done };
        let (events, mouse) = ui.input(|input| (input.events.clone(), input.pointer.latest_pos()));
        let last_move = events.iter().rposition(|event| matches!(event, Event::PointerMoved(_)));
        self.hovered = mouse.is_some_and(&on_canvas);

        for (index, event) in events.iter().enumerate() {
            match (event, self.held) {
                (&Event::PointerButton { pos, button, pressed: true, modifiers }, None) if on_canvas(pos) => {
                    self.keyboard = false;
                    if button == PointerButton::Middle || panning {
                        self.held = Some((button, Hold::Pan(pos)));
                    } else if matches!(button, PointerButton::Primary | PointerButton::Secondary) {
                        (self.held, has_gesture) = (Some((button, Hold::Tool)), true);
                        done.push(Pointer::Press(Press {
                            at: placement.pixel(pos),
                            erase: button == PointerButton::Secondary,
                            line: modifiers.shift,
                            pick: modifiers.alt,
                            ..Press::default()
                        }));
                    }
                }
                (&Event::PointerButton { pos, button, pressed: false, .. }, Some((held, hold))) if button == held => {
                    self.held = None;
                    if hold == Hold::Tool {
                        has_gesture = false;
                        done.extend([Pointer::Move(placement.pixel(pos)), Pointer::Release]);
                        ui.ctx().request_repaint();
                    }
                }
                (&Event::PointerMoved(pos), Some((button, Hold::Pan(last)))) => {
                    camera.pan(pos - last);
                    self.held = Some((button, Hold::Pan(pos)));
                }
                (&Event::PointerMoved(pos), held) if held.is_some() || (on_canvas(pos) && !has_gesture) => {
                    self.keyboard = false;
                    let at = placement.pixel(pos);
                    done.push(if Some(index) == last_move { Pointer::Move(at) } else { Pointer::Pass(at) });
                }
                (&Event::MouseWheel { unit, delta, .. }, _) if self.hovered => {
                    self.zoom_owed += if unit == MouseWheelUnit::Point { delta.y / POINTS_A_STEP } else { delta.y };
                }
                (Event::Zoom(factor), _) if self.hovered => self.zoom_owed += factor.ln() / PINCH_A_STEP,
                (Event::WindowFocused(false), _) if has_gesture => {
                    (self.held, has_gesture) = (None, false);
                    done.push(Pointer::Release);
                }
                _ => {}
            }
        }
        let steps = self.zoom_owed.trunc();
        if steps != 0.0 {
            self.zoom_owed -= steps;
            camera.step(steps as isize, mouse);
        }
        // A dialog may have closed, or the map moved, under a mouse that is still.
        let resting = mouse.filter(|_| self.hovered && !self.keyboard && !has_gesture);
        done.extend(resting.map(|pos| Pointer::Move(placement.pixel(pos))));
        done
    }

    /// The cursor's shape, while the mouse is over the canvas.
    pub(super) fn cursor_icon(&self, editor: &Editor, panning: bool) -> Option<CursorIcon> {
        let (level, at) = (editor.level(), editor.pointer.unwrap_or_default());
        let is_selected = || level.selection().is_some_and(|selection| selection.contains(at.cell(QUARTER)));
        self.hovered.then(|| match (editor.tools.tool, self.held) {
            (_, Some((_, Hold::Pan(_)))) => CursorIcon::Grabbing,
            _ if panning => CursorIcon::Grab,
            _ if !editor.can_paint() => CursorIcon::Default,
            (Tool::Select | Tool::Wand, _) if is_selected() => CursorIcon::Move,
            (Tool::Spawn(_), _) if spawns::under(level.map(), at).is_some() => CursorIcon::Move,
            _ => CursorIcon::Crosshair,
        })
    }
}
