//! Everywhere that a player's bullets can get to, and the walls that they can break.

use super::Survey;
use crate::analysis::check::grid::Grid;
use tankyard_runtime::{Facing, PIECE, Point, QUARTER};

/// One step of the bullets that fly along a line of quarters.
struct Step {
    at: Point,
    way: Facing,
    /// From `at` to the other quarter of the lane.
    across: Point,
    /// Whether a bullet from a lane gets as far as `at`. It straddles both quarters of the lane.
    on_lane: bool,
    /// The same from between two lanes, where only players stop. It keeps to `at`, and so fits through a slit.
    off_lane: bool,
}

impl Step {
    /// The same step, for only the bullets that go on.
    fn past_walls(self, survey: &Survey) -> Self {
        let passes = |at| !survey.field.is_bulletproof(at);
        let on_lane = self.on_lane && passes(self.at) && passes(self.at + self.across);
        Self { on_lane, off_lane: self.off_lane && passes(self.at), ..self }
    }
}

/// Follows every bullet of a player who may drive anywhere in `area`, once the breakable walls are gone.
/// `visit` sees the bullets that arrive at each step, and gives those that go on.
fn trace(survey: &Survey, area: usize, mut visit: impl FnMut(Step) -> Step) {
    let (bounds, home) = (survey.map.terrain.bounds(), survey.areas.list[area].bounds);
    let stands = |node| survey.areas.of(node) == Some(area);
    for way in Facing::ALL {
        let across = if way.is_horizontal() { Point::new(0, 1) } else { Point::new(1, 0) };
        // The side of the area that bullets flying this way start from.
        let edge = home.ahead(way.turned(2), 1).moved(way.step());
        for at in edge.points() {
            let mut step = Step { at, way, across, on_lane: false, off_lane: false };
            while home.contains(step.at) || (step.on_lane || step.off_lane) && bounds.contains(step.at) {
                if stands(step.at) {
                    step.on_lane = true;
                    step.off_lane = step.off_lane || stands(step.at - across);
                }
                step = visit(step);
                step.at = step.at + way.step();
            }
        }
    }
}

/// The quarters that bullets from `area` pass over.
pub fn covered(survey: &Survey, area: usize) -> Grid<bool> {
    let mut quarters = Grid::new(survey.map.terrain.bounds(), false);
    trace(survey, area, |step| {
        let step = step.past_walls(survey);
        quarters[step.at] |= step.on_lane || step.off_lane;
        if step.on_lane {
            quarters[step.at + step.across] = true;
        }
        step
    });
    quarters
}

/// Sets the `quarters` in which a bullet from `area` may break a wall.
pub fn mark_damage(survey: &Survey, area: usize, quarters: &mut Grid<bool>) {
    let damage = survey.gun.damage(survey.rules);
    // A hit may start one piece into a quarter.
    let depth = (PIECE + damage.brick.max(damage.steel) + QUARTER - 1) / QUARTER;
    let is_wall = |at| survey.map.terrain.get(at).is_some_and(|tile| tile.info().blocks_bullets);
    trace(survey, area, |step| {
        let Step { at, way, across, .. } = step;
        // The hole is a lane wide. From between two lanes it may be either of them.
        let sides = match (step.on_lane && (is_wall(at) || is_wall(at + across)), step.off_lane && is_wall(at)) {
            (_, true) => -1..2,
            (true, false) => 0..2,
            (false, false) => 0..0,
        };
        for quarter in sides.flat_map(|side| (0..depth).map(move |deep| at + across * side + way.step() * deep)) {
            if quarters.get(quarter).is_some() {
                quarters[quarter] = true;
            }
        }
        step.past_walls(survey)
    });
}
