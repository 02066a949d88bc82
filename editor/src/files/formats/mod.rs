//! Maps in other programs' formats.
//!
//! Each reader turns its file into a [`draft::Draft`]: cells and objects that still carry the file's
//! own ids. One step then gives the ids their meaning and builds the [`Map`], or stops with
//! [`Unresolved`], which says what only the user can tell.

mod batch;
mod draft;
mod export;
mod grid;
mod json;
mod ldtk;
mod legend;
mod limits;
mod linked;
mod names;
mod picture;
mod properties;
mod resolve;
mod script;
mod sheet;
mod summary;
mod table;
mod tiled;
mod tokens;
mod unresolved;

pub use batch::{Batch, Converted, check_target, is_same_file};
pub use export::{left_out, skin_for, writable_format, write};
pub use legend::{Cell, Legend, Meaning, Options};
pub use summary::Summary;
pub use table::{Format, FormatInfo};
pub use tiled::Tileset;
pub use unresolved::{UnknownTile, Unresolved};

use crate::base::store;
use anyhow::{Result, anyhow};
use std::path::Path;
use tankyard_runtime::{Map, ParseError};

/// What a file held.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Imported {
    /// Never empty. An LDtk project, or a script with several grids, gives more than one.
    pub maps: Vec<Map>,
    /// What was in the file and is not in the maps.
    pub warnings: Vec<String>,
}

/// Whether `path` names a `.ron` map, the only kind that is ever saved in place.
pub fn is_native(path: &Path) -> bool {
    store::has_extension(path, "ron")
}

/// Reads a map file of any format. The error downcasts to [`Unresolved`] when other `options` would do.
pub fn read(path: &Path, options: &Options) -> Result<Imported> {
    if is_native(path) {
        return store::read_map(path).map(native);
    }
    let bytes = store::read(path, limits::FILE_BYTES)?;
    let imported = if bytes.starts_with(picture::SIGNATURE) {
        picture::read(&bytes).and_then(|draft| unresolved::resolve([draft].into(), options))
    } else if bytes.starts_with(b"PK\x03\x04") {
        Err(anyhow!("it is a zip file, not a map: save a workbook's sheet as CSV, or `tankyard unpack` a pack"))
    } else {
        let text = store::text(path, &bytes)?;
        store::refuse_conflict(path, &text)?;
        import(&text, store::folder_of(path), options)
    };
    imported.map_err(|error| in_file(path, error))
}

/// Reads pasted text of any format. Files that it names are looked for from the current folder.
pub fn read_text(text: &str, options: &Options) -> Result<Imported> {
    limits::check(text.len(), limits::FILE_BYTES, "bytes")?;
    import(text.trim_start_matches('\u{feff}'), Path::new("."), options)
}

/// The content decides, since pasted text and classic levels have no extension, and `.json` may be anything.
fn import(text: &str, folder: &Path, options: &Options) -> Result<Imported> {
    let drafts = match Format::of_text(text) {
        Format::Ron => return Ok(native(Map::from_ron(text)?)),
        Format::Tmx | Format::Tmj => vec![tiled::read(text, folder)?],
        Format::Ldtk => ldtk::read(text, folder)?,
        Format::Json | Format::Script if let Some(draft) = tokens::read(text)? => vec![draft],
        Format::Json | Format::Script => script::read(text)?,
        _ => vec![sheet::read(text)?],
    };
    unresolved::resolve(drafts.into(), options)
}

fn native(map: Map) -> Imported {
    Imported { maps: vec![map], warnings: Vec::new() }
}

/// `error` as `FILE:LINE:COLUMN: cause` where it has a place, else as `FILE: cause`.
fn in_file(path: &Path, error: anyhow::Error) -> anyhow::Error {
    if error.chain().next().is_some_and(|outer| outer.is::<ParseError>()) {
        return anyhow!("{}:{error}", path.display());
    }
    error.context(path.display().to_string())
}

/// Where `part`, which is a slice of `text`, starts in it.
fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr().saturating_sub(text.as_ptr().addr())
}

/// An error at `part`, which is a slice of `text`.
fn fault(text: &str, part: &str, message: impl Into<String>) -> anyhow::Error {
    ParseError::at(text, offset(text, part), message).into()
}

fn fault_at(line: usize, column: usize, message: &str) -> anyhow::Error {
    let mut error = ParseError::at("", 0, message);
    (error.line, error.column) = (line, column);
    error.into()
}

/// The first few of `items`, and how many more there are.
fn listed(items: impl IntoIterator<Item = String>, most: usize) -> String {
    let mut items = items.into_iter();
    let shown = items.by_ref().take(most).collect::<Vec<_>>().join(", ");
    match items.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}
