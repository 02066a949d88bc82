//! The options of every command that reads a map.

use super::output::note;
use crate::files::formats::{self, Cell, Imported, Legend, Options};
use anyhow::{Context, Result};
use clap::builder::PossibleValue;
use std::path::Path;
use tankyard_runtime::Map;

#[derive(clap::Args, Default)]
#[command(about = None, long_about = None)]
pub struct ImportArgs {
    /// What an imported file's ids mean, such as "1=brick,2=steel"; "tankyard" stands for Tankyard's own numbers
    #[arg(long, value_name = "ID=MEANING,...", allow_hyphen_values = true)]
    legend: Option<Legend>,
    /// What one cell of an imported grid is, where the file does not say
    #[arg(long)]
    cell: Option<Cell>,
}

impl clap::ValueEnum for Cell {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let help = match self {
            Self::Tile => "A whole tile",
            Self::Quarter => "A quarter of a tile",
        };
        Some(PossibleValue::new(self.name()).help(help))
    }
}

impl ImportArgs {
    pub fn options(&self) -> Options {
        Options { legend: self.legend.clone().unwrap_or_default(), cell: self.cell }
    }

    /// Reads a map file of any format, and prints its warnings.
    pub fn read(&self, path: &Path) -> Result<Imported> {
        let imported = formats::read(path, &self.options())?;
        for warning in &imported.warnings {
            warn(path, warning);
        }
        Ok(imported)
    }

    /// The map of `path` with the number `level`, from 1. Without a number it is the first, with a
    /// warning if there are more.
    pub fn read_level(&self, path: &Path, level: Option<usize>) -> Result<Map> {
        let maps = self.read(path)?.maps;
        let count = maps.len();
        if level.is_none() && count > 1 {
            let more = "choose another with --level, or get them all with `tankyard convert FILE FOLDER --to ron`";
            warn(path, &format!("this is the first of its {count} levels; {more}"));
        }
        let level = level.unwrap_or(1);
        let map = maps.into_iter().nth(level.wrapping_sub(1));
        map.with_context(|| format!("{} has no level {level}: its levels are 1 to {count}", path.display()))
    }
}

pub fn warn(path: &Path, warning: &str) {
    note("warning", format_args!("{}: {warning}", path.display()));
}
