//! Ranks the bot's possible goals.

use super::view::View;
use crate::tanks::{Intent, LANE, Tank};
use crate::{MAX_SEATS, Point};

/// Scores are in nodes to drive, and the lowest comes first. The nodes that the bot could drive
/// before an opponent reaches the base, up to `NO_DANGER`, count this many times.
const DANGER: i32 = 2;
const NO_DANGER: i32 = 45;
/// A pickup is as urgent as an opponent that reaches the base while the bot drives this many nodes.
const PICKUP: i32 = 30;
/// Added for an opponent that a team-mate is nearer to, or that a shield protects.
const LEAVE_IT: i32 = 12;
/// An opponent within this many nodes is simply chased, `FORESIGHT` ticks ahead of where it is.
const NEAR: i32 = 4;
const FORESIGHT: i32 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Goal {
    /// Get a line of fire on the tank at this place in the fleet.
    Attack(usize),
    /// Drive to this node.
    Fetch(Point),
}

impl View<'_> {
    /// Fills `goals` with everything that there is to do, the most pressing first. `tie_breaks` are
    /// added to the scores of the seats.
    pub fn rank_goals(&self, tie_breaks: &[i32; MAX_SEATS], goals: &mut Vec<(i32, Goal)>) {
        goals.clear();
        goals.reserve(self.world.fleet.tanks.capacity());
        let opponents = self.world.fleet.tanks.iter().enumerate().filter(|(_, tank)| self.is_foe(tank.side));
        let grudge = |opponent: &Tank| opponent.side.seat().map_or(0, |seat| tie_breaks[seat]);
        let mates = self.mate_nodes();
        let distance = |node: Point| {
            let own = self.me.node().distance(node);
            own + if mates.iter().flatten().any(|mate| mate.distance(node) < own) { LEAVE_IT } else { 0 }
        };
        let score = |opponent: &Tank| distance(opponent.node()) + self.slack(opponent) + grudge(opponent);
        goals.extend(opponents.map(|(index, opponent)| (score(opponent), Goal::Attack(index))));
        goals.extend(
            self.world.pickup.map(|pickup| (distance(pickup.node) + DANGER * PICKUP, Goal::Fetch(pickup.node))),
        );
        goals.sort_unstable();
    }

    /// The score of `opponent` for its danger to the base. A lower score is more urgent.
    fn slack(&self, opponent: &Tank) -> i32 {
        let to_base = self.world.routes.cost(opponent.node()).filter(|_| !self.bases().is_empty());
        let time = to_base.and_then(|cost| (cost as i32).saturating_mul(self.me.speed).checked_div(opponent.speed));
        DANGER * time.unwrap_or(NO_DANGER).min(NO_DANGER) + if opponent.is_shielded() { LEAVE_IT } else { 0 }
    }

    /// Where `opponent` is likely to be by the time that it can be shot at.
    pub fn expected_node(&self, opponent: &Tank) -> Point {
        // An enemy that makes for the base is intercepted on its route, since a chase would come too late.
        let meeting = (self.me.node().distance(opponent.node()) - NEAR) * opponent.speed / self.me.speed;
        if meeting > 0 && self.world.freeze == 0 && matches!(opponent.intent(), Some(Intent::Base(_))) {
            let next = |&node: &Point| self.world.routes.next(node, opponent.facing).map(|way| node + way.step());
            return std::iter::successors(Some(opponent.node()), next)
                .take(meeting as usize + 1)
                .last()
                .unwrap_or_default();
        }
        let ahead = (opponent.moved * FORESIGHT / LANE).min(2);
        let nodes = (1..=ahead).map(|steps| opponent.node() + opponent.facing.step() * steps);
        nodes.take_while(|&node| self.field().is_clear(node)).last().unwrap_or(opponent.node())
    }
}
