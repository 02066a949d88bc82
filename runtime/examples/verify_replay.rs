//! Checks that a replay plays as it was recorded, as a high-score server would.
//!
//! `cargo run -p tankyard-runtime --example verify_replay -- match.tankreplay`

use std::process::ExitCode;
use tankyard_runtime::Replay;

fn verify() -> Result<String, Box<dyn std::error::Error>> {
    let game = Replay::open(std::env::args_os().nth(1).ok_or("give the path of a replay")?)?.verify()?;
    Ok(format!("{} at tick {}, hash {:016x}", game.outcome().name(), game.tick(), game.hash()))
}

fn main() -> ExitCode {
    let verdict = verify().map(|state| println!("{state}")).map_err(|error| eprintln!("{error}"));
    verdict.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
