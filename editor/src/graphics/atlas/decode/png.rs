//! PNG files. The two kinds that nearly all sprites are of skip the general conversion.

use super::limits::check_size;
use super::{apng, general};
use crate::graphics::atlas::picture::Picture;
use crate::graphics::atlas::source::Frames;
use crate::graphics::pixel::Pixel;
use anyhow::{Result, ensure};
use image::codecs::png::PngDecoder;
use png::{BitDepth, ColorType, Decoder, Info};
use std::io::Cursor;

/// Refuses a PNG whose palette ends within a colour, on which the `png` crate panics. Other faults
/// are left to the decoder.
pub fn check_png(bytes: &[u8]) -> Result<()> {
    decoder(bytes).read_info().map_or(Ok(()), |reader| check_palette(reader.info()))
}

fn check_palette(info: &Info) -> Result<()> {
    ensure!(info.palette.as_ref().is_none_or(|palette| palette.len() % 3 == 0), "its palette is damaged");
    Ok(())
}

fn decoder(bytes: &[u8]) -> Decoder<Cursor<&[u8]>> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    decoder
}

pub fn decode(bytes: &[u8], scratch: &mut Vec<u8>) -> Result<Frames> {
    let mut header = decoder(bytes);
    let size = header.read_header_info()?.size();
    check_size(size, 1)?;
    let mut reader = header.read_info()?;
    let info = reader.info();
    check_palette(info)?;
    if let Some(animation) = info.animation_control {
        return apng::decode(decoder(bytes), animation.num_frames as usize);
    }
    let palette = match (info.color_type, info.bit_depth, &info.exif_metadata) {
        (ColorType::Rgba, BitDepth::Eight, None) => None,
        (ColorType::Indexed, BitDepth::Eight, None) if info.palette.is_some() => Some(palette(info)),
        _ => return general::still(PngDecoder::new(Cursor::new(bytes))?),
    };
    let pixels = (size.0 * size.1) as usize;
    let needed = pixels * if palette.is_some() { 5 } else { 4 };
    scratch.resize(needed.max(scratch.len()), 0);
    let (rgba, indices) = scratch[..needed].split_at_mut(pixels * 4);
    if let Some(palette) = palette {
        reader.next_frame(indices)?;
        for (pixel, index) in rgba.as_chunks_mut().0.iter_mut().zip(indices) {
            *pixel = palette[usize::from(*index)];
        }
    } else {
        reader.next_frame(rgba)?;
    }
    Ok(vec![(Picture::from_rgba(size, rgba), 0)])
}

fn palette(info: &Info) -> [Pixel; 256] {
    let colours = info.palette.as_deref().unwrap_or_default().as_chunks().0;
    let alphas = info.trns.as_deref().unwrap_or_default();
    std::array::from_fn(|index| {
        let [red, green, blue] = colours.get(index).copied().unwrap_or_default();
        [red, green, blue, alphas.get(index).copied().unwrap_or(u8::MAX)]
    })
}
