//! GIF's compression, for frames that are nearly all [`UNCHANGED`]. A general coder looks up every
//! pixel; this one passes over a run of unchanged ones in one step. With the `gif` crate's coder, a
//! film is the same size and takes three times as long.

use super::palette::UNCHANGED;

const CODES: u16 = 1 << 12;
const SLOTS: usize = 1 << 14;

struct Coder {
    out: Vec<u8>,
    /// Bits that do not yet fill a byte, and their number.
    pending: (u32, u32),
    /// The code that empties the table. The one after it ends the frame.
    clear: u16,
    /// The code that the next new string gets.
    next: u16,
    /// A hash table of the known strings. A slot holds a shorter string's code, the index that is added
    /// to it, and in its lowest 12 bits the code of the result.
    slots: Box<[u32; SLOTS]>,
    /// The codes of one, two, three and more unchanged pixels.
    runs: Vec<u16>,
}

/// The least code size and the codes of `indices`, as `gif` takes a frame that is already compressed.
pub fn compress(mut indices: &[u8]) -> Vec<u8> {
    let clear = (u16::from(indices.iter().copied().max().unwrap_or(0)) + 1).max(4).next_power_of_two();
    let (out, slots) = (vec![clear.ilog2() as u8], Box::new([0; SLOTS]));
    let mut coder = Coder { out, pending: (0, 0), clear, next: clear + 2, slots, runs: vec![UNCHANGED.into()] };
    coder.put(clear);
    while !indices.is_empty() {
        indices = coder.put_longest(indices);
    }
    coder.put(clear + 1);
    coder.out.extend((coder.pending.1 > 0).then_some(coder.pending.0 as u8));
    coder.out
}

/// How many of `indices` are unchanged, from the start.
fn run_of(indices: &[u8]) -> usize {
    let whole = 32 * indices.as_chunks::<32>().0.iter().take_while(|&&chunk| chunk == [UNCHANGED; 32]).count();
    whole + indices[whole..].iter().take_while(|&&index| index == UNCHANGED).count()
}

impl Coder {
    fn put(&mut self, code: u16) {
        let (bits, count) = &mut self.pending;
        *bits |= u32::from(code) << *count;
        *count += self.next.min(CODES).next_power_of_two().ilog2();
        while *count >= 8 {
            self.out.push(*bits as u8);
            (*bits, *count) = (*bits >> 8, *count - 8);
        }
    }

    /// Writes the longest known string that `indices` start with, learns one that is longer by an
    /// index, and gives the rest.
    fn put_longest<'a>(&mut self, indices: &'a [u8]) -> &'a [u8] {
        let run = run_of(&indices[..indices.len().min(self.runs.len())]);
        let (mut code, mut length) = if run > 0 { (self.runs[run - 1], run) } else { (indices[0].into(), 1) };
        while let Some(&index) = indices.get(length) {
            let key = u32::from(code) << 8 | u32::from(index);
            let mut slot = (key.wrapping_mul(0x9e37_79b1) >> (32 - SLOTS.ilog2())) as usize;
            while self.slots[slot] != 0 && self.slots[slot] >> 12 != key {
                slot = (slot + 1) % SLOTS;
            }
            if self.slots[slot] == 0 {
                self.slots[slot] = key << 12 | u32::from(self.next % CODES);
                self.runs.extend((length == run && index == UNCHANGED).then_some(self.next));
                break;
            }
            (code, length) = (self.slots[slot] as u16 % CODES, length + 1);
        }
        self.put(code);
        self.next += 1;
        if self.next > CODES {
            self.put(self.clear);
            self.next = self.clear + 2;
            self.slots.fill(0);
            self.runs.truncate(1);
        }
        &indices[length..]
    }
}

#[test]
fn any_frame_is_read_back_by_the_library() {
    let mut random = tankyard_runtime::Random::new(1, 0);
    let small = (1..300).map(|length| (length, 1));
    for (width, height) in small.chain([(300, 300), (1000, 700)]) {
        for (colours, rarity) in [(1, 1), (3, 1), (256, 1), (17, 5), (256, 400)] {
            let mut index = |_| if random.below(rarity) == 0 { random.below(colours) as u8 } else { UNCHANGED };
            let indices: Vec<u8> = (0..usize::from(width) * usize::from(height)).map(&mut index).collect();
            let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[0; 768]).unwrap();
            let frame = gif::Frame { width, height, buffer: compress(&indices).into(), ..gif::Frame::default() };
            encoder.write_lzw_pre_encoded_frame(&frame).unwrap();
            let (file, mut options) = (encoder.into_inner().unwrap(), gif::DecodeOptions::new());
            options.check_lzw_end_code(true);
            let mut decoder = options.read_info(&*file).unwrap();
            assert!(*decoder.read_next_frame().unwrap().unwrap().buffer == indices, "{width} {colours} {rarity}");
        }
    }
}
