//! Pictures in and out: atlases, skins, PNG and rendering.

pub mod art;
pub mod atlas;
pub mod encode;
mod pixel;
pub mod render;
pub mod sheet;
pub mod threads;
