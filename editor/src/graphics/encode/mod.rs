//! Writes PNG files from bands of rows that are drawn on demand. The bands depend on the picture's
//! size alone, so the bytes do not depend on the threads.

mod bands;
mod colours;
mod filter;
mod huffman;
mod quick;
mod small;
mod zlib;

pub use colours::Colours;

use super::threads::Threads;
use bands::Bands;
use image::RgbaImage;
use png::chunk::{ChunkType, IDAT};

/// The bytes of a chunk's length, name and checksum.
const CHUNK_OVERHEAD: usize = 12;

/// How to store a picture.
pub struct Png {
    pub size: (u32, u32),
    /// With a value, encoding takes many times longer for a smaller file, which stores its pixels this way.
    pub small: Option<Colours>,
    /// The name of an empty chunk to put before the pixels, by which a later run knows the file. A last
    /// letter in capitals tells paint programs to drop it.
    pub mark: Option<[u8; 4]>,
    pub threads: Threads,
}

impl Png {
    /// Quickly, as 8-bit RGBA. Neither side may be 0.
    pub fn new(size: (u32, u32)) -> Self {
        Self { size, small: None, mark: None, threads: Threads::Pool }
    }

    /// The file's bytes. `draw` fills a clear RGBA band with the rows from the one that it is given,
    /// and `advance` hears how many more rows are done.
    pub fn encode(&self, draw: impl Fn(u32, &mut [u8]) + Sync, advance: impl Fn(usize) + Sync) -> Vec<u8> {
        let bands = Bands::new(self.size, self.small.as_ref().unwrap_or(&Colours::Rgba), self.threads, &draw);
        let compress = if self.small.is_some() { small::compress } else { quick::compress };
        self.file(bands.colours, compress(&bands, &advance)).expect("a PNG of at least one pixel is written to memory")
    }

    fn file(&self, colours: &Colours, pieces: Vec<Vec<u8>>) -> Result<Vec<u8>, png::EncodingError> {
        let length: usize = pieces.iter().map(|piece| piece.len() + CHUNK_OVERHEAD).sum();
        let mut file = Vec::with_capacity(length + MARK_WITHIN as usize);
        let mut encoder = png::Encoder::new(&mut file, self.size.0, self.size.1);
        colours.declare(&mut encoder);
        let mut writer = encoder.write_header()?;
        if let Some(mark) = self.mark {
            writer.write_chunk(ChunkType(mark), &[])?;
        }
        for piece in pieces {
            writer.write_chunk(IDAT, &piece)?;
        }
        writer.finish()?;
        Ok(file)
    }
}

/// A mark lies within this many bytes of the file's start: only the header and a palette come before it.
pub const MARK_WITHIN: u64 = 2048;

/// Whether `file` starts as a PNG with this [`Png::mark`] does.
pub fn has_mark(file: &[u8], mark: [u8; 4]) -> bool {
    let mut chunks = file.strip_prefix(b"\x89PNG\r\n\x1a\n").unwrap_or_default();
    while let [length, name, ..] = chunks.as_chunks::<4>().0
        && *name != IDAT.0
    {
        if *name == mark {
            return true;
        }
        chunks =
            chunks.get((u32::from_be_bytes(*length) as usize).saturating_add(CHUNK_OVERHEAD)..).unwrap_or_default();
    }
    false
}

/// `image` as a PNG file, made on the calling thread.
pub fn png_bytes(image: &RgbaImage) -> Vec<u8> {
    let rows = |top: u32, band: &mut [u8]| {
        band.copy_from_slice(&image.as_raw()[top as usize * image.width() as usize * 4..][..band.len()]);
    };
    Png { threads: Threads::Current, ..Png::new(image.dimensions()) }.encode(rows, |_| {})
}
