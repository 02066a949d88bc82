//! Where food appears: one piece for each snake, on a free tile that the snake can reach.

use super::Board;
use crate::{MAX_SEATS, Point, Random};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// How many random tiles are tried before the free ones are counted to pick one.
const TRIES: usize = 8;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct FoodSupply {
    /// The tiles that each seat can reach, nearest first.
    reach: [Arc<[Point]>; MAX_SEATS],
    food: [Option<Point>; MAX_SEATS],
}

impl FoodSupply {
    pub fn food(&self) -> impl Iterator<Item = Point> {
        self.food.into_iter().flatten()
    }

    pub fn has(&self, cell: Point) -> bool {
        self.food.contains(&Some(cell))
    }

    /// Removes the food on `cell`, and gives whether there was any.
    pub fn take(&mut self, cell: Point) -> bool {
        self.food.iter_mut().any(|food| food.take_if(|at| *at == cell).is_some())
    }

    /// Works out what `seat` can reach from `from`, and withdraws its food if that is elsewhere.
    pub fn refresh(&mut self, board: &Board, seat: usize, from: Point) {
        self.reach[seat] = board.reach(from).into();
        self.food[seat].take_if(|food| !self.reach[seat].contains(food));
    }

    /// Refreshes the reach of `seat` if it has been put on a tile outside that reach.
    pub fn follow(&mut self, board: &Board, seat: usize, to: Point) {
        if !self.reach[seat].contains(&to) && !board.is_wall(to) {
            self.refresh(board, seat, to);
        }
    }

    pub fn restock(&mut self, board: &Board, random: &mut Random) {
        for seat in 0..MAX_SEATS {
            let reach = &self.reach[seat];
            if self.food[seat].is_some() || reach.is_empty() {
                continue;
            }
            let is_free = |cell: &Point| board.is_free(*cell) && !self.has(*cell);
            let lucky = (0..TRIES).map(|_| random.pick(reach)).find(is_free);
            let mut free = reach.iter().copied().filter(is_free);
            self.food[seat] = lucky.or_else(|| free.nth(random.below(free.clone().count() as i32) as usize));
        }
    }
}
