//! What leaves the editor for a game, and comes back: packs, and art as a tileset.

mod plan;
mod unpack;

pub use plan::Plan;
pub use unpack::unpack;

use crate::base::store;
use crate::files::formats::{Cell, Tileset};
use crate::graphics::art::Art;
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use tankyard_runtime::Pack;

/// Writes `pack` to `path`, and gives the file's size in bytes.
pub fn write_pack(path: &Path, pack: &Pack) -> Result<usize> {
    let cannot_write = || format!("cannot write {}", path.display());
    let replaceable = store::has_extension(path, crate::files::surroundings::PACK_EXTENSION)
        || !path.is_file()
        || Pack::open(path).is_ok();
    ensure!(replaceable, "{}: it is not a pack, and would be lost; use the extension .tankpack", cannot_write());
    let bytes = pack.to_bytes().with_context(cannot_write)?;
    store::create_folder(store::folder_of(path))?;
    store::write(path, &bytes)?;
    Ok(bytes.len())
}

/// Writes the terrain of `art` to `folder` as a Tiled tileset with its picture, and gives the tileset's path.
pub fn write_tileset(folder: &Path, art: &Art, cell: Cell) -> Result<PathBuf> {
    let files = Tileset(cell).files(art)?;
    store::write_all(folder, &files)?;
    let [(tsx, _), _] = files;
    Ok(folder.join(tsx))
}
