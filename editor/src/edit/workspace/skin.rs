//! Gives a project its own art.

use super::{Home, Workspace};
use crate::base::progress::{Progress, Stage};
use crate::base::store;
use crate::files::project::{Manifest, Project};
use crate::files::surroundings::Skin;
use crate::graphics::art::Art;
use crate::graphics::atlas;
use anyhow::{Context, Result};
use std::path::{Component, Path, PathBuf};

impl Workspace {
    /// Where a project that is on disk keeps its skin, or would keep a new one.
    pub fn skin_folder(&self) -> Option<PathBuf> {
        let Home::Project(project) = &self.home else { return None };
        Some(if let Skin::Folder(folder) = self.skin() { folder } else { project.join(Project::ART) })
    }

    /// Makes the pictures in `folder` the skin, as one step.
    pub fn use_skin(&mut self, folder: &Path) -> Result<()> {
        let real = |path: &Path| path.canonicalize().with_context(|| format!("cannot read {}", path.display()));
        let art = manifest_path(match &self.home {
            Home::Project(project) => relative_path(&real(folder)?, &real(project)?),
            _ => std::path::absolute(folder)?,
        })?;
        self.edit_project("Change skin", |manifest| manifest.art = Some(art));
        Ok(())
    }

    /// The `art` field and the pictures that a project saved into `folder` needs, to look as this work does.
    /// Art inside the present project is copied, so that the new project does not depend on the old one.
    pub(super) fn skin_for(&self, folder: &Path) -> Result<(Option<String>, store::Files)> {
        let art = match self.skin() {
            Skin::Builtin => return Ok((None, Vec::new())),
            skin @ Skin::Pack(_) => {
                let files = skin.load()?.skin_files(Project::ART)?;
                return Ok(((!files.is_empty()).then(|| Project::ART.to_owned()), files));
            }
            Skin::Folder(art) => resolved(&art),
        };
        let home = if let Home::Project(home) = &self.home { Some(resolved(home)) } else { None };
        let Some(inside) = home.and_then(|home| art.strip_prefix(home).ok()).filter(|_| art.is_dir()) else {
            return Ok((Some(manifest_path(relative_path(&art, &resolved(folder)))?), Vec::new()));
        };
        let copy = |(key, path): (String, PathBuf)| {
            let bytes = std::fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
            Ok((manifest_path(inside.join(key))?, bytes))
        };
        let files = atlas::pictures(&art)?.into_iter().map(copy).collect::<Result<_>>()?;
        Ok((Some(manifest_path(inside.to_owned())?), files))
    }
}

/// `path` without links or `..`, as far as it exists.
fn resolved(path: &Path) -> PathBuf {
    let real =
        |above: &Path| Some(above.canonicalize().ok()?.join(path.strip_prefix(above).ok()?).components().collect());
    path.ancestors().find_map(real).unwrap_or_else(|| path.to_owned())
}

/// `path` as `pack.ron` holds it.
fn manifest_path(path: PathBuf) -> Result<String> {
    let text = path.to_str().with_context(|| format!("the name of {} is not UTF-8", path.display()))?;
    Ok(if text.is_empty() { ".".to_owned() } else { text.replace(std::path::MAIN_SEPARATOR, "/") })
}

/// `target` as a path relative to `start`, so that the two folders can be moved together. If they share only the root,
/// the path stays absolute.
fn relative_path(target: &Path, start: &Path) -> PathBuf {
    let mut above = start.ancestors().enumerate().filter(|(_, folder)| folder.parent().is_some());
    match above.find_map(|(ups, folder)| Some((ups, target.strip_prefix(folder).ok()?))) {
        Some((ups, rest)) => std::iter::repeat_n(Component::ParentDir, ups).chain(rest.components()).collect(),
        None => target.to_owned(),
    }
}

/// Whether `path` is a folder of pictures, and not one of levels.
pub fn is_skin(path: &Path) -> bool {
    let holds_pictures = |entry: std::fs::DirEntry| atlas::is_input(&entry.path());
    path.read_dir().is_ok_and(|entries| entries.flatten().any(holds_pictures))
        && !path.join(Manifest::FILE).exists()
        && Project::open(path).is_ok_and(|project| project.manifest.levels.is_empty())
}

/// Adds to the skin in `folder` the default pictures of the sprites that it has not repainted, and
/// gives how many files that is. No file is replaced.
pub fn complete_skin(folder: &Path, progress: Progress) -> Result<usize> {
    let stage = Stage::start(progress, "writing pictures", 2);
    let present = Art::load(folder.exists().then_some(folder))?;
    let mut files = Art::builtin().files(|sprite| !present.is_skinned(sprite))?;
    files.retain(|(name, _)| folder.join(name).symlink_metadata().is_err());
    stage.advance(1);
    progress.go_on()?;
    store::write_new(folder, &files)?;
    Ok(files.len())
}
