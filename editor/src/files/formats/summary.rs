//! What `tankyard info` says about a map, as JSON or for people.

use super::{Cell, rows};
use serde::Serialize;
use std::collections::BTreeMap;
use std::fmt;
use tankyard_runtime::{Map, Terrain};

/// A map with plain field types and names in lower case.
#[derive(Serialize)]
pub struct Summary<'a> {
    name: &'a str,
    author: &'a str,
    notes: &'a str,
    width: usize,
    height: usize,
    mode: &'static str,
    quarters: Vec<String>,
    spawns: Vec<SpawnSummary>,
    waves: Vec<WaveSummary>,
    rules: BTreeMap<&'static str, i32>,
    #[serde(skip)]
    terrain: &'a Terrain,
}

#[derive(Serialize)]
struct SpawnSummary {
    kind: &'static str,
    x: serde_json::Value,
    y: serde_json::Value,
    facing: &'static str,
}

#[derive(Serialize)]
struct WaveSummary {
    tank: &'static str,
    count: u16,
}

impl<'a> Summary<'a> {
    pub fn of(map: &'a Map) -> Self {
        let Map { name, author, notes, terrain, .. } = map;
        let tiles =
            |quarters: i32| if quarters % 2 == 0 { (quarters / 2).into() } else { (f64::from(quarters) / 2.0).into() };
        let spawns = map.spawns.iter().map(|spawn| SpawnSummary {
            kind: spawn.kind.name(),
            x: tiles(spawn.at.x),
            y: tiles(spawn.at.y),
            facing: spawn.facing.name(),
        });
        Self {
            name,
            author,
            notes,
            width: terrain.width(),
            height: terrain.height(),
            mode: map.mode.name(),
            quarters: rows::symbol_rows(terrain, Cell::Quarter, ""),
            spawns: spawns.collect(),
            waves: map.waves.iter().map(|wave| WaveSummary { tank: wave.tank.name(), count: wave.count }).collect(),
            rules: map.rules.iter().collect(),
            terrain,
        }
    }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let waves: Vec<_> = self.waves.iter().map(|wave| format!("{} {}", wave.count, wave.tank)).collect();
        let rules: Vec<_> = self.rules.iter().map(|(name, value)| format!("{name} {value}")).collect();
        let size = format!("{}x{} tiles", self.width, self.height);
        let (waves, rules) = (waves.join(", "), rules.join(", "));
        let fields = [
            ("name", self.name),
            ("author", self.author),
            ("notes", self.notes),
            ("size", &size),
            ("mode", self.mode),
            ("waves", &waves),
            ("rules", &rules),
        ];
        for (label, value) in fields.into_iter().filter(|(_, value)| !value.is_empty()) {
            writeln!(f, "{label:<7} {value}")?;
        }
        for SpawnSummary { kind, x, y, facing } in &self.spawns {
            writeln!(f, "{kind:<7} ({x}, {y}) facing {facing}")?;
        }
        // A character is about twice as tall as it is wide, so spaces keep the map square.
        let cell = rows::finest_cell(self.terrain);
        let rows = rows::symbol_rows(self.terrain, cell, " ");
        write!(f, "\nOne character a {}:\n{}", cell.name(), rows.join("\n"))
    }
}
