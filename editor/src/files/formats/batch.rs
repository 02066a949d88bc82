//! Converts many maps at once.

use super::linked::Projects;
use super::read::{is_native, read_one_of_many};
use super::{Cell, Format, Options, export};
use crate::base::replaced::Guard;
use crate::base::store::{folder_of, stem};
use crate::files::project::Manifest;
use crate::files::surroundings::Route;
use crate::graphics::art::Art;
use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// Where and how to write a set of maps.
pub struct Batch<'a> {
    pub folder: &'a Path,
    pub format: Format,
    /// As for [`write`](super::write).
    pub cell: Option<Cell>,
    pub options: &'a Options,
    pub guard: &'a Guard,
}

/// What became of one input file.
#[derive(Debug)]
pub struct Converted {
    /// A file for each of its maps, with what that file leaves out.
    pub written: Vec<(PathBuf, Vec<String>)>,
    pub warnings: Vec<String>,
}

/// The format of `output`, unless no map can be written in it or it would replace the imported `input`.
pub fn check_target(input: &Path, output: &Path) -> Result<Format> {
    ensure!(
        is_native(input) || !is_same_file(input, output),
        "cannot write {}: it is the file that is being read",
        output.display()
    );
    export::writable_format(output)
}

impl Batch<'_> {
    /// Converts the file `input`, or every map in the folder `input`, in parallel. One that fails
    /// does not stop the others. The results are in natural order.
    pub fn convert(&self, input: &Path) -> Result<Vec<(PathBuf, Result<Converted>)>> {
        let files = if input.is_dir() { self.maps_in(input)? } else { vec![input.to_owned()] };
        ensure!(!files.is_empty(), "{} holds no maps", input.display());
        let mut stems = HashMap::new();
        for file in &files {
            *stems.entry(stem(file).to_lowercase()).or_insert(0) += 1;
        }
        // `a.tmx` and `a.csv` keep their extensions, so that neither replaces the other.
        let name = |file: &Path| match stems[&stem(file).to_lowercase()] {
            1 => stem(file),
            _ => file.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        };
        let owners: HashMap<_, _> = files.iter().map(|file| (self.target(&name(file)), file.as_path())).collect();

        let skin = export::skin_for(&files[0], self.format)?;
        let route = Route::between(folder_of(&files[0]), self.folder)?;
        // Most of the time is spent waiting for the disk to flush, so more threads than cores pay.
        let threads = (4 * rayon::current_num_threads()).min(files.len());
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
        let projects = Projects::default();
        let convert = |file: &Path| self.convert_file(file, &name(file), &owners, &route, skin.as_deref(), &projects);
        let results: Vec<_> = pool.install(|| files.par_iter().with_max_len(1).map(|file| convert(file)).collect());
        Ok(files.into_iter().zip(results).collect())
    }

    fn target(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}.{}", self.format.extension()))
    }

    fn convert_file(
        &self,
        file: &Path,
        name: &str,
        owners: &HashMap<PathBuf, &Path>,
        route: &Route,
        skin: Option<&Art>,
        projects: &Projects,
    ) -> Result<Converted> {
        let imported = read_one_of_many(file, self.options, projects)?;
        let targets: Vec<_> = match imported.maps.len() {
            1 => vec![self.target(name)],
            count => (1..=count).map(|level| self.target(&format!("{name}-{level}"))).collect(),
        };
        for target in &targets {
            check_target(file, target)?;
            if let Some(other) = owners.get(target).filter(|&&owner| owner != file) {
                bail!("{}: {} is also where {} goes", file.display(), target.display(), other.display());
            }
        }
        let write = |(path, map): (PathBuf, _)| {
            let left_out = export::write(self.guard, &path, &route.carry(map, file, &path)?, self.cell, skin)?;
            Ok((path, left_out))
        };
        let written = targets.into_iter().zip(imported.maps).map(write).collect::<Result<_>>()?;
        Ok(Converted { written, warnings: imported.warnings })
    }

    /// The files of `folder` that may be maps: those of a known extension, or of none as the classic levels have.
    fn maps_in(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        const PAPERS: [&str; 6] = ["readme", "license", "licence", "copying", "changelog", "makefile"];
        let in_place = is_same_file(folder, self.folder);
        let mut files = Vec::new();
        for entry in folder.read_dir().with_context(|| format!("cannot read {}", folder.display()))? {
            let path = entry?.path();
            let stem = stem(&path).to_lowercase();
            let is_map = match Format::of_path(&path) {
                // Most pictures are tilesets, and one that is a map needs a legend of colours.
                Some(Format::Picture) => self.options.legend.has_colours(),
                // In place, these are the results of an earlier run.
                Some(format) => !(in_place && format == self.format),
                None => path.extension().is_none(),
            };
            let is_other = stem.starts_with('.') || PAPERS.contains(&&*stem) || path.ends_with(Manifest::FILE);
            if is_map && !is_other && !path.is_dir() {
                files.push(path);
            }
        }
        files.sort_by(|a, b| natord::compare(&a.to_string_lossy(), &b.to_string_lossy()).then_with(|| a.cmp(b)));
        Ok(files)
    }
}

/// Whether both paths exist and lead to one place.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    b.canonicalize().is_ok_and(|b| a.canonicalize().is_ok_and(|a| a == b))
}
