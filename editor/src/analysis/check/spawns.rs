//! Problems with the list of spawns and with where they stand.

use super::fix::{Edit, walls_under};
use super::grid::{Grid, under};
use super::{Code, Fix, MOST_OF_A_KIND, Problem, Severity, Survey};
use tankyard_runtime::{EnemyKind, Facing, MAX_SEATS, Map, Mode, Point, Rect, Spawn, SpawnKind, Tile, Wave};

/// How many quarters a fix moves a spawn to get it off another.
const NUDGE: i32 = 6;

pub fn no_player(survey: &Survey) -> Vec<Problem> {
    if seats(survey) > 0 {
        return Vec::new();
    }
    let nodes = survey.field.nodes();
    let fix = add(survey, "Add a player", SpawnKind::Player, Point::new(nodes.w / 4 + 1, nodes.h - 1));
    vec![Problem::error(Code::NoPlayer, "The level has no player spawn.").fixed_by(fix)]
}

pub fn too_few_seats(survey: &Survey) -> Vec<Problem> {
    let lone = survey.map.mode.info().min_seats > 1 && seats(survey) == 1;
    let problems = survey.map.spawns_of(SpawnKind::Player).filter(|_| lone).map(|player| {
        let nodes = survey.field.nodes();
        let opposite = Point::new(nodes.w - 1, nodes.h - 1) - player.at;
        let message = format!("{:?} needs at least two player spawns, and the level has one.", survey.map.mode);
        Problem::error(Code::TooFewSeats, message).fixed_by(add(survey, "Add a player", SpawnKind::Player, opposite))
    });
    problems.collect()
}

pub fn too_many_seats(survey: &Survey) -> Vec<Problem> {
    let extra: Vec<_> = survey.map.spawns_of(SpawnKind::Player).skip(MAX_SEATS).copied().collect();
    let Some(area) = extra.first().map(Spawn::area) else { return Vec::new() };
    let message = format!("The level has {} player spawns, and only the first {MAX_SEATS} are used.", seats(survey));
    let fix = Fix::new("Remove the extra spawns", Edit::RemoveSpawns(extra));
    vec![Problem::warning(Code::TooManySeats, message).on(area).fixed_by(fix)]
}

pub fn no_enemy_spawn(survey: &Survey) -> Vec<Problem> {
    let map = survey.map;
    if map.enemy_count() == 0 || map.spawns_of(SpawnKind::Enemy).next().is_some() {
        return Vec::new();
    }
    let fix = if map.mode.is_contest() {
        Some(Fix::new("Remove the waves", Edit::SetWaves(Vec::new())))
    } else {
        add(survey, "Add an enemy spawn", SpawnKind::Enemy, Point::new(0, 0))
    };
    let message = "The level has waves, but no enemy spawn for them to arrive at.";
    // A contest is decided between its players, so it still plays.
    vec![Problem::new(Code::NoEnemySpawn, Severity::error_if(!map.mode.is_contest()), message).fixed_by(fix)]
}

pub fn no_waves(survey: &Survey) -> Vec<Problem> {
    let idle = survey.map.spawns_of(SpawnKind::Enemy).next().filter(|_| survey.map.enemy_count() == 0);
    let problem = idle.map(|spawn| {
        let message = "The level has an enemy spawn but no waves, so no enemy arrives.";
        Problem::warning(Code::NoWaves, message).on(spawn.area()).fixed_by(add_wave())
    });
    problem.into_iter().collect()
}

/// A level without waves is a free drive. That is fine, unless it keeps players from the levels after it.
pub fn never_ends(survey: &Survey) -> Vec<Problem> {
    if !survey.place.has_next || survey.map.mode.is_contest() || survey.map.enemy_count() > 0 {
        return Vec::new();
    }
    let message = "With no waves this level cannot be won, so the levels after it are never reached.";
    vec![Problem::warning(Code::NeverEnds, message).fixed_by(add_wave())]
}

fn add_wave() -> Fix {
    Fix::new("Add a wave", Edit::SetWaves(vec![Wave { tank: EnemyKind::Basic, count: 12 }]))
}

pub fn blocked(survey: &Survey) -> Vec<Problem> {
    let mode = survey.map.mode;
    let problems =
        survey.map.spawns.iter().filter(|spawn| mode.info().spawns.contains(&spawn.kind)).filter_map(|spawn| {
            let mut walls = walls_under(survey.map, spawn);
            // Ships fly over water.
            walls.retain(|&at| mode != Mode::Space || survey.map.terrain.get(at) != Some(Tile::Water));
            let tile = survey.map.terrain.get(*walls.first()?)?;
            let message = format!("The {} stands on {}.", noun(spawn), tile.info().name);
            let fix = Fix::new("Clear the ground", Edit::Paint(walls, Tile::Grass));
            Some(Problem::error(Code::SpawnBlocked, message).on(spawn.area()).fixed_by(fix))
        });
    problems.collect()
}

pub fn overlapping(survey: &Survey) -> Vec<Problem> {
    let spawns = &survey.map.spawns;
    let owners = owners(survey.map);
    let mut problems = Vec::new();
    for (index, spawn) in spawns.iter().enumerate() {
        let earlier = |at| owners.get(at).flatten().map(usize::from).filter(|&owner| owner < index);
        let Some(other) = spawn.area().points().find_map(earlier).map(|owner| &spawns[owner]) else { continue };
        let article = if other.kind == spawn.kind { "another" } else { "the" };
        let message = format!("The {} overlaps {article} {}.", noun(spawn), noun(other));
        let fix = (problems.len() < MOST_OF_A_KIND).then(|| {
            let near = Rect::square(spawn.at - Point::new(NUDGE, NUDGE), 2 * NUDGE + 1).points();
            let free = near.filter(|&node| survey.field.is_clear(node) && is_vacant(&owners, node));
            match free.min_by_key(|node| node.distance(spawn.at)) {
                Some(to) => Fix::new("Move it aside", Edit::MoveSpawn(*spawn, to)),
                None => Fix::new("Remove it", Edit::RemoveSpawns(vec![*spawn])),
            }
        });
        problems.push(Problem::error(Code::SpawnOverlap, message).on(spawn.area()).fixed_by(fix));
    }
    problems
}

fn seats(survey: &Survey) -> usize {
    survey.map.spawns_of(SpawnKind::Player).count()
}

fn noun(spawn: &Spawn) -> String {
    let name = spawn.kind.name();
    if spawn.kind == SpawnKind::Base { name.to_owned() } else { format!("{name} spawn") }
}

/// For each quarter, the index of the first spawn that covers it.
pub fn owners(map: &Map) -> Grid<Option<u16>> {
    let mut owners = Grid::new(map.terrain.bounds(), None);
    for (index, spawn) in map.spawns.iter().enumerate().rev() {
        owners.fill(spawn.area(), Some(index as u16));
    }
    owners
}

fn is_vacant(owners: &Grid<Option<u16>>, node: Point) -> bool {
    under(node).points().all(|at| owners.get(at) == Some(None))
}

/// The fix that adds a spawn near `near`: if it can, on open ground that the other tanks can drive to.
pub fn add(survey: &Survey, label: &'static str, kind: SpawnKind, near: Point) -> Option<Fix> {
    let (areas, nodes, owners) = (&survey.areas, survey.field.nodes(), owners(survey.map));
    let occupied = survey.players.iter().chain(&survey.enemies).map(|start| start.area).next();
    let home = occupied.or((0..areas.list.len()).max_by_key(|&area| areas.list[area].nodes));
    let free = nodes.points().filter(|&node| is_vacant(&owners, node));
    let at = free.min_by_key(|&node| (areas.of(node) != home, !survey.field.is_clear(node), node.distance(near)))?;
    let facing = if at.y < nodes.h / 2 { Facing::Down } else { Facing::Up };
    (survey.map.spawns.len() < Map::MAX_SPAWNS).then(|| Fix::new(label, Edit::AddSpawn(Spawn { kind, at, facing })))
}
