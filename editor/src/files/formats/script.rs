//! Grids written as arrays, in JSON or in a fragment of JavaScript, Python or the like.
//!
//! Pasted code is seldom a whole program, so this looks for brackets and passes over the rest.

use super::draft::{CellSize, Draft};
use super::grid::{self, Row};
use super::{Cell, fault, limits, listed, offset};
use anyhow::{Result, bail};
use tankyard_runtime::Terrain;

/// An array that is still open.
#[derive(Default)]
struct Array<'a> {
    start: &'a str,
    /// The key or variable before it.
    name: &'a str,
    values: Vec<&'a str>,
    strings: usize,
    rows: Vec<Row<'a>>,
    /// Whether it holds objects or grids, and so is neither a row nor a grid.
    mixed: bool,
}

struct Scanner<'a> {
    text: &'a str,
    open: Vec<Array<'a>>,
    drafts: Vec<Draft>,
    /// The names of lists that are no grids.
    others: Vec<&'a str>,
    values: usize,
    tally: limits::Tally,
}

/// Every grid in `text`.
pub fn read(text: &str) -> Result<Vec<Draft>> {
    let mut scanner = Scanner {
        text,
        open: Vec::new(),
        drafts: Vec::new(),
        others: Vec::new(),
        values: 0,
        tally: limits::Tally::default(),
    };
    let (mut rest, mut last, mut before_last) = (text, "", "");
    while let Some(token) = next_token(&mut rest) {
        let name = if matches!(last, ":" | "=") { before_last.trim_matches(['"', '\'']) } else { "" };
        scanner.take(token, name, last)?;
        (before_last, last) = (last, token);
    }
    if let Some(array) = scanner.open.last() {
        return Err(fault(text, array.start, "this `[` is never closed"));
    }
    let Some(first) = scanner.drafts.first_mut() else {
        bail!("it holds no grid: an array of at least {0} rows, each of {0} or more tiles", Terrain::MIN_SIDE);
    };
    if !scanner.others.is_empty() {
        let names = scanner.others.iter().map(|name| format!("`{name}`"));
        first.warnings.push(format!("only the terrain was imported, and not these lists: {}", listed(names, 5)));
    }
    Ok(scanner.drafts)
}

/// The next string, word, number or mark, after any white space and comments.
fn next_token<'a>(rest: &mut &'a str) -> Option<&'a str> {
    loop {
        *rest = rest.trim_start();
        let close = match rest.as_bytes() {
            [b'/', b'/', ..] | [b'#', ..] | [b'`', b'`', b'`', ..] => rest.find(['\n', '\r']),
            [b'/', b'*', ..] => rest.find("*/").map(|end| end + 2),
            _ => break,
        };
        *rest = &rest[close.unwrap_or(rest.len())..];
    }
    let first = rest.chars().next()?;
    let in_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '.' | '-' | '+' | '$' | '\u{2212}');
    let length = if matches!(first, '"' | '\'' | '`') {
        let mut escaped = false;
        // A quote that its line does not close, as in a title's apostrophe, ends with the line.
        let closes = |c: char| {
            let closes = (c == first && !escaped) || (c == '\n' && first != '`');
            escaped = c == '\\' && !escaped;
            closes
        };
        rest[1..].find(closes).map_or(rest.len(), |end| end + 2)
    } else if in_word(first) {
        rest.find(|c| !in_word(c)).unwrap_or(rest.len())
    } else {
        first.len_utf8()
    };
    let token;
    (token, *rest) = rest.split_at(length);
    Some(token)
}

impl<'a> Scanner<'a> {
    fn take(&mut self, token: &'a str, name: &'a str, last: &str) -> Result<()> {
        match (token, self.open.last_mut()) {
            ("[", _) => {
                self.open.push(Array { start: token, name, ..Array::default() });
                limits::check_depth(self.open.len())?;
            }
            ("]", _) => self.close()?,
            (_, None) => {}
            ("{" | "}" | ":" | "(" | ")", Some(array)) => array.mixed = true,
            (_, Some(array)) if array.mixed => {}
            (",", Some(array)) if matches!(last, "," | "[") => {
                array.values.push(&token[..0]);
                self.values += 1;
            }
            (",", _) => {}
            (_, Some(array)) => {
                let quotes = ['"', '\'', '`'];
                let string = token.strip_prefix(quotes).and_then(|rest| rest.strip_suffix(quotes));
                array.strings += usize::from(string.is_some());
                array.values.push(string.unwrap_or(token));
                self.values += 1;
            }
        }
        let in_one = self.open.last().map_or(0, |array| array.values.len());
        limits::check(in_one, limits::SIDE * limits::SIDE, "values in one array")?;
        limits::check(self.values, limits::CELLS, "cells")
    }

    fn close(&mut self) -> Result<()> {
        let Some(array) = self.open.pop() else { return Ok(()) };
        let Array { start, name, values, strings, mut rows, mixed } = array;
        let is_list = rows.is_empty() && !mixed;
        if !rows.is_empty()
            && !mixed
            && let Some(stray) = values.first()
        {
            return Err(fault(self.text, stray, "this stands between the rows, and is not one"));
        }
        let is_text = is_list && strings == values.len() && is_text_grid(&values);
        if is_text {
            rows = values.iter().map(|line| Row::of_characters(line)).collect::<Result<_>>()?;
        } else if is_list {
            match self.open.last_mut().filter(|parent| !parent.mixed) {
                Some(parent) => {
                    parent.rows.push(Row::new(start, values.into_iter())?);
                    return limits::check_grid(parent.rows[0].cells.len(), parent.rows.len());
                }
                None => rows = rows_by_line(self.text, &values)?,
            }
        }
        if let Some(parent) = self.open.last_mut() {
            parent.mixed = true;
        }
        let width = grid::commonest(rows.iter().map(|row| row.cells.len()));
        if mixed || width.min(rows.len()) < Terrain::MIN_SIDE {
            self.others.extend((!name.is_empty() && !mixed && self.others.len() < limits::KINDS).then_some(name));
            return Ok(());
        }
        let mut draft = grid::draft(self.text, &rows, self.drafts.is_empty())?;
        self.values += if is_text { width * rows.len() } else { 0 };
        self.tally.add(&draft)?;
        // This is what `tankyard info --json` prints.
        if name == "quarters" {
            draft.cell = CellSize::Stated(Cell::Quarter);
        }
        self.drafts.push(draft);
        Ok(())
    }
}

/// Whether `strings` are rows of characters, and not the cells of one row or a list of names.
fn is_text_grid(strings: &[&str]) -> bool {
    let width = grid::commonest(strings.iter().map(|string| string.chars().count()));
    let is_row = |string: &&&str| string.chars().count() == width && super::names::meaning(string).is_none();
    (Terrain::MIN_SIDE..=limits::SIDE).contains(&strings.len())
        && width >= Terrain::MIN_SIDE
        && 4 * strings.iter().filter(is_row).count() >= 3 * strings.len()
}

/// A flat array of numbers is a grid if it is typed one row a line.
fn rows_by_line<'a>(text: &str, values: &[&'a str]) -> Result<Vec<Row<'a>>> {
    if !values.iter().all(|value| grid::number(value).is_some()) {
        return Ok(Vec::new());
    }

    let lines = values.chunk_by(|a, b| !text[offset(text, a)..offset(text, b)].contains(['\n', '\r']));
    let rows = lines.map(|line| Row { start: line[0], cells: line.to_vec() });
    Ok(rows.take(limits::SIDE + 1).collect())
}
