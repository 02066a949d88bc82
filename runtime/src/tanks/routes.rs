//! The ways to the bases, as enemies see them.

use super::Field;
use crate::{Facing, Point, Rect};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;

const FAR: u32 = u32::MAX;
/// What a step into brick costs, against 1 for open ground: enemies prefer a short way round.
const BRICK_COST: u32 = 4;

/// For every node, how far it is to drive and shoot to a base.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Routes {
    nodes: Rect,
    cost: Vec<u32>,
}

impl Routes {
    /// The routes to every base of `field`.
    pub fn to_bases(field: &Field) -> Self {
        if field.bases().is_empty() {
            return Self::default();
        }
        let nodes = field.nodes();
        let mut routes = Self { nodes, cost: vec![FAR; (nodes.w * nodes.h) as usize] };
        let step_cost = |node| if field.is_clear(node) { 1 } else { BRICK_COST };
        // A route may end anywhere on a firing lane, since bullets cross the water that tanks cannot.
        let mut ends = Vec::new();
        for (&base, way) in field.bases().iter().flat_map(|base| Facing::ALL.map(|way| (base, way))) {
            let mut cost = 0;
            for node in Self::firing_lane(field, base, way) {
                cost += step_cost(node);
                if field.is_passable(node) && routes.lower(node, cost) {
                    ends.push(Reverse((cost, node)));
                }
            }
        }
        ends.sort_unstable();
        // Step costs are small integers, so a ring of lists, one for each cost, replaces a heap.
        let (mut open, mut cost) = ([const { Vec::new() }; BRICK_COST as usize + 1], 0);
        let (ring, mut due) = (|cost| (cost % (BRICK_COST + 1)) as usize, Vec::new());
        while !ends.is_empty() || open.iter().any(|list| !list.is_empty()) {
            cost += 1;
            std::mem::swap(&mut due, &mut open[ring(cost)]);
            due.extend(std::iter::from_fn(|| ends.pop_if(|end| end.0.0 == cost)).map(|end| end.0.1));
            for node in due.drain(..) {
                for next in Facing::ALL.map(|way| node + way.step()) {
                    let cost = cost + step_cost(next);
                    if field.is_passable(next) && routes.lower(next, cost) {
                        open[ring(cost)].push(next);
                    }
                }
            }
        }
        routes
    }

    /// Lowers the cost of `node` to `cost` if that is less, and gives whether it did.
    fn lower(&mut self, node: Point, cost: u32) -> bool {
        let known = &mut self.cost[(node.y * self.nodes.w + node.x) as usize];
        std::mem::replace(known, cost.min(*known)) > cost
    }

    /// The nodes on the `way` side of `target`, nearest first, from which only brick can stop a shot at it.
    pub fn firing_lane(field: &Field, target: Point, way: Facing) -> impl Iterator<Item = Point> {
        let nodes = (2..).map(move |steps| target + way.step() * steps);
        nodes.take_while(|&node| !field.is_bulletproof_under(node))
    }

    /// The cost of the best route from `node`, or `None` if there is none.
    pub fn cost(&self, node: Point) -> Option<u32> {
        let cost = self.nodes.contains(node).then(|| self.cost[(node.y * self.nodes.w + node.x) as usize]);
        cost.filter(|&cost| cost != FAR)
    }

    /// The way on from `node`, keeping to `facing` among equals; `None` at a route's end or off all routes.
    pub fn next(&self, node: Point, facing: Facing) -> Option<Facing> {
        let here = self.cost(node)?;
        let ways = [0, 1, 3, 2].map(|turns| facing.turned(turns));
        let costs = ways.into_iter().filter_map(|way| Some((self.cost(node + way.step())?, way)));
        costs.filter(|&(cost, _)| cost < here).min_by_key(|&(cost, _)| cost).map(|(_, way)| way)
    }
}
