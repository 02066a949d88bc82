//! Draws any band of rows of a page: rotation, alpha bleed and extrusion.

use super::picture::Picture;
use super::settings::Settings;
use crate::graphics::pixel::Pixel;
use crate::graphics::threads::Threads;
use image::{RgbaImage, imageops};

/// How far colours spread into clear pixels. It covers bilinear filtering and the first mipmaps.
const BLEED: usize = 4;

#[derive(Clone)]
pub(super) struct Placed {
    pub picture: Picture,
    /// The top left of the picture itself, inside its extrusion.
    pub at: (u32, u32),
    pub rotated: bool,
}

pub(super) struct Page {
    /// Each picture as the page stores it.
    parts: Vec<(Picture, (u32, u32))>,
    width: usize,
    extrude: u32,
}

impl Page {
    pub fn new(placed: &[Placed], width: u32, settings: &Settings, threads: Threads) -> Self {
        let stored = |placed: &Placed| {
            if !placed.rotated && !settings.bleed {
                return (placed.picture.clone(), placed.at);
            }
            let mut image = placed.picture.to_image();
            if placed.rotated {
                image = imageops::rotate90(&image);
            }
            if settings.bleed {
                bleed(&mut image);
            }
            (Picture::with_hidden_colours(&image), placed.at)
        };
        Self { parts: threads.map(placed, stored), width: width as usize, extrude: settings.extrude }
    }

    /// Every colour that is not plain background, some of them more than once.
    pub fn pixels(&self) -> impl Iterator<Item = Pixel> {
        self.parts.iter().flat_map(|(picture, _)| picture.visible.colours().iter().copied())
    }

    /// Draws the rows from `top` onto `band`, which is clear.
    pub fn draw(&self, top: u32, band: &mut [u8]) {
        let band = band.as_chunks_mut::<4>().0;
        let (bottom, edge) = (top + (band.len() / self.width) as u32, self.extrude as usize);
        for (picture, (x, y)) in &self.parts {
            let (width, height) = (picture.size.0 as usize, picture.size.1);
            for row in (y - self.extrude).max(top)..(y + height + self.extrude).min(bottom) {
                let line = &mut band[(row - top) as usize * self.width + *x as usize - edge..][..width + 2 * edge];
                picture.copy_row(row.saturating_sub(*y).min(height - 1), &mut line[edge..edge + width]);
                let (first, last) = (line[edge], line[edge + width - 1]);
                line[..edge].fill(first);
                line[edge + width..].fill(last);
            }
        }
    }
}

/// Gives clear pixels the colour of a near visible one, so that filtering without premultiplied
/// alpha shows no dark fringe.
fn bleed(image: &mut RgbaImage) {
    let (width, height) = (image.width() as usize, image.height() as usize);
    let pixels = image.as_chunks_mut::<4>().0;
    let mut coloured: Vec<bool> = pixels.iter().map(|pixel| pixel[3] != 0).collect();
    let mut front: Vec<usize> = (0..pixels.len()).filter(|&at| coloured[at]).collect();
    for _ in 0..BLEED {
        let mut next = Vec::new();
        // Straight neighbours go first, since they are the nearer ones.
        for steps in [[(-1, 0), (1, 0), (0, -1), (0, 1)], [(-1, -1), (1, -1), (-1, 1), (1, 1)]] {
            for &from in &front {
                for (dx, dy) in steps {
                    let (x, y) = ((from % width).wrapping_add_signed(dx), (from / width).wrapping_add_signed(dy));
                    if x < width && y < height && !std::mem::replace(&mut coloured[y * width + x], true) {
                        let [red, green, blue, _] = pixels[from];
                        pixels[y * width + x] = [red, green, blue, 0];
                        next.push(y * width + x);
                    }
                }
            }
        }
        front = next;
    }
}
