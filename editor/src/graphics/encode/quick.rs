//! Quick compression. Each band is treated as flat art or as grainy art, whichever does better on a
//! few of its rows.

use super::bands::Bands;
use super::filter::{Filter, Rows};
use super::zlib::{self, Part};

/// The pieces of the picture's zlib stream.
pub fn compress(bands: &Bands, advance: &(dyn Fn(usize) + Sync)) -> Vec<Vec<u8>> {
    zlib::join(bands.threads.map(bands.split(1), |rows| {
        let part = bands.with_rows(rows.clone(), compress_band);
        advance(rows.len());
        part
    }))
}

fn compress_band(rows: &Rows, filtered: &mut Vec<u8>) -> Part {
    let count = rows.count();
    let sample = || [count / 3, count * 3 / 4].into_iter().flat_map(|first| first..first + (count / 48).max(1));
    let is_grainy = grainy(rows, sample(), filtered).size() <= flat(rows, sample(), filtered).size();
    if is_grainy { grainy(rows, 0..count, filtered) } else { flat(rows, 0..count, filtered) }
}

fn flat(rows: &Rows, chosen: impl Iterator<Item = usize>, filtered: &mut Vec<u8>) -> Part {
    rows.filter(chosen, Filter::Up, filtered);
    Part::with_zlib(&[], filtered, 2)
}

fn grainy(rows: &Rows, chosen: impl Iterator<Item = usize>, filtered: &mut Vec<u8>) -> Part {
    rows.filter(chosen, Filter::Paeth, filtered);
    Part::with_huffman(filtered)
}
