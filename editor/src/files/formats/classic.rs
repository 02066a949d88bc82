//! What the classic tank games' 13x13 levels have in common.

use tankyard_runtime::{EnemyKind, Map, Mode, Point, Spawn, SpawnKind, Wave};

/// The side of their maps, in quarters.
pub const SIDE: usize = 26;

/// Adds what the classic games' level files leave out, for each kind that `map` has none of.
pub fn imply(map: &mut Map) {
    const SPAWNS: [(SpawnKind, &[(i32, i32)]); 3] = [
        (SpawnKind::Player, &[(4, 12), (8, 12)]),
        (SpawnKind::Enemy, &[(0, 0), (6, 0), (12, 0)]),
        (SpawnKind::Base, &[(6, 12)]),
    ];
    if map.mode != Mode::Defend {
        return;
    }
    for (kind, tiles) in SPAWNS {
        if map.spawns_of(kind).next().is_none() {
            map.spawns.extend(tiles.iter().map(|&(x, y)| Spawn::new(kind, Point::new(x, y) * 2)));
        }
    }
    // One order, whichever kinds the file stated.
    map.spawns.sort_by_key(|spawn| spawn.kind as u8);
    if map.waves.is_empty() {
        map.waves.push(Wave { tank: EnemyKind::Basic, count: 20 });
    }
}
