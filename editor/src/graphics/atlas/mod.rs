//! The sprite packer: `files -> Sprites -> Atlas -> Output -> folder`.
//!
//! Each step is its own call, so a window can read once and repack as settings change. Every step
//! gives the same result on any number of threads.

mod aseprite;
mod compose;
mod decode;
mod folder;
mod json;
mod layout;
mod output;
mod picture;
mod pixels;
mod sprites;

pub use decode::check_png;
pub use folder::pictures;
pub use output::Output;
pub use picture::Picture;
pub use sprites::{Source, Sprites, numbered};

use crate::base::progress::Progress;
use anyhow::{Result, ensure};
use compose::Placed;
use image::RgbaImage;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::path::Path;
use tankyard_runtime::{Frame, FrameTable, Page};

/// The kind of frame table that is written beside the pages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
pub enum Format {
    /// TexturePacker's JSON hash, a file for each page, as PixiJS reads it
    #[default]
    Json,
    /// Phaser's multi-atlas, one file for all pages
    Phaser,
    /// The frame table of tankyard-runtime
    Ron,
}

/// How long to look for a tight layout and a small PNG.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
pub enum Effort {
    /// Quick enough for every save
    #[default]
    Fast,
    /// Denser pages and smaller files, for a release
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

    fn validate(&self) -> Result<()> {
        let (side, margin) = (FrameTable::MAX_PAGE_SIDE, Self::MAX_MARGIN);
        ensure!((1..=side).contains(&self.max_size), "a page's size must be from 1 to {side} pixels");
        ensure!(self.padding.max(self.extrude) <= margin, "padding and extrusion are at most {margin} pixels");
        Ok(())
    }

    fn page_side(&self) -> u32 {
        if self.pot { 1 << self.max_size.ilog2() } else { self.max_size }
    }
}

/// Sprites with their places. Pages are drawn on demand, so a large one is never whole in memory.
pub struct Atlas {
    pub table: FrameTable,
    pub settings: Settings,
    /// What the user should know about this result.
    pub warnings: Vec<String>,
    pages: Vec<Vec<Placed>>,
}

impl Atlas {
    /// Finds a place for every distinct picture.
    pub fn pack(sprites: &Sprites, settings: &Settings, progress: Progress) -> Result<Self> {
        settings.validate()?;
        let (animations, mut warnings) = sprites.animations();
        let mut settings = *settings;
        if settings.format == Format::Phaser && std::mem::take(&mut settings.rotate) {
            warnings.push("Phaser draws rotated frames wrongly, so none is rotated".to_owned());
        }

        let (mut distinct, mut known, mut frames) = (Vec::new(), HashMap::new(), Vec::new());
        for (key, picture) in sprites.frames() {
            let part = if settings.trim { picture.trimmed() } else { picture.clone() };
            let (width, height, side) = (part.size.0, part.size.1, settings.page_side());
            ensure!(
                width.max(height) + 2 * settings.extrude <= side,
                "{key} is {width}x{height} pixels, which with an extrusion of {} does not fit the largest page, {side}x{side}",
                settings.extrude
            );
            let index = *known.entry(part.clone()).or_insert_with(|| {
                distinct.push(part);
                distinct.len() - 1
            });
            frames.push((key, picture, index));
        }

        let index_of: HashMap<&str, usize> = frames.iter().map(|(key, _, index)| (key.as_str(), *index)).collect();
        // PixiJS looks for an animation's frames on one page only.
        let together = animations.values().filter(|_| settings.format == Format::Json);
        let together = together.map(|steps| steps.iter().map(|(key, _)| index_of[key.as_str()]).collect()).collect();
        let sizes: Vec<_> = distinct.iter().map(|part| part.size).collect();
        let layout = layout::arrange(&sizes, together, &settings, progress)?;

        let mut table = FrameTable::default();
        table.animations = animations;
        let (mut pages, mut places) = (Vec::new(), vec![(0, (0, 0), false); distinct.len()]);
        for (number, page) in layout.into_iter().enumerate() {
            table.pages.push(Page { file: output::file_name(number, "png"), size: page.size });
            let place = |spot: layout::Spot| {
                let at = (spot.x + settings.extrude, spot.y + settings.extrude);
                places[spot.index] = (number as u32, at, spot.rotated);
                Placed { picture: distinct[spot.index].clone(), at, rotated: spot.rotated }
            };
            pages.push(page.spots.into_iter().map(place).collect());
        }
        for (key, picture, index) in frames {
            let (page, at, rotated) = places[index];
            let offset = if settings.trim { picture.offset } else { (0, 0) };
            table.frames.insert(key, Frame { page, at, size: sizes[index], offset, source: picture.size, rotated });
        }
        if settings.format == Format::Json {
            let split = table.animations.iter().filter(|(_, steps)| json::page_of(&table, steps).is_none());
            warnings.extend(split.map(|(name, _)| {
                format!("the frames of {name} do not fit one page, so the JSON lists them but not the animation")
            }));
        }
        Ok(Self { table, settings, warnings, pages })
    }

    /// How many distinct pictures the pages hold.
    pub fn distinct(&self) -> usize {
        self.pages.iter().map(Vec::len).sum()
    }

    /// The share of the pages' pixels that distinct sprites cover, from 0 to 1.
    pub fn occupancy(&self) -> f64 {
        let area = |(width, height): (u32, u32)| f64::from(width) * f64::from(height);
        let used: f64 = self.pages.iter().flatten().map(|placed| area(placed.picture.size)).sum();
        used / self.table.pages.iter().map(|page| area(page.size)).sum::<f64>().max(1.0)
    }

    /// Draws one page whole.
    pub fn page(&self, index: usize) -> RgbaImage {
        let (width, height) = self.table.pages[index].size;
        let mut page = RgbaImage::new(width, height);
        compose::Page::new(&self.pages[index], width, &self.settings).draw(0, &mut page);
        page
    }
}

/// Packs the pictures below `input` into files that are ready to [write](Output::write) to the folder `out`.
pub fn build(input: &Path, out: &Path, settings: &Settings, progress: Progress) -> Result<(Atlas, Output)> {
    let sprites = Sprites::read(input, progress)?;
    ensure!(
        !sprites.sources.is_empty(),
        "{} holds no pictures (PNG, JPEG, GIF, WebP, BMP or Aseprite)",
        input.display()
    );
    let atlas = Atlas::pack(&sprites, settings, progress)?;
    let output = Output::new(&atlas, progress);
    output.spare_sources(&sprites, input, out)?;
    Ok((atlas, output))
}

/// Whether a change to the file at `path` can alter what [`Sprites::read`] finds.
pub fn is_input(path: &Path) -> bool {
    path.is_dir() || !path.exists() && path.extension().is_none() || folder::is_picture(path) && !output::is_page(path)
}
