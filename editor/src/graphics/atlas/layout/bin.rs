//! One page being filled, by the MaxRects method: it keeps every largest free rectangle.

/// A longer list of free rectangles loses its smallest, which keeps the time linear in the sprites.
const MOST_FREE: usize = 1024;

/// The room that one sprite needs: itself, its extrusion, and padding to its right and below.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    pub index: usize,
    pub width: u32,
    pub height: u32,
}

impl Cell {
    pub fn area(&self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }
}

pub fn area(cells: &[Cell]) -> u64 {
    cells.iter().map(Cell::area).sum()
}

/// Where a [`Cell`] went.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub index: usize,
    pub x: u32,
    pub y: u32,
    pub rotated: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Area {
    left: u32,
    top: u32,
    right: u32,
    bottom: u32,
}

impl Area {
    fn size(&self) -> (u32, u32) {
        (self.right - self.left, self.bottom - self.top)
    }

    fn encloses(&self, other: &Self) -> bool {
        (self.left <= other.left)
            & (self.top <= other.top)
            & (self.right >= other.right)
            & (self.bottom >= other.bottom)
    }

    /// Whether they overlap or touch.
    fn meets(&self, other: &Self) -> bool {
        (self.left <= other.right)
            & (self.right >= other.left)
            & (self.top <= other.bottom)
            & (self.bottom >= other.top)
    }

    fn overlaps(&self, other: &Self) -> bool {
        (self.left < other.right) & (self.right > other.left) & (self.top < other.bottom) & (self.bottom > other.top)
    }
}

#[derive(Clone)]
pub struct Bin {
    free: Vec<Area>,
    rotate: bool,
    /// No cell is narrower or lower than this, so smaller gaps are forgotten.
    least: (u32, u32),
    pub spots: Vec<Spot>,
    /// The right and bottom edges of all that is placed.
    pub extent: (u32, u32),
    /// How many free rectangles were looked at: a measure of time that is the same on every machine.
    pub work: u64,
    /// Scratch space for [`Bin::take`].
    pieces: Vec<Area>,
    touching: Vec<Area>,
}

impl Bin {
    /// An empty page for any of `cells`.
    pub fn new((right, bottom): (u32, u32), cells: &[Cell], rotate: bool) -> Self {
        let least = cells.iter().fold((u32::MAX, u32::MAX), |(w, h), cell| (w.min(cell.width), h.min(cell.height)));
        Self {
            free: vec![Area { left: 0, top: 0, right, bottom }],
            rotate,
            least: if rotate { (least.0.min(least.1), least.0.min(least.1)) } else { least },
            spots: Vec::new(),
            extent: (0, 0),
            work: 0,
            pieces: Vec::new(),
            touching: Vec::new(),
        }
    }

    /// The topmost, then leftmost, corner where a rectangle fits, as `top << 32 | left`.
    fn corner(&self, width: u32, height: u32) -> Option<u64> {
        let rank = |free: &Area| {
            let fits = (free.size().0 >= width) & (free.size().1 >= height);
            if fits { u64::from(free.top) << 32 | u64::from(free.left) } else { u64::MAX }
        };
        self.free.iter().map(rank).min().filter(|&rank| rank != u64::MAX)
    }

    fn find(&self, cell: &Cell) -> Option<(Area, bool)> {
        let place = |width, height, rotated| {
            let corner = self.corner(width, height)?;
            let (left, top) = (corner as u32, (corner >> 32) as u32);
            Some((Area { left, top, right: left + width, bottom: top + height }, rotated))
        };
        let turned = if self.rotate { place(cell.height, cell.width, true) } else { None };
        place(cell.width, cell.height, false).into_iter().chain(turned).min_by_key(|(area, _)| area.bottom)
    }

    pub fn has_room(&self, cell: &Cell) -> bool {
        self.find(cell).is_some()
    }

    /// Places `cell` as high as it goes, and gives whether there was room.
    pub fn insert(&mut self, cell: &Cell) -> bool {
        self.work += self.free.len() as u64 + 32;
        let Some((used, rotated)) = self.find(cell) else { return false };
        self.spots.push(Spot { index: cell.index, x: used.left, y: used.top, rotated });
        self.extent = (self.extent.0.max(used.right), self.extent.1.max(used.bottom));
        self.take(used);
        if self.free.len() > MOST_FREE {
            self.free.sort_by_key(|free| std::cmp::Reverse(free.size().0 * free.size().1));
            self.free.truncate(MOST_FREE * 3 / 4);
        }
        true
    }

    /// Splits every free rectangle that `used` overlaps into the parts around it.
    fn take(&mut self, used: Area) {
        let Self { free, pieces, touching, least, .. } = self;
        pieces.clear();
        touching.clear();
        let mut from = 0;
        while let Some(skipped) = free[from..].iter().position(|area| area.meets(&used)) {
            from += skipped;
            let area = free[from];
            if !area.overlaps(&used) {
                touching.push(area);
                from += 1;
                continue;
            }
            free.swap_remove(from);
            let sides = [
                Area { right: used.left, ..area },
                Area { left: used.right, ..area },
                Area { bottom: used.top, ..area },
                Area { top: used.bottom, ..area },
            ];
            let useful = |side: &Area| side.right >= side.left + least.0 && side.bottom >= side.top + least.1;
            pieces.extend(sides.into_iter().filter(useful));
        }
        // Each piece borders on `used`, so only a rectangle that does too can enclose it.
        for (index, piece) in pieces.iter().enumerate() {
            let within = |(at, other): (usize, &Area)| other.encloses(piece) && (at < index || other != piece);
            if !touching.iter().any(|other| other.encloses(piece)) && !pieces.iter().enumerate().any(within) {
                free.push(*piece);
            }
        }
    }
}
