use super::import::{ImportArgs, warn};
use super::output::{Usage, note, say};
use super::replace;
use crate::files::formats::{self, Batch, Cell, Format};
use crate::files::surroundings;
use crate::graphics::art::Art;
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};
use tankyard_runtime::Map;

/// Convert a map, or a folder of maps, to another format
#[derive(clap::Args)]
pub struct Args {
    /// A map in any format that can be imported, or a folder of them
    input: PathBuf,
    /// The file to write, whose extension chooses the format; with --to, a folder
    output: PathBuf,
    /// Write a file for each map into the folder OUTPUT: ron, tmx, tmj, csv, tsv, json, js or txt
    #[arg(long, value_name = "EXT", value_parser = format)]
    to: Option<Format>,
    /// Which level of a file that has several, from 1
    #[arg(long, value_name = "N", conflicts_with = "to")]
    level: Option<usize>,
    /// Write a cell for each quarter, so that a grid keeps split tiles
    #[arg(long)]
    quarters: bool,
    #[command(flatten)]
    import: ImportArgs,
}

fn format(extension: &str) -> Result<Format, String> {
    let found =
        Format::writable().find(|format| format.extension().eq_ignore_ascii_case(extension.trim_start_matches('.')));
    found.ok_or_else(|| {
        format!("choose from {}", Format::writable().map(Format::extension).collect::<Vec<_>>().join(", "))
    })
}

/// Writes `map` in the format of `path`, makes its folder, and warns of what that format leaves out.
pub fn write_map(path: &Path, map: &Map, cell: Option<Cell>, skin: Option<&Art>) -> Result<()> {
    warn_of_losses(path, &formats::write(&replace::guard(), path, map, cell, skin)?);
    Ok(())
}

fn warn_of_losses(path: &Path, left_out: &[String]) {
    for lost in left_out {
        warn(path, &format!("left out {lost}"));
    }
}

impl Args {
    pub fn run(self) -> Result<()> {
        let cell = self.quarters.then_some(Cell::Quarter);
        let Some(format) = self.to else {
            ensure!(
                !self.input.is_dir(),
                Usage("to convert a folder, name the format with --to, such as --to ron".into())
            );
            let skin = formats::skin_for(&self.input, formats::check_target(&self.input, &self.output)?)?;
            let map = surroundings::carry(self.import.read_level(&self.input, self.level)?, &self.input, &self.output)?;
            write_map(&self.output, &map, cell, skin.as_deref())?;
            return say(format_args!("wrote {}", self.output.display()));
        };

        let batch =
            Batch { folder: &self.output, format, cell, options: &self.import.options(), guard: &replace::guard() };
        let results = batch.convert(&self.input)?;
        for (input, result) in &results {
            match result {
                Ok(converted) => {
                    for warning in &converted.warnings {
                        warn(input, warning);
                    }
                    for (path, left_out) in &converted.written {
                        warn_of_losses(path, left_out);
                        say(format_args!("wrote {}", path.display()))?;
                    }
                }
                Err(error) => note("error", format_args!("{error:#}")),
            }
        }
        let failed = results.iter().filter(|(_, result)| result.is_err()).count();
        ensure!(failed == 0, "{failed} of {} files could not be converted", results.len());
        Ok(())
    }
}
