//! The grid of quarters.

use crate::{MapError, Point, Rect, Tile};
use std::sync::Arc;

/// The ground of a map: one [`Tile`] for each quarter.
///
/// Clones share every row that neither has changed, so keeping many versions is cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terrain {
    rows: Vec<Arc<[Tile]>>,
}

impl Terrain {
    /// The least width and height, in tiles.
    pub const MIN_SIDE: usize = 4;
    /// The greatest width and height, in tiles.
    pub const MAX_SIDE: usize = 256;

    /// Grass, `width` by `height` tiles.
    pub fn new(width: usize, height: usize) -> Result<Self, MapError> {
        let sides = Self::MIN_SIDE..=Self::MAX_SIDE;
        if !sides.contains(&width) || !sides.contains(&height) {
            return Err(MapError::Size(width, height));
        }
        Ok(Self { rows: vec![vec![Tile::Grass; width * 2].into(); height * 2] })
    }

    /// The width in tiles.
    pub fn width(&self) -> usize {
        self.rows[0].len() / 2
    }

    /// The height in tiles.
    pub fn height(&self) -> usize {
        self.rows.len() / 2
    }

    /// The whole map, in quarters.
    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.rows[0].len() as i32, self.rows.len() as i32)
    }

    /// The rows of quarters, from the top.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[Tile]> {
        self.rows.iter().map(|row| &**row)
    }

    /// What is on `quarter`, or `None` off the map.
    #[inline]
    pub fn get(&self, quarter: Point) -> Option<Tile> {
        self.rows.get(quarter.y as usize)?.get(quarter.x as usize).copied()
    }

    /// Paints one quarter. Off the map it does nothing.
    pub fn set(&mut self, quarter: Point, tile: Tile) {
        if self.get(quarter).is_some_and(|old| old != tile) {
            Arc::make_mut(&mut self.rows[quarter.y as usize])[quarter.x as usize] = tile;
        }
    }

    /// Paints the quarters of `area` that are on the map.
    pub fn fill(&mut self, area: Rect, tile: Tile) {
        let area = area.intersection(self.bounds());
        if area.is_empty() {
            return;
        }
        let span = area.x as usize..area.right() as usize;
        for row in &mut self.rows[area.y as usize..area.bottom() as usize] {
            if row[span.clone()].iter().any(|&old| old != tile) {
                Arc::make_mut(row)[span.clone()].fill(tile);
            }
        }
    }

    /// The quarters of the tile in column `x` and row `y`: top left, top right, bottom left, bottom right.
    ///
    /// # Panics
    /// If the tile is off the map.
    pub fn quarters(&self, x: usize, y: usize) -> [Tile; 4] {
        let (top, bottom) = (&self.rows[y * 2], &self.rows[y * 2 + 1]);
        [top[x * 2], top[x * 2 + 1], bottom[x * 2], bottom[x * 2 + 1]]
    }

    /// The quarters where this terrain differs from `old`, with what is there now.
    pub fn changes_from<'a>(&'a self, old: &'a Self) -> impl Iterator<Item = (Point, Tile)> + 'a {
        let rows = self.rows.iter().zip(&old.rows).zip(0..);
        rows.filter(|((new, old), _)| !Arc::ptr_eq(new, old)).flat_map(|((new, old), y)| {
            let cells = new.iter().zip(old.iter()).zip(0..);
            cells.filter(|((new, old), _)| new != old).map(move |((&tile, _), x)| (Point::new(x, y), tile))
        })
    }

    /// About how many bytes this terrain holds that it does not share with `other`.
    pub fn bytes_apart_from(&self, other: &Self) -> usize {
        let shared = |y: usize| other.rows.get(y).is_some_and(|row| Arc::ptr_eq(row, &self.rows[y]));
        let own_rows = (0..self.rows.len()).filter(|&y| !shared(y)).count();
        size_of_val(&self.rows[..]) + own_rows * (self.rows[0].len() + 4 * size_of::<usize>())
    }
}
