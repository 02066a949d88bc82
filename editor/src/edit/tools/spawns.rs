//! Placing, moving, turning and deleting spawns, together with their mirror images.

use super::Symmetry;
use crate::edit::document::Flip;
use tankyard_runtime::{MAX_SEATS, Map, Point, QUARTER, Spawn, SpawnKind};

/// The index of the topmost spawn under the pixel `at`.
pub fn under(map: &Map, at: Point) -> Option<usize> {
    map.spawns.iter().rposition(|spawn| spawn.area().contains(at.cell(QUARTER)))
}

/// The place on the map, in half-tile steps, whose middle is nearest to the pixel `at`.
pub fn snap(map: &Map, at: Point) -> Point {
    let (bounds, quarter) = (map.terrain.bounds(), (at - Point::new(QUARTER / 2, QUARTER / 2)).cell(QUARTER));
    Point::new(quarter.x.clamp(0, bounds.w - 2), quarter.y.clamp(0, bounds.h - 2))
}

/// The spawn `index` and those that mirror it, each with the flip that leads to it.
fn family(map: &Map, index: usize, symmetry: Symmetry) -> Vec<(usize, Flip)> {
    let mut family = vec![(index, Flip::NONE)];
    for &flip in symmetry.flips() {
        let image = flip.spawn(map.spawns[index], map.terrain.bounds());
        let twin = map.spawns.iter().position(|other| (other.kind, other.at) == (image.kind, image.at));
        family.extend(twin.filter(|twin| family.iter().all(|(known, _)| known != twin)).map(|twin| (twin, flip)));
    }
    family
}

/// Adds a spawn and its images wherever there is room, and a seat for a player.
pub fn place(map: &mut Map, spawn: Spawn, symmetry: Symmetry) {
    for flip in symmetry.flips() {
        let image = flip.spawn(spawn, map.terrain.bounds());
        let taken = map.spawns.iter().any(|other| other.area().overlaps(image.area()));
        let no_seat = spawn.kind == SpawnKind::Player && map.spawns_of(SpawnKind::Player).count() >= MAX_SEATS;
        if !taken && !no_seat && map.spawns.len() < Map::MAX_SPAWNS {
            map.spawns.push(image);
        }
    }
}

/// Changes the spawn `index`, and makes its images match. An image that would land on it goes.
pub fn change(map: &mut Map, index: usize, symmetry: Symmetry, change: impl FnOnce(&mut Spawn)) {
    let family = family(map, index, symmetry);
    change(&mut map.spawns[index]);
    let (mut kept, mut merged) = (vec![map.spawns[index]], Vec::new());
    for &(twin, flip) in &family[1..] {
        let image = flip.spawn(map.spawns[index], map.terrain.bounds());
        map.spawns[twin] = image;
        if kept.iter().any(|other| other.area().overlaps(image.area())) { merged.push(twin) } else { kept.push(image) }
    }
    remove(map, merged);
}

pub fn turn(map: &mut Map, index: usize, symmetry: Symmetry) {
    if map.spawns[index].kind != SpawnKind::Base {
        change(map, index, symmetry, |spawn| spawn.facing = spawn.facing.turned(1));
    }
}

pub fn delete(map: &mut Map, index: usize, symmetry: Symmetry) {
    remove(map, family(map, index, symmetry).into_iter().map(|(twin, _)| twin).collect());
}

fn remove(map: &mut Map, mut indices: Vec<usize>) {
    indices.sort_unstable();
    for index in indices.into_iter().rev() {
        map.spawns.remove(index);
    }
}
