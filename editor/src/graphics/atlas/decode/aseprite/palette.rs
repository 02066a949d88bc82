//! The palette of an indexed sprite. Any frame may change it for itself and the frames after it.

use super::chunks::{dword, parsed};
use crate::graphics::pixel::{CLEAR, Pixel};
use anyhow::{Result, anyhow};
use aseprite_loader::binary::chunks::old_palette::parse_old_palette_chunk;
use aseprite_loader::binary::chunks::palette::parse_palette_entry;
use aseprite_loader::binary::scalars::{Color, RGB};

#[derive(Clone)]
pub struct Palette {
    /// An index past the palette's end is clear. A longer palette is cut, since a pixel is one byte.
    pub colours: [Pixel; 256],
    pub is_set: bool,
    /// Old chunks, which have no alpha, are ignored once a new one has been read.
    has_new_chunk: bool,
}

impl Palette {
    pub const MISSING: Self = Self { colours: [CLEAR; 256], is_set: false, has_new_chunk: false };

    /// Applies chunk 0x2019. The library's parser for it fails on a chunk that changes only some
    /// colours, and on a palette of more than 256.
    pub fn apply(&mut self, chunk: &[u8]) -> Result<()> {
        let (length, first, last) = (dword(chunk, 0)? as usize, dword(chunk, 4)? as usize, dword(chunk, 8)? as usize);
        let mut entries = chunk.get(20..).unwrap_or_default();
        for colour in self.colours.iter_mut().take(last.saturating_add(1)).skip(first) {
            let (rest, entry) = parse_palette_entry(entries).map_err(|_| anyhow!("its palette is damaged"))?;
            let Color { red, green, blue, alpha } = entry.color;
            (*colour, entries) = ([red, green, blue, alpha], rest);
        }
        if (1..256).contains(&length) {
            self.colours[length..].fill(CLEAR);
        }
        (self.is_set, self.has_new_chunk) = (true, true);
        Ok(())
    }

    /// Applies chunk 0x0004 or 0x0011. `widen` makes an 8-bit value of one of the chunk's.
    pub fn apply_old(&mut self, chunk: &[u8], widen: fn(u8) -> u8) -> Result<()> {
        if self.has_new_chunk {
            return Ok(());
        }
        let mut index = 0;
        for packet in parsed(parse_old_palette_chunk(chunk))?.packets {
            index += usize::from(packet.entries_to_skip);
            for (colour, &RGB { red, green, blue }) in self.colours.iter_mut().skip(index).zip(&packet.colors) {
                *colour = [widen(red), widen(green), widen(blue), u8::MAX];
            }
            index += packet.colors.len();
        }
        self.is_set = true;
        Ok(())
    }
}
