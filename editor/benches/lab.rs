//! How soon the timeline and the lab answer: `cargo bench --no-default-features --bench lab`.

use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};
use tankyard::lab::{Bots, Checks, Orders, Wake};
use tankyard::playtest::Timeline;
use tankyard::starter;
use tankyard::workspace::Workspace;
use tankyard_runtime::{Bot, EnemyKind, Inputs, Map, Point, Random, Setup, Skill, SpawnKind, Terrain, Tile, Wave};

const TEN_MINUTES: u32 = 36_000;

/// The starter map repeated up to `side` tiles.
fn tiled(side: usize) -> Map {
    let (starter, mut map) = (starter::map(), starter::map());
    map.terrain = Terrain::new(side, side).unwrap();
    for at in map.terrain.bounds().points() {
        map.terrain.set(at, starter.terrain.get(at - at.cell(32) * 32).unwrap());
    }
    map
}

fn report(what: &str, mut times: Vec<Duration>) {
    times.sort();
    let [median, worst] = [times.len() / 2, times.len() - 1].map(|index| times[index].as_secs_f64() * 1000.0);
    println!("{what:<44} median {median:7.2} ms   worst {worst:7.2} ms");
}

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

/// Seeks at random in a bot's fight that cannot end within ten minutes.
fn seeks(mut map: Map) -> Vec<Duration> {
    map.spawns.retain(|spawn| spawn.kind != SpawnKind::Base);
    map.waves = vec![Wave { tank: EnemyKind::Basic, count: 1000 }];
    map.rules.set("lives", 99).unwrap();
    let (mut timeline, mut bot) = (Timeline::new(Setup::new(map)), Bot::new(0, Skill::Expert, 0));
    for _ in 0..TEN_MINUTES {
        let mut inputs = Inputs::default();
        inputs[0] = bot.input(timeline.game());
        timeline.play(&inputs, Vec::new(), None);
    }
    assert_eq!(timeline.replay().ticks(), TEN_MINUTES);
    let mut random = Random::new(0, 0);
    let mut seek = |tick| {
        // The best of three, so that the worst figure is the worst tick's and not the machine's.
        let tries = (0..3).map(|_| (timeline.seek(0), timed(|| timeline.seek(tick))).1);
        tries.min().unwrap()
    };
    (0..100).map(|_| seek(random.below(TEN_MINUTES as i32) as u32)).collect()
}

/// The time from each of some edits to the first rating of its result, as the window would get it.
fn first_estimates() -> Vec<Duration> {
    let (sender, woken) = mpsc::channel();
    let wake: Wake = Arc::new(move || _ = sender.send(()));
    let (mut workspace, mut checks, mut bots) =
        (Workspace::untitled(starter::map()), Checks::default(), Bots::default());
    let (clock, orders) = (Instant::now(), Orders { matches: Some(600), curve: false });
    let edit = |x| {
        workspace.edit("Paint", |level| level.map_mut().terrain.set(Point::new(x, 3), Tile::Ice));
        timed(|| {
            loop {
                checks.follow(&workspace, false, &wake);
                let wait = bots.follow(&workspace, &checks, orders, clock.elapsed(), &wake).unwrap();
                if bots.rating(&workspace).is_some_and(|(_, fresh)| fresh) {
                    break;
                }
                _ = woken.recv_timeout(wait.unwrap_or(Duration::from_secs(10)));
            }
        })
    };
    // The first waits for the start-up to pass.
    (0..11).map(edit).collect::<Vec<_>>().split_off(1)
}

fn main() {
    for side in [16, 64, 256] {
        report(&format!("seek in a ten-minute run, {side}x{side}"), seeks(tiled(side)));
    }
    report("first estimate after an edit, 16x16", first_estimates());
}
