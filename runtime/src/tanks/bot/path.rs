//! Finds the way to a goal, through bricks if that is quicker.
//!
//! The search runs from the goal back to the tank. Every node that it touches then knows its own
//! next step, so a tank that dodges off the path needs no new search.

use super::goal::Goal;
use super::view::{MateNodes, View};
use crate::tanks::{LANE, Routes, Tank};
use crate::{Facing, Point, Rect};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

const DRIVE: u32 = 2;
const BRICK: u32 = 7;
/// The cost of each quarter of brick on a line of fire. The target may move before the brick is shot away.
const COVER: u32 = 30;
/// The cost of a step that is best avoided: past a team-mate, into a base's wall, or at a stray piece.
const AWKWARD: u32 = 40;
/// A little more than `DRIVE`, which gives up the very shortest path for a much smaller search.
const ESTIMATE: u32 = 3;
/// The distances to shoot from, in nodes: too far for an opponent's sudden shot, too near to miss.
const STAND_OFF: (u32, u32) = (5, 8);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Step {
    Drive(Facing),
    Shoot {
        way: Facing,
        through_brick: bool,
    },
    #[default]
    Arrive,
}

#[derive(Clone, Copy, Debug, Default)]
struct Mark {
    /// The number of the search that wrote this mark, so that marks never need clearing.
    search: u16,
    step: Step,
    /// 0 once the node is settled.
    cost: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Paths {
    nodes: Rect,
    marks: Vec<Mark>,
    search: u16,
    /// The estimate in the high half and the node in the low one.
    open: BinaryHeap<Reverse<u64>>,
    start: Point,
    mates: MateNodes,
    effort: i32,
}

impl Paths {
    /// What to do on `node`, if the last search came by it.
    pub fn step(&self, node: Point) -> Option<Step> {
        let mark = self.nodes.contains(node).then(|| self.marks[self.index(node)])?;
        (mark.search == self.search).then_some(mark.step)
    }

    /// How far the path goes on along `way` before it turns or ends, up to a few nodes.
    pub fn straight_on(&self, view: &View, way: Facing) -> i32 {
        let start = view.me.node();
        let steps = (0..4).take_while(|&steps| self.step(start + way.step() * steps) == Some(Step::Drive(way)));
        (way.along(start * LANE - view.me.pos) + steps.count() as i32 * LANE).max(0)
    }

    /// How many nodes the last search settled.
    pub fn effort(&self) -> i32 {
        self.effort
    }

    /// Finds the way to the first of `goals` that has one. Goals that fail leave their nodes
    /// settled, so all of them together cost no more than one pass over the map.
    pub fn search(&mut self, view: &View, mut goals: impl Iterator<Item = Goal>) -> bool {
        let nodes = view.field().nodes();
        if self.nodes != nodes || self.search == u16::MAX {
            let count = (nodes.w * nodes.h) as usize;
            let open = BinaryHeap::with_capacity(count.min(4096));
            *self = Self { nodes, marks: vec![Mark::default(); count], open, ..Self::default() };
        }
        self.search += 1;
        (self.start, self.effort) = (view.me.node(), 0);
        self.open.clear();
        self.mates = view.mate_nodes();
        goals.any(|goal| match goal {
            Goal::Attack(index) => {
                let opponent = &view.world.fleet.tanks[index];
                // A shot from the next lane hits too, and may be the only one that gets past the steel.
                let tries = [
                    (view.expected_node(opponent), 0),
                    (opponent.node(), 0),
                    (opponent.node(), 1),
                    (opponent.node(), -1),
                ];
                tries.into_iter().any(|(target, lane)| {
                    for side in Facing::ALL {
                        self.offer_lane(view, target + side.turned(1).step() * lane, side);
                    }
                    self.spread(view)
                })
            }
            Goal::Fetch(node) => {
                self.offer(node, 1, Step::Arrive);
                self.spread(view)
            }
        })
    }

    fn index(&self, node: Point) -> usize {
        (node.y * self.nodes.w + node.x) as usize
    }

    fn is_crowded(&self, node: Point) -> bool {
        self.mates.iter().map_while(|&mate| mate).any(|mate| (mate.x - node.x).abs() < 2 && (mate.y - node.y).abs() < 2)
    }

    fn offer(&mut self, node: Point, cost: u32, step: Step) {
        let index = self.index(node);
        let mark = &mut self.marks[index];
        if mark.search != self.search || cost < mark.cost {
            *mark = Mark { search: self.search, step, cost };
            let estimate = cost + ESTIMATE * node.distance(self.start) as u32;
            self.open.push(Reverse(u64::from(estimate) << 32 | (node.y as u64) << 16 | node.x as u64));
        }
    }

    /// Adds the places on one `side` of `target` from which it can be shot, as starts of the search.
    fn offer_lane(&mut self, view: &View, target: Point, side: Facing) {
        let (field, way) = (view.field(), side.turned(2));
        let base_behind = !view.is_safe_line(Tank::muzzle_at(target * LANE, way), way);
        let mut bricks = 0;
        for (node, distance) in Routes::firing_lane(field, target, side).zip(2u32..) {
            if self.is_crowded(node) || (!field.is_clear(node) && field.is_passable(node) && view.is_base_wall(node)) {
                break;
            }
            // A tank on this node covers the quarters up to the next but one.
            bricks += u32::from(distance > 2 && field.stops_shot(node, way));
            if field.is_passable(node) {
                let awkward =
                    if base_behind { (distance - 2) * AWKWARD / 4 } else { STAND_OFF.0.saturating_sub(distance) };
                let cost = 1 + awkward + distance.saturating_sub(STAND_OFF.1) * (DRIVE + 2) + bricks * COVER;
                self.offer(node, cost, Step::Shoot { way, through_brick: bricks > 0 });
            }
        }
    }

    /// Settles nodes until the tank's is among them, and gives whether it was.
    fn spread(&mut self, view: &View) -> bool {
        let field = view.field();
        while let Some(Reverse(entry)) = self.open.pop() {
            let node = Point::new(i32::from(entry as u16), i32::from((entry >> 16) as u16));
            let index = self.index(node);
            let cost = std::mem::take(&mut self.marks[index].cost);
            if cost == 0 {
                continue;
            }
            self.effort += 1;
            if node == self.start {
                return true;
            }
            let cost = cost + DRIVE + if self.is_crowded(node) { AWKWARD } else { 0 };
            let clear = field.is_clear(node);
            for way in Facing::ALL {
                let from = node - way.step();
                if field.is_passable(from) {
                    let digging = match clear {
                        true => 0,
                        false if view.is_base_wall(node) || field.stray_piece(from, way).is_some() => AWKWARD,
                        false => BRICK,
                    };
                    self.offer(from, cost + digging, Step::Drive(way));
                }
            }
        }
        false
    }
}
