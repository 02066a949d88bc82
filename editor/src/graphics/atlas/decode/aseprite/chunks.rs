//! Splits a file into frames and chunks. The library's own walk would give an error no place, and
//! would fail on chunks that do not matter here.

use anyhow::{Context, Result, anyhow, ensure};
use aseprite_loader::binary::chunk_type::ChunkType;
use aseprite_loader::binary::errors::ParseResult;

const CUT_SHORT: &str = "it is cut short";
const FRAME_MAGIC: u16 = 0xf1fa;

/// The value that one of the library's parsers found.
pub fn parsed<T>(result: ParseResult<T>) -> Result<T> {
    result.map(|(_, value)| value).map_err(|_| anyhow!("it is damaged or cut short"))
}

fn bytes_at<const N: usize>(bytes: &[u8], at: usize) -> Result<[u8; N]> {
    bytes.get(at..).and_then(|rest| rest.first_chunk()).copied().context(CUT_SHORT)
}

pub fn word(bytes: &[u8], at: usize) -> Result<u16> {
    bytes_at(bytes, at).map(u16::from_le_bytes)
}

pub fn dword(bytes: &[u8], at: usize) -> Result<u32> {
    bytes_at(bytes, at).map(u32::from_le_bytes)
}

/// Takes a frame or a chunk from the start of `bytes`. Each begins with its own length.
fn take_sized<'a>(bytes: &mut &'a [u8], header_length: usize) -> Result<&'a [u8]> {
    let length = dword(bytes, 0)? as usize;
    ensure!(length >= header_length, "it is damaged");
    bytes.split_off(..length).context(CUT_SHORT)
}

pub struct RawFrame<'a> {
    /// 0 in the oldest files, which have one time for all frames.
    pub ms: u16,
    /// The chunks of known kinds, without their headers.
    pub chunks: Vec<(ChunkType, &'a [u8])>,
}

/// Takes one frame from the start of `bytes`.
pub fn take_frame<'a>(bytes: &mut &'a [u8]) -> Result<RawFrame<'a>> {
    let (header, mut rest) = take_sized(bytes, 16)?.split_at(16);
    ensure!(word(header, 4)? == FRAME_MAGIC, "it is damaged");
    let count = match dword(header, 12)? {
        0 => word(header, 6)?.into(),
        count => count,
    };
    let mut chunks = Vec::new();
    for _ in 0..count {
        let (header, data) = take_sized(&mut rest, 6)?.split_at(6);
        if let Some(kind) = ChunkType::from_repr(word(header, 4)?.into()) {
            chunks.push((kind, data));
        }
    }
    Ok(RawFrame { ms: word(header, 8)?, chunks })
}
