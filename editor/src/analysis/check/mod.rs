//! What is wrong with a level, for the Problems panel, the canvas, `check` and `pack`.
//!
//! A [`Survey`] works out once where tanks can drive, and each validator reads it. Reach is never
//! underestimated, so that an error about it means that the level cannot be finished.

mod arcade;
mod areas;
mod arrivals;
mod bases;
mod enemies;
mod fights;
mod fix;
mod grid;
mod ground;
mod place;
mod problem;
mod spawns;
mod starts;
mod survey;
mod tunnel;
mod ways;

pub use fix::Fix;
pub use place::Place;
pub use problem::{Code, Problem, Severity};
pub use ways::{FiringLane, Route, firing_lanes, routes};

use rayon::prelude::*;
use survey::Survey;
use tankyard_runtime::Level;

/// The most problems listed for one [`Code`]. The last of them says how many more there are.
pub const MOST_OF_A_KIND: usize = 10;

/// Finds one kind of problem.
type Validator = fn(&Survey) -> Vec<Problem>;

/// The validators of the tank game.
const VALIDATORS: &[Validator] = &[
    spawns::no_player,
    spawns::too_few_seats,
    spawns::blocked,
    spawns::overlapping,
    spawns::no_enemy_spawn,
    fights::unarmed,
    enemies::unreachable,
    fights::unreachable_rivals,
    spawns::never_ends,
    enemies::needs_partner,
    fights::disarming_star,
    bases::exposed,
    bases::unthreatened,
    fights::sealed_players,
    ground::narrow_gaps,
    ground::unreachable,
    starts::unequal,
    spawns::too_many_seats,
    spawns::no_waves,
];

/// The problems of `level` when it is played by itself, errors first. The time grows with the map's area.
pub fn check(level: &Level) -> Vec<Problem> {
    check_at(level, Place::ALONE)
}

/// The problems of each of `levels`, which are played in this order. `None` is one that cannot be read.
pub fn check_all<'a>(levels: impl IntoIterator<Item = impl Into<Option<&'a Level>>>) -> Vec<Vec<Problem>> {
    let levels: Vec<_> = levels.into_iter().map(Into::into).collect();
    let places = Place::of_each(levels.len(), |index| levels[index].map(|level| (&level.map, level.rules)));
    match levels[..] {
        // Starting the threads would take longer than checking one usual level.
        [only] => vec![only.map_or_default(check)],
        _ => levels.par_iter().zip(places).map(|(level, at)| level.map_or_default(|it| check_at(it, at))).collect(),
    }
}

/// As [`check`], for a level at `place` among others.
pub fn check_at(level: &Level, place: Place) -> Vec<Problem> {
    let survey = Survey::new(level, place);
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
