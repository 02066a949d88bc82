//! Animated PNG. The `png` crate decodes each frame's rectangle, and this draws them in turn.
//! The `image` crate would do both, but refuses 16-bit files.

use super::canvas::{Area, Canvas};
use super::limits::check_size;
use crate::graphics::atlas::picture::Picture;
use crate::graphics::atlas::source::Frames;
use crate::graphics::pixel::Pixel;
use anyhow::{Context, Result};
use png::{BitDepth, BlendOp, ColorType, Decoder, DisposeOp, FrameControl, InterlaceInfo, Transformations};
use std::io::Cursor;

type Reader<'a> = png::Reader<Cursor<&'a [u8]>>;

pub fn decode(mut decoder: Decoder<Cursor<&[u8]>>, count: usize) -> Result<Frames> {
    decoder.set_transformations(Transformations::EXPAND | Transformations::ALPHA);
    let mut reader = decoder.read_info()?;
    let info = reader.info();
    check_size(info.size(), count)?;
    let mut canvas = Canvas::new(info.size(), info.exif_metadata.as_deref());
    // The picture that a viewer without APNG shows is the first frame only if it has a frame's header.
    let mut first = info.frame_control;
    let mut samples = Vec::new();
    let mut next = || {
        let header = match first.take() {
            Some(header) => header,
            None => *reader.next_frame_info()?,
        };
        read_rgba(&mut reader, (header.width, header.height), &mut samples)?;
        anyhow::Ok((show(&mut canvas, &header, samples.as_chunks().0), milliseconds(&header)))
    };
    (1..=count).map(|number| next().with_context(|| format!("frame {number} of {count}"))).collect()
}

/// Draws a frame, takes the picture, and leaves the canvas as the next frame is to find it.
fn show(canvas: &mut Canvas, header: &FrameControl, pixels: &[Pixel]) -> Picture {
    let area = Area { at: (header.x_offset, header.y_offset), size: (header.width, header.height) };
    let before = if header.dispose_op == DisposeOp::Previous { canvas.copy(area) } else { Vec::new() };
    match header.blend_op {
        BlendOp::Source => canvas.replace(area, pixels),
        BlendOp::Over => canvas.draw_over(area, pixels),
    }
    let picture = canvas.picture();
    match header.dispose_op {
        DisposeOp::None => {}
        DisposeOp::Background => canvas.clear(area),
        DisposeOp::Previous => canvas.replace(area, &before),
    }
    picture
}

fn milliseconds(header: &FrameControl) -> u32 {
    let per_second = if header.delay_den == 0 { 100 } else { header.delay_den };
    u32::from(header.delay_num) * 1000 / u32::from(per_second)
}

/// Reads the current frame's rectangle into `samples`, as 8-bit RGBA.
fn read_rgba(reader: &mut Reader, (width, height): (u32, u32), samples: &mut Vec<u8>) -> Result<()> {
    let (colour, depth) = reader.output_color_type();
    let bits = colour.samples() as u8 * depth as u8;
    let stride = width as usize * usize::from(bits / 8);
    samples.clear();
    // Row by row, because `next_frame` misplaces the rows of an interlaced frame that is narrower than the canvas.
    while let Some(row) = reader.next_interlaced_row()? {
        match row.interlace() {
            InterlaceInfo::Null(_) => samples.extend_from_slice(row.data()),
            InterlaceInfo::Adam7(pass) => {
                samples.resize(stride * height as usize, 0);
                png::expand_interlaced_row(samples, stride, row.data(), pass, bits);
            }
        }
    }
    if depth == BitDepth::Sixteen {
        let nearest = |&sample: &[u8; 2]| ((u32::from(u16::from_be_bytes(sample)) + 128) / 257) as u8;
        *samples = samples.as_chunks().0.iter().map(nearest).collect();
    }
    if colour == ColorType::GrayscaleAlpha {
        *samples = samples.as_chunks().0.iter().flat_map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect();
    }
    Ok(())
}
