//! Every read and write of a user's file. Errors name the path and the cause.
//!
//! An output that a user has named is written through [`Guard`](super::replaced::Guard), which protects the file in
//! its way.

use super::os;
use anyhow::{Context, Result, anyhow, ensure};
use rayon::prelude::*;
use std::borrow::Cow;
use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use tankyard_runtime::{Map, ParseError};
use tempfile::TempPath;

/// The name and the bytes of each of some files.
pub type Files = Vec<(String, Vec<u8>)>;

/// The bytes of the file at `path`, refused at once if there are more than `limit`.
pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let read = || {
        let file = File::open(path)?;
        let length = usize::try_from(file.metadata()?.len()).ok().filter(|&length| length <= limit);
        let mut bytes = Vec::with_capacity(length.unwrap_or(0));
        let small = length.is_some() && file.take(limit as u64 + 1).read_to_end(&mut bytes)? <= limit;
        ensure!(small, "it is over the limit of {} MiB", limit >> 20);
        Ok(bytes)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// The text in `bytes`, which came from `path`: UTF-8, or UTF-16 with a byte order mark.
pub fn text<'a>(path: &Path, bytes: &'a [u8]) -> Result<Cow<'a, str>> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    let line = || 1 + text.split('\u{fffd}').next().unwrap_or_default().matches('\n').count();
    ensure!(!malformed, "{}:{}: this is not UTF-8 text; save the file as UTF-8", path.display(), line());
    Ok(text)
}

/// Parses the text in `bytes`. The error reads `FILE:LINE:COLUMN: cause`.
pub fn parse<T>(path: &Path, bytes: &[u8], parse: impl FnOnce(&str) -> Result<T, ParseError>) -> Result<T> {
    let text = text(path, bytes)?;
    parse(&text).map_err(|error| {
        // A divider alone is what is most often left behind.
        let at_divider = text.lines().nth(error.line.saturating_sub(1)) == Some("=======");
        let marker = first_conflict_marker(&text).or(at_divider.then_some(error.line));
        marker.map_or_else(|| anyhow!("{}:{error}", path.display()), |line| unfinished_merge(path, line))
    })
}

/// Fails if `text`, from `path`, holds both ends of a merge conflict. It is for readers of other programs' files,
/// which may otherwise take a marker for content.
pub fn refuse_conflict(path: &Path, text: &str) -> Result<()> {
    let has_both_ends = CONFLICT_MARKERS.iter().all(|marker| text.contains(marker));
    match has_both_ends.then(|| first_conflict_marker(text)).flatten() {
        Some(line) => Err(unfinished_merge(path, line)),
        None => Ok(()),
    }
}

/// How git starts the first and the last line of a conflict.
const CONFLICT_MARKERS: [&str; 2] = ["<<<<<<< ", ">>>>>>> "];

/// The number of the first line that opens or closes a conflict, from 1.
fn first_conflict_marker(text: &str) -> Option<usize> {
    Some(1 + text.lines().position(|line| CONFLICT_MARKERS.iter().any(|marker| line.starts_with(marker)))?)
}

fn unfinished_merge(path: &Path, line: usize) -> anyhow::Error {
    anyhow!(
        "{}:{line}:1: this is a conflict marker from an unfinished merge; keep the lines that you want, and delete the \
         <<<<<<<, ======= and >>>>>>> lines",
        path.display()
    )
}

/// Reads a `.ron` map.
pub fn read_map(path: &Path) -> Result<Map> {
    parse(path, &read(path, Map::MAX_BYTES)?, Map::from_ron)
}

/// The text of `map`'s file, unless it could not be read back.
pub fn map_text(map: &Map) -> Result<String> {
    map.validate()?;
    let text = map.to_ron();
    ensure!(text.len() <= Map::MAX_BYTES, tankyard_runtime::MapError::TooLong);
    Ok(text)
}

/// Replaces the file at `path` in one step: after a failure or a crash it is still the old file,
/// whole. It keeps its permissions, and a symbolic link keeps pointing at it.
///
/// It keeps no copy of the old file, so it is only for Tankyard's own files and for saving an open document.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    Staged::new(path, bytes)?.commit()
}

/// A file that is on disk in full but not yet in its place. To replace several files together,
/// stage them all and then commit them all. It keeps no file open, so any number can wait at once.
/// Dropping one leaves no trace.
struct Staged {
    path: PathBuf,
    /// Where `path` leads, if it is a symbolic link.
    target: PathBuf,
    temporary: TempPath,
}

impl Staged {
    /// Writes `bytes` to a hidden file beside `path`, and flushes it to the disk.
    fn new(path: &Path, bytes: &[u8]) -> Result<Self> {
        let stage = || {
            let target = follow_links(path);
            let old = target.metadata().ok();
            if let Some(old) = &old {
                // A rename would get past both of these without a word.
                ensure!(old.is_file(), "it is not a plain file");
                ensure!(!old.permissions().readonly(), "the file is read-only");
            }
            // The library's own way to create the file would make it private.
            let create = |path: &Path| File::create_new(path);
            let (mut file, temporary) = tempfile::Builder::new().make_in(folder_of(&target), create)?.into_parts();
            if let Some(old) = &old {
                os::files::copy_access(old, &file)?;
            }
            file.write_all(bytes)?;
            os::disk::flush(&file)?;
            Ok(Self { path: path.to_owned(), target, temporary })
        };
        stage().with_context(|| cannot_write(path))
    }

    /// Puts the file in its place.
    fn commit(self) -> Result<()> {
        let renamed = self.temporary.persist(&self.target).map_err(|failure| failure.error);
        renamed
            .and_then(|()| os::files::flush_folder(folder_of(&self.target)))
            .with_context(|| cannot_write(&self.path))
    }
}

pub(crate) fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Unlike `canonicalize`, this also follows a link whose target does not exist yet.
fn follow_links(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let next = |path: &PathBuf| Some(path.parent()?.join(path.read_link().ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(MOST_LINKS).last().unwrap_or_default()
}

/// Makes the folder `path` and any missing folders above it.
pub fn create_folder(path: &Path) -> Result<()> {
    std::fs::create_dir_all(path).with_context(|| format!("cannot create {}", path.display()))
}

/// The folder that holds `path`; `.` for a bare file name.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The last part of `path`.
pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// The name of the file at `path`, without its extension.
pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Whether `path` ends in `.extension`, in any letter case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// The path and the bytes of each of `files`, which are named with `/` from `folder`.
pub fn placed<'a>(folder: &Path, files: &'a [(String, Vec<u8>)]) -> Vec<(PathBuf, &'a [u8])> {
    files.iter().map(|(name, bytes)| (folder.join(name), bytes.as_slice())).collect()
}

/// Writes `files`, and makes the folders that they need. None takes its place until all are on disk, and one that
/// already holds its bytes is left alone.
pub(super) fn write_all(files: &[(PathBuf, &[u8])]) -> Result<()> {
    let stage = |(path, bytes): &(PathBuf, &[u8])| {
        if holds(path, bytes) {
            return Ok(None);
        }
        create_folder(folder_of(path))?;
        Staged::new(path, bytes).map(Some)
    };
    let staged = flush_side_by_side(files.iter().collect(), stage)?;
    flush_side_by_side(staged.into_iter().flatten().collect(), Staged::commit).map(drop)
}

/// Writes `files`, named from `folder`, and replaces none: it writes nothing if one is already there with different
/// bytes, and takes back what it wrote if a write fails. The last file is written once all the others are on disk.
pub fn write_new(folder: &Path, files: &[(impl AsRef<Path>, Vec<u8>)]) -> Result<()> {
    let mut new = Vec::new();
    for (name, bytes) in files {
        let path = folder.join(name);
        if path.symlink_metadata().is_err() {
            new.push((path, bytes));
        } else {
            ensure!(holds(&path, bytes), "{} already exists and differs; choose an empty folder", path.display());
        }
    }
    let Some((last, others)) = new.split_last() else { return Ok(()) };
    let written = Mutex::new(Vec::new());
    let write_one = |(path, bytes): &(PathBuf, &Vec<u8>)| {
        create_folder(folder_of(path))?;
        write(path, bytes).map(|()| written.lock().expect("a push does not panic").push(path.clone()))
    };
    flush_side_by_side(others.iter().collect(), write_one).and_then(|_| write_one(last)).inspect_err(|_| {
        for path in written.lock().expect("a push does not panic").iter() {
            // The failed write is the error to report.
            let _ = std::fs::remove_file(path);
        }
    })
}

/// Whether the file at `path` is just `bytes`.
fn holds(path: &Path, bytes: &[u8]) -> bool {
    // Opening a pipe could wait for ever.
    path.is_file() && read(path, bytes.len()).is_ok_and(|old| old == bytes)
}

/// Calls `flush` on each of `files`. It mostly waits for the disk, so this takes more threads than there are cores.
fn flush_side_by_side<T: Send, R: Send>(files: Vec<T>, flush: impl Fn(T) -> Result<R> + Send + Sync) -> Result<Vec<R>> {
    const MOST_THREADS: usize = 8;
    // A pool's thread would take on more of that pool's work while it waited here, and each piece would start a pool.
    if files.len() < 2 || rayon::current_thread_index().is_some() {
        return files.into_iter().map(flush).collect();
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(files.len().min(MOST_THREADS)).build()?;
    pool.install(|| files.into_par_iter().with_max_len(1).map(flush).collect())
}
