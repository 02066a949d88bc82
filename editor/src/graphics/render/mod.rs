//! Pictures and films without a window. It reads scenes and knows no rule of the game.

mod blit;
mod changes;
mod film;
mod frames;
mod lzw;
mod palette;

pub use film::{GifOptions, gif};

use crate::graphics::art::Art;
use crate::graphics::encode::{self, Png};
use crate::graphics::pixel::Pixel;
use anyhow::{Result, ensure};
use image::RgbaImage;
use std::ops::Range;
use tankyard_runtime::{Rect, Scene};

/// The most pixels on a side of a PNG.
const MAX_SIDE: u32 = 32_768;
/// The [mark](Png::mark) of a map's picture.
const MARK: [u8; 4] = *b"taNR";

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
    Ok(Png { mark: Some(MARK), ..Png::new(size) }.encode(|top, band| draw_band(scene, art, size, top, band), |_| {}))
}

/// Whether `file` is from [`png`] or [`gif`], and has not been saved by a paint program since.
pub fn is_own(file: &[u8]) -> bool {
    encode::has_mark(file, MARK) || film::is_own(file)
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
    let band = band.as_chunks_mut().0;
    draw_area(scene, art, size, Rect::new(0, top as i32, size.0 as i32, (band.len() / size.0 as usize) as i32), band);
}

/// Fills the clear `target` with `area` of `scene` stretched to `size`.
fn draw_area(scene: &Scene, art: &Art, size: (u32, u32), area: Rect, target: &mut [Pixel]) {
    let map = scene.bounds();
    if size == (map.w as u32, map.h as u32) {
        return blit::paint(scene, art, area, target);
    }
    // The map pixels under each pixel of the area, counted from the first of them.
    let spans = |pixels: Range<i32>, own: u32, map: i32| {
        let edge = |at: i32| (at as u64 * map as u64 / u64::from(own)) as usize;
        let first = edge(pixels.start);
        let spans: Vec<_> = pixels.map(|at| edge(at) - first..edge(at + 1).max(edge(at) + 1) - first).collect();
        (first as i32, spans.last().map_or(0, |span| span.end), spans)
    };
    let (left, width, columns) = spans(area.x..area.right(), size.0, map.w);
    let (top, height, rows) = spans(area.y..area.bottom(), size.1, map.h);
    let mut source = vec![[0; 4]; width * height];
    blit::paint(scene, art, Rect::new(left, top, width as i32, height as i32), &mut source);
    for (row, lines) in target.chunks_exact_mut(area.w as usize).zip(rows) {
        let lines = &source[lines.start * width..lines.end * width];
        for (pixel, columns) in row.iter_mut().zip(&columns) {
            *pixel = if size.0 >= map.w as u32 && size.1 >= map.h as u32 {
                lines[columns.start]
            } else {
                mean(lines.chunks_exact(width).flat_map(|line| &line[columns.clone()]))
            };
        }
    }
}

/// The pixels of a picture of `size` that show any of `part` of the `map`.
fn stretched(part: Rect, map: Rect, size: (u32, u32)) -> Rect {
    let along = |start: i32, end: i32, own: u32, map: i32| {
        let [start, end] = [start, end].map(|at| at as u64 * u64::from(own));
        let (start, end) = (start / map as u64, end.div_ceil(map as u64));
        (start as i32, (end - start) as i32)
    };
    let ((x, w), (y, h)) = (along(part.x, part.right(), size.0, map.w), along(part.y, part.bottom(), size.1, map.h));
    Rect::new(x, y, w, h)
}

fn mean<'a>(pixels: impl Iterator<Item = &'a Pixel>) -> Pixel {
    let (mut sums, mut count) = ([0u64; 4], 0);
    for pixel in pixels {
        for (sum, &value) in sums.iter_mut().zip(pixel) {
            *sum += u64::from(value);
        }
        count += 1;
    }
    sums.map(|sum| ((sum + count / 2) / count) as u8)
}
