//! Tiled's maps, tilesets and templates. XML and JSON both become one tree of [`node::Node`]s.

mod cells;
mod files;
mod json;
mod node;
mod objects;
mod output;
mod project;
mod read;
mod tiles;
mod tileset;
mod write;
mod xml;

pub(super) use output::fits_xml;
pub(super) use read::read;
pub use tileset::Tileset;
pub(super) use write::files;
