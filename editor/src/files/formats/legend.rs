//! What a user tells about a file that cannot say it itself.

use super::names;
use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use tankyard_runtime::{SpawnKind, Tile};

/// How to read a file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// Meanings for the file's ids. They win over the file's own names.
    pub legend: Legend,
    /// What one cell is, for a file that does not state it.
    pub cell: Option<Cell>,
}

/// What one cell of a file's grid stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Cell {
    /// A whole tile
    Tile,
    /// A quarter of a tile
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

/// Meanings by id. It parses from, and prints as, `1=brick,2=steel`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Legend(BTreeMap<String, Meaning>);

impl Legend {
    pub fn get(&self, id: &str) -> Option<Meaning> {
        self.0.get(&key(id)).copied()
    }

    /// Gives `id` a meaning, or with `None` takes it away.
    pub fn set(&mut self, id: &str, meaning: Option<Meaning>) {
        match meaning {
            Some(meaning) => self.0.insert(key(id), meaning),
            None => self.0.remove(&key(id)),
        };
    }

    pub(super) fn has_colours(&self) -> bool {
        self.0
            .keys()
            .any(|id| id.len() >= 6 && id.trim_start_matches('#').bytes().all(|digit| digit.is_ascii_hexdigit()))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// Letter case counts only in single characters, where `b` and `B` may be two tiles.
fn key(id: &str) -> String {
    if id.chars().nth(1).is_some() { id.to_lowercase() } else { id.to_owned() }
}

impl FromStr for Legend {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut legend = Self::default();
        for entry in text.split(',').map(str::trim).filter(|entry| !entry.is_empty()) {
            let (id, name) = entry
                .rsplit_once('=')
                .map(|(id, name)| (id.trim(), name.trim()))
                .filter(|(id, _)| !id.is_empty())
                .ok_or_else(|| format!("{entry:?} is not of the form ID=MEANING, such as 1=brick"))?;
            let skip = ["skip", "ignore"].iter().any(|word| word.eq_ignore_ascii_case(name)).then_some(Meaning::Skip);
            let meaning = skip
                .or_else(|| names::meaning(name))
                .ok_or_else(|| format!("{name:?} is no meaning for {id}: choose from {}", Meaning::choices()))?;
            if legend.get(id).is_some_and(|earlier| earlier != meaning) {
                return Err(format!("{id} is given two meanings"));
            }
            legend.set(id, Some(meaning));
        }
        Ok(legend)
    }
}

impl fmt::Display for Legend {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let entries: Vec<_> = self.0.iter().map(|(id, meaning)| format!("{id}={}", meaning.name())).collect();
        f.write_str(&entries.join(","))
    }
}
