//! Snake: eat to grow, alone until the board is full or against others until time is up.

mod bot;
mod food;

use super::court::{Court, seat_id};
use super::helm::{Beat, Helm};
use super::{Board, Pilot, Play, seated, seated_mut};
use crate::hash::Fnv;
use crate::tanks::Side;
use crate::{Actor, Counter, EventKind, Input, Inputs, MAX_SEATS, Outcome, Point, Scene, Sprite, Stat};
use food::Larder;
use serde::{Deserialize, Serialize};

const BODIES: [Sprite; MAX_SEATS] =
    [Sprite::SnakeBodyOne, Sprite::SnakeBodyTwo, Sprite::SnakeBodyThree, Sprite::SnakeBodyFour];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Snake {
    helm: Helm,
    /// The cell that it starts on.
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
    larder: Larder,
    beat: Beat,
}

/// One snake's step, before any is taken.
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
    fn slither(&mut self, court: &mut Court) {
        let (board, mut moves) = (&mut self.board, [None; MAX_SEATS]);
        for (seat, snake) in seated_mut(&mut self.snakes).filter(|(_, snake)| snake.alive) {
            let to = board.next(snake.head, snake.helm.steer(true));
            let grows = snake.cells < snake.length || self.larder.has(to);
            moves[seat] = Some(Move { from: snake.head, to, leaves: (!grows).then_some(snake.tail) });
        }
        // All is judged before anything moves, and all tails go before any head, so no seat comes first.
        for (seat, own) in seated(&moves) {
            let Some(snake) = &mut self.snakes[seat] else { continue };
            let meets = |other: &Move| other.to == own.to || (other.to, other.from) == (own.from, own.to);
            let vacated = || !board.is_wall(own.to) && seated(&moves).any(|(_, other)| other.leaves == Some(own.to));
            snake.alive = (board.is_free(own.to) || vacated()) && !seated(&moves).any(|(at, m)| at != seat && meets(m));
        }
        for (seat, own) in seated(&moves) {
            let Some(snake) = &mut self.snakes[seat] else { continue };
            if snake.alive {
                board.set(snake.head, Some(snake.helm.facing));
                own.leaves.into_iter().for_each(|_| snake.drop_tail(board));
                continue;
            }
            court.report_death(seat, seat, board.centre(snake.head));
            if court.seats > 1 {
                (0..snake.cells).for_each(|_| snake.drop_tail(board));
                snake.length = court.rules.snake_length as u32;
            }
        }
        for (seat, own) in seated(&moves) {
            let Some(snake) = self.snakes[seat].as_mut().filter(|snake| snake.alive) else { continue };
            board.set(own.to, Some(snake.helm.facing));
            (snake.head, snake.cells) = (own.to, snake.cells + 1);
            if self.larder.take(own.to) {
                snake.length += 1;
                court.report(EventKind::Collected(seat), board.centre(own.to));
            }
        }
    }

    /// Puts each snake that is off the board on its spawn, once that is free, and replaces eaten food.
    fn restock(&mut self, court: &mut Court) {
        for (seat, snake) in seated_mut(&mut self.snakes) {
            if snake.cells == 0 && self.board.is_free(snake.home) {
                snake.helm.reset(court.home(seat).facing);
                (snake.head, snake.tail, snake.cells, snake.alive) = (snake.home, snake.home, 1, true);
                self.board.set(snake.home, Some(snake.helm.facing));
                self.larder.take(snake.home);
                court.report(EventKind::Spawned(Side::Player(seat)), self.board.centre(snake.home));
            }
        }
        self.larder.restock(&self.board, &mut court.random);
    }

    fn judge(&self, court: &mut Court) {
        if court.seats > 1 {
            if court.tick >= court.rules.snake_time as u32 {
                court.end_for_best(seated(&self.snakes).map(|(seat, snake)| (seat, snake.length)));
            }
        } else if seated(&self.snakes).any(|(_, snake)| !snake.alive) {
            court.end(Outcome::Lost, None);
        } else if self.larder.food().next().is_none() {
            court.end(Outcome::Won, None);
        }
    }
}

impl Play for Snakes {
    fn join(&mut self, court: &mut Court, seat: usize) {
        let head = self.board.start(&court.home(seat));
        self.snakes[seat] = Some(Snake { head, length: court.rules.snake_length as u32, ..Snake::default() });
    }

    fn survey(&mut self, court: &mut Court) {
        let board = &mut self.board;
        board.survey(court.field.ground(), court.mode, court.seats);
        for (seat, snake) in seated_mut(&mut self.snakes) {
            let spawn = board.start(&court.home(seat));
            snake.home = board.nearest(spawn, |cell| !board.is_wall(cell)).unwrap_or(spawn);
            let on_ground = snake.alive && !board.is_wall(snake.head);
            self.larder.survey(board, seat, if on_ground { snake.head } else { snake.home });
        }
        self.restock(court);
    }

    fn step(&mut self, court: &mut Court, inputs: &Inputs) {
        seated_mut(&mut self.snakes).for_each(|(seat, snake)| snake.helm.listen(inputs[seat], false));
        if self.beat.tick(court.rules.snake_speed) {
            self.slither(court);
            // One that was walled off from its spawn by a live edit starts again on the other side.
            for (seat, snake) in seated(&self.snakes).filter(|(_, snake)| snake.cells == 0) {
                self.larder.follow(&self.board, seat, snake.home);
            }
            self.restock(court);
        }
        self.judge(court);
    }

    fn draw(&self, court: &Court, scene: &mut Scene) {
        scene.hud.extend((court.seats > 1).then(|| court.time_left(court.rules.snake_time)));
        scene.above.extend(self.larder.food().map(|cell| court.sprite(0, Sprite::Food, self.board.centre(cell), 0)));
        for (seat, snake) in seated(&self.snakes) {
            self.board.draw_line(BODIES[seat], snake.tail, snake.cells, &mut scene.sprites);
            let (sprite, centre) = (court.mode.player(seat), self.board.centre(snake.head));
            let head = court.sprite(seat_id(seat), sprite, centre, self.board.way(snake.head).angle());
            scene.sprites.extend((snake.cells > 0).then_some(head));
            scene.hud.push(Stat { seat: Some(seat), counter: Counter::Length, value: snake.length });
        }
    }

    fn digest(&self, hash: &mut Fnv) {
        hash.bytes(&self.board.digest().to_le_bytes()).ints(&[self.beat.0]);
        self.larder.food().for_each(|cell| _ = hash.ints(&[cell.x, cell.y]));
        for (seat, snake) in seated(&self.snakes) {
            hash.ints(&[seat as i32, snake.head.x, snake.head.y, snake.length as i32, snake.cells as i32]);
            snake.helm.digest(hash);
        }
    }

    fn actor(&self, seat: usize) -> Option<(Actor, u32)> {
        let snake = self.snakes.get(seat)?.as_ref()?;
        let (area, angle) = (self.board.pixels(snake.head), snake.helm.facing.angle());
        Some((Actor { seat, area, angle, alive: snake.alive, length: Some(snake.length) }, snake.length))
    }

    fn advise(&self, court: &Court, seat: usize, pilot: &mut Pilot) -> Input {
        bot::advise(self, court, seat, pilot).unwrap_or_default()
    }
}
