//! Turns a space match into a scene. Nothing here bears on play.

use super::body::SUB;
use super::{Court, Space};
use crate::arcade::court::seat_id;
use crate::arcade::seated;
use crate::{Counter, Draw, Point, Rect, Scene, Sprite, Stat, TILE};

const ROCKS: [Sprite; 3] = [Sprite::AsteroidLarge, Sprite::AsteroidMedium, Sprite::AsteroidSmall];
/// How far behind a ship's middle its flame's middle is, in pixels.
const FLAME_OFFSET: i32 = 16;

pub(super) fn draw(space: &Space, court: &Court, scene: &mut Scene) {
    let (size, bounds) = (space.size.cell(SUB), scene.bounds());
    // What hangs over an edge shows at the other one too.
    let mut add = |draw: Draw| {
        let shifts = [0, -1, 1].into_iter().flat_map(|y| [0, -1, 1].map(|x| Point::new(x * size.x, y * size.y)));
        let places = shifts.map(|shift| draw.at + shift).filter(|&at| Rect::square(at, TILE).overlaps(bounds));
        scene.sprites.extend(places.map(|at| Draw { at, ..draw }));
    };
    for rock in &space.rocks {
        let spin = (u64::from(rock.id) * 67 + u64::from(court.tick) * (1 + rock.splits as u64) / 2) % 360;
        let angle = if rock.id % 2 == 0 { spin } else { 359 - spin };
        add(court.sprite(rock.id, ROCKS[rock.splits], rock.body.pixel(), angle as u16));
    }
    space.shots.iter().for_each(|shot| add(court.sprite(shot.id, Sprite::Shot, shot.body.pixel(), 0)));
    for (seat, ship) in space.flying() {
        let (id, centre, angle) = (seat_id(seat), ship.body.pixel(), ship.degrees() as u16);
        if ship.thrusts {
            add(court.sprite(id, Sprite::Thrust, centre - super::body::heading(ship.degrees(), FLAME_OFFSET), angle));
        }
        add(court.sprite(id, court.mode.player(seat), centre, angle));
        if ship.shield > 0 {
            add(court.sprite(id, Sprite::Shield, centre, 0));
        }
    }
    for refill in space.refills.iter().flatten() {
        let sprite = if refill.heals { Sprite::PickupHealth } else { Sprite::PickupAmmo };
        scene.above.push(court.sprite(refill.id, sprite, refill.body.pixel(), 0));
    }
    scene.hud.push(court.time_left(court.rules.space_time));
    for (seat, ship) in seated(&space.ships) {
        let own =
            [(Counter::Health, ship.health as u32), (Counter::Ammo, ship.ammo as u32), (Counter::Score, ship.score)];
        scene.hud.extend(own.map(|(counter, value)| Stat { seat: Some(seat), counter, value }));
    }
}
