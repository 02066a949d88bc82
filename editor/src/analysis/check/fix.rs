//! One-click repairs.

use super::tunnel::Tunnel;
use tankyard_runtime::{Facing, Map, Point, Spawn, Tile, Wave};

/// An edit that removes a problem from the map that it was found on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    /// A few words for a button and for the undo step.
    pub label: &'static str,
    edit: Edit,
}

/// Spawns are named by value, so a fix from an older check never touches the wrong one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Edit {
    Paint(Vec<Point>, Tile),
    Tunnel(Tunnel),
    AddSpawn(Spawn),
    MoveSpawn(Spawn, Point),
    TurnSpawn(Spawn, Facing),
    RemoveSpawns(Vec<Spawn>),
    SetWaves(Vec<Wave>),
    SetRule(&'static str, i64),
}

impl Fix {
    pub(super) fn new(label: &'static str, edit: Edit) -> Self {
        Self { label, edit }
    }

    pub fn apply(&self, map: &mut Map) {
        let find = |map: &Map, spawn: &Spawn| map.spawns.iter().rposition(|other| other == spawn);
        let on_map = |map: &Map, spawn: &Spawn| map.terrain.bounds().encloses(spawn.area());
        match &self.edit {
            Edit::Paint(quarters, tile) => {
                for &at in quarters {
                    map.terrain.set(at, *tile);
                }
            }
            Edit::Tunnel(tunnel) => tunnel.dig(map),
            Edit::AddSpawn(spawn) => {
                if on_map(map, spawn) && find(map, spawn).is_none() && map.spawns.len() < Map::MAX_SPAWNS {
                    for at in walls_under(map, spawn) {
                        map.terrain.set(at, Tile::Grass);
                    }
                    map.spawns.push(*spawn);
                }
            }
            Edit::MoveSpawn(spawn, to) => {
                let moved = Spawn { at: *to, ..*spawn };
                if let Some(index) = find(map, spawn).filter(|_| on_map(map, &moved)) {
                    map.spawns[index] = moved;
                }
            }
            Edit::TurnSpawn(spawn, facing) => {
                if let Some(index) = find(map, spawn) {
                    map.spawns[index].facing = *facing;
                }
            }
            Edit::RemoveSpawns(spawns) => {
                for spawn in spawns.iter().rev() {
                    if let Some(index) = find(map, spawn) {
                        map.spawns.remove(index);
                    }
                }
            }
            Edit::SetWaves(waves) => map.waves.clone_from(waves),
            Edit::SetRule(name, value) => map.rules.set(name, *value).expect("fixes set known rules, in range"),
        }
    }
}

/// The quarters under `spawn` that a tank cannot stand on.
pub(super) fn walls_under(map: &Map, spawn: &Spawn) -> Vec<Point> {
    spawn.area().points().filter(|&at| map.terrain.get(at).is_some_and(|tile| tile.info().blocks_tanks)).collect()
}
