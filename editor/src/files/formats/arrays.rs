//! The tokens of a piece of code, and the ways that an array in it can hold the rows of a grid.

use super::grid::{self, Row};
use super::{limits, names};
use tankyard_runtime::Terrain;

/// The next string, word, number or mark, after any white space and comments.
#[inline]
pub fn next_token<'a>(rest: &mut &'a str) -> Option<&'a str> {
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

/// Whether `strings` are rows of characters, and not the cells of one row or a list of names.
pub fn is_text_grid(strings: &[&str]) -> bool {
    let width = grid::commonest(strings.iter().map(|string| string.chars().count()));
    let is_row = |string: &&&str| string.chars().count() == width && names::meaning(string).is_none();
    (Terrain::MIN_SIDE..=limits::SIDE).contains(&strings.len())
        && width >= Terrain::MIN_SIDE
        && 4 * strings.iter().filter(is_row).count() >= 3 * strings.len()
}

/// The width and height that stand beside an array, where they do.
#[derive(Clone, Copy, Default)]
pub struct StatedSize {
    pub width: Option<usize>,
    pub height: Option<usize>,
}

impl StatedSize {
    /// Takes in the value of `key`, and gives whether it is a width or a height.
    pub fn note(&mut self, key: &str, value: &str) -> bool {
        let is = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(key));
        let side = if is(&["width", "w", "cols", "columns", "mapwidth", "map_width"]) {
            &mut self.width
        } else if is(&["height", "h", "rows", "mapheight", "map_height"]) {
            &mut self.height
        } else {
            return false;
        };
        *side = value.parse().ok().filter(|&length| length > 0);
        true
    }
}

/// The rows of a flat array of numbers: as long as its stated `size` says, or else one a line. There are none
/// if the two disagree, since the lines may then be a formatter's.
pub fn flat_rows<'a>(text: &str, values: &[&'a str], size: StatedSize) -> Vec<Row<'a>> {
    if values.is_empty() || !values.iter().all(|value| grid::number(value).is_some()) {
        return Vec::new();
    }
    let row = |cells: &[&'a str]| Row { start: cells[0], cells: cells.to_vec() };
    let fits =
        |&width: &usize| values.len().is_multiple_of(width) && size.height.is_none_or(|h| h == values.len() / width);
    if let Some(width) = size.width.filter(fits) {
        return values.chunks(width).take(limits::SIDE + 1).map(row).collect();
    }
    let start = |value: &str| text.substr_range(value).map_or(0, |range| range.start);
    let lines = values.chunk_by(|a, b| !text[start(a)..start(b)].contains(['\n', '\r']));
    let rows: Vec<_> = lines.take(limits::SIDE + 1).map(row).collect();
    // The size may be in pixels.
    let columns = rows[0].cells.len();
    let agrees = |width: usize| {
        width.is_multiple_of(columns) && size.height.is_none_or(|h| Some(h) == rows.len().checked_mul(width / columns))
    };
    if size.width.is_none_or(agrees) { rows } else { Vec::new() }
}
