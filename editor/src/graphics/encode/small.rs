//! Slow compression, for the smallest file. libdeflate weighs each match against its cost, and zlib
//! searches further for long ones, which wins on some flat art. libdeflate takes only a whole stream,
//! so the filtered picture is in memory at once.

use super::bands::Bands;
use super::colours::Colours;
use super::filter::{Filter, Rows};
use super::zlib::{self, Part};
use libdeflater::{CompressionLvl, Compressor};

/// The pieces of the picture's zlib stream.
pub fn compress(bands: &Bands, advance: &(dyn Fn(usize) + Sync)) -> Vec<Vec<u8>> {
    let row_bytes = 1 + bands.size.0 as usize * bands.colours.pixel_bytes();
    let mut data = vec![0; row_bytes * bands.size.1 as usize];
    let band_bytes = bands.split(2).next().map_or(0, |rows| rows.len()) * row_bytes;
    let trials = bands.threads.map(bands.split(2).zip(data.chunks_mut(band_bytes)), |(rows, target)| {
        bands.with_rows(rows, |rows, filtered| {
            let trial = best_filter(rows, filtered);
            rows.filter(0..rows.count(), trial.filter, filtered);
            target.copy_from_slice(filtered);
            trial
        })
    });
    let with_zlib = || {
        let part = |(index, band): (usize, &[u8])| {
            let part = Part::with_zlib(&data[..index * band_bytes], band, 9);
            advance(band.len() / row_bytes);
            part
        };
        zlib::join(bands.threads.map(data.chunks(band_bytes).enumerate(), part)).concat()
    };
    let streams = bands.threads.join(|| libdeflate(&data, level(bands.colours, &trials)), with_zlib);
    vec![std::cmp::min_by_key(streams.0, streams.1, Vec::len)]
}

/// How hard libdeflate searches. From level 10 it takes several times as long.
fn level(colours: &Colours, trials: &[Trial]) -> i32 {
    let all: usize = trials.iter().map(|trial| trial.size).sum();
    let shaded: usize = trials.iter().filter(|trial| trial.filter != Filter::None).map(|trial| trial.size).sum();
    match colours {
        // There is so much less data that the slowest search is affordable.
        Colours::Palette(_) | Colours::GreyAlpha => 12,
        // Weighing the matches pays on shaded art, which is the art that a filter helps.
        Colours::Rgba if shaded > all / 10 => 10,
        Colours::Rgba => 9,
    }
}

/// What a filter makes of a sample of a band.
struct Trial {
    filter: Filter,
    size: usize,
}

/// The filter under which the middle quarter of `rows` compresses best.
fn best_filter(rows: &Rows, filtered: &mut Vec<u8>) -> Trial {
    let count = rows.count();
    let trials = [Filter::None, Filter::Paeth, Filter::Up, Filter::Sub, Filter::Average].map(|filter| {
        rows.filter(count * 3 / 8..(count * 5 / 8 + 1).min(count), filter, filtered);
        Trial { filter, size: libdeflate(filtered, 6).len() }
    });
    trials.into_iter().min_by_key(|trial| trial.size).expect("there are five")
}

fn libdeflate(data: &[u8], level: i32) -> Vec<u8> {
    let mut compressor = Compressor::new(CompressionLvl::new(level).expect("the level exists"));
    let mut stream = vec![0; compressor.zlib_compress_bound(data.len())];
    let length = compressor.zlib_compress(data, &mut stream).expect("the buffer holds the worst case");
    stream.truncate(length);
    stream
}
