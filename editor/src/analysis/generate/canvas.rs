//! Paints terrain with every stroke repeated by the map's symmetry, and never near a spawn.

use super::symmetry::Flip;
use tankyard_runtime::{Map, Point, Rect, SpawnKind, Terrain, Tile};

pub struct Canvas {
    pub terrain: Terrain,
    flips: Vec<Flip>,
    /// For each quarter, whether it must stay as it is.
    kept: Vec<bool>,
}

impl Canvas {
    /// Starts from the terrain of `map`. `flips` includes [`Flip::NONE`].
    pub fn new(map: &Map, flips: Vec<Flip>) -> Self {
        let bounds = map.terrain.bounds();
        let mut canvas =
            Self { terrain: map.terrain.clone(), flips, kept: vec![false; (bounds.w * bounds.h) as usize] };
        for spawn in &map.spawns {
            canvas.keep(grown(spawn.area(), if spawn.kind == SpawnKind::Base { 3 } else { 0 }));
        }
        canvas
    }

    /// The whole map, in tiles.
    pub fn tiles(&self) -> Rect {
        self.terrain.bounds().cells(2)
    }

    /// `quarters` and each of its images.
    pub fn images(&self, quarters: Rect) -> Vec<Rect> {
        let bounds = self.terrain.bounds();
        self.flips.iter().map(|flip| flip.rect(quarters, Point::new(bounds.w, bounds.h))).collect()
    }

    /// Protects `quarters` from later strokes.
    pub fn keep(&mut self, quarters: Rect) {
        let bounds = self.terrain.bounds();
        for at in self.images(quarters).into_iter().flat_map(|image| image.intersection(bounds).points()) {
            self.kept[(at.y * bounds.w + at.x) as usize] = true;
        }
    }

    pub fn is_open(&self, quarter: Point) -> bool {
        let bounds = self.terrain.bounds();
        bounds.contains(quarter) && !self.kept[(quarter.y * bounds.w + quarter.x) as usize]
    }

    pub fn paint_quarter(&mut self, at: Point, tile: Tile) {
        if self.is_open(at) {
            for image in self.images(Rect::square(at, 1)) {
                self.terrain.fill(image, tile);
            }
        }
    }

    /// Paints the whole tile at `at`.
    pub fn paint(&mut self, at: Point, tile: Tile) {
        for quarter in Rect::square(at * 2, 2).points() {
            self.paint_quarter(quarter, tile);
        }
    }

    /// Whether the tile `at` may be painted, and has nothing but grass for a tank's width all round.
    pub fn has_room(&self, at: Point) -> bool {
        let tile = Rect::square(at * 2, 2);
        let bare = |quarter| self.terrain.get(quarter).is_none_or(|tile| tile == Tile::Grass);
        tile.points().all(|quarter| self.is_open(quarter)) && grown(tile, 2).points().all(bare)
    }

    /// Rounds the corners of lakes, ice and woods by a quarter. Water never grows, so no way closes.
    pub fn round_corners(&mut self) {
        let old = self.terrain.clone();
        let is_built = |tile: Tile| tile.info().blocks_bullets;
        for at in old.bounds().points() {
            let outward = Point::new(at.x % 2 * 2 - 1, at.y % 2 * 2 - 1);
            let sides =
                |steps: i32| [(outward.x, 0), (0, outward.y)].map(|(x, y)| old.get(at + Point::new(x, y) * steps));
            let (Some(own), [Some(a), Some(b)]) = (old.get(at), sides(1)) else { continue };
            let is_corner = a == b && !sides(-2).contains(&Some(a));
            if is_corner && a != Tile::Water && !is_built(a) && !is_built(own) {
                self.paint_quarter(at, a);
            }
        }
    }
}

pub const fn grown(area: Rect, by: i32) -> Rect {
    Rect::new(area.x - by, area.y - by, area.w + 2 * by, area.h + 2 * by)
}
