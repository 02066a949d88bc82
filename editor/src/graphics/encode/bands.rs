//! A picture that is drawn a few rows at a time, so that it need never be whole in memory.

use super::colours::Colours;
use super::filter::Rows;
use crate::graphics::threads::Threads;
use std::ops::Range;
use std::sync::Mutex;

/// About this many pixels make a band: few enough to stay in a core's cache.
const BAND_PIXELS: u32 = 1 << 17;

type Draw<'a> = &'a (dyn Fn(u32, &mut [u8]) + Sync);

pub struct Bands<'a> {
    pub size: (u32, u32),
    pub colours: &'a Colours,
    pub threads: Threads,
    draw: Draw<'a>,
    /// Buffers that finished bands have left for the next ones. Fresh memory costs as much as filling it.
    spares: Mutex<Vec<(Vec<u8>, Vec<u8>)>>,
}

impl<'a> Bands<'a> {
    pub fn new(size: (u32, u32), colours: &'a Colours, threads: Threads, draw: Draw<'a>) -> Self {
        Self { size, colours, threads, draw, spares: Mutex::default() }
    }

    /// The rows of each band, for bands of `scale` times the usual size.
    pub fn split(&self, scale: u32) -> impl Iterator<Item = Range<u32>> + use<> {
        let (rows, height) = ((BAND_PIXELS / self.size.0).max(32) * scale, self.size.1);
        (0..height).step_by(rows as usize).map(move |top| top..height.min(top + rows))
    }

    /// Draws `rows`, and hands them to `work` with an empty buffer that it may use.
    pub fn with_rows<T>(&self, rows: Range<u32>, work: impl FnOnce(&Rows, &mut Vec<u8>) -> T) -> T {
        let spares = || self.spares.lock().expect("nothing panics while it holds the buffers");
        let (mut pixels, mut buffer) = spares().pop().unwrap_or_default();
        let width = self.size.0 as usize;
        pixels.clear();
        pixels.resize((rows.len() + 1) * width * 4, 0);
        // Filters look at the row above, which for the first row is zeros.
        match rows.start.checked_sub(1) {
            Some(above) => (self.draw)(above, &mut pixels),
            None => (self.draw)(0, &mut pixels[width * 4..]),
        }
        self.colours.reduce(&mut pixels);
        let depth = self.colours.pixel_bytes();
        if rows.start == 0 {
            pixels[..width * depth].fill(0);
        }
        buffer.clear();
        buffer.reserve(pixels.len() + rows.len());
        let result = work(&Rows { pixels: &pixels, stride: width * depth, depth }, &mut buffer);
        spares().push((pixels, buffer));
        result
    }
}
