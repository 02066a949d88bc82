//! WebP files. The `image` crate decodes each frame's rectangle, and this draws them in turn. Left to
//! itself, the crate trusts the header's hint that nothing is transparent, and clears too much
//! before a frame that covers the canvas.

use super::canvas::{Area, Canvas};
use super::general;
use super::limits::check_size;
use crate::graphics::atlas::source::Frames;
use anyhow::{Context, Result, ensure};
use image::codecs::webp::WebPDecoder;
use image::{DynamicImage, RgbaImage};
use std::io::Cursor;

const CUT_SHORT: &str = "it is cut short";

/// Flags of the `VP8X` header.
const IS_ANIMATED: u8 = 0x02;
const HAS_ALPHA: u8 = 0x10;
/// Flags of an `ANMF` frame.
const CLEARS_AFTERWARDS: u8 = 0x01;
const REPLACES: u8 = 0x02;

#[derive(Clone, Copy)]
struct Chunk<'a> {
    name: &'a [u8; 4],
    data: &'a [u8],
}

pub fn decode(bytes: &[u8]) -> Result<Frames> {
    if bytes.get(12..16) != Some(b"VP8X") {
        return general::still(WebPDecoder::new(Cursor::new(bytes))?);
    }
    // Anything after the outermost chunk is not part of the file.
    let riff = first_chunk(bytes)?;
    let chunks = split(riff.data.get(b"WEBP".len()..).context(CUT_SHORT)?)?;
    let header: &[u8; 10] = find(&chunks, b"VP8X").and_then(|chunk| chunk.data.first_chunk()).context(CUT_SHORT)?;
    let size = (number(header, 4) + 1, number(header, 7) + 1);
    let frames: Vec<_> = chunks.iter().filter(|chunk| chunk.name == b"ANMF").collect();
    check_size(size, frames.len().max(1))?;

    // The background colour in the `ANIM` chunk is a hint, which libwebp and browsers ignore too.
    let mut canvas = Canvas::new(size, find(&chunks, b"EXIF").map(|chunk| chunk.data));
    if header[0] & IS_ANIMATED == 0 {
        canvas.replace(Area { at: (0, 0), size }, rectangle(&chunks, size)?.as_chunks().0);
        return Ok(vec![(canvas.picture(), 0)]);
    }
    let mut show = |frame: &[u8]| {
        let (header, rest) = frame.split_first_chunk::<16>().context(CUT_SHORT)?;
        let [x, y, width, height, ms] = [0, 3, 6, 9, 12].map(|at| number(header, at));
        let (area, flags) = (Area { at: (2 * x, 2 * y), size: (width + 1, height + 1) }, header[15]);
        ensure!(area.at.0 + area.size.0 <= size.0 && area.at.1 + area.size.1 <= size.1, "it lies outside the canvas");
        let pixels = rectangle(&split(rest)?, area.size)?;
        if flags & REPLACES == 0 {
            canvas.draw_over(area, pixels.as_chunks().0);
        } else {
            canvas.replace(area, pixels.as_chunks().0);
        }
        let picture = canvas.picture();
        if flags & CLEARS_AFTERWARDS != 0 {
            canvas.clear(area);
        }
        Ok((picture, ms))
    };
    frames.iter().zip(1..).map(|(frame, number)| show(frame.data).with_context(|| format!("frame {number}"))).collect()
}

/// The three-byte number at `at`.
fn number(header: &[u8], at: usize) -> u32 {
    u32::from_le_bytes([header[at], header[at + 1], header[at + 2], 0])
}

fn first_chunk(bytes: &[u8]) -> Result<Chunk<'_>> {
    let (name, rest) = bytes.split_first_chunk().context(CUT_SHORT)?;
    let (length, rest) = rest.split_first_chunk().context(CUT_SHORT)?;
    Ok(Chunk { name, data: rest.get(..u32::from_le_bytes(*length) as usize).context(CUT_SHORT)? })
}

fn split(mut bytes: &[u8]) -> Result<Vec<Chunk<'_>>> {
    let mut chunks = Vec::new();
    while !bytes.is_empty() {
        let chunk = first_chunk(bytes)?;
        bytes = bytes.get(8 + chunk.data.len().next_multiple_of(2)..).unwrap_or_default();
        chunks.push(chunk);
    }
    Ok(chunks)
}

fn find<'a>(chunks: &[Chunk<'a>], name: &[u8; 4]) -> Option<Chunk<'a>> {
    chunks.iter().copied().find(|chunk| chunk.name == name)
}

/// Decodes the picture in `chunks`, by handing it to the library as a still file of its own.
fn rectangle(chunks: &[Chunk], (width, height): (u32, u32)) -> Result<RgbaImage> {
    let (lossless, alpha) = (find(chunks, b"VP8L"), find(chunks, b"ALPH"));
    let colours = lossless.or(find(chunks, b"VP8 ")).context("it holds no picture")?;
    let flags = if lossless.or(alpha).is_some() { HAS_ALPHA } else { 0 };
    let header = [&[flags, 0, 0, 0], &(width - 1).to_le_bytes()[..3], &(height - 1).to_le_bytes()[..3]].concat();

    let mut file = b"RIFF\0\0\0\0WEBP".to_vec();
    for chunk in [Some(Chunk { name: b"VP8X", data: &header }), alpha, Some(colours)].into_iter().flatten() {
        file.extend(chunk.name);
        file.extend((chunk.data.len() as u32).to_le_bytes());
        file.extend(chunk.data);
        file.resize(file.len().next_multiple_of(2), 0);
    }
    let length = file.len() as u32 - 8;
    file[4..8].copy_from_slice(&length.to_le_bytes());
    Ok(DynamicImage::from_decoder(WebPDecoder::new(Cursor::new(file))?)?.into_rgba8())
}
