//! The parts of LDtk's JSON that are read.

use serde::Deserialize;
use serde_json::value::RawValue;

#[derive(Deserialize)]
pub struct Project {
    pub defs: Definitions,
    #[serde(default)]
    pub levels: Vec<Level>,
    #[serde(default)]
    pub worlds: Vec<World>,
}

/// A project, when only one of its levels is wanted.
#[derive(Deserialize)]
pub struct ProjectWithoutLevels {
    pub defs: Definitions,
}

#[derive(Deserialize)]
pub struct World {
    pub levels: Vec<Level>,
}

#[derive(Default, Deserialize)]
pub struct Definitions {
    pub layers: Vec<LayerDefinition>,
    #[serde(default)]
    pub tilesets: Vec<Tileset>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LayerDefinition {
    pub uid: i64,
    #[serde(default)]
    pub int_grid_values: Vec<IntGridValue>,
    /// Where in its cell a tile of another size lies, from 0 to 1.
    #[serde(default)]
    pub tile_pivot_x: f64,
    #[serde(default)]
    pub tile_pivot_y: f64,
}

#[derive(Deserialize)]
pub struct IntGridValue {
    pub value: u32,
    pub identifier: Option<String>,
    pub color: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Tileset {
    pub uid: i64,
    pub rel_path: Option<String>,
    pub tile_grid_size: Option<u32>,
    #[serde(default)]
    pub enum_tags: Vec<EnumTag>,
    #[serde(default)]
    pub custom_data: Vec<CustomData>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CustomData {
    pub tile_id: u32,
    pub data: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Level {
    pub identifier: String,
    pub external_rel_path: Option<String>,
    /// Top first. `None` where the level has a file of its own.
    pub layer_instances: Option<Vec<Layer>>,
    #[serde(default)]
    pub field_instances: Vec<Field>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Layer {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__type")]
    pub kind: LayerKind,
    #[serde(rename = "__cWid")]
    pub width: usize,
    #[serde(rename = "__cHei")]
    pub height: usize,
    #[serde(rename = "__gridSize")]
    pub grid: std::num::NonZeroU32,
    #[serde(rename = "__pxTotalOffsetX", default)]
    pub offset_x: f64,
    #[serde(rename = "__pxTotalOffsetY", default)]
    pub offset_y: f64,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<i64>,
    pub layer_def_uid: i64,
    pub visible: Option<bool>,
    #[serde(rename = "__opacity")]
    pub opacity: Option<f64>,
    #[serde(default)]
    pub int_grid_csv: Vec<u32>,
    /// Where several are in one cell, the last is on top.
    #[serde(default)]
    pub grid_tiles: Vec<GridTile>,
    #[serde(default)]
    pub entity_instances: Vec<Entity>,
}

impl Layer {
    pub fn is_hidden(&self) -> bool {
        self.visible == Some(false) || self.opacity == Some(0.0)
    }

    pub fn is_empty(&self) -> bool {
        self.grid_tiles.is_empty()
            && self.entity_instances.is_empty()
            && self.int_grid_csv.iter().all(|&value| value == 0)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum LayerKind {
    IntGrid,
    Tiles,
    Entities,
    /// Art that rules draw from another layer.
    #[serde(other)]
    AutoLayer,
}

#[derive(Deserialize)]
pub struct GridTile {
    pub px: (u32, u32),
    pub src: (u32, u32),
    #[serde(rename = "t")]
    pub id: u32,
    /// Bit 0 flips it from left to right, and bit 1 from top to bottom.
    #[serde(rename = "f", default)]
    pub flips: u8,
    #[serde(rename = "a")]
    pub opacity: Option<f32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Entity {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__pivot")]
    pub pivot: (f64, f64),
    #[serde(rename = "__tags", default)]
    pub tags: Vec<String>,
    pub px: (f64, f64),
    pub width: f64,
    pub height: f64,
    #[serde(default)]
    pub field_instances: Vec<Field>,
}

#[derive(Deserialize)]
pub struct Field {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__value")]
    pub value: Option<Box<RawValue>>,
}
