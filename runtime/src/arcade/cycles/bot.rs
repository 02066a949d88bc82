//! A rider that takes the way with the most room. The skills differ in how far they look.

use super::{Court, Cycles, Pilot, has_grip, seated};
use crate::{Facing, Input, Point};

pub(super) fn advise(game: &Cycles, court: &Court, seat: usize, pilot: &mut Pilot) -> Option<Input> {
    let me = game.cycles[seat].filter(|_| game.pause == 0 && game.beat.is_due(court.rules.cycle_speed))?;
    let (board, ahead) = (&game.board, me.helm.facing);
    let rivals = || seated(&game.cycles).filter(|&(other, cycle)| other != seat && cycle.alive);
    let is_contested = |cell: Point| rivals().any(|(_, rival)| rival.at.distance(cell) == 1);
    // Where a step ends once any ice has been crossed.
    let landing = |way: Facing| {
        let mut line = std::iter::successors(Some(board.next(me.at, way)), |&cell| Some(board.next(cell, way)));
        line.find(|&cell| !board.is_free(cell) || has_grip(court, cell)).filter(|&cell| board.is_free(cell))
    };

    // Going straight on through open ground closes off nothing, so it needs no search.
    let restless = pilot.random.chance(6);
    let is_open = |cell: Point| {
        let row = |cell| {
            board.is_free(cell) && [1, 3].iter().all(|&turn| board.is_free(board.next(cell, ahead.turned(turn))))
        };
        row(cell) && row(board.next(cell, ahead)) && !is_contested(cell)
    };
    let dozes = pilot.by_skill([4, 1, 0]);
    if (!restless && landing(ahead).is_some_and(is_open)) || pilot.random.chance(dozes) {
        return None;
    }

    let sight = pilot.by_skill([12, 60, 300]);
    let mut last_room = None;
    let way = me.helm.choices().into_iter().max_by_key(|&way| {
        let cell = landing(way)?;
        // Ways that lead to the same ground have the same room, and most do.
        let known = last_room.filter(|_| pilot.has_reached(board, cell));
        let room =
            *last_room.insert(known.unwrap_or_else(|| pilot.search(board, [(cell, way)], sight, |_| false).0 as i32));
        let walls = Facing::ALL.iter().filter(|&&side| !board.is_free(board.next(cell, side))).count() as i32;
        // Shut in, it keeps to the walls to waste nothing. In the open it keeps away from them.
        let style = if room < sight as i32 { 2 * walls } else { pilot.random.below(6) - 2 * walls + 8 };
        Some(if is_contested(cell) { 4 * room } else { 8 * room } + style)
    })?;
    // Two turns to one side in two ticks would be one press, which two directions never are.
    let turn = if way == ahead.turned(1) { Input::RIGHT } else { Input::LEFT };
    (way != ahead).then_some(if court.rules.cycle_turn_keys > 0 { turn } else { Input::drive(way) })
}
