//! The sprite packer: `files -> Sprites -> Atlas -> Output -> folder`.
//!
//! Each step is its own call, so a window can read once and repack as settings change. Every step
//! gives the same result on any number of threads.

mod compose;
mod decode;
mod folder;
mod json;
mod layout;
mod names;
mod output;
mod packing;
mod picture;
mod pixels;
mod settings;
mod source;
mod sprites;

pub use decode::check_png;
pub use folder::{is_input, pictures};
pub use output::Output;
pub use packing::Atlas;
pub use picture::Picture;
pub use settings::{Effort, Format, Settings};
pub use source::{Frames, Source, animation_name};
pub use sprites::Sprites;

use crate::base::progress::Progress;
use anyhow::{Result, ensure};
use std::path::Path;

/// Packs the pictures below `input` into files that are ready to [write](Output::write) to the folder `out`.
pub fn build(input: &Path, out: &Path, settings: &Settings, progress: Progress) -> Result<(Atlas, Output)> {
    let sprites = Sprites::read(input, progress)?;
    ensure!(
        !sprites.sources.is_empty(),
        "{} holds no pictures (PNG, JPEG, GIF, WebP, BMP or Aseprite)",
        input.display()
    );
    let atlas = Atlas::pack(&sprites, settings, progress)?;
    let output = Output::new(&atlas, progress);
    progress.go_on()?;
    output.refuse_to_replace_sources(&sprites, input, out)?;
    Ok((atlas, output))
}
