//! A map as a reader found it, before its ids have their meaning.

use super::{Cell, Legend, Meaning, limits, names};
use anyhow::Result;
use std::collections::HashMap;
use std::hash::Hash;
use tankyard_runtime::{Facing, Map, Point, Terrain};

/// One id of a file, such as a gid, a character or a colour.
#[derive(Clone, Debug, Default)]
pub struct Kind {
    /// Its key in a legend.
    pub id: String,
    /// Another key that a legend may use for it.
    pub alias: Option<String>,
    /// What the file calls it, or where it first occurs.
    pub label: String,
    /// What its name or the format's convention says.
    pub meaning: Option<Meaning>,
    /// Whether `meaning` is only Tankyard's numbering, which another game's file need not share.
    pub by_number: bool,
    /// The seat in its name.
    pub seat: Option<u32>,
    pub picture: Option<Picture>,
}

impl Kind {
    /// The kind that a file knows by `name` alone.
    pub fn named(name: &str) -> Self {
        let (id, meaning) = (names::shortened(name), names::meaning(name));
        Self { label: format!("{id:?}"), id, meaning, seat: meaning.and_then(|_| names::seat(name)), ..Self::default() }
    }

    pub fn in_legend(&self, legend: &Legend) -> Option<Meaning> {
        legend.get(&self.id).or_else(|| legend.get(self.alias.as_ref()?))
    }

    pub fn meaning_with(&self, legend: &Legend) -> Option<Meaning> {
        self.in_legend(legend).or(self.meaning)
    }
}

/// What a [`Kind`] looks like. Files are opened only when someone wants to see it.
#[derive(Clone, Debug)]
pub enum Picture {
    Colour([u8; 4]),
    /// A part of a file, as x, y, width and height; or all of it.
    File(std::path::PathBuf, Option<[u32; 4]>),
}

/// An index into [`Draft::kinds`].
pub type KindIndex = u16;
/// A cell with nothing in it.
pub const EMPTY: KindIndex = KindIndex::MAX;

/// Collects each different id of a file once.
pub struct Palette<K> {
    indices: HashMap<K, KindIndex>,
    last: Option<(K, KindIndex)>,
    pub kinds: Vec<Kind>,
}

impl<K: Hash + Eq + Copy> Palette<K> {
    pub fn new() -> Self {
        Self { indices: HashMap::new(), last: None, kinds: Vec::new() }
    }

    pub fn index(&mut self, key: K, describe: impl FnOnce() -> Kind) -> Result<KindIndex> {
        // Most cells repeat their neighbour.
        if let Some((_, index)) = self.last.filter(|(last, _)| *last == key) {
            return Ok(index);
        }
        let index = *self.indices.entry(key).or_insert_with(|| {
            self.kinds.push(describe());
            (self.kinds.len() - 1) as KindIndex
        });
        limits::check(self.kinds.len(), limits::KINDS, "different tiles")?;
        self.last = Some((key, index));
        Ok(index)
    }
}

/// A rectangle of cells: a layer, or one chunk of it.
#[derive(Clone, Debug)]
pub struct Patch {
    pub at: Point,
    pub width: usize,
    pub cells: Vec<KindIndex>,
}

impl Patch {
    /// The cells that are not empty, row by row.
    pub fn used(&self) -> impl Iterator<Item = (Point, usize)> {
        self.cells.chunks(self.width.max(1)).zip(self.at.y..).flat_map(|(row, y)| {
            let cells = row.iter().zip(self.at.x..).filter(|&(&kind, _)| kind != EMPTY);
            cells.map(move |(&kind, x)| (Point::new(x, y), usize::from(kind)))
        })
    }
}

/// Something placed freely on the map.
#[derive(Clone, Debug, Default)]
pub struct Object {
    pub kind: Kind,
    /// The top left, in cells.
    pub at: (f64, f64),
    /// In cells; a point has none.
    pub size: (f64, f64),
    pub facing: Option<Facing>,
    /// Whether it shows a tile, and so may stand for terrain.
    pub is_tile: bool,
}

impl Object {
    /// Takes the seat and the facing from custom properties, where there are any.
    pub fn with_properties<'a>(mut self, property: impl Fn(&str) -> Option<&'a String>) -> Self {
        let seat = ["seat", "player"].into_iter().find_map(|name| property(name)?.trim().parse().ok());
        let facing =
            ["facing", "direction"].into_iter().find_map(|name| names::facing(&names::shortened(property(name)?)));
        (self.kind.seat, self.facing) = (seat.or(self.kind.seat), facing.or(self.facing));
        self
    }
}

/// What a file says about its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellSize {
    /// The file states it, and no option changes it.
    Stated(Cell),
    /// It is the format's custom.
    Usual(Cell),
    /// Both are common at this size, so the user must say.
    Ambiguous,
}

/// The side of the classic tank games' maps, in quarters.
pub const CLASSIC_SIDE: usize = 26;

#[derive(Clone, Debug)]
pub struct Draft {
    /// The width and height in cells; `None` to crop to the cells in use.
    pub size: Option<(usize, usize)>,
    pub cell: CellSize,
    /// Whether a 13x13 map in quarters gets the spawns and waves that the classic games leave out.
    pub implies: bool,
    pub kinds: Vec<Kind>,
    /// Bottom first.
    pub patches: Vec<Patch>,
    pub objects: Vec<Object>,
    /// Everything but the terrain and the spawns.
    pub details: Map,
    pub warnings: Vec<String>,
}

impl Draft {
    /// A draft with no cells yet.
    pub fn new(size: Option<(usize, usize)>) -> Result<Self> {
        size.map(|(width, height)| limits::check_grid(width, height)).transpose()?;
        let classic = size == Some((CLASSIC_SIDE, CLASSIC_SIDE));
        Ok(Self {
            size,
            cell: if classic { CellSize::Ambiguous } else { CellSize::Usual(Cell::Tile) },
            implies: true,
            kinds: Vec::new(),
            patches: Vec::new(),
            objects: Vec::new(),
            details: Map::new(Terrain::new(Terrain::MIN_SIDE, Terrain::MIN_SIDE)?),
            warnings: Vec::new(),
        })
    }

    /// A draft of one layer, `width` cells wide.
    pub fn flat(width: usize, cells: Vec<KindIndex>, kinds: Vec<Kind>) -> Result<Self> {
        let draft = Self::new(Some((width, cells.len() / width.max(1))))?;
        Ok(Self { kinds, patches: vec![Patch { at: Point::default(), width, cells }], ..draft })
    }

    pub fn add_object(&mut self, object: Object) -> Result<()> {
        self.objects.push(object);
        limits::check(self.objects.len(), limits::OBJECTS, "objects")
    }

    /// The `offset` of `layer`, which is in cells, as whole cells. A warning tells of any rounding.
    pub fn whole_cells(&mut self, layer: &str, offset: (f64, f64)) -> Point {
        if offset.0.fract() != 0.0 || offset.1.fract() != 0.0 {
            self.warnings.push(format!("rounded the offset of layer {:?} to whole cells", names::shortened(layer)));
        }
        let whole = |cells: f64| cells.round().clamp(-(limits::REACH as f64), limits::REACH as f64) as i32;
        Point::new(whole(offset.0), whole(offset.1))
    }

    /// What a cell is, if the file or the user has said.
    pub fn cell_with(&self, asked: Option<Cell>) -> Option<Cell> {
        match self.cell {
            CellSize::Stated(cell) => Some(cell),
            CellSize::Usual(cell) => asked.or(Some(cell)),
            CellSize::Ambiguous => asked,
        }
    }
}
