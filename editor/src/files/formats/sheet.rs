//! A grid with one row a line: CSV, TSV, numbers apart by spaces, or one character a cell.

use super::draft::Draft;
use super::grid::{self, BLANK, Row, SPACE, is_blank};
use super::messages::fault;
use super::{Legend, captions, limits};
use crate::base::words::{counted, listed};
use anyhow::{Result, ensure};
use std::ops::Range;
use tankyard_runtime::{ParseError, Terrain};

#[derive(Clone, Copy, PartialEq)]
enum Separator {
    Character(char),
    Spaces,
    None,
}

/// The `legend` decides whether blanks round the grid are cells, and what is no caption.
pub fn read(text: &str, legend: &Legend) -> Result<Draft> {
    let lines = lines(text)?;
    if let Some(setting) = captions::first_setting(&lines) {
        return Err(fault(text, setting, "this looks like a setting in another program's format, which is not read"));
    }
    let separator = separator(&lines, legend);
    let mut rows = lines.iter().map(|line| row(line, separator)).collect::<Result<Vec<_>>>()?;

    let mut skipped = captions::strip(&mut rows, legend, separator == Separator::None);
    let first = rows.iter().position(|row| span(row).is_some()).unwrap_or(0);
    if rows.get(first).is_some_and(|row| counts_up(row.filled())) {
        skipped.push(rows[first].start);
        rows.drain(..=first);
    }

    let mut warnings = Vec::new();
    let (blank, blank_id) = if separator == Separator::None { (" ", SPACE) } else { ("", BLANK) };
    if legend.get(BLANK).or(legend.get(SPACE)).is_some() || has_blank_cells(&rows) {
        let used = used_columns(&rows).end;
        if fill_out(&mut rows, blank) && rows.first().is_some_and(|row| row.cells.len() > used) {
            warnings.push("its rows differ in length, and the blanks that end the longest set its width".to_owned());
        }
    } else if let empty @ 1.. = trim_margins(&mut rows) {
        let empty = counted(empty, "empty row");
        warnings.push(format!("left out {empty} inside the grid; to keep blanks, add --legend {blank_id}=grass"));
    }
    if counts_up(rows.iter().map(|row| row.cells.first().copied().unwrap_or_default())) {
        for row in &mut rows {
            row.cells.remove(0);
        }
        warnings.push("left out the first column, which numbers the rows".to_owned());
    }
    if !skipped.is_empty() {
        let lines = skipped.iter().map(|line| format!("{:?}", line.chars().take(40).collect::<String>()));
        warnings.push(format!("left out lines that are not rows of the map: {}", listed(lines, 5)));
    }
    let mut draft = grid::draft(text, &rows, true);
    if separator == Separator::None
        && let Some(uneven) = draft.as_mut().err().and_then(|error| error.downcast_mut::<ParseError>())
    {
        uneven.message += "; if rows end in spaces that were trimmed, add --legend space=grass";
    }
    let mut draft = draft?;
    draft.warnings.append(&mut warnings);
    Ok(draft)
}

/// The lines from the first that is not empty to the last.
fn lines(text: &str) -> Result<Vec<&str>> {
    const MOST: usize = 8 * limits::SIDE;
    // DOS ends a file with 0x1a, and a program that converts line ends twice writes \r\r\n.
    let lines = text.trim_matches(['\n', '\r', '\u{1a}']).split('\n');
    let lines: Vec<_> = lines.flat_map(|line| line.trim_end_matches('\r').split('\r')).take(MOST).collect();
    ensure!(lines.len() < MOST, "it has more rows than the limit of {}", limits::SIDE);
    Ok(lines)
}

fn separator(lines: &[&str], legend: &Legend) -> Separator {
    let lines: Vec<_> = lines.iter().filter(|line| !is_blank(line)).collect();
    let most = |test: &dyn Fn(&str) -> bool| 2 * lines.iter().filter(|line| test(line)).count() > lines.len();
    let parts = Terrain::MIN_SIDE - 1;
    // The comma is last, since it is also a decimal mark. Tabs at the start of a line may only indent it.
    let mut marks = ['\t', ';', '|', ','].into_iter();
    if let Some(mark) =
        marks.find(|&mark| most(&|line| line.trim_start_matches('\t').matches(mark).count() >= parts - 1))
    {
        return Separator::Character(mark);
    }
    let is_sparse_tsv = most(&|line| line.matches('\t').count() >= parts)
        && lines.iter().any(|line| line.trim_start_matches('\t').contains('\t'));
    if is_sparse_tsv {
        return Separator::Character('\t');
    }
    // A text grid may use the space as a tile, but then its runs of other characters vary.
    let words = |line: &str| line.split_whitespace().count();
    let width = grid::commonest(lines.iter().map(|line| words(line)));
    let spaced = |line: &str| {
        let is_cell = |word: &str| word.chars().count() == 1 || word.contains(char::is_alphanumeric);
        words(line) == width && line.split_whitespace().all(is_cell)
    };
    if legend.get(SPACE).is_none() && width > parts && most(&spaced) { Separator::Spaces } else { Separator::None }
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

/// Whether `cells` are 0, 1, 2 and on, or 1, 2, 3 and on, to a number that is no tile.
fn counts_up<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let numbers: Option<Vec<_>> = cells.map(grid::number).collect();
    numbers.is_some_and(|numbers| {
        numbers.len() > 7 && matches!(numbers[0], 0 | 1) && numbers.iter().zip(numbers[0]..).all(|(&a, b)| a == b)
    })
}

/// The columns from the first cell of `row` that is not blank to the last.
fn span(row: &Row) -> Option<Range<usize>> {
    let first = row.cells.iter().position(|cell| !is_blank(cell))?;
    Some(first..row.cells.iter().rposition(|cell| !is_blank(cell))? + 1)
}

/// The columns that any row uses.
fn used_columns(rows: &[Row]) -> Range<usize> {
    rows.iter().filter_map(span).reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or(0..0)
}

/// Whether blanks stand among the other cells, and so must be a tile.
fn has_blank_cells(rows: &[Row]) -> bool {
    let filled = || rows.iter().filter_map(|row| Some((row, span(row)?)));
    // One row that is too long is an error, and does not make cells of the others' padding.
    let columns = used_columns(rows).start..grid::commonest(filled().map(|(_, span)| span.end));
    filled().any(|(row, span)| {
        row.cells.iter().take(columns.end.max(span.end)).skip(columns.start).any(|cell| is_blank(cell))
    })
}

/// Makes every row as long as the longest with `blank` cells, since editors trim those at the end of a line.
/// Above and below the grid, only a blank row of full width is a row. Gives whether any row was short.
fn fill_out<'a>(rows: &mut Vec<Row<'a>>, blank: &'a str) -> bool {
    let used = used_columns(rows).end.max(1);
    let is_row = |row: &Row| span(row).is_some() || row.cells.len() >= used;
    rows.truncate(rows.iter().rposition(is_row).map_or(0, |last| last + 1));
    rows.drain(..rows.iter().position(is_row).unwrap_or(0));
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let is_uneven = rows.iter().any(|row| row.cells.len() < width);
    for row in rows {
        row.cells.resize(width, blank);
    }
    is_uneven
}

/// Removes the empty rows, and the empty columns round the grid. Gives how many of the rows were inside it,
/// unless the whole text is double-spaced.
fn trim_margins(rows: &mut Vec<Row>) -> usize {
    let margin = used_columns(rows).start;
    let filled: Vec<_> = (0..rows.len()).filter(|&index| span(&rows[index]).is_some()).collect();
    let is_double_spaced = filled.array_windows().all(|&[a, b]| b == a + 2 && rows[a + 1].start.is_empty());
    rows.retain_mut(|row| {
        let Some(span) = span(row) else { return false };
        row.cells.truncate(span.end);
        row.cells.drain(..margin);
        true
    });
    if is_double_spaced { 0 } else { filled.array_windows().map(|&[a, b]| b - a - 1).sum() }
}
