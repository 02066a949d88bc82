use super::output::{note, say};
use super::replace;
use crate::files::export;
use crate::files::formats::Cell;
use crate::graphics::art::{self, Art};
use anyhow::Result;
use std::path::PathBuf;

/// Write the default sprites to a folder, as the start of a skin
#[derive(clap::Args)]
pub struct Args {
    /// The folder; name it as `art` in pack.ron. No changed sprite in it is replaced
    dir: PathBuf,
    /// Write the terrain as a Tiled tileset instead
    #[arg(long)]
    tileset: bool,
    /// What one tile of the tileset is; by default a whole tile
    #[arg(long, requires = "tileset")]
    cell: Option<Cell>,
    /// A skin to draw the tileset with
    #[arg(long, value_name = "DIR", requires = "tileset")]
    skin: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        if self.tileset {
            let art = Art::load(self.skin.as_deref())?;
            for problem in &art.problems {
                note("warning", problem);
            }
            let tileset = export::write_tileset(&replace::guard(), &self.dir, &art, self.cell.unwrap_or(Cell::Tile))?;
            return say(format_args!("wrote {}", tileset.display()));
        }
        let count = art::write_default(&self.dir)?;
        say(format_args!("wrote {count} pictures to {}", self.dir.display()))
    }
}
