//! Compresses the parts of one zlib stream apart, as pigz does. Each part ends with a sync flush, which
//! zlib defines to stop on a whole byte without ending the stream, so the parts can follow one another.

use super::huffman;
use zlib_rs::adler32::{adler32, adler32_combine};
use zlib_rs::{Deflate, DeflateConfig, DeflateFlush};

/// The compressed form of some of the stream's data.
pub struct Part {
    blocks: Vec<u8>,
    checksum: u32,
    length: usize,
}

impl Part {
    fn new(data: &[u8], blocks: Vec<u8>) -> Self {
        Self { blocks, checksum: adler32(1, data), length: data.len() }
    }

    /// How many bytes it takes in the stream.
    pub fn size(&self) -> usize {
        self.blocks.len()
    }

    pub fn with_huffman(data: &[u8]) -> Self {
        Self::new(data, huffman::compress(data))
    }

    /// `before` is the data that comes just before `data` in the stream, or any amount of its end.
    pub fn with_zlib(before: &[u8], data: &[u8], level: i32) -> Self {
        // A negative window size leaves out the header and the checksum.
        let config = DeflateConfig { level, window_bits: -15, ..DeflateConfig::default() };
        let mut stream = Deflate::new_with_config(config);
        if !before.is_empty() {
            stream.set_dictionary(before).expect("a new stream takes a dictionary");
        }
        let (mut blocks, mut buffer, mut rest) = (Vec::new(), [0; 1 << 15], data);
        loop {
            let read_before = stream.total_in();
            stream.compress(rest, &mut buffer, DeflateFlush::SyncFlush).expect("the stream is open");
            rest = &rest[(stream.total_in() - read_before) as usize..];
            let written = stream.total_out() as usize - blocks.len();
            blocks.extend_from_slice(&buffer[..written]);
            // Only a call that leaves room in the buffer has finished its flush.
            if written < buffer.len() {
                blocks.shrink_to_fit();
                return Self::new(data, blocks);
            }
        }
    }
}

/// These are from RFC 1950 and RFC 1951.
const HEADER: [u8; 2] = [0x78, 0x9c];
const EMPTY_LAST_BLOCK: [u8; 2] = [0x03, 0x00];

/// The pieces of the zlib stream of all `parts`.
pub fn join(parts: Vec<Part>) -> Vec<Vec<u8>> {
    let checksum = parts.iter().fold(1, |sum, part| adler32_combine(sum, part.checksum, part.length as u64));
    let mut pieces: Vec<_> = parts.into_iter().map(|part| part.blocks).collect();
    pieces[0].splice(..0, HEADER);
    pieces.last_mut().expect("there is a part").extend(EMPTY_LAST_BLOCK.into_iter().chain(checksum.to_be_bytes()));
    pieces
}

#[test]
fn parts_of_any_length_join_into_a_stream_that_another_library_reads() {
    let mut random = tankyard_runtime::Random::new(1, 0);
    let (mut whole, mut parts) = (Vec::new(), Vec::new());
    for length in (1..40).chain([300, 200_000]) {
        for kind in 0..6 {
            let mut byte = |at: usize| match kind {
                // The range keeps changing, so that long data takes several blocks.
                0..3 => random.below([9, 256, 2, 60][at / 30_000 % 4]) as u8,
                // Runs of zeros of every length, rare bytes, and a tree that would be too deep.
                3 => u8::from(random.below(90) == 0),
                4 => 0,
                _ => random.below(1 << 20).trailing_zeros() as u8,
            };
            let data: Vec<u8> = (0..length).map(&mut byte).collect();
            parts.push(match kind {
                0 => Part::with_zlib(&[], &data, 2),
                1 => Part::with_zlib(&whole, &data, 9),
                _ => Part::with_huffman(&data),
            });
            whole.extend(data);
        }
    }
    let mut read = vec![0; whole.len()];
    libdeflater::Decompressor::new().zlib_decompress(&join(parts).concat(), &mut read).unwrap();
    assert!(read == whole);
}
