//! A match's state in the form that `run` prints.

use serde::Serialize;
use std::fmt;
use tankyard_runtime::{Game, MAX_SEATS};

#[derive(Serialize)]
pub struct State {
    tick: u32,
    outcome: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    winner: Option<usize>,
    hash: String,
    quarters: Vec<String>,
    tanks: Vec<Tank>,
    actors: Vec<Actor>,
    players: Vec<Player>,
}

#[derive(Serialize)]
struct Tank {
    side: &'static str,
    seat: Option<usize>,
    x: i32,
    y: i32,
    facing: &'static str,
}

#[derive(Serialize)]
struct Actor {
    seat: usize,
    x: i32,
    y: i32,
    angle: u16,
    alive: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<u32>,
}

#[derive(Serialize)]
struct Player {
    lives: u32,
    score: u32,
    stars: u32,
}

impl State {
    pub fn of(game: &Game) -> Self {
        let tanks = game.world().into_iter().flat_map(|world| world.tanks()).map(|tank| {
            let (seat, at) = (tank.side().seat().map(|seat| seat + 1), tank.rect());
            Tank {
                side: if seat.is_some() { "player" } else { "enemy" },
                seat,
                x: at.x,
                y: at.y,
                facing: tank.facing().name(),
            }
        });
        let mut tanks: Vec<_> = tanks.collect();
        tanks.sort_by_key(|tank| tank.seat.unwrap_or(usize::MAX));
        let seats = (0..MAX_SEATS).rposition(|seat| game.standing(seat).is_some()).map_or(0, |last| last + 1);
        let players = (0..seats).map(|seat| game.standing(seat).unwrap_or_default());
        let actors = (0..MAX_SEATS).filter_map(|seat| game.actor(seat)).map(|actor| {
            let tankyard_runtime::Actor { seat, area, angle, alive, length, .. } = actor;
            Actor { seat: seat + 1, x: area.x, y: area.y, angle, alive, length }
        });
        Self {
            actors: actors.collect(),
            tick: game.tick(),
            outcome: game.outcome().name(),
            winner: game.winner().map(|seat| seat + 1),
            hash: format!("{:016x}", game.hash()),
            quarters: game
                .ground()
                .rows()
                .map(|row| row.iter().map(|cell| cell.tile.info().symbol).collect())
                .collect(),
            tanks,
            players: players.map(|seat| Player { lives: seat.lives, score: seat.score, stars: seat.stars }).collect(),
        }
    }
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} at tick {}, hash {}", self.outcome, self.tick, self.hash)?;
        for (player, seat) in self.players.iter().zip(1..) {
            let winner = if self.winner == Some(seat) { ", the winner" } else { "" };
            write!(f, "\nseat {seat}: lives {}, score {}{winner}", player.lives, player.score)?;
        }
        Ok(())
    }
}
