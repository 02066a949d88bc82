//! The one large feature that gives a generated map its idea and its name.

use tankyard_runtime::Random;
use tankyard_runtime::Tile::{self, Brick, Forest, Grass, Ice, Steel, Water};

/// The tile at `x` tiles out from the middle of the map and `y` tiles below the middle of the field.
pub type Shape = Box<dyn Fn(i32, i32) -> Tile>;

#[derive(Clone, Copy)]
pub struct Centrepiece {
    pub nouns: &'static [&'static str],
    pub draw: fn(&mut Random) -> Shape,
}

pub const ALL: &[Centrepiece] = &[
    Centrepiece { nouns: &["lake", "mere", "lagoon"], draw: lake },
    Centrepiece { nouns: &["ponds", "pools", "springs"], draw: twin_ponds },
    Centrepiece { nouns: &["crossing", "river", "bridges"], draw: river },
    Centrepiece { nouns: &["fort", "citadel", "barracks"], draw: fort },
    Centrepiece { nouns: &["rink", "glacier", "icefield"], draw: rink },
    Centrepiece { nouns: &["grove", "glade", "thicket"], draw: grove },
    Centrepiece { nouns: &["ramparts", "terraces", "trenches"], draw: ramparts },
    Centrepiece { nouns: &["abbey", "cross", "cloister"], draw: cross },
    Centrepiece { nouns: &["spire", "temple", "jewel"], draw: diamond },
];

fn between(random: &mut Random, least: i32, most: i32) -> i32 {
    least + random.below(most - least + 1)
}

/// Whether a tile is in the oval that is `w` tiles wide on each side and `h` tiles beyond the middle row.
fn in_oval(x: i32, y: i32, w: i32, h: i32) -> bool {
    let (x, y, w, h) = (2 * x + 1, 2 * y, 2 * w, 2 * h + 1);
    x * x * h * h + y * y * w * w <= w * w * h * h
}

fn lake(random: &mut Random) -> Shape {
    let (w, h) = (between(random, 3, 4), between(random, 2, 3));
    let (shore, island) = (random.pick(&[Grass, Grass, Ice, Forest]), random.pick(&[Water, Forest, Brick]));
    let causeway = random.chance(40);
    Box::new(move |x, y| match () {
        _ if x == 0 && y.abs() < h - 1 && island != Water => island,
        _ if causeway && y == 0 && x < w => Grass,
        _ if in_oval(x, y, w, h) => Water,
        _ if in_oval(x, y, w + 1, h + 1) => shore,
        _ => Grass,
    })
}

fn twin_ponds(random: &mut Random) -> Shape {
    let (out, h) = (between(random, 4, 5), between(random, 1, 3));
    let (pond, wall) = (random.pick(&[Water, Water, Ice]), between(random, 1, 3));
    Box::new(move |x, y| match () {
        _ if in_oval((x - out).max(out - 1 - x), y, 2, h) => pond,
        _ if x == 0 && y.abs() == wall => Steel,
        _ if x == 0 && y.abs() < wall => Brick,
        _ => Grass,
    })
}

fn river(random: &mut Random) -> Shape {
    let (bridge, bend) = (random.pick(&[2, 4, 5]), between(random, -1, 1));
    let (deck, post) = (random.pick(&[Grass, Grass, Ice]), random.pick(&[Steel, Brick]));
    let (ford, half) = (bridge > 2 && random.chance(50), between(random, 0, 1));
    Box::new(move |x, y| {
        let from_bridge = (x - bridge).abs();
        let y = y - bend * (x - bridge).signum() * i32::from(from_bridge > 1);
        match y {
            _ if from_bridge == 1 && (y == -2 || y == half + 1) => post,
            _ if y < -1 || y > half => Grass,
            _ if from_bridge == 0 => deck,
            _ if ford && x == 0 => Ice,
            _ => Water,
        }
    })
}

fn fort(random: &mut Random) -> Shape {
    let (w, h) = (between(random, 3, 4), 3);
    let (yard, side_gates) = (random.pick(&[Forest, Water, Brick, Ice]), random.chance(50));
    let towers = random.chance(50);
    Box::new(move |x, y| match (w - x, h - y.abs()) {
        (0, 0) => Steel,
        (-1, 0) | (0, -1) | (-1, -1) if towers => Brick,
        (..0, _) | (_, ..0) => Grass,
        (0, _) if side_gates && y == 0 => Grass,
        (_, 0) if !side_gates && x == 0 => Grass,
        (0, _) | (_, 0) => Brick,
        (1, _) | (_, 1) => Grass,
        _ => yard,
    })
}

fn rink(random: &mut Random) -> Shape {
    let (w, h) = (between(random, 4, 5), between(random, 2, 3));
    let (post, heart) = (random.pick(&[Steel, Brick]), random.pick(&[Water, Brick]));
    Box::new(move |x, y| match () {
        _ if x == w - 2 && y.abs() == 1 => post,
        _ if x == 0 && y.abs() < h - 1 => heart,
        _ if in_oval(x, y, w, h) => Ice,
        _ => Grass,
    })
}

fn grove(random: &mut Random) -> Shape {
    let (w, h) = (between(random, 4, 5), between(random, 3, 4));
    let (heart, path) = (random.pick(&[Water, Brick, Steel]), random.chance(50));
    Box::new(move |x, y| match () {
        _ if x < w - 3 && y.abs() < h - 2 => heart,
        _ if (path && y == 0) || (x < w - 2 && y.abs() < h - 1) => Grass,
        _ if in_oval(x, y, w, h) => Forest,
        _ => Grass,
    })
}

fn ramparts(random: &mut Random) -> Shape {
    let (w, gate) = (between(random, 4, 5), random.pick(&[0, 2]));
    let (ditch, facing) = (random.pick(&[Water, Water, Forest, Ice]), random.pick(&[-1, 1]));
    Box::new(move |x, y| match y * facing {
        _ if x > w || x == gate => Grass,
        -3 | -2 => ditch,
        0 if x % 2 == w % 2 => Brick,
        1 | 2 if x == w => Steel,
        1 => Brick,
        _ => Grass,
    })
}

fn cross(random: &mut Random) -> Shape {
    let (w, h) = (between(random, 3, 4), between(random, 3, 4));
    let garden = random.pick(&[Forest, Water, Ice]);
    Box::new(move |x, y| match (x, y.abs()) {
        (0, 0) => Steel,
        (x, y) if x > w || y > h => Grass,
        (0, _) | (_, 0) => Brick,
        (1, _) | (_, 1) => Grass,
        (x, y) if x == w && y == h => Grass,
        _ => garden,
    })
}

fn diamond(random: &mut Random) -> Shape {
    let (size, inside) = (between(random, 3, 4), random.pick(&[Forest, Ice, Water]));
    let tips = random.pick(&[Steel, Steel, Brick]);
    Box::new(move |x, y| match size - x - y.abs() {
        ..0 => Grass,
        0 if x == 0 || y == 0 => tips,
        0 | 1 => Brick,
        _ => inside,
    })
}
