//! A rectangle of pixels, kept as runs of one colour where that halves its memory.

use crate::graphics::pixel::Pixel;
use std::hash::{Hash, Hasher};

/// Whether runs are used depends on the pixels alone, so equal pictures compare equal.
#[derive(Debug, PartialEq, Eq)]
pub struct Pixels {
    checksum: u32,
    pub size: (u32, u32),
    /// Each pixel, or the colour of each run.
    colours: Box<[Pixel]>,
    /// For each row: the index of its first run, then one bit a pixel, set where a run starts. Empty without runs.
    rows: Box<[u32]>,
}

impl Hash for Pixels {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.checksum, self.size).hash(state);
    }
}

/// The pixels that one word of [`Pixels::rows`] covers.
const WORD: usize = u32::BITS as usize;

impl Pixels {
    pub fn new(size: (u32, u32), pixels: Vec<Pixel>) -> Self {
        let checksum = zlib_rs::crc32::crc32(0, pixels.as_flattened());
        let number = |pixel: &Pixel| u32::from_le_bytes(*pixel);
        let edges: u32 = pixels.iter().zip(&pixels[1..]).map(|(a, b)| u32::from(number(a) != number(b))).sum();
        let (most_runs, width) = ((edges + size.1) as usize, size.0 as usize);
        let words = (1 + width.div_ceil(WORD)) * size.1 as usize;
        if 2 * (most_runs + words) > pixels.len() {
            return Self { checksum, size, colours: pixels.into(), rows: Box::default() };
        }
        // This loop and `copy_row` do not branch at the end of a run, because such a branch is often mispredicted.
        let (mut colours, mut rows, mut runs) = (vec![[0; 4]; most_runs + 1], Vec::with_capacity(words), 0);
        for row in pixels.chunks_exact(width) {
            rows.push(runs as u32);
            let mut last = !number(&row[0]);
            for part in row.chunks(WORD) {
                let mut starts = 0;
                for pixel in part {
                    let is_new = number(pixel) != last;
                    (last, colours[runs]) = (number(pixel), *pixel);
                    runs += usize::from(is_new);
                    starts = starts << 1 | u32::from(is_new);
                }
                rows.push(starts << (WORD - part.len()));
            }
        }
        colours.truncate(runs);
        Self { checksum, size, colours: colours.into(), rows: rows.into() }
    }

    /// Every colour, some of them more than once.
    pub fn colours(&self) -> &[Pixel] {
        &self.colours
    }

    /// Copies row `y` to `target`, which has this width.
    pub fn copy_row(&self, y: u32, target: &mut [Pixel]) {
        if self.rows.is_empty() {
            return target.copy_from_slice(&self.colours[y as usize * target.len()..][..target.len()]);
        }
        let row = &self.rows[y as usize * (1 + target.len().div_ceil(WORD))..];
        let mut run = (row[0] as usize).wrapping_sub(1);
        for (part, mut starts) in target.chunks_mut(WORD).zip(row[1..].iter().copied()) {
            if starts == 0 {
                part.fill(self.colours[run]);
                continue;
            }
            for pixel in part {
                run = run.wrapping_add((starts >> (WORD - 1)) as usize);
                starts <<= 1;
                *pixel = self.colours[run];
            }
        }
    }
}

#[test]
fn rows_come_back_from_either_form() {
    for (width, run, is_compact) in [(1, 1, false), (9, 2, false), (32, 7, true), (33, 5, true), (700, 600, true)] {
        let plain: Vec<Pixel> = (0..width * 3).map(|at| [(at / run) as u8, 0, 0, 255]).collect();
        let pixels = Pixels::new((width, 3), plain.clone());
        assert_eq!(pixels.colours().len() < plain.len(), is_compact);
        let mut back = vec![[0; 4]; plain.len()];
        for (row, y) in back.chunks_mut(width as usize).zip(0..) {
            pixels.copy_row(y, row);
        }
        assert_eq!(back, plain);
    }
}
