//! Every tank of a match, with a grid that finds those near a place in constant time.

use super::{TANK, Tank};
use crate::{Point, Rect};
use serde::{Deserialize, Serialize};

const NONE: u16 = u16::MAX;

/// Tanks are a tile large and never overlap, so each tile holds the top left of at most one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Fleet {
    /// Ordered by id. Positions change only through [`Fleet::shift`].
    pub tanks: Vec<Tank>,
    width: i32,
    height: i32,
    grid: Vec<u16>,
}

impl Fleet {
    pub fn new(width: usize, height: usize, capacity: usize) -> Self {
        Self {
            tanks: Vec::with_capacity(capacity),
            width: width as i32,
            height: height as i32,
            grid: vec![NONE; width * height],
        }
    }

    fn slot(&mut self, pos: Point) -> &mut u16 {
        let [x, y] = [pos.x, pos.y].map(|along| (along as u32 / TANK as u32) as usize);
        &mut self.grid[y * self.width as usize + x]
    }

    pub fn add(&mut self, tank: Tank) {
        *self.slot(tank.pos) = self.tanks.len() as u16;
        self.tanks.push(tank);
    }

    pub fn remove(&mut self, index: usize) -> Tank {
        let tank = self.tanks.remove(index);
        *self.slot(tank.pos) = NONE;
        for later in index..self.tanks.len() {
            *self.slot(self.tanks[later].pos) = later as u16;
        }
        tank
    }

    pub fn shift(&mut self, index: usize, offset: Point) {
        let from = self.tanks[index].pos;
        self.tanks[index].pos = from + offset;
        *self.slot(from) = NONE;
        *self.slot(from + offset) = index as u16;
    }

    pub fn by_id(&mut self, id: u32) -> Option<&mut Tank> {
        let index = self.tanks.binary_search_by_key(&id, |tank| tank.id).ok()?;
        Some(&mut self.tanks[index])
    }

    /// Calls `each` for every tank that overlaps `area`.
    #[inline]
    pub fn overlapping(&self, area: Rect, mut each: impl FnMut(usize, &Tank)) {
        // The tiles on which such a tank's top left can be. Unsigned, the divisions are much cheaper.
        let tiles = |start: i32, end: i32, count: i32| {
            let [first, last] = [start - TANK + 1, end - 1].map(|at| (at.max(0) as u32 / TANK as u32) as usize);
            first..(last + 1).min(count as usize)
        };
        let columns = tiles(area.x, area.right(), self.width);
        for y in tiles(area.y, area.bottom(), self.height) {
            for x in columns.clone() {
                let index = usize::from(self.grid[y * self.width as usize + x]);
                if let Some(tank) = self.tanks.get(index).filter(|tank| tank.body().overlaps(area)) {
                    each(index, tank);
                }
            }
        }
    }

    pub fn is_vacant(&self, area: Rect) -> bool {
        let mut vacant = true;
        self.overlapping(area, |_, _| vacant = false);
        vacant
    }
}
