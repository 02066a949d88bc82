//! The tree of layers, and what each one takes from its groups and from the file's header.

use anyhow::{Result, ensure};
use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunks::layer::{LayerChunk, LayerType};

/// Flags of the file's header.
const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_ARE_DRAWN_APART: u32 = 2;
/// Flags of a layer. The library's constant for a reference layer has the wrong value.
const VISIBLE: u16 = 1;
const BACKGROUND: u16 = 8;
const REFERENCE: u16 = 64;

/// A cel names its layer in 16 bits.
const MAX_LAYERS: usize = 1 << 16;
const MAX_DEPTH: usize = 64;

pub struct Layer<'a> {
    pub name: &'a str,
    /// Whether an export shows it: it and its groups are visible, and it is not a reference layer.
    pub is_shown: bool,
    pub is_background: bool,
    pub opacity: u8,
    pub mode: BlendMode,
    /// Its place among the layers that are drawn on the same canvas. A cel's z-index is added to this.
    pub order: i32,
    /// The groups around it that get a canvas of their own, outermost first.
    pub groups: Vec<usize>,
    pub tileset: Option<u32>,
}

pub struct Layers<'a> {
    /// In the file's order: bottom first, and a group before its members.
    pub all: Vec<Layer<'a>>,
    header_flags: u32,
    /// The last layer that was read, and its groups, outermost first.
    path: Vec<usize>,
}

impl<'a> Layers<'a> {
    pub fn new(header_flags: u32) -> Self {
        Self { all: Vec::new(), header_flags, path: Vec::new() }
    }

    pub fn add(&mut self, chunk: &LayerChunk<'a>) -> Result<()> {
        let (name, depth, flags) = (chunk.name, usize::from(chunk.child_level), chunk.flags.bits());
        ensure!(self.all.len() < MAX_LAYERS, "there are more layers than the limit of {MAX_LAYERS}");
        ensure!(depth <= MAX_DEPTH, "the layer {name:?} is deeper than the limit of {MAX_DEPTH} groups");
        ensure!(depth <= self.path.len(), "the layer {name:?} is in a group that is missing");
        let after_sibling = self.path.get(depth).map_or(0, |&sibling| self.all[sibling].order + 1);
        self.path.truncate(depth);

        let is_shown =
            flags & (VISIBLE | REFERENCE) == VISIBLE && self.path.last().is_none_or(|&group| self.all[group].is_shown);
        let is_background = flags & BACKGROUND != 0;
        let apart = self.header_flags & GROUPS_ARE_DRAWN_APART != 0;
        let blends = !is_background && (apart || chunk.layer_type != LayerType::Group);
        let mode = if blends { chunk.blend_mode } else { BlendMode::Normal };
        let is_unknown = matches!(chunk.layer_type, LayerType::Unknown(_)) || matches!(mode, BlendMode::Unknown(_));
        ensure!(
            !(is_shown && is_unknown),
            "the layer {name:?} is of an unknown kind or blend mode; hide it or merge it"
        );

        self.all.push(Layer {
            name,
            is_shown,
            is_background,
            opacity: if blends && self.header_flags & LAYERS_HAVE_OPACITY != 0 { chunk.opacity } else { u8::MAX },
            mode,
            order: if apart { after_sibling } else { self.all.len() as i32 },
            groups: if apart { self.path.clone() } else { Vec::new() },
            tileset: chunk.tileset_index,
        });
        self.path.push(self.all.len() - 1);
        Ok(())
    }
}
