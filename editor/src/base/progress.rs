//! How long work tells a progress bar where it is.

use std::sync::atomic::{AtomicUsize, Ordering};

/// Called from any thread with a stage's name, the steps of it that are done, and how many it has.
pub type Progress<'a> = &'a (dyn Fn(&'static str, usize, usize) + Sync);

/// For callers that show no progress.
pub const SILENT: Progress = &|_, _, _| {};

/// Counts the steps of one stage across threads.
pub struct Stage<'a> {
    progress: Progress<'a>,
    name: &'static str,
    done: AtomicUsize,
    total: usize,
}

impl<'a> Stage<'a> {
    pub fn start(progress: Progress<'a>, name: &'static str, total: usize) -> Self {
        progress(name, 0, total);
        Self { progress, name, done: AtomicUsize::new(0), total }
    }

    pub fn advance(&self, steps: usize) {
        (self.progress)(self.name, self.done.fetch_add(steps, Ordering::Relaxed) + steps, self.total);
    }
}
