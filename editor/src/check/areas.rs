//! Splits a map into the areas that a tank can drive about in.

use super::grid::{Grid, beside, under};
use tankyard_runtime::{Point, Rect};

const WALL: u32 = u32::MAX;
const UNSEEN: u32 = WALL - 1;

/// Nodes that are joined to each other and to no others.
pub struct Area {
    pub first: Point,
    pub nodes: usize,
    /// The quarters that it spans.
    pub bounds: Rect,
}

pub struct Areas {
    labels: Grid<u32>,
    pub list: Vec<Area>,
}

impl Areas {
    pub fn new(nodes: Rect, fits: impl Fn(Point) -> bool) -> Self {
        let mut labels = Grid::new(nodes, WALL);
        nodes.points().filter(|&node| fits(node)).for_each(|node| labels[node] = UNSEEN);
        let (mut list, mut open) = (Vec::new(), Vec::new());
        nodes.points().for_each(|first| {
            if labels[first] != UNSEEN {
                return;
            }
            let mut area = Area { first, nodes: 0, bounds: under(first) };
            labels[first] = list.len() as u32;
            open.push(first);
            while let Some(node) = open.pop() {
                area.nodes += 1;
                area.bounds = area.bounds.union(under(node));
                for next in beside(node) {
                    if labels.get(next) == Some(UNSEEN) {
                        labels[next] = list.len() as u32;
                        open.push(next);
                    }
                }
            }
            list.push(area);
        });
        Self { labels, list }
    }

    /// The index of the area that holds `node`; `None` where no tank fits.
    pub fn of(&self, node: Point) -> Option<usize> {
        self.labels.get(node).filter(|&label| label != WALL).map(|label| label as usize)
    }

    /// For each area, whether it holds one of `nodes`.
    pub fn holding(&self, nodes: impl IntoIterator<Item = Point>) -> Vec<bool> {
        let mut held = vec![false; self.list.len()];
        nodes.into_iter().filter_map(|node| self.of(node)).for_each(|area| held[area] = true);
        held
    }
}
