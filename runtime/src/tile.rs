//! The kinds of terrain, described in one table.

use crate::Sprite;
use serde::{Deserialize, Serialize};

/// What the table says about one [`Tile`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct TileInfo {
    /// Its character in a map file.
    pub symbol: char,
    /// Its name in lower case.
    pub name: &'static str,
    /// Whether tanks cannot enter it.
    pub blocks_tanks: bool,
    /// Whether bullets stop at it.
    pub blocks_bullets: bool,
    /// Whether it is drawn over tanks, with grass below them.
    pub canopy: bool,
    /// Its picture.
    pub sprite: Sprite,
}

macro_rules! tiles {
    ($($tile:ident $symbol:literal $name:literal $tanks:literal $bullets:literal $canopy:literal $help:literal;)*) => {
        /// A kind of terrain. `tile as u8` is its number in integer grids.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
        #[non_exhaustive]
        #[repr(u8)]
        pub enum Tile {
            $(#[doc = $help] $tile,)*
        }

        impl Tile {
            /// Every tile, in the order of their numbers.
            pub const ALL: &[Self] = &[$(Self::$tile),*];

            /// This tile's row of the table.
            pub const fn info(self) -> &'static TileInfo {
                const TABLE: &[TileInfo] = &[$(TileInfo {
                    symbol: $symbol,
                    name: $name,
                    blocks_tanks: $tanks,
                    blocks_bullets: $bullets,
                    canopy: $canopy,
                    sprite: Sprite::$tile,
                }),*];
                &TABLE[self as usize]
            }

            /// One sentence on how it plays.
            pub const fn help(self) -> &'static str {
                [$($help),*][self as usize]
            }

            /// The tile that a map file writes as `symbol`.
            pub const fn from_symbol(symbol: char) -> Option<Self> {
                match symbol {
                    $($symbol => Some(Self::$tile),)*
                    _ => None,
                }
            }
        }
    };
}

tiles! {
    // symbol, name, blocks tanks, blocks bullets, canopy
    Grass  '.' "grass"  false false false "Open ground.";
    Ice    '-' "ice"    false false false "Players slide on after they let go.";
    Brick  '#' "brick"  true  true  false "Stops tanks until it is shot away.";
    Water  '~' "water"  true  false false "Stops tanks, but bullets fly over it.";
    Steel  '@' "steel"  true  true  false "Stops tanks and bullets; only three stars break it.";
    Forest '%' "forest" false false true  "Hides the tanks that drive under it.";
}
