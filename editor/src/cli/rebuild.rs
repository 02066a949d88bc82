//! `--watch`: builds again after each change, until the process is stopped.

use super::output::note;
use crate::base::watch::Watcher;
use anyhow::Result;
use std::path::{Path, PathBuf};

/// Runs `build` now, and again whenever a file that `matters` changes at or below `sources`. Those
/// are asked for anew each time, since a change can add to them. A failed build is only reported.
pub fn on_change(
    sources: impl Fn() -> Vec<PathBuf>,
    matters: impl Fn(&Path) -> bool,
    build: impl Fn() -> Result<()>,
) -> Result<()> {
    let (sender, changes) = std::sync::mpsc::channel();
    let mut watching: Option<(Vec<PathBuf>, Watcher)> = None;
    loop {
        let paths = sources();
        if watching.as_ref().is_none_or(|(old, _)| *old != paths) {
            let sender = sender.clone();
            watching = Some((paths.clone(), Watcher::new(paths, move |changed| drop(sender.send(changed)))?));
        }
        if let Err(error) = build() {
            note("error", format_args!("{error:#}"));
        }
        note("watching", "for changes; Ctrl+C stops");
        while !changes.recv()?.iter().any(|path| matters(path)) {}
        // The next build covers the changes that are already waiting.
        while changes.try_recv().is_ok() {}
    }
}
