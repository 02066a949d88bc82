//! How enemies choose where to drive and when to shoot.

use super::{LANE, SUB, Side, World, to_line};
use crate::{EnemyKind, EventKind, Facing, Point, QUARTER};
use serde::{Deserialize, Serialize};

/// Ticks that a blocked enemy waits before it tries another way.
const PATIENCE: i32 = 10;
/// How many shots an enemy spends on a quarter of brick before it gives up.
const SHOTS_AT_BRICK: i32 = 4;
/// The chances, in percent, that a roaming enemy turns without need, and that it shoots a brick in its way.
const WHIM: i32 = 10;
const DIG: i32 = 40;

/// What an enemy is after.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Intent {
    /// Nothing: it drives about.
    #[default]
    Roam,
    /// The player whose middle was at this pixel when it last chose.
    Player(Point),
    /// The base whose middle is at this pixel.
    Base(Point),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Brain {
    pub intent: Intent,
    /// The way that it has chosen to leave the node that it is driving up to.
    pub plan: Option<Facing>,
    /// Ticks for which the enemy has been blocked.
    pub stuck: i32,
    /// Nodes for which the enemy ignores its target, to get round whatever it was stuck on.
    pub detour: i32,
}

impl World {
    pub(super) fn think(&mut self, index: usize, kind: EnemyKind) {
        let tank = &mut self.fleet.tanks[index];
        if tank.sparkle > 0 {
            tank.sparkle -= 1;
            if tank.sparkle == 0 {
                let centre = tank.centre();
                self.report(EventKind::Spawned(Side::Enemy(kind)), centre);
            }
            return;
        }
        if self.freeze > 0 {
            return;
        }
        if tank.speed > 0 {
            self.steer(index);
        }
        if self.can_fire(index) {
            let mean = self.rules.enemy_reload;
            let reload = mean - mean / 2 + self.random.below(mean / 2 * 2 + 1);
            self.fire(index, reload);
        }
    }

    /// Enemies turn only on nodes, which keeps them in lanes. They choose just before each node,
    /// so that driving straight on loses no speed.
    fn steer(&mut self, index: usize) {
        let tank = &mut self.fleet.tanks[index];
        tank.throttle = tank.speed;
        tank.brain.stuck = if tank.moved == 0 { tank.brain.stuck + 1 } else { 0 };
        let (facing, stuck) = (tank.facing, tank.brain.stuck);
        let to_node = to_line(tank.pos, facing, LANE);
        if stuck == 0 && to_node >= tank.speed {
            return;
        }
        let node = (tank.pos + facing.step() * to_node).cell(LANE);

        let way = if stuck > 0 {
            let ahead = node + facing.step();
            let digging = to_node == 0 && self.field.is_passable(ahead) && !self.field.is_clear(ahead);
            if stuck < if digging { PATIENCE + SHOTS_AT_BRICK * self.rules.enemy_reload } else { PATIENCE } {
                return;
            }
            tank.brain = Brain { intent: tank.brain.intent, detour: 2 + self.random.below(6), ..Brain::default() };
            if to_node > 0 {
                tank.facing = facing.turned(2);
                tank.throttle = tank.speed.min(LANE - to_node);
                return;
            }
            self.wander(node, facing, true)
        } else if let Some(plan) = tank.brain.plan.take() {
            plan
        } else {
            self.choose(index, node)
        };

        let tank = &mut self.fleet.tanks[index];
        if to_node == 0 {
            tank.facing = way;
        } else if way != facing {
            (tank.throttle, tank.brain.plan) = (to_node, Some(way));
        }
    }

    fn choose(&mut self, index: usize, node: Point) -> Facing {
        let intent = self.intent_at(node);
        let tank = &mut self.fleet.tanks[index];
        let facing = tank.facing;
        tank.brain.intent = intent;
        let on_detour = tank.brain.detour > 0;
        tank.brain.detour -= i32::from(on_detour);
        let middle = (node + Point::new(1, 1)) * QUARTER;
        let aim = match intent {
            _ if on_detour || !self.random.chance(self.rules.enemy_focus) => None,
            Intent::Roam => None,
            Intent::Player(target) => self.close_in(node, facing, target - middle),
            Intent::Base(target) => self.routes.next(node, facing).or(Some(Facing::towards(target - middle))),
        };
        aim.unwrap_or_else(|| self.wander(node, facing, false))
    }

    fn intent_at(&self, node: Point) -> Intent {
        let tick = i64::from(self.tick);
        if tick >= self.rules.hunt_base_after.into()
            && self.routes.cost(node).is_some()
            && let Some(&base) = self.field.bases().iter().min_by_key(|base| base.distance(node))
        {
            return Intent::Base((base + Point::new(1, 1)) * QUARTER);
        }
        if tick < self.rules.hunt_players_after.into() {
            return Intent::Roam;
        }
        let nearest = self.targets.iter().flatten().min_by_key(|centre| centre.distance(node * LANE));
        nearest.map_or(Intent::Roam, |centre| Intent::Player(centre.cell(SUB)))
    }

    /// A way that shortens `offset`, the distance in pixels to a player.
    fn close_in(&self, node: Point, facing: Facing, offset: Point) -> Option<Facing> {
        let best = Facing::towards(offset);
        if best.turned(1).along(offset).abs() < QUARTER {
            return Some(best);
        }
        let helps = |way: &Facing| way.along(offset) >= QUARTER && self.field.is_passable(node + way.step());
        [facing, best, best.turned(1), best.turned(3)].into_iter().find(helps)
    }

    fn wander(&mut self, node: Point, facing: Facing, must_turn: bool) -> Facing {
        let digs = self.random.chance(DIG);
        let side = 1 + 2 * self.random.below(2) as usize;
        let turns = if must_turn {
            self.random.pick(&[[side, 4 - side, 2, 0], [side, 4 - side, 2, 0], [2, side, 4 - side, 0]])
        } else if self.random.chance(WHIM) {
            [side, 4 - side, 0, 2]
        } else {
            [0, side, 4 - side, 2]
        };
        let ways = turns.map(|turns| facing.turned(turns));
        let open = |way: &Facing| {
            if digs { self.field.is_passable(node + way.step()) } else { self.field.is_clear(node + way.step()) }
        };
        ways.into_iter().find(open).unwrap_or(ways[0])
    }
}
