//! Levels on disk: projects, other programs' formats, and packs.

pub mod export;
pub mod formats;
pub mod project;
pub mod publish;
pub mod report;
pub mod source;
pub mod surroundings;
