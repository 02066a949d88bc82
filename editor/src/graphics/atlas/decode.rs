//! Turns the bytes of a picture file into frames.

use super::sprites::Source;
use super::{Picture, aseprite};
use anyhow::{Result, bail, ensure};
use image::codecs::{gif::GifDecoder, png::PngDecoder, webp::WebPDecoder};
use image::{AnimationDecoder, DynamicImage, ImageDecoder, ImageFormat, ImageReader, Limits};
use std::io::Cursor;
use tankyard_runtime::FrameTable;

/// The most pixels in one file, over all its frames.
pub(super) const MAX_PIXELS: u64 = 1 << 28;

/// Refuses a file before its pixels are allocated.
pub(super) fn check_size((width, height): (u32, u32), frames: usize) -> Result<()> {
    let side = FrameTable::MAX_PAGE_SIDE;
    ensure!(width.min(height) > 0, "it has no pixels");
    ensure!(width.max(height) <= side, "it is {width}x{height}, over the limit of {side} pixels a side");
    let pixels = u64::from(width * height) * frames as u64;
    ensure!(pixels <= MAX_PIXELS, "its frames are over the limit of {MAX_PIXELS} pixels in one file");
    Ok(())
}

/// Refuses a PNG whose palette ends within a colour, on which the `png` crate panics. Other faults
/// are left to the decoder.
pub fn check_png(bytes: &[u8]) -> Result<()> {
    png::Decoder::new(Cursor::new(bytes)).read_info().map_or(Ok(()), |reader| check_palette(reader.info()))
}

fn check_palette(info: &png::Info) -> Result<()> {
    ensure!(info.palette.as_ref().is_none_or(|palette| palette.len() % 3 == 0), "its palette is damaged");
    Ok(())
}

impl Source {
    /// Reads a file of any supported kind, which its content decides.
    /// `canvas` is scratch space; fresh memory for each file would cost more than decoding it.
    pub fn decode(key: String, bytes: &[u8], canvas: &mut Vec<u8>) -> Result<Self> {
        if aseprite::is_aseprite(bytes) {
            return aseprite::decode(key, bytes);
        }
        let data = Cursor::new(bytes);
        let frames = match image::guess_format(bytes) {
            Ok(ImageFormat::Png) => png(bytes, canvas)?,
            Ok(ImageFormat::Gif) => {
                let mut decoder = GifDecoder::new(data)?;
                // Only in a GIF does a frame state a size of its own, which nothing else bounds. The canvas, the
                // frame and their blend are in memory at once, and some writers let a frame hang over the edge.
                let mut limits = Limits::default();
                limits.max_alloc = Some(3 * decoder.total_bytes() + (16 << 20));
                decoder.set_limits(limits)?;
                animated(decoder.dimensions(), decoder)?
            }
            Ok(ImageFormat::WebP) => match WebPDecoder::new(data)? {
                decoder if decoder.has_animation() => animated(decoder.dimensions(), decoder)?,
                decoder => still(decoder)?,
            },
            Ok(format) => still(ImageReader::with_format(data, format).into_decoder()?)?,
            Err(_) => bail!("it is not a PNG, JPEG, GIF, WebP, BMP or Aseprite file"),
        };
        ensure!(!frames.is_empty(), "it has no frames");
        Ok(Self { key, frames, tags: Vec::new() })
    }
}

type Frames = Vec<(Picture, u32)>;

fn png(bytes: &[u8], canvas: &mut Vec<u8>) -> Result<Frames> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let size = decoder.read_header_info()?.size();
    check_size(size, 1)?;
    let mut reader = decoder.read_info()?;
    let info = reader.info();
    check_palette(info)?;
    if info.is_animated() {
        return animated(size, PngDecoder::new(Cursor::new(bytes))?.apng()?);
    }
    // Nearly all sprites are of these two kinds, which skip the general conversion.
    let palette = match (info.color_type, info.bit_depth) {
        _ if info.exif_metadata.is_some() => return still(PngDecoder::new(Cursor::new(bytes))?),
        (png::ColorType::Rgba, png::BitDepth::Eight) => None,
        (png::ColorType::Indexed, png::BitDepth::Eight) if info.palette.is_some() => Some(palette(info)),
        _ => return still(PngDecoder::new(Cursor::new(bytes))?),
    };
    let pixels = (size.0 * size.1) as usize;
    let needed = pixels * if palette.is_some() { 5 } else { 4 };
    canvas.resize(needed.max(canvas.len()), 0);
    let (rgba, indices) = canvas[..needed].split_at_mut(pixels * 4);
    reader.next_frame(if palette.is_some() { &mut *indices } else { &mut *rgba })?;
    if let Some(palette) = palette {
        rgba.as_chunks_mut().0.iter_mut().zip(indices).for_each(|(pixel, index)| *pixel = palette[usize::from(*index)]);
    }
    Ok(vec![(Picture::from_rgba(size, rgba), 0)])
}

fn palette(info: &png::Info) -> [[u8; 4]; 256] {
    let colours = info.palette.as_deref().unwrap_or_default().as_chunks().0;
    let alphas = info.trns.as_deref().unwrap_or_default();
    std::array::from_fn(|index| {
        let [red, green, blue] = colours.get(index).copied().unwrap_or_default();
        [red, green, blue, alphas.get(index).copied().unwrap_or(u8::MAX)]
    })
}

fn still(mut decoder: impl ImageDecoder) -> Result<Frames> {
    check_size(decoder.dimensions(), 1)?;
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    Ok(vec![(Picture::new(&image.into_rgba8()), 0)])
}

fn animated<'a>(size: (u32, u32), decoder: impl AnimationDecoder<'a>) -> Result<Frames> {
    check_size(size, 1)?;
    let frames = decoder.into_frames().enumerate().map(|(index, frame)| {
        check_size(size, index + 1)?;
        let frame = frame?;
        let (ms, divisor) = frame.delay().numer_denom_ms();
        Ok((Picture::new(frame.buffer()), ms / divisor))
    });
    frames.collect()
}
