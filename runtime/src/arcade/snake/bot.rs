//! A snake that takes the shortest way to food, unless that would shut it in.

use super::{Court, Pilot, Snakes, seated};
use crate::{Facing, Input, Point, TICKS_PER_SECOND};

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
    // It leaves the food that a rival will get first, as long as there is other.
    let is_first = |food: Point| rivals().all(|rival| board.distance(rival.head, food) > board.distance(me.head, food));
    let is_choosy = game.larder.food().any(is_first);
    let is_wanted = |cell: Point| game.larder.has(cell) && (!is_choosy || is_first(cell));
    let needs = pilot.by_skill([2, 12, usize::MAX]).min(2 * me.length as usize + 2);
    // Following its tail is safe for ever, so after some laps without food it takes the risk.
    if pilot.fed.0 != me.length || pilot.fed.1 > court.tick {
        pilot.fed = (me.length, court.tick);
    }
    let unfed_steps = (court.tick - pilot.fed.1) / TICKS_PER_SECOND * court.rules.snake_speed as u32;
    let needs = if unfed_steps > 2 * me.length + 20 { needs.min(2) } else { needs };
    let wary = pilot.by_skill([30, 85, 100]);
    let wary = pilot.random.chance(wary);
    let way = me.helm.choices().into_iter().max_by_key(|&way| {
        let cell = board.next(me.head, way);
        let follows_tail = cell == me.tail && me.cells == me.length && !board.is_wall(cell);
        if !board.is_free(cell) && !follows_tail {
            return None;
        }
        // Where its tail is, there will be room.
        let (room, to_tail) = pilot.search(board, cell, needs, |next| next == me.tail && me.cells > 2);
        let exits = Facing::ALL.iter().any(|&side| board.is_free(board.next(cell, side)));
        let room = if follows_tail || to_tail.is_some() { needs } else { room * usize::from(exits) };
        let found = if is_wanted(cell) { Some(0) } else { pilot.search(board, cell, FOOD_SIGHT, is_wanted).1 };
        let far = || FOOD_SIGHT as i32 + game.larder.food().map(|food| board.distance(food, cell)).min().unwrap_or(0);
        // A little noise keeps it from going round the same loop for ever.
        let steps = found.unwrap_or_else(|| far() + pilot.random.below(4));
        Some((room, !(wary && is_contested(cell)), -steps, way == me.helm.facing))
    })?;
    Some(Input::drive(way))
}
