//! The files that the `image` crate reads from start to end: still pictures and GIFs.

use super::limits::check_size;
use crate::graphics::atlas::picture::Picture;
use crate::graphics::atlas::source::Frames;
use anyhow::Result;
use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, DynamicImage, ImageDecoder, Limits};
use std::io::Cursor;

pub fn still(mut decoder: impl ImageDecoder) -> Result<Frames> {
    check_size(decoder.dimensions(), 1)?;
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    Ok(vec![(Picture::new(&image.into_rgba8()), 0)])
}

pub fn gif(bytes: &[u8]) -> Result<Frames> {
    let mut decoder = GifDecoder::new(Cursor::new(bytes))?;
    let size = decoder.dimensions();
    check_size(size, 1)?;
    // A GIF's frame states a size of its own, which nothing else bounds. The canvas, the frame and
    // their blend are in memory at once, and some writers let a frame hang over the edge.
    let mut limits = Limits::default();
    limits.max_alloc = Some(3 * decoder.total_bytes() + (16 << 20));
    decoder.set_limits(limits)?;
    let mut frames = Frames::new();
    for frame in decoder.into_frames() {
        check_size(size, frames.len() + 1)?;
        let frame = frame?;
        let (ms, divisor) = frame.delay().numer_denom_ms();
        frames.push((Picture::new(frame.buffer()), ms / divisor));
    }
    Ok(frames)
}
