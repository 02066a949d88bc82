//! The art as clients get it: whole pictures on one grid, so that they need not know about trimming.

use super::frame::{cell_of, code_of};
use super::protocol::{Animation, CellParts, Part, Sheet};
use crate::graphics::art::Art;
use crate::graphics::atlas::Picture;
use crate::graphics::encode::png_bytes;
use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use image::{GenericImageView, ImageFormat, RgbaImage, imageops};
use std::sync::Arc;
use tankyard_runtime::{Cell, Draw, Ground, Layer, Phase, QUARTER, Rect, Sprite, TILE, Tile};

const COLUMNS: u32 = 16;
const SIDE: u32 = TILE as u32;

fn corner(index: u32) -> (u32, u32) {
    (index % COLUMNS * SIDE, index / COLUMNS * SIDE)
}

/// Asks the runtime how it draws the cell with `code`, so that no client has to know.
fn parts(code: u16, layer: Layer) -> Vec<Part> {
    let (mut ground, mut parts) = (Ground::default(), Vec::new());
    ground.load_cells(1, 1, [cell_of(code); 4]);
    ground.draw(layer, Draw::CANVAS, Phase::Step(0), |draw| {
        let crop = draw.crop.intersection(Rect::new(0, 0, QUARTER, QUARTER));
        let sprite = (draw.sprite != ground.floor()).then_some(draw.sprite as u32);
        parts.extend((!crop.is_empty()).then_some(Part { sprite, crop }));
    });
    parts
}

impl Sheet {
    pub fn of(art: &Art) -> Self {
        let frames = || Sprite::ALL.iter().flat_map(|&sprite| art.frames(sprite));
        let mut grid = RgbaImage::new(COLUMNS * SIDE, (frames().count() as u32).div_ceil(COLUMNS).max(1) * SIDE);
        for ((picture, _), (x, y)) in frames().zip((0..).map(corner)) {
            let canvas = imageops::crop_imm(&picture.to_image(), 0, 0, SIDE, SIDE).to_image();
            imageops::replace(&mut grid, &canvas, x.into(), y.into());
        }
        let animation = |&sprite: &Sprite| Animation {
            name: sprite.name().to_owned(),
            times: art.frames(sprite).iter().map(|&(_, ms)| ms).collect(),
        };
        let last = Tile::ALL.iter().map(|&tile| code_of(Cell::new(tile))).max().unwrap_or_default();
        Self {
            png: BASE64_STANDARD.encode(png_bytes(&grid)),
            sprites: Sprite::ALL.iter().map(animation).collect(),
            cells: (0..=last)
                .map(|code| CellParts { floor: parts(code, Layer::Floor), canopy: parts(code, Layer::Canopy) })
                .collect(),
        }
    }

    /// The art again, and the sprite that each index means here. One that this release lacks is not drawn.
    pub fn to_art(&self) -> Result<(Arc<Art>, Vec<Option<Sprite>>)> {
        let png = BASE64_STANDARD.decode(&self.png)?;
        crate::graphics::atlas::check_png(&png)?;
        let grid = image::load_from_memory_with_format(&png, ImageFormat::Png)?.into_rgba8();
        let (mut frames, mut corners) = (vec![Vec::new(); Sprite::ALL.len()], (0..).map(corner));
        let mut sprites = Vec::new();
        for Animation { name, times } in &self.sprites {
            let sprite = Sprite::ALL.iter().copied().find(|sprite| sprite.name() == name);
            let cut = |(&ms, (x, y))| Some((Picture::new(&grid.try_view(x, y, SIDE, SIDE).ok()?.to_image()), ms));
            let own = times.iter().zip(&mut corners).map(cut).collect::<Option<_>>().context("a picture is missing")?;
            if let Some(sprite) = sprite {
                frames[sprite as usize] = own;
            }
            sprites.push(sprite);
        }
        Ok((Art::from_frames(frames)?, sprites))
    }
}
