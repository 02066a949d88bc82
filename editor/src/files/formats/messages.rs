//! Pieces of the readers' errors and warnings.

use crate::base::words::listed;
use anyhow::anyhow;
use std::path::Path;
use tankyard_runtime::ParseError;

/// `error` as `FILE:LINE:COLUMN: cause` where it has a place, else as `FILE: cause`.
pub fn in_file(path: &Path, error: anyhow::Error) -> anyhow::Error {
    if error.chain().next().is_some_and(|outer| outer.is::<ParseError>()) {
        return anyhow!("{}:{error}", path.display());
    }
    error.context(path.display().to_string())
}

/// An error at `part`, which is a slice of `text`.
pub fn fault(text: &str, part: &str, message: impl Into<String>) -> anyhow::Error {
    ParseError::at(text, text.substr_range(part).map_or(0, |range| range.start), message).into()
}

pub fn fault_at(line: usize, column: usize, message: &str) -> anyhow::Error {
    let mut error = ParseError::at("", 0, message);
    (error.line, error.column) = (line, column);
    error.into()
}

/// The warning `left out WHAT: ITEMS`, unless there are no `items`.
pub fn left_out(what: &str, items: impl IntoIterator<Item = String>) -> Option<String> {
    let items = listed(items, 20);
    (!items.is_empty()).then(|| format!("left out {what}: {items}"))
}
