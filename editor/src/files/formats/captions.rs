//! The titles, headers and notes above and below a grid.

use super::Legend;
use super::grid::{self, Row};
use std::cell::LazyCell;
use std::collections::HashSet;

/// Removes them from `rows`, and gives their lines. A caption is mostly words that are no tile, that the
/// legend does not name and that the middle of the grid does not use. In a grid `of_characters`, each
/// character is a cell.
pub fn strip<'a>(rows: &mut Vec<Row<'a>>, legend: &Legend, of_characters: bool) -> Vec<&'a str> {
    let used: Vec<_> = rows.iter().enumerate().filter(|(_, row)| row.filled().next().is_some()).collect();
    let width = grid::commonest(used.iter().map(|(_, row)| row.filled().count()));
    let middle = || used[used.len() / 3..used.len() - used.len() / 3].iter().map(|(_, row)| row);
    let has_spaces = of_characters
        && (legend.get(grid::SPACE).is_some() || middle().any(|row| row.start.trim().contains(char::is_whitespace)));
    let body = LazyCell::new(|| {
        let typical = middle().filter(|row| has_spaces || row.filled().count() == width);
        typical.flat_map(|row| row.filled()).collect::<HashSet<_>>()
    });
    let is_caption = |(_, row): &&(usize, &Row<'a>)| {
        // Between spaces, a row may hold few tiles, and all of them rare.
        if has_spaces && !has_word(row.start) {
            return false;
        }
        let count = row.filled().count();
        let is_word = |cell: &str| {
            let kind = grid::kind(cell);
            // A title may be a tile's name, as in "Ice".
            kind.meaning_with(legend).is_none() || (count == 1 && cell.chars().count() > 1)
        };
        let words = row.filled().filter(|cell| grid::number(cell).is_none() && is_word(cell));
        let foreign: Vec<_> = words.filter(|cell| !body.contains(cell)).collect();
        // A row of the right width may be a border of some tile that the middle lacks.
        let varied = count != width || foreign.iter().collect::<HashSet<_>>().len() > 3;
        3 * foreign.len() >= count && varied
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

/// Whether two different letters stand side by side in `line`.
fn has_word(line: &str) -> bool {
    line.chars().zip(line.chars().skip(1)).any(|(a, b)| a != b && a.is_alphabetic() && b.is_alphabetic())
}

/// The first of the `lines` that reads as a setting, if so many do that the file is INI, YAML, Lua or
/// the like. Its grid is then only a part of something that is not understood.
pub fn first_setting<'a>(lines: &[&'a str]) -> Option<&'a str> {
    let is_setting = |line: &&str| {
        let line = line.trim();
        let (key, rest) = line.split_at(line.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(line.len()));
        // People write a caption's `Author:` with a capital.
        let is_pair = key.starts_with(char::is_lowercase) && has_word(key) && rest.trim_start().starts_with(['=', ':']);
        is_pair || ((line.ends_with('{') || line.strip_circumfix('[', ']').is_some()) && has_word(line))
    };
    let settings: Vec<_> = lines.iter().copied().filter(is_setting).collect();
    (settings.len() >= 3).then(|| settings[0])
}
