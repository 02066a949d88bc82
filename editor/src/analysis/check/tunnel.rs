//! Opens a way for a tank by repainting as little as it can. The search runs only when a fix is
//! applied, so a check does not pay for it.

use super::grid::{Grid, under};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use tankyard_runtime::tanks::Field;
use tankyard_runtime::{Facing, Map, Point, Tile};

/// What a level's rules let tanks shoot away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Digging {
    Nothing,
    Brick,
    BrickAndSteel,
}

impl Digging {
    /// Whether `tile` keeps tanks out for good.
    pub fn is_stopped_by(self, tile: Tile) -> bool {
        match tile {
            Tile::Brick => self == Self::Nothing,
            Tile::Steel => self != Self::BrickAndSteel,
            _ => tile.info().blocks_tanks,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tunnel {
    from: Point,
    to: Vec<Point>,
    digging: Digging,
    /// How many steps of detour are worth taking to leave one more quarter as it is.
    wall_cost: u32,
    /// What steel becomes.
    wall: Tile,
}

impl Tunnel {
    /// Goes through the thinnest walls, and leaves brick where steel was.
    pub fn thinnest(from: Point, to: Vec<Point>, digging: Digging) -> Self {
        let wall = if digging == Digging::Nothing { Tile::Grass } else { Tile::Brick };
        Self { from, to, digging, wall_cost: 1000, wall }
    }

    /// Keeps near the shortest way, and leaves grass.
    pub fn direct(from: Point, to: Point, digging: Digging) -> Self {
        Self { from, to: vec![to], digging, wall_cost: 2, wall: Tile::Grass }
    }

    pub fn dig(&self, map: &mut Map) {
        for at in self.path(map).into_iter().flat_map(|node| under(node).points()) {
            if let Some(tile) = map.terrain.get(at).filter(|&tile| self.digging.is_stopped_by(tile)) {
                map.terrain.set(at, if tile == Tile::Steel { self.wall } else { Tile::Grass });
            }
        }
    }

    fn path(&self, map: &Map) -> Vec<Point> {
        let field = Field::new(map);
        let is_wall = |at: &Point| map.terrain.get(*at).is_some_and(|tile| self.digging.is_stopped_by(tile));
        let mut is_goal = Grid::new(field.nodes(), false);
        for &node in self.to.iter().filter(|&&node| field.nodes().contains(node)) {
            is_goal[node] = true;
        }
        let mut came_from = Grid::new(field.nodes(), None);
        let mut open = BinaryHeap::from([Reverse((0, self.from, self.from))]);
        while let Some(Reverse((cost, node, previous))) = open.pop() {
            if came_from.get(node) != Some(None) {
                continue;
            }
            came_from[node] = Some(previous);
            if is_goal[node] {
                let back = |&node: &Point| came_from[node].filter(|_| node != self.from);
                return std::iter::successors(Some(node), back).collect();
            }
            for way in Facing::ALL {
                let entered = under(node).ahead(way, 1);
                if !entered.points().any(|at| field.is_base(at)) {
                    let walls = entered.points().filter(is_wall).count() as u32;
                    open.push(Reverse((cost + 1 + walls * self.wall_cost, node + way.step(), node)));
                }
            }
        }
        Vec::new()
    }
}
