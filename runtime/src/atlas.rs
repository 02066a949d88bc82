//! The frame table of a sprite atlas, and the look-up from a [`Draw`] to pixels on a page.

use crate::text::{self, ParseError, Versioned};
use crate::{Draw, Phase, Point, Rect, Sprite, TILE};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// One picture of an atlas.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Page {
    /// The PNG's file name.
    pub file: String,
    /// Its width and height.
    pub size: (u32, u32),
}

/// Where one source picture is in an atlas.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Frame {
    /// The index of its page.
    pub page: u32,
    /// The top left of its pixels on the page.
    pub at: (u32, u32),
    /// Its width and height after trimming and before rotation.
    pub size: (u32, u32),
    /// Where the trimmed part lies in the source picture.
    pub offset: (u32, u32),
    /// The source picture's width and height.
    pub source: (u32, u32),
    /// Whether it is stored turned 90 degrees clockwise.
    pub rotated: bool,
}

impl Frame {
    /// The width and height that it takes on its page.
    pub fn stored_size(&self) -> (u32, u32) {
        if self.rotated { (self.size.1, self.size.0) } else { self.size }
    }
}

/// Everything about an atlas but its pixels: the content of `atlas.ron`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Atlas", deny_unknown_fields)]
pub struct FrameTable {
    format: u32,
    /// The pages, in order.
    pub pages: Vec<Page>,
    /// Each frame, by its path below the art folder: `water_0.png`.
    pub frames: BTreeMap<String, Frame>,
    /// Each animation by name, as frame keys with the milliseconds that each shows.
    pub animations: BTreeMap<String, Vec<(String, u32)>>,
}

impl Default for FrameTable {
    fn default() -> Self {
        Self { format: Self::FORMAT, pages: Vec::new(), frames: BTreeMap::new(), animations: BTreeMap::new() }
    }
}

impl Versioned for FrameTable {
    const NAME: &'static str = "Atlas";
    const FORMAT: u32 = 1;
    fn format(&self) -> u32 {
        self.format
    }
}

/// Why a [`FrameTable`] cannot be drawn from.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AtlasError {
    /// A page is larger than [`FrameTable::MAX_PAGE_SIDE`].
    #[error("the page {0:?} is over the limit of {max} pixels a side", max = FrameTable::MAX_PAGE_SIDE)]
    PageTooLarge(String),
    /// A frame does not lie on its page, or within its source picture.
    #[error("the frame {0:?} lies outside its page or its source picture")]
    FrameOutside(String),
    /// An animation is empty or names a frame that is not there.
    #[error("the animation {0:?} has no frames, or names one that the atlas lacks")]
    BrokenAnimation(String),
}

impl FrameTable {
    /// The greatest width or height of a page, in pixels.
    pub const MAX_PAGE_SIDE: u32 = 16_384;

    /// Reads the text of `atlas.ron`.
    pub fn from_ron(source: &str) -> Result<Self, ParseError> {
        text::parse(source)
    }

    /// The text of `atlas.ron`.
    pub fn to_ron(&self) -> String {
        text::write(self, 2)
    }

    /// Checks that every frame lies on its page and every animation's frames exist.
    pub fn validate(&self) -> Result<(), AtlasError> {
        if let Some(page) = self.pages.iter().find(|page| page.size.0.max(page.size.1) > Self::MAX_PAGE_SIDE) {
            return Err(AtlasError::PageTooLarge(page.file.clone()));
        }
        let fits = |at: (u32, u32), size: (u32, u32), room: (u32, u32)| {
            at.0.saturating_add(size.0) <= room.0.min(1 << 30) && at.1.saturating_add(size.1) <= room.1.min(1 << 30)
        };
        for (key, frame) in &self.frames {
            let page = self.pages.get(frame.page as usize);
            if !page.is_some_and(|page| fits(frame.at, frame.stored_size(), page.size))
                || !fits(frame.offset, frame.size, frame.source)
            {
                return Err(AtlasError::FrameOutside(key.clone()));
            }
        }
        for (name, steps) in &self.animations {
            if steps.is_empty() || steps.iter().any(|(key, _)| !self.frames.contains_key(key)) {
                return Err(AtlasError::BrokenAnimation(name.clone()));
            }
        }
        Ok(())
    }

    /// The frames of the animation called `name`, or else of the still picture `name.EXTENSION`,
    /// each with its milliseconds.
    pub fn find(&self, name: &str) -> Vec<(Frame, u32)> {
        if let Some(steps) = self.animations.get(name) {
            return steps.iter().filter_map(|(key, ms)| Some((*self.frames.get(key)?, *ms))).collect();
        }
        let stem = format!("{name}.");
        let still = self.frames.range(stem.clone()..).next().filter(|(key, _)| key.starts_with(&stem));
        still.map(|(_, &frame)| (frame, 0)).into_iter().collect()
    }
}

/// A rectangle of a page, and where it goes on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Quad {
    /// The index of the page.
    pub page: usize,
    /// The pixels on the page.
    pub source: Rect,
    /// Whether `source` is stored turned 90 degrees clockwise. The atlases in packs never are.
    pub rotated: bool,
    /// Where they go, in map pixels, before turning by `angle`.
    pub target: Rect,
    /// Degrees clockwise about `pivot`.
    pub angle: u16,
    /// The middle of the sprite's canvas, in map pixels.
    pub pivot: Point,
}

/// A [`FrameTable`] indexed by [`Sprite`], so that drawing compares no strings.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sheet(Vec<Vec<(Frame, u32)>>);

impl Sheet {
    /// Looks every sprite up in `table`, which must be valid.
    pub fn new(table: &FrameTable) -> Self {
        Self(Sprite::ALL.iter().map(|sprite| table.find(sprite.name())).collect())
    }

    /// The frame of `sprite` at `phase`, or `None` if the atlas lacks the sprite.
    pub fn frame(&self, sprite: Sprite, phase: Phase) -> Option<&Frame> {
        let frames = self.0.get(sprite as usize)?;
        let index = match phase {
            _ if frames.len() < 2 => 0,
            Phase::Step(step) => step as usize % frames.len(),
            Phase::Progress(part) => usize::from(part) * frames.len() / 256,
            Phase::Clock(ms) => {
                let length: u64 = frames.iter().map(|&(_, ms)| u64::from(ms)).sum();
                let (now, mut end) = (u64::from(ms) % length.max(1), 0);
                let ended = frames.iter().take_while(|&&(_, ms)| {
                    end += u64::from(ms);
                    end <= now
                });
                ended.count() % frames.len()
            }
        };
        frames.get(index).map(|(frame, _)| frame)
    }

    /// What to copy for `draw`, or `None` if nothing of it shows.
    pub fn quad(&self, draw: &Draw) -> Option<Quad> {
        let frame = self.frame(draw.sprite, draw.phase)?;
        let point = |(x, y): (u32, u32)| Point::new(x as i32, y as i32);
        let (offset, size) = (point(frame.offset), point(frame.size));
        let shown = Rect::new(offset.x, offset.y, size.x, size.y).intersection(draw.crop);
        let part = shown.moved(offset * -1);
        let stored = if frame.rotated { Rect::new(size.y - part.bottom(), part.x, part.h, part.w) } else { part };
        (!shown.is_empty()).then(|| Quad {
            page: frame.page as usize,
            source: stored.moved(point(frame.at)),
            rotated: frame.rotated,
            target: shown.moved(draw.at),
            angle: draw.angle,
            pivot: draw.at + Point::new(TILE / 2, TILE / 2),
        })
    }
}
