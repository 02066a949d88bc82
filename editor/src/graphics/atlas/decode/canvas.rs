//! The canvas on which the frames of an APNG or a WebP are drawn, one over another.

use crate::graphics::atlas::picture::Picture;
use crate::graphics::pixel::{CLEAR, Pixel, draw_row_over};
use image::metadata::Orientation;
use image::{DynamicImage, RgbaImage};

/// A rectangle that lies within the canvas.
#[derive(Clone, Copy)]
pub struct Area {
    pub at: (u32, u32),
    pub size: (u32, u32),
}

pub struct Canvas {
    image: RgbaImage,
    orientation: Orientation,
}

impl Canvas {
    /// A clear canvas, whose pictures are turned as the file's `exif` data says.
    pub fn new((width, height): (u32, u32), exif: Option<&[u8]>) -> Self {
        let orientation = exif.and_then(Orientation::from_exif_chunk).unwrap_or(Orientation::NoTransforms);
        Self { image: RgbaImage::new(width, height), orientation }
    }

    fn rows(&mut self, Area { at, size }: Area) -> impl Iterator<Item = &mut [Pixel]> {
        let width = self.image.width() as usize;
        let rows = self.image.as_chunks_mut().0.chunks_exact_mut(width).skip(at.1 as usize).take(size.1 as usize);
        rows.map(move |row| &mut row[at.0 as usize..][..size.0 as usize])
    }

    pub fn clear(&mut self, area: Area) {
        for row in self.rows(area) {
            row.fill(CLEAR);
        }
    }

    pub fn copy(&mut self, area: Area) -> Vec<Pixel> {
        self.rows(area).map(|row| &*row).collect::<Vec<_>>().concat()
    }

    pub fn replace(&mut self, area: Area, pixels: &[Pixel]) {
        for (row, new) in self.rows(area).zip(pixels.chunks_exact(area.size.0 as usize)) {
            row.copy_from_slice(new);
        }
    }

    pub fn draw_over(&mut self, area: Area, pixels: &[Pixel]) {
        for (row, new) in self.rows(area).zip(pixels.chunks_exact(area.size.0 as usize)) {
            draw_row_over(row, new);
        }
    }

    /// What the canvas shows now.
    pub fn picture(&self) -> Picture {
        if self.orientation == Orientation::NoTransforms {
            return Picture::new(&self.image);
        }
        let mut turned = DynamicImage::from(self.image.clone());
        turned.apply_orientation(self.orientation);
        Picture::new(&turned.into_rgba8())
    }
}
