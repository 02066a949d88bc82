//! A small PNG, one pixel a cell. Its ids are its colours.

use super::draft::Draft;
use super::kind::{EMPTY, Kind, Palette, Picture};
use super::limits;
use anyhow::{Context, Result};
use image::{DynamicImage, ImageDecoder, Limits, codecs::png::PngDecoder};

pub const SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";

pub fn read(bytes: &[u8]) -> Result<Draft> {
    const DAMAGED: &str = "the PNG is damaged";
    let mut memory = Limits::default();
    memory.max_alloc = Some(limits::FILE_BYTES as u64);
    let decoder = PngDecoder::with_limits(std::io::Cursor::new(bytes), memory).context(DAMAGED)?;
    let (width, height) = decoder.dimensions();
    limits::check_grid(width as usize, height as usize).context("a picture of a map has one pixel a tile")?;
    crate::graphics::atlas::check_png(bytes)?;
    let pixels = DynamicImage::from_decoder(decoder).context(DAMAGED)?.into_rgba8();

    let mut palette = Palette::new();
    let cells = pixels.enumerate_pixels().map(|(x, y, &image::Rgba(colour))| {
        if colour[3] == 0 {
            return Ok(EMPTY);
        }
        palette.index(colour, || {
            let channels = if colour[3] == u8::MAX { &colour[..3] } else { &colour };
            let hex: String = channels.iter().map(|channel| format!("{channel:02x}")).collect();
            let (label, picture) = (format!("first at ({x}, {y})"), Some(Picture::Colour(colour)));
            Kind { id: format!("#{hex}"), aliases: vec![hex], label, picture, ..Kind::default() }
        })
    });
    let cells = cells.collect::<Result<_>>()?;
    Draft::flat(width as usize, cells, palette.kinds)
}
