//! Compresses bands apart and joins them into one zlib stream.

use super::filter::{Filter, Rows};
use zlib_rs::adler32::{adler32, adler32_combine};
use zlib_rs::{Deflate, DeflateFlush};

/// Deflate blocks that end on a byte, with none marked as the last.
pub struct Band {
    blocks: Vec<u8>,
    checksum: u32,
    length: usize,
}

fn blocks(data: &[u8], level: i32) -> Vec<u8> {
    let mut stream = Deflate::new(level, false, 15);
    let mut out = vec![0; zlib_rs::compress_bound(data.len()) + 16];
    stream.compress(data, &mut out, DeflateFlush::SyncFlush).expect("the buffer holds the worst case");
    out[..stream.total_out() as usize].to_vec()
}

pub fn band(rows: &Rows, small: bool, filtered: &mut Vec<u8>) -> Band {
    let mut apply = |filter, range: std::ops::Range<usize>, level| {
        filtered.clear();
        range.for_each(|row| rows.filter(row, filter, filtered));
        blocks(filtered, level)
    };
    let sample = rows.count() / 2..(rows.count() / 2 + 2).min(rows.count());
    let filters = [Filter::None, Filter::Paeth, Filter::Sub, Filter::Up, Filter::Average];
    let filter =
        filters[..if small { 5 } else { 2 }].iter().min_by_key(|&&filter| apply(filter, sample.clone(), 2).len());
    let blocks = apply(*filter.unwrap_or(&Filter::None), 0..rows.count(), if small { 9 } else { 2 });
    Band { blocks, checksum: adler32(1, filtered), length: filtered.len() }
}

pub fn join(bands: Vec<Band>) -> Vec<u8> {
    const HEADER: [u8; 2] = [0x78, 0x9c];
    const EMPTY_LAST_BLOCK: [u8; 2] = [0x03, 0x00];
    let mut stream = Vec::with_capacity(bands.iter().map(|band| band.blocks.len()).sum::<usize>() + 8);
    stream.extend(HEADER);
    let mut checksum = 1;
    for band in bands {
        stream.extend(band.blocks);
        checksum = adler32_combine(checksum, band.checksum, band.length as u64);
    }
    stream.extend(EMPTY_LAST_BLOCK.into_iter().chain(checksum.to_be_bytes()));
    stream
}
