//! Whether every seat of a contest has a fair start. Each measure is the same for mirrored or
//! turned seats, so a symmetric arena never gets the warning.

use super::grid::{Grid, beside};
use super::{Code, Problem, Survey};
use tankyard_runtime::Point;

const FAR: u32 = u32::MAX;
/// The steps, of a quarter each, within which ground counts as a seat's room to move.
const NEAR: u32 = 10;

pub fn unequal(survey: &Survey) -> Vec<Problem> {
    let (players, field) = (&survey.players, &survey.field);
    let all_fit = players.iter().all(|player| field.is_clear(player.spawn.at));
    if !survey.map.mode.is_contest() || players.len() < 2 || !all_fit {
        return Vec::new();
    }
    let drives: Vec<_> =
        survey.player_nodes().map(|at| steps(survey, at, FAR, |node| field.is_passable(node)).0).collect();
    let mut ground = vec![0; players.len()];
    for node in field.nodes().points() {
        let least = drives.iter().map(|steps| steps[node]).min().filter(|&least| least != FAR);
        for (steps, ground) in drives.iter().zip(&mut ground) {
            *ground += u32::from(Some(steps[node]) == least);
        }
    }
    let room = survey.player_nodes().map(|at| steps(survey, at, NEAR, |node| field.is_clear(node)).1).collect();
    let distance =
        drives.iter().map(|steps| survey.player_nodes().map(|at| steps[at]).filter(|&steps| steps > 0).min());
    let distance = distance.map(|steps| steps.filter(|&steps| steps != FAR)).collect::<Option<_>>().unwrap_or_default();

    let measures: [(Vec<u32>, _); 3] = [
        (distance, "starts much nearer to a rival"),
        (ground, "is first to much less of the map"),
        (room, "has much less room to move at the start"),
    ];
    let problem = measures.iter().find_map(|(values, fault)| {
        let (worst, least) = players.iter().zip(values).min_by_key(|(_, value)| **value)?;
        let (best, most) = players.iter().zip(values).max_by_key(|(_, value)| **value)?;
        // The best seat has 1.5 times as much. A difference of up to two tiles is normal on a small map.
        (2 * most > 3 * least && most - least > 4).then(|| {
            let message = format!("Player {} {fault} than player {}.", worst.number + 1, best.number + 1);
            Problem::warning(Code::UnequalStarts, message).on(worst.spawn.area())
        })
    });
    problem.into_iter().collect()
}

/// The steps from `start` to each node, up to `most`, and how many nodes that reaches.
fn steps(survey: &Survey, start: Point, most: u32, fits: impl Fn(Point) -> bool) -> (Grid<u32>, u32) {
    let mut steps = Grid::new(survey.field.nodes(), FAR);
    steps[start] = 0;
    let (mut reached, mut done) = (vec![start], 0);
    while let Some(&node) = reached.get(done).filter(|&&node| steps[node] < most) {
        done += 1;
        for next in beside(node) {
            if steps.get(next) == Some(FAR) && fits(next) {
                steps[next] = steps[node] + 1;
                reached.push(next);
            }
        }
    }
    (steps, reached.len() as u32)
}
