//! What a cel holds: pixels, or tiles that are looked up in a tileset.

use super::chunks::dword;
use crate::graphics::atlas::decode::limits::MAX_PIXELS;
use anyhow::{Context, Result, bail, ensure};
use aseprite_loader::binary::chunks::tileset::{TilesetChunk, TilesetFlags};
use std::cell::OnceCell;
use zlib_rs::{InflateConfig, ReturnCode};

/// Rows of pixels or of tile numbers. Compressed ones are inflated when they are first drawn.
pub struct Grid<'a> {
    pub width: usize,
    pub height: usize,
    /// Bytes in one pixel or tile number.
    pub cell_bytes: usize,
    stored: &'a [u8],
    is_compressed: bool,
    inflated: OnceCell<Vec<u8>>,
}

impl<'a> Grid<'a> {
    pub fn new((width, height): (u64, u64), cell_bytes: usize, stored: &'a [u8], is_compressed: bool) -> Result<Self> {
        ensure!(width * height <= MAX_PIXELS, "it is {width}x{height}, over the limit of {MAX_PIXELS} pixels");
        let (width, height) = (width as usize, height as usize);
        Ok(Self { width, height, cell_bytes, stored, is_compressed, inflated: OnceCell::new() })
    }

    pub fn bytes(&self) -> Result<&[u8]> {
        let length = self.width * self.height * self.cell_bytes;
        if !self.is_compressed || length == 0 {
            return self.stored.get(..length).context("its pixels are cut short");
        }
        if let Some(bytes) = self.inflated.get() {
            return Ok(bytes);
        }
        let mut bytes = vec![0; length];
        let (filled, code) = zlib_rs::decompress_slice(&mut bytes, self.stored, InflateConfig::default());
        // Aseprite, too, ignores pixels beyond the last row.
        let is_whole = filled.len() == length && matches!(code, ReturnCode::Ok | ReturnCode::BufError);
        ensure!(is_whole, "its pixels are damaged");
        Ok(self.inflated.get_or_init(|| bytes))
    }
}

pub enum Content<'a> {
    Pixels(Grid<'a>),
    Tiles(Grid<'a>, TileMasks),
}

/// Which bits of a tile number mean what.
pub struct TileMasks {
    index: u32,
    mirror_x: u32,
    mirror_y: u32,
    swap_axes: u32,
}

/// One cell of a tilemap. Its axes are swapped first, and then it is mirrored.
pub struct Tile {
    pub index: usize,
    pub mirror_x: bool,
    pub mirror_y: bool,
    pub swap_axes: bool,
}

impl TileMasks {
    /// Reads them from a tilemap's cel chunk, because the library mixes up X and Y.
    pub fn read(cel_chunk: &[u8]) -> Result<Self> {
        let [index, mirror_x, mirror_y, swap_axes] = [22, 26, 30, 34].map(|at| dword(cel_chunk, at));
        Ok(Self { index: index?, mirror_x: mirror_x?, mirror_y: mirror_y?, swap_axes: swap_axes? })
    }

    /// The tile that `cell`, a number of one, two or four bytes, stands for.
    pub fn tile(&self, cell: &[u8]) -> Tile {
        let number = cell.iter().rev().fold(0, |number, &byte| number << 8 | u32::from(byte));
        Tile {
            index: (number & self.index).unbounded_shr(self.index.trailing_zeros()) as usize,
            mirror_x: number & self.mirror_x != 0,
            mirror_y: number & self.mirror_y != 0,
            swap_axes: number & self.swap_axes != 0,
        }
    }
}

pub struct Tileset<'a> {
    pub tile_width: usize,
    pub tile_height: usize,
    /// Early files have a real tile at index 0, and mark an empty cell with an index past the last tile.
    pub first_is_empty: bool,
    /// The tiles, one below another.
    pub strip: Grid<'a>,
}

impl<'a> Tileset<'a> {
    pub fn new(chunk: &TilesetChunk<'a>, pixel_bytes: usize) -> Result<Self> {
        let Some(tiles) = &chunk.tiles else { bail!("the tiles of the tileset {:?} are not in this file", chunk.name) };
        ensure!(chunk.width.min(chunk.height) > 0, "the tiles of the tileset {:?} have no size", chunk.name);
        let size = (chunk.width.into(), u64::from(chunk.height) * u64::from(chunk.number_of_tiles));
        Ok(Self {
            tile_width: chunk.width.into(),
            tile_height: chunk.height.into(),
            first_is_empty: chunk.flags.contains(TilesetFlags::TILE_0_EMPTY),
            strip: Grid::new(size, pixel_bytes, tiles.data, true).context("its tileset")?,
        })
    }
}
