use super::import::{ImportArgs, warn};
use super::output::{note, say};
use crate::files::report::Report;
use anyhow::{Result, ensure};
use std::path::PathBuf;

/// Find what stops levels from playing well; exit 1 on any error
#[derive(clap::Args)]
pub struct Args {
    /// Maps in any format that can be imported, projects or packs
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// Print the problems as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    import: ImportArgs,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let mut report = Report::default();
        for path in &self.paths {
            for warning in report.add_path(path, &self.import.options()) {
                warn(path, &warning);
            }
        }
        if self.json {
            say(format_args!("{:#}", report.to_json()))?;
        } else {
            for finding in &report.findings {
                say(format_args!("{}: {finding}", finding.problem.severity.name()))?;
            }
        }
        verdict(&report)?;
        if self.json { Ok(()) } else { say(report.summary()) }
    }
}

/// Prints the problems to stderr, and fails if one is an error. It is for commands that check before they build.
pub fn gate(report: &Report) -> Result<()> {
    for finding in &report.findings {
        note(finding.problem.severity.name(), finding);
    }
    verdict(report)
}

fn verdict(report: &Report) -> Result<()> {
    ensure!(report.errors() == 0, "found {}", report.summary());
    Ok(())
}
