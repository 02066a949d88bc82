//! Steering on a grid: key presses are queued until the next step, so two quick presses both count.

use crate::hash::Fnv;
use crate::{Facing, Input, TICKS_PER_SECOND};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct GridSteering {
    pub facing: Facing,
    /// Turns that were pressed and not yet made, oldest first.
    queue: [Option<Facing>; 2],
    held: Input,
    /// The direction key that is held. The turn is made at the first step that allows it.
    held_way: Option<Facing>,
}

impl GridSteering {
    /// Faces `facing` with no turn waiting.
    pub fn reset(&mut self, facing: Facing) {
        (self.facing, self.queue) = (facing, [None; 2]);
    }

    /// Notes one tick's input. If `relative`, Left and Right turn that way instead of naming a direction.
    pub fn listen(&mut self, input: Input, relative: bool) {
        let pressed = input.without(std::mem::replace(&mut self.held, input));
        self.held_way = pressed.direction().or(self.held_way).filter(|&way| !relative && input.has(Input::drive(way)));
        if pressed.direction().is_none() {
            return;
        }
        let mut waiting = pressed;
        for slot in 0..self.queue.len() {
            let last = self.queue[0].unwrap_or(self.facing);
            let sides = [last.turned(3), last.turned(1)];
            let keys = if relative { [Input::LEFT, Input::RIGHT] } else { sides.map(Input::drive) };
            if let Some(side) = keys.iter().position(|&key| waiting.has(key)).filter(|_| self.queue[slot].is_none()) {
                (self.queue[slot], waiting) = (Some(sides[side]), waiting.without(keys[side]));
            }
        }
    }

    /// Gives the direction of this step. Without `grip`, as on ice, no turn is made and queued turns are dropped.
    pub fn steer(&mut self, grip: bool) -> Facing {
        let turn =
            self.queue[0].or(self.held_way).filter(|way| grip && way.is_horizontal() != self.facing.is_horizontal());
        self.queue = [self.queue[1].filter(|_| grip), None];
        self.facing = turn.unwrap_or(self.facing);
        self.facing
    }

    /// Straight on, left and right.
    pub fn choices(&self) -> [Facing; 3] {
        [0, 3, 1].map(|turns| self.facing.turned(turns))
    }

    pub fn digest(&self, hash: &mut Fnv) {
        let ways = [Some(self.facing), self.queue[0], self.queue[1], self.held_way];
        hash.bytes(&ways.map(|way| way.map_or(4, |way| way as u8))).bytes(&self.held.0.to_le_bytes());
    }
}

/// Counts ticks towards the next step, at any number of steps a second.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct StepTimer(pub i32);

impl StepTimer {
    /// Whether the next tick is a step.
    pub fn is_due(self, speed: i32) -> bool {
        self.0 + speed >= TICKS_PER_SECOND as i32
    }

    /// Counts one tick, and gives whether it is a step.
    pub fn tick(&mut self, speed: i32) -> bool {
        let due = self.is_due(speed);
        self.0 = (self.0 + speed) % TICKS_PER_SECOND as i32;
        due
    }
}
