//! One tick's picture as plain numbers, and the binary message that turns one into the next.

mod rows;

pub use super::varint::Damaged;
pub use rows::Row;

use super::varint::{Reader, put};
use std::borrow::Cow;
use tankyard_runtime::{Cell, Draw, MAX_SEATS, Phase, Point, Rect, Scene, Sprite, Terrain, Tile};

const MAX_STATS: usize = 1024;
const LOOP: i32 = 0;
const STEP: i32 = 1;
const PROGRESS: i32 = 2;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Frame {
    /// The tick of the match.
    pub tick: u32,
    /// The tick that looping animations follow.
    pub clock: u32,
    /// The width and height in tiles.
    pub size: (u16, u16),
    /// The sprite of open ground.
    pub floor: u32,
    /// The code of each quarter, by rows.
    pub cells: Vec<u16>,
    /// Sprites under the canopy, sprites above it, and each seat's focus.
    pub lists: [Vec<Row>; 3],
    pub hud: Vec<Stat>,
}

/// One number of the HUD.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stat {
    pub seat: Option<usize>,
    pub label: Cow<'static, str>,
    pub value: u32,
    /// Whether it shows only after the match.
    pub tally: bool,
}

pub(super) fn code_of(cell: Cell) -> u16 {
    (cell.tile as u16) << 4 | u16::from(cell.pieces)
}

pub(super) fn cell_of(code: u16) -> Cell {
    Cell { tile: *Tile::ALL.get(usize::from(code >> 4)).unwrap_or(&Tile::ALL[0]), pieces: code as u8 & Cell::WHOLE }
}

fn milliseconds(clock: u32) -> u32 {
    if let Phase::Clock(ms) = Phase::after(clock) { ms } else { 0 }
}

fn row_of(draw: &Draw, now: u32) -> Row {
    let (kind, phase) = match draw.phase {
        // Counted from the frame's clock, a loop's phase is the same in every frame.
        Phase::Clock(ms) => (LOOP, ms.wrapping_sub(now)),
        Phase::Step(step) => (STEP, step),
        Phase::Progress(part) => (PROGRESS, part.into()),
        _ => (STEP, 0),
    };
    let (at, Rect { x, y, w, h }) = (draw.at, draw.crop);
    [at.x, at.y, phase as i32, draw.angle.into(), draw.sprite as i32, draw.id as i32, kind, x, y, w, h]
}

fn draw_of(row: &Row, now: u32, sprites: &[Option<Sprite>]) -> Option<Draw> {
    // Far enough for any map, and near enough that no sum of a painter's overflows.
    let near = |number: i32| number.clamp(-1 << 20, 1 << 20);
    let [x, y, phase, angle, sprite, id, kind, crop @ ..] = *row;
    let mut draw = Draw::new(id as u32, (*sprites.get(sprite as usize)?)?, Point::new(near(x), near(y)));
    let [x, y, w, h] = crop.map(near);
    (draw.angle, draw.crop) = (angle as u16, Rect::new(x, y, w, h));
    draw.phase = match kind {
        LOOP => Phase::Clock(now.wrapping_add(phase as u32)),
        PROGRESS => Phase::Progress(phase as u8),
        _ => Phase::Step(phase as u32),
    };
    Some(draw)
}

impl Frame {
    /// Becomes `scene`, the picture at `tick`, reusing its memory.
    pub fn capture(&mut self, tick: u32, scene: &Scene) {
        let (tiles, now) = (scene.ground.bounds().cells(2), milliseconds(scene.tick));
        (self.tick, self.clock, self.size) = (tick, scene.tick, (tiles.w as u16, tiles.h as u16));
        self.floor = scene.ground.floor() as u32;
        self.cells.clear();
        scene.ground.rows().for_each(|row| self.cells.extend(row.iter().map(|&cell| code_of(cell))));
        self.lists.iter_mut().for_each(Vec::clear);
        let [sprites, above, focus] = &mut self.lists;
        sprites.extend(scene.sprites.iter().map(|draw| row_of(draw, now)));
        above.extend(scene.above.iter().map(|draw| row_of(draw, now)));
        focus.extend(
            (0..MAX_SEATS)
                .filter_map(|seat| scene.focus(seat).map(|at| [at.x, at.y, 0, 0, 0, seat as i32, 0, 0, 0, 0, 0])),
        );
        self.hud.clear();
        for stat in &scene.hud {
            let (seat, label, tally) = (stat.seat, stat.counter.label(), stat.counter.is_tally());
            match self.hud.last_mut().filter(|last| last.seat == seat && last.label == label) {
                // Counters that only a picture tells apart are shown as their sum.
                Some(last) => last.value = last.value.saturating_add(stat.value),
                None => self.hud.push(Stat { seat, label: label.into(), value: stat.value, tally }),
            }
        }
    }

    /// Fills `scene` but for its HUD. `sprites` says which sprite each of the sender's indices means.
    pub fn show(&self, sprites: &[Option<Sprite>], scene: &mut Scene) {
        scene.tick = self.clock;
        scene.ground.load_cells(self.size.0, self.size.1, self.cells.iter().map(|&code| cell_of(code)));
        sprites.get(self.floor as usize).into_iter().flatten().for_each(|&floor| scene.ground.set_floor(floor));
        for (draws, rows) in [&mut scene.sprites, &mut scene.above].into_iter().zip(&self.lists) {
            draws.clear();
            draws.extend(rows.iter().filter_map(|row| draw_of(row, milliseconds(self.clock), sprites)));
        }
    }

    /// The middle of what `seat` steers, in pixels.
    pub fn focus(&self, seat: usize) -> Option<Point> {
        self.lists[2].iter().find(|row| row[5] == seat as i32).map(|row| Point::new(row[0], row[1]))
    }

    fn blank(size: (u16, u16)) -> Self {
        Self { size, cells: vec![0; 4 * usize::from(size.0) * usize::from(size.1)], ..Self::default() }
    }

    /// The message that makes this frame out of `previous`, or out of nothing.
    pub fn encode(&self, previous: Option<&Self>) -> Vec<u8> {
        let mut out = Vec::with_capacity(128);
        let old = match previous.filter(|previous| previous.size == self.size) {
            Some(previous) => {
                out.push(0);
                Cow::Borrowed(previous)
            }
            None => {
                [1, self.size.0, self.size.1].into_iter().for_each(|number| put(&mut out, number.into()));
                Cow::Owned(Self::blank(self.size))
            }
        };
        put(&mut out, self.tick);
        put(&mut out, self.clock);
        put(&mut out, self.floor);
        self.encode_cells(&old.cells, &mut out);
        old.lists.iter().zip(&self.lists).for_each(|(old, new)| rows::encode(old, new, &mut out));
        put(&mut out, self.hud.len() as u32);
        for (index, stat) in self.hud.iter().enumerate().filter(|&(index, stat)| old.hud.get(index) != Some(stat)) {
            let owner = stat.seat.map_or(0, |seat| seat + 1) << 1 | usize::from(stat.tally);
            [index + 1, owner, stat.value as usize, stat.label.len()].iter().for_each(|&n| put(&mut out, n as u32));
            out.extend_from_slice(stat.label.as_bytes());
        }
        out.push(0);
        out
    }

    fn encode_cells(&self, old: &[u16], out: &mut Vec<u8>) {
        let mut at = if old == self.cells { old.len() } else { 0 };
        while let Some(skip) = old[at..].iter().zip(&self.cells[at..]).position(|(old, new)| old != new) {
            let rest = &self.cells[at + skip..];
            let length = rest.iter().take_while(|&&code| code == rest[0]).count();
            [length, skip, rest[0].into()].into_iter().for_each(|number| put(out, number as u32));
            at += skip + length;
        }
        out.push(0);
    }

    /// Becomes the frame that `message` describes.
    pub fn apply(&mut self, message: &[u8]) -> Result<(), Damaged> {
        let reader = &mut Reader(message);
        if reader.count(1)? == 1 {
            *self = Self::blank((reader.count(Terrain::MAX_SIDE)? as u16, reader.count(Terrain::MAX_SIDE)? as u16));
        }
        (self.tick, self.clock, self.floor) = (reader.number()?, reader.number()?, reader.number()?);
        let mut at = 0;
        while let length @ 1.. = reader.count(self.cells.len())? {
            at += reader.count(self.cells.len())?;
            self.cells.get_mut(at..at + length).ok_or(Damaged)?.fill(reader.number()? as u16);
            at += length;
        }
        for list in &mut self.lists {
            *list = rows::decode(list, reader)?;
        }
        self.hud.resize(reader.count(MAX_STATS)?, Stat::default());
        while let number @ 1.. = reader.count(self.hud.len())? {
            let (owner, value) = (reader.count(2 * MAX_SEATS + 1)?, reader.number()?);
            let (seat, tally) = ((owner >> 1).checked_sub(1), owner & 1 == 1);
            self.hud[number - 1] = Stat { seat, value, tally, label: super::protocol::plain(reader.text()?).into() };
        }
        Ok(())
    }
}
