//! Aseprite files: each frame as Aseprite draws it into an RGBA sheet, with its time, tags and pivot.
//!
//! The `aseprite-loader` crate parses the chunks. It draws no tilemaps, groups or z-indices, so the
//! drawing is done here. Colour profiles and the pixel ratio only change how Aseprite shows a
//! sprite, so the pixels stay as they are stored.

mod blend;
mod chunks;
mod content;
mod draw;
mod layers;
mod palette;
mod sprite;
mod timeline;

use crate::graphics::atlas::source::{Frames, Source};
use anyhow::{Context, Result};
use sprite::Sprite;

pub fn is_aseprite(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xe0, 0xa5])
}

pub fn decode(key: String, bytes: &[u8]) -> Result<Source> {
    let mut sprite = Sprite::parse(bytes)?;
    draw::check_work(&sprite)?;
    let tags = timeline::animations(&sprite.tags, sprite.frames.len())?;
    let pivots = timeline::pivots(&sprite.slices, sprite.frames.len());
    let mut frames = Frames::new();
    // Each frame is dropped once it is drawn, which frees the pixels that no later frame links to.
    for (frame, number) in std::mem::take(&mut sprite.frames).into_iter().zip(1..) {
        frames.push((draw::frame(&sprite, &frame).with_context(|| format!("frame {number}"))?, frame.ms));
    }
    Ok(Source { key, frames, tags, pivots })
}
