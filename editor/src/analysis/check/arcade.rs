//! Problems of the games without tanks. The runtime's [`Board`] says what is a wall and what wraps.

use super::fix::Edit;
use super::{Code, Fix, Problem, Severity, Survey, Validator, spawns};
use tankyard_runtime::arcade::Board;
use tankyard_runtime::{Facing, MAX_SEATS, Mode, Point, Spawn, SpawnKind, Tile};

pub const VALIDATORS: &[Validator] = &[
    spawns::no_player,
    spawns::too_few_seats,
    spawns::blocked,
    spawns::overlapping,
    off_grid,
    crash_start,
    sealed,
    dead_ends,
    no_asteroids,
    spawns::too_many_seats,
    unused,
];

fn players<'a>(survey: &'a Survey) -> impl Iterator<Item = &'a Spawn> {
    survey.map.spawns_of(SpawnKind::Player).take(MAX_SEATS)
}

/// Each separate piece of open ground, in the order of its first cell, with a seat that starts on it.
fn regions<'a>(survey: &'a Survey, board: &Board) -> Vec<(Vec<Point>, Option<&'a Spawn>)> {
    let with_seat = |cells: Vec<Point>| {
        let seat = players(survey).find(|spawn| cells.contains(&board.start(spawn)));
        (cells, seat)
    };
    board.regions().into_iter().map(with_seat).collect()
}

fn off_grid(survey: &Survey) -> Vec<Problem> {
    let between = players(survey).filter(|spawn| survey.map.mode == Mode::Snake && spawn.at.cell(2) * 2 != spawn.at);
    let problems = between.map(|spawn| {
        let fix = Fix::new("Move it onto the tile", Edit::MoveSpawn(*spawn, spawn.at.cell(2) * 2));
        let message = "The spawn is between tiles, so its snake starts on the tile at its top left.";
        Problem::warning(Code::OffGrid, message).on(spawn.area()).fixed_by(fix)
    });
    problems.collect()
}

/// A seat that hits a wall within a third of a second leaves a person no time to turn.
fn crash_start(survey: &Survey) -> Vec<Problem> {
    let speed = match survey.map.mode {
        Mode::Cycles => survey.rules.cycle_speed,
        Mode::Snake => survey.rules.snake_speed,
        _ => return Vec::new(),
    };
    let (board, needed) = (Board::new(survey.map), (speed as usize / 3).max(1));
    let problems = players(survey).filter(|spawn| !board.is_wall(board.start(spawn))).filter_map(|spawn| {
        let run = |way: Facing| {
            let line = std::iter::successors(Some(board.start(spawn)), |&cell| Some(board.next(cell, way)));
            line.skip(1).take(4 * needed).take_while(|&cell| !board.is_wall(cell)).count()
        };
        let best = Facing::ALL.into_iter().max_by_key(|&way| run(way)).filter(|_| run(spawn.facing) < needed)?;
        let fix = (run(best) >= needed).then(|| Fix::new("Turn it to open ground", Edit::TurnSpawn(*spawn, best)));
        let message = match run(best) {
            0 => "The player is walled in, and cannot take one step.",
            _ => "The player starts facing a wall, with no time to turn.",
        };
        Some(Problem::new(Code::CrashStart, Severity::error_if(run(best) == 0), message).on(spawn.area()).fixed_by(fix))
    });
    problems.collect()
}

/// Seats that never meet, and open ground that nobody gets to.
fn sealed(survey: &Survey) -> Vec<Problem> {
    let board = Board::new(survey.map);
    let regions = regions(survey, &board);
    let Some(main) = regions.iter().filter(|(_, seat)| seat.is_some()).max_by_key(|(cells, _)| cells.len()) else {
        return Vec::new();
    };
    let is_bare = |&cell: &Point| survey.map.terrain.get(board.quarters(cell).origin()) == Some(Tile::Grass);
    let problems =
        regions.iter().filter(|region| !std::ptr::eq(*region, main)).filter_map(|(cells, seat)| match seat {
            Some(spawn) => {
                Some(Problem::warning(Code::PlayerSealed, "Walls keep this player from the others.").on(spawn.area()))
            }
            None => {
                let area = cells.iter().map(|&cell| board.quarters(cell)).reduce(|all, cell| all.union(cell))?;
                let at = board.quarters(*cells.iter().find(|cell| is_bare(cell))?).origin();
                let problem = Problem::warning(Code::GroundUnreachable, "No player can ever reach this ground.");
                Some(Problem { at: Some(at), ..problem.on(area) })
            }
        });
    problems.collect()
}

/// A snake cannot turn round, so food on a tile with one way in costs it its length or the game.
fn dead_ends(survey: &Survey) -> Vec<Problem> {
    if survey.map.mode != Mode::Snake {
        return Vec::new();
    }
    let board = Board::new(survey.map);
    let exits = |cell| Facing::ALL.iter().filter(|&&way| !board.is_wall(board.next(cell, way))).count();
    let cells = regions(survey, &board).into_iter().filter(|(_, seat)| seat.is_some()).flat_map(|(cells, _)| cells);
    let problems = cells.filter(|&cell| exits(cell) == 1).map(|cell| {
        let area = board.quarters(cell);
        let is_vacant = !players(survey).any(|spawn| spawn.area().overlaps(area));
        let fix = is_vacant.then(|| Fix::new("Fill it in", Edit::Paint(area.points().collect(), Tile::Brick)));
        Problem::warning(Code::DeadEnd, "Food can appear in this dead end, which no snake gets out of.")
            .on(area)
            .fixed_by(fix)
    });
    problems.collect()
}

fn no_asteroids(survey: &Survey) -> Vec<Problem> {
    let wanted = survey.map.mode == Mode::Space && survey.rules.max_asteroids > 0;
    if !wanted || survey.map.spawns_of(SpawnKind::Enemy).next().is_some() {
        return Vec::new();
    }
    let fix = spawns::add(survey, "Add an enemy spawn", SpawnKind::Enemy, Point::new(0, 0));
    vec![Problem::warning(Code::NoEnemySpawn, "The level has no enemy spawn for asteroids to come from.").fixed_by(fix)]
}

fn unused(survey: &Survey) -> Vec<Problem> {
    let (map, mode) = (survey.map, survey.map.mode);
    let idle: Vec<_> = map.spawns.iter().filter(|spawn| !mode.info().spawns.contains(&spawn.kind)).copied().collect();
    let spawns = idle.first().map(|first| {
        let problem = Problem::warning(Code::Unused, format!("{mode:?} has no use for {} spawns.", first.kind.name()));
        problem.on(first.area()).fixed_by(Fix::new("Remove the unused spawns", Edit::RemoveSpawns(idle.clone())))
    });
    let waves = (!map.waves.is_empty()).then(|| {
        let fix = Fix::new("Remove the waves", Edit::SetWaves(Vec::new()));
        Problem::warning(Code::Unused, format!("{mode:?} has no use for waves.")).fixed_by(fix)
    });
    spawns.into_iter().chain(waves).collect()
}
