//! A clip as text rows, which survive a chat message:
//!
//! ```text
//! .##.
//! .~~_
//! player 0 0.5 up
//! ```
//!
//! A character is a tile, or a quarter after a first line `quarters`; `_` is a hole.

use super::Clip;
use tankyard_runtime::{Facing, Map, Point, Rect, Spawn, SpawnKind, Terrain, Tile};

const HOLE: char = '_';
/// Bare rows of this width and height are a classic stage, which the importer reads.
const CLASSIC_SIDE: usize = 26;

impl Clip {
    pub fn to_text(&self) -> String {
        let bounds = self.bounds();
        let whole =
            |tile: Point| Rect::square(tile * 2, 2).points().all(|quarter| self.get(quarter) == self.get(tile * 2));
        let in_tiles = bounds.w % 2 == 0 && bounds.h % 2 == 0 && bounds.cells(2).points().all(whole);
        let cell = if in_tiles { 2 } else { 1 };
        let grid = bounds.cells(cell);
        let mut text = match (in_tiles, (grid.w as usize, grid.h as usize)) {
            (false, _) => "quarters\n",
            (true, (CLASSIC_SIDE, CLASSIC_SIDE)) => "tiles\n",
            (true, _) => "",
        }
        .to_owned();
        for y in 0..grid.h {
            text.extend((0..grid.w).map(|x| self.get(Point::new(x, y) * cell).map_or(HOLE, |tile| tile.info().symbol)));
            text.push('\n');
        }
        for (_, spawn) in &self.spawns {
            let (x, y) = spawn.tiles();
            text += &format!("{} {x} {y} {}\n", spawn.kind.name(), spawn.facing.name());
        }
        text
    }

    /// Reads what [`Clip::to_text`] wrote, also in a code fence, indented, or quoted as in a map file.
    pub fn from_text(text: &str) -> Option<Self> {
        let lines = text
            .lines()
            .map(|line| line.trim_matches(|c: char| c.is_whitespace() || matches!(c, '"' | ',' | '\u{feff}')));
        let mut lines = lines.filter(|line| !line.is_empty() && !line.starts_with("```")).peekable();
        let unit = lines.next_if(|line| ["quarters", "tiles"].iter().any(|unit| unit.eq_ignore_ascii_case(line)));
        let cell = if unit.is_some_and(|unit| unit.eq_ignore_ascii_case("quarters")) { 1 } else { 2 };
        let is_row = |line: &&str| line.chars().all(|c| c == HOLE || Tile::from_symbol(c).is_some());
        let rows: Vec<_> = std::iter::from_fn(|| lines.next_if(is_row)).collect();

        let (width, height) = (rows.first()?.len(), rows.len());
        let classic = unit.is_none() && (width, height) == (CLASSIC_SIDE, CLASSIC_SIDE);
        if classic || rows.iter().any(|row| row.len() != width) || width.max(height) * cell > 2 * Terrain::MAX_SIDE {
            return None;
        }
        let bounds = Rect::new(0, 0, (width * cell) as i32, (height * cell) as i32);
        let tile_at = |quarter: Point| {
            Tile::from_symbol(rows[quarter.y as usize / cell].as_bytes()[quarter.x as usize / cell].into())
        };
        let spawns = lines.map(|line| Some((None, spawn(line).filter(|spawn| bounds.encloses(spawn.area()))?)));
        let spawns = spawns.take(Map::MAX_SPAWNS).collect::<Option<_>>()?;
        Some(Self { size: Point::new(bounds.w, bounds.h), cells: bounds.points().map(tile_at).collect(), spawns })
    }
}

fn spawn(line: &str) -> Option<Spawn> {
    let [kind, x, y, facing] = line.split_whitespace().collect::<Vec<_>>()[..] else { return None };
    let quarter = |tiles: &str| {
        tiles.parse::<f32>().ok().map(|tiles| tiles * 2.0).filter(|at| at.fract() == 0.0 && at.abs() < 1e6)
    };
    Some(Spawn {
        kind: *SpawnKind::ALL.iter().find(|known| known.name().eq_ignore_ascii_case(kind))?,
        at: Point::new(quarter(x)? as i32, quarter(y)? as i32),
        facing: Facing::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(facing))?,
    })
}
