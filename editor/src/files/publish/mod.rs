//! A pack as a game that plays in any browser: one HTML file, or a zip that holds it.

mod page;

use crate::base::replaced::{Existing, Guard};
use crate::base::store;
use anyhow::{Context, Result};
use std::io::{Cursor, Read, Write};
use std::path::Path;
use tankyard_runtime::Pack;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

/// The name that itch.io and web servers look for.
const ZIP_ENTRY: &str = "index.html";
/// More than the page of the largest pack.
const MAX_PAGE_BYTES: u64 = 1 << 30;

/// The form that a game is published in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// One page, which plays from disk.
    Html,
    /// That page as `index.html` in a zip, which is what itch.io takes.
    Zip,
}

impl Format {
    /// The format that the extension of `path` asks for.
    pub fn of(path: &Path) -> Option<Self> {
        let known = [("html", Self::Html), ("htm", Self::Html), ("zip", Self::Zip)];
        known.into_iter().find(|(extension, _)| store::has_extension(path, extension)).map(|(_, format)| format)
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Html => "html",
            Self::Zip => "zip",
        }
    }
}

/// The file of `pack` as a game. The same pack always gives the same bytes.
pub fn game(pack: &Pack, format: Format) -> Result<Vec<u8>> {
    let page = page::build(pack)?.into_bytes();
    match format {
        Format::Html => Ok(page),
        Format::Zip => zipped(&page),
    }
}

/// Writes `pack` as a game at `path`, in the format of its extension, and gives the file's size in bytes.
/// [`Plan::into_pack`](super::export::Plan::into_pack) makes a pack that has passed the checks, from saved work or not.
pub fn write_game(guard: &Guard, path: &Path, pack: &Pack) -> Result<usize> {
    let format = Format::of(path).context("a game is published as a .html or a .zip file");
    let bytes = format.and_then(|format| game(pack, format)).with_context(|| store::cannot_write(path))?;
    let is_own =
        |old: &[u8]| page::is_untouched(old) || only_page_in(old).is_some_and(|page| page::is_untouched(&page));
    guard.write(path, &bytes, |old| Existing::own_if(is_own(old)))?;
    Ok(bytes.len())
}

fn zipped(page: &[u8]) -> Result<Vec<u8>> {
    // Most of the page is base 64 of compressed data, on which a higher level gains nothing.
    let options = SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Deflated).compression_level(Some(2));
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file(ZIP_ENTRY, options.system(zip::System::Unix).unix_permissions(0o644))?;
    zip.write_all(page)?;
    Ok(zip.finish()?.into_inner())
}

/// The page in `zip`, unless something else has been put in beside it.
fn only_page_in(zip: &[u8]) -> Option<Vec<u8>> {
    let mut archive = ZipArchive::new(Cursor::new(zip)).ok().filter(|archive| archive.len() == 1)?;
    let mut page = Vec::new();
    archive.by_name(ZIP_ENTRY).ok()?.take(MAX_PAGE_BYTES).read_to_end(&mut page).ok()?;
    Some(page)
}
