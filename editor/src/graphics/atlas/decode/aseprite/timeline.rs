//! What tags and slices say about the frames: the order in which they play, and their pivots.

use anyhow::{Result, ensure};
use aseprite_loader::binary::chunks::slice::{SliceChunk, SliceFlags};
use aseprite_loader::binary::chunks::tags::{AnimationDirection, Tag};
use std::collections::{BTreeMap, BTreeSet};

/// The most steps in all the tags of a file.
const MAX_STEPS: usize = 1 << 20;

/// Each tag's name and the frames that it plays. A tag that lies past the last frame is left out.
pub fn animations(tags: &[Tag], frame_count: usize) -> Result<Vec<(String, Vec<usize>)>> {
    let (mut animations, mut total) = (Vec::new(), 0);
    for tag in tags {
        let mut pass: Vec<usize> =
            tag.frames.clone().map(usize::from).take_while(|&frame| frame < frame_count).collect();
        total += pass.len() * usize::from(tag.animation_repeat.max(1));
        ensure!(total <= MAX_STEPS, "its tags play more frames than the limit of {MAX_STEPS}");
        if matches!(tag.animation_direction, AnimationDirection::Reverse | AnimationDirection::PingPongReverse) {
            pass.reverse();
        }
        let steps = match tag.animation_direction {
            _ if pass.is_empty() => continue,
            AnimationDirection::PingPong | AnimationDirection::PingPongReverse if pass.len() > 1 => {
                ping_pong(&pass, tag.animation_repeat.into())
            }
            _ => pass.repeat(tag.animation_repeat.max(1).into()),
        };
        animations.push((tag.name.to_owned(), steps));
    }
    Ok(animations)
}

/// Goes along `frames` and back, `passes` times in all, showing each end once a turn. With no number
/// of passes, it stops just short of the start, so that it can loop.
fn ping_pong(frames: &[usize], passes: usize) -> Vec<usize> {
    let moves = frames.len() - 1;
    let there_and_back = frames[..moves].iter().chain(frames[1..].iter().rev());
    there_and_back.copied().cycle().take(if passes == 0 { 2 * moves } else { passes * moves + 1 }).collect()
}

/// For each frame, the pivot of the first slice that has one there, from the canvas's top left.
pub fn pivots(slices: &[SliceChunk], frame_count: usize) -> BTreeMap<usize, (i32, i32)> {
    let mut pivots = BTreeMap::new();
    let mut without: BTreeSet<usize> = (0..frame_count).collect();
    for slice in slices.iter().filter(|slice| slice.flags.contains(SliceFlags::PIVOT)) {
        for (index, key) in slice.slice_keys.iter().enumerate() {
            // A key lasts until the next one. One without a size hides the slice.
            let start = key.frame_number as usize;
            let end = slice.slice_keys.get(index + 1).map_or(frame_count, |next| next.frame_number as usize);
            if let Some(pivot) = key.pivot.filter(|_| key.width > 0 && key.height > 0 && start < end) {
                let point = (key.x.saturating_add(pivot.x), key.y.saturating_add(pivot.y));
                pivots.extend(without.extract_if(start..end, |_| true).map(|frame| (frame, point)));
            }
        }
    }
    pivots
}
