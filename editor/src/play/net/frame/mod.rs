//! One tick's picture as plain numbers, and the binary message that turns one into the next.

mod delta;
mod rows;

pub use super::varint::Damaged;
pub use rows::{FocusRow, RowPhase, SpriteRow};

use super::varint::{Reader, put};
use crate::play::status::{Stat, plain, read_hud};
use std::borrow::Cow;
use tankyard_runtime::{Cell, MAX_SEATS, Phase, Point, Scene, Sprite, Terrain};

const MAX_STATS: usize = 1024;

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
    /// What is drawn between the floor and the canopy.
    pub sprites: Vec<SpriteRow>,
    /// What is drawn over the canopy.
    pub above: Vec<SpriteRow>,
    pub focuses: Vec<FocusRow>,
    pub hud: Vec<Stat>,
    /// The sounds of this tick, as [`Sound::bits`](tankyard_runtime::Sound::bits) gives them.
    pub sounds: u32,
}

fn milliseconds(clock: u32) -> u32 {
    if let Phase::Clock(ms) = Phase::after(clock) { ms } else { 0 }
}

impl Frame {
    /// Becomes `scene`, the picture at `tick`, reusing its memory.
    pub fn capture(&mut self, tick: u32, scene: &Scene) {
        let (tiles, now) = (scene.ground.bounds().cells(2), milliseconds(scene.tick));
        (self.tick, self.clock, self.size) = (tick, scene.tick, (tiles.w as u16, tiles.h as u16));
        self.floor = scene.ground.floor() as u32;
        self.cells.clear();
        for row in scene.ground.rows() {
            self.cells.extend(row.iter().map(|cell| cell.code()));
        }
        for (rows, draws) in [(&mut self.sprites, &scene.sprites), (&mut self.above, &scene.above)] {
            rows.clear();
            rows.extend(draws.iter().map(|draw| SpriteRow::of(draw, now)));
        }
        self.focuses.clear();
        self.focuses.extend((0..MAX_SEATS).filter_map(|seat| Some(FocusRow { seat, at: scene.focus(seat)? })));
        read_hud(scene, &mut self.hud);
    }

    /// Fills all of `scene` except its HUD. `sprites` says which sprite each of the sender's indices means.
    pub fn show(&self, sprites: &[Option<Sprite>], scene: &mut Scene) {
        scene.tick = self.clock;
        scene.ground.load_cells(self.size.0, self.size.1, self.cells.iter().map(|&code| Cell::from_code(code)));
        if let Some(&Some(floor)) = sprites.get(self.floor as usize) {
            scene.ground.set_floor(floor);
        }
        for (draws, rows) in [(&mut scene.sprites, &self.sprites), (&mut scene.above, &self.above)] {
            draws.clear();
            draws.extend(rows.iter().filter_map(|row| row.to_draw(milliseconds(self.clock), sprites)));
        }
    }

    /// The middle of what `seat` steers, in pixels.
    pub fn focus(&self, seat: usize) -> Option<Point> {
        self.focuses.iter().find(|focus| focus.seat == seat).map(|focus| focus.at)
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
                out.push(1);
                put(&mut out, self.size.0.into());
                put(&mut out, self.size.1.into());
                Cow::Owned(Self::blank(self.size))
            }
        };
        put(&mut out, self.tick);
        put(&mut out, self.clock);
        put(&mut out, self.floor);
        self.encode_cells(&old.cells, &mut out);
        delta::encode(&old.sprites, &self.sprites, &mut out);
        delta::encode(&old.above, &self.above, &mut out);
        delta::encode(&old.focuses, &self.focuses, &mut out);
        put(&mut out, self.hud.len() as u32);
        for (index, stat) in self.hud.iter().enumerate().filter(|&(index, stat)| old.hud.get(index) != Some(stat)) {
            let owner = stat.seat.map_or(0, |seat| seat + 1) << 1 | usize::from(stat.tally);
            for number in [index + 1, owner, stat.value as usize, stat.label.len()] {
                put(&mut out, number as u32);
            }
            out.extend_from_slice(stat.label.as_bytes());
        }
        out.push(0);
        if self.sounds != 0 {
            put(&mut out, self.sounds);
        }
        out
    }

    fn encode_cells(&self, old: &[u16], out: &mut Vec<u8>) {
        let mut at = if old == self.cells { old.len() } else { 0 };
        while let Some(skip) = old[at..].iter().zip(&self.cells[at..]).position(|(old, new)| old != new) {
            let rest = &self.cells[at + skip..];
            let length = rest.iter().take_while(|&&code| code == rest[0]).count();
            for number in [length, skip, rest[0].into()] {
                put(out, number as u32);
            }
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
        self.sprites = delta::decode(&self.sprites, reader)?;
        self.above = delta::decode(&self.above, reader)?;
        self.focuses = delta::decode(&self.focuses, reader)?;
        self.hud.resize(reader.count(MAX_STATS)?, Stat::default());
        while let number @ 1.. = reader.count(self.hud.len())? {
            let (owner, value) = (reader.count(2 * MAX_SEATS + 1)?, reader.number()?);
            let (seat, tally) = ((owner >> 1).checked_sub(1), owner & 1 == 1);
            self.hud[number - 1] = Stat { seat, value, tally, label: plain(reader.text()?).into() };
        }
        self.sounds = if reader.0.is_empty() { 0 } else { reader.number()? };
        Ok(())
    }
}
