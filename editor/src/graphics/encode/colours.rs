//! The smallest PNG colour type that loses nothing.

use std::collections::BTreeSet;

/// How a pixel is stored.
pub enum Colours {
    Rgba,
    GreyAlpha,
    /// Sorted, with at most 256 entries.
    Palette(Vec<[u8; 4]>),
}

impl Colours {
    /// The smallest type that holds all of `pixels`.
    pub fn of(pixels: impl Iterator<Item = [u8; 4]>) -> Self {
        let (mut palette, mut grey, mut last) = (BTreeSet::new(), true, None);
        for pixel in pixels.filter(|&pixel| last.replace(pixel) != Some(pixel)) {
            grey &= pixel[0] == pixel[1] && pixel[1] == pixel[2];
            if palette.len() <= 256 {
                palette.insert(pixel);
            } else if !grey {
                return Self::Rgba;
            }
        }
        match (palette.len(), grey) {
            (..=256, _) => Self::Palette(palette.into_iter().collect()),
            (_, true) => Self::GreyAlpha,
            _ => Self::Rgba,
        }
    }

    pub(super) fn pixel_bytes(&self) -> usize {
        match self {
            Self::Rgba => 4,
            Self::GreyAlpha => 2,
            Self::Palette(_) => 1,
        }
    }

    /// Turns RGBA `pixels` into this type.
    pub(super) fn reduce(&self, pixels: &mut Vec<u8>) {
        let rgba = pixels.as_chunks::<4>().0.iter();
        *pixels = match self {
            Self::Rgba => return,
            Self::GreyAlpha => rgba.flat_map(|pixel| [pixel[0], pixel[3]]).collect(),
            Self::Palette(palette) => rgba.map(|pixel| palette.binary_search(pixel).unwrap_or(0) as u8).collect(),
        };
    }

    /// Puts this type, and its palette, in the file's header.
    pub(super) fn declare(&self, encoder: &mut png::Encoder<impl std::io::Write>) {
        encoder.set_color(match self {
            Self::Rgba => png::ColorType::Rgba,
            Self::GreyAlpha => png::ColorType::GrayscaleAlpha,
            Self::Palette(_) => png::ColorType::Indexed,
        });
        if let Self::Palette(palette) = self {
            encoder
                .set_palette(palette.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]).collect::<Vec<_>>());
            encoder.set_trns(palette.iter().map(|colour| colour[3]).collect::<Vec<_>>());
        }
    }
}
