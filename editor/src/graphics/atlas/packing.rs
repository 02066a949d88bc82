//! Gives every frame a place on a page, and stores equal pictures once.

use super::compose::{self, Placed};
use super::settings::{Format, Settings};
use super::sprites::Sprites;
use super::{json, layout, names};
use crate::base::progress::Progress;
use crate::graphics::threads::Threads;
use anyhow::{Result, ensure};
use image::RgbaImage;
use std::collections::HashMap;
use tankyard_runtime::{Frame, FrameTable, Page};

/// Sprites with their places. Pages are drawn on demand, so a large one is never whole in memory.
pub struct Atlas {
    pub table: FrameTable,
    pub settings: Settings,
    /// What the user should know about this result.
    pub warnings: Vec<String>,
    pub(super) pages: Vec<Vec<Placed>>,
    /// The pivot of each frame that has one, by its key.
    pub(super) pivots: json::Pivots,
    pub(super) threads: Threads,
}

impl Atlas {
    /// Finds a place for every distinct picture.
    pub fn pack(sprites: &Sprites, settings: &Settings, progress: Progress) -> Result<Self> {
        Self::pack_on(Threads::Pool, sprites, settings, progress)
    }

    /// As [`Atlas::pack`]. Its pages are later drawn and compressed on the same `threads`.
    pub fn pack_on(threads: Threads, sprites: &Sprites, settings: &Settings, progress: Progress) -> Result<Self> {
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
        let layout = layout::arrange(&sizes, together, &settings, threads, progress)?;

        let mut table = FrameTable::default();
        table.animations = animations;
        let (mut pages, mut places) = (Vec::new(), vec![(0, (0, 0), false); distinct.len()]);
        for (number, page) in layout.into_iter().enumerate() {
            table.pages.push(Page { file: names::file_name(number, "png"), size: page.size });
            let mut placed = Vec::new();
            for spot in page.spots {
                let at = (spot.x + settings.extrude, spot.y + settings.extrude);
                places[spot.index] = (number as u32, at, spot.rotated);
                placed.push(Placed { picture: distinct[spot.index].clone(), at, rotated: spot.rotated });
            }
            pages.push(placed);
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
        Ok(Self { table, settings, warnings, pages, pivots: sprites.pivots(), threads })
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
        compose::Page::new(&self.pages[index], width, &self.settings, self.threads).draw(0, &mut page);
        page
    }
}
