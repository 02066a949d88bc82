//! Snake: eat to grow, alone until the board is full or against others until time is up.

mod bot;
mod food;

use super::shared::{SharedState, seat_id};
use super::steering::{GridSteering, StepTimer};
use super::{ArcadeGame, Board, BotState, seated, seated_mut};
use crate::hash::Fnv;
use crate::tanks::Side;
use crate::{Actor, Counter, EventKind, Input, Inputs, MAX_SEATS, Outcome, Point, Scene, Sprite, Stat};
use food::FoodSupply;
use serde::{Deserialize, Serialize};

const BODIES: [Sprite; MAX_SEATS] =
    [Sprite::SnakeBodyOne, Sprite::SnakeBodyTwo, Sprite::SnakeBodyThree, Sprite::SnakeBodyFour];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Snake {
    steering: GridSteering,
    /// The cell where the snake starts.
    home: Point,
    head: Point,
    tail: Point,
    alive: bool,
    length: u32,
    /// The cells that it covers: fewer than `length` while it is still coming out of its spawn.
    cells: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Snakes {
    board: Board,
    snakes: [Option<Snake>; MAX_SEATS],
    supply: FoodSupply,
    timer: StepTimer,
}

/// One snake's planned step.
#[derive(Clone, Copy)]
struct Move {
    from: Point,
    to: Point,
    /// The cell that its tail leaves, unless it grows.
    leaves: Option<Point>,
}

impl Snake {
    fn drop_tail(&mut self, board: &mut Board) {
        let next = board.next(self.tail, board.way(self.tail));
        board.set(std::mem::replace(&mut self.tail, next), None);
        self.cells -= 1;
    }
}

impl Snakes {
    fn move_all(&mut self, shared: &mut SharedState) {
        let (board, mut moves) = (&mut self.board, [None; MAX_SEATS]);
        for (seat, snake) in seated_mut(&mut self.snakes).filter(|(_, snake)| snake.alive) {
            let to = board.next(snake.head, snake.steering.steer(true));
            let grows = snake.cells < snake.length || self.supply.has(to);
            moves[seat] = Some(Move { from: snake.head, to, leaves: (!grows).then_some(snake.tail) });
        }
        // Collisions are found first, and all tails move before any head, so the order of seats does not matter.
        for (seat, own) in seated(&moves) {
            let Some(snake) = &mut self.snakes[seat] else { continue };
            let meets = |other: &Move| other.to == own.to || (other.to, other.from) == (own.from, own.to);
            let vacated = || !board.is_wall(own.to) && seated(&moves).any(|(_, other)| other.leaves == Some(own.to));
            snake.alive = (board.is_free(own.to) || vacated()) && !seated(&moves).any(|(at, m)| at != seat && meets(m));
        }
        for (seat, own) in seated(&moves) {
            let Some(snake) = &mut self.snakes[seat] else { continue };
            if snake.alive {
                board.set(snake.head, Some(snake.steering.facing));
                if own.leaves.is_some() {
                    snake.drop_tail(board);
                }
                continue;
            }
            shared.report_death(seat, seat, board.centre(snake.head));
            if shared.seats > 1 {
                for _ in 0..snake.cells {
                    snake.drop_tail(board);
                }
                snake.length = shared.rules.snake_length as u32;
            }
        }
        for (seat, own) in seated(&moves) {
            let Some(snake) = self.snakes[seat].as_mut().filter(|snake| snake.alive) else { continue };
            board.set(own.to, Some(snake.steering.facing));
            (snake.head, snake.cells) = (own.to, snake.cells + 1);
            if self.supply.take(own.to) {
                snake.length += 1;
                shared.report(EventKind::Collected(seat), board.centre(own.to));
            }
        }
    }

    /// Puts each snake that is off the board on its spawn, once that is free, and replaces eaten food.
    fn restock(&mut self, shared: &mut SharedState) {
        for (seat, snake) in seated_mut(&mut self.snakes) {
            if snake.cells == 0 && self.board.is_free(snake.home) {
                snake.steering.reset(shared.home(seat).facing);
                (snake.head, snake.tail, snake.cells, snake.alive) = (snake.home, snake.home, 1, true);
                self.board.set(snake.home, Some(snake.steering.facing));
                self.supply.take(snake.home);
                shared.report(EventKind::Spawned(Side::Player(seat)), self.board.centre(snake.home));
            }
        }
        self.supply.restock(&self.board, &mut shared.random);
    }

    fn judge(&self, shared: &mut SharedState) {
        if shared.seats > 1 {
            if shared.tick >= shared.rules.snake_time as u32 {
                shared.end_for_best(seated(&self.snakes).map(|(seat, snake)| (seat, snake.length)));
            }
        } else if seated(&self.snakes).any(|(_, snake)| !snake.alive) {
            shared.end(Outcome::Lost, None);
        } else if self.supply.food().next().is_none() {
            shared.end(Outcome::Won, None);
        }
    }
}

impl ArcadeGame for Snakes {
    fn join(&mut self, shared: &mut SharedState, seat: usize) {
        let head = self.board.start(&shared.home(seat));
        self.snakes[seat] = Some(Snake { head, length: shared.rules.snake_length as u32, ..Snake::default() });
    }

    fn refresh(&mut self, shared: &mut SharedState) {
        let board = &mut self.board;
        board.refresh(shared.field.ground(), shared.mode, shared.seats);
        for (seat, snake) in seated_mut(&mut self.snakes) {
            let spawn = board.start(&shared.home(seat));
            snake.home = board.nearest(spawn, |cell| !board.is_wall(cell)).unwrap_or(spawn);
            let on_ground = snake.alive && !board.is_wall(snake.head);
            self.supply.refresh(board, seat, if on_ground { snake.head } else { snake.home });
        }
        self.restock(shared);
    }

    fn step(&mut self, shared: &mut SharedState, inputs: &Inputs) {
        for (seat, snake) in seated_mut(&mut self.snakes) {
            snake.steering.listen(inputs[seat], false);
        }
        if self.timer.tick(shared.rules.snake_speed) {
            self.move_all(shared);
            // A live edit may have walled a snake off from its spawn, so after a respawn its food must move too.
            for (seat, snake) in seated(&self.snakes).filter(|(_, snake)| snake.cells == 0) {
                self.supply.follow(&self.board, seat, snake.home);
            }
            self.restock(shared);
        }
        self.judge(shared);
    }

    fn draw(&self, shared: &SharedState, scene: &mut Scene) {
        scene.hud.extend((shared.seats > 1).then(|| shared.time_left(shared.rules.snake_time)));
        scene.above.extend(self.supply.food().map(|cell| shared.sprite(0, Sprite::Food, self.board.centre(cell), 0)));
        for (seat, snake) in seated(&self.snakes) {
            self.board.draw_line(BODIES[seat], snake.tail, snake.cells, &mut scene.sprites);
            let (sprite, centre) = (shared.mode.player(seat), self.board.centre(snake.head));
            let head = shared.sprite(seat_id(seat), sprite, centre, self.board.way(snake.head).angle());
            scene.sprites.extend((snake.cells > 0).then_some(head));
            scene.hud.push(Stat { seat: Some(seat), counter: Counter::Length, value: snake.length });
        }
    }

    fn digest(&self, hash: &mut Fnv) {
        hash.bytes(&self.board.digest().to_le_bytes()).ints(&[self.timer.0]);
        for cell in self.supply.food() {
            hash.ints(&[cell.x, cell.y]);
        }
        for (seat, snake) in seated(&self.snakes) {
            hash.ints(&[seat as i32, snake.head.x, snake.head.y, snake.length as i32, snake.cells as i32]);
            snake.steering.digest(hash);
        }
    }

    fn actor(&self, seat: usize) -> Option<(Actor, u32)> {
        let snake = self.snakes.get(seat)?.as_ref()?;
        let (area, angle) = (self.board.pixels(snake.head), snake.steering.facing.angle());
        Some((Actor { seat, area, angle, alive: snake.alive, length: Some(snake.length) }, snake.length))
    }

    fn bot_input(&self, shared: &SharedState, seat: usize, bot: &mut BotState) -> Input {
        bot::bot_input(self, shared, seat, bot).unwrap_or_default()
    }
}
