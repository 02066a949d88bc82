//! Rows of numbers, characters or names, wherever they were written.

use super::draft::{CLASSIC_SIDE, CellSize, Draft, Kind, Palette};
use super::{Cell, Meaning, fault, limits, names, offset};
use crate::base::words::counted;
use anyhow::{Result, ensure};
use std::collections::BTreeMap;
use tankyard_runtime::{ParseError, Tile};

/// The part of a Tiled gid that is not flip or rotation flags.
pub const GID_MASK: u32 = 0x0fff_ffff;

/// One row. Everything in it is a slice of the file's text, and so knows its own place.
#[derive(Clone, Debug)]
pub struct Row<'a> {
    pub start: &'a str,
    pub cells: Vec<&'a str>,
}

impl<'a> Row<'a> {
    /// A row with a cell for each character of `line`.
    pub fn of_characters(line: &'a str) -> Result<Self> {
        Self::new(line, line.split_inclusive(|_| true))
    }

    pub fn new(start: &'a str, cells: impl Iterator<Item = &'a str>) -> Result<Self> {
        let mut cells = cells;
        // Beyond the widest grid and a margin, only a spreadsheet's empty columns may follow.
        let kept: Vec<_> = cells.by_ref().take(2 * limits::SIDE).collect();
        let beyond = cells.zip(kept.len() + 1..).filter(|(cell, _)| !cell.trim().is_empty()).last();
        beyond.map(|(_, width)| limits::check_grid(width, 1)).transpose()?;
        Ok(Self { start, cells: kept })
    }
}

/// The whole number in `2`, `2.0`, `2,00` or `2E+00`.
pub fn number(cell: &str) -> Option<i64> {
    /// Up to here a float holds every whole number.
    const EXACT: f64 = 9e15;
    if let Ok(whole) = cell.parse() {
        return Some(whole);
    }
    // In `1,000` the comma may as well part thousands.
    let grouped = cell.split_once(',').is_some_and(|(_, digits)| digits.len() == 3);
    let real: f64 = cell.replace(',', ".").replace('\u{2212}', "-").parse().ok()?;
    (!grouped && real.fract() == 0.0 && real.abs() < EXACT).then_some(real as i64)
}

/// The commonest of `lengths`, so that a faulty first row is blamed and not the second.
pub fn commonest(lengths: impl Iterator<Item = usize>) -> usize {
    let mut counts = BTreeMap::new();
    lengths.for_each(|length| *counts.entry(length).or_insert(0) += 1);
    counts.into_iter().max_by_key(|&(_, count)| count).map_or(0, |(length, _)| length)
}

/// The id and usual meaning of a cell's text.
pub fn kind(cell: &str) -> Kind {
    if let Some(number) = number(cell) {
        // Tiled's CSV export prints a flipped tile with its flags, as a signed number.
        let flagged = (i64::from(i32::MIN)..-(1 << 27)).contains(&number) || (1 << 28..1 << 32).contains(&number);
        let id = if flagged { i64::from(number as u32 & GID_MASK) } else { number };
        let tile = usize::try_from(if id == -1 { 0 } else { id }).ok().and_then(|index| Tile::ALL.get(index));
        let (alias, meaning) = (flagged.then(|| number.to_string()), tile.copied().map(Meaning::Tile));
        return Kind { id: id.to_string(), alias, meaning, by_number: id > 0 && tile.is_some(), ..Kind::default() };
    }
    let symbol = cell.parse().ok().and_then(Tile::from_symbol).map(Meaning::Tile);
    // These could not be typed in a legend.
    let id = match cell {
        "" => "blank",
        "," => "comma",
        _ if cell.trim().is_empty() => "space",
        _ => cell,
    };
    Kind {
        id: names::shortened(id),
        meaning: symbol.or_else(|| names::meaning(cell)),
        seat: names::seat(cell),
        ..Kind::default()
    }
}

/// The width of `rows`, which must all have it.
pub fn width(text: &str, rows: &[Row]) -> Result<usize> {
    let width = commonest(rows.iter().map(|row| row.cells.len()));
    ensure!(width > 0, "it holds no map");
    limits::check_grid(width, rows.len())?;
    if let Some(row) = rows.iter().find(|row| row.cells.len() != width) {
        let how = if row.cells.len() < width { "short" } else { "long" };
        let has = counted(row.cells.len(), "cell");
        return Err(fault(
            text,
            row.start,
            format!("this row is too {how}: it has {has}, and the others have {width}"),
        ));
    }
    Ok(width)
}

/// The draft of `rows`, which are slices of `text`. With `place`, an unknown id says where it first occurs.
pub fn draft(text: &str, rows: &[Row], place: bool) -> Result<Draft> {
    /// Finding a place reads the text up to it, so only this many ids get one.
    const MOST_PLACED: usize = 32;
    let width = width(text, rows)?;
    let mut palette = Palette::new();
    let mut firsts = Vec::new();
    let cells = rows.iter().flat_map(|row| &row.cells).map(|&cell| {
        palette.index(cell, || {
            firsts.push(cell);
            kind(cell)
        })
    });
    let cells = cells.collect::<Result<_>>()?;
    let mut draft = Draft::flat(width, cells, palette.kinds)?;

    let unknown = draft.kinds.iter_mut().zip(&firsts).filter(|(kind, _)| kind.meaning.is_none());
    for (kind, first) in unknown.take(if place { MOST_PLACED } else { 0 }) {
        let ParseError { line, column, .. } = ParseError::at(text, offset(text, first), "");
        kind.label = format!("first at line {line}, column {column}");
    }
    if (width, rows.len()) == (CLASSIC_SIDE, CLASSIC_SIDE) {
        // Games of this size disagree on their numbers, but share their characters.
        for kind in draft.kinds.iter_mut().filter(|kind| kind.by_number) {
            (kind.meaning, kind.by_number) = (None, false);
        }
        if firsts.iter().all(|cell| cell.chars().count() == 1 && number(cell).is_none()) {
            draft.cell = CellSize::Usual(Cell::Quarter);
        }
    }
    Ok(draft)
}
