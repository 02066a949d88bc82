//! The painting tools. A tool picks a [`Gesture`], and the gesture changes a draft of the level.

mod gesture;
mod shapes;
pub mod spawns;
mod stamps;

pub use gesture::Gesture;
pub use stamps::Stamp;

use crate::edit::document::{Clip, Flip};
use tankyard_runtime::{Point, SpawnKind, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Brush,
    Eraser,
    Line,
    Rectangle,
    Ellipse,
    Fill,
    Replace,
    Picker,
    Select,
    Wand,
    Stamp,
    Spawn(SpawnKind),
}

impl Tool {
    /// Whether it paints with the chosen tile.
    pub fn uses_tile(self) -> bool {
        matches!(self, Self::Brush | Self::Line | Self::Rectangle | Self::Ellipse | Self::Fill | Self::Replace)
    }

    /// How to use it, for the status bar.
    pub fn hint(self) -> &'static str {
        match self {
            Self::Brush => "Drag to paint. Right drag erases, Shift+click draws a line, Alt+click picks a tile.",
            Self::Eraser => "Drag to clear to grass. Shift+click erases along a line.",
            Self::Line | Self::Rectangle | Self::Ellipse => "Drag from end to end. Right drag erases, Esc cancels.",
            Self::Fill => "Click to fill a joined area of one tile.",
            Self::Replace => "Click a tile to replace it all over the map.",
            Self::Picker => "Click the map to paint with the tile there.",
            Self::Select | Self::Wand => {
                "Drag a selection to move it. X and Y flip it, Z rotates it, Delete clears it."
            }
            Self::Stamp => "Click to place the stamp. X and Y flip it, Z rotates it.",
            Self::Spawn(_) => "Click to place. Drag a spawn to move it, click it to turn it, right click to delete it.",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Symmetry {
    #[default]
    Off,
    LeftRight,
    TopBottom,
    Both,
    HalfTurn,
}

impl Symmetry {
    pub const ALL: [Self; 5] = [Self::Off, Self::LeftRight, Self::TopBottom, Self::Both, Self::HalfTurn];

    /// The copies that each stroke makes, the stroke itself first.
    pub fn flips(self) -> &'static [Flip] {
        match self {
            Self::Off => &[Flip::NONE],
            Self::LeftRight => &[Flip::NONE, Flip::X],
            Self::TopBottom => &[Flip::NONE, Flip::Y],
            Self::Both => &[Flip::NONE, Flip::X, Flip::Y, Flip::BOTH],
            Self::HalfTurn => &[Flip::NONE, Flip::BOTH],
        }
    }
}

/// The tool in hand and its options.
#[derive(Clone, Debug, PartialEq)]
pub struct Toolbox {
    pub tool: Tool,
    pub tile: Tile,
    /// The side of the brush, in cells.
    pub size: i32,
    /// Whether a cell is a quarter and not a whole tile.
    pub quarters: bool,
    pub filled: bool,
    pub symmetry: Symmetry,
    pub stamp: Option<Clip>,
    /// The pixel where the last stroke ended, from which Shift+click draws a line.
    pub line_start: Option<Point>,
}

impl Default for Toolbox {
    fn default() -> Self {
        Self {
            tool: Tool::Brush,
            tile: Tile::Brick,
            size: 1,
            quarters: false,
            filled: true,
            symmetry: Symmetry::Off,
            stamp: None,
            line_start: None,
        }
    }
}

impl Toolbox {
    pub const MAX_SIZE: i32 = 16;

    /// The side of a cell, in quarters.
    pub fn cell(&self) -> i32 {
        if self.quarters { 1 } else { 2 }
    }
}

/// How a gesture was started.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Press {
    /// The pointer, in map pixels.
    pub at: Point,
    /// With the right button.
    pub erase: bool,
    /// With Shift.
    pub line: bool,
    /// With Alt.
    pub pick: bool,
    /// During play, when spawns are not shown and must not be hit by chance.
    pub terrain_only: bool,
}
