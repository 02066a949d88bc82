//! Compresses bands apart and joins them into one zlib stream.

use miniz_oxide::inflate::TINFLStatus;
use miniz_oxide::inflate::core::{DecompressorOxide, decompress, inflate_flags};
use zlib_rs::adler32::{adler32, adler32_combine};
use zlib_rs::{Deflate, DeflateConfig, DeflateFlush};

/// Each of these is the best of them for some art and some patience.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coder {
    /// fdeflate, which looks for no repeats. On painted art it is eight times as fast as those that do, and no larger.
    Huffman,
    /// zlib-rs at this level. Its long searches suit flat art.
    Zlib(i32),
    /// libdeflate at this level. From 10 it weighs each match against its cost, which suits painted art.
    Libdeflate(i32),
}

impl Coder {
    /// `data` as deflate blocks that end on a byte, none of them marked as the last.
    pub fn blocks(self, data: &[u8]) -> Vec<u8> {
        let mut blocks = match self {
            Self::Huffman => huffman(data),
            Self::Zlib(level) => zlib(data, level),
            Self::Libdeflate(level) => libdeflate(data, level),
        };
        blocks.shrink_to_fit();
        blocks
    }
}

const ROOMY: &str = "the buffer holds the worst case";

fn zlib(data: &[u8], level: i32) -> Vec<u8> {
    let mut stream = Deflate::new_with_config(DeflateConfig { level, window_bits: -15, ..DeflateConfig::default() });
    let (mut blocks, mut buffer) = (Vec::new(), [0; 1 << 15]);
    // Only a call that leaves room in the buffer has finished its flush.
    loop {
        stream
            .compress(&data[stream.total_in() as usize..], &mut buffer, DeflateFlush::SyncFlush)
            .expect("the level exists");
        let written = stream.total_out() as usize - blocks.len();
        blocks.extend_from_slice(&buffer[..written]);
        if written < buffer.len() {
            return blocks;
        }
    }
}

/// fdeflate 0.3.7 writes one block, whose last bit is set; Cargo.toml pins that version.
fn huffman(data: &[u8]) -> Vec<u8> {
    let mut stream = fdeflate::Compressor::new(Vec::with_capacity(data.len() / 2)).expect(ROOMY);
    stream.write_data(data).expect(ROOMY);
    let mut blocks = stream.finish().expect(ROOMY);
    blocks.truncate(blocks.len() - 4);
    blocks.drain(..HEADER.len());
    blocks[0] &= !1;
    let spare = blocks[blocks.len() - 1].leading_zeros();
    aligned(blocks, spare)
}

/// libdeflate only writes whole streams, so its blocks are walked to unmark the last and find its end.
fn libdeflate(data: &[u8], level: i32) -> Vec<u8> {
    let mut coder = libdeflater::Compressor::new(libdeflater::CompressionLvl::new(level).expect("the level exists"));
    let mut blocks = vec![0; coder.deflate_compress_bound(data.len())];
    let length = coder.deflate_compress(data, &mut blocks).expect(ROOMY);
    blocks.truncate(length);

    let flags =
        inflate_flags::TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF | inflate_flags::TINFL_FLAG_STOP_ON_BLOCK_BOUNDARY;
    let (mut reader, mut unpacked) = (DecompressorOxide::new(), vec![0; data.len() + 1]);
    let (mut read, mut written, mut spare) = (0, 0, 0);
    loop {
        let start = read * 8 - usize::from(spare);
        let last = blocks[start / 8] >> (start % 8) & 1 == 1;
        blocks[start / 8] &= !(1 << (start % 8));
        if let Some(mut state) = reader.block_boundary_state() {
            state.bit_buf &= !1;
            reader = DecompressorOxide::from_block_boundary_state(&state);
        }
        let (status, taken, given) = decompress(&mut reader, &blocks[read..], &mut unpacked, written, flags);
        let state = reader.block_boundary_state().filter(|_| status == TINFLStatus::BlockBoundary);
        (read, written, spare) =
            (read + taken, written + given, state.expect("libdeflate's blocks are valid").num_bits);
        if last {
            return aligned(blocks, spare.into());
        }
    }
}

/// Adds an empty stored block, which ends on a byte. Its header is three zero bits, for which the
/// `spare` ones of the last byte may do.
fn aligned(mut blocks: Vec<u8>, spare: u32) -> Vec<u8> {
    blocks.extend((spare < 3).then_some(0).into_iter().chain([0, 0, 0xff, 0xff]));
    blocks
}

/// The compressed form of one band.
pub struct Band {
    blocks: Vec<u8>,
    checksum: u32,
    length: usize,
}

impl Band {
    /// By whichever of `coders` does best.
    pub fn new(data: &[u8], coders: &[Coder]) -> Self {
        let blocks = coders.iter().map(|coder| coder.blocks(data)).min_by_key(Vec::len).expect("there is a coder");
        Self { blocks, checksum: adler32(1, data), length: data.len() }
    }
}

const HEADER: [u8; 2] = [0x78, 0x9c];
const EMPTY_LAST_BLOCK: [u8; 2] = [0x03, 0x00];

/// The pieces of one zlib stream of all `bands`.
pub fn join(bands: Vec<Band>) -> Vec<Vec<u8>> {
    let checksum = bands.iter().fold(1, |sum, band| adler32_combine(sum, band.checksum, band.length as u64));
    let mut pieces: Vec<_> = bands.into_iter().map(|band| band.blocks).collect();
    pieces[0].splice(..0, HEADER);
    pieces.last_mut().expect("there is a band").extend(EMPTY_LAST_BLOCK.into_iter().chain(checksum.to_be_bytes()));
    pieces
}

#[test]
fn bands_of_any_length_from_any_coder_join_into_one_stream() {
    let mut random = tankyard_runtime::Random::new(1, 0);
    let (mut whole, mut bands) = (Vec::new(), Vec::new());
    for length in (1..40).chain([200_000]) {
        for coder in [Coder::Huffman, Coder::Libdeflate(10), Coder::Zlib(2), Coder::Libdeflate(6)] {
            // The range of the bytes keeps changing, so that long data takes several blocks.
            let data: Vec<u8> = (0..length).map(|at| random.below([9, 256, 2, 60][at / 30_000 % 4]) as u8).collect();
            bands.push(Band::new(&data, &[coder]));
            whole.extend(data);
        }
    }
    assert!(miniz_oxide::inflate::decompress_to_vec_zlib(&join(bands).concat()).unwrap() == whole);
}
