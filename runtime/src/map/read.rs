//! Reads a map file, and finds the line and column of whatever is wrong with it.

use crate::text::{self, ParseError, Versioned};
use crate::{Facing, Map, MapError, Mode, Overrides, Point, Rect, Spawn, SpawnKind, Terrain, Tile, Wave};
use ron::value::RawValue;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use std::collections::BTreeMap;
use std::marker::PhantomData;

/// The character of a tile whose quarters are listed under `split`.
pub(super) const SPLIT: char = '+';

#[derive(Deserialize)]
#[serde(rename = "Map", deny_unknown_fields)]
struct MapFile {
    format: u32,
    #[serde(default)]
    name: String,
    #[serde(default)]
    author: String,
    #[serde(default)]
    notes: String,
    #[serde(default)]
    mode: Mode,
    tiles: Vec<String>,
    #[serde(default)]
    split: Entries<(f64, f64), String>,
    #[serde(default)]
    spawns: Vec<SpawnEntry>,
    #[serde(default)]
    waves: Vec<Wave>,
    #[serde(default)]
    rules: Overrides,
}

impl Versioned for MapFile {
    const NAME: &'static str = "Map";
    const FORMAT: u32 = Map::FORMAT;
    fn format(&self) -> u32 {
        self.format
    }
}

#[derive(Deserialize)]
#[serde(rename = "Spawn", deny_unknown_fields)]
struct SpawnEntry {
    kind: SpawnKind,
    at: (f64, f64),
    facing: Option<Facing>,
}

/// A RON map in file order, so that a key given twice is seen instead of silently replaced.
struct Entries<K, V>(Vec<(K, V)>);

impl<K, V> Default for Entries<K, V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, K: Deserialize<'de>, V: Deserialize<'de>> Deserialize<'de> for Entries<K, V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct InOrder<K, V>(PhantomData<(K, V)>);
        impl<'de, K: Deserialize<'de>, V: Deserialize<'de>> Visitor<'de> for InOrder<K, V> {
            type Value = Entries<K, V>;
            fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str("entries such as { (6, 15): \".#.#\" }")
            }
            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
                std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Entries)
            }
        }
        deserializer.deserialize_map(InOrder(PhantomData))
    }
}

/// The part of a well-formed file that a fault is in.
enum Place {
    File,
    Mode,
    Row(usize),
    Tile(usize, usize),
    Split(usize),
    Spawn(usize),
}

type Fault = (Place, String);

impl Map {
    /// Reads the text of a map file.
    pub fn from_ron(source: &str) -> Result<Self, ParseError> {
        if source.len() > Self::MAX_BYTES {
            return Err(ParseError::at("", 0, MapError::TooLong.to_string()));
        }
        let source = text::without_bom(source);
        let file: MapFile = text::parse(source)?;
        let mut map = build(file)
            .map_err(|(place, message)| ParseError::at(source, locate(source, &place).unwrap_or(0), message))?;
        map.comments = text::comments(source);
        Ok(map)
    }
}

fn build(file: MapFile) -> Result<Map, Fault> {
    let terrain = terrain(&file.tiles, &file.split.0)?;
    let spawns =
        file.spawns.iter().enumerate().map(|(index, entry)| spawn(entry).map_err(|why| (Place::Spawn(index), why)));
    let spawns = spawns.collect::<Result<_, _>>()?;
    let MapFile { name, author, notes, mode, waves, rules, .. } = file;
    let map = Map { name, author, notes, mode, spawns, waves, rules, ..Map::new(terrain) };
    map.validate().map_err(|error| match error {
        MapError::SpawnOffMap(index, _) => {
            let (width, height) = (map.terrain.width(), map.terrain.height());
            (Place::Spawn(index), format!("{error}: positions run from (0, 0) to ({}, {})", width - 1, height - 1))
        }
        MapError::ModeNotBuilt(_) => (Place::Mode, error.to_string()),
        _ => (Place::File, error.to_string()),
    })?;
    Ok(map)
}

fn spawn(entry: &SpawnEntry) -> Result<Spawn, String> {
    let (x, y) = entry.at;
    if [x, y].iter().any(|tiles| (tiles * 2.0).fract() != 0.0) {
        return Err(format!("the {} spawn at ({x}, {y}) must stand on a whole or half tile", entry.kind.name()));
    }
    let quarter = |tiles: f64| (tiles * 2.0).clamp(-1e9, 1e9) as i32;
    let spawn = Spawn::new(entry.kind, Point::new(quarter(x), quarter(y)));
    Ok(Spawn { facing: entry.facing.unwrap_or(spawn.facing), ..spawn })
}

fn terrain(rows: &[String], split: &[((f64, f64), String)]) -> Result<Terrain, Fault> {
    // The commonest length is the width, so that a short first row is blamed and not the second.
    let mut lengths = BTreeMap::new();
    for row in rows {
        *lengths.entry(row.chars().count()).or_insert(0) += 1;
    }
    let width = lengths.into_iter().max_by_key(|&(_, rows)| rows).map_or(0, |(length, _)| length);
    let mut terrain = Terrain::new(width, rows.len()).map_err(|error| (Place::Row(0), error.to_string()))?;

    let mut unsplit = BTreeMap::new();
    for (index, ((x, y), _)) in split.iter().enumerate() {
        let tile = (*x as usize, *y as usize);
        if (tile.0 as f64, tile.1 as f64) != (*x, *y) {
            return Err((
                Place::Split(index),
                format!("`split` lists ({x}, {y}), but its keys are whole numbers from 0"),
            ));
        }
        if unsplit.insert(tile, index).is_some() {
            return Err((Place::Split(index), format!("`split` lists ({x}, {y}) twice")));
        }
    }
    for (y, row) in rows.iter().enumerate() {
        let length = row.chars().count();
        if length != width {
            let how = if length < width { "short" } else { "long" };
            return Err((
                Place::Row(y),
                format!("this row is too {how}: it has {length} tiles, and the others have {width}"),
            ));
        }
        for (x, symbol) in row.chars().enumerate() {
            let area = Rect::new(x as i32, y as i32, 1, 1) * 2;
            if symbol != SPLIT {
                terrain.fill(area, tile(symbol).map_err(|why| (Place::Tile(x, y), why))?);
                continue;
            }
            let missing = || (Place::Tile(x, y), format!("the '{SPLIT}' at ({x}, {y}) has no entry in `split`"));
            let index = unsplit.remove(&(x, y)).ok_or_else(missing)?;
            let quarters = &split[index].1;
            if quarters.chars().count() != 4 {
                return Err((
                    Place::Split(index),
                    format!("the `split` entry for ({x}, {y}) needs four characters, one a quarter"),
                ));
            }
            for (quarter, symbol) in area.points().zip(quarters.chars()) {
                terrain.set(quarter, tile(symbol).map_err(|why| (Place::Split(index), why))?);
            }
        }
    }
    match unsplit.pop_first() {
        Some(((x, y), index)) => {
            Err((Place::Split(index), format!("`split` lists ({x}, {y}), but `tiles` has no '{SPLIT}' there")))
        }
        None => Ok(terrain),
    }
}

fn tile(symbol: char) -> Result<Tile, String> {
    Tile::from_symbol(symbol).ok_or_else(|| {
        let legend: Vec<_> =
            Tile::ALL.iter().map(|tile| format!("'{}' {}", tile.info().symbol, tile.info().name)).collect();
        format!("unknown character {symbol:?}: the tiles are {}", legend.join(", "))
    })
}

/// The byte offset of `place`. Only a file with a fault pays for this second reading.
fn locate(source: &str, place: &Place) -> Option<usize> {
    #[derive(Deserialize)]
    #[serde(rename = "Map")]
    struct Parts<'a> {
        #[serde(borrow, default)]
        mode: Option<&'a RawValue>,
        #[serde(borrow)]
        tiles: Vec<&'a RawValue>,
        #[serde(borrow, default)]
        split: Entries<&'a RawValue, &'a RawValue>,
        #[serde(borrow, default)]
        spawns: Vec<&'a RawValue>,
    }
    let parts: Parts = text::options().from_str(source).ok()?;
    let part = match *place {
        Place::File => return None,
        Place::Mode => parts.mode?,
        Place::Row(y) | Place::Tile(_, y) => *parts.tiles.get(y)?,
        Place::Split(index) => parts.split.0.get(index)?.0,
        Place::Spawn(index) => *parts.spawns.get(index)?,
    };
    let part = part.trim().get_ron();
    let start = part.as_ptr().addr().checked_sub(source.as_ptr().addr())?;
    // Every character before a bad one is a tile, and so one byte long.
    Some(start + if let Place::Tile(x, _) = place { part.find('"')? + 1 + x } else { 0 })
}
