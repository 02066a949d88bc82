//! One picture as a terminal's grid of characters, and the output that turns the last picture into it.

use super::text::{Line, Style, width_of};
use crossterm::style::{Attribute, Colors, Print, SetAttribute, SetColors};
use crossterm::{cursor, queue, terminal};
use std::io::{Result, Write};
use tankyard_runtime::{Point, Rect};
use unicode_segmentation::UnicodeSegmentation;

#[derive(Clone, Debug, PartialEq, Eq)]
struct Cell {
    /// Empty where the wide symbol on its left covers it.
    symbol: String,
    style: Style,
}

#[derive(Default)]
pub struct Grid {
    bounds: Rect,
    cells: Vec<Cell>,
}

impl Grid {
    /// Makes it blank, with the size given.
    pub fn reset(&mut self, columns: u16, rows: u16) {
        let blank = Cell { symbol: " ".into(), style: Style::PLAIN };
        self.bounds = Rect::new(0, 0, columns.into(), rows.into());
        self.cells.resize(usize::from(columns) * usize::from(rows), blank);
        for index in 0..self.cells.len() {
            self.fill(index, " ", Style::PLAIN);
        }
    }

    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    fn fill(&mut self, index: usize, symbol: &str, style: Style) {
        symbol.clone_into(&mut self.cells[index].symbol);
        self.cells[index].style = style;
    }

    /// Puts a `symbol` that is one column wide at `at`.
    pub fn set(&mut self, at: Point, symbol: &str, style: Style) {
        self.put(at, symbol, 1, style);
    }

    fn put(&mut self, at: Point, symbol: &str, width: i32, style: Style) {
        if !self.bounds.encloses(Rect::new(at.x, at.y, width, 1)) {
            return;
        }
        let first = (at.y * self.bounds.w + at.x) as usize;
        let end = first + width as usize;
        // A terminal cannot show half of a wide symbol, so the other half goes too.
        if self.cells[first].symbol.is_empty() {
            self.fill(first - 1, " ", style);
        }
        if self.cells.get(end).is_some_and(|cell| cell.symbol.is_empty()) {
            self.fill(end, " ", style);
        }
        for index in first..end {
            self.fill(index, if index == first { symbol } else { "" }, style);
        }
    }

    /// Writes as much of `lines` as fits in `area`. Control characters, which would steer the terminal, are left out.
    pub fn write(&mut self, area: Rect, lines: &[Line]) {
        for (line, y) in lines.iter().zip(area.y..area.bottom()) {
            let mut x = area.x;
            for (text, style) in &line.parts {
                for symbol in text.graphemes(true).filter(|symbol| !symbol.contains(char::is_control)) {
                    let width = width_of(symbol).min(2);
                    if width > 0 && x + width <= area.right() {
                        self.put(Point::new(x, y), symbol, width, *style);
                    }
                    x += width;
                }
            }
        }
    }

    /// Makes a terminal that shows `shown` show this.
    pub fn send(&self, shown: &Self, out: &mut impl Write) -> Result<()> {
        let is_resized = self.bounds != shown.bounds;
        if is_resized {
            queue!(out, terminal::Clear(terminal::ClearType::All))?;
        }
        let (mut cursor, mut style) = (None, None::<Style>);
        for (index, (at, cell)) in self.bounds.points().zip(&self.cells).enumerate() {
            if cell.symbol.is_empty() || (!is_resized && shown.cells[index] == *cell) {
                continue;
            }
            if cursor != Some(at) {
                queue!(out, cursor::MoveTo(at.x as u16, at.y as u16))?;
            }
            if style.is_none_or(|style| style.bold != cell.style.bold) {
                queue!(out, SetAttribute(if cell.style.bold { Attribute::Bold } else { Attribute::NormalIntensity }))?;
            }
            if style.replace(cell.style) != Some(cell.style) {
                queue!(out, SetColors(Colors::new(cell.style.colour, cell.style.background)))?;
            }
            queue!(out, Print(&cell.symbol))?;
            // The cell after a wide symbol is two further on, so it gets a move: terminals disagree about widths.
            cursor = Some(at + Point::new(1, 0));
        }
        out.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn showing(text: &str) -> Grid {
        let mut grid = Grid::default();
        grid.reset(6, 1);
        grid.write(grid.bounds(), &[Line::new(text, Style::PLAIN)]);
        grid
    }

    fn text_of(grid: &Grid) -> String {
        grid.cells.iter().map(|cell| &*cell.symbol).collect()
    }

    #[test]
    fn text_is_cut_to_whole_symbols_and_cannot_steer_the_terminal() {
        assert_eq!(text_of(&showing("a\x1b[2J\u{9b}\n")), "a[2J  ");
        let mut grid = showing("e\u{301}日本語");
        assert_eq!(text_of(&grid), "e\u{301}日本 ");
        grid.set(Point::new(2, 0), "│", Style::PLAIN);
        grid.set(Point::new(3, 0), "│", Style::PLAIN);
        assert_eq!(text_of(&grid), "e\u{301} ││  ");
    }

    #[test]
    fn only_what_changed_is_sent() {
        let sent = |new: &str| {
            let mut out = Vec::new();
            showing(new).send(&showing("tanks"), &mut out).unwrap();
            String::from_utf8(out).unwrap()
        };
        assert_eq!(sent("tanks"), "");
        let changed = sent("taxis");
        assert!(changed.starts_with("\x1b[1;3H") && changed.ends_with("mxi"), "{changed:?}");
    }
}
