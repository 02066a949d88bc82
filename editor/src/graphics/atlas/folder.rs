//! Finds the picture files below a folder.

use super::names;
use crate::base::store;
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};

const EXTENSIONS: &[&str] = &["png", "apng", "jpg", "jpeg", "gif", "webp", "bmp", "aseprite", "ase"];
const MAX_FILES: usize = 200_000;

fn is_picture(path: &Path) -> bool {
    EXTENSIONS.iter().any(|extension| store::has_extension(path, extension))
}

/// Whether a change to `path` can alter what [`pictures`] finds. A path that is gone may have been a
/// folder of pictures, whatever it was called, unless it has the name of an atlas's own file.
pub fn is_input(path: &Path) -> bool {
    if path.is_file() {
        is_picture(path) && !names::is_page(path)
    } else {
        path.is_dir() || !path.file_name().and_then(|name| name.to_str()).is_some_and(names::is_table_name)
    }
}

/// Each picture's key and path. Hidden files and pages from an earlier run are left out.
pub fn pictures(folder: &Path) -> Result<Vec<(String, PathBuf)>> {
    let mut found = Vec::new();
    walk(folder, "", &mut Vec::new(), &mut found)?;
    Ok(found)
}

fn walk(folder: &Path, prefix: &str, above: &mut Vec<PathBuf>, found: &mut Vec<(String, PathBuf)>) -> Result<()> {
    let cannot_read = || format!("cannot read the folder {}", folder.display());
    let real = folder.canonicalize().with_context(cannot_read)?;
    // A link back to a folder above would never end.
    if above.contains(&real) {
        return Ok(());
    }
    above.push(real);
    for entry in folder.read_dir().with_context(cannot_read)? {
        let entry = entry.with_context(cannot_read)?;
        let (path, name, kind) = (entry.path(), entry.file_name(), entry.file_type()?);
        let is_folder = kind.is_dir() || kind.is_symlink() && path.is_dir();
        if name.as_encoded_bytes().starts_with(b".") || !is_folder && (!is_picture(&path) || names::is_page(&path)) {
            continue;
        }
        let name = name.to_str().with_context(|| format!("the name of {} is not UTF-8", path.display()))?;
        if is_folder {
            walk(&path, &format!("{prefix}{name}/"), above, found)?;
        } else {
            ensure!(found.len() < MAX_FILES, "there are more pictures than the limit of {MAX_FILES}");
            found.push((format!("{prefix}{name}"), path));
        }
    }
    above.pop();
    Ok(())
}
