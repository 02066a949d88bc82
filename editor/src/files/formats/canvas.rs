//! The quarters of a map while it is painted from the top layer down.

use super::limits;
use anyhow::Result;
use std::ops::Range;
use tankyard_runtime::{Rect, Terrain, Tile};

/// Areas are in quarters from the file's origin, and lie within the canvas.
pub struct Canvas {
    pub bounds: Rect,
    /// `None` where nothing is painted yet.
    tiles: Vec<Option<Tile>>,
    /// Where a tile of unknown meaning shows. It is empty until one does.
    doubted: Vec<bool>,
    /// The steps that painting has taken, in this file's earlier levels too.
    pub work: usize,
}

impl Canvas {
    pub fn new(bounds: Rect, work: usize) -> Self {
        Self { bounds, tiles: vec![None; (bounds.w * bounds.h) as usize], doubted: Vec::new(), work }
    }

    /// Counts `steps`, since large tiles and shapes can overlap without end.
    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<()> {
        self.work = self.work.saturating_add(steps);
        limits::check(self.work, limits::PAINT, "quarters covered by all its tiles and objects")
    }

    /// The indices of each row of `area`.
    #[inline]
    fn rows(&self, area: Rect) -> impl Iterator<Item = Range<usize>> + use<> {
        let Rect { x, y, w, .. } = self.bounds;
        (area.y..area.bottom()).map(move |row| {
            let start = ((row - y) * w + area.x - x) as usize;
            start..start + area.w as usize
        })
    }

    /// Paints the part of `area` that nothing covers yet.
    #[inline]
    pub fn paint(&mut self, area: Rect, tile: Tile) -> Result<()> {
        for row in self.rows(area) {
            for quarter in &mut self.tiles[row] {
                *quarter = quarter.or(Some(tile));
            }
        }
        self.spend((area.w * area.h) as usize)
    }

    /// Notes that something of unknown meaning lies on `area`, and tells how much of it shows.
    pub fn doubt(&mut self, area: Rect) -> Result<Visible> {
        self.doubted.resize(self.tiles.len(), false);
        let mut visible = Visible::No;
        for index in self.rows(area).flatten().filter(|&index| self.tiles[index].is_none()) {
            let was_doubted = std::mem::replace(&mut self.doubted[index], true);
            visible = visible.max(if was_doubted { Visible::Maybe } else { Visible::Yes });
        }
        self.spend((area.w * area.h) as usize).map(|()| visible)
    }

    /// Lets what is painted next take the place of grass.
    pub fn uncover_grass(&mut self) {
        for quarter in &mut self.tiles {
            *quarter = quarter.filter(|&tile| tile != Tile::Grass);
        }
    }

    /// Copies the canvas on to `terrain`, which is grass and of its size.
    pub fn copy_to(&self, terrain: &mut Terrain) {
        let rows: Vec<_> = self.tiles.chunks(self.bounds.w as usize).collect();
        let mut y = 0;
        // The two rows of a tile are mostly alike, and are filled together.
        for alike in rows.chunk_by(|a, b| a == b) {
            let mut x = 0;
            for run in alike[0].chunk_by(|a, b| a == b) {
                if let Some(tile) = run[0].filter(|&tile| tile != Tile::Grass) {
                    terrain.fill(Rect::new(x, y, run.len() as i32, alike.len() as i32), tile);
                }
                x += run.len() as i32;
            }
            y += alike.len() as i32;
        }
    }
}

/// Whether a tile of unknown meaning can be seen.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Visible {
    No,
    /// Only other unknown tiles cover it.
    Maybe,
    Yes,
}
