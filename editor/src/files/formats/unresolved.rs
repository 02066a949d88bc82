//! The maps of a file that is well formed, or the questions that only the user can answer about it.

use super::build::{self, Built};
use super::draft::{CellSize, Draft, Numbers};
use super::kind::Picture;
use super::{Cell, Legend, Meaning, Options, limits};
use crate::base::store;
use crate::base::words::counted;
use anyhow::{Context, Result};
use image::{Rgba, RgbaImage, imageops};
use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::path::Path;
use std::sync::Arc;
use tankyard_runtime::{Map, Rect, Tile};

/// What a file held.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Imported {
    /// Never empty. An LDtk project, or a script with several grids, gives more than one.
    pub maps: Vec<Map>,
    /// What was in the file and is not in the maps.
    pub warnings: Vec<String>,
}

/// An id that is in use and has no meaning.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct UnknownTile {
    /// Its key in a [`Legend`].
    pub id: String,
    /// What the file calls it, or where it first occurs. It may be empty.
    pub label: String,
    /// How many cells hold it.
    pub count: usize,
    picture: Option<Picture>,
}

/// The error of a file that needs a legend, a cell size or both. It keeps the parsed file, so
/// [`preview`](Self::preview) and [`resolve`](Self::resolve) touch no disk.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Unresolved {
    /// In natural order of their ids.
    pub unknown: Vec<UnknownTile>,
    /// Whether [`Options::cell`] must be set.
    pub needs_cell: bool,
    /// The options that were not enough.
    pub options: Options,
    drafts: Arc<[Draft]>,
}

/// The maps of `drafts`, or an [`Unresolved`].
pub(super) fn resolve(drafts: Arc<[Draft]>, options: &Options) -> Result<Imported> {
    let mut imported = Imported { maps: Vec::new(), warnings: Vec::new() };
    let (mut unknown, mut work) = (HashMap::new(), 0);
    for (index, draft) in drafts.iter().enumerate() {
        let level = || format!("level {}", index + 1);
        let built = build(draft, options, &mut work);
        let built = if drafts.len() > 1 { built.with_context(level)? } else { built? };

        for (kind, count) in built.unknown {
            let first = || UnknownTile {
                id: kind.id.clone(),
                label: kind.label.clone(),
                count: 0,
                picture: kind.picture.clone(),
            };
            unknown.entry(&kind.id).or_insert_with(first).count += count;
        }
        let prefix = if drafts.len() > 1 { level() + ": " } else { String::new() };
        imported.warnings.extend(built.warnings.into_iter().map(|warning| format!("{prefix}{warning}")));
        imported.maps.push(built.map);
    }
    let needs_cell = drafts.iter().any(|draft| draft.cell_with(options.cell).is_none());
    if unknown.is_empty() && !needs_cell {
        return Ok(imported);
    }
    let mut unknown: Vec<_> = unknown.into_values().collect();
    unknown.sort_by(|a, b| natord::compare(&a.id, &b.id).then_with(|| a.id.cmp(&b.id)));
    Err(Unresolved { unknown, needs_cell, options: options.clone(), drafts }.into())
}

fn build<'a>(draft: &'a Draft, options: &Options, work: &mut usize) -> Result<Built<'a>> {
    build::build(draft, &options.legend, draft.cell_with(options.cell).unwrap_or(Cell::Quarter), work)
}

impl Unresolved {
    /// Reads the same file with other options. The error may be another `Unresolved`.
    pub fn resolve(&self, options: &Options) -> Result<Imported> {
        resolve(self.drafts.clone(), options)
    }

    /// The first map as far as `options` explain it, and each cell that they do not: its area in
    /// quarters, and its id. Until the cell size is known, a cell is shown as a quarter.
    pub fn preview(&self, options: &Options) -> Result<(Map, Vec<(Rect, &str)>)> {
        let built = build(&self.drafts[0], options, &mut 0)?;
        Ok((built.map, built.unknown_areas.into_iter().map(|(area, kind)| (area, &*kind.id)).collect()))
    }

    /// Whether the file has numbers to which only [`Legend::own_numbers`] would give a meaning.
    pub fn takes_own_numbers(&self) -> bool {
        let legend = &self.options.legend;
        let mut kinds = self.drafts.iter().flat_map(|draft| &draft.kinds);
        kinds.any(|kind| kind.in_legend(legend).or(kind.meaning).is_none() && kind.own_meaning().is_some())
    }

    /// Whether [`Options::cell`] makes a difference to this file.
    pub fn takes_cell(&self) -> bool {
        self.drafts.iter().any(|draft| !matches!(draft.cell, CellSize::Stated(_)))
    }

    /// The picture of each unknown id that has one, by id. This opens the tilesets' PNG files, so keep the result.
    pub fn pictures(&self) -> BTreeMap<String, RgbaImage> {
        let mut files = HashMap::new();
        let pictures = self.unknown.iter().filter_map(|tile| {
            let picture = match tile.picture.as_ref()? {
                Picture::Colour(colour) => RgbaImage::from_pixel(1, 1, Rgba(*colour)),
                Picture::File(path, part) => {
                    let whole = files.entry(path).or_insert_with(|| open_picture(path)).as_ref()?;
                    let [x, y, width, height] = part.unwrap_or([0, 0, whole.width(), whole.height()]);
                    imageops::crop_imm(whole, x, y, width, height).to_image()
                }
            };
            (!picture.is_empty()).then(|| (tile.id.clone(), picture))
        });
        pictures.collect()
    }
}

fn open_picture(path: &Path) -> Option<RgbaImage> {
    let bytes = path.is_file().then(|| store::read(path, limits::FILE_BYTES).ok())??;
    crate::graphics::atlas::check_png(&bytes).ok()?;
    Some(image::load_from_memory(&bytes).ok()?.into_rgba8())
}

impl std::error::Error for Unresolved {}

/// How many ids a message names.
const MOST_SHOWN: usize = 256;

impl Unresolved {
    /// The option that gives each unknown id a `?` to fill in, apart from the numbers that `own_numbers` covers.
    fn legend_option(&self, own_numbers: bool) -> String {
        let mut given = self.options.legend.clone();
        given.own_numbers |= own_numbers;
        let open = self.unknown.iter().filter(|tile| !own_numbers || Legend::own_meaning(&tile.id).is_none());
        let entries = (!given.is_empty()).then(|| given.to_string()).into_iter();
        let entries: Vec<_> = entries.chain(open.map(|tile| format!("{}=?", tile.id))).take(MOST_SHOWN).collect();
        format!("--legend {:?}", entries.join(","))
    }

    fn advise(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let any = |test: &dyn Fn(&Draft) -> bool| self.drafts.iter().any(test);
        let asks_own_number = self.unknown.iter().any(|tile| Legend::own_meaning(&tile.id).is_some());
        let is_grid = any(&|draft| draft.numbers != Numbers::Foreign);
        if any(&|draft| draft.numbers == Numbers::FromZero) {
            writeln!(f, "The grid holds both -1 and 0, as Tiled's CSV export does: -1 is empty, and 0 is a tile.")?;
        } else if asks_own_number && is_grid {
            writeln!(f, "A legend that names one number must name them all, apart from the empty 0 or -1.")?;
        }
        // Naming an unknown number would otherwise take the meaning from those that have one now.
        let keeps_own = !asks_own_number && is_grid && self.takes_own_numbers();
        write!(f, "Add {} with each ? replaced by one of: {}", self.legend_option(keeps_own), Meaning::choices())?;

        let own: Vec<_> = Tile::ALL.iter().map(|&tile| format!("{}={}", tile as u8, tile.info().name)).collect();
        if keeps_own {
            write!(f, "\n`{}` stands for {}", Legend::OWN, own.join(","))?;
        } else if asks_own_number && is_grid {
            write!(f, "\nIf the numbers are Tankyard's own ({}), add {}", own.join(","), self.legend_option(true))?;
        }
        Ok(())
    }
}

impl fmt::Display for Unresolved {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.needs_cell {
            match self.drafts[0].cell {
                CellSize::Units(step) => {
                    write!(f, "its rectangles lie on a grid of {step}, which may be tiles or quarters")
                }
                _ => f.write_str("26x26 cells may be 26x26 tiles, or the quarters of 13x13"),
            }?;
            f.write_str(": add --cell tile or --cell quarter")?;
        }
        if self.unknown.is_empty() {
            return Ok(());
        }
        let also = if self.needs_cell { "\nIt also has " } else { "" };
        writeln!(f, "{also}{} of unknown meaning:", counted(self.unknown.len(), "tile"))?;
        for UnknownTile { id, label, count, .. } in self.unknown.iter().take(MOST_SHOWN) {
            let label = if label.is_empty() { String::new() } else { format!(", {label}") };
            writeln!(f, "  {id}: {}{label}", counted(*count, "cell"))?;
        }
        if self.unknown.len() > MOST_SHOWN {
            writeln!(f, "  and {} more", self.unknown.len() - MOST_SHOWN)?;
        }
        self.advise(f)
    }
}
