//! Whom each player can hit. Most can simply drive to their target, so the rest is worked out on demand.

use super::Start;
use super::{Survey, shots};
use crate::analysis::check::areas::Areas;
use crate::analysis::check::grid::{Grid, under};
use crate::analysis::check::tunnel::Digging;
use std::cell::OnceCell;
use tankyard_runtime::{MAX_SEATS, Point};

#[derive(Default)]
pub struct Reach {
    seats: [SeatReach; MAX_SEATS],
    /// Where enemies can drive, if there are walls that only players break.
    enemy_areas: OnceCell<Option<Areas>>,
}

#[derive(Default)]
struct SeatReach {
    /// The quarters that the seat's bullets pass over.
    quarters: OnceCell<Grid<bool>>,
    /// For each of the survey's areas, whether a tank somewhere in it can be hit.
    areas: OnceCell<Vec<bool>>,
    /// The same for [`Reach::enemy_areas`].
    enemy_areas: OnceCell<Vec<bool>>,
}

impl Survey<'_> {
    /// Whether `player` can ever hit the player who starts at `rival`.
    pub fn can_hit_player(&self, player: &Start, rival: &Start) -> bool {
        let areas = &self.reach.seats[player.number].areas;
        player.area == rival.area || areas.get_or_init(|| self.areas_hit(player, &self.areas))[rival.area]
    }

    /// Whether `player` can ever hit an enemy that arrives at `spawn`, and that `drives` or else stays there.
    pub fn can_hit_enemy(&self, player: &Start, spawn: &Start, drives: bool) -> bool {
        if player.area == spawn.area {
            return true;
        }
        if !drives {
            return is_under(self.quarters_hit(player), spawn.spawn.at);
        }
        match self.reach.enemy_areas.get_or_init(|| self.enemy_areas()) {
            None => self.can_hit_player(player, spawn),
            Some(areas) => {
                let hit = self.reach.seats[player.number].enemy_areas.get_or_init(|| self.areas_hit(player, areas));
                // A spawn in a wall has an error of its own.
                areas.of(spawn.spawn.at).is_none_or(|area| hit[area])
            }
        }
    }

    /// Whether `player` can ever hit any enemy.
    pub fn fights_enemies(&self, player: &Start) -> bool {
        self.enemies.iter().any(|spawn| self.can_hit_enemy(player, spawn, self.enemies_drive()))
    }

    fn quarters_hit(&self, player: &Start) -> &Grid<bool> {
        self.reach.seats[player.number].quarters.get_or_init(|| shots::covered(self, player.area))
    }

    fn areas_hit(&self, player: &Start, areas: &Areas) -> Vec<bool> {
        let quarters = self.quarters_hit(player);
        areas.holding(self.field.nodes().points().filter(|&node| is_under(quarters, node)))
    }

    /// Gives `None` if enemies break the same walls as players, so that the survey's own areas hold for them too.
    fn enemy_areas(&self) -> Option<Areas> {
        let own = if self.enemies_shoot { Digging::Brick } else { Digging::Nothing };
        if own == self.digging {
            return None;
        }
        let mut damaged = Grid::new(self.map.terrain.bounds(), false);
        for player in &self.players {
            shots::mark_damage(self, player.area, &mut damaged);
        }
        let opens = |at: Point| damaged[at] || self.map.terrain.get(at).is_some_and(|tile| !own.is_stopped_by(tile));
        Some(Areas::new(self.field.nodes(), |node| self.field.is_passable(node) && under(node).points().all(opens)))
    }
}

/// Whether any of the four quarters under a tank on `node` is set.
fn is_under(quarters: &Grid<bool>, node: Point) -> bool {
    [(0, 0), (1, 0), (0, 1), (1, 1)].iter().any(|&(x, y)| quarters[node + Point::new(x, y)])
}
