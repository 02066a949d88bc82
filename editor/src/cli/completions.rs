use super::output::say;
use anyhow::Result;
use clap::CommandFactory;

/// Print the script that teaches a shell to complete these commands
#[derive(clap::Args)]
pub struct Args {
    shell: clap_complete::Shell,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut super::Cli::command(), "tankyard", &mut script);
        say(String::from_utf8(script)?)
    }
}
