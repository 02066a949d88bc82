//! Keeps a copy of unsaved work on disk, and finds the copies that a crashed editor left.
//!
//! Each editor holds an operating-system lock on its own copy. The lock ends with the process, so a
//! copy that can be locked is one whose editor is gone.

use super::{Home, Workspace};
use crate::document::{Bytes, Content, Document, Snapshot};
use crate::project::Manifest;
use crate::{formats, store};
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc;
use std::thread::JoinHandle;
use std::time::{Duration, Instant, SystemTime};
use tankyard_runtime::text::{self, Versioned};

/// The longest that a change waits to be written, however busy the designer is.
const DELAY: Duration = Duration::from_millis(500);
const MAX_BYTES: usize = 1 << 30;

/// The stored form. Each file is in its ordinary format, with the bytes on disk that it was made from.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Recovery", deny_unknown_fields)]
struct Stored {
    format: u32,
    title: String,
    home: Home,
    current: String,
    outline: Option<Entry>,
    levels: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    file: String,
    text: String,
    base: Option<String>,
}

impl Versioned for Stored {
    const NAME: &'static str = "Recovery";
    const FORMAT: u32 = 1;
    fn format(&self) -> u32 {
        self.format
    }
}

/// What is unsaved, as shared snapshots: cheap to take and compare in every frame.
#[derive(Clone, PartialEq)]
struct Unsaved {
    title: String,
    home: Home,
    current: String,
    outline: Option<(Arc<Manifest>, Option<Bytes>)>,
    levels: Vec<(String, Arc<tankyard_runtime::Map>, Option<Bytes>)>,
}

impl Unsaved {
    fn of(workspace: &Workspace) -> Option<Self> {
        if !workspace.is_dirty() {
            return None;
        }
        let kept = workspace.documents().filter(|(file, level)| level.is_dirty() || workspace.path_of(file).is_none());
        let outline = &workspace.outline;
        Some(Self {
            title: workspace.title(),
            home: workspace.home.clone(),
            current: workspace.current.clone(),
            outline: (outline.is_dirty() || workspace.home == Home::Untitled)
                .then(|| (outline.present().clone(), outline.seen().cloned())),
            levels: kept
                .map(|(file, level)| (file.to_owned(), level.present().map().clone(), level.seen().cloned()))
                .collect(),
        })
    }

    fn text(self) -> Result<String> {
        let entry = |file, text, base: Option<Bytes>| Entry {
            file,
            text,
            base: base.map(|bytes| String::from_utf8_lossy(&bytes).into_owned()),
        };
        // A path that is not Unicode cannot be stored; the work then comes back untitled.
        let home = Some(self.home).filter(|home| home.path().is_some_and(|path| path.to_str().is_some()));
        let stored = Stored {
            format: Stored::FORMAT,
            title: self.title,
            home: home.unwrap_or(Home::Untitled),
            current: self.current,
            outline: self.outline.map(|(manifest, base)| entry(Manifest::FILE.to_owned(), manifest.to_ron(), base)),
            levels: self.levels.into_iter().map(|(file, map, base)| entry(file, map.to_ron(), base)).collect(),
        };
        Ok(ron::to_string(&stored)?)
    }
}

/// One copy's file, with the lock that says whose it is.
struct Slot {
    file: PathBuf,
    _lock: File,
}

impl Slot {
    fn claim(file: PathBuf) -> Result<Self> {
        let lock = File::options().create(true).append(true).open(file.with_extension("lock"))?;
        lock.try_lock()?;
        Ok(Self { file, _lock: lock })
    }

    fn create(folder: &Path) -> Result<Self> {
        store::create_folder(folder)?;
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        Self::claim(folder.join(format!("{now}-{}.ron", std::process::id())))
            .with_context(|| format!("cannot write in {}", folder.display()))
    }

    fn remove(self) {
        // At worst, work that was saved or thrown away is offered once more.
        let _ = std::fs::remove_file(&self.file);
        let _ = std::fs::remove_file(self.file.with_extension("lock"));
    }
}

struct Update {
    unsaved: Option<Unsaved>,
    /// Copies that this state was restored from, to remove once it is safely written.
    replaces: Vec<Slot>,
}

/// Writes this editor's copy on a thread of its own. Dropping it writes what is still waiting.
pub struct Autosave {
    last: Option<Unsaved>,
    updates: Option<mpsc::Sender<Update>>,
    writer: Option<JoinHandle<()>>,
}

impl Autosave {
    /// `failed` is told whenever a copy cannot be written.
    pub fn new(folder: PathBuf, failed: impl Fn(anyhow::Error) + Send + 'static) -> Self {
        let (updates, inbox) = mpsc::channel::<Update>();
        let writer = std::thread::spawn(move || {
            let mut slot = None;
            while let Ok(mut update) = inbox.recv() {
                let due = Instant::now() + DELAY;
                while update.unsaved.is_some() && Instant::now() < due {
                    match inbox.recv_timeout(due.saturating_duration_since(Instant::now())) {
                        Ok(later) => {
                            update.unsaved = later.unsaved;
                            update.replaces.extend(later.replaces);
                        }
                        Err(_) => break,
                    }
                }
                match write(&folder, &mut slot, update.unsaved) {
                    Ok(()) => update.replaces.into_iter().for_each(Slot::remove),
                    Err(error) => failed(error.context("Unsaved work is not protected against a crash")),
                }
            }
        });
        Self { last: None, updates: Some(updates), writer: Some(writer) }
    }

    /// Brings the copy up to date with `workspace`, or removes it if nothing is unsaved.
    pub fn update(&mut self, workspace: &Workspace) {
        self.send(Unsaved::of(workspace), Vec::new());
    }

    /// Removes the copy, because the designer chose to throw the work away.
    pub fn discard(&mut self) {
        self.send(None, Vec::new());
    }

    /// Opens the work in `orphan`, whose file goes once this editor has its own copy.
    pub fn restore(&mut self, orphan: Orphan) -> Result<Workspace> {
        let workspace = orphan.workspace()?;
        self.send(Unsaved::of(&workspace), vec![orphan.slot]);
        Ok(workspace)
    }

    fn send(&mut self, unsaved: Option<Unsaved>, replaces: Vec<Slot>) {
        if unsaved != self.last || !replaces.is_empty() {
            self.last = unsaved.clone();
            // The writer outlives every sender unless it panicked, which has been reported.
            if let Some(updates) = &self.updates {
                let _ = updates.send(Update { unsaved, replaces });
            }
        }
    }
}

impl Drop for Autosave {
    fn drop(&mut self) {
        self.updates = None;
        let _ = self.writer.take().map(JoinHandle::join);
    }
}

fn write(folder: &Path, slot: &mut Option<Slot>, unsaved: Option<Unsaved>) -> Result<()> {
    let Some(unsaved) = unsaved else {
        slot.take().into_iter().for_each(Slot::remove);
        return Ok(());
    };
    let claimed = slot.take().map_or_else(|| Slot::create(folder), Ok)?;
    store::write(&slot.insert(claimed).file, unsaved.text()?.as_bytes())
}

/// Unsaved work whose editor is gone. While this value lives, no other editor offers it.
pub struct Orphan {
    slot: Slot,
    stored: Stored,
}

impl Orphan {
    /// Those in `folder`, newest first, and an error for each that cannot be read. Such files stay.
    pub fn find(folder: &Path) -> Vec<Result<Self>> {
        let files = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let mut files: Vec<_> = files.filter(|file| store::has_extension(file, "ron")).collect();
        files.sort();
        let read = |slot: Slot| {
            let stored = store::parse(&slot.file, &store::read(&slot.file, MAX_BYTES)?, |source| text::parse(source))?;
            Ok(Self { slot, stored })
        };
        files
            .into_iter()
            .rev()
            .filter_map(|file| Slot::claim(file).ok())
            .filter(|slot| slot.file.exists())
            .map(read)
            .collect()
    }

    pub fn title(&self) -> &str {
        &self.stored.title
    }

    pub fn home(&self) -> &Home {
        &self.stored.home
    }

    /// The files of the unsaved levels.
    pub fn levels(&self) -> impl Iterator<Item = &str> {
        self.stored.levels.iter().map(|level| level.file.as_str())
    }

    pub fn discard(self) {
        self.slot.remove();
    }

    fn workspace(&self) -> Result<Workspace> {
        let stored = &self.stored;
        let opened = stored.home.path().and_then(|path| Workspace::open(path, &formats::Options::default()).ok());
        let levels =
            stored.levels.iter().map(|entry| Ok((entry, Snapshot::parse(&entry.text)?))).collect::<Result<Vec<_>>>()?;
        let outline = stored
            .outline
            .as_ref()
            .map(|entry| anyhow::Ok((entry, Arc::<Manifest>::parse(&entry.text)?)))
            .transpose()?;

        let Some((mut workspace, _)) = opened else {
            // Its place is gone, or it never had one: it is untitled work, with the levels that were kept.
            let mut manifest = outline.map(|(_, manifest)| Arc::unwrap_or_clone(manifest)).unwrap_or_default();
            manifest.levels = levels.iter().map(|(entry, _)| entry.file.clone()).collect();
            let levels =
                levels.into_iter().map(|(entry, level)| (entry.file.clone(), Document::unsaved(level))).collect();
            let mut workspace = Workspace::new(Home::Untitled, Document::pristine(Arc::new(manifest)), levels);
            workspace.open_level(stored.levels.iter().position(|entry| entry.file == stored.current).unwrap_or(0));
            return Ok(workspace);
        };
        if let Some((entry, manifest)) = outline {
            workspace.outline.recover(manifest, entry.base.as_deref());
        }
        for (entry, level) in levels {
            let on_disk = workspace.path_of(&entry.file).filter(|path| path.exists());
            let open = || {
                on_disk.map_or_else(
                    || Document::unsaved(level.clone()),
                    |path| Document::open_or_broken(&path, || level.clone()),
                )
            };
            let document = workspace.levels.entry(entry.file.clone()).insert_entry(open()).into_mut();
            document.recover(level, entry.base.as_deref());
            if !workspace.files().contains(&entry.file) {
                workspace.edit_outline("Recover level", |manifest| manifest.levels.push(entry.file.clone()));
            }
        }
        workspace.current = stored.current.clone();
        workspace.settle();
        Ok(workspace)
    }
}
