//! Writes Aseprite files for tests, field by field as the specification lists them.

use super::{drawn, sprite};
use image::RgbaImage;

/// A chunk's type and its fields.
pub type Chunk = Vec<u8>;

pub fn words(values: &[u16]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub fn dwords(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn string(text: &str) -> Vec<u8> {
    [words(&[text.len() as u16]), text.into()].concat()
}

/// `body` after its length in four bytes, which counts itself.
fn sized(body: &[u8]) -> Vec<u8> {
    [&dwords(&[body.len() as u32 + 4]), body].concat()
}

fn compressed(bytes: &[u8]) -> Vec<u8> {
    let mut buffer = vec![0; zlib_rs::compress_bound(bytes.len())];
    zlib_rs::compress_slice(&mut buffer, bytes, Default::default()).0.to_vec()
}

pub struct File {
    pub size: (u16, u16),
    pub bits: u16,
    pub flags: u32,
    pub transparent: u8,
    /// Each frame's milliseconds and chunks.
    pub frames: Vec<(u16, Vec<Chunk>)>,
}

impl File {
    /// The time for frames that have none of their own.
    pub const DEFAULT_MS: u16 = 77;

    pub fn rgba(size: (u16, u16), frames: impl IntoIterator<Item = Vec<Chunk>>) -> Self {
        Self {
            size,
            bits: 32,
            flags: 1,
            transparent: 0,
            frames: frames.into_iter().map(|chunks| (100, chunks)).collect(),
        }
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut body = words(&[0xa5e0, self.frames.len() as u16, self.size.0, self.size.1, self.bits]);
        body.extend(
            [dwords(&[self.flags]), words(&[Self::DEFAULT_MS]), dwords(&[0, 0, self.transparent.into()])].concat(),
        );
        body.resize(124, 0);
        for (ms, chunks) in &self.frames {
            let header = words(&[0xf1fa, chunks.len() as u16, *ms, 0, 0, 0]);
            body.extend(sized(&[header, chunks.iter().flat_map(|chunk| sized(chunk)).collect()].concat()));
        }
        sized(&body)
    }
}

#[derive(Clone, Copy)]
pub struct Layer {
    pub flags: u16,
    pub kind: u16,
    pub depth: u16,
    pub mode: u16,
    pub opacity: u8,
}

pub const LAYER: Layer = Layer { flags: 1, kind: 0, depth: 0, mode: 0, opacity: 255 };
pub const GROUP: Layer = Layer { kind: 1, ..LAYER };
pub const MEMBER: Layer = Layer { depth: 1, ..LAYER };
pub const BACKGROUND: Layer = Layer { flags: 1 | 8, ..LAYER };
/// It draws from tileset 0.
pub const TILEMAP: Layer = Layer { kind: 2, ..LAYER };

impl Layer {
    pub fn chunk(self) -> Chunk {
        let fields = words(&[0x2004, self.flags, self.kind, self.depth, 0, 0, self.mode, self.opacity.into(), 0]);
        [fields, string("Paint"), if self.kind == 2 { dwords(&[0]) } else { Vec::new() }].concat()
    }
}

#[derive(Clone, Copy)]
pub struct Cel {
    pub layer: u16,
    pub at: (i16, i16),
    pub opacity: u8,
    pub z_index: i16,
}

pub fn on(layer: u16) -> Cel {
    Cel { layer, at: (0, 0), opacity: 255, z_index: 0 }
}

impl Cel {
    pub fn of_kind(self, kind: u16, fields: &[Vec<u8>]) -> Chunk {
        let place = words(&[0x2005, self.layer, self.at.0 as u16, self.at.1 as u16]);
        [place, vec![self.opacity], words(&[kind, self.z_index as u16]), vec![0; 5], fields.concat()].concat()
    }

    pub fn pixels(self, (width, height): (u16, u16), bytes: &[u8]) -> Chunk {
        self.of_kind(2, &[words(&[width, height]), compressed(bytes)])
    }

    pub fn image(self, image: &RgbaImage) -> Chunk {
        self.pixels((image.width() as u16, image.height() as u16), image)
    }

    pub fn text(self, text: &str) -> Chunk {
        self.image(&drawn(text))
    }

    pub fn linked(self, frame: u16) -> Chunk {
        self.of_kind(1, &[words(&[frame])])
    }

    /// One row of tiles. The top three bits of each number are the X, Y and diagonal flips.
    pub fn tiles(self, bits: u16, numbers: &[u32]) -> Chunk {
        let top = 1u32 << (bits - 1);
        let cells: Vec<u8> =
            numbers.iter().flat_map(|number| number.to_le_bytes()[..usize::from(bits / 8)].to_vec()).collect();
        let masks = dwords(&[(top >> 2) - 1, top, top >> 1, top >> 2]);
        self.of_kind(3, &[words(&[numbers.len() as u16, 1, bits]), masks, vec![0; 10], compressed(&cells)])
    }
}

/// Tileset 0, whose tiles are one below another in `strip`.
pub fn tileset(flags: u32, tile_height: u16, strip: &str) -> Chunk {
    let strip = drawn(strip);
    let counts = dwords(&[0, flags, strip.height() / u32::from(tile_height)]);
    let head =
        [words(&[0x2023]), counts, words(&[strip.width() as u16, tile_height, 1]), vec![0; 14], string("Ground")];
    let tiles = compressed(&strip);
    [head.concat(), if flags & 1 == 1 { dwords(&[1, 0]) } else { [dwords(&[tiles.len() as u32]), tiles].concat() }]
        .concat()
}

/// Gives the palette `length` entries, and sets those from `first`. Each has a name.
pub fn palette(length: u32, first: u32, colours: &[[u8; 4]]) -> Chunk {
    let entries = colours.iter().flat_map(|colour| [words(&[1]), colour.to_vec(), string("ink")].concat()).collect();
    [words(&[0x2019]), dwords(&[length, first, first + colours.len() as u32 - 1, 0, 0]), entries].concat()
}

/// Each tag is its name, first frame, last frame, direction and repeats.
pub fn tags(tags: &[(&str, u16, u16, u8, u16)]) -> Chunk {
    let mut chunk = words(&[0x2018, tags.len() as u16, 0, 0, 0, 0]);
    for &(name, first, last, direction, repeats) in tags {
        chunk.extend([words(&[first, last]), vec![direction], words(&[repeats]), vec![0; 10], string(name)].concat());
    }
    chunk
}

/// Each key is its frame, bounds, and then the 9-patch centre and the pivot if `flags` say so.
pub fn slice(flags: u32, keys: &[&[i32]]) -> Chunk {
    let fields: Vec<u32> = keys.concat().into_iter().map(i32::cast_unsigned).collect();
    [words(&[0x2022]), dwords(&[keys.len() as u32, flags, 0]), string("Slice"), dwords(&fields)].concat()
}

/// A 32x32 file whose frame N is `sprite(32, 32, N)`, uncompressed. A tag is name, first, last and direction.
pub fn aseprite(times: &[u16], named: &[(&str, u16, u16, u8)]) -> Vec<u8> {
    let named: Vec<_> = named.iter().map(|&(name, first, last, direction)| (name, first, last, direction, 0)).collect();
    let frame = |(&ms, index)| {
        let mut chunks = if index == 0 { vec![LAYER.chunk(), tags(&named)] } else { Vec::new() };
        chunks.push(on(0).of_kind(0, &[words(&[32, 32]), sprite(32, 32, index).into_raw()]));
        (ms, chunks)
    };
    File { frames: times.iter().zip(0..).map(frame).collect(), ..File::rgba((32, 32), []) }.bytes()
}
