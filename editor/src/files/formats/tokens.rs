//! JSON with a token for each tile, such as `Bf` for a whole brick, and a list of `bots`.

use super::draft::{CellSize, Draft};
use super::grid::{self, Row};
use super::kind::{EMPTY, Kind, Palette};
use super::{Cell, Meaning, json, names, properties};
use crate::base::words::counted;
use anyhow::{Context, Result};
use serde::Deserialize;
use serde::de::IgnoredAny;
use std::collections::BTreeMap;
use tankyard_runtime::{SpawnKind, Terrain, Tile};

/// Far more than the largest map needs.
const MOST_BYTES: usize = 2 << 20;

#[derive(Deserialize)]
struct File<'a> {
    #[serde(default, alias = "Name", alias = "NAME")]
    name: serde_json::Value,
    #[serde(borrow, alias = "Map", alias = "MAP")]
    map: Vec<&'a str>,
    #[serde(default, alias = "Bots", alias = "BOTS")]
    bots: Option<Vec<String>>,
}

/// The draft of `text`, or `None` if it is JSON of another kind.
pub fn read(text: &str) -> Result<Option<Draft>> {
    if text.len() > MOST_BYTES {
        return Ok(None);
    }
    let file: File = match json::parse(text) {
        Ok(file) => file,
        // With these keys it is a token file, unless its map is of numbers.
        Err(error)
            if text.contains("\"bots\"")
                && text.contains("\"map\"")
                && text.matches('[').count() < Terrain::MIN_SIDE =>
        {
            return Err(error);
        }
        Err(_) => return Ok(None),
    };
    let rows = file.map.iter().filter(|row| !row.trim().is_empty()).map(|row| Row::new(row, row.split_whitespace()));
    let rows = rows.collect::<Result<Vec<_>>>()?;
    let cells = || rows.iter().flat_map(|row| &row.cells);
    let known = cells().filter(|token| quarters(token).is_some()).count();
    if 2 * known <= cells().count() || cells().count() < Terrain::MIN_SIDE * rows.len() {
        return Ok(None);
    }

    let width = 2 * grid::width(text, &rows)?;
    let mut cells = vec![EMPTY; width * 2 * rows.len()];
    let mut palette = Palette::new();
    let mut broken = 0;
    for (y, row) in rows.iter().enumerate() {
        for (x, &token) in row.cells.iter().enumerate() {
            let quarters = quarters(token);
            for corner in 0..4 {
                let pieces = quarters.map_or(0xf, |(_, pieces)| pieces[corner]);
                broken += usize::from(!matches!(pieces, 0 | 0xf));
                let kind = || Kind {
                    id: names::shortened(token),
                    meaning: quarters.map(|(meaning, _)| meaning),
                    ..Kind::default()
                };
                if pieces != 0 {
                    cells[(2 * y + corner / 2) * width + 2 * x + corner % 2] = palette.index(token, kind)?;
                }
            }
        }
    }
    let mut draft = Draft { cell: CellSize::Stated(Cell::Quarter), ..Draft::flat(width, cells, palette.kinds)? };
    draft.details.name =
        file.name.as_str().map(str::to_owned).or(file.name.as_number().map(ToString::to_string)).unwrap_or_default();
    draft.details.waves = properties::waves(file.bots.iter().flatten().map(String::as_str)).context("`bots`")?;
    if broken > 0 {
        draft.warnings.push(format!("filled {} of which only some pieces stand", counted(broken, "quarter")));
    }
    let keys: BTreeMap<String, IgnoredAny> = json::parse(text)?;
    let is_read = |key: &String| ["name", "map", "bots"].iter().any(|read| read.eq_ignore_ascii_case(key));
    let unread = keys.keys().filter(|key| !is_read(key)).map(|key| format!("`{}`", names::shortened(key)));
    draft.warn_left_out("properties of the map", unread);
    Ok(Some(draft))
}

/// What `token` is, and for each quarter a mask of its four pieces.
fn quarters(token: &str) -> Option<(Meaning, [u8; 4])> {
    let whole = |tile| Some((Meaning::Tile(tile), [0xf; 4]));
    let (letter, mask) = token.split_at_checked(1)?;
    let wall = match (letter.to_ascii_uppercase().as_str(), mask) {
        ("X", "") => return whole(Tile::Grass),
        ("R", "") => return whole(Tile::Water),
        ("S", "") => return whole(Tile::Ice),
        ("F", "") => return whole(Tile::Forest),
        ("E", "" | "E" | "e") => return Some((Meaning::Spawn(SpawnKind::Base), [0xf; 4])),
        ("B", _) => Tile::Brick,
        ("T", _) => Tile::Steel,
        _ => return None,
    };
    let digits: Vec<_> = mask.chars().map(|digit| Some(digit.to_digit(16)? as u8)).collect::<Option<_>>()?;
    let pieces = match digits[..] {
        [mask] => [0, 1, 2, 3].map(|corner| (mask >> corner & 1) * 0xf),
        _ => digits.try_into().ok()?,
    };
    Some((Meaning::Tile(wall), pieces))
}
