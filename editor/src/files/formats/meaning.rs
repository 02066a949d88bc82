//! What a cell of a file is, and what its id stands for.

use tankyard_runtime::{SpawnKind, Tile};

/// What one cell of a file's grid stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    /// A whole tile.
    Tile,
    /// A quarter of a tile.
    Quarter,
}

impl Cell {
    pub const ALL: [Self; 2] = [Self::Tile, Self::Quarter];

    /// The name in lower case.
    pub const fn name(self) -> &'static str {
        ["tile", "quarter"][self as usize]
    }

    /// Its side, in quarters.
    pub const fn side(self) -> i32 {
        [2, 1][self as usize]
    }
}

/// What an id stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Tile(Tile),
    /// A spawn, on whatever lies below it.
    Spawn(SpawnKind),
    /// Decoration: the layer below shows through.
    Skip,
}

impl Meaning {
    /// Every meaning, for a menu.
    pub fn all() -> impl Iterator<Item = Self> {
        let tiles = Tile::ALL.iter().copied().map(Self::Tile);
        tiles.chain(SpawnKind::ALL.iter().copied().map(Self::Spawn)).chain([Self::Skip])
    }

    /// The name that a legend gives it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Tile(tile) => tile.info().name,
            Self::Spawn(kind) => kind.name(),
            Self::Skip => "skip",
        }
    }

    pub(super) fn choices() -> String {
        Self::all().map(Self::name).collect::<Vec<_>>().join(", ")
    }
}
