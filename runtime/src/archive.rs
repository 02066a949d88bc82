//! The zip container of packs and replays: reproducible to write, and bounded to read.

use crate::{AtlasError, ParseError};
use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

/// The most files in a pack.
pub const MAX_ENTRIES: usize = 20_000;
/// The most bytes in a pack, both as stored and unpacked.
pub const MAX_BYTES: u64 = 512 << 20;

/// Why a pack or a replay cannot be loaded or stored.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// The file could not be read.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// It is not a whole zip file, or an entry fails its checksum.
    #[error("the file is damaged, cut short or of another kind ({0})")]
    Damaged(String),
    /// It is past a limit, which the text names.
    #[error("the file is over the limit of {0}")]
    TooLarge(String),
    /// An entry's name would lead out of the folder that it is unpacked into.
    #[error("the name {0:?} leaves the pack's folder")]
    UnsafeName(String),
    /// An entry that is needed is not there.
    #[error("{0:?} is missing from the file")]
    Missing(String),
    /// The entry with this name is not valid.
    #[error("{}:{}", .0.escape_debug(), .1)]
    Entry(String, ParseError),
    /// The frame table does not fit the pages.
    #[error(transparent)]
    Atlas(#[from] AtlasError),
}

pub(crate) fn damaged(cause: impl ToString) -> LoadError {
    LoadError::Damaged(cause.to_string())
}

pub(crate) fn check_size(entries: usize, bytes: u64) -> Result<(), LoadError> {
    if entries > MAX_ENTRIES {
        return Err(LoadError::TooLarge(format!("{MAX_ENTRIES} entries")));
    }
    if bytes > MAX_BYTES {
        return Err(LoadError::TooLarge(format!("{} MiB", MAX_BYTES >> 20)));
    }
    Ok(())
}

/// Whether `name` is a relative path with `/` that stays below its folder on every system.
pub fn is_safe_name(name: &str) -> bool {
    let plain = |part: &str| {
        // Windows drops spaces and dots from the end of a name.
        !part.trim_end_matches(['.', ' ']).is_empty()
            && !part.contains(|c: char| c.is_control() || c == '\\' || c == ':')
    };
    name.split('/').all(plain)
}

pub(crate) fn read_file(path: &std::path::Path) -> Result<Vec<u8>, LoadError> {
    let file = std::fs::File::open(path)?;
    check_size(0, file.metadata()?.len())?;
    let mut bytes = Vec::new();
    file.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The count in the zip's end record, so that a list of millions is refused before it is read.
fn declared_entries(bytes: &[u8]) -> Option<usize> {
    const RECORD: usize = 22;
    let mut records = bytes.windows(RECORD).rev().take(1 << 16);
    let record = records.find(|record| record.starts_with(b"PK\x05\x06"))?;
    Some(usize::from(u16::from_le_bytes([record[10], record[11]])))
}

/// Every entry of a zip file, unpacked and checksummed.
pub(crate) struct Archive(BTreeMap<String, Vec<u8>>);

impl Archive {
    pub fn read(bytes: &[u8]) -> Result<Self, LoadError> {
        check_size(declared_entries(bytes).unwrap_or(0), bytes.len() as u64)?;
        let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let declared = zip.decompressed_size().map_or(0, |size| u64::try_from(size).unwrap_or(u64::MAX));
        check_size(zip.len(), declared)?;
        let (mut entries, mut total) = (BTreeMap::new(), 0u64);
        for index in 0..zip.len() {
            let mut entry = zip.by_index(index).map_err(damaged)?;
            let (name, size) = (entry.name().to_owned(), entry.size());
            if !is_safe_name(name.strip_suffix('/').unwrap_or(&name)) {
                return Err(LoadError::UnsafeName(name));
            }
            total = total.saturating_add(size);
            check_size(0, total)?;
            // One byte more reaches the end, where the checksum is tested, or shows a false size.
            let mut data = Vec::with_capacity(size.min(1 << 20) as usize);
            (&mut entry)
                .take(size + 1)
                .read_to_end(&mut data)
                .map_err(|error| damaged(format!("{name:?}: {error}")))?;
            if data.len() as u64 != size {
                return Err(damaged(format!("{name:?} is not of the size that it declares")));
            }
            entries.insert(name, data);
        }
        Ok(Self(entries))
    }

    /// Removes the entry and gives it. A manifest thus cannot use up memory by naming one entry many times.
    pub fn take(&mut self, name: &str) -> Result<Vec<u8>, LoadError> {
        self.0.remove(name).ok_or_else(|| LoadError::Missing(name.to_owned()))
    }

    pub fn parse<T>(&mut self, name: &str, parse: impl FnOnce(&str) -> Result<T, ParseError>) -> Result<T, LoadError> {
        let source = String::from_utf8(self.take(name)?).map_err(|_| damaged(format!("{name:?} is not text")))?;
        parse(&source).map_err(|error| LoadError::Entry(name.to_owned(), error))
    }
}

/// A zip file of `entries` in order, with no date or owner, so the same entries give the same bytes.
pub(crate) fn write(entries: &[(&str, &[u8])]) -> Result<Vec<u8>, LoadError> {
    check_size(entries.len(), entries.iter().map(|(_, data)| data.len() as u64).sum())?;
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for &(name, data) in entries {
        if !is_safe_name(name) {
            return Err(LoadError::UnsafeName(name.to_owned()));
        }
        let method = if name.ends_with(".png") { CompressionMethod::Stored } else { CompressionMethod::Deflated };
        let options =
            SimpleFileOptions::DEFAULT.compression_method(method).system(zip::System::Unix).unix_permissions(0o644);
        zip.start_file(name, options).map_err(damaged)?;
        zip.write_all(data)?;
    }
    Ok(zip.finish().map_err(damaged)?.into_inner())
}
