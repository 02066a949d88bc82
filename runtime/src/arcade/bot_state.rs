//! What a bot keeps between ticks in these games, and the search that cycles and snakes share.

use super::Board;
use crate::{Facing, Point, Random, Skill};

#[derive(Clone, Debug)]
pub(crate) struct BotState {
    skill: Skill,
    pub(super) random: Random,
    pub(super) course: super::space::Course,
    /// A snake's length, and the tick that it was first seen at.
    pub(super) fed: (u32, u32),
    /// For each cell, the number of the last search that reached it.
    seen: Vec<u32>,
    searches: u32,
    /// Each cell, with the first step of the way to it.
    queue: Vec<(Point, Facing)>,
}

impl BotState {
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

    /// Picks the value for this bot's skill from `values`: novice, regular, expert.
    pub(super) fn by_skill<T: Copy>(&self, values: [T; 3]) -> T {
        values[self.skill as usize]
    }

    /// Searches the free cells breadth first from `starts`, until it meets a `goal` cell or has found `limit`
    /// cells. Gives the number found, and the direction of the start that is nearest to the goal.
    pub(super) fn search(
        &mut self,
        board: &Board,
        starts: impl IntoIterator<Item = (Point, Facing)>,
        limit: usize,
        goal: impl Fn(Point) -> bool,
    ) -> (usize, Option<Facing>) {
        let cells = (board.bounds().w * board.bounds().h) as usize;
        self.seen.resize(cells, 0);
        // The last cell searched can add four neighbours past the limit.
        self.queue.resize(self.queue.len().max(limit.min(cells) + 4), Default::default());
        self.searches = self.searches.wrapping_add(1);
        let (seen, queue, search) = (&mut self.seen[..], &mut self.queue[..], self.searches);
        let (mut done, mut found) = (0, 0);
        for start in starts {
            (queue[found], seen[board.index(start.0)]) = (start, search);
            found += 1;
        }
        while done < found && found < limit {
            let (cell, way) = queue[done];
            for next in board.sides(cell) {
                if goal(next) {
                    return (found, Some(way));
                }
                // A branch here would be mispredicted often, so every cell is written and only new free ones are kept.
                let index = board.index(next);
                queue[found] = (next, way);
                found += usize::from((std::mem::replace(&mut seen[index], search) != search) & board.is_free_at(index));
            }
            done += 1;
        }
        (found.min(limit), None)
    }

    /// Whether the last search came to `cell`.
    pub(super) fn has_reached(&self, board: &Board, cell: Point) -> bool {
        self.seen[board.index(cell)] == self.searches
    }
}
