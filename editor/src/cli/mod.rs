//! The command line. Each command has a file with its `Args` and a `run` that calls the library.
//!
//! Exit codes: 0 on success, 1 on bad input or failed checks, 2 on wrong usage.

mod check;
mod convert;
mod import;
mod info;
mod new;
mod output;

use clap::{Parser, Subcommand};
use std::process::ExitCode;

/// Paint tank maps, play them at once, and export level packs and sprite atlases.
#[derive(Parser)]
#[command(name = "tankyard", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    New(new::Args),
    Info(info::Args),
    Check(check::Args),
    Convert(convert::Args),
}

/// Runs the command in the process's arguments.
pub fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::New(args) => args.run(),
        Command::Info(args) => args.run(),
        Command::Check(args) => args.run(),
        Command::Convert(args) => args.run(),
    };
    output::exit_code(result)
}
