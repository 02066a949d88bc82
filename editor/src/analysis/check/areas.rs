//! Splits a map into the areas that a tank can drive about in.

use super::grid::{Grid, under};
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
        for node in nodes.points() {
            labels[node] = if fits(node) { UNSEEN } else { WALL };
        }
        let (mut list, mut open) = (Vec::new(), Vec::new());
        for first in nodes.points() {
            if labels[first] != UNSEEN {
                continue;
            }
            let mut area = Area { first, nodes: 0, bounds: under(first) };
            open.push(first);
            // A run along a row at a time, which reads memory in order.
            while let Some(Point { x, y }) = open.pop() {
                let (row, is_seen) = (labels.row(y), |&label: &u32| label != UNSEEN);
                if is_seen(&row[x as usize]) {
                    continue;
                }
                let left = row[..x as usize].iter().rposition(is_seen).map_or(0, |seen| seen + 1);
                let length = row[left..].iter().position(is_seen).unwrap_or(row.len() - left);
                row[left..][..length].fill(list.len() as u32);
                area.nodes += length;
                area.bounds = area.bounds.union(Rect::new(left as i32, y, length as i32 + 1, 2));
                for y in [y - 1, y + 1] {
                    let mut was_seen = true;
                    for (x, label) in labels.row(y).iter().enumerate().skip(left).take(length) {
                        if std::mem::replace(&mut was_seen, is_seen(label)) && !was_seen {
                            open.push(Point::new(x as i32, y));
                        }
                    }
                }
            }
            list.push(area);
        }
        Self { labels, list }
    }

    /// The index of the area that holds `node`; `None` where no tank fits.
    pub fn of(&self, node: Point) -> Option<usize> {
        self.labels.get(node).filter(|&label| label != WALL).map(|label| label as usize)
    }

    /// For each area, whether it holds one of `nodes`.
    pub fn holding(&self, nodes: impl IntoIterator<Item = Point>) -> Vec<bool> {
        let mut held = vec![false; self.list.len()];
        for area in nodes.into_iter().filter_map(|node| self.of(node)) {
            held[area] = true;
        }
        held
    }
}

#[test]
fn nodes_share_an_area_exactly_when_steps_join_them() {
    let (nodes, mut random) = (Rect::new(0, 0, 23, 17), tankyard_runtime::Random::new(1, 0));
    for openness in (0..=100).step_by(5) {
        let mut fits = Grid::new(nodes, false);
        for node in nodes.points() {
            fits[node] = random.chance(openness);
        }
        let areas = Areas::new(nodes, |node| fits[node]);
        assert!(nodes.points().all(|node| areas.of(node).is_some() == fits[node]));
        for (label, area) in areas.list.iter().enumerate() {
            let (mut joined, mut done) = (vec![area.first], 0);
            while let Some(&node) = joined.get(done) {
                for next in super::grid::beside(node) {
                    joined.extend((fits.get(next) == Some(true) && !joined.contains(&next)).then_some(next));
                }
                done += 1;
            }
            assert!(nodes.points().all(|node| joined.contains(&node) == (areas.of(node) == Some(label))));
            assert_eq!((area.nodes, Some(area.bounds)), (done, joined.into_iter().map(under).reduce(Rect::union)));
        }
    }
}
