//! A snake that takes the shortest way to food, unless that would shut it in.

use super::{Court, Pilot, Snakes, seated};
use crate::{Facing, Input, MAX_SEATS, Point, TICKS_PER_SECOND};

/// The most tiles that it searches for food. Beyond them it heads for it as the crow flies.
const FOOD_SIGHT: usize = 1024;

pub(super) fn advise(game: &Snakes, court: &Court, seat: usize, pilot: &mut Pilot) -> Option<Input> {
    let me = game.snakes[seat].filter(|_| game.beat.is_due(court.rules.snake_speed))?;
    let board = &game.board;
    // It often misses a turn, and now and then one that matters.
    let dozes =
        pilot.by_skill(if board.is_free(board.next(me.head, me.helm.facing)) { [35, 10, 0] } else { [8, 1, 0] });
    if pilot.random.chance(dozes) {
        return None;
    }
    let rivals = || seated(&game.snakes).filter(|&(other, snake)| other != seat && snake.alive).map(|(_, snake)| snake);
    let is_contested =
        |cell: Point| rivals().any(|rival| rival.helm.choices().iter().any(|&way| board.next(rival.head, way) == cell));
    let needs = pilot.by_skill([2, 12, usize::MAX]).min(2 * me.length as usize + 2);
    // Following its tail is safe for ever, so after some laps without food it takes the risk.
    if pilot.fed.0 != me.length || pilot.fed.1 > court.tick {
        pilot.fed = (me.length, court.tick);
    }
    let unfed_steps = (court.tick - pilot.fed.1) / TICKS_PER_SECOND * court.rules.snake_speed as u32;
    let needs = if unfed_steps > 2 * me.length + 20 { needs.min(2) } else { needs };
    let wary = pilot.by_skill([30, 85, 100]);
    let wary = pilot.random.chance(wary);
    // In the order that it prefers among equals: straight on, right, left.
    let rated = [0, 1, 3].map(|turns| {
        let way = me.helm.facing.turned(turns);
        let cell = board.next(me.head, way);
        let follows_tail = cell == me.tail && me.cells == me.length && !board.is_wall(cell);
        if !board.is_free(cell) && !follows_tail {
            return None;
        }
        // Where its tail is, there will be room.
        let (room, to_tail) = pilot.search(board, [(cell, way)], needs, |next| next == me.tail && me.cells > 2);
        let exits = Facing::ALL.iter().any(|&side| board.is_free(board.next(cell, side)));
        let room = if follows_tail || to_tail.is_some() { needs } else { room * usize::from(exits) };
        Some(((room, !(wary && is_contested(cell))), (cell, way)))
    });
    let best = rated.iter().flatten().map(|&(safety, _)| safety).max()?;
    let safest = || rated.iter().flatten().filter(|&&(safety, _)| safety == best).map(|&(_, step)| step);

    // It leaves the food that a rival will get first, as long as there is other.
    let is_first =
        |&food: &Point| rivals().all(|rival| board.distance(rival.head, food) > board.distance(me.head, food));
    let is_choosy = game.larder.food().any(|food| is_first(&food));
    let mut wanted = game.larder.food().filter(|food| !is_choosy || is_first(food));
    let wanted: [_; MAX_SEATS] = std::array::from_fn(|_| wanted.next());
    let is_wanted = |cell: Point| wanted.iter().map_while(|&food| food).any(|food| food == cell);
    let has_choice = safest().count() > 1;
    let way = safest().find(|&(cell, _)| !has_choice || is_wanted(cell)).map(|(_, way)| way);
    let way = way.or_else(|| pilot.search(board, safest(), FOOD_SIGHT, is_wanted).1).or_else(|| {
        let far = |cell| game.larder.food().map(|food| board.distance(food, cell)).min().unwrap_or(0);
        // A little noise keeps it from going round the same loop for ever.
        safest().min_by_key(|&(cell, _)| far(cell) + pilot.random.below(4)).map(|(_, way)| way)
    });
    way.map(Input::drive)
}
