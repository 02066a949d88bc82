//! Notices a match between bots that will never end, however long a healthy one takes.

use tankyard_runtime::tanks::Side;
use tankyard_runtime::{Bot, EventKind, Game, MAX_SEATS, Replay, Setup, TILE};

/// Ticks between two looks at where the players are.
const LOOK_TICKS: u32 = 64;

/// A match has stalled when it has made no progress for ten minutes, or longer if its rules have long waits.
/// Every kind of progress can happen only so often, so every match either ends or stalls.
pub struct StallWatch {
    patience: u32,
    last_progress: u32,
    /// For each tile, whether a player has been seen on it.
    visited: Vec<bool>,
    width: usize,
}

impl StallWatch {
    /// For `game`, which `setup` has just started.
    pub fn new(setup: &Setup, game: &Game) -> Self {
        let (width, height) = (setup.map.terrain.width(), setup.map.terrain.height());
        let patience = Bot::MATCH_TICKS.max(2 * setup.rules.total_time(setup.map.mode));
        let mut watch = Self { patience, last_progress: 0, visited: vec![false; width * height], width };
        watch.visit(game);
        watch
    }

    /// Takes note of the tick that `game` has just played.
    #[inline]
    pub fn observe(&mut self, game: &Game) {
        let has_tanks = game.mode().has_tanks();
        let is_progress = |kind| match kind {
            // Cycles can crash together in round after round, so without tanks a death is no progress.
            EventKind::Destroyed { .. } | EventKind::Hit(_) | EventKind::Spawned(Side::Enemy(_)) => has_tanks,
            EventKind::BrickBroken | EventKind::SteelBroken => true,
            EventKind::Collected(_) | EventKind::RoundEnded(Some(_)) => true,
            _ => false,
        };
        let found_ground = game.tick().is_multiple_of(LOOK_TICKS) && self.visit(game);
        if found_ground || game.events().iter().any(|event| is_progress(event.kind)) {
            self.last_progress = game.tick();
        }
    }

    /// Gives whether any player is on a tile that none was seen on before.
    fn visit(&mut self, game: &Game) -> bool {
        let mut is_new = false;
        for actor in (0..MAX_SEATS).filter_map(|seat| game.actor(seat)) {
            let tile = actor.area.centre().cell(TILE);
            if let Some(visited) = self.visited.get_mut((tile.y * self.width as i32 + tile.x) as usize) {
                is_new |= !std::mem::replace(visited, true);
            }
        }
        is_new
    }

    /// A match that outlasts the longest replay counts as stalled too.
    pub fn has_stalled(&self, game: &Game) -> bool {
        game.tick() - self.last_progress >= self.patience || game.tick() >= Replay::MAX_TICKS
    }
}
