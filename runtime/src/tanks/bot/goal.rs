//! What is most worth going after.

use super::view::View;
use crate::Point;
use crate::tanks::{LANE, Tank};

/// Scores are in nodes to drive, and the lowest comes first. A foe's distance from the base counts
/// this many times, up to `NO_DANGER` nodes.
const DANGER: i32 = 2;
const NO_DANGER: i32 = 30;
/// A pickup ranks with a foe that is this many nodes from the base.
const PICKUP: i32 = 14;
/// Added for a foe that a team-mate is nearer to, or that a shield protects.
const LEAVE_IT: i32 = 12;
/// How many ticks ahead of a foe it aims to be.
const FORESIGHT: i32 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Goal {
    /// Get a line of fire on this node.
    Attack(Point),
    /// Drive to this node.
    Fetch(Point),
}

impl View<'_> {
    /// Fills `goals` with everything that there is to do, the most pressing first.
    pub fn rank_goals(&self, goals: &mut Vec<(i32, Goal)>) {
        goals.clear();
        goals.reserve(self.world.fleet.tanks.capacity());
        goals.extend(self.foes().map(|foe| (self.score(foe), Goal::Attack(self.expected_node(foe)))));
        goals.extend(self.world.pickup.map(|pickup| {
            let head_start = if self.is_guarding() { PICKUP * DANGER } else { NO_DANGER * DANGER - PICKUP };
            (self.distance(pickup.node) + head_start, Goal::Fetch(pickup.node))
        }));
        goals.sort_unstable();
    }

    fn is_guarding(&self) -> bool {
        !self.bases().is_empty()
    }

    fn distance(&self, node: Point) -> i32 {
        let own = self.me.node().distance(node);
        own + if self.mates().any(|mate| mate.node().distance(node) < own) { LEAVE_IT } else { 0 }
    }

    fn score(&self, foe: &Tank) -> i32 {
        let to_base = self.world.routes.cost(foe.node()).filter(|_| self.is_guarding());
        let to_base = to_base.map_or(NO_DANGER, |cost| cost.min(NO_DANGER as u32) as i32);
        self.distance(foe.node()) + DANGER * to_base + if foe.is_shielded() { LEAVE_IT } else { 0 }
    }

    fn expected_node(&self, foe: &Tank) -> Point {
        let ahead = (foe.moved * FORESIGHT / LANE).min(2);
        let nodes = (1..=ahead).map(|steps| foe.node() + foe.facing.step() * steps);
        nodes.take_while(|&node| self.field().is_clear(node)).last().unwrap_or(foe.node())
    }
}
