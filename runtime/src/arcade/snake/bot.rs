//! A snake that takes the shortest way to food, unless that would shut it in.

use super::{BotState, SharedState, Snakes, seated};
use crate::{Facing, Input, MAX_SEATS, Point, TICKS_PER_SECOND};

/// The most tiles that the bot searches for food. It heads straight towards food that is further away.
const FOOD_SIGHT: usize = 1024;

pub(super) fn bot_input(game: &Snakes, shared: &SharedState, seat: usize, bot: &mut BotState) -> Option<Input> {
    let me = game.snakes[seat].filter(|_| game.timer.is_due(shared.rules.snake_speed))?;
    let board = &game.board;
    // A weaker bot often misses a turn, and now and then one that would have saved it.
    let dozes =
        bot.by_skill(if board.is_free(board.next(me.head, me.steering.facing)) { [35, 10, 0] } else { [8, 1, 0] });
    if bot.random.chance(dozes) {
        return None;
    }
    let rivals = || seated(&game.snakes).filter(|&(other, snake)| other != seat && snake.alive).map(|(_, snake)| snake);
    let is_contested = |cell: Point| {
        rivals().any(|rival| rival.steering.choices().iter().any(|&way| board.next(rival.head, way) == cell))
    };
    let needs = bot.by_skill([2, 12, usize::MAX]).min(2 * me.length as usize + 2);
    // The bot could follow its own tail for ever, so after some laps without food it takes risks.
    if bot.fed.0 != me.length || bot.fed.1 > shared.tick {
        bot.fed = (me.length, shared.tick);
    }
    let unfed_steps = (shared.tick - bot.fed.1) / TICKS_PER_SECOND * shared.rules.snake_speed as u32;
    let needs = if unfed_steps > 2 * me.length + 20 { needs.min(2) } else { needs };
    let wary = bot.by_skill([30, 85, 100]);
    let wary = bot.random.chance(wary);
    // Equally good directions are preferred in this order: straight on, right, left.
    let rated = [0, 1, 3].map(|turns| {
        let way = me.steering.facing.turned(turns);
        let cell = board.next(me.head, way);
        let follows_tail = cell == me.tail && me.cells == me.length && !board.is_wall(cell);
        if !board.is_free(cell) && !follows_tail {
            return None;
        }
        // A way that reaches the tail is safe, because the tail moves on.
        let (room, to_tail) = bot.search(board, [(cell, way)], needs, |next| next == me.tail && me.cells > 2);
        let exits = Facing::ALL.iter().any(|&side| board.is_free(board.next(cell, side)));
        let room = if follows_tail || to_tail.is_some() { needs } else { room * usize::from(exits) };
        Some(((room, !(wary && is_contested(cell))), (cell, way)))
    });
    let best = rated.iter().flatten().map(|&(safety, _)| safety).max()?;
    let safest = || rated.iter().flatten().filter(|&&(safety, _)| safety == best).map(|&(_, step)| step);

    // The bot ignores food that a rival will reach first, unless there is no other food.
    let is_first =
        |&food: &Point| rivals().all(|rival| board.distance(rival.head, food) > board.distance(me.head, food));
    let is_choosy = game.supply.food().any(|food| is_first(&food));
    let mut wanted = game.supply.food().filter(|food| !is_choosy || is_first(food));
    let wanted: [_; MAX_SEATS] = std::array::from_fn(|_| wanted.next());
    let is_wanted = |cell: Point| wanted.iter().map_while(|&food| food).any(|food| food == cell);
    let has_choice = safest().count() > 1;
    let way = safest().find(|&(cell, _)| !has_choice || is_wanted(cell)).map(|(_, way)| way);
    let way = way.or_else(|| bot.search(board, safest(), FOOD_SIGHT, is_wanted).1).or_else(|| {
        let far = |cell| game.supply.food().map(|food| board.distance(food, cell)).min().unwrap_or(0);
        // A little randomness keeps the bot from going round the same loop for ever.
        safest().min_by_key(|&(cell, _)| far(cell) + bot.random.below(4)).map(|(_, way)| way)
    });
    way.map(Input::drive)
}
