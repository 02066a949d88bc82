//! The parts of Ogmo 3's JSON that are read.

use super::cells::Cells;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;
use std::collections::BTreeMap;
use std::num::NonZeroU32;

pub type Values = BTreeMap<String, Box<RawValue>>;

#[derive(Deserialize)]
pub struct Level {
    /// Top first.
    pub layers: Vec<Layer>,
    #[serde(default)]
    pub values: Values,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Layer {
    pub name: String,
    #[serde(default)]
    pub offset_x: f64,
    #[serde(default)]
    pub offset_y: f64,
    pub grid_cell_width: NonZeroU32,
    pub grid_cell_height: NonZeroU32,
    pub grid_cells_x: usize,
    pub grid_cells_y: usize,
    #[serde(alias = "grid2D")]
    pub grid: Option<Cells>,
    /// A tile layer's ids. Early versions keep a grid here too.
    #[serde(alias = "data2D")]
    pub data: Option<Cells>,
    /// A tile layer's columns and rows in its tileset.
    #[serde(alias = "dataCoords2D")]
    pub data_coords: Option<Cells>,
    /// 1 where `data` holds columns and rows, as in early versions.
    #[serde(default)]
    pub export_mode: u8,
    pub entities: Option<Vec<Entity>>,
    pub decals: Option<Vec<IgnoredAny>>,
}

/// What its template fixes is not written.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Entity {
    pub name: String,
    #[serde(rename = "_eid", default)]
    pub template: String,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub origin_x: Option<f64>,
    pub origin_y: Option<f64>,
    #[serde(default)]
    pub rotation: f64,
    #[serde(default)]
    pub flipped_x: bool,
    #[serde(default)]
    pub flipped_y: bool,
    #[serde(default)]
    pub nodes: Vec<IgnoredAny>,
    #[serde(default)]
    pub values: Values,
}

#[derive(Deserialize)]
pub struct Project {
    pub entities: Vec<Template>,
}

#[derive(Deserialize)]
pub struct Template {
    #[serde(rename = "exportID")]
    pub id: String,
    pub size: Vector,
    #[serde(default)]
    pub origin: Vector,
    #[serde(default)]
    pub tags: Vec<String>,
}

#[derive(Clone, Copy, Default, Deserialize)]
pub struct Vector {
    pub x: f64,
    pub y: f64,
}
