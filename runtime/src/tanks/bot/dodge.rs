//! Keeps out of the way of bullets, and of guns that are about to fire one.

use super::view::{REACH, View};
use crate::tanks::{BULLET, LANE, SUB, TANK, to_line};
use crate::{Facing, Point, Rect};

/// How many ticks ahead the bot considers a bullet, and a shot that an opponent could fire now.
const BULLET_HORIZON: i32 = 36;
const BARREL_HORIZON: i32 = 18;
/// The longest drive that the bot plans to get out of the way.
const RUN: i32 = 3 * LANE;
const CLEARANCE: i32 = SUB;
const MOST_THREATS: usize = 8;

#[derive(Clone, Copy, Default)]
struct Threat {
    /// From the bullet's nose to the tank's near side, along its flight.
    gap: i32,
    /// From the bullet's line to the tank's middle, to the right of its flight.
    aside: i32,
    facing: Facing,
    speed: i32,
    /// How far the bullet flies before a wall stops it.
    range: i32,
    fired: bool,
}

/// A drive along `way` that starts after `delay` ticks and ends after `distance`.
#[derive(Clone, Copy)]
struct Run {
    way: Facing,
    speed: i32,
    delay: i32,
    distance: i32,
}

impl Run {
    fn covered(&self, ticks: i32) -> Point {
        self.way.step() * ((ticks - self.delay).max(0) * self.speed).min(self.distance)
    }
}

impl Threat {
    /// How bad this threat is for a tank that makes `run`; 0 if it misses.
    fn harm(&self, run: &Run) -> i32 {
        let reaches = |gap: i32| {
            let fleeing = self.facing.along(run.way.step());
            let while_driving = gap / (self.speed - fleeing * run.speed).max(1);
            let once_stopped = (gap + fleeing * run.distance) / self.speed;
            let ticks = if fleeing > 0 { while_driving.min(once_stopped) } else { while_driving.max(once_stopped) };
            ticks.clamp(0, 2 * BULLET_HORIZON)
        };
        let (arrives, leaves) = (reaches(self.gap), reaches(self.gap + 2 * REACH).min(self.range / self.speed) + 1);
        let [first, last] = [arrives, leaves].map(|ticks| self.aside + self.facing.turned(1).along(run.covered(ticks)));
        let in_line = first.min(last) < REACH + CLEARANCE && first.max(last) > -REACH - CLEARANCE;
        let (horizon, weight) = if self.fired { (BULLET_HORIZON, 10) } else { (BARREL_HORIZON, 1) };
        if !in_line || arrives >= leaves || arrives > horizon {
            return 0;
        }
        // Among runs that all fail, the one that ends nearest the edge of the line may yet get clear.
        weight * (2 * horizon - arrives + (REACH - first.abs()).max(0) / SUB)
    }
}

#[derive(Default)]
pub(super) struct Threats {
    list: [Threat; MOST_THREATS],
    count: usize,
}

impl Threats {
    /// The bullets near the tank and, unless `bold` is set, the shots that opponents could fire now.
    pub fn around(view: &View, bold: bool) -> Self {
        let (world, mut threats) = (view.world, Self::default());
        if view.me.shield > BULLET_HORIZON {
            return threats;
        }
        for bullet in world.bullets.iter().filter(|bullet| bullet.side != view.me.side) {
            threats.note(view, bullet.body(), bullet.facing, bullet.speed, true);
        }
        for opponent in
            view.opponents().filter(|opponent| opponent.side.seat().is_some() || world.freeze < BARREL_HORIZON)
        {
            let gun = world.gun(opponent.side);
            if !bold && gun.bullets > 0 && opponent.sparkle < BARREL_HORIZON {
                threats.note(view, opponent.muzzle(opponent.facing), opponent.facing, gun.speed, false);
            }
        }
        threats
    }

    fn note(&mut self, view: &View, bullet: Rect, facing: Facing, speed: i32, fired: bool) {
        let gap = bullet.gap(facing, view.me.body());
        let aside = facing.turned(1).along(view.me.centre() - bullet.origin() - Point::new(BULLET / 2, BULLET / 2));
        let horizon = if fired { BULLET_HORIZON } else { BARREL_HORIZON };
        let near = aside.abs() < REACH + TANK && (-2 * REACH..horizon * speed + RUN).contains(&gap);
        if near && self.count < MOST_THREATS && !view.will_cancel(bullet, facing) {
            let range = view.field().range(bullet, facing, gap + 2 * REACH);
            self.list[self.count] = Threat { gap, aside, facing, speed, range, fired };
            self.count += usize::from(range > gap - RUN);
        }
    }

    /// The way to shoot to stop a bullet that is coming head on. That bullet is then no threat.
    pub fn parry(&mut self, view: &View) -> Option<Facing> {
        let head_on = |threat: &Threat| {
            threat.fired
                && threat.aside.abs() < BULLET
                && (0..=threat.range).contains(&threat.gap)
                && view.spares_base(threat.facing.turned(2))
        };
        let index = self.list[..self.count].iter().position(head_on)?;
        self.count -= 1;
        self.list.swap(index, self.count);
        Some(self.list[self.count].facing.turned(2))
    }

    /// What to do in place of `planned`, if something else is safer. `None` inside is to stand still.
    /// `extent` gives how far the tank would drive along that way.
    pub fn dodge(
        &self,
        view: &View,
        planned: Option<Facing>,
        extent: impl Fn(Facing) -> i32,
    ) -> Option<Option<Facing>> {
        if self.count == 0 {
            return None;
        }
        let harm = |run: Run| self.list[..self.count].iter().map(|threat| threat.harm(&run)).sum::<i32>();
        let planned_run = view.run(planned);
        let distance = planned.map_or(planned_run.distance, |way| extent(way).min(planned_run.distance));
        let mut best = (harm(Run { distance, ..planned_run }), None);
        let drives = [0, 1, 3, 2].map(|turns| Some(view.me.facing.turned(turns)));
        for way in [None].into_iter().chain(drives) {
            if best.0 > 0 {
                best = std::cmp::min_by_key(best, (harm(view.run(way)), Some(way)), |&(harm, _)| harm);
            }
        }
        best.1
    }
}

impl View<'_> {
    /// Whether one of the tank's own bullets is flying at `bullet`.
    fn will_cancel(&self, bullet: Rect, facing: Facing) -> bool {
        let mut own = self.world.bullets.iter().filter(|own| own.side == self.me.side);
        own.any(|own| own.facing == facing.turned(2) && own.body().overlaps(bullet.ahead(facing, i32::MAX / 2)))
    }

    /// What holding `way`, or nothing, would do.
    fn run(&self, way: Option<Facing>) -> Run {
        let me = self.me;
        let Some(way) = way else {
            let slide = if me.driven { self.world.rules.ice_slide * SUB } else { me.slide };
            let slides = slide > 0 && self.field().is_ice(me.centre());
            let distance = if slides { self.room(me.pos, me.facing).min(slide) } else { 0 };
            return Run { way: me.facing, speed: me.speed, delay: 0, distance };
        };
        // A blocked tank slips into the nearest lane first.
        let side = way.turned(1);
        let to_lane = side.along(me.node() * LANE - me.pos);
        let (straight, in_lane) = (self.room(me.pos, way), self.room(me.pos + side.step() * to_lane, way));
        let slip = if in_lane > straight { to_lane.abs() / me.speed + 1 } else { 0 };
        Run { way, speed: me.speed, delay: 1 + slip, distance: straight.max(in_lane) }
    }

    fn room(&self, pos: Point, way: Facing) -> i32 {
        let mut room = to_line(pos, way, LANE);
        while room < RUN && self.field().room(pos + way.step() * room, way, 1) > 0 {
            room += LANE;
        }
        self.world.room_among_tanks(self.me.id, pos, way, room.min(RUN))
    }
}
