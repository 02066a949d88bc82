//! Writes PNG files from bands of rows that are drawn and compressed side by side, so that a large
//! picture uses every core and is never whole in memory. The bands depend on the size alone, so
//! the bytes do not depend on the threads.

mod colours;
mod deflate;
mod filter;
mod method;

pub use colours::Colours;

use image::RgbaImage;
use rayon::prelude::*;
use std::sync::Mutex;

/// About this many pixels make a band: few enough to stay in a core's cache.
const BAND_PIXELS: u32 = 1 << 17;

/// How to store a picture.
pub struct Png {
    pub size: (u32, u32),
    pub colours: Colours,
    /// Whether to take many times longer for a smaller file.
    pub small: bool,
    /// The name of an empty chunk to put after the header, by which a later run knows the file. A last
    /// letter in capitals tells paint programs to drop it.
    pub mark: Option<[u8; 4]>,
}

impl Png {
    /// Quickly, as 8-bit RGBA. Neither side may be 0.
    pub fn new(size: (u32, u32)) -> Self {
        Self { size, colours: Colours::Rgba, small: false, mark: None }
    }

    /// The file's bytes. `draw` fills a clear RGBA band with the rows from the one that it is given,
    /// and `advance` hears how many more rows are done.
    pub fn encode(&self, draw: impl Fn(u32, &mut [u8]) + Sync, advance: impl Fn(usize) + Sync) -> Vec<u8> {
        let (width, height) = self.size;
        let rows = (BAND_PIXELS / width).max(32) * if self.small { 2 } else { 1 };
        let tops: Vec<u32> = (0..height).step_by(rows as usize).collect();
        // Fresh memory costs as much as filling it, so each thread hands its buffers on.
        let spares = Mutex::new(Vec::new());
        let spare = || spares.lock().expect("nothing panics while it holds the buffers");
        let band = |&top: &u32| {
            let mut buffers: (Vec<u8>, Vec<u8>) = spare().pop().unwrap_or_default();
            let (pixels, filtered) = &mut buffers;
            let (rows, stride) = (rows.min(height - top) as usize, width as usize * 4);
            // Filters look at the row above, which for the first row is clear.
            pixels.clear();
            pixels.resize((rows + 1) * stride, 0);
            if top == 0 {
                draw(0, &mut pixels[stride..])
            } else {
                draw(top - 1, pixels)
            }
            let depth = self.colours.reduce(pixels);
            let packed =
                method::compress(&filter::Rows { pixels, stride: width as usize * depth, depth }, self.small, filtered);
            spare().push(buffers);
            advance(rows);
            packed
        };
        let bands: Vec<_> = tops.par_iter().map(band).collect();
        drop(spares);
        self.file(deflate::join(bands)).expect("a PNG of at least one pixel is written to memory")
    }

    fn file(&self, pieces: Vec<Vec<u8>>) -> Result<Vec<u8>, png::EncodingError> {
        let mut file = Vec::with_capacity(pieces.iter().map(|piece| piece.len() + 12).sum::<usize>() + 2048);
        let mut encoder = png::Encoder::new(&mut file, self.size.0, self.size.1);
        self.colours.declare(&mut encoder);
        let mut writer = encoder.write_header()?;
        if let Some(mark) = self.mark {
            writer.write_chunk(png::chunk::ChunkType(mark), &[])?;
        }
        pieces.into_iter().try_for_each(|piece| writer.write_chunk(png::chunk::IDAT, &piece))?;
        writer.finish()?;
        Ok(file)
    }
}

/// A mark comes after the signature, the header chunk and its own length, and ends here.
pub const MARK_END: usize = 8 + 25 + 4 + 4;

/// Whether `file` starts as a PNG with this [`Png::mark`] does.
pub fn has_mark(file: &[u8], mark: [u8; 4]) -> bool {
    file.get(..MARK_END).is_some_and(|start| start.ends_with(&mark))
}

/// `image` as a PNG file.
pub fn png_bytes(image: &RgbaImage) -> Vec<u8> {
    let rows = |top: u32, band: &mut [u8]| {
        band.copy_from_slice(&image.as_raw()[top as usize * image.width() as usize * 4..][..band.len()]);
    };
    Png::new(image.dimensions()).encode(rows, |_| {})
}
