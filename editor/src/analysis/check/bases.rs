//! Problems with how easy a base is to hit.

use super::fix::Edit;
use super::grid::{Grid, under};
use super::spawns::owners;
use super::ways::{approaches, lanes_of};
use super::{Code, FiringLane, Fix, Problem, Survey};
use tankyard_runtime::{Point, Rect, Tile};

pub fn exposed(survey: &Survey) -> Vec<Problem> {
    if !survey.enemies_shoot || bases(survey).is_empty() {
        return Vec::new();
    }
    let (aims, owners) = (aims(survey), owners(survey.map));
    let problems = bases(survey).iter().filter_map(|&base| {
        let shooter = |lane: &FiringLane| nodes_in(lane.open).find(|&node| aims_along(&aims, node, lane));
        let shots: Vec<_> = lanes_of(&survey.field, base).filter_map(|lane| Some((lane, shooter(&lane)?))).collect();
        let marked = under(base).union(under(shots.first()?.1));

        let in_a_lane = |at: Point| shots.iter().any(|(lane, _)| lane.open.contains(at));
        let needs_brick = |&at: &Point| {
            let tile = survey.map.terrain.get(at);
            owners.get(at) == Some(None) && tile.is_some_and(|tile| in_a_lane(at) || !tile.info().blocks_tanks)
        };
        let wall: Vec<_> = Rect::square(base - Point::new(1, 1), 4).points().filter(needs_brick).collect();
        let works = shots.iter().all(|(lane, _)| wall.iter().any(|&at| lane.open.contains(at)));
        let fix = works.then(|| Fix::new("Wall the base", Edit::Paint(wall, Tile::Brick)));
        let problem = Problem::warning(Code::BaseExposed, "The base is open to a straight shot from an enemy spawn.");
        Some(Problem { area: Some(marked), ..problem.on(under(base)).fixed_by(fix) })
    });
    problems.collect()
}

pub fn unthreatened(survey: &Survey) -> Vec<Problem> {
    let Some(enemy) = survey.enemies.first() else { return Vec::new() };
    let (roamed, aims) = (survey.areas.holding(survey.enemy_nodes()), aims(survey));
    let can_fire = |node, lane: &FiringLane| match survey.enemies_drive() {
        true => survey.areas.of(node).is_some_and(|area| roamed[area]),
        false => aims_along(&aims, node, lane),
    };
    let threatened =
        |base| lanes_of(&survey.field, base).any(|lane| nodes_in(lane.area).any(|node| can_fire(node, &lane)));
    let problems = bases(survey).iter().filter(|&&base| !survey.enemies_shoot || !threatened(base)).map(|&base| {
        let firing_places = approaches(base).map(|(way, level)| level + way.step() * 2);
        let (why, fix) = match (survey.enemies_shoot, survey.enemies_drive()) {
            (false, _) => (", because the rule enemy_bullets is 0", None),
            (true, false) => (", because none drives or faces it", None),
            (true, true) => ("", survey.way("Open a way", enemy.spawn.at, firing_places)),
        };
        let message = format!("No enemy can ever shoot the base{why}.");
        Problem::warning(Code::BaseUnthreatened, message).on(under(base)).fixed_by(fix)
    });
    problems.collect()
}

/// In a contest a base is only an obstacle.
fn bases<'a>(survey: &'a Survey) -> &'a [Point] {
    if survey.map.mode.is_contest() { &[] } else { survey.field.bases() }
}

fn nodes_in(quarters: Rect) -> impl Iterator<Item = Point> {
    Rect { w: quarters.w - 1, h: quarters.h - 1, ..quarters }.points()
}

/// For each node, a bit for each way that an enemy can shoot from a spawn there.
fn aims(survey: &Survey) -> Grid<u8> {
    let mut aims = Grid::new(survey.field.nodes(), 0);
    for enemy in &survey.enemies {
        aims[enemy.spawn.at] |= if survey.enemies_drive() { 0b1111 } else { 1 << enemy.spawn.facing as u8 };
    }
    aims
}

fn aims_along(aims: &Grid<u8>, node: Point, lane: &FiringLane) -> bool {
    aims[node] & (1 << lane.facing as u8) != 0
}
