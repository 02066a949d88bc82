//! Finds the maps that lie in a project's folder.

use crate::base::store;
use anyhow::{Context, Result};
use std::collections::{BTreeSet, HashSet};
use std::path::Path;
use tankyard_runtime::Map;

/// The name of a project's own file, which is never a map.
pub(super) const MANIFEST: &str = "pack.ron";

/// Puts file names in natural order, where `level-9` comes before `level-10`.
pub fn sort(files: &mut [String]) {
    files.sort_by(|a, b| natord::compare_ignore_case(a, b).then_with(|| a.cmp(b)));
}

/// The names of the `.ron` files in `folder` that are `wanted`, in natural order, without `pack.ron` and hidden files.
pub fn ron_files(folder: &Path, wanted: impl Fn(&str) -> bool) -> Result<Vec<String>> {
    let cannot_read = || format!("cannot read {}", folder.display());
    let mut files = Vec::new();
    for entry in folder.read_dir().with_context(cannot_read)? {
        let entry = entry.with_context(cannot_read)?;
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_ron = store::has_extension(name.as_ref(), "ron") && !name.starts_with('.') && name != MANIFEST;
        if is_ron && wanted(&name) && entry.path().is_file() {
            files.push(name);
        }
    }
    sort(&mut files);
    Ok(files)
}

/// The `.ron` files that are not among `listed`, in the project's `folder` and in each subfolder that holds a listed
/// level. Other subfolders are where a designer keeps maps out of the project on purpose.
pub fn unlisted_files(folder: &Path, listed: &[String]) -> Vec<String> {
    // Where letter case does not count, a list may spell a file otherwise than the disk does.
    let known: HashSet<_> = listed.iter().map(|file| file.to_lowercase()).collect();
    let subfolders = listed.iter().filter_map(|file| Some(&file[..=file.rfind('/')?]));
    let mut files = Vec::new();
    for prefix in subfolders.chain([""]).collect::<BTreeSet<_>>() {
        let is_unlisted = |name: &str| !known.contains(&format!("{prefix}{name}").to_lowercase());
        // A folder that cannot be read is reported through its levels.
        let names = ron_files(&folder.join(prefix), is_unlisted).unwrap_or_default();
        files.extend(names.into_iter().map(|name| format!("{prefix}{name}")));
    }
    files
}

/// Whether the `.ron` file at `path` is a map, even one with a fault, and not a frame table or another program's file.
pub fn looks_like_map(path: &Path) -> bool {
    let bytes = store::read(path, Map::MAX_BYTES).unwrap_or_default();
    let is_map =
        |text: &str| text.lines().any(|line| line.trim_start().starts_with("Map(")) || Map::from_ron(text).is_ok();
    store::text(path, &bytes).is_ok_and(|text| is_map(&text))
}
