//! Turns a recovery copy back into a workspace.
//!
//! The workspace is first built as it was when the copy was written. An ordinary [`Workspace::sync`] then finds what
//! has happened on disk since, just as it would have in an editor that had kept running.

use super::stored::Stored;
use crate::analysis::starter;
use crate::base::store;
use crate::edit::document::{Content, Document, Snapshot};
use crate::edit::workspace::open::open_manifest;
use crate::edit::workspace::{Home, Workspace};
use crate::files::project::{Manifest, Project};
use crate::files::surroundings::Skin;
use anyhow::{Result, anyhow};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

const LABEL: &str = "Recover unsaved work";

type Levels = BTreeMap<String, Document<Snapshot>>;

impl Stored {
    pub fn workspace(&self) -> Result<Workspace> {
        let mut workspace = match &self.home {
            Home::Project(folder) if folder.is_dir() => {
                Workspace::new(self.home.clone(), self.project_in(folder)?, self.documents(true)?)
            }
            Home::Map(path) if store::folder_of(path).is_dir() => self.lone_map(path)?,
            _ => self.untitled()?,
        };
        workspace.origin.clone_from(&self.origin);
        if workspace.is_plain_folder() {
            // Otherwise the removed levels would be taken for maps that were added since.
            workspace.set_aside.extend(self.removed.iter().cloned());
        }
        workspace.open_level(workspace.files().iter().position(|file| *file == self.current).unwrap_or(0));
        workspace.sync();
        Ok(workspace)
    }

    /// The stored levels. Away from their files, each is the only copy of itself.
    fn documents(&self, with_files: bool) -> Result<Levels> {
        let mut levels = Levels::new();
        for entry in &self.levels {
            let level = Snapshot::parse(&entry.text).map_err(|error| anyhow!("{}:{error}", entry.file))?;
            levels.insert(entry.file.clone(), Document::recovered(level, entry.base.as_deref().filter(|_| with_files)));
        }
        Ok(levels)
    }

    /// `None` also for a list with a name that `pack.ron` cannot hold, which must not keep the levels from coming back.
    fn manifest(&self) -> Option<Arc<Manifest>> {
        Content::parse(&self.project.as_ref()?.text).ok()
    }

    fn project_in(&self, folder: &Path) -> Result<Document<Arc<Manifest>>> {
        let of_folder = || anyhow::Ok(Document::pristine(Arc::new(Project::of_plain_folder(folder)?.manifest)));
        let Some(manifest) = self.manifest() else { return open_manifest(folder).or_else(|_| of_folder()) };
        match self.project.as_ref().and_then(|entry| entry.base.as_deref()) {
            Some(seen) => Ok(Document::recovered(manifest, Some(seen))),
            None => {
                let mut project = of_folder()?;
                project.history.edit(LABEL, |present| *present = manifest);
                Ok(project)
            }
        }
    }

    fn lone_map(&self, path: &Path) -> Result<Workspace> {
        let mut levels = self.documents(true)?;
        let open = || Document::open_or_broken(path, || Snapshot::new(starter::blank()));
        let own = levels.remove(&store::file_name(path)).unwrap_or_else(open);
        let (mut workspace, _) = Workspace::of_lone_map(path.to_owned(), own);
        workspace.levels.extend(levels);
        if let Some(manifest) = self.manifest() {
            workspace.edit_project(LABEL, |present| *present = Arc::unwrap_or_clone(manifest));
        }
        Ok(workspace)
    }

    /// The work's place is gone, or it never had one. It has only the levels that the copy holds.
    fn untitled(&self) -> Result<Workspace> {
        let (levels, mut manifest) = (self.documents(false)?, self.manifest().unwrap_or_default());
        let list = &mut Arc::make_mut(&mut manifest).levels;
        list.retain(|file| levels.contains_key(file));
        if list.is_empty() {
            list.extend(self.levels.iter().map(|entry| entry.file.clone()));
        }
        let project = if self.is_project { Document::unsaved(manifest) } else { Document::pristine(manifest) };
        let skin = self.origin.as_deref().and_then(|path| Skin::of_file(path).ok());
        Ok(Workspace { inherited_skin: skin.unwrap_or_default(), ..Workspace::new(Home::Untitled, project, levels) })
    }
}
