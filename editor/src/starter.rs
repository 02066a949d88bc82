//! The maps that a designer starts from.

use tankyard_runtime::{EnemyKind, Map, Terrain, Wave};

/// A small finished level that uses every tile.
pub fn map() -> Map {
    Map::from_ron(include_str!("../../maps/examples/starter.ron")).expect("the starter map is valid")
}

/// Open grass, 16x16, with a wave waiting for the first enemy spawn.
pub fn blank() -> Map {
    let mut map = Map::new(Terrain::new(16, 16).expect("16x16 is in range"));
    map.waves = vec![Wave { tank: EnemyKind::Basic, count: 12 }];
    map
}
