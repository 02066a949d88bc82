//! The different tiles and objects of a file, under the file's own ids.

use super::shape::Area;
use super::{Legend, Meaning, limits};
use anyhow::Result;
use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use tankyard_runtime::Facing;

/// One id of a file, such as a gid, a character, a colour or an object's class.
#[derive(Clone, Debug, Default)]
pub struct Kind {
    /// Its key in a legend.
    pub id: String,
    /// Other keys that a legend may use for it, the most exact first.
    pub aliases: Vec<String>,
    /// What the file calls it, or where it first occurs.
    pub label: String,
    /// What its name or the format's convention says.
    pub meaning: Option<Meaning>,
    /// Whether it is left out with a warning if it has no meaning. Otherwise the import stops.
    pub optional: bool,
    pub seat: Option<u32>,
    pub facing: Option<Facing>,
    /// The names of its properties that a spawn cannot hold.
    pub unread: Vec<String>,
    /// Where a tile is drawn, in cells from its own cell's top left, unless it fills just that cell.
    pub area: Option<Area>,
    pub picture: Option<Picture>,
}

impl Kind {
    pub fn keys(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.id).chain(&self.aliases)
    }

    pub fn in_legend(&self, legend: &Legend) -> Option<Meaning> {
        if legend.is_empty() { None } else { self.keys().find_map(|key| legend.get(key)) }
    }

    /// What it would be if the file's numbers were Tankyard's.
    pub fn own_meaning(&self) -> Option<Meaning> {
        Legend::own_meaning(&self.id)
    }

    pub fn meaning_with(&self, legend: &Legend) -> Option<Meaning> {
        self.in_legend(legend).or(self.meaning).or_else(|| self.own_meaning().filter(|_| legend.own_numbers))
    }

    /// Puts `id` before its other keys.
    pub fn with_id(mut self, id: String) -> Self {
        let old = std::mem::replace(&mut self.id, id);
        if !old.is_empty() {
            self.aliases.insert(0, old);
        }
        self
    }
}

/// What a [`Kind`] looks like. Files are opened only when someone wants to see it.
#[derive(Clone, Debug)]
pub enum Picture {
    Colour([u8; 4]),
    /// A part of a file, as x, y, width and height; or all of it.
    File(std::path::PathBuf, Option<[u32; 4]>),
}

/// An index into [`Palette::kinds`].
pub type KindIndex = u16;
/// A cell with nothing in it.
pub const EMPTY: KindIndex = KindIndex::MAX;

/// Collects each different id of a file once.
pub struct Palette<K> {
    indices: HashMap<K, KindIndex>,
    /// The last key in each [`Slot`]. Most maps have few ids, so few cells need the slower hash of `indices`.
    recent: [Option<(K, KindIndex)>; 64],
    pub kinds: Vec<Kind>,
}

impl<K: Hash + Eq + Copy> Palette<K> {
    pub fn new() -> Self {
        Self { indices: HashMap::new(), recent: [None; _], kinds: Vec::new() }
    }

    #[inline]
    pub fn index(&mut self, key: K, describe: impl FnOnce() -> Kind) -> Result<KindIndex> {
        let mut slot = Slot(0);
        key.hash(&mut slot);
        let slot = slot.finish() as usize % self.recent.len();
        match self.recent[slot] {
            Some((recent, index)) if recent == key => Ok(index),
            _ => self.look_up(key, describe).inspect(|&index| self.recent[slot] = Some((key, index))),
        }
    }

    #[cold]
    fn look_up(&mut self, key: K, describe: impl FnOnce() -> Kind) -> Result<KindIndex> {
        let index = *self.indices.entry(key).or_insert_with(|| {
            self.kinds.push(describe());
            (self.kinds.len() - 1) as KindIndex
        });
        limits::check(self.kinds.len(), limits::KINDS, "different tiles").map(|()| index)
    }
}

/// A quick, weak hash. Keys that collide in it only take longer.
struct Slot(u64);

impl Hasher for Slot {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = self.0.wrapping_mul(37).wrapping_add(byte.into());
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
