//! Pictures in and out: atlases, skins, PNG and rendering.

pub mod art;
pub mod atlas;
pub mod encode;
pub mod render;
