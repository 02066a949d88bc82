//! The cycle bot takes the direction with the most room. A higher skill searches further.

use super::{BotState, Cycles, SharedState, has_grip, seated};
use crate::{Facing, Input, Point};

pub(super) fn bot_input(game: &Cycles, shared: &SharedState, seat: usize, bot: &mut BotState) -> Option<Input> {
    let me = game.cycles[seat].filter(|_| game.pause == 0 && game.timer.is_due(shared.rules.cycle_speed))?;
    let (board, ahead) = (&game.board, me.steering.facing);
    let rivals = || seated(&game.cycles).filter(|&(other, cycle)| other != seat && cycle.alive);
    let is_contested = |cell: Point| rivals().any(|(_, rival)| rival.at.distance(cell) == 1);
    // Where a step ends once any ice has been crossed.
    let landing = |way: Facing| {
        let mut line = std::iter::successors(Some(board.next(me.at, way)), |&cell| Some(board.next(cell, way)));
        line.find(|&cell| !board.is_free(cell) || has_grip(shared, cell)).filter(|&cell| board.is_free(cell))
    };

    // Going straight on through open ground closes off nothing, so it needs no search.
    let restless = bot.random.chance(6);
    let is_open = |cell: Point| {
        let row = |cell| {
            board.is_free(cell) && [1, 3].iter().all(|&turn| board.is_free(board.next(cell, ahead.turned(turn))))
        };
        row(cell) && row(board.next(cell, ahead)) && !is_contested(cell)
    };
    let dozes = bot.by_skill([4, 1, 0]);
    if (!restless && landing(ahead).is_some_and(is_open)) || bot.random.chance(dozes) {
        return None;
    }

    let sight = bot.by_skill([12, 60, 300]);
    let mut last_room = None;
    let way = me.steering.choices().into_iter().max_by_key(|&way| {
        let cell = landing(way)?;
        // Directions that lead into the same region have the same room, so one search serves them all.
        let known = last_room.filter(|_| bot.has_reached(board, cell));
        let room =
            *last_room.insert(known.unwrap_or_else(|| bot.search(board, [(cell, way)], sight, |_| false).0 as i32));
        let walls = Facing::ALL.iter().filter(|&&side| !board.is_free(board.next(cell, side))).count() as i32;
        // When shut in, the bot follows the walls so as to waste no cell. In the open it avoids them.
        let style = if room < sight as i32 { 2 * walls } else { bot.random.below(6) - 2 * walls + 8 };
        Some(if is_contested(cell) { 4 * room } else { 8 * room } + style)
    })?;
    // The same turn key on two ticks running would read as one press. Two direction keys always differ.
    let turn = if way == ahead.turned(1) { Input::RIGHT } else { Input::LEFT };
    (way != ahead).then_some(if shared.rules.cycle_turn_keys > 0 { turn } else { Input::drive(way) })
}
