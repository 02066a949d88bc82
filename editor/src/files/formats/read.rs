//! Reads a file or a pasted text with the reader that its content calls for.

use super::detect::Content;
use super::draft::Draft;
use super::linked::{Location, Projects};
use super::messages::in_file;
use super::unresolved::{self, Imported};
use super::{Options, ldtk, limits, ogmo, picture, rectangles, script, sheet, tiled, tokens};
use crate::base::store;
use anyhow::{Context, Result, anyhow};
use std::path::Path;
use tankyard_runtime::{Map, Terrain};

/// Whether `path` names a `.ron` map, the only kind that is ever saved in place.
pub fn is_native(path: &Path) -> bool {
    store::has_extension(path, "ron")
}

/// Reads a map file of any format. The error downcasts to [`Unresolved`](super::Unresolved) when other
/// `options` would do.
pub fn read(path: &Path, options: &Options) -> Result<Imported> {
    read_one_of_many(path, options, &Projects::default())
}

/// Like [`read`], for files that share one search for other editors' `projects`.
pub fn read_one_of_many(path: &Path, options: &Options, projects: &Projects) -> Result<Imported> {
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
        import(&text, Location { folder: store::folder_of(path), projects }, options)
    };
    imported.map_err(|error| in_file(path, error))
}

/// Reads pasted text of any format. Files that it names are looked for from the current folder.
pub fn read_text(text: &str, options: &Options) -> Result<Imported> {
    limits::check(text.len(), limits::FILE_BYTES, "bytes")?;
    let location = Location { folder: Path::new("."), projects: &Projects::default() };
    import(text.trim_start_matches('\u{feff}'), location, options)
}

fn import(text: &str, location: Location, options: &Options) -> Result<Imported> {
    let drafts = match Content::of(text) {
        Content::Map => return Ok(native(Map::from_ron(text)?)),
        Content::Tiled => vec![tiled::read(text, location)?],
        Content::LdtkProject => ldtk::read_project(text, location.folder)?,
        Content::LdtkLevel => vec![ldtk::read_level(text, location.folder)?],
        Content::Ogmo => vec![ogmo::read(text, location)?],
        Content::Code => read_code(text)?,
        Content::Lines => vec![sheet::read(text, &options.legend)?],
    };
    unresolved::resolve(drafts.into(), options)
}

/// Reads JSON that is from no known editor, or a piece of a program.
fn read_code(text: &str) -> Result<Vec<Draft>> {
    if let Some(draft) = tokens::read(text)? {
        return Ok(vec![draft]);
    }
    let grids = script::read(text)?;
    if !grids.is_empty() {
        return Ok(grids);
    }
    let draft = rectangles::read(text)?.with_context(|| {
        format!(
            "it holds no map: it is not from Tiled, LDtk or Ogmo 3, and has neither a list of typed rectangles nor \
             a grid, which is an array of at least {0} rows, each of {0} or more tiles",
            Terrain::MIN_SIDE
        )
    })?;
    Ok(vec![draft])
}

fn native(map: Map) -> Imported {
    Imported { maps: vec![map], warnings: Vec::new() }
}
