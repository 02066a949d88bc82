//! The small structures that furnish a map, and where they fit.

use super::canvas::{Canvas, grown};
use super::symmetry::Flip;
use tankyard_runtime::{Point, Random, Rect, Tile};

/// Rows of tiles, separated by `/`. Each may be turned and flipped.
pub const LARGE: &[&str] = &[
    "###/#@#/###",
    "###/#%%/#%%",
    "@##/#../#..",
    "###/#../###",
    ".#./#@#/.#.",
    "###/.#./.@.",
    "##./.@./.##",
    "#@#/#.#",
    "#%#/#%#/#%#",
    "####/#..#",
    "##../.##./..##",
    "##@##",
    "#~~#/#~~#",
    "%%./%~~/.~~",
    ".%%/%%%/%%.",
    "#--/#--/@##",
    "##/##/##",
];
pub const SMALL: &[&str] =
    &["##/##", "#@/##", "##/#.", "#@#", "###", "@#/#.", "%%/%%", "%%/%#", "~~/~~", "##@", "####"];
pub const TINY: &[&str] = &["##", "##", "#@", "@@"];

#[derive(Clone)]
pub struct Motif {
    cells: Vec<(Point, Tile)>,
    size: Point,
}

impl Motif {
    /// One of `drawings` that is made only of `tiles`, which must include brick.
    pub fn pick(drawings: &[&str], tiles: &[Tile], random: &mut Random) -> Self {
        let motifs = drawings.iter().map(|drawing| Self::parse(drawing));
        let mut fitting: Vec<_> = motifs.filter(|motif| motif.cells.iter().all(|(_, t)| tiles.contains(t))).collect();
        fitting.swap_remove(random.below(fitting.len() as i32) as usize)
    }

    fn parse(drawing: &str) -> Self {
        let rows = drawing.split('/').zip(0..);
        let symbols = rows.flat_map(|(row, y)| row.chars().zip(0..).map(move |(symbol, x)| (Point::new(x, y), symbol)));
        let size = symbols.clone().last().map_or(Point::default(), |(last, _)| last + Point::new(1, 1));
        let tiles = symbols.filter_map(|(at, symbol)| Some((at, Tile::from_symbol(symbol)?)));
        Self { cells: tiles.filter(|&(_, tile)| tile != Tile::Grass).collect(), size }
    }

    fn flipped(&self, flip: Flip) -> Self {
        let Rect { w, h, .. } = flip.rect(self.area(Point::default()), self.size);
        let cells = self.cells.iter().map(|&(at, tile)| (flip.point(at, self.size), tile)).collect();
        Self { cells, size: Point::new(w, h) }
    }

    fn area(&self, at: Point) -> Rect {
        Rect::new(at.x, at.y, self.size.x, self.size.y)
    }

    /// A motif keeps a tank's width from everything, its own images included, unless it joins one flush.
    fn fits(&self, canvas: &Canvas, at: Point) -> bool {
        let own = self.area(at) * 2;
        let agrees = |image: &Rect| {
            let both = own.union(*image);
            let flush = !own.overlaps(*image) && both.w * both.h == 2 * own.w * own.h;
            *image == own || flush || !grown(own, 2).overlaps(*image)
        };
        self.cells.iter().all(|&(cell, _)| canvas.has_room(at + cell)) && canvas.images(own).iter().all(agrees)
    }

    fn stamp(&self, canvas: &mut Canvas, at: Point) {
        for &(cell, tile) in &self.cells {
            canvas.paint(at + cell, tile);
        }
    }

    /// Builds it somewhere in the tiles `zone`, and gives whether there was room. With `twice`, it
    /// builds it again upside down in the other half of the zone, if there is room there too.
    pub fn place(&self, canvas: &mut Canvas, zone: Rect, twice: bool, random: &mut Random) -> bool {
        let first = random.below(8);
        for motif in (0..8).map(|turn| self.flipped(Flip::numbered((first + turn) % 8))) {
            let inside = zone.points().filter(|&at| zone.encloses(motif.area(at)));
            let places: Vec<_> = inside.filter(|&at| motif.fits(canvas, at)).collect();
            if places.is_empty() {
                continue;
            }
            let at = random.pick(&places);
            motif.stamp(canvas, at);
            let twin = motif.flipped(Flip::UPSIDE_DOWN);
            let opposite = Point::new(at.x, zone.y + zone.bottom() - motif.area(at).bottom());
            if twice && twin.fits(canvas, opposite) {
                twin.stamp(canvas, opposite);
            }
            return true;
        }
        false
    }
}
