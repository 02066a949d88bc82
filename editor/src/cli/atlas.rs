use super::output::{note, say};
use super::{bar, rebuild, replace};
use crate::graphics::atlas::{self, Settings};
use anyhow::Result;
use clap::value_parser;
use std::path::PathBuf;
use tankyard_runtime::FrameTable;

/// Pack a folder of pictures into a sprite atlas
#[derive(clap::Args)]
pub struct Args {
    /// A folder of PNG, JPEG, GIF, WebP, BMP or Aseprite files, read with all below it
    dir: PathBuf,
    /// The folder for atlas.png, its frame table and further pages
    #[arg(short, long, value_name = "OUTDIR")]
    output: PathBuf,
    /// Clear pixels between sprites
    #[arg(long, value_name = "N", default_value_t = Settings::default().padding, value_parser = margin())]
    padding: u32,
    /// How far each sprite's edge is repeated outwards
    #[arg(long, value_name = "N", default_value_t = Settings::default().extrude, value_parser = margin())]
    extrude: u32,
    /// The greatest width and height of a page
    #[arg(long, value_name = "N", default_value_t = Settings::default().max_size)]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(FrameTable::MAX_PAGE_SIDE)))]
    max_size: u32,
    /// Keep each sprite's clear margins
    #[arg(long)]
    no_trim: bool,
    /// Turn sprites where that saves room
    #[arg(long)]
    rotate: bool,
    /// Make each page's sides powers of two
    #[arg(long)]
    pot: bool,
    /// Spread colours into clear pixels, for engines that filter without premultiplied alpha
    #[arg(long)]
    bleed: bool,
    /// The kind of frame table
    #[arg(long, value_enum, default_value_t = Format::Json)]
    format: Format,
    /// How hard to try
    #[arg(long, value_enum, default_value_t = Effort::Fast)]
    effort: Effort,
    /// Pack again whenever a picture changes
    #[arg(long)]
    watch: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// TexturePacker's JSON hash, a file for each page, as PixiJS reads it
    Json,
    /// Phaser's multi-atlas, one file for all pages
    Phaser,
    /// The frame table of tankyard-runtime
    Ron,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Effort {
    /// Quick enough for every save
    Fast,
    /// Denser pages and smaller files, for a release
    Best,
}

fn margin() -> clap::builder::RangedI64ValueParser<u32> {
    value_parser!(u32).range(0..=i64::from(Settings::MAX_MARGIN))
}

impl Args {
    pub fn run(self) -> Result<()> {
        if self.watch {
            rebuild::on_change(|| vec![self.dir.clone()], atlas::is_input, || self.build())
        } else {
            self.build()
        }
    }

    fn build(&self) -> Result<()> {
        let Self { padding, extrude, max_size, no_trim, rotate, pot, bleed, format, effort, .. } = *self;
        let format = match format {
            Format::Json => atlas::Format::Json,
            Format::Phaser => atlas::Format::Phaser,
            Format::Ron => atlas::Format::Ron,
        };
        let effort = match effort {
            Effort::Fast => atlas::Effort::Fast,
            Effort::Best => atlas::Effort::Best,
        };
        let settings = Settings { padding, extrude, max_size, trim: !no_trim, rotate, pot, bleed, format, effort };
        let (atlas, output) = bar::with_bar(|progress| atlas::build(&self.dir, &self.output, &settings, progress))?;
        output.write(&replace::guard(), &self.output)?;
        for warning in &atlas.warnings {
            note("warning", warning);
        }
        let sizes: Vec<_> = atlas.table.pages.iter().map(|page| format!("{}x{}", page.size.0, page.size.1)).collect();
        say(format_args!(
            "wrote {}: {} frames ({} distinct) on {}, {:.1}% full, {} bytes of PNG",
            self.output.display(),
            atlas.table.frames.len(),
            atlas.distinct(),
            sizes.join(" + "),
            atlas.occupancy() * 100.0,
            output.png_bytes()
        ))
    }
}
