//! What every RON file shares: the version check, errors with a place, and quoting.

use ron::extensions::Extensions;
use serde::Deserialize;

/// Why a text file could not be read, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{line}:{column}: {message}")]
#[non_exhaustive]
pub struct ParseError {
    /// The line, from 1.
    pub line: usize,
    /// The character in that line, from 1.
    pub column: usize,
    /// The cause, as a plain sentence.
    pub message: String,
    /// Whether the cause is that a later release wrote the file.
    pub newer_format: bool,
}

impl ParseError {
    /// An error at byte `offset` of `text`.
    pub fn at(text: &str, offset: usize, message: impl Into<String>) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        Self {
            line: 1 + before.matches('\n').count(),
            column: 1 + before.chars().rev().take_while(|&c| c != '\n').count(),
            message: message.into(),
            newer_format: false,
        }
    }
}

/// A stored RON document, whose top level is a struct with a `format` field.
pub trait Versioned {
    /// The struct's name in the file.
    const NAME: &'static str;
    /// The format that this release writes, and the newest that it reads.
    const FORMAT: u32;
    /// The value of the `format` field.
    fn format(&self) -> u32;
}

const MAX_NESTING: usize = 32;

pub(crate) fn options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME).with_recursion_limit(MAX_NESTING)
}

pub(crate) fn without_bom(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}

/// Reads a stored RON document. A newer `format` is reported before any other fault, because
/// whatever else looks wrong may be right in that format.
pub fn parse<'a, T: Deserialize<'a> + Versioned>(text: &'a str) -> Result<T, ParseError> {
    let text = without_bom(text);
    let parsed = options().from_str::<T>(text);
    let format = parsed.as_ref().map_or_else(|_| peek_format(text, T::NAME), |value| Some(value.format()));
    if let Some(format) = format.filter(|format| !(1..=T::FORMAT).contains(format)) {
        let newer_format = format > T::FORMAT;
        let message = if newer_format {
            format!(
                "this file has format {format}, and this version of Tankyard reads up to format {}: upgrade Tankyard to open it",
                T::FORMAT
            )
        } else {
            "formats count from 1".to_owned()
        };
        let offset = text.find("format:").unwrap_or(0);
        return Err(ParseError { newer_format, ..ParseError::at(text, offset, message) });
    }
    parsed.map_err(|error| {
        if text.trim().is_empty() {
            return ParseError::at(text, 0, "the file is empty");
        }
        // The first `//` of such a file hides all the rest.
        if text.contains('\r') && !text.contains('\n') && text.contains("//") {
            return ParseError::at(text, 0, "lines end in CR alone; save the file with LF or CRLF line endings");
        }
        let ron::error::Position { line, col: column } = error.span.start;
        ParseError { line, column, message: error.code.to_string(), newer_format: false }
    })
}

/// Finds `format` without reading past it, since what follows may be of any later syntax.
fn peek_format(text: &str, name: &'static str) -> Option<u32> {
    use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};

    #[derive(Deserialize)]
    #[serde(field_identifier, rename_all = "lowercase")]
    enum Key {
        Format,
        #[serde(other)]
        Other,
    }
    struct Peek<'a>(&'a mut Option<u32>);
    impl<'de> Visitor<'de> for Peek<'_> {
        type Value = ();
        fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            f.write_str("a struct")
        }
        fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
            while let Some(Key::Other) = fields.next_key()? {
                fields.next_value::<IgnoredAny>()?;
            }
            *self.0 = Some(fields.next_value()?);
            Ok(())
        }
    }

    let mut format = None;
    let mut reader = ron::Deserializer::from_str_with_options(text, &options()).ok()?;
    // Stopping early is an error to the reader; the answer is in `format` either way.
    let _ = reader.deserialize_struct(name, &[], Peek(&mut format));
    format
}

/// `value` as a RON document, one field a line down to `depth`.
pub(crate) fn write<T: serde::Serialize + Versioned>(value: &T, depth: usize) -> String {
    let style = ron::ser::PrettyConfig::new().depth_limit(depth).new_line("\n");
    let body = options().to_string_pretty(value, style).expect("plain data always serialises");
    format!("{}{body}\n", T::NAME)
}

/// `text` as a RON string on one line. Letters of every script stay readable.
pub fn quote(text: &str) -> String {
    let mut quoted = String::from('"');
    for c in text.chars() {
        if c.is_control() || c == '"' || c == '\\' {
            quoted.extend(c.escape_default());
        } else {
            quoted.push(c);
        }
    }
    quoted + "\""
}

/// The comments of a valid RON text, in order and with their `//` or `/* */`.
pub fn comments(text: &str) -> Vec<String> {
    let mut found = Vec::new();
    let mut rest = text;
    while let Some(start) = rest.find(['/', '"']) {
        let (before, from) = rest.split_at(start);
        let length = if from.starts_with('"') {
            string_length(before, from)
        } else {
            let length = comment_length(from);
            found.push(from[..length].trim_end().replace("\r\n", "\n"));
            length
        };
        rest = &from[length..];
    }
    found
}

fn string_length(before: &str, from: &str) -> usize {
    let prefix = before.trim_end_matches('#');
    if prefix.ends_with('r') {
        let close = format!("\"{}", &before[prefix.len()..]);
        return from[1..].find(&close).map_or(from.len(), |end| 1 + end + close.len());
    }
    let mut escaped = false;
    let end = from.bytes().skip(1).position(|byte| {
        let closes = byte == b'"' && !escaped;
        escaped = byte == b'\\' && !escaped;
        closes
    });
    end.map_or(from.len(), |end| end + 2)
}

fn comment_length(from: &str) -> usize {
    if !from.starts_with("/*") {
        return from.find('\n').unwrap_or(from.len());
    }
    let (mut depth, mut at) = (0, 0);
    while let Some(pair) = from.as_bytes().get(at..at + 2) {
        match pair {
            b"/*" => (depth, at) = (depth + 1, at + 2),
            b"*/" if depth == 1 => return at + 2,
            b"*/" => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
    from.len()
}
