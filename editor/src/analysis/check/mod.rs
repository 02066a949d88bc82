//! What is wrong with a level, for the Problems panel, the canvas, `check` and `pack`.
//!
//! A [`Survey`] works out once where tanks can drive, and each validator reads it. Reach is never
//! underestimated, so that an error about it means that the level cannot be finished.

mod arcade;
mod areas;
mod bases;
mod fights;
mod fix;
mod grid;
mod ground;
mod problem;
mod shots;
mod spawns;
mod starts;
mod survey;
mod tunnel;
mod ways;

pub use fix::Fix;
pub use problem::{Code, Problem, Severity};
pub use ways::{FiringLane, Route, firing_lanes, routes};

use survey::Survey;
use tankyard_runtime::Level;

/// The most problems listed for one [`Code`]. The last of them says how many more there are.
pub const MOST_OF_A_KIND: usize = 10;

/// Finds one kind of problem.
type Validator = fn(&Survey) -> Vec<Problem>;

/// Those of the tank game.
const VALIDATORS: &[Validator] = &[
    spawns::no_player,
    spawns::too_few_seats,
    spawns::blocked,
    spawns::overlapping,
    spawns::no_enemy_spawn,
    fights::unarmed,
    fights::unreachable_enemies,
    fights::unreachable_rivals,
    bases::exposed,
    bases::unthreatened,
    fights::sealed_players,
    ground::narrow_gaps,
    ground::unreachable,
    starts::unequal,
    spawns::too_many_seats,
    spawns::no_waves,
];

/// The problems of `level`, errors first. The time that it takes grows with the map's area.
pub fn check(level: &Level) -> Vec<Problem> {
    let survey = Survey::new(level);
    let validators = if level.map.mode.has_tanks() { VALIDATORS } else { arcade::VALIDATORS };
    let mut problems: Vec<_> = validators.iter().flat_map(|validator| first_few(validator(&survey))).collect();
    problems.sort_by_key(|problem| problem.severity);
    problems
}

fn first_few(mut problems: Vec<Problem>) -> Vec<Problem> {
    problems.sort_by_key(|problem| problem.severity);
    let more = problems.len().saturating_sub(MOST_OF_A_KIND);
    problems.truncate(MOST_OF_A_KIND);
    if let Some(last) = problems.last_mut().filter(|_| more > 0) {
        last.message += &format!(" The list leaves out {more} more like this.");
    }
    problems
}
