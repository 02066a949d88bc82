//! Lines of coloured text, measured in a terminal's columns.

use crossterm::style::Color;
use unicode_width::UnicodeWidthStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    pub colour: Color,
    pub background: Color,
    pub bold: bool,
}

impl Style {
    pub const PLAIN: Self = Self { colour: Color::AnsiValue(253), background: Color::AnsiValue(233), bold: false };
    pub const MUTED: Self = Self { colour: Color::AnsiValue(246), ..Self::PLAIN };
    pub const BOLD: Self = Self { bold: true, ..Self::PLAIN };

    pub const fn coloured(self, colour: Color) -> Self {
        Self { colour, ..self }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Line {
    pub parts: Vec<(String, Style)>,
}

pub fn width_of(text: &str) -> i32 {
    text.width() as i32
}

impl Line {
    pub fn new(text: impl Into<String>, style: Style) -> Self {
        Self::default().then(text, style)
    }

    /// This line with `text` at its end.
    pub fn then(mut self, text: impl Into<String>, style: Style) -> Self {
        self.parts.push((text.into(), style));
        self
    }

    pub fn width(&self) -> i32 {
        self.parts.iter().map(|(text, _)| width_of(text)).sum()
    }

    /// Breaks it between words into lines of at most `width` columns. A longer word is broken between letters.
    pub fn wrapped(&self, width: i32) -> Vec<Self> {
        let (mut lines, mut line) = (Vec::new(), Self::default());
        for (text, style) in &self.parts {
            for word in text.split_inclusive(' ') {
                let is_too_long = width_of(word.trim_end()) > width;
                for piece in word.split_inclusive(|_| is_too_long) {
                    if !line.parts.is_empty() && line.width() + width_of(piece.trim_end()) > width {
                        lines.push(std::mem::take(&mut line));
                    }
                    line = line.then(piece, *style);
                }
            }
        }
        lines.push(line);
        lines
    }
}

#[test]
fn lines_wrap_between_words_and_wide_letters_take_two_columns() {
    let lines = Line::new("Ace: ", Style::BOLD).then("go left 日本語の戦車 now", Style::PLAIN).wrapped(8);
    let texts: Vec<String> = lines.iter().map(|line| line.parts.iter().map(|(text, _)| &**text).collect()).collect();
    assert_eq!(texts, ["Ace: go ", "left 日", "本語の戦", "車 now"]);
}
