//! Maps in other programs' formats.
//!
//! Each reader turns its file into a [`draft::Draft`]: cells and objects that still carry the file's
//! own ids. One step then gives the ids their meaning and builds the map, or stops with
//! [`Unresolved`], which says what only the user can tell.

mod arrays;
mod batch;
mod build;
mod canvas;
mod captions;
mod classic;
mod detect;
mod draft;
mod export;
mod grid;
mod json;
mod kind;
mod labels;
mod ldtk;
mod legend;
mod limits;
mod linked;
mod meaning;
mod messages;
mod names;
mod ogmo;
mod picture;
mod properties;
mod read;
mod rectangles;
mod rows;
mod script;
mod shape;
mod sheet;
mod spawns;
mod summary;
mod table;
mod tiled;
mod tokens;
mod unresolved;

pub use batch::{Batch, Converted, check_target, is_same_file};
pub use export::{left_out, skin_for, writable_format, write};
pub use legend::{Legend, Options};
pub use meaning::{Cell, Meaning};
pub use read::{is_native, read, read_text};
pub use summary::Summary;
pub use table::{Format, FormatInfo};
pub use tiled::Tileset;
pub use unresolved::{Imported, UnknownTile, Unresolved};
