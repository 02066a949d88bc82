//! Light cycles: ride on, leave a wall, and be the last one riding.

mod bot;

use super::shared::{SharedState, seat_id};
use super::steering::{GridSteering, StepTimer};
use super::{ArcadeGame, Board, BotState, seated, seated_mut};
use crate::hash::Fnv;
use crate::tanks::Side;
use crate::{Actor, Counter, EventKind, Input, Inputs, MAX_SEATS, Outcome, Point, Scene, Sprite, Stat, Tile};
use serde::{Deserialize, Serialize};

const TRAILS: [Sprite; MAX_SEATS] = [Sprite::TrailOne, Sprite::TrailTwo, Sprite::TrailThree, Sprite::TrailFour];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Cycle {
    steering: GridSteering,
    at: Point,
    alive: bool,
    /// Where its trail starts, and how many cells it covers.
    start: Point,
    trail: u32,
    rounds: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Cycles {
    board: Board,
    cycles: [Option<Cycle>; MAX_SEATS],
    timer: StepTimer,
    /// The rounds before this one, drawn ones included.
    round: u32,
    /// Ticks until the next round, or 0 during one.
    pause: i32,
}

fn has_grip(shared: &SharedState, cell: Point) -> bool {
    shared.tile(cell) != Some(Tile::Ice)
}

impl Cycle {
    fn line_up(&mut self, seat: usize, board: &mut Board, shared: &mut SharedState) {
        let home = shared.home(seat);
        let place = board.nearest(board.start(&home), |cell| board.is_free(cell));
        self.steering.reset(home.facing);
        self.at = place.unwrap_or(board.start(&home));
        (self.start, self.alive, self.trail) = (self.at, place.is_some(), place.is_some().into());
        if self.alive {
            board.set(self.at, Some(home.facing));
            shared.report(EventKind::Spawned(Side::Player(seat)), board.centre(self.at));
        }
    }
}

impl Cycles {
    fn ride(&mut self, shared: &mut SharedState) {
        let mut targets = [None; MAX_SEATS];
        for (seat, cycle) in seated_mut(&mut self.cycles).filter(|(_, cycle)| cycle.alive) {
            targets[seat] = Some(self.board.next(cycle.at, cycle.steering.steer(has_grip(shared, cycle.at))));
        }
        for (seat, &target) in seated(&targets) {
            let Some(cycle) = &mut self.cycles[seat] else { continue };
            cycle.alive =
                self.board.is_free(target) && seated(&targets).all(|(other, &at)| other == seat || at != target);
            if cycle.alive {
                self.board.set(cycle.at, Some(cycle.steering.facing));
                self.board.set(target, Some(cycle.steering.facing));
                (cycle.at, cycle.trail) = (target, cycle.trail + 1);
            } else {
                shared.report_death(seat, seat, self.board.centre(cycle.at));
            }
        }
    }

    fn judge(&mut self, shared: &mut SharedState) {
        let mut riding = seated_mut(&mut self.cycles).filter(|(_, cycle)| cycle.alive);
        let (last, None) = (riding.next(), riding.next()) else { return };
        shared.announce(EventKind::RoundEnded(last.as_ref().map(|&(seat, _)| seat)));
        self.pause = shared.rules.cycle_pause;
        if let Some((seat, cycle)) = last {
            cycle.rounds += 1;
            if cycle.rounds >= shared.rules.cycle_rounds as u32 {
                shared.end(Outcome::Won, Some(seat));
            }
        }
    }
}

impl ArcadeGame for Cycles {
    fn join(&mut self, shared: &mut SharedState, seat: usize) {
        let cycle = self.cycles[seat].insert(Cycle { at: shared.home(seat).at, ..Cycle::default() });
        // A latecomer waits for the next round.
        if shared.tick == 0 {
            cycle.line_up(seat, &mut self.board, shared);
        }
    }

    fn refresh(&mut self, shared: &mut SharedState) {
        self.board.refresh(shared.field.ground(), shared.mode, shared.seats);
    }

    fn step(&mut self, shared: &mut SharedState, inputs: &Inputs) {
        for (seat, cycle) in seated_mut(&mut self.cycles) {
            cycle.steering.listen(inputs[seat], shared.rules.cycle_turn_keys > 0 || inputs[seat].has(Input::FIRE));
        }
        if self.pause > 0 {
            self.pause -= 1;
            if self.pause == 0 {
                self.board.clear();
                (self.round, self.timer) = (self.round + 1, StepTimer::default());
                for (seat, cycle) in seated_mut(&mut self.cycles) {
                    cycle.line_up(seat, &mut self.board, shared);
                }
            }
        } else if self.timer.tick(shared.rules.cycle_speed) {
            self.ride(shared);
            self.judge(shared);
        }
    }

    fn draw(&self, shared: &SharedState, scene: &mut Scene) {
        scene.hud.push(Stat { seat: None, counter: Counter::Round, value: self.round + 1 });
        for (seat, cycle) in seated(&self.cycles) {
            self.board.draw_line(TRAILS[seat], cycle.start, cycle.trail, &mut scene.sprites);
            scene.hud.push(Stat { seat: Some(seat), counter: Counter::RoundsWon, value: cycle.rounds });
        }
        for (seat, cycle) in seated(&self.cycles).filter(|(_, cycle)| cycle.alive) {
            let sprite = |sprite, angle| shared.sprite(seat_id(seat), sprite, self.board.centre(cycle.at), angle);
            scene.sprites.push(sprite(shared.mode.player(seat), cycle.steering.facing.angle()));
            scene.above.extend((self.pause > 0).then(|| sprite(Sprite::Shield, 0)));
        }
    }

    fn digest(&self, hash: &mut Fnv) {
        hash.bytes(&self.board.digest().to_le_bytes()).ints(&[self.timer.0, self.round as i32, self.pause]);
        for (seat, cycle) in seated(&self.cycles) {
            cycle.steering.digest(hash.ints(&[
                seat as i32,
                cycle.at.x,
                cycle.at.y,
                cycle.alive.into(),
                cycle.rounds as i32,
            ]));
        }
    }

    fn actor(&self, seat: usize) -> Option<(Actor, u32)> {
        let cycle = self.cycles.get(seat)?.as_ref()?;
        let (area, angle) = (self.board.pixels(cycle.at), cycle.steering.facing.angle());
        Some((Actor { seat, area, angle, alive: cycle.alive, length: None }, cycle.rounds))
    }

    fn bot_input(&self, shared: &SharedState, seat: usize, bot: &mut BotState) -> Input {
        bot::bot_input(self, shared, seat, bot).unwrap_or_default()
    }
}
