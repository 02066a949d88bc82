//! Writes the work as it stands, saved or not, for a game or for another editor.

use super::Workspace;
use super::save::map_for;
use crate::base::progress::{Progress, Stage};
use crate::base::replaced::Guard;
use crate::base::store;
use crate::base::words::size_text;
use crate::files::export::{self, Plan};
use crate::files::formats::{self, Cell};
use crate::files::project::Manifest;
use crate::files::publish;
use crate::graphics::atlas::{self, Atlas, Output};
use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use tankyard_runtime::{Map, Pack};

/// An export, with all that it takes to repeat it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Target {
    Pack(PathBuf),
    /// A game for browsers, as the page or the zip that the path's extension asks for.
    Game(PathBuf),
    /// The level in the file `level`, in the format that `path` names.
    Map {
        path: PathBuf,
        level: String,
        quarters: bool,
    },
    /// The sprites alone, into a folder.
    Atlas(PathBuf, atlas::Settings),
    /// The terrain as a Tiled tileset, into a folder.
    Tileset(PathBuf),
}

impl Target {
    pub fn path(&self) -> &Path {
        match self {
            Self::Pack(path)
            | Self::Game(path)
            | Self::Map { path, .. }
            | Self::Atlas(path, _)
            | Self::Tileset(path) => path,
        }
    }
}

/// Writes an export on any thread, and gives a line that says what it wrote.
pub type Writer = Box<dyn FnOnce(Progress) -> Result<String> + Send>;

/// The pack that `planner` plans, unless it has errors or the work has been cancelled meanwhile.
fn checked_pack(planner: impl FnOnce() -> Result<Plan>, progress: Progress) -> Result<Pack> {
    let stage = Stage::start(progress, "checking and packing", 2);
    let pack = planner()?.into_pack()?;
    stage.advance(1);
    progress.go_on()?;
    Ok(pack)
}

impl Workspace {
    /// Works out, on any thread, what a pack of the work as it is now would hold and what blocks it.
    pub fn planner(&self) -> Result<impl FnOnce() -> Result<Plan> + Send + use<>> {
        let (manifest, mut levels, skin) = (self.manifest().clone(), self.all_levels()?, self.skin());
        let is_project = self.is_project();
        Ok(move || {
            let art = skin.load()?;
            Ok(match levels.pop_if(|_| !is_project) {
                Some(level) => Plan::of_lone_map(Path::new(&level.file), level.map, manifest.rules.clone(), &art),
                None => Plan::new(&manifest, levels, &art),
            })
        })
    }

    /// The writer of `target`, holding the work as it is now.
    pub fn writer(&self, guard: &Guard, target: Target) -> Result<Writer> {
        let (skin, guard) = (self.skin(), guard.remembering());
        Ok(match target {
            Target::Pack(path) => {
                let (planner, is_origin) = (self.planner()?, self.was_imported_from(&path));
                Box::new(move |progress| {
                    let pack = checked_pack(planner, progress)?;
                    // The pack that was opened is not a result: it may be the only copy of its levels.
                    if is_origin && !guard.is_free_or_own(&path) {
                        guard.keep(&path)?;
                    }
                    let bytes = export::write_pack(&guard, &path, &pack)?;
                    Ok(format!("Exported {} ({})", path.display(), size_text(bytes)))
                })
            }
            Target::Game(path) => {
                let planner = self.planner()?;
                Box::new(move |progress| {
                    let pack = checked_pack(planner, progress)?;
                    let bytes = publish::write_game(&guard, &path, &pack)?;
                    Ok(format!("Published {} ({})", path.display(), size_text(bytes)))
                })
            }
            Target::Map { path, level, quarters } => {
                let map = self.map_to_export(&level, &path)?;
                Box::new(move |_| {
                    let draws_tiles = formats::Format::of_path(&path)
                        .is_some_and(|format| matches!(format, formats::Format::Tmx | formats::Format::Tmj));
                    let art = draws_tiles.then(|| skin.load()).transpose()?;
                    let lost = formats::write(&guard, &path, &map, quarters.then_some(Cell::Quarter), art.as_deref())?;
                    let lost = if lost.is_empty() { String::new() } else { format!("; left out {}", lost.join("; ")) };
                    Ok(format!("Exported {}{lost}", path.display()))
                })
            }
            Target::Atlas(folder, settings) => Box::new(move |progress| {
                let output = Output::new(&Atlas::pack(&skin.load()?.sprites(), &settings, progress)?, progress);
                progress.go_on()?;
                output.write(&guard, &folder)?;
                Ok(format!("Exported the atlas to {} ({} of PNG)", folder.display(), size_text(output.png_bytes())))
            }),
            Target::Tileset(folder) => Box::new(move |_| {
                let tileset = export::write_tileset(&guard, &folder, &*skin.load()?, Cell::Tile)?;
                Ok(format!("Exported {}", tileset.display()))
            }),
        })
    }

    /// The name, without extension, to suggest for exporting the open level into `folder`. In no format is it that of
    /// the imported file, or of any other that an export did not write.
    pub fn map_export_name(&self, guard: &Guard, folder: &Path) -> String {
        let plain = if self.is_project() { store::stem(self.current_file().as_ref()) } else { self.suggestion().1 };
        // The work's own `.ron` file does not count against its name; an export over it is refused.
        let foreign = || formats::Format::writable().filter(|&format| format != formats::Format::Ron);
        let is_free = |name: &String| {
            foreign().all(|format| guard.is_free_or_own(&folder.join(format!("{name}.{}", format.extension()))))
        };
        let numbered = (2..).map(|number| format!("{plain}-export-{number}"));
        let mut names = [plain.clone(), format!("{plain}-export")].into_iter().chain(numbered);
        names.find(is_free).expect("numbers do not run out")
    }

    fn was_imported_from(&self, path: &Path) -> bool {
        self.origin.as_deref().is_some_and(|origin| formats::is_same_file(origin, path))
    }

    fn map_to_export(&self, level: &str, path: &Path) -> Result<Map> {
        if self.was_imported_from(path) {
            bail!("{} is the file that this work was imported from; export under another name", path.display());
        }
        let own_files = self.files().iter().map(String::as_str).chain([Manifest::FILE]);
        let real = path.canonicalize().ok();
        if real.is_some() && own_files.filter_map(|file| self.path_of(file)).any(|own| own.canonicalize().ok() == real)
        {
            bail!("{} is a file of the open work; export under another name", path.display());
        }
        // A lone map may have been saved under another name since.
        let found = self.documents().find(|(file, _)| *file == level || !self.is_project());
        let (_, document) = found.with_context(|| format!("{level} is no longer a level of this project"))?;
        match document.broken() {
            Some(why) => bail!("{why}"),
            None => map_for(path, Map::clone(document.present().map()), self.project_rules()),
        }
    }
}
