//! The maps that a designer starts from.

use tankyard_runtime::{EnemyKind, Map, Mode, SpawnKind, Terrain, Wave};

/// A small finished level that uses every tile.
pub fn map() -> Map {
    Map::from_ron(include_str!("../../../maps/examples/starter.ron")).expect("the starter map is valid")
}

/// Open grass, 16x16, with a wave waiting for the first enemy spawn.
pub fn blank() -> Map {
    let mut map = Map::new(Terrain::new(16, 16).expect("16x16 is in range"));
    map.waves = vec![Wave { tank: EnemyKind::Basic, count: 12 }];
    map
}

/// Gives `map` another mode. The wave that waits on a [`blank`] map is only for `Defend`, and comes and goes with it.
pub fn set_mode(map: &mut Map, mode: Mode) {
    let waiting = |mode: Mode| if mode.is_contest() { Vec::new() } else { blank().waves };
    if map.waves == waiting(map.mode) && map.spawns_of(SpawnKind::Enemy).next().is_none() {
        map.waves = waiting(mode);
    }
    map.mode = mode;
}

#[test]
fn only_a_wave_that_nobody_chose_follows_the_mode() {
    let (mut fresh, mut finished) = (blank(), map());
    for map in [&mut fresh, &mut finished] {
        set_mode(map, Mode::Snake);
    }
    assert_eq!((fresh.waves.len(), finished.waves), (0, map().waves));
    set_mode(&mut fresh, Mode::Defend);
    assert_eq!(fresh, blank());
}
