//! How large an imported file may be. Each limit is tested before the memory for it is taken.

use anyhow::{Result, ensure};
use tankyard_runtime::Terrain;

/// One file: a map, a tileset, a template or a picture.
pub const FILE_BYTES: usize = 32 << 20;
/// All the tilesets, templates and levels that one file names.
pub const LINKED_BYTES: usize = 128 << 20;
/// The elements and attributes of a Tiled map and of the files that it names, apart from cells.
pub const PARTS: usize = 400_000;
/// Objects in one map.
pub const OBJECTS: usize = 16_384;
/// The corners of all the shapes in one map. An ellipse counts as 100.
pub const POINTS: usize = 2_000_000;
/// How far from the origin an infinite map may lie, in cells.
pub const REACH: usize = 10_000_000;
/// The width or height of a grid, in cells: the largest map, at a quarter a cell.
pub const SIDE: usize = Terrain::MAX_SIDE * 2;
/// Cells in all the layers and levels of one file.
pub const CELLS: usize = 32 * SIDE * SIDE;
/// Quarters that the tiles and objects of one file cover, each time that they are covered.
pub const PAINT: usize = 16 * CELLS;
/// Different tile ids in one map.
pub const KINDS: usize = 8192;
/// Maps in one file.
pub const LEVELS: usize = 1024;
/// Arrays, objects or elements inside one another.
const NESTING: usize = 64;

/// Refuses a `count` of `what` that is over `limit`.
pub fn check(count: usize, limit: usize, what: &str) -> Result<()> {
    ensure!(count <= limit, "it is over the limit of {limit} {what}");
    Ok(())
}

pub fn check_depth(depth: usize) -> Result<()> {
    check(depth, NESTING, "levels of nesting")
}

/// Refuses a grid that no map can hold.
pub fn check_grid(width: usize, height: usize) -> Result<()> {
    let tiles = Terrain::MAX_SIDE;
    ensure!(
        width <= SIDE && height <= SIDE,
        "the map is {width}x{height} cells, over the limit of {tiles}x{tiles} tiles ({SIDE}x{SIDE} quarters)"
    );
    Ok(())
}
