//! Chooses the filter and the coder for each band, by trying them on a few of its rows.

use super::deflate::{Band, Coder};
use super::filter::{Filter, Rows};

/// `filtered` is scratch space.
pub fn compress(rows: &Rows, small: bool, filtered: &mut Vec<u8>) -> Band {
    let count = rows.count();
    filtered.clear();
    filtered.reserve(rows.pixels.len() + count);
    let mut trial = |filter, coder: Coder, sample: &mut dyn Iterator<Item = usize>| {
        filtered.clear();
        sample.for_each(|row| rows.filter(row, filter, filtered));
        coder.blocks(filtered).len()
    };
    let (filter, coders): (_, &[Coder]) = if small {
        let filters = [Filter::None, Filter::Paeth, Filter::Up, Filter::Sub, Filter::Average];
        let middle = count * 3 / 8..(count * 5 / 8 + 1).min(count);
        match filters.into_iter().min_by_key(|&filter| trial(filter, Coder::Libdeflate(6), &mut middle.clone())) {
            // With a palette or in grey there is so much less data that the slowest search is affordable.
            Some(filter) if rows.depth < 4 => (filter, &[Coder::Libdeflate(12), Coder::Zlib(9)]),
            None | Some(Filter::None) => (Filter::None, &[Coder::Zlib(9), Coder::Libdeflate(9)]),
            Some(filter) => (filter, &[Coder::Libdeflate(10)]),
        }
    } else {
        let sample = || [count / 3, count * 3 / 4].into_iter().flat_map(|first| first..first + (count / 48).max(1));
        let painted = trial(Filter::Paeth, Coder::Huffman, &mut sample());
        let flat = trial(Filter::Up, Coder::Zlib(2), &mut sample());
        if painted <= flat { (Filter::Paeth, &[Coder::Huffman]) } else { (Filter::Up, &[Coder::Zlib(2)]) }
    };
    filtered.clear();
    (0..count).for_each(|row| rows.filter(row, filter, filtered));
    Band::new(filtered, coders)
}
