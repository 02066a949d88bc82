//! Moves tanks: flush stops, convoys and forgiving gaps.

use super::{LANE, SUB, TANK, World, to_line};
use crate::{Facing, Point, Rect};

impl World {
    /// Moves every tank by its throttle, as far as it can go.
    pub(super) fn drive(&mut self) {
        for tank in &mut self.fleet.tanks {
            tank.moved = 0;
        }
        // A tank that is held up tries again after the others have moved, so a convoy keeps its
        // speed whichever of its tanks comes first in the list.
        loop {
            let (mut any_moved, mut any_held) = (false, false);
            for index in 0..self.fleet.tanks.len() {
                let tank = &self.fleet.tanks[index];
                let (facing, wanted) = (tank.facing, tank.throttle);
                if wanted > 0 {
                    let distance = self.room(index, tank.pos, facing, wanted);
                    self.advance(index, facing, distance);
                    any_moved |= distance > 0;
                    any_held |= distance < wanted;
                }
            }
            if !(any_moved && any_held) {
                break;
            }
        }
        for index in 0..self.fleet.tanks.len() {
            let tank = &self.fleet.tanks[index];
            if tank.driven && tank.moved == 0 {
                self.slip_into_lane(index);
            }
            self.fleet.tanks[index].throttle = 0;
        }
    }

    /// How much of `distance` the tank `index` could drive from `pos`.
    fn room(&self, index: usize, pos: Point, facing: Facing, distance: i32) -> i32 {
        self.room_among_tanks(self.fleet.tanks[index].id, pos, facing, self.field.room(pos, facing, distance))
    }

    /// How much of `room` the tank `id` could drive from `pos` if there were no terrain.
    pub(super) fn room_among_tanks(&self, id: u32, pos: Point, facing: Facing, mut room: i32) -> i32 {
        if room > 0 {
            let body = Rect::square(pos, TANK);
            self.fleet.overlapping(body.ahead(facing, room), |_, tank| {
                if tank.id != id {
                    room = room.min(body.gap(facing, tank.body()).max(0));
                }
            });
        }
        room
    }

    fn advance(&mut self, index: usize, way: Facing, distance: i32) {
        self.fleet.shift(index, way.step() * distance);
        let tank = &mut self.fleet.tanks[index];
        tank.throttle -= distance;
        tank.moved += distance;
        tank.odometer = tank.odometer.wrapping_add(distance as u32);
    }

    fn slip_into_lane(&mut self, index: usize) {
        let tank = &self.fleet.tanks[index];
        let (pos, facing, speed) = (tank.pos, tank.facing, tank.throttle);
        for side in [facing.turned(1), facing.turned(3)] {
            let to_lane = to_line(pos, side, LANE);
            let near = to_lane > 0 && to_lane <= self.rules.gap_assist * SUB;
            if near
                && self.room(index, pos, side, to_lane) == to_lane
                && self.room(index, pos + side.step() * to_lane, facing, 1) > 0
            {
                return self.advance(index, side, to_lane.min(speed));
            }
        }
    }
}
