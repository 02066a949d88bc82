//! What a user tells about a file that cannot say it itself.

use super::{Cell, Meaning, names};
use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use tankyard_runtime::Tile;

/// How to read a file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// Meanings for the file's ids. They win over the file's own names.
    pub legend: Legend,
    /// What one cell is, for a file that does not state it.
    pub cell: Option<Cell>,
}

/// Meanings by id. It parses from, and prints as, `1=brick,2=steel`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Legend {
    meanings: BTreeMap<String, Meaning>,
    /// Whether the numbers that it leaves out are Tankyard's own. It is written as [`Legend::OWN`].
    pub own_numbers: bool,
}

impl Legend {
    /// The entry that stands for Tankyard's own numbers, as in `tankyard,9=steel`.
    pub const OWN: &str = "tankyard";

    /// What the number `id` is in Tankyard's own grids.
    pub fn own_meaning(id: &str) -> Option<Meaning> {
        Tile::ALL.get(id.parse::<usize>().ok()?).copied().map(Meaning::Tile)
    }

    pub fn get(&self, id: &str) -> Option<Meaning> {
        self.meanings.get(&key(id)).copied()
    }

    /// Gives `id` a meaning, or with `None` takes it away.
    pub fn set(&mut self, id: &str, meaning: Option<Meaning>) {
        match meaning {
            Some(meaning) => self.meanings.insert(key(id), meaning),
            None => self.meanings.remove(&key(id)),
        };
    }

    pub(super) fn has_colours(&self) -> bool {
        self.meanings
            .keys()
            .any(|id| id.len() >= 6 && id.trim_start_matches('#').bytes().all(|digit| digit.is_ascii_hexdigit()))
    }

    pub(super) fn has_numbers(&self) -> bool {
        self.meanings.keys().any(|id| id.parse::<i64>().is_ok())
    }

    pub fn is_empty(&self) -> bool {
        self.meanings.is_empty() && !self.own_numbers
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
            if entry.eq_ignore_ascii_case(Self::OWN) {
                legend.own_numbers = true;
                continue;
            }
            let (id, name) = entry
                .rsplit_once('=')
                .map(|(id, name)| (id.trim(), name.trim()))
                .filter(|(id, _)| !id.is_empty())
                .ok_or_else(|| {
                    format!("{entry:?} is not of the form ID=MEANING, such as 1=brick, nor `{}`", Self::OWN)
                })?;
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
        let entries = self.meanings.iter().map(|(id, meaning)| format!("{id}={}", meaning.name()));
        let entries: Vec<_> = self.own_numbers.then(|| Self::OWN.to_owned()).into_iter().chain(entries).collect();
        f.write_str(&entries.join(","))
    }
}
