//! Writes this editor's recovery copy.

use super::stored::Unsaved;
use super::{Recovered, Slot};
use crate::base::store;
use crate::edit::workspace::Workspace;
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

/// The longest that a change waits to be written, however busy the designer is.
const DELAY: Duration = Duration::from_millis(500);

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
                    Ok(()) => {
                        for replaced in update.replaces {
                            replaced.remove();
                        }
                    }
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

    /// Gives the recovered workspace. Its old copy goes once this editor has written its own.
    pub fn take_over(&mut self, Recovered { slot, workspace }: Recovered) -> Workspace {
        self.send(Unsaved::of(&workspace), vec![slot]);
        workspace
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
        if let Some(slot) = slot.take() {
            slot.remove();
        }
        return Ok(());
    };
    let claimed = slot.take().map_or_else(|| Slot::create(folder), Ok)?;
    store::write(&slot.insert(claimed).file, unsaved.text()?.as_bytes())
}
