//! Aseprite files: the visible layers of each frame, with frame times and tags.

use super::decode::check_size;
use super::{Picture, Source};
use anyhow::{Result, anyhow, ensure};
use asefile::{AnimationDirection, AsepriteFile, Tag};

pub(super) fn is_aseprite(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xe0, 0xa5])
}

pub(super) fn decode(key: String, bytes: &[u8]) -> Result<Source> {
    let header: &[u8; 12] = bytes.first_chunk().ok_or_else(|| anyhow!("it is cut short"))?;
    let word = |at: usize| u32::from(u16::from_le_bytes([header[at], header[at + 1]]));
    let (length, frames, size) = (word(0) | word(2) << 16, word(6), (word(8), word(10)));
    ensure!(bytes.len() >= length as usize, "it is cut short");
    ensure!(frames > 0, "it has no frames");
    check_size(size, frames as usize)?;

    let read = || {
        let file = AsepriteFile::read(bytes)?;
        let frame = |index| (Picture::from_rgba(size, &file.frame(index).image()), file.frame(index).duration());
        let tags = (0..file.num_tags()).map(|index| file.tag(index));
        let tags = tags.map(|tag| (tag.name().to_owned(), steps(tag, frames))).filter(|(_, steps)| !steps.is_empty());
        Ok(Source { key, frames: (0..frames).map(frame).collect(), tags: tags.collect() })
    };
    // The library asserts some of what a damaged file gets wrong.
    std::panic::catch_unwind(read).unwrap_or_else(|_| Err(anyhow!("it is damaged")))
}

/// The frames of one loop of `tag`.
fn steps(tag: &Tag, frames: u32) -> Vec<usize> {
    let forward: Vec<usize> = (tag.from_frame()..=tag.to_frame().min(frames - 1)).map(|at| at as usize).collect();
    let back = forward.iter().rev().copied();
    match tag.animation_direction() {
        AnimationDirection::Forward => forward,
        AnimationDirection::Reverse => back.collect(),
        AnimationDirection::PingPong => {
            forward.iter().copied().chain(back.skip(1).take(forward.len().saturating_sub(2))).collect()
        }
    }
}
