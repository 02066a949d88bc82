//! The art as web pages and network clients get it: whole pictures on one grid, so that they need not know about trimming.

use crate::graphics::art::Art;
use crate::graphics::atlas::Picture;
use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use image::{GenericImageView, ImageFormat, RgbaImage, imageops};
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use tankyard_runtime::{Cell, Draw, Ground, Layer, Phase, QUARTER, Rect, Sprite, TILE, Tile};

const COLUMNS: u32 = 16;
const SIDE: u32 = TILE as u32;

/// Every picture that frames can ask for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sheet {
    /// In base 64: a grid of 32x32 pictures, each sprite's frames in turn.
    pub png: String,
    pub sprites: Vec<Animation>,
    /// How to draw each cell code.
    pub cells: Vec<CellParts>,
}

/// What is drawn for one cell, below the sprites and above them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[Vec<Part>; 2]", into = "[Vec<Part>; 2]")]
pub struct CellParts {
    pub floor: Vec<Part>,
    pub canopy: Vec<Part>,
}

impl From<[Vec<Part>; 2]> for CellParts {
    fn from([floor, canopy]: [Vec<Part>; 2]) -> Self {
        Self { floor, canopy }
    }
}

impl From<CellParts> for [Vec<Part>; 2] {
    fn from(parts: CellParts) -> Self {
        [parts.floor, parts.canopy]
    }
}

/// The piece of a sprite that shows in the top left quarter of a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[i32; 5]", into = "[i32; 5]")]
pub struct Part {
    /// The sprite's index, or `None` for whichever sprite the frame has as its open ground.
    pub sprite: Option<u32>,
    pub crop: Rect,
}

impl From<[i32; 5]> for Part {
    fn from([sprite, x, y, w, h]: [i32; 5]) -> Self {
        Self { sprite: sprite.try_into().ok(), crop: Rect::new(x, y, w, h) }
    }
}

impl From<Part> for [i32; 5] {
    fn from(Part { sprite, crop }: Part) -> Self {
        [sprite.map_or(-1, u32::cast_signed), crop.x, crop.y, crop.w, crop.h]
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Animation {
    pub name: String,
    /// Each frame's milliseconds.
    pub times: Vec<u32>,
}

fn corner(index: u32) -> (u32, u32) {
    (index % COLUMNS * SIDE, index / COLUMNS * SIDE)
}

/// Pixel art compresses best with no filter, and this picture goes to every player.
fn plain_png(image: &RgbaImage) -> Result<Vec<u8>, png::EncodingError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, image.width(), image.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Balanced);
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(image)?;
    writer.finish()?;
    Ok(file)
}

/// Asks the runtime how it draws the cell with `code`, so that no client has to know.
fn parts(code: u16, layer: Layer) -> Vec<Part> {
    let (mut ground, mut parts) = (Ground::default(), Vec::new());
    ground.load_cells(1, 1, [Cell::from_code(code); 4]);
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
        let last = Tile::ALL.iter().map(|&tile| Cell::new(tile).code()).max().unwrap_or_default();
        Self {
            png: BASE64_STANDARD.encode(plain_png(&grid).expect("a PNG of at least one pixel is written to memory")),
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
