//! Rows of numbers, characters or names, wherever they were written.

use super::draft::{CellSize, Draft, Numbers};
use super::kind::{Kind, Palette};
use super::messages::fault;
use super::{Cell, Meaning, classic, limits, names};
use crate::base::words::counted;
use anyhow::{Result, ensure};
use std::collections::BTreeMap;
use tankyard_runtime::{ParseError, Tile};

/// The part of a Tiled gid that is not flip or rotation flags.
pub const GID_MASK: u32 = 0x0fff_ffff;

/// A legend's id for an empty cell.
pub const BLANK: &str = "blank";
/// A legend's id for a cell that is a space.
pub const SPACE: &str = "space";

/// One row. Its text is a slice of the file's, from which an error gets its line and column.
#[derive(Clone, Debug)]
pub struct Row<'a> {
    /// Its line, or the bracket that opens it.
    pub start: &'a str,
    pub cells: Vec<&'a str>,
}

impl<'a> Row<'a> {
    /// A row with a cell for each character of `line`.
    pub fn of_characters(line: &'a str) -> Result<Self> {
        Self::new(line, line.split_inclusive(|_| true))
    }

    pub fn new(start: &'a str, mut cells: impl Iterator<Item = &'a str>) -> Result<Self> {
        // Beyond the widest grid and a margin, only a spreadsheet's empty columns may follow.
        let kept: Vec<_> = cells.by_ref().take(2 * limits::SIDE).collect();
        let beyond = cells.zip(kept.len() + 1..).filter(|(cell, _)| !is_blank(cell)).last();
        beyond.map(|(_, width)| limits::check_grid(width, 1)).transpose()?;
        Ok(Self { start, cells: kept })
    }

    /// The cells that are not blank.
    pub fn filled(&self) -> impl Iterator<Item = &'a str> {
        self.cells.iter().copied().filter(|cell| !is_blank(cell))
    }
}

pub fn is_blank(cell: &str) -> bool {
    cell.chars().all(char::is_whitespace)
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
    for length in lengths {
        *counts.entry(length).or_insert(0) += 1;
    }
    counts.into_iter().max_by_key(|&(_, count)| count).map_or(0, |(length, _)| length)
}

/// The id of a cell's text, and the meaning that it has in any game.
pub fn kind(cell: &str) -> Kind {
    if let Some(number) = number(cell) {
        // Tiled's CSV export prints a flipped tile with its flags, as a signed number.
        let flagged = (i64::from(i32::MIN)..-(1 << 27)).contains(&number) || (1 << 28..1 << 32).contains(&number);
        let id = if flagged { i64::from(number as u32 & GID_MASK) } else { number };
        let aliases = Vec::from_iter(flagged.then(|| number.to_string()));
        let meaning = matches!(id, 0 | -1).then_some(Meaning::Tile(Tile::Grass));
        return Kind { id: id.to_string(), aliases, meaning, ..Kind::default() };
    }
    let symbol = cell.parse().ok().and_then(Tile::from_symbol).map(Meaning::Tile);
    // These cells cannot be typed in a legend, so they have names.
    let (id, alias) = match cell {
        "" => (BLANK, Some(SPACE)),
        "," => ("comma", None),
        _ if is_blank(cell) => (SPACE, Some(BLANK)),
        _ => (cell, None),
    };
    Kind {
        id: names::shortened(id),
        aliases: Vec::from_iter(alias.map(str::to_owned)),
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

    let is_classic = (width, rows.len()) == (classic::SIDE, classic::SIDE);
    let holds = |wanted| firsts.iter().any(|cell| number(cell) == Some(wanted));
    if holds(-1) && holds(0) {
        draft.numbers = Numbers::FromZero;
        for kind in draft.kinds.iter_mut().filter(|kind| kind.id == "0") {
            kind.meaning = None;
        }
    } else if !is_classic {
        draft.numbers = Numbers::Own;
    }
    if holds(-1) && !holds(0) && draft.kinds.iter().any(|kind| kind.id == "0") {
        draft
            .warnings
            .push("it holds Tiled's tile 0, flipped; like -1, that is grass unless a legend names 0".to_owned());
    }

    let unknown = draft.kinds.iter_mut().zip(&firsts).filter(|(kind, _)| kind.meaning.is_none());
    for (kind, first) in unknown.take(if place { MOST_PLACED } else { 0 }) {
        if let Some(range) = text.substr_range(first) {
            let ParseError { line, column, .. } = ParseError::at(text, range.start, "");
            kind.label = format!("first at line {line}, column {column}");
        }
    }

    // Games of the classic size disagree on their numbers, but share their characters.
    if is_classic && firsts.iter().all(|cell| cell.chars().count() == 1 && number(cell).is_none()) {
        draft.cell = CellSize::Usual(Cell::Quarter);
    }
    Ok(draft)
}
