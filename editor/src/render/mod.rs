//! Pictures and films without a window. It reads scenes and knows no rule of the game.

mod blit;
mod film;
mod palette;

pub use crate::encode::png_bytes;
pub use film::{GifOptions, gif};

use crate::art::Art;
use crate::encode::Png;
use anyhow::{Result, ensure};
use image::RgbaImage;
use tankyard_runtime::{Rect, Scene};

/// The most pixels on a side of a PNG.
pub const MAX_SIDE: u32 = 32_768;

/// `scene` at `scale` times 32 pixels a tile. Enlarging repeats pixels, and reducing averages them.
pub fn picture(scene: &Scene, art: &Art, scale: f32) -> RgbaImage {
    let (width, height) = size(scene, scale);
    let mut image = RgbaImage::new(width, height);
    // In bands, so that a thumbnail of a large map never needs the map at full size.
    let rows = (32.0 * scale).ceil().max(1.0) as usize;
    for (index, band) in image.chunks_mut(rows * width as usize * 4).enumerate() {
        draw_band(scene, art, (width, height), (index * rows) as u32, band);
    }
    image
}

/// The PNG file of [`picture`], made without ever holding the whole picture.
pub fn png(scene: &Scene, art: &Art, scale: f32) -> Result<Vec<u8>> {
    let size = checked_size(scene, scale, MAX_SIDE)?;
    Ok(Png::new(size).encode(|top, band| draw_band(scene, art, size, top, band), |_| {}))
}

fn size(scene: &Scene, scale: f32) -> (u32, u32) {
    let side = |pixels: i32| ((pixels as f32 * scale).round() as u32).max(1);
    (side(scene.bounds().w), side(scene.bounds().h))
}

fn checked_size(scene: &Scene, scale: f32, limit: u32) -> Result<(u32, u32)> {
    ensure!(scale > 0.0, "the scale must be above 0");
    let (width, height) = size(scene, scale);
    ensure!(
        width.max(height) <= limit,
        "the picture would be {width}x{height}, over the limit of {limit} pixels a side; use a smaller scale"
    );
    Ok((width, height))
}

/// Fills the clear `band` with the rows from `top` of `scene` stretched to `size`.
fn draw_band(scene: &Scene, art: &Art, size: (u32, u32), top: u32, band: &mut [u8]) {
    let (map, band) = (scene.bounds(), band.as_chunks_mut::<4>().0);
    let rows = (band.len() / size.0 as usize) as u32;
    if size == (map.w as u32, map.h as u32) {
        return blit::paint(scene, art, Rect::new(0, top as i32, map.w, rows as i32), band);
    }
    // The map pixels under one pixel of the picture.
    let span = |at: u32, own: u32, map: i32| {
        let edge = |at: u32| (u64::from(at) * map as u64 / u64::from(own)) as usize;
        edge(at)..edge(at + 1).max(edge(at) + 1)
    };
    let (first, end) = (span(top, size.1, map.h).start, span(top + rows - 1, size.1, map.h).end);
    let mut source = vec![[0; 4]; (end - first) * map.w as usize];
    blit::paint(scene, art, Rect::new(0, first as i32, map.w, (end - first) as i32), &mut source);
    let columns: Vec<_> = (0..size.0).map(|x| span(x, size.0, map.w)).collect();
    for (row, y) in band.chunks_exact_mut(size.0 as usize).zip(top..) {
        let lines = span(y, size.1, map.h);
        let lines = &source[(lines.start - first) * map.w as usize..(lines.end - first) * map.w as usize];
        for (pixel, columns) in row.iter_mut().zip(&columns) {
            *pixel = if size.0 >= map.w as u32 && size.1 >= map.h as u32 {
                lines[columns.start]
            } else {
                mean(lines.chunks_exact(map.w as usize).flat_map(|line| &line[columns.clone()]))
            };
        }
    }
}

fn mean<'a>(pixels: impl Iterator<Item = &'a [u8; 4]>) -> [u8; 4] {
    let (mut sums, mut count) = ([0u64; 4], 0);
    for pixel in pixels {
        sums.iter_mut().zip(pixel).for_each(|(sum, &value)| *sum += u64::from(value));
        count += 1;
    }
    sums.map(|sum| ((sum + count / 2) / count) as u8)
}
