//! What leaves the editor, and comes back: packs, replays, pictures, reports and tilesets.
//!
//! Each kind of output has one function here, which knows what that kind may replace. Both fronts call it.

mod plan;
mod unpack;

pub use plan::Plan;
pub use unpack::unpack;

use crate::analysis::balance::Report;
use crate::base::replaced::{Existing, Guard};
use crate::base::store;
use crate::files::formats::{Cell, Tileset};
use crate::files::surroundings::PACK_EXTENSION;
use crate::graphics::art::Art;
use crate::graphics::render;
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use tankyard_runtime::{Pack, Replay};

/// Writes `pack` to `path`, and gives the file's size in bytes.
pub fn write_pack(guard: &Guard, path: &Path, pack: &Pack) -> Result<usize> {
    let cannot_write = || store::cannot_write(path);
    let replaceable = store::has_extension(path, PACK_EXTENSION) || !path.is_file() || Pack::open(path).is_ok();
    ensure!(replaceable, "{}: it is not a pack, and would be lost; use the extension .tankpack", cannot_write());
    let bytes = pack.to_bytes().with_context(cannot_write)?;
    guard.write(path, &bytes, |old| {
        Pack::from_bytes(old).map_or_else(Existing::of_load_error, |_| Existing::OwnResult)
    })?;
    Ok(bytes.len())
}

/// Writes `replay` to `path`. An earlier replay is kept, because a person may have played it.
pub fn write_replay(guard: &Guard, path: &Path, replay: &Replay) -> Result<()> {
    let bytes = replay.to_bytes().with_context(|| store::cannot_write(path))?;
    guard.write(path, &bytes, |old| Replay::from_bytes(old).map_or_else(Existing::of_load_error, |_| Existing::Work))
}

/// Writes a PNG or a GIF that [`render`] has made.
pub fn write_picture(guard: &Guard, path: &Path, picture: &[u8]) -> Result<()> {
    guard.write(path, picture, |old| Existing::own_if(render::is_own(old)))
}

/// Writes the page of a balance report.
pub fn write_report(guard: &Guard, path: &Path, html: &str) -> Result<()> {
    guard.write(path, html.as_bytes(), |old| Existing::own_if(Report::is_html(old)))
}

/// Writes the terrain of `art` to `folder` as a Tiled tileset with its picture, and gives the tileset's path.
pub fn write_tileset(guard: &Guard, folder: &Path, art: &Art, cell: Cell) -> Result<PathBuf> {
    let files = Tileset(cell).files(art)?;
    guard.write_all(&store::placed(folder, &files), |_, _| Existing::Work)?;
    let [(tsx, _), _] = files;
    Ok(folder.join(tsx))
}
