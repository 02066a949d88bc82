//! What one picture file holds.

use super::picture::Picture;
use std::collections::BTreeMap;

/// Each frame with its milliseconds, or 0 where the file gives none.
pub type Frames = Vec<(Picture, u32)>;

/// One picture file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// Its path below the folder, with `/` and the extension.
    pub key: String,
    /// There is at least one.
    pub frames: Frames,
    /// Named animations, as indices into `frames`.
    pub tags: Vec<(String, Vec<usize>)>,
    /// The pivot of each frame that has one, by the frame's index, in pixels from the canvas's top left.
    pub pivots: BTreeMap<usize, (i32, i32)>,
}

impl Source {
    /// A file with no tags and no pivots.
    pub fn new(key: String, frames: Frames) -> Self {
        Self { key, frames, tags: Vec::new(), pivots: BTreeMap::new() }
    }

    /// The key without its extension.
    pub fn stem(&self) -> &str {
        self.key.rsplit_once('.').map_or(&self.key, |(stem, _)| stem)
    }

    /// The number that ends its name, in a form that sorts by value however long or padded it is.
    pub fn number(&self) -> (usize, &str) {
        let stem = self.stem();
        let digits = stem[stem.trim_end_matches(|c: char| c.is_ascii_digit()).len()..].trim_start_matches('0');
        (digits.len(), digits)
    }

    /// The key of frame `index` in the frame table.
    pub(super) fn frame_key(&self, index: usize) -> String {
        if self.frames.len() == 1 { self.key.clone() } else { format!("{}#{index}", self.key) }
    }
}

/// The animation that a numbered file is a frame of: `walk` for `walk_10`, `walk10` and `walk/10`.
pub fn animation_name(stem: &str) -> Option<&str> {
    let name = stem.trim_end_matches(|c: char| c.is_ascii_digit());
    (name.len() < stem.len()).then(|| name.trim_end_matches(['_', '-', ' ', '.']).trim_end_matches('/'))
}
