//! Ticks a second of each example map: `cargo bench -p tankyard-runtime --features arcade --bench arcade`.
//!
//! Expert bots play whole matches, and their inputs are then played again to time the game alone.

use std::hint::black_box;
use std::time::Instant;
use tankyard_runtime::*;

const MATCHES: u64 = 8;
const ROUNDS: usize = 5;
const MAPS: [&str; 6] = ["cycles-duel", "cycles-rink", "snake-orchard", "snake-pit", "space-belt", "space-station"];

fn bot_match(setup: &Setup) -> Vec<Inputs> {
    let (mut game, mut played) = (Game::new(setup), Vec::new());
    let mut bots: [_; MAX_SEATS] = std::array::from_fn(|seat| Bot::new(seat, Skill::Expert, setup.seed));
    while !game.is_over() && game.tick() < Bot::MATCH_TICKS {
        let inputs = bots.each_mut().map(|bot| bot.input(&game));
        game.step(&inputs);
        played.push(inputs);
    }
    played
}

fn best_seconds(work: impl Fn()) -> f64 {
    let round = |_| {
        let began = Instant::now();
        work();
        began.elapsed().as_secs_f64()
    };
    (0..ROUNDS).map(round).fold(f64::INFINITY, f64::min)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("{:16}{:>6}{:>12}{:>12}", "", "seats", "ticks/s", "with bots");
    for name in MAPS {
        let text = std::fs::read_to_string(format!("{}/../maps/arcade/{name}.ron", env!("CARGO_MANIFEST_DIR")))?;
        let mut setups = vec![Setup::new(Map::from_ron(&text)?); MATCHES as usize];
        for (setup, seed) in setups.iter_mut().zip(0..) {
            setup.seed = seed;
        }
        let played: Vec<_> = setups.iter().map(bot_match).collect();
        let ticks = played.iter().map(Vec::len).sum::<usize>() as f64;
        let alone = best_seconds(|| {
            for (setup, inputs) in setups.iter().zip(&played) {
                let mut game = Game::new(setup);
                for inputs in inputs {
                    black_box(game.step(inputs));
                }
            }
        });
        let with_bots = best_seconds(|| {
            for setup in &setups {
                black_box(bot_match(setup));
            }
        });
        println!("{name:16}{:6}{:12.0}{:12.0}", setups[0].seats, ticks / alone, ticks / with_bots);
    }
    Ok(())
}
