//! Problems with ground that is cut off.

use super::fix::Edit;
use super::grid::{Grid, beside, under};
use super::tunnel::Tunnel;
use super::{Code, Fix, Problem, Survey};
use std::cmp::Reverse;
use std::collections::{HashSet, VecDeque};
use tankyard_runtime::{Point, Rect, SpawnKind};

const NOBODY: u32 = u32::MAX;

pub fn unreachable(survey: &Survey) -> Vec<Problem> {
    if survey.players.is_empty() {
        return Vec::new();
    }
    let mut lost: Vec<_> = lost_ground(survey).into_iter().zip(&survey.areas.list).collect();
    lost.sort_by_key(|(_, area)| Reverse(area.nodes));
    let problems = lost.into_iter().filter_map(|(node, area)| {
        let node = node?;
        let problem = Problem::warning(Code::GroundUnreachable, "No tank can ever reach this ground.");
        let fix = survey.way("Open a way", node, survey.player_nodes());
        Some(Problem { at: Some(node), ..problem.on(area.bounds).fixed_by(fix) })
    });
    problems.collect()
}

/// Grows each area over the neighbouring ground that no tank fits on. Where two areas meet, there is a gap.
pub fn narrow_gaps(survey: &Survey) -> Vec<Problem> {
    let (areas, terrain) = (&survey.areas, &survey.map.terrain);
    let matters: Vec<_> = inhabited(survey).iter().zip(lost_ground(survey)).map(|(&a, b)| a || b.is_some()).collect();
    if matters.iter().filter(|&&matters| matters).count() < 2 {
        return Vec::new();
    }
    // For each quarter, the area that reached it first, and that area's nearest node.
    let (mut owner, mut nearest) = (Grid::new(terrain.bounds(), NOBODY), Grid::new(terrain.bounds(), Point::default()));
    let mut open = VecDeque::new();
    for node in survey.field.nodes().points() {
        let Some(area) = areas.of(node).filter(|&area| matters[area]) else { continue };
        for at in [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| node + Point::new(x, y)) {
            if owner[at] == NOBODY {
                (owner[at], nearest[at]) = (area as u32, node);
                open.push_back(at);
            }
        }
    }
    let is_ground =
        |at| terrain.get(at).is_some_and(|tile| !survey.digging.is_stopped_by(tile)) && !survey.field.is_base(at);
    let (mut problems, mut linked) = (Vec::new(), HashSet::new());
    while let Some(at) = open.pop_front() {
        let (own, a) = (nearest[at], owner[at]);
        for next in beside(at) {
            let Some(b) = owner.get(next).filter(|&b| b != a && is_ground(next)) else { continue };
            if b == NOBODY {
                (owner[next], nearest[next]) = (a, own);
                open.push_back(next);
            } else if linked.insert((a.min(b), a.max(b))) {
                let other = nearest[next];
                let widen = Fix::new("Widen the gap", Edit::Tunnel(Tunnel::direct(own, other, survey.digging)));
                let fix = survey.way(widen.label, own, [other]).and(Some(widen));
                let message = "Two areas are linked only by a gap that is too narrow for a tank.";
                let gap = Rect::square(at, 1).union(Rect::square(next, 1));
                problems.push(Problem::warning(Code::NarrowGap, message).on(gap).fixed_by(fix));
            }
        }
    }
    problems
}

fn inhabited(survey: &Survey) -> Vec<bool> {
    survey.areas.holding(survey.player_nodes().chain(survey.map.spawns_of(SpawnKind::Enemy).map(|spawn| spawn.at)))
}

/// For each area that no tank starts in, a place on its bare ground. An island of forest or brick
/// has none: that is scenery.
fn lost_ground(survey: &Survey) -> Vec<Option<Point>> {
    let inhabited = inhabited(survey);
    let mut lost = vec![None; inhabited.len()];
    if inhabited.contains(&false) {
        let is_bare = |at| survey.map.terrain.get(at).is_some_and(|t| !t.info().blocks_tanks && !t.info().canopy);
        for node in survey.field.nodes().points() {
            if let Some(area) = survey.areas.of(node).filter(|&area| !inhabited[area] && lost[area].is_none()) {
                lost[area] = under(node).points().all(is_bare).then_some(node);
            }
        }
    }
    lost
}
