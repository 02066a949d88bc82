//! Tells when files change on disk. It sleeps until the system reports something, and never polls.

use anyhow::{Context, Result};
use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// A save is several events; it is over after this much quiet.
const QUIET: Duration = Duration::from_millis(40);
/// A program that never stops writing still gets its changes reported this often.
const LONGEST_WAIT: Duration = Duration::from_millis(200);

/// Watches until it is dropped.
pub struct Watcher {
    _system: Arc<Mutex<RecommendedWatcher>>,
}

impl Watcher {
    /// Watches each of `paths`: a file, or a folder with all below it but hidden files. A path need
    /// not exist yet, but the folder above it must.
    ///
    /// `changed` runs on another thread, once for a burst of changes, and gets the paths that were
    /// written, made or removed, spelt as `paths` spells them.
    pub fn new(
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
        mut changed: impl FnMut(Vec<PathBuf>) + Send + 'static,
    ) -> Result<Self> {
        let roots: Vec<Root> = paths.into_iter().map(|path| Root::new(path.as_ref())).collect::<Result<_>>()?;
        let (sender, events) = mpsc::channel();
        let mut system = RecommendedWatcher::new(sender, Config::default().with_event_kinds(EventKindMask::CORE))?;
        for root in &roots {
            root.watch(&mut system, &roots).with_context(|| cannot_watch(&root.given))?;
        }
        let system = Arc::new(Mutex::new(system));
        let weak = Arc::downgrade(&system);
        std::thread::Builder::new().name("watch".to_owned()).spawn(move || {
            while let Some(paths) = next_burst(&events, &roots) {
                let Some(system) = weak.upgrade() else { return };
                for root in roots.iter().filter(|root| paths.contains(&root.given) && root.real.is_dir()) {
                    // The folder itself was made or replaced. If it is gone again, that is the next burst.
                    let _ = system.lock().map(|mut system| root.watch(&mut system, &roots));
                }
                drop(system);
                changed(paths.into_iter().collect());
            }
        })?;
        Ok(Self { _system: system })
    }
}

fn cannot_watch(path: &Path) -> String {
    format!("cannot watch {}", path.display())
}

struct Root {
    given: PathBuf,
    real: PathBuf,
}

impl Root {
    fn new(path: &Path) -> Result<Self> {
        let in_folder =
            |_| Ok(crate::base::store::folder_of(path).canonicalize()?.join(path.file_name().unwrap_or_default()));
        let real: std::io::Result<_> = path.canonicalize().or_else(in_folder);
        Ok(Self { real: real.with_context(|| cannot_watch(path))?, given: path.to_owned() })
    }

    /// A save by rename replaces the file that a watch is tied to, so the folder above is watched.
    fn watch(&self, system: &mut RecommendedWatcher, all: &[Self]) -> notify::Result<()> {
        // A second watch on a folder would replace its recursive one.
        let covered = |folder: &Path| all.iter().any(|root| folder.starts_with(&root.real));
        let above = self.real.parent().filter(|folder| !covered(folder));
        let above = above.map_or(Ok(()), |folder| system.watch(folder, RecursiveMode::NonRecursive));
        if self.real.is_dir() { system.watch(&self.real, RecursiveMode::Recursive) } else { above }
    }

    fn spell(&self, path: &Path) -> Option<PathBuf> {
        let below = path.strip_prefix(&self.real).ok()?;
        let hidden = below.iter().any(|part| part.as_encoded_bytes().starts_with(b"."));
        (!hidden).then(|| if below.as_os_str().is_empty() { self.given.clone() } else { self.given.join(below) })
    }
}

/// Blocks until something of interest has changed and settled, or the watcher is dropped.
fn next_burst(events: &Receiver<notify::Result<Event>>, roots: &[Root]) -> Option<BTreeSet<PathBuf>> {
    let paths_of = |event: notify::Result<Event>| -> Vec<PathBuf> {
        match event {
            Ok(event) if !event.need_rescan() => {
                event.paths.iter().flat_map(|path| roots.iter().filter_map(|root| root.spell(path))).collect()
            }
            // Events were lost, so anything may have changed.
            _ => roots.iter().map(|root| root.given.clone()).collect(),
        }
    };
    let mut paths = BTreeSet::new();
    while paths.is_empty() {
        paths.extend(paths_of(events.recv().ok()?));
    }
    let start = Instant::now();
    while let Ok(event) = events.recv_timeout(QUIET) {
        paths.extend(paths_of(event));
        if start.elapsed() > LONGEST_WAIT {
            break;
        }
    }
    Some(paths)
}
