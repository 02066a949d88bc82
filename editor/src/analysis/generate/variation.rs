//! Changes a few of a map's structures and leaves the rest.

use super::canvas::{Canvas, grown};
use super::motif::{self, Motif};
use super::symmetry::Flip;
use std::collections::BTreeSet;
use tankyard_runtime::{Facing, Map, Point, Random, Rect, Tile};

/// A variation changes from one quarter in this many up to about twice that share.
const SHARE: usize = 12;
/// How many tiles from its middle one change reaches.
const REACH: i32 = 3;

/// `None` if too little would change.
pub fn draw(original: &Map, random: &mut Random) -> Option<Map> {
    let mut canvas = Canvas::new(original, Flip::all_of(&original.terrain));
    let tiles = canvas.tiles();
    let in_use = |&tile: &Tile| tile == Tile::Brick || original.terrain.rows().any(|row| row.contains(&tile));
    let palette: Vec<_> = Tile::ALL.iter().copied().filter(in_use).collect();
    let area = (tiles.w * tiles.h * 4) as usize;
    let changed = |canvas: &Canvas| canvas.terrain.changes_from(&original.terrain).count();

    // Changes come in batches that grow with the map, so that counting them stays a small part of the work.
    for _ in 0..40 {
        for _ in 0..area.div_ceil(2048) {
            let at = Point::new(random.below(tiles.w), random.below(tiles.h));
            change(&mut canvas, at, &palette, random);
        }
        if changed(&canvas) * SHARE >= area {
            break;
        }
    }
    (changed(&canvas) * SHARE * 3 >= area).then(|| {
        let mut map = original.clone();
        map.terrain = canvas.terrain;
        map
    })
}

/// Turns the lake, ice or wood at the tile `at` into another of the three, or rebuilds what stands there.
fn change(canvas: &mut Canvas, at: Point, palette: &[Tile], random: &mut Random) {
    let zone = grown(Rect::square(at, 1), REACH).intersection(canvas.tiles());
    let scenery = [Tile::Water, Tile::Ice, Tile::Forest];
    match canvas.terrain.get(at * 2) {
        Some(old) if scenery.contains(&old) => {
            // This is the boldest change, so it is the rarest.
            let new = Some(random.pick(&scenery)).filter(|new| palette.contains(new) && random.chance(40));
            let Some(new) = new else { return };
            for quarter in patch(canvas, at * 2, grown(zone, 2 * REACH) * 2, |tile| tile == old) {
                canvas.paint_quarter(quarter, new);
            }
        }
        _ => {
            let walls = patch(canvas, at * 2, zone * 2, |tile| tile.info().blocks_bullets);
            for quarter in walls {
                canvas.paint_quarter(quarter, Tile::Grass);
            }
            let sizes = [motif::LARGE, motif::LARGE, motif::SMALL, motif::SMALL, motif::TINY];
            sizes.iter().any(|drawings| Motif::pick(drawings, palette, random).place(canvas, zone, false, random));
        }
    }
}

/// The quarters of `within` that are joined to `start` through tiles that `belong`.
fn patch(canvas: &Canvas, start: Point, within: Rect, belong: impl Fn(Tile) -> bool) -> BTreeSet<Point> {
    let (mut found, mut open) = (BTreeSet::new(), vec![start]);
    while let Some(at) = open.pop() {
        if within.contains(at) && canvas.terrain.get(at).is_some_and(&belong) && found.insert(at) {
            open.extend(Facing::ALL.map(|way| at + way.step()));
        }
    }
    found
}
