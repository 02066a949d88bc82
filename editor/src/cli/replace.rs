//! Keeps a copy of a file that a command is about to replace, since it may be someone's work.

use super::output::note;
use crate::base::home;
use crate::base::store;
use anyhow::{Context, Result};
use std::path::Path;

const MAX_BYTES: usize = 1 << 30;

/// Copies the file at `path` to the settings' folder, unless there is none or it already holds `new`.
pub fn keep(path: &Path, new: &[u8]) -> Result<()> {
    keep_unless(path, |old| old == new)
}

fn keep_unless(path: &Path, can_go: impl Fn(&[u8]) -> bool) -> Result<()> {
    if !path.is_file() {
        return Ok(());
    }
    let copy = || {
        let old = store::read(path, MAX_BYTES)?;
        if !can_go(&old) {
            // Named by its content, so that going back and forth between two versions adds nothing.
            let folder = home::folder().join(format!("replaced/{:08x}", zlib_rs::crc32::crc32(0, &old)));
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            store::write_new(&folder, &[(name.to_string(), old)])?;
            note(
                "warning",
                format_args!("replacing {}; a copy is at {}", path.display(), folder.join(&*name).display()),
            );
        }
        anyhow::Ok(())
    };
    copy().with_context(|| format!("cannot keep a copy of {}; remove it, or set TANKYARD_HOME", path.display()))
}

/// Writes `bytes` at `path` and makes its folder. A file that is there is copied first, unless
/// `is_own` knows it for an earlier result that can be made again.
pub fn write(path: &Path, bytes: &[u8], is_own: impl Fn(&[u8]) -> bool) -> Result<()> {
    keep_unless(path, |old| old == bytes || is_own(old))?;
    store::create_folder(store::folder_of(path))?;
    store::write(path, bytes)
}
