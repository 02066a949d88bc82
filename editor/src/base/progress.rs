//! How long work says where it is, and learns that it should stop.

use std::sync::atomic::{AtomicUsize, Ordering};

/// Whoever waits for long work. Its methods are called from any thread.
pub trait Observer: Sync {
    /// `done` of the `total` steps of the stage called `stage` are done.
    fn report(&self, stage: &'static str, done: usize, total: usize);

    fn is_cancelled(&self) -> bool {
        false
    }

    /// Fails once the work is cancelled. Work calls it between steps, and just before it writes.
    fn go_on(&self) -> Result<(), Cancelled> {
        (!self.is_cancelled()).ok_or(Cancelled)
    }
}

impl<F: Fn(&'static str, usize, usize) + Sync> Observer for F {
    fn report(&self, stage: &'static str, done: usize, total: usize) {
        self(stage, done, total);
    }
}

pub type Progress<'a> = &'a dyn Observer;

/// For callers that show no progress and never cancel.
pub const SILENT: Progress = &|_, _, _| {};

#[derive(Debug, thiserror::Error)]
#[error("cancelled")]
pub struct Cancelled;

/// Counts the steps of one stage across threads.
pub struct Stage<'a> {
    progress: Progress<'a>,
    name: &'static str,
    done: AtomicUsize,
    total: usize,
}

impl<'a> Stage<'a> {
    pub fn start(progress: Progress<'a>, name: &'static str, total: usize) -> Self {
        progress.report(name, 0, total);
        Self { progress, name, done: AtomicUsize::new(0), total }
    }

    pub fn advance(&self, steps: usize) {
        self.progress.report(self.name, self.done.fetch_add(steps, Ordering::Relaxed) + steps, self.total);
    }
}
