//! Aseprite files: the visible layers of each frame, with frame times and tags.

use super::decode::{MAX_PIXELS, check_size};
use super::{Picture, Source};
use anyhow::{Context, Result, anyhow, ensure};
use asefile::{AnimationDirection, AsepriteFile, Tag};

const CUT_SHORT: &str = "it is cut short";

pub(super) fn is_aseprite(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xe0, 0xa5])
}

fn word(bytes: &[u8], at: usize) -> Result<usize> {
    Ok(u16::from_le_bytes(*bytes.get(at..).and_then(|rest| rest.first_chunk()).context(CUT_SHORT)?).into())
}

fn long(bytes: &[u8], at: usize) -> Result<usize> {
    Ok(word(bytes, at)? | word(bytes, at + 2)? << 16)
}

pub(super) fn decode(key: String, bytes: &[u8]) -> Result<Source> {
    let (frames, size) = (word(bytes, 6)? as u32, (word(bytes, 8)? as u32, word(bytes, 10)? as u32));
    ensure!(bytes.len() >= long(bytes, 0)?, CUT_SHORT);
    ensure!(frames > 0, "it has no frames");
    check_size(size, frames as usize)?;
    let mut bytes = bytes.to_vec();
    let from_the_end = prepare(&mut bytes, frames)?;

    let read = || {
        let file = AsepriteFile::read(&*bytes)?;
        let frame = |index| (Picture::from_rgba(size, &file.frame(index).image()), file.frame(index).duration());
        let tags = (0..file.num_tags()).map(|index| file.tag(index)).zip(from_the_end);
        let tags = tags.map(|(tag, from_the_end)| (tag.name().to_owned(), steps(tag, from_the_end, frames)));
        let tags = tags.filter(|(_, steps)| !steps.is_empty());
        Ok(Source { key, frames: (0..frames).map(frame).collect(), tags: tags.collect() })
    };
    // The library asserts some of what a damaged file gets wrong.
    std::panic::catch_unwind(read).unwrap_or_else(|_| Err(anyhow!("it is damaged")))
}

/// Walks the chunks for what the library lacks. It would reserve whatever memory a damaged one
/// asks for, and it knows no "ping-pong reverse". Gives, for each tag, whether it is of that kind.
fn prepare(bytes: &mut [u8], frames: u32) -> Result<Vec<bool>> {
    const LAYER: usize = 0x2004;
    const CEL: usize = 0x2005;
    const EXTERNAL_FILES: usize = 0x2008;
    const TAGS: usize = 0x2018;
    const TILESET: usize = 0x2023;
    let (mut at, mut layers, mut from_the_end) = (128, 0, Vec::new());
    for frame in 0..frames {
        let chunks = Some(long(bytes, at + 12)?).filter(|&chunks| chunks > 0).unwrap_or(word(bytes, at + 6)?);
        at += 16;
        for _ in 0..chunks {
            let (length, kind) = (long(bytes, at)?, word(bytes, at + 4)?);
            let chunk = bytes[at..].get_mut(6..length).context(CUT_SHORT)?;
            let area = |chunk: &[u8], at| anyhow::Ok(word(chunk, at)? as u64 * word(chunk, at + 2)? as u64);
            let mut pixels = 0;
            match kind {
                LAYER => layers += 1,
                CEL => {
                    ensure!(word(chunk, 0)? < layers, "it is damaged: a cel is on no layer");
                    let is_link = word(chunk, 7)? == 1;
                    pixels = if is_link { 0 } else { area(chunk, 16)? };
                }
                TILESET => pixels = long(chunk, 8)? as u64 * area(chunk, 12)?,
                EXTERNAL_FILES => ensure!(long(chunk, 0)? < length, CUT_SHORT),
                TAGS if frame == 0 => from_the_end = forward_ping_pongs(chunk)?,
                _ => {}
            }
            ensure!(pixels <= MAX_PIXELS, "a part of it is over the limit of {MAX_PIXELS} pixels");
            at += length;
        }
    }
    Ok(from_the_end)
}

/// Makes each "ping-pong reverse" tag in `chunk` a "ping-pong" one, and gives for each tag whether it did.
fn forward_ping_pongs(chunk: &mut [u8]) -> Result<Vec<bool>> {
    const PING_PONG: u8 = 2;
    let (count, mut next) = (word(chunk, 0)?, 10);
    let tag = |_| {
        let at = next;
        next += 19 + word(chunk, at + 17)?;
        let is_reverse = chunk[at + 4] == PING_PONG + 1;
        chunk[at + 4] -= u8::from(is_reverse);
        Ok(is_reverse)
    };
    (0..count).map(tag).collect()
}

/// The frames of one loop of `tag`.
fn steps(tag: &Tag, from_the_end: bool, frames: u32) -> Vec<usize> {
    let mut steps: Vec<usize> = (tag.from_frame()..=tag.to_frame().min(frames - 1)).map(|at| at as usize).collect();
    if from_the_end || tag.animation_direction() == AnimationDirection::Reverse {
        steps.reverse();
    }
    if tag.animation_direction() == AnimationDirection::PingPong {
        let back: Vec<_> = steps.iter().rev().skip(1).take(steps.len().saturating_sub(2)).copied().collect();
        steps.extend(back);
    }
    steps
}
