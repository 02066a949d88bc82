//! Grids written as arrays, in JSON or in a fragment of JavaScript, Python or the like.
//!
//! Pasted code is seldom a whole program, so this follows only brackets and braces. JSON is a whole
//! document, so an array in it is a grid only where the document plainly means it as the map.

use super::arrays::{self, StatedSize};
use super::draft::{CellSize, Draft, Numbers, Tally};
use super::grid::{self, Row};
use super::messages::{fault, left_out};
use super::{Cell, limits, names};
use anyhow::Result;
use std::collections::BTreeSet;
use tankyard_runtime::Terrain;

/// The words that a map's key has in it.
const MAP_WORDS: &[&str] = &[
    "map", "tilemap", "level", "stage", "board", "grid", "tile", "terrain", "field", "layout", "maze", "arena", "row",
    "cell", "quarter", "world", "wall",
];
/// The words in the key of a list whose grids are parts of one map.
const LAYER_WORDS: &[&str] = &["layer", "chunk"];
/// The keys under which a file gives its numbers meanings of its own.
const LEGEND_KEYS: &[&str] = &["legend", "tileset", "tilesets", "tiletypes", "tile_types"];

/// An array or an object.
#[derive(Default)]
struct Block<'a> {
    /// Its bracket or brace.
    start: &'a str,
    /// The key or variable before it.
    name: &'a str,
    is_array: bool,
    /// How many grids and unread keys had been found when it opened.
    grids_before: usize,
    unread_before: usize,

    /// An array's plain values, how many of them are strings, and the arrays in it.
    values: Vec<&'a str>,
    strings: usize,
    rows: Vec<Row<'a>>,
    /// Whether an array holds objects or grids, and so is neither a row nor a grid.
    mixed: bool,

    /// An object's flat arrays. They are read when it closes, since its size may come after them.
    flat: Vec<Block<'a>>,
    size: StatedSize,
}

struct Grid<'a> {
    start: &'a str,
    /// Its own name, or else that of the nearest block round it.
    name: &'a str,
    draft: Draft,
}

struct Scanner<'a> {
    text: &'a str,
    is_json: bool,
    /// The blocks that are not yet closed.
    open: Vec<Block<'a>>,
    grids: Vec<Grid<'a>>,
    /// The keys of what holds no grid.
    unread: Vec<&'a str>,
    /// Whether an object inside another block holds no grid.
    has_other_objects: bool,
    has_legend: bool,
    values: usize,
    tally: Tally,
}

/// Every grid in `text`, which may be none.
pub fn read(text: &str) -> Result<Vec<Draft>> {
    let mut scanner = Scanner {
        text,
        is_json: text.trim_start().starts_with(['{', '[']),
        open: Vec::new(),
        grids: Vec::new(),
        unread: Vec::new(),
        has_other_objects: false,
        has_legend: false,
        values: 0,
        tally: Tally::default(),
    };
    let (mut rest, mut last, mut before_last) = (text, "", "");
    while let Some(token) = arrays::next_token(&mut rest) {
        let name = if matches!(last, ":" | "=") { before_last.trim_matches(['"', '\'']) } else { "" };
        scanner.take(token, name, last)?;
        (before_last, last) = (last, token);
    }
    scanner.finish()
}

fn has_any_word(name: &str, known: &[&str]) -> bool {
    names::words(&names::shortened(name)).iter().any(|word| known.contains(&word.trim_suffix('s')))
}

impl<'a> Scanner<'a> {
    /// `name` is the key or variable whose value `token` starts, if any.
    fn take(&mut self, token: &'a str, name: &'a str, last: &str) -> Result<()> {
        self.has_legend |= !name.is_empty() && LEGEND_KEYS.iter().any(|key| key.eq_ignore_ascii_case(name));
        match (token, self.open.last_mut()) {
            ("[" | "{", _) => {
                let (grids_before, unread_before) = (self.grids.len(), self.unread.len());
                let is_array = token == "[";
                self.open.push(Block { start: token, name, is_array, grids_before, unread_before, ..Block::default() });
                limits::check_depth(self.open.len())?;
            }
            (_, None) => {}
            ("]", Some(Block { is_array: true, .. })) | ("}", Some(Block { is_array: false, .. })) => self.close()?,
            (_, Some(object @ Block { is_array: false, .. })) => {
                if last == ":" && !object.size.note(name, token) {
                    self.note_unread(name);
                }
            }
            ("}" | ":" | "(" | ")", Some(array)) => array.mixed = true,
            (_, Some(array)) if array.mixed => {}
            (",", _) if !matches!(last, "," | "[") => {}
            (_, Some(array)) => {
                let quotes = ['"', '\'', '`'];
                let string = token.strip_circumfix(quotes, quotes);
                array.strings += usize::from(string.is_some());
                // A comma that follows no value stands for a blank one.
                array.values.push(if token == "," { &token[..0] } else { string.unwrap_or(token) });
                self.values += 1;
                limits::check(array.values.len(), limits::SIDE * limits::SIDE, "values in one array")?;
                limits::check(self.values, limits::CELLS, "cells")?;
            }
        }
        Ok(())
    }

    fn note_unread(&mut self, name: &'a str) {
        if !name.is_empty() && self.unread.len() < limits::KINDS {
            self.unread.push(name);
        }
    }

    fn close(&mut self) -> Result<()> {
        let Some(mut block) = self.open.pop() else { return Ok(()) };
        let is_list = block.is_array && block.rows.is_empty() && !block.mixed;
        let mut rows = std::mem::take(&mut block.rows);
        if is_list && block.strings == block.values.len() && arrays::is_text_grid(&block.values) {
            rows = block.values.iter().map(|line| Row::of_characters(line)).collect::<Result<_>>()?;
            self.values += rows.iter().map(|row| row.cells.len()).sum::<usize>();
        } else if is_list {
            match self.open.last_mut() {
                Some(parent) if parent.is_array && !parent.mixed => {
                    parent.rows.push(Row::new(block.start, block.values.into_iter())?);
                    return limits::check_grid(parent.rows[0].cells.len(), parent.rows.len());
                }
                Some(parent) if !parent.is_array && block.values.len() >= Terrain::MIN_SIDE.pow(2) => {
                    parent.flat.push(block);
                    return Ok(());
                }
                _ => rows = arrays::flat_rows(self.text, &block.values, StatedSize::default()),
            }
        } else if block.mixed {
            rows.clear();
        } else if let Some(stray) = block.values.first() {
            return Err(fault(self.text, stray, "this stands between the rows, and is not one"));
        }

        let flat = std::mem::take(&mut block.flat);
        self.open.push(block);
        for array in flat {
            let rows = arrays::flat_rows(self.text, &array.values, self.open[self.open.len() - 1].size);
            self.open.push(Block { grids_before: self.grids.len(), unread_before: self.unread.len(), ..array });
            self.end(&rows)?;
        }
        self.end(&rows)
    }

    /// Ends the innermost open block, which holds `rows`.
    fn end(&mut self, rows: &[Row<'a>]) -> Result<()> {
        let Some(block) = self.open.pop() else { return Ok(()) };
        if let Some(parent) = self.open.last_mut() {
            parent.mixed = true;
        }
        if grid::commonest(rows.iter().map(|row| row.cells.len())).min(rows.len()) >= Terrain::MIN_SIDE {
            return self.add_grid(&block, rows);
        }
        if self.grids.len() == block.grids_before {
            self.has_other_objects |= !block.is_array && !self.open.is_empty();
            if !block.name.is_empty() {
                self.unread.truncate(block.unread_before);
                self.note_unread(block.name);
            }
        }
        Ok(())
    }

    fn add_grid(&mut self, block: &Block<'a>, rows: &[Row<'a>]) -> Result<()> {
        if let Some(layers) = self.open.iter().find(|outer| has_any_word(outer.name, LAYER_WORDS)) {
            let name = names::shortened(layers.name);
            let message =
                format!("`{name}` holds layers in a format that is not read: only Tiled's, LDtk's and Ogmo 3's are");
            return Err(fault(self.text, layers.start, message));
        }
        let mut draft = grid::draft(self.text, rows, self.grids.is_empty())?;
        self.tally.add(&draft)?;
        // This is what `tankyard info --json` prints.
        if block.name == "quarters" {
            draft.cell = CellSize::Stated(Cell::Quarter);
        }
        let name = self.open.iter().chain([block]).map(|block| block.name).rfind(|name| !name.is_empty());
        self.grids.push(Grid { start: block.start, name: name.unwrap_or_default(), draft });
        Ok(())
    }

    fn finish(mut self) -> Result<Vec<Draft>> {
        if let Some(array) = self.open.iter().rfind(|block| block.is_array) {
            return Err(fault(self.text, array.start, "this `[` is never closed"));
        }
        while !self.open.is_empty() {
            self.close()?;
        }
        let Self { text, mut grids, mut unread, .. } = self;
        grids.sort_by_key(|grid| text.substr_range(grid.start).map(|range| range.start));
        if self.is_json && self.has_other_objects {
            let is_other = |grid: &mut Grid| !grid.name.is_empty() && !has_any_word(grid.name, MAP_WORDS);
            let others: Vec<_> = grids.extract_if(.., is_other).collect();
            if let (Some(other), true) = (others.first(), grids.is_empty()) {
                let name = names::shortened(other.name);
                let message = format!(
                    "this JSON is in no known format, so its `{name}` may not be a map; if it is, rename it to `map`"
                );
                return Err(fault(text, other.start, message));
            }
            unread.extend(others.iter().map(|other| other.name));
        }

        let mut drafts: Vec<_> = grids.into_iter().map(|grid| grid.draft).collect();
        for draft in drafts.iter_mut().filter(|draft| self.has_legend && draft.numbers == Numbers::Own) {
            draft.numbers = Numbers::Foreign;
        }
        if let Some(first) = drafts.first_mut() {
            let unread = BTreeSet::from_iter(unread).into_iter().map(|name| format!("`{}`", names::shortened(name)));
            first.warnings.extend(left_out("all but the terrain", unread));
        }
        Ok(drafts)
    }
}
