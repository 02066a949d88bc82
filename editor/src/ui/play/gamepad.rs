//! Gamepads, which take the seats in the order that they are connected.

use super::PadEvent;
use gilrs::{Axis, Button, EventType, Gamepad, Gilrs};
use std::sync::OnceLock;
use std::time::Duration;
use tankyard_runtime::{Facing, Input, Inputs, Point};

const DEAD_ZONE: f32 = 0.4;
/// Gamepads do not wake the window, so a paused game looks at them this often.
const IDLE_POLL: Duration = Duration::from_millis(50);

#[derive(Default)]
pub struct Gamepads {
    /// Opened with the first playtest; `None` inside if the system has no gamepad support.
    system: OnceLock<Option<Gilrs>>,
    held: Inputs,
}

fn input_of(pad: &Gamepad) -> Input {
    let buttons = [
        (Button::DPadUp, Input::UP),
        (Button::DPadDown, Input::DOWN),
        (Button::DPadLeft, Input::LEFT),
        (Button::DPadRight, Input::RIGHT),
        (Button::South, Input::FIRE),
        (Button::RightTrigger2, Input::FIRE),
    ];
    let (x, y) = (pad.value(Axis::LeftStickX), -pad.value(Axis::LeftStickY));
    let lean = Point::new((x * 100.0) as i32, (y * 100.0) as i32);
    let stick = if x.hypot(y) > DEAD_ZONE { Input::drive(Facing::towards(lean)) } else { Input::IDLE };
    buttons.into_iter().filter(|&(button, _)| pad.is_pressed(button)).fold(stick, |all, (_, input)| all | input)
}

impl Gamepads {
    pub fn poll(&mut self, ctx: &egui::Context, listening: bool) -> Vec<PadEvent> {
        let mut events = Vec::new();
        self.system.get_or_init(|| Gilrs::new().ok());
        let Some(Some(system)) = self.system.get_mut() else { return events };
        // The state is read after every event, so that a tap between two frames still counts.
        while let Some(event) = system.next_event() {
            if !listening {
                continue;
            }
            if matches!(event.event, EventType::ButtonPressed(Button::Start, _)) {
                events.push(PadEvent::Start);
            }
            let mut pads = system.gamepads();
            for (seat, held) in self.held.iter_mut().enumerate() {
                let now = pads.next().map_or(Input::IDLE, |(_, pad)| input_of(&pad));
                let changed = Input::BUTTONS.into_iter().filter(|&(button, _)| now.has(button) != held.has(button));
                for (button, _) in changed {
                    events.push(PadEvent::Button { seat, button, down: now.has(button) });
                }
                *held = now;
            }
        }
        if listening && system.gamepads().next().is_some() {
            ctx.request_repaint_after(IDLE_POLL);
        }
        events
    }
}
