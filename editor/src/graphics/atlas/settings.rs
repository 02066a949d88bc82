//! How to pack an atlas.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use tankyard_runtime::FrameTable;

/// The kind of frame table that is written beside the pages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    /// TexturePacker's JSON hash, a file for each page, as PixiJS reads it.
    #[default]
    Json,
    /// Phaser's multi-atlas, one file for all pages.
    Phaser,
    /// The frame table of tankyard-runtime.
    Ron,
}

/// How long to look for a tight layout and a small PNG.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Effort {
    /// Quick enough for every save.
    #[default]
    Fast,
    /// Denser pages and smaller files, for a release.
    Best,
}

/// How to pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// Clear pixels between neighbours, outside their extrusion.
    pub padding: u32,
    /// How far each sprite's edge pixels are repeated outwards.
    pub extrude: u32,
    /// The greatest width and height of a page.
    pub max_size: u32,
    /// Whether clear margins are left out.
    pub trim: bool,
    /// Whether sprites may be stored turned. [`Format::Phaser`] overrules it.
    pub rotate: bool,
    /// Whether each page's sides are powers of two.
    pub pot: bool,
    /// Whether clear pixels take the colour of their visible neighbours.
    pub bleed: bool,
    pub format: Format,
    pub effort: Effort,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            padding: 2,
            extrude: 1,
            max_size: 4096,
            trim: true,
            rotate: false,
            pot: false,
            bleed: false,
            format: Format::Json,
            effort: Effort::Fast,
        }
    }
}

impl Settings {
    /// The most padding, and the most extrusion.
    pub const MAX_MARGIN: u32 = 256;

    pub(super) fn validate(&self) -> Result<()> {
        let (side, margin) = (FrameTable::MAX_PAGE_SIDE, Self::MAX_MARGIN);
        ensure!((1..=side).contains(&self.max_size), "a page's size must be from 1 to {side} pixels");
        ensure!(self.padding.max(self.extrude) <= margin, "padding and extrusion are at most {margin} pixels");
        Ok(())
    }

    /// The longest side that a page can have.
    pub(super) fn page_side(&self) -> u32 {
        if self.pot { 1 << self.max_size.ilog2() } else { self.max_size }
    }
}
