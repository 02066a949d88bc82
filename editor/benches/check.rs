//! `cargo bench --no-default-features --bench check`

use criterion::{Criterion, criterion_group, criterion_main};
use std::time::Duration;
use tankyard::check::{check, firing_lanes, routes};
use tankyard_runtime::{Level, Map, Overrides, Rect, Terrain, Tile};

/// `map` repeated up to `side` tiles, with its spawns spread out to match.
fn tiled(map: &Map, side: usize) -> Map {
    let mut large = map.clone();
    large.terrain = Terrain::new(side, side).unwrap();
    for at in large.terrain.bounds().points() {
        large.terrain.set(at, map.terrain.get(at - at.cell(32) * 32).unwrap());
    }
    for spawn in &mut large.spawns {
        spawn.at = spawn.at + spawn.at.cell(16) * (2 * side as i32 - 32);
    }
    large
}

/// The worst case: each seat is shut in a quarter of its own, so that every seat's shots are traced.
fn walled(mut map: Map) -> Map {
    let side = map.terrain.bounds().w;
    map.terrain.fill(Rect::new(side / 2 - 1, 0, 2, side), Tile::Steel);
    map.terrain.fill(Rect::new(0, side / 2 - 1, side, 2), Tile::Steel);
    map
}

fn checks(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("check");
    group.sample_size(10).warm_up_time(Duration::from_millis(100)).measurement_time(Duration::from_millis(600));
    let arena = Map::from_ron(include_str!("../../maps/arenas/crossfire.ron")).unwrap();
    for side in [16, 64, 256] {
        let (starter, arena) = (tiled(&tankyard::starter::map(), side), tiled(&arena, side));
        group.bench_function(format!("overlays/{side}"), |b| b.iter(|| (routes(&starter), firing_lanes(&starter))));
        for (name, map) in [("starter", starter), ("arena", arena.clone()), ("walled arena", walled(arena))] {
            let level = Level::new("", map, &Overrides::default());
            group.bench_function(format!("{name}/{side}"), |b| b.iter(|| check(&level)));
        }
    }
}

criterion_group!(benches, checks);
criterion_main!(benches);
