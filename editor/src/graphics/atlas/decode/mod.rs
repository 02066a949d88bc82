//! Turns the bytes of a picture file into frames.

mod apng;
mod aseprite;
mod canvas;
mod general;
mod limits;
mod png;
mod webp;

pub use self::png::check_png;

use super::source::Source;
use anyhow::{Result, bail, ensure};
use image::{ImageFormat, ImageReader};
use std::io::Cursor;

impl Source {
    /// Reads a file of any supported kind, which its content decides. Pass the same `scratch` for
    /// file after file: allocating memory for each would cost more than decoding it.
    pub fn decode(key: String, bytes: &[u8], scratch: &mut Vec<u8>) -> Result<Self> {
        if aseprite::is_aseprite(bytes) {
            return aseprite::decode(key, bytes);
        }
        let frames = match image::guess_format(bytes) {
            Ok(ImageFormat::Png) => png::decode(bytes, scratch)?,
            Ok(ImageFormat::Gif) => general::gif(bytes)?,
            Ok(ImageFormat::WebP) => webp::decode(bytes)?,
            Ok(format) => general::still(ImageReader::with_format(Cursor::new(bytes), format).into_decoder()?)?,
            Err(_) => bail!("it is not a PNG, JPEG, GIF, WebP, BMP or Aseprite file"),
        };
        ensure!(!frames.is_empty(), "it has no frames");
        Ok(Self::new(key, frames))
    }
}
