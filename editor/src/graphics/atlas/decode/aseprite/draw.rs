//! Draws one frame: its cels in their order, and each group that is drawn apart on a canvas of its own.

use super::blend::Blend;
use super::content::{Content, Grid, TileMasks, Tileset};
use super::sprite::{Cel, ColourMode, Frame, Sprite};
use crate::graphics::atlas::decode::limits::MAX_PIXELS;
use crate::graphics::atlas::picture::Picture;
use crate::graphics::pixel::{CLEAR, Pixel};
use anyhow::{Context, Result, anyhow, ensure};
use std::collections::HashSet;
use std::ops::Range;

/// The most pixels in all the cels and groups of a file. Links let a small file ask for any number.
const MAX_DRAWN: u64 = 16 * MAX_PIXELS;

/// Refuses a sprite that would take too long or too much memory to draw.
pub fn check_work(sprite: &Sprite) -> Result<()> {
    let canvas = u64::from(sprite.size.0 * sprite.size.1);
    let mut drawn: u64 =
        sprite.tilesets.values().flatten().map(|set| (set.strip.width * set.strip.height) as u64).sum();
    for frame in &sprite.frames {
        let mut groups = HashSet::<usize>::new();
        for cel in frame.cels.values() {
            let around = &sprite.layers.all[cel.layer].groups;
            let at_once = around.len() as u64 * canvas;
            ensure!(at_once <= MAX_PIXELS, "its nested groups are over the limit of {MAX_PIXELS} pixels");
            groups.extend(around);
            drawn += match &*cel.content {
                Content::Pixels(grid) => (grid.width * grid.height) as u64,
                Content::Tiles(grid, _) => (grid.width * grid.height) as u64 + canvas,
            };
        }
        drawn += groups.len() as u64 * canvas;
    }
    ensure!(drawn <= MAX_DRAWN, "its layers are over the limit of {MAX_DRAWN} pixels in all frames");
    Ok(())
}

pub fn frame(sprite: &Sprite, frame: &Frame) -> Result<Picture> {
    let mut painter = Painter { sprite, palette: frame.palette.colours, row: Vec::new() };
    let mut canvas = painter.clear_canvas();
    if let ColourMode::Indexed { transparent } = sprite.colour_mode {
        // On the background layer, the transparent index is a colour like any other.
        let colour = std::mem::replace(&mut painter.palette[usize::from(transparent)], CLEAR);
        if sprite.has_background {
            canvas.fill(colour);
        }
    }
    painter.draw_level(&mut canvas, &frame.cels.values().collect::<Vec<_>>(), 0)?;
    Ok(Picture::from_rgba(sprite.size, canvas.as_flattened()))
}

struct Painter<'a> {
    sprite: &'a Sprite<'a>,
    palette: [Pixel; 256],
    /// Scratch space for a row that is not stored as RGBA.
    row: Vec<Pixel>,
}

impl Painter<'_> {
    fn clear_canvas(&self) -> Vec<Pixel> {
        vec![CLEAR; (self.sprite.size.0 * self.sprite.size.1) as usize]
    }

    /// Draws `cels`, which are in the order of their layers and all lie within the same `depth` groups.
    fn draw_level(&mut self, canvas: &mut [Pixel], cels: &[&Cel], depth: usize) -> Result<()> {
        let layers = &self.sprite.layers.all;
        let group_of = |cel: &Cel| layers[cel.layer].groups.get(depth).map(|&group| (group, &layers[group]));
        // Each item is one cel of this level, or all the cels of one of its groups.
        let owner = |cel: &Cel| group_of(cel).map_or(cel.layer, |(group, _)| group);
        let mut items: Vec<&[&Cel]> = cels.chunk_by(|a, b| owner(a) == owner(b)).collect();
        items.sort_by_key(|item| {
            let layer = &layers[owner(item[0])];
            let z_index = if group_of(item[0]).is_some() { 0 } else { item[0].z_index };
            (!layer.is_background, layer.order + z_index, z_index)
        });
        for item in items {
            if let Some((_, group)) = group_of(item[0]) {
                let mut own = self.clear_canvas();
                self.draw_level(&mut own, item, depth + 1)?;
                Blend::new(group.mode, group.opacity, u8::MAX).draw_row(canvas, &own);
            } else {
                self.draw_cel(canvas, item[0])
                    .with_context(|| format!("the layer {:?}", layers[item[0].layer].name))?;
            }
        }
        Ok(())
    }

    fn draw_cel(&mut self, canvas: &mut [Pixel], cel: &Cel) -> Result<()> {
        let layer = &self.sprite.layers.all[cel.layer];
        let blend = Blend::new(layer.mode, layer.opacity, cel.opacity);
        match &*cel.content {
            Content::Pixels(grid) => {
                let (bytes, stride) = (grid.bytes()?, grid.width * grid.cell_bytes);
                for (y, columns, target) in self.visible_rows(canvas, cel.at, (grid.width, grid.height)) {
                    let stored = &bytes[y * stride..][columns.start * grid.cell_bytes..columns.end * grid.cell_bytes];
                    blend.draw_row(target, self.rgba(stored));
                }
                Ok(())
            }
            Content::Tiles(grid, masks) => {
                let tileset = layer.tileset.and_then(|id| self.sprite.tilesets.get(&id));
                let tileset = tileset.context("its tileset is missing")?.as_ref().map_err(|why| anyhow!("{why:#}"))?;
                self.draw_tiles(canvas, cel.at, (grid, masks), tileset, blend)
            }
        }
    }

    fn draw_tiles(
        &mut self,
        canvas: &mut [Pixel],
        at: (i32, i32),
        (grid, masks): (&Grid, &TileMasks),
        tileset: &Tileset,
        blend: Blend,
    ) -> Result<()> {
        let (cells, strip, pixel_bytes) = (grid.bytes()?, tileset.strip.bytes()?, tileset.strip.cell_bytes);
        let (width, height) = (tileset.tile_width, tileset.tile_height);
        let drawn = usize::from(tileset.first_is_empty)..tileset.strip.height / height;
        for (y, columns, target) in self.visible_rows(canvas, at, (grid.width * width, grid.height * height)) {
            for column in columns.start / width..columns.end.div_ceil(width) {
                let tile =
                    masks.tile(&cells[(y / height * grid.width + column) * grid.cell_bytes..][..grid.cell_bytes]);
                if !drawn.contains(&tile.index) {
                    continue;
                }
                let left = column * width;
                let span = left.max(columns.start)..(left + width).min(columns.end);
                let row = if tile.mirror_y { height - 1 - y % height } else { y % height };
                self.row.clear();
                for x in span.clone() {
                    let x = if tile.mirror_x { width - 1 - (x - left) } else { x - left };
                    let (x, y) = if tile.swap_axes { (row, x) } else { (x, row) };
                    // With its axes swapped, a tile that is not square does not fill its cell.
                    let at = (x < width && y < height).then(|| ((tile.index * height + y) * width + x) * pixel_bytes);
                    self.row.push(at.map_or(CLEAR, |at| colour(&strip[at..][..pixel_bytes], &self.palette)));
                }
                blend.draw_row(&mut target[span.start - columns.start..], &self.row);
            }
        }
        Ok(())
    }

    /// For each row of a cel that is on the canvas: its index, its columns that are on the canvas, and
    /// the pixels under those.
    fn visible_rows<'c>(
        &self,
        canvas: &'c mut [Pixel],
        at: (i32, i32),
        size: (usize, usize),
    ) -> impl Iterator<Item = (usize, Range<usize>, &'c mut [Pixel])> + use<'c> {
        let clip = |start: i32, length: usize, side: u32| {
            let (cut, first) = ((-start).max(0) as usize, start.max(0) as usize);
            (first, cut..cut + length.saturating_sub(cut).min((side as usize).saturating_sub(first)))
        };
        let ((left, columns), (top, rows)) =
            (clip(at.0, size.0, self.sprite.size.0), clip(at.1, size.1, self.sprite.size.1));
        let rows = if columns.is_empty() { 0..0 } else { rows };
        let lines = canvas.chunks_exact_mut(self.sprite.size.0 as usize).skip(top);
        rows.zip(lines).map(move |(y, line)| (y, columns.clone(), &mut line[left..][..columns.len()]))
    }

    /// A row of stored pixels as RGBA.
    fn rgba<'r>(&'r mut self, stored: &'r [u8]) -> &'r [Pixel] {
        self.row.clear();
        match self.sprite.colour_mode {
            ColourMode::Rgba => return stored.as_chunks().0,
            ColourMode::Grey => {
                self.row.extend(stored.as_chunks::<2>().0.iter().map(|pixel| colour(pixel, &self.palette)))
            }
            ColourMode::Indexed { .. } => {
                self.row.extend(stored.as_chunks::<1>().0.iter().map(|pixel| colour(pixel, &self.palette)))
            }
        }
        &self.row
    }
}

/// The colour of one stored pixel, whose length tells its colour mode.
#[inline]
fn colour(stored: &[u8], palette: &[Pixel; 256]) -> Pixel {
    match *stored {
        [index] => palette[usize::from(index)],
        [grey, alpha] => [grey, grey, grey, alpha],
        _ => [stored[0], stored[1], stored[2], stored[3]],
    }
}
