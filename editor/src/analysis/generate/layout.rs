//! Draws a new map in the order that a designer might: the home end, a centrepiece, the
//! borders, and then a few motifs repeated in what room is left.

use super::canvas::Canvas;
use super::centrepiece::Centrepiece;
use super::motif::{self, Motif};
use super::symmetry::Flip;
use super::{Difficulty, tune};
use tankyard_runtime::{Map, Point, Random, Rect, Spawn, SpawnKind, Terrain, Tile};

const SIDE: i32 = 16;
/// In tiles: the left half between the enemies' row and the home end, its middle row, and the home end's flank.
const FIELD: Rect = Rect::new(0, 1, SIDE / 2, 11);
const MIDDLE: i32 = FIELD.y + FIELD.h / 2;
const FLANK: Rect = Rect::new(0, 11, 5, 5);
/// In quarters.
const BASE: Point = Point::new(SIDE - 1, 2 * SIDE - 2);
const ENEMY_COLUMNS: &[&[i32]] = &[&[0, 30, 15], &[0, 30, 15], &[4, 26, 15], &[0, 30, 10, 20]];

const ADJECTIVES: &[&str] = &[
    "Amber",
    "Broken",
    "Copper",
    "Crooked",
    "Distant",
    "Forgotten",
    "Grey",
    "Hidden",
    "Hollow",
    "Iron",
    "Lonely",
    "Misty",
    "Northern",
    "Old",
    "Quiet",
    "Rusty",
    "Silver",
    "Sunken",
    "Western",
    "Windy",
];

pub fn draw(centre: Centrepiece, difficulty: Difficulty, random: &mut Random) -> Map {
    let mut map = home(random);
    let mut canvas = Canvas::new(&map, vec![Flip::NONE, Flip::MIRROR]);
    canvas.keep(Rect::new(0, 0, SIDE, 2));
    shield(&mut canvas, difficulty, random);

    let shape = (centre.draw)(random);
    for at in FIELD.points() {
        canvas.paint(at, shape(FIELD.w - 1 - at.x, at.y - MIDDLE));
    }
    let scenery = random.pick(&[Tile::Forest, Tile::Forest, Tile::Forest, Tile::Water]);
    borders(&mut canvas, scenery, random);
    let accent = random.pick(&[Tile::Forest, Tile::Water, Tile::Ice]);
    furnish(&mut canvas, &[Tile::Brick, Tile::Steel, scenery, accent], random);
    canvas.round_corners();

    map.terrain = canvas.terrain;
    map.name = format!("{} {}", random.pick(ADJECTIVES), random.pick(centre.nouns));
    map.waves = tune::waves(0);
    map
}

/// Grass, the spawns, and the base in its wall.
fn home(random: &mut Random) -> Map {
    let mut map = Map::new(Terrain::new(SIDE as usize, SIDE as usize).expect("the side is in range"));
    let last = 2 * SIDE - 2;
    let enemies = random.pick(ENEMY_COLUMNS);
    map.spawns.extend([10, last - 10].map(|x| Spawn::new(SpawnKind::Player, Point::new(x, last))));
    map.spawns.extend(enemies.iter().map(|&x| Spawn::new(SpawnKind::Enemy, Point::new(x, 0))));
    map.spawns.push(Spawn::new(SpawnKind::Base, BASE));
    map.terrain.fill(Rect::square(BASE - Point::new(1, 1), 4), Tile::Brick);
    map.terrain.fill(Rect::square(BASE, 2), Tile::Grass);
    map
}

/// The wall in front of the base, and the yard behind it that players need to drive round in.
fn shield(canvas: &mut Canvas, difficulty: Difficulty, random: &mut Random) {
    let walls: &[&str] = match difficulty {
        Difficulty::Easy => &["@#", "@@", "@##"],
        Difficulty::Normal => &["@", "@#", "@.#", "#@"],
        Difficulty::Hard => &["#", "##", "#@", "#.@", "@"],
    };
    for (tile, out) in random.pick(walls).chars().filter_map(Tile::from_symbol).zip(0..) {
        canvas.paint(Point::new(FIELD.w - 1 - out, FIELD.bottom()), tile);
    }
    canvas.keep(Rect::new(5, FIELD.bottom() - 1, 3, 5) * 2);
    canvas.keep(Rect::new(4, SIDE - 3, 1, 3) * 2);
}

/// Wedges of scenery in the bottom corners, or halfway up the sides, or both.
fn borders(canvas: &mut Canvas, scenery: Tile, random: &mut Random) {
    for (row, size) in [(SIDE - 1, random.pick(&[0, 3, 3, 4])), (MIDDLE, random.pick(&[0, 0, 2, 3]))] {
        let tip = Point::new(0, row);
        let wedge: Vec<_> = canvas.tiles().points().filter(|at| at.distance(tip) < size).collect();
        if wedge.iter().all(|&at| canvas.has_room(at)) {
            for at in wedge {
                canvas.paint(at, scenery);
            }
        }
    }
}

/// Large motifs first. Only a few kinds are used, since repetition is what looks planned.
fn furnish(canvas: &mut Canvas, tiles: &[Tile], random: &mut Random) {
    // Most maps keep a road along each side.
    let inset = i32::from(random.chance(60));
    let zones = [FIELD, FLANK].map(|zone| Rect { x: inset, w: zone.w - inset, ..zone });
    for drawings in [motif::LARGE, motif::LARGE, motif::SMALL, motif::SMALL, motif::TINY] {
        let motif = Motif::pick(drawings, tiles, random);
        for (zone, twice) in zones.into_iter().zip([true, false]) {
            for _ in 0..2 {
                motif.place(canvas, zone, twice, random);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::check::check;
    use tankyard_runtime::{Level, Overrides};

    #[test]
    fn most_drafts_of_every_centrepiece_are_clean() {
        let mut random = Random::new(0, 0);
        for &centre in crate::analysis::generate::centrepiece::ALL {
            let drafts = Difficulty::ALL.repeat(8).into_iter().map(|difficulty| draw(centre, difficulty, &mut random));
            let clean = drafts.filter(|map| check(&Level::new("", map.clone(), &Overrides::default())).is_empty());
            assert!(clean.count() >= 12, "{:?}", centre.nouns);
        }
    }
}
