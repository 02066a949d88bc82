//! One value for each quarter or node of a map.

use std::ops::{Index, IndexMut};
use tankyard_runtime::{Point, Rect};

pub struct Grid<T> {
    /// Starts at the origin.
    bounds: Rect,
    cells: Vec<T>,
}

impl<T: Copy> Grid<T> {
    pub fn new(bounds: Rect, value: T) -> Self {
        Self { bounds, cells: vec![value; (bounds.w * bounds.h) as usize] }
    }

    /// The value at `at`, or `None` off the grid.
    pub fn get(&self, at: Point) -> Option<T> {
        self.bounds.contains(at).then(|| self[at])
    }

    /// The row `y`, which is empty off the grid.
    pub fn row(&mut self, y: i32) -> &mut [T] {
        self.cells.chunks_mut(self.bounds.w as usize).nth(y as usize).unwrap_or_default()
    }

    /// Sets the part of `area` that is on the grid.
    pub fn fill(&mut self, area: Rect, value: T) {
        for at in area.intersection(self.bounds).points() {
            self[at] = value;
        }
    }
}

impl<T> Index<Point> for Grid<T> {
    type Output = T;
    fn index(&self, at: Point) -> &T {
        &self.cells[(at.y * self.bounds.w + at.x) as usize]
    }
}

impl<T> IndexMut<Point> for Grid<T> {
    fn index_mut(&mut self, at: Point) -> &mut T {
        &mut self.cells[(at.y * self.bounds.w + at.x) as usize]
    }
}

/// The quarters under a tank on `node`.
pub const fn under(node: Point) -> Rect {
    Rect::square(node, 2)
}

/// The four points beside `at`.
pub fn beside(at: Point) -> [Point; 4] {
    [Point::new(at.x, at.y - 1), Point::new(at.x + 1, at.y), Point::new(at.x, at.y + 1), Point::new(at.x - 1, at.y)]
}
