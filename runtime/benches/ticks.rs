//! Ticks a second on one core: `cargo bench -p tankyard-runtime`.
//!
//! Only ticks of a match in progress are counted. The runs take turns, and each gives its best round.

use std::hint::black_box;
use std::time::{Duration, Instant};
use tankyard_runtime::*;

const ROUNDS: usize = 7;
const ROUND: Duration = Duration::from_millis(200);
/// Long enough for the enemies to roam, hunt the player and make for the base.
const MATCH_TICKS: u32 = 6000;

fn starter() -> Map {
    Map::from_ron(include_str!("../../maps/examples/starter.ron")).expect("the starter map is valid")
}

/// The starter map, `copies` times each way, with `tanks` on the field from the start to the end.
fn crowded(copies: i32, tanks: i32) -> Game {
    let tile = starter();
    let side = tile.terrain.bounds().w;
    let mut map = Map::new(Terrain::new(16 * copies as usize, 16 * copies as usize).expect("at most 256x256"));
    for quarter in map.terrain.bounds().points() {
        map.terrain.set(quarter, tile.terrain.get(quarter - quarter.cell(side) * side).unwrap_or(Tile::Grass));
    }
    let middle = Point::new(copies / 2, copies / 2);
    for copy in Rect::new(0, 0, copies, copies).points() {
        let spawns = tile.spawns.iter().filter(|spawn| copy == middle || spawn.kind == SpawnKind::Enemy);
        map.spawns.extend(spawns.map(|&spawn| Spawn { at: spawn.at + copy * side, ..spawn }));
    }
    map.waves = EnemyKind::ALL.iter().cycle().take(1000).map(|&tank| Wave { tank, count: 1 }).collect();
    let mut setup = Setup::new(map);
    let rules = &mut setup.rules;
    (rules.max_enemies, rules.spawn_interval, rules.sparkle_time) = (tanks - 1, 1, 0);
    (rules.lives, rules.respawn_delay, rules.first_carrier) = (99, 0, 0);
    let mut game = Game::new(&setup);
    while tanks_of(&game) < tanks as usize {
        game.step(&[]);
    }
    game
}

fn tanks_of(game: &Game) -> usize {
    game.world().map_or(0, |world| world.tanks().count())
}

/// Turns every half second or so, and holds fire.
fn script(seed: u64) -> impl FnMut(&Game) -> Input {
    let (mut random, mut held) = (Random::new(seed, 9), Input::IDLE);
    move |game| {
        if game.tick().is_multiple_of(32) {
            held = Input::drive(random.pick(&Facing::ALL));
        }
        held | Input::FIRE
    }
}

fn bot(seed: u64) -> impl FnMut(&Game) -> Input {
    let mut bot = Bot::new(0, Skill::Expert, seed);
    move |game| bot.input(game)
}

/// Ticks a second, and the mean number of tanks.
type Round = (f64, f64);

fn round<P: FnMut(&Game) -> Input>(start: impl Fn(u64) -> Game, player: fn(u64) -> P) -> Round {
    let (mut ticks, mut time, mut tanks, mut samples) = (0u32, Duration::ZERO, 0, 0u32);
    for seed in 0.. {
        let (mut game, mut player) = (start(seed), player(seed));
        let (first, began) = (game.tick(), Instant::now());
        while !game.is_over() && game.tick() < MATCH_TICKS {
            let input = player(&game);
            black_box(game.step(&[input]));
            if game.tick().is_multiple_of(256) {
                (tanks, samples) = (tanks + tanks_of(&game), samples + 1);
            }
        }
        (ticks, time) = (ticks + game.tick() - first, time + began.elapsed());
        if time >= ROUND {
            break;
        }
    }
    (f64::from(ticks) / time.as_secs_f64(), tanks as f64 / f64::from(samples))
}

fn main() {
    let (small, large) = (crowded(1, 5), crowded(16, 200));
    let plain = |seed| {
        let mut setup = Setup::new(starter());
        setup.seed = seed;
        Game::new(&setup)
    };
    let runs: [(&str, &dyn Fn() -> Round); 5] = [
        ("16x16, script, four enemies", &|| round(|_| small.clone(), script)),
        ("16x16, expert bot, four enemies", &|| round(|_| small.clone(), bot)),
        ("starter map as it is, expert bot", &|| round(plain, bot)),
        ("256x256, script, 200 tanks", &|| round(|_| large.clone(), script)),
        ("256x256, expert bot, 200 tanks", &|| round(|_| large.clone(), bot)),
    ];
    let mut best = [(0.0, 0.0); 5];
    for _ in 0..ROUNDS {
        for (best, (_, run)) in best.iter_mut().zip(runs) {
            *best = std::cmp::max_by(*best, run(), |a, b| a.0.total_cmp(&b.0));
        }
    }
    println!("{:34}{:>12}{:>12}{:>16}", "", "ticks/s", "mean tanks", "cost of a tick");
    for ((name, _), (rate, tanks)) in runs.iter().zip(best) {
        println!("{name:34}{rate:12.0}{tanks:12.1}{:15.1}x", best[0].0 / rate);
    }
}
