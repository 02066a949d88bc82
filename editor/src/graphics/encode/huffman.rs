//! A deflate block (RFC 1951) for grainy pictures, which hardly repeat themselves. It only gives common
//! bytes short codes and skips runs of zeros. zlib's own mode for that is several times as slow, and
//! the faster libraries cannot write one part of a stream.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The bytes, the end of the block, and the lengths of runs.
const SYMBOLS: usize = 285;
const END_OF_BLOCK: usize = 256;
/// Four codes of this length fit into one write.
const MAX_CODE_BITS: u32 = 14;
const MAX_RUN: u32 = 256;

/// Bits, lowest first, and their number.
type Code = (u64, u32);

/// `data` as deflate blocks that end on a whole byte and leave the stream open, as after a sync flush.
pub fn compress(data: &[u8]) -> Vec<u8> {
    let lengths = code_lengths(count_symbols(data));
    let codes = canonical_codes(&lengths);
    let mut out = BitWriter::new(data.len() * MAX_CODE_BITS as usize / 8 + 256);
    write_header(&lengths, &mut out);
    let (words, rest) = data.as_chunks();
    for token in tokens(words) {
        match token {
            Token::Bytes(bytes) => {
                for four in bytes.as_chunks::<4>().0 {
                    out.put(four.iter().fold((0, 0), |all, &byte| append(all, codes[usize::from(byte)])));
                }
            }
            Token::Run(length) => {
                let (symbol, extra) = run_symbol(length);
                // The last bit is the code for "copy from one byte back".
                out.put(append(append(codes[symbol], extra), (0, 1)));
            }
        }
    }
    for &byte in rest {
        out.put(codes[usize::from(byte)]);
    }
    // An empty stored block follows: three bits, padding to a whole byte, and its length twice.
    out.put(append(codes[END_OF_BLOCK], (0, 3)));
    let mut blocks = out.finish();
    blocks.extend([0, 0, 0xff, 0xff]);
    blocks.shrink_to_fit();
    blocks
}

fn append(first: Code, second: Code) -> Code {
    (first.0 | second.0 << first.1, first.1 + second.1)
}

enum Token<'a> {
    Bytes(&'a [u8; 8]),
    /// This many more zeros after a zero.
    Run(u32),
}

fn tokens(words: &[[u8; 8]]) -> impl Iterator<Item = Token<'_>> {
    let (mut words, mut after_zero) = (words.iter(), false);
    std::iter::from_fn(move || {
        let word = words.next()?;
        if *word != [0; 8] || !after_zero {
            after_zero = word[7] == 0;
            return Some(Token::Bytes(word));
        }
        let mut length = 8;
        while length < MAX_RUN && words.as_slice().first() == Some(&[0; 8]) {
            words.next();
            length += 8;
        }
        Some(Token::Run(length))
    })
}

/// The symbol and the extra bits for a run of 8 to [`MAX_RUN`] bytes.
fn run_symbol(length: u32) -> (usize, Code) {
    let value = length - 3;
    let extra_bits = value.ilog2() - 2;
    (257 + (4 * extra_bits + (value >> extra_bits)) as usize, (u64::from(value % (1 << extra_bits)), extra_bits))
}

/// How often each symbol occurs in an eighth of `data`, plus one so that each gets a code.
fn count_symbols(data: &[u8]) -> [u32; SYMBOLS] {
    let mut counts = [1; SYMBOLS];
    for token in data.as_chunks().0.chunks(61).step_by(8).flat_map(tokens) {
        match token {
            Token::Bytes(bytes) => {
                for &byte in bytes {
                    counts[usize::from(byte)] += 1;
                }
            }
            Token::Run(length) => counts[run_symbol(length).0] += 1,
        }
    }
    counts
}

/// The depths in a Huffman tree. If that is too deep, the counts are evened out until it is not.
fn code_lengths(counts: [u32; SYMBOLS]) -> [u32; SYMBOLS] {
    let mut roots: BinaryHeap<_> = counts.into_iter().zip(0..).map(Reverse).collect();
    let (mut parents, mut nodes) = ([0; 2 * SYMBOLS - 1], SYMBOLS);
    while let (Some(Reverse(left)), Some(Reverse(right))) = (roots.pop(), roots.pop()) {
        (parents[left.1], parents[right.1]) = (nodes, nodes);
        roots.push(Reverse((left.0 + right.0, nodes)));
        nodes += 1;
    }
    let mut depths = [0; 2 * SYMBOLS - 1];
    for node in (0..nodes - 1).rev() {
        depths[node] = depths[parents[node]] + 1;
    }
    if depths.iter().any(|&depth| depth > MAX_CODE_BITS) {
        return code_lengths(counts.map(|count| count.div_ceil(2)));
    }
    std::array::from_fn(|symbol| depths[symbol])
}

/// The codes that a decoder derives from `lengths`: shorter ones first, and then by symbol.
fn canonical_codes(lengths: &[u32; SYMBOLS]) -> [Code; SYMBOLS] {
    let (mut codes, mut next) = ([(0, 0); SYMBOLS], 0);
    for length in 1..=MAX_CODE_BITS {
        for symbol in (0..SYMBOLS).filter(|&symbol| lengths[symbol] == length) {
            codes[symbol] = highest_bit_first(next, length);
            next += 1;
        }
        next *= 2;
    }
    codes
}

fn highest_bit_first(code: u32, length: u32) -> Code {
    (u64::from(code.reverse_bits() >> (32 - length)), length)
}

fn write_header(lengths: &[u32; SYMBOLS], out: &mut BitWriter) {
    // Not the last block; with codes of its own; how many there are for symbols, distances and lengths.
    for field in [(0, 1), (2, 2), (SYMBOLS as u64 - 257, 5), (2 - 1, 5), (19 - 4, 4)] {
        out.put(field);
    }
    // The three codes that repeat a length are unused, and each of the 16 lengths is written in 4 bits.
    for bits in [0; 3].into_iter().chain([4; 16]) {
        out.put((bits, 3));
    }
    let distances = [1, 1];
    for &length in lengths.iter().chain(&distances) {
        out.put(highest_bit_first(length, 4));
    }
}

struct BitWriter {
    bytes: Vec<u8>,
    /// How many bytes are complete.
    length: usize,
    /// The bits that do not yet fill a byte.
    pending: Code,
}

impl BitWriter {
    fn new(most_bytes: usize) -> Self {
        Self { bytes: vec![0; most_bytes], length: 0, pending: (0, 0) }
    }

    /// Adds up to 56 bits. It always stores eight bytes, which is faster than asking how many are due.
    fn put(&mut self, code: Code) {
        let (bits, count) = append(self.pending, code);
        self.bytes[self.length..self.length + 8].copy_from_slice(&bits.to_le_bytes());
        self.length += count as usize / 8;
        self.pending = (bits >> (count & !7), count % 8);
    }

    fn finish(mut self) -> Vec<u8> {
        self.bytes.truncate(self.length + usize::from(self.pending.1 > 0));
        self.bytes
    }
}
