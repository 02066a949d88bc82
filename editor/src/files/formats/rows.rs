//! Terrain as rows of cells, for the writers.

use super::Cell;
use tankyard_runtime::{Point, Rect, Terrain, Tile};

/// The largest cell that loses nothing of `terrain`.
pub fn finest_cell(terrain: &Terrain) -> Cell {
    if split_tiles(terrain).next().is_some() { Cell::Quarter } else { Cell::Tile }
}

/// The tiles whose quarters differ.
pub fn split_tiles(terrain: &Terrain) -> impl Iterator<Item = Point> {
    terrain.bounds().cells(2).points().filter(|tile| {
        let quarters = terrain.quarters(tile.x as usize, tile.y as usize);
        quarters != [quarters[0]; 4]
    })
}

/// The tile that stands for the cell `at`. A split tile becomes its commonest quarter, and grass loses a tie.
pub fn tile_at(terrain: &Terrain, cell: Cell, at: Point) -> Tile {
    if cell == Cell::Quarter {
        return terrain.get(at).unwrap_or(Tile::Grass);
    }
    let quarters = terrain.quarters(at.x as usize, at.y as usize);
    let weight = |tile: &Tile| (quarters.iter().filter(|other| *other == tile).count(), *tile);
    if quarters == [quarters[0]; 4] {
        quarters[0]
    } else {
        quarters.into_iter().max_by_key(weight).unwrap_or(Tile::Grass)
    }
}

/// Each row of cells as text, with `between` between what `show` adds for each.
pub fn rows(terrain: &Terrain, cell: Cell, between: &str, show: impl Fn(&mut String, Point, Tile)) -> Vec<String> {
    let Rect { w, h, .. } = terrain.bounds().cells(cell.side());
    let row = |y| {
        let mut row = String::new();
        for at in Rect::new(0, y, w, 1).points() {
            row += if at.x > 0 { between } else { "" };
            show(&mut row, at, tile_at(terrain, cell, at));
        }
        row
    };
    (0..h).map(row).collect()
}

pub fn symbol_rows(terrain: &Terrain, cell: Cell, between: &str) -> Vec<String> {
    rows(terrain, cell, between, |row, _, tile| row.push(tile.info().symbol))
}
