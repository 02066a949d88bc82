//! A picture held without its clear margins, so that a mostly empty canvas costs almost nothing.

use super::pixels::Pixels;
use crate::graphics::pixel::Pixel;
use image::RgbaImage;
use std::sync::Arc;

/// One frame. Cloning shares its pixels, and pictures that look the same are equal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Picture {
    /// The width and height of the whole canvas.
    pub size: (u32, u32),
    /// Where the visible part starts on the canvas.
    pub offset: (u32, u32),
    pub(super) visible: Arc<Pixels>,
}

fn shows(pixel: &Pixel) -> bool {
    pixel[3] != 0
}

/// Whether any pixel of `row` is visible. It has no early exit, so that it compiles to vector instructions.
fn any_shows(row: &[Pixel]) -> bool {
    row.iter().fold(0, |all, &pixel| all | u32::from_le_bytes(pixel)) >> 24 != 0
}

impl Picture {
    /// Colours hidden under zero alpha are dropped. A blank picture keeps one clear pixel.
    pub fn new(image: &RgbaImage) -> Self {
        Self::from_rgba(image.dimensions(), image)
    }

    pub(super) fn from_rgba(size: (u32, u32), rgba: &[u8]) -> Self {
        let width = size.0 as usize;
        let rows = || rgba.as_chunks::<4>().0.chunks_exact(width);
        let top = rows().position(any_shows).unwrap_or(0);
        let height = rows().rposition(any_shows).unwrap_or(0) + 1 - top;
        let band = || rows().skip(top).take(height);
        let (mut left, mut right) = (width, 0);
        for row in band() {
            if any_shows(&row[..left]) {
                left = row.iter().position(shows).unwrap_or(left);
            }
            if any_shows(&row[right..]) {
                right = row.iter().rposition(shows).map_or(right, |last| last + 1);
            }
        }
        let (left, right) = if left < right { (left, right) } else { (0, 1) };

        let mut kept = Vec::with_capacity((right - left) * height);
        for row in band() {
            let words = row[left..right].iter().map(|&pixel| u32::from_le_bytes(pixel));
            kept.extend(words.map(|word| if word >> 24 == 0 { 0 } else { word }.to_le_bytes()));
        }
        let visible = Pixels::new(((right - left) as u32, height as u32), kept);
        Self { size, offset: (left as u32, top as u32), visible: Arc::new(visible) }
    }

    /// The visible part as a picture of its own.
    pub(super) fn trimmed(&self) -> Self {
        Self { size: self.visible.size, offset: (0, 0), visible: self.visible.clone() }
    }

    /// Copies row `y` of the canvas to `target`, which is as wide as the canvas and clear.
    pub(super) fn copy_row(&self, y: u32, target: &mut [Pixel]) {
        let (width, height) = self.visible.size;
        if let Some(y) = y.checked_sub(self.offset.1).filter(|&y| y < height) {
            self.visible.copy_row(y, &mut target[self.offset.0 as usize..][..width as usize]);
        }
    }

    /// The whole canvas.
    pub fn to_image(&self) -> RgbaImage {
        let mut image = RgbaImage::new(self.size.0, self.size.1);
        let rows = image.as_chunks_mut().0.chunks_exact_mut(self.size.0 as usize);
        for (row, y) in rows.zip(0..) {
            self.copy_row(y, row);
        }
        image
    }

    /// The whole of `image` exactly as it is, hidden colours included.
    pub(super) fn with_hidden_colours(image: &RgbaImage) -> Self {
        let size = image.dimensions();
        Self { size, offset: (0, 0), visible: Arc::new(Pixels::new(size, image.as_chunks().0.to_vec())) }
    }
}
