//! A map as a reader found it, before its ids have their meaning. Positions are in the draft's cells.

use super::kind::{EMPTY, Kind, KindIndex};
use super::shape::{Shape, Xy};
use super::{Cell, Legend, classic, limits, messages};
use anyhow::Result;
use tankyard_runtime::{Map, Point, TILE, Terrain};

#[derive(Clone, Debug)]
pub struct Draft {
    pub extent: Extent,
    pub cell: CellSize,
    pub numbers: Numbers,
    /// Whether a 13x13 map in quarters gets the spawns and waves that the classic games leave out.
    pub implies: bool,
    /// What the cells of its tile layers hold.
    pub kinds: Vec<Kind>,
    /// Bottom first.
    pub layers: Vec<Layer>,
    /// Everything but the terrain and the spawns.
    pub details: Map,
    pub warnings: Vec<String>,
}

/// Where a map ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// Its width and height.
    Fixed(usize, usize),
    /// Round what it holds.
    Used,
    /// From the origin to the last thing that it holds.
    UsedFromOrigin,
}

/// What a file says about its cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CellSize {
    /// The file states it, and no option changes it.
    Stated(Cell),
    /// It is the format's custom.
    Usual(Cell),
    /// The map has the classic size, at which both are common, so the user must say.
    Classic,
    /// A cell is this many of the file's units, and the user must say what that is.
    Units(f64),
}

/// Whose numbers a file's ids are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbers {
    /// Tankyard's, unless a legend names any number.
    Own,
    /// Another program's.
    Foreign,
    /// Another program's, which count from 0 and use -1 for an empty cell.
    FromZero,
}

#[derive(Clone, Debug)]
pub enum Layer {
    Tiles(TileLayer),
    /// In the file's order.
    Objects(Vec<Object>),
}

#[derive(Clone, Debug)]
pub struct TileLayer {
    pub name: String,
    /// The top left of its cell (0, 0).
    pub offset: Xy,
    /// The size of its cells.
    pub scale: Xy,
    /// The way that columns and rows are drawn, each 1 or -1. It matters only where tiles overlap.
    pub order: Point,
    /// Where two hold the same cell, the later is on top.
    pub patches: Vec<Patch>,
}

impl TileLayer {
    /// A layer of one patch, on the draft's own grid.
    pub fn new(width: usize, cells: Vec<KindIndex>) -> Self {
        let patches = vec![Patch { at: Point::default(), width, cells }];
        Self { name: String::new(), offset: (0.0, 0.0), scale: (1.0, 1.0), order: Point::new(1, 1), patches }
    }
}

/// A rectangle of a layer's cells.
#[derive(Clone, Debug)]
pub struct Patch {
    pub at: Point,
    pub width: usize,
    pub cells: Vec<KindIndex>,
}

impl Patch {
    /// The cells that are not empty, row by row, each with the index of its kind.
    pub fn used(&self) -> impl Iterator<Item = (Point, usize)> {
        self.cells.chunks(self.width.max(1)).zip(self.at.y..).flat_map(|(row, y)| {
            let cells = row.iter().zip(self.at.x..).filter(|&(&kind, _)| kind != EMPTY);
            cells.map(move |(&kind, x)| (Point::new(x, y), usize::from(kind)))
        })
    }
}

/// Something placed freely on the map.
#[derive(Clone, Debug)]
pub struct Object {
    pub kind: Kind,
    pub shape: Shape,
    /// Within its layer, it covers the objects of a lower rank, and the earlier ones of the same.
    pub rank: f64,
    /// Whether it only fills what would be grass, unless a legend names it.
    pub yields: bool,
}

impl Object {
    pub fn new(kind: Kind, shape: Shape) -> Self {
        Self { kind, shape, rank: 0.0, yields: false }
    }
}

impl Draft {
    /// A draft with no layers yet.
    pub fn new(extent: Extent) -> Result<Self> {
        if let Extent::Fixed(width, height) = extent {
            limits::check_grid(width, height)?;
        }
        let is_classic = extent == Extent::Fixed(classic::SIDE, classic::SIDE);
        Ok(Self {
            extent,
            cell: if is_classic { CellSize::Classic } else { CellSize::Usual(Cell::Tile) },
            numbers: Numbers::Foreign,
            implies: true,
            kinds: Vec::new(),
            layers: Vec::new(),
            details: Map::new(Terrain::new(Terrain::MIN_SIDE, Terrain::MIN_SIDE)?),
            warnings: Vec::new(),
        })
    }

    /// A draft whose cells are `pixels` wide. No game's quarters are as large as our tiles.
    pub fn with_cells_of(pixels: f64, extent: Extent) -> Result<Self> {
        let draft = Self::new(extent)?;
        Ok(if pixels >= f64::from(TILE) { Self { cell: CellSize::Usual(Cell::Tile), ..draft } } else { draft })
    }

    /// A draft of one layer, `width` cells wide.
    pub fn flat(width: usize, cells: Vec<KindIndex>, kinds: Vec<Kind>) -> Result<Self> {
        let draft = Self::new(Extent::Fixed(width, cells.len() / width.max(1)))?;
        Ok(Self { kinds, layers: vec![Layer::Tiles(TileLayer::new(width, cells))], ..draft })
    }

    /// Bottom layer first.
    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.layers.iter().flat_map(|layer| match layer {
            Layer::Objects(objects) => &objects[..],
            Layer::Tiles(_) => &[],
        })
    }

    /// Warns that the `items`, if there are any, are left out.
    pub fn warn_left_out(&mut self, what: &str, items: impl IntoIterator<Item = String>) {
        self.warnings.extend(messages::left_out(what, items));
    }

    /// What a cell is, if the file or the user has said.
    pub fn cell_with(&self, asked: Option<Cell>) -> Option<Cell> {
        match self.cell {
            CellSize::Stated(cell) => Some(cell),
            CellSize::Usual(cell) => asked.or(Some(cell)),
            CellSize::Classic | CellSize::Units(_) => asked,
        }
    }

    /// Whether the numbers that `legend` leaves out are read as Tankyard's.
    pub fn has_own_numbers(&self, legend: &Legend) -> bool {
        legend.own_numbers || (self.numbers == Numbers::Own && !legend.has_numbers())
    }
}

/// What the maps of one file hold together.
#[derive(Default)]
pub struct Tally {
    levels: usize,
    parts: usize,
}

impl Tally {
    pub fn add(&mut self, draft: &Draft) -> Result<()> {
        self.levels += 1;
        self.parts += draft.kinds.len() + draft.objects().count();
        limits::check(self.levels, limits::LEVELS, "levels")?;
        limits::check(self.parts, limits::PARTS, "objects and different tiles in all levels")
    }
}
