//! The formats, described in one table.

use crate::base::store;
use std::path::Path;

/// What the table says about one [`Format`]. Every format is read.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct FormatInfo {
    /// Its name in a menu.
    pub name: &'static str,
    /// Its extensions, the usual one first.
    pub extensions: &'static [&'static str],
    /// Whether a map can be written in it.
    pub writes: bool,
    /// What it holds, as a short phrase.
    pub holds: &'static str,
}

macro_rules! formats {
    ($($format:ident $name:literal $extensions:tt $writes:literal $holds:literal;)*) => {
        /// A kind of map file.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Format {
            $($format,)*
        }

        impl Format {
            pub const ALL: &[Self] = &[$(Self::$format),*];

            /// This format's row of the table.
            pub const fn info(self) -> FormatInfo {
                match self {
                    $(Self::$format => FormatInfo { name: $name, extensions: &$extensions, writes: $writes, holds: $holds },)*
                }
            }
        }
    };
}

formats! {
    // name, extensions, whether it is written, what it holds
    Ron     "Tankyard map"      ["ron"]         true  "everything";
    Tmx     "Tiled map (XML)"   ["tmx"]         true  "everything, with a tileset picture beside it";
    Tmj     "Tiled map (JSON)"  ["tmj"]         true  "everything, with a tileset picture beside it";
    Csv     "CSV grid"          ["csv"]         true  "terrain, one number a tile";
    Tsv     "TSV grid"          ["tsv"]         true  "terrain, one number a tile";
    Json    "JSON grid"         ["json"]        true  "terrain, one number a tile";
    Script  "JavaScript array"  ["js"]          true  "terrain, one number a tile";
    Text    "Text grid"         ["txt"]         true  "terrain, one character a tile; a 13x13 map in quarters";
    Ldtk    "LDtk project"      ["ldtk", "ldtkl"] false "terrain and spawns, a map for each level";
    Picture "PNG picture"       ["png"]         false "terrain, one pixel a tile";
}

impl Format {
    /// The format that `path`'s extension names.
    pub fn of_path(path: &Path) -> Option<Self> {
        let names = |format: &Self| format.info().extensions.iter().any(|own| store::has_extension(path, own));
        Self::ALL.iter().copied().find(names)
    }

    /// The formats that a map can be written in.
    pub fn writable() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|format| format.info().writes)
    }

    /// The usual extension.
    pub const fn extension(self) -> &'static str {
        self.info().extensions[0]
    }
}
