//! Keeps a copy of unsaved work on disk, and finds the copies that a crashed editor left.
//!
//! Each editor holds an operating-system lock on its own copy. The lock ends with the process, so a
//! copy that can be locked is one whose editor is gone.

mod autosave;
mod orphan;
mod restore;
mod stored;

pub use autosave::Autosave;
pub use orphan::{Orphan, Recovered};

use crate::base::store;
use anyhow::{Context, Result};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// One copy's file, with the lock that says whose it is.
struct Slot {
    file: PathBuf,
    lock: File,
}

impl Slot {
    fn claim(file: PathBuf) -> Result<Self> {
        let lock = File::options().create(true).append(true).open(file.with_extension("lock"))?;
        lock.try_lock()?;
        Ok(Self { file, lock })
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

impl Drop for Slot {
    /// Closing the file is not enough: a process that is being started at this moment shares the lock until it runs.
    fn drop(&mut self) {
        let _ = self.lock.unlock();
    }
}
