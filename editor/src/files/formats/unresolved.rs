//! A file that is well formed, but whose meaning only the user can tell.

use super::draft::{CellSize, Draft, Picture};
use super::{Cell, Imported, Meaning, Options, limits, resolve};
use crate::base::store;
use crate::base::words::counted;
use anyhow::{Context, Result};
use image::{Rgba, RgbaImage, imageops};
use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::path::Path;
use std::sync::Arc;
use tankyard_runtime::{Map, Rect};

/// An id that is in use and has no meaning.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct UnknownTile {
    /// Its key in a [`Legend`](super::Legend).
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
    let mut unknown = HashMap::new();
    for (index, draft) in drafts.iter().enumerate() {
        let level = || format!("level {}", index + 1);
        let built = build(draft, options);
        let built = if drafts.len() > 1 { built.with_context(level)? } else { built? };

        for (kind, count) in draft.kinds.iter().zip(built.unknown_counts).filter(|&(_, count)| count > 0) {
            let (id, label, picture) = (kind.id.clone(), kind.label.clone(), kind.picture.clone());
            unknown.entry(&kind.id).or_insert(UnknownTile { id, label, count: 0, picture }).count += count;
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

fn build(draft: &Draft, options: &Options) -> Result<resolve::Built> {
    resolve::build(draft, &options.legend, draft.cell_with(options.cell).unwrap_or(Cell::Quarter))
}

impl Unresolved {
    /// Reads the same file with other options. The error may be another `Unresolved`.
    pub fn resolve(&self, options: &Options) -> Result<Imported> {
        resolve(self.drafts.clone(), options)
    }

    /// The first map as far as `options` explain it, and each cell that they do not: its area in
    /// quarters, and its id. Until the cell size is known, a cell is shown as a quarter.
    pub fn preview(&self, options: &Options) -> Result<(Map, Vec<(Rect, &str)>)> {
        let draft = &self.drafts[0];
        let built = build(draft, options)?;
        Ok((built.map, built.unknown.into_iter().map(|(area, kind)| (area, &*draft.kinds[kind].id)).collect()))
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

impl fmt::Display for Unresolved {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const MOST_SHOWN: usize = 256;
        if self.needs_cell {
            f.write_str("26x26 cells may be 26x26 tiles, or the quarters of 13x13: add --cell tile or --cell quarter")?;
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
        let given = (!self.options.legend.is_empty()).then(|| self.options.legend.to_string());
        let entries = given.into_iter().chain(self.unknown.iter().map(|tile| format!("{}=?", tile.id)));
        let legend = entries.take(MOST_SHOWN).collect::<Vec<_>>().join(",");
        write!(f, "Add --legend {legend:?} with each ? replaced by one of: {}", Meaning::choices())
    }
}
