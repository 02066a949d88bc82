//! A bot that fetches refills when it needs them, and otherwise shoots at whatever is nearest.
//! The skills differ in how often they look, and in their aim.

use super::body::{Body, CELL, SUB, dot, heading, length, offset, per_tick, quarter, scaled};
use super::{BotState, SharedState, Ship, Space};
use crate::{Input, Point, Tile};

/// The distance that the bot keeps from a target, and its speed towards one in px/s.
const STAND_OFF: i32 = 130 * SUB;
const CRUISE: i32 = 130;
/// The bot does not correct its velocity by less than this, in px/s.
const SLACK: i32 = 45;

/// What the bot does until its next decision.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::arcade) struct Course {
    looked: u32,
    ticks: u32,
    /// The way to point.
    way: Point,
    /// The buttons to press once the ship points that way.
    then: Input,
}

pub(super) fn bot_input(space: &Space, shared: &SharedState, seat: usize, me: &Ship, bot: &mut BotState) -> Input {
    if shared.tick.wrapping_sub(bot.course.looked) >= bot.course.ticks {
        bot.course = look(space, shared, seat, me, bot);
    }
    let Course { way, then, .. } = bot.course;
    let (ahead, right) = (dot(heading(me.degrees(), SUB), way), dot(heading(me.degrees() + 90, SUB), way));
    // A radian is about 57 degrees, and a tick's turn is a sixtieth of the rule.
    let is_within = |sixtieths: i32| ahead >= 0 && right.abs() * 57 * 60 <= ahead * i64::from(sixtieths);
    let turn = if right > 0 { Input::RIGHT } else { Input::LEFT };
    let turn = if is_within(shared.rules.ship_turn * 2 / 3 + 30) { Input::IDLE } else { turn };
    turn | if is_within(60 * if then == Input::FIRE { 5 } else { 25 }) { then } else { Input::IDLE }
}

fn look(space: &Space, shared: &SharedState, seat: usize, me: &Ship, bot: &mut BotState) -> Course {
    let (rules, reaction) = (&shared.rules, bot.by_skill([24, 12, 5]));
    let ticks = (reaction / 2 + 1 + bot.random.below(reaction)) as u32;
    let course = |way, then| Course { looked: shared.tick, ticks, way, then };
    let to = |body: &Body| offset(me.body.pos, body.pos, space.size);
    let is_clear = |way: Point| {
        let steps = (way.x.abs() + way.y.abs()) / (CELL / 2) + 1;
        let mut line = (1..=steps).map(|step| quarter(me.body.pos + scaled(way, step, steps), space.size));
        line.all(|at| shared.tile(at) != Some(Tile::Steel))
    };
    let fly = |way: Point| {
        let change = scaled(way, per_tick(CRUISE.min(rules.ship_speed)), length(way).max(1)) - me.body.velocity;
        if length(change) > per_tick(SLACK.min(rules.ship_speed / 3)) {
            course(change, Input::UP)
        } else {
            course(way, Input::IDLE)
        }
    };
    // Between things that are as near as each other, chance decides and not the order of the seats.
    let whim = heading(bot.random.below(360), 8 * SUB);
    let nearest = |bodies: &mut dyn Iterator<Item = Body>| {
        let mut best: Option<(i64, Body)> = None;
        for body in bodies {
            let far = dot(to(&body) + whim, to(&body) + whim);
            if best.is_none_or(|(least, _)| far < least) && is_clear(to(&body)) {
                best = Some((far, body));
            }
        }
        best.map(|(_, body)| body)
    };

    let is_wanted = |heals| if heals { 2 * me.health <= rules.ship_health } else { 4 * me.ammo <= rules.ship_ammo };
    let refill = nearest(&mut space.refills.iter().flatten().filter(|own| is_wanted(own.heals)).map(|own| own.body));
    let rivals = space.flying().filter(|&(other, _)| other != seat).map(|(_, ship)| ship.body);
    let target = nearest(&mut rivals.chain(space.rocks.iter().map(|rock| rock.body)).filter(|_| me.ammo > 0));
    match (refill, target) {
        (Some(refill), _) if target.is_none_or(|target| length(to(&target)) > STAND_OFF / 2) => fly(to(&refill)),
        (_, Some(target)) => {
            let (way, shot) = (to(&target), per_tick(rules.shot_speed));
            if length(way) > STAND_OFF.max(shot * rules.shot_time.min(120) / 2) {
                return fly(way);
            }
            // A ship that stands still is easy to hit.
            if length(me.body.velocity) < per_tick(SLACK.min(rules.ship_speed / 3)) {
                return Course { ticks: 40, ..course(Point::new(-way.y, way.x) + way, Input::UP) };
            }
            let lead = scaled(target.velocity, length(way) / shot * bot.by_skill([0, 60, 100]), 100);
            let error = bot.by_skill([20, 10, 3]);
            let error = scaled(Point::new(-way.y, way.x), bot.random.below(2 * error + 1) - error, 100);
            course(way + lead + error, Input::FIRE)
        }
        // With nothing in sight the bot keeps moving, and picks a random heading when it is slow.
        _ if length(me.body.velocity) > per_tick(SLACK) => fly(me.body.velocity),
        _ => Course { ticks: 60, ..course(heading(bot.random.below(360), SUB), Input::UP) },
    }
}
