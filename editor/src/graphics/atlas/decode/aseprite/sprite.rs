//! Gathers a file's chunks into a sprite: its layers, and each frame's cels and palette.

use super::chunks::{self, parsed};
use super::content::{Content, Grid, TileMasks, Tileset};
use super::layers::Layers;
use super::palette::Palette;
use crate::graphics::atlas::decode::limits::check_size;
use anyhow::{Context, Result, bail, ensure};
use aseprite_loader::binary::chunk_type::ChunkType;
use aseprite_loader::binary::chunks::cel::{CelContent, parse_cel_chunk};
use aseprite_loader::binary::chunks::layer::parse_layer_chunk;
use aseprite_loader::binary::chunks::slice::{SliceChunk, parse_slice_chunk};
use aseprite_loader::binary::chunks::tags::{Tag, parse_tags_chunk};
use aseprite_loader::binary::chunks::tileset::parse_tileset_chunk;
use aseprite_loader::binary::header::parse_header;
use std::collections::BTreeMap;
use std::rc::Rc;

const HEADER_BYTES: usize = 128;

/// How a pixel is stored.
#[derive(Clone, Copy)]
pub enum ColourMode {
    Rgba,
    Grey,
    Indexed { transparent: u8 },
}

impl ColourMode {
    fn pixel_bytes(self) -> usize {
        match self {
            Self::Rgba => 4,
            Self::Grey => 2,
            Self::Indexed { .. } => 1,
        }
    }
}

/// What one layer shows in one frame.
pub struct Cel<'a> {
    pub layer: usize,
    pub at: (i32, i32),
    pub opacity: u8,
    pub z_index: i32,
    /// Linked cels share it.
    pub content: Rc<Content<'a>>,
}

pub struct Frame<'a> {
    pub ms: u32,
    pub palette: Rc<Palette>,
    /// Those of the layers that are shown, by layer.
    pub cels: BTreeMap<usize, Cel<'a>>,
}

pub struct Sprite<'a> {
    pub size: (u32, u32),
    pub colour_mode: ColourMode,
    pub layers: Layers<'a>,
    pub has_background: bool,
    /// By their ids. A tileset that cannot be used is an error only once a layer draws from it.
    pub tilesets: BTreeMap<u32, Result<Tileset<'a>>>,
    pub frames: Vec<Frame<'a>>,
    pub tags: Vec<Tag<'a>>,
    pub slices: Vec<SliceChunk<'a>>,
}

impl<'a> Sprite<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let header = parsed(parse_header(bytes)).context("its header")?;
        let size = (header.width.into(), header.height.into());
        ensure!(header.frames > 0, "it has no frames");
        check_size(size, header.frames.into())?;
        let colour_mode = match header.color_depth.bpp() {
            32 => ColourMode::Rgba,
            16 => ColourMode::Grey,
            8 => ColourMode::Indexed { transparent: header.transparent_index },
            bits => bail!("it has {bits} bits a pixel, and Aseprite files have 8, 16 or 32"),
        };
        let mut sprite = Self {
            size,
            colour_mode,
            layers: Layers::new(header.flags),
            has_background: false,
            tilesets: BTreeMap::new(),
            frames: Vec::new(),
            tags: Vec::new(),
            slices: Vec::new(),
        };
        #[expect(deprecated, reason = "the oldest files have no other frame time")]
        let default_ms = header.speed;
        let mut rest = &bytes[HEADER_BYTES..];
        for number in 1..=header.frames {
            sprite.add_frame(&mut rest, default_ms).with_context(|| format!("frame {number}"))?;
        }
        sprite.has_background = sprite.layers.all.iter().any(|layer| layer.is_background && layer.is_shown);
        Ok(sprite)
    }

    fn add_frame(&mut self, bytes: &mut &'a [u8], default_ms: u16) -> Result<()> {
        let raw = chunks::take_frame(bytes)?;
        let is_indexed = matches!(self.colour_mode, ColourMode::Indexed { .. });
        let mut palette = self.frames.last().map_or_else(|| Rc::new(Palette::MISSING), |last| last.palette.clone());
        let mut cels = BTreeMap::new();
        for (kind, data) in raw.chunks {
            match kind {
                ChunkType::Layer => self.layers.add(&parsed(parse_layer_chunk(data)).context("a layer")?)?,
                ChunkType::Cel => cels.extend(self.cel(data)?.map(|cel| (cel.layer, cel))),
                ChunkType::Tileset => {
                    let chunk = parsed(parse_tileset_chunk(data)).context("a tileset")?;
                    self.tilesets.insert(chunk.id, Tileset::new(&chunk, self.colour_mode.pixel_bytes()));
                }
                ChunkType::Tags => self.tags.extend(parsed(parse_tags_chunk(data)).context("its tags")?.tags),
                ChunkType::Slice => self.slices.push(parsed(parse_slice_chunk(data)).context("a slice")?),
                ChunkType::Palette if is_indexed => Rc::make_mut(&mut palette).apply(data)?,
                ChunkType::Palette0004 if is_indexed => Rc::make_mut(&mut palette).apply_old(data, |value| value)?,
                ChunkType::Palette0011 if is_indexed => {
                    Rc::make_mut(&mut palette).apply_old(data, |six_bits| six_bits << 2 | six_bits >> 4)?;
                }
                // None of the others changes an exported pixel. A cel's precise bounds are for reference layers.
                _ => {}
            }
        }
        ensure!(!is_indexed || palette.is_set, "it is indexed, and has no palette");
        self.frames.push(Frame { ms: if raw.ms == 0 { default_ms } else { raw.ms }.into(), palette, cels });
        Ok(())
    }

    /// The cel in `data`, unless its layer is not shown.
    fn cel(&self, data: &'a [u8]) -> Result<Option<Cel<'a>>> {
        let chunk = parsed(parse_cel_chunk(data)).context("a cel")?;
        let index = usize::from(chunk.layer_index);
        let layer = self.layers.all.get(index).context("a cel is on a layer that is missing")?;
        if !layer.is_shown {
            return Ok(None);
        }
        let content =
            self.content(index, chunk.content, data).with_context(|| format!("the layer {:?}", layer.name))?;
        let (at, z_index) = ((chunk.x.into(), chunk.y.into()), chunk.z_index.into());
        Ok(Some(Cel { layer: index, at, opacity: chunk.opacity, z_index, content }))
    }

    fn content(&self, layer: usize, content: CelContent<'a>, cel_chunk: &[u8]) -> Result<Rc<Content<'a>>> {
        Ok(match content {
            CelContent::Image(image) => {
                let (size, pixel_bytes) = ((image.width.into(), image.height.into()), self.colour_mode.pixel_bytes());
                Rc::new(Content::Pixels(Grid::new(size, pixel_bytes, image.data, image.compressed)?))
            }
            CelContent::CompressedTilemap { width, height, bits_per_tile, data, .. } => {
                ensure!(matches!(bits_per_tile, 8 | 16 | 32), "its tile numbers have {bits_per_tile} bits");
                let grid = Grid::new((width.into(), height.into()), usize::from(bits_per_tile / 8), data, true)?;
                Rc::new(Content::Tiles(grid, TileMasks::read(cel_chunk)?))
            }
            CelContent::LinkedCel { frame_position } => {
                let linked = self.frames.get(usize::from(frame_position)).and_then(|frame| frame.cels.get(&layer));
                linked.context("its cel is linked to one that is missing")?.content.clone()
            }
            CelContent::Unknown { cel_type, .. } => bail!("its cel is of the unknown kind {cel_type}"),
        })
    }
}
