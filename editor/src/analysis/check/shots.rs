//! Everywhere that a player's bullets can get to.

use super::Survey;
use super::grid::Grid;
use super::survey::Start;
use tankyard_runtime::{Facing, Point};

/// The reach of a player who may drive anywhere in one area, once the bricks are gone.
pub struct Shots {
    quarters: Grid<bool>,
    /// For each area, whether a tank somewhere in it can be hit.
    areas: Vec<bool>,
}

impl Shots {
    pub fn from(survey: &Survey, area: usize) -> Self {
        let bounds = survey.map.terrain.bounds();
        let mut quarters = Grid::new(bounds, false);
        let stands = |node| survey.areas.of(node) == Some(area);
        let home = survey.areas.list[area].bounds;
        for way in Facing::ALL {
            let across = if way.is_horizontal() { Point::new(0, 1) } else { Point::new(1, 0) };
            // The side of the area that bullets flying this way start from.
            let edge = home.ahead(way.turned(2), 1).moved(way.step());
            for start in edge.points() {
                let (mut on_lane, mut off_lane, mut at) = (false, false, start);
                while home.contains(at) || (on_lane || off_lane) && bounds.contains(at) {
                    // On a lane a bullet straddles two lines of quarters. From between two lanes,
                    // where only players stop, it keeps to one and so fits through a slit.
                    let here = stands(at);
                    let passes = !survey.field.is_bulletproof(at);
                    on_lane = (on_lane || here) && passes && !survey.field.is_bulletproof(at + across);
                    off_lane = (off_lane || here && stands(at - across)) && passes;
                    quarters[at] |= on_lane || off_lane;
                    if on_lane {
                        quarters[at + across] = true;
                    }
                    at = at + way.step();
                }
            }
        }
        let is_hit = |at: Point| [(0, 0), (1, 0), (0, 1), (1, 1)].iter().any(|&(x, y)| quarters[at + Point::new(x, y)]);
        let hit = survey.field.nodes().points().filter(|&node| is_hit(node));
        Self { areas: survey.areas.holding(hit), quarters }
    }

    /// Whether a tank from `start` can be hit, if it `drives` about or if it stays there.
    pub fn reach(&self, start: &Start, drives: bool) -> bool {
        if drives { self.areas[start.area] } else { start.spawn.area().points().any(|at| self.quarters[at]) }
    }
}
