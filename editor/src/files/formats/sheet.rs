//! A grid with one row a line: CSV, TSV, numbers apart by spaces, or one character a cell.

use super::draft::Draft;
use super::grid::{self, Row};
use super::{limits, listed};
use anyhow::{Result, ensure};
use std::collections::HashSet;
use tankyard_runtime::Terrain;

#[derive(Clone, Copy, PartialEq)]
enum Separator {
    Character(char),
    Spaces,
    None,
}

pub fn read(text: &str) -> Result<Draft> {
    // DOS ends a file with 0x1a.
    let lines: Vec<_> =
        text.split(['\n', '\r', '\u{1a}']).filter(|line| !line.is_empty()).take(4 * limits::SIDE).collect();
    ensure!(lines.len() < 4 * limits::SIDE, "it has more rows than the limit of {}", limits::SIDE);
    let separator = separator(&lines);
    let mut rows = lines.iter().map(|line| row(line, separator)).collect::<Result<Vec<_>>>()?;

    let mut skipped = strip_captions(&mut rows);
    let mut warnings = Vec::new();
    if rows.first().is_some_and(|row| counts_up(row.cells.iter().copied().filter(|cell| !is_blank(cell)))) {
        skipped.push(rows.remove(0).start);
    }
    trim_margins(&mut rows);
    if counts_up(rows.iter().map(|row| row.cells.first().copied().unwrap_or_default())) {
        rows.iter_mut().for_each(|row| _ = row.cells.remove(0));
        warnings.push("left out the first column, which numbers the rows".to_owned());
    }
    if !skipped.is_empty() {
        let lines = skipped.iter().map(|line| format!("{:?}", line.chars().take(40).collect::<String>()));
        warnings.push(format!("left out lines that are not rows of the map: {}", listed(lines, 5)));
    }
    Ok(Draft { warnings, ..grid::draft(text, &rows, true)? })
}

fn is_blank(cell: &str) -> bool {
    cell.trim().is_empty()
}

fn separator(lines: &[&str]) -> Separator {
    let lines: Vec<_> = lines.iter().filter(|line| !is_blank(line)).collect();
    let most = |test: &dyn Fn(&str) -> bool| 2 * lines.iter().filter(|line| test(line)).count() > lines.len();
    let parts = Terrain::MIN_SIDE - 1;
    // The comma is last, since it is also a decimal mark.
    let mut marks = ['\t', ';', '|', ','].into_iter();
    if let Some(mark) =
        marks.find(|&mark| most(&|line| line.trim_start_matches('\t').matches(mark).count() >= parts - 1))
    {
        return Separator::Character(mark);
    }
    // A text grid may use the space as a tile, but then its runs of other characters vary.
    let words = |line: &str| line.split_whitespace().count();
    let width = grid::commonest(lines.iter().map(|line| words(line)));
    let spaced = |line: &str| {
        let is_cell = |word: &str| word.chars().count() == 1 || word.contains(char::is_alphanumeric);
        words(line) == width && line.split_whitespace().all(is_cell)
    };
    if width > parts && most(&spaced) { Separator::Spaces } else { Separator::None }
}

fn row(line: &str, separator: Separator) -> Result<Row<'_>> {
    match separator {
        Separator::None => Row::of_characters(line),
        Separator::Spaces => Row::new(line, line.split_whitespace()),
        Separator::Character(mark) => {
            // Cells stay slices of the text, so that errors have a column. No tile's id holds a quote.
            let mut quoted = false;
            let cells = line.split(move |c| {
                quoted ^= c == '"';
                c == mark && !quoted
            });
            Row::new(line, cells.map(|cell| cell.trim().trim_start_matches("=\"").trim_matches(['"', '\'']).trim()))
        }
    }
}

/// Removes titles, headers and notes from above and below the grid: lines that are mostly words
/// which are no tile and which the middle of the grid does not use.
fn strip_captions<'a>(rows: &mut Vec<Row<'a>>) -> Vec<&'a str> {
    let filled = |row: &Row<'a>| row.cells.iter().copied().filter(|cell| !is_blank(cell)).collect::<Vec<_>>();
    let used: Vec<_> =
        rows.iter().enumerate().filter(|(_, row)| !row.cells.iter().all(|cell| is_blank(cell))).collect();
    let width = grid::commonest(used.iter().map(|(_, row)| filled(row).len()));
    let middle = &used[used.len() / 3..used.len() - used.len() / 3];
    let mut body = HashSet::new();
    middle.iter().map(|(_, row)| filled(row)).filter(|cells| cells.len() == width).for_each(|cells| body.extend(cells));
    let is_caption = |(_, row): &&(usize, &Row<'a>)| {
        let cells = filled(row);
        // A title may be a tile's name, as in "Ice".
        let is_word = |cell: &str| {
            grid::number(cell).is_none() && (grid::kind(cell).meaning.is_none() || (cells.len() == 1 && cell.len() > 1))
        };
        let foreign: Vec<_> = cells.iter().filter(|cell| !body.contains(*cell) && is_word(cell)).collect();
        // A row of the right width may be a border of some tile that the middle lacks.
        let varied = cells.len() != width || foreign.iter().collect::<HashSet<_>>().len() > 3;
        3 * foreign.len() >= cells.len() && varied
    };
    let above = used.iter().take_while(is_caption).count();
    let below = used[above..].iter().rev().take_while(is_caption).count();
    let captions: Vec<_> = used[..above].iter().chain(&used[used.len() - below..]).map(|(_, row)| row.start).collect();
    let first = used[..above].last().map_or(0, |(index, _)| index + 1);
    let end = used.get(used.len() - below).map_or(rows.len(), |(index, _)| *index);
    rows.truncate(end);
    rows.drain(..first);
    captions
}

/// Whether `cells` are 0, 1, 2 and on, or 1, 2, 3 and on, to a number that is no tile.
fn counts_up<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let numbers: Option<Vec<_>> = cells.map(grid::number).collect();
    numbers.is_some_and(|numbers| {
        numbers.len() > 7 && matches!(numbers[0], 0 | 1) && numbers.iter().zip(numbers[0]..).all(|(&a, b)| a == b)
    })
}

/// Removes the empty rows and columns round and between the cells. Where the grid itself has blank
/// cells, blanks are a tile, and so all of them stay.
fn trim_margins(rows: &mut Vec<Row>) {
    let span = |row: &Row| {
        let first = row.cells.iter().position(|cell| !is_blank(cell))?;
        Some(first..row.cells.iter().rposition(|cell| !is_blank(cell))? + 1)
    };
    let has_gap = |row: &Row| span(row).is_some_and(|span| row.cells[span].iter().any(|cell| is_blank(cell)));
    let margin = rows.iter().filter_map(span).map(|span| span.start).min().unwrap_or(0);
    if rows.iter().any(has_gap) {
        let width = grid::commonest(rows.iter().filter(|row| span(row).is_some()).map(|row| row.cells.len()));
        rows.retain(|row| span(row).is_some() || row.cells.len() == width);
        return;
    }
    rows.retain_mut(|row| {
        let Some(span) = span(row) else { return false };
        row.cells.truncate(span.end);
        row.cells.drain(..margin);
        true
    });
}
