//! Times every feature through every interface, at its usual size and at larger ones, and prints one table.
//! `cargo bench --bench table -- [WORD]` keeps the rows that hold WORD. Each run draws new inputs, unless
//! `SEED` is set. Tiled and fastpack are timed too, where they are installed.

mod commands;
mod inputs;
mod library;
mod network;
mod rows;
mod window;

use inputs::Inputs;
use rows::Table;

fn main() {
    let fresh = || std::time::UNIX_EPOCH.elapsed().unwrap().as_secs() % 100_000;
    let seed = std::env::var("SEED").map_or_else(|_| fresh(), |seed| seed.parse().expect("SEED is a number"));
    let word = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    println!("Seed {seed}. Times are medians in milliseconds.\n");
    let (inputs, table) = (Inputs::new(seed), Table::start(word));
    window::time(&table.of("Window"), &inputs);
    commands::time(&table.of("Command"), &inputs);
    library::time(&table.of("Library"), &inputs);
    network::time(&table.of("Network"), &inputs);
}
