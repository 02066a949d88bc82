//! The command line. Each command has a file with its `Args` and a `run` that calls the library.
//!
//! Exit codes: 0 on success, 1 on bad input or failed checks, 2 on wrong usage.

mod art;
mod atlas;
mod balance;
mod bar;
mod check;
mod completions;
mod convert;
mod generate;
mod import;
mod info;
#[cfg(feature = "net")]
mod join;
mod new;
mod output;
mod pack;
mod publish;
mod rebuild;
mod render;
mod replace;
mod run;
#[cfg(feature = "net")]
mod serve;
mod unpack;
mod window;

use crate::base::os;
use clap::{Parser, Subcommand};
use std::process::ExitCode;

/// Paint tank maps, play them at once, and export level packs and sprite atlases.
#[derive(Parser)]
#[command(name = "tankyard", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    edit: window::EditArgs,
}

#[derive(Subcommand)]
enum Command {
    Edit(window::EditArgs),
    New(new::Args),
    Play(window::PlayArgs),
    Run(run::Args),
    Info(info::Args),
    Check(check::Args),
    Generate(generate::Args),
    Balance(balance::Args),
    Convert(convert::Args),
    Render(render::Args),
    Atlas(atlas::Args),
    Pack(pack::Args),
    Unpack(unpack::Args),
    Publish(publish::Args),
    Art(art::Args),
    Completions(completions::Args),
    #[cfg(feature = "net")]
    Serve(serve::Args),
    #[cfg(feature = "net")]
    Join(join::Args),
}

/// Runs the command in the process's arguments.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    if let Err(error) = os::disk::survive_file_size_limit() {
        return output::exit_code(Err(error.into()));
    }
    let result = match cli.command.unwrap_or(Command::Edit(cli.edit)) {
        Command::Edit(args) => args.run().inspect_err(output::alert),
        Command::Play(args) => args.run().inspect_err(output::alert),
        Command::New(args) => args.run(),
        Command::Run(args) => args.run(),
        Command::Info(args) => args.run(),
        Command::Check(args) => args.run(),
        Command::Generate(args) => args.run(),
        Command::Balance(args) => args.run(),
        Command::Convert(args) => args.run(),
        Command::Render(args) => args.run(),
        Command::Atlas(args) => args.run(),
        Command::Pack(args) => args.run(),
        Command::Unpack(args) => args.run(),
        Command::Publish(args) => args.run(),
        Command::Art(args) => args.run(),
        Command::Completions(args) => args.run(),
        #[cfg(feature = "net")]
        Command::Serve(args) => args.run(),
        #[cfg(feature = "net")]
        Command::Join(args) => args.run().inspect_err(output::alert),
    };
    output::exit_code(result)
}
