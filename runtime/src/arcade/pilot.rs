//! What a bot keeps between ticks in these games, and the search that cycles and snakes share.

use super::Board;
use crate::{Facing, Point, Random, Skill};

#[derive(Clone, Debug)]
pub(crate) struct Pilot {
    skill: Skill,
    pub(super) random: Random,
    pub(super) course: super::space::Course,
    /// A snake's length, and the tick that it was first seen at.
    pub(super) fed: (u32, u32),
    /// For each cell, the number of the last search that reached it.
    seen: Vec<u32>,
    searches: u32,
    queue: Vec<(Point, i32)>,
}

impl Pilot {
    pub fn new(skill: Skill, random: Random) -> Self {
        Self {
            skill,
            random,
            course: Default::default(),
            fed: (0, 0),
            seen: Vec::new(),
            searches: 0,
            queue: Vec::new(),
        }
    }

    /// The one of `values`, weakest first, for its skill.
    pub(super) fn by_skill<T: Copy>(&self, values: [T; 3]) -> T {
        values[self.skill as usize]
    }

    /// Spreads over the free cells from `from`, nearest first, until one is the `goal` or `limit`
    /// are found. Gives how many were, and the steps to the goal.
    pub(super) fn search(
        &mut self,
        board: &Board,
        from: Point,
        limit: usize,
        goal: impl Fn(Point) -> bool,
    ) -> (usize, Option<i32>) {
        self.seen.resize((board.bounds().w * board.bounds().h) as usize, 0);
        self.searches = self.searches.wrapping_add(1);
        self.queue.clear();
        self.queue.push((from, 0));
        self.seen[board.index(from)] = self.searches;
        let mut done = 0;
        while let Some(&(cell, steps)) = self.queue.get(done).filter(|_| self.queue.len() < limit) {
            for next in Facing::ALL.map(|way| board.next(cell, way)) {
                if goal(next) {
                    return (self.queue.len(), Some(steps + 1));
                }
                if board.is_free(next) && self.seen[board.index(next)] != self.searches {
                    self.seen[board.index(next)] = self.searches;
                    self.queue.push((next, steps + 1));
                }
            }
            done += 1;
        }
        (self.queue.len().min(limit), None)
    }
}
