//! Turns a space match into a scene. Nothing here bears on play.

use super::body::SUB;
use super::{SharedState, Space};
use crate::arcade::seated;
use crate::arcade::shared::seat_id;
use crate::{Counter, Draw, Point, Rect, Scene, Sprite, Stat, TILE};

const ROCKS: [Sprite; 3] = [Sprite::AsteroidLarge, Sprite::AsteroidMedium, Sprite::AsteroidSmall];
/// How far behind a ship's middle its flame's middle is, in pixels.
const FLAME_OFFSET: i32 = 16;

pub(super) fn draw(space: &Space, shared: &SharedState, scene: &mut Scene) {
    let (size, bounds) = (space.size.cell(SUB), scene.bounds());
    // What hangs over an edge shows at the other one too.
    let mut add = |draw: Draw| {
        let shifts = [0, -1, 1].into_iter().flat_map(|y| [0, -1, 1].map(|x| Point::new(x * size.x, y * size.y)));
        let places = shifts.map(|shift| draw.at + shift).filter(|&at| Rect::square(at, TILE).overlaps(bounds));
        scene.sprites.extend(places.map(|at| Draw { at, ..draw }));
    };
    for rock in &space.rocks {
        let spin = (u64::from(rock.id) * 67 + u64::from(shared.tick) * (1 + rock.splits as u64) / 2) % 360;
        let angle = if rock.id % 2 == 0 { spin } else { 359 - spin };
        add(shared.sprite(rock.id, ROCKS[rock.splits], rock.body.pixel(), angle as u16));
    }
    for shot in &space.shots {
        add(shared.sprite(shot.id, Sprite::Shot, shot.body.pixel(), 0));
    }
    for (seat, ship) in space.flying() {
        let (id, centre, angle) = (seat_id(seat), ship.body.pixel(), ship.degrees() as u16);
        if ship.thrusts {
            add(shared.sprite(id, Sprite::Thrust, centre - super::body::heading(ship.degrees(), FLAME_OFFSET), angle));
        }
        add(shared.sprite(id, shared.mode.player(seat), centre, angle));
        if ship.shield > 0 {
            add(shared.sprite(id, Sprite::Shield, centre, 0));
        }
    }
    for refill in space.refills.iter().flatten() {
        let sprite = if refill.heals { Sprite::PickupHealth } else { Sprite::PickupAmmo };
        scene.above.push(shared.sprite(refill.id, sprite, refill.body.pixel(), 0));
    }
    scene.hud.push(shared.time_left(shared.rules.space_time));
    for (seat, ship) in seated(&space.ships) {
        let own =
            [(Counter::Health, ship.health as u32), (Counter::Ammo, ship.ammo as u32), (Counter::Score, ship.score)];
        scene.hud.extend(own.map(|(counter, value)| Stat { seat: Some(seat), counter, value }));
    }
}
