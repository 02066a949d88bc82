//! Terrain with its battle damage, and how it is drawn.

use crate::{Draw, PIECE, Phase, Point, QUARTER, Rect, Sprite, TILE, Terrain, Tile};
use serde::{Deserialize, Serialize};

/// One quarter as it stands in a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Cell {
    /// What it is made of. Brick with no piece left is grass.
    pub tile: Tile,
    /// The 8x8 pieces that stand: 1 top left, 2 top right, 4 bottom left, 8 bottom right.
    pub pieces: u8,
}

impl Cell {
    /// The value of [`Cell::pieces`] for an undamaged quarter.
    pub const WHOLE: u8 = 0b1111;

    /// An undamaged quarter of `tile`.
    pub const fn new(tile: Tile) -> Self {
        Self { tile, pieces: Self::WHOLE }
    }

    /// This cell as one number, for painters in other languages: 16 times the tile's number, plus the pieces.
    #[inline]
    pub const fn code(self) -> u16 {
        (self.tile as u16) << 4 | self.pieces as u16
    }

    /// The cell with this [`code`](Cell::code). A tile that this release does not know is grass.
    pub fn from_code(code: u16) -> Self {
        let tile = Tile::ALL.get(usize::from(code >> 4)).copied().unwrap_or(Tile::Grass);
        Self { tile, pieces: code as u8 & Self::WHOLE }
    }

    /// The bit in [`Cell::pieces`] of `piece`, a position on the map's grid of pieces.
    pub const fn bit(piece: Point) -> u8 {
        1 << ((piece.x & 1) + (piece.y & 1) * 2)
    }
}

/// Which side of the moving things a part of the terrain is drawn on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    /// Under everything.
    Floor,
    /// Over tanks and bullets: the forest's leaves.
    Canopy,
}

/// The terrain of a [`Scene`](crate::Scene). It changes seldom, so a painter may keep what it drew
/// for as long as the ground compares equal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ground {
    width: i32,
    height: i32,
    cells: Vec<Cell>,
    /// What is drawn in place of grass.
    floor: Option<Sprite>,
}

impl Ground {
    /// Becomes `terrain`, undamaged, reusing its memory.
    pub fn load(&mut self, terrain: &Terrain) {
        Rect { w: self.width, h: self.height, .. } = terrain.bounds();
        self.floor = None;
        self.cells.clear();
        for row in terrain.rows() {
            self.cells.extend(row.iter().map(|&tile| Cell::new(tile)));
        }
    }

    pub(crate) fn copy_from(&mut self, other: &Self) {
        (self.width, self.height, self.floor) = (other.width, other.height, other.floor);
        self.cells.clone_from(&other.cells);
    }

    /// The picture of open ground.
    pub fn floor(&self) -> Sprite {
        self.floor.unwrap_or(Sprite::Grass)
    }

    /// Draws open ground as `floor`.
    pub fn set_floor(&mut self, floor: Sprite) {
        self.floor = Some(floor).filter(|&floor| floor != Sprite::Grass);
    }

    /// The whole map, in quarters.
    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    /// Becomes `width` by `height` tiles of `cells`, given by rows of quarters. Missing cells are grass.
    pub fn load_cells(&mut self, width: u16, height: u16, cells: impl IntoIterator<Item = Cell>) {
        (self.width, self.height) = (2 * i32::from(width), 2 * i32::from(height));
        let cells = cells.into_iter().chain(std::iter::repeat(Cell::new(Tile::Grass)));
        self.cells.clear();
        self.cells.extend(cells.take(self.width as usize * self.height as usize));
    }

    /// The rows of quarters, from the top.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[Cell]> {
        self.cells.chunks(self.width.max(1) as usize)
    }

    /// What is on `quarter`, or `None` off the map.
    pub fn get(&self, quarter: Point) -> Option<Cell> {
        self.index(quarter).map(|index| self.cells[index])
    }

    pub(crate) fn cells(&self) -> &[Cell] {
        &self.cells
    }

    #[inline]
    pub(crate) fn index(&self, quarter: Point) -> Option<usize> {
        let inside = (quarter.x as u32) < self.width as u32 && (quarter.y as u32) < self.height as u32;
        inside.then(|| (quarter.y * self.width + quarter.x) as usize)
    }

    pub(crate) fn replace(&mut self, index: usize, cell: Cell) -> Cell {
        std::mem::replace(&mut self.cells[index], cell)
    }

    /// Calls `each` for every sprite of `layer` on the tiles that the pixel rectangle `view` touches.
    pub fn draw(&self, layer: Layer, view: Rect, phase: Phase, mut each: impl FnMut(Draw)) {
        let tiles = view.cells(TILE).intersection(self.bounds().cells(2));
        for tile in tiles.points() {
            let mut emit = |sprite, crop| {
                let sprite = if sprite == Sprite::Grass { self.floor() } else { sprite };
                each(Draw { crop, phase, ..Draw::new(0, sprite, tile * TILE) });
            };
            let first = (tile.y * 2 * self.width + tile.x * 2) as usize;
            let quarters =
                [0, 1, self.width as usize, self.width as usize + 1].map(|offset| self.cells[first + offset]);
            if quarters == [Cell::new(quarters[0].tile); 4] {
                draw_cell(quarters[0], layer, Draw::CANVAS, &mut emit);
                continue;
            }
            for (cell, corner) in quarters.into_iter().zip(Rect::new(0, 0, 2, 2).points()) {
                draw_cell(cell, layer, Rect::square(corner * QUARTER, QUARTER), &mut emit);
            }
        }
    }
}

fn draw_cell(cell: Cell, layer: Layer, area: Rect, emit: &mut impl FnMut(Sprite, Rect)) {
    let info = cell.tile.info();
    let own_layer = if info.canopy { Layer::Canopy } else { Layer::Floor };
    if layer == Layer::Floor && (info.canopy || cell.pieces != Cell::WHOLE) {
        emit(Sprite::Grass, area);
    }
    if layer == own_layer && cell.pieces == Cell::WHOLE {
        emit(info.sprite, area);
    } else if layer == own_layer {
        let standing = area.cells(PIECE).points().filter(|&piece| cell.pieces & Cell::bit(piece) != 0);
        for piece in standing {
            emit(info.sprite, Rect::square(piece * PIECE, PIECE));
        }
    }
}
