//! Tells when files change on disk. It sleeps until the system reports something, and never polls.

mod places;

use anyhow::{Context, Result};
use notify::event::ModifyKind;
use notify::{Config, Event, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};
use places::Places;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// A save is several events; it is over after this much quiet.
const QUIET: Duration = Duration::from_millis(40);
/// A program that never stops writing still gets its changes reported this often.
const LONGEST_WAIT: Duration = Duration::from_millis(200);

/// Watches until it is dropped.
pub struct Watcher {
    _watches: Arc<Mutex<Watches>>,
}

impl Watcher {
    /// Watches each of `paths`: a file, or a folder with all below it but hidden files. A path need
    /// not exist yet. Symbolic links are followed, also when they or the folders above are replaced.
    ///
    /// `changed` runs on another thread, once for a burst of changes, and gets the paths that were
    /// written, made or removed, spelt as `paths` spells them.
    pub fn new(
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
        mut changed: impl FnMut(Vec<PathBuf>) + Send + 'static,
    ) -> Result<Self> {
        let paths = paths.into_iter().map(|path| path.as_ref().to_owned()).collect();
        let (sender, events) = mpsc::channel();
        let mut watches = Watches { paths, sender, system: None };
        let mut places = watches.renew()?;
        let watches = Arc::new(Mutex::new(watches));
        let weak = Arc::downgrade(&watches);
        std::thread::Builder::new().name("watch".to_owned()).spawn(move || {
            while let Some(burst) = next_burst(&events, &places) {
                let Some(watches) = weak.upgrade() else { return };
                // If the system refuses new watches, the old ones go on.
                if burst.may_lead_elsewhere()
                    && let Ok(renewed) = watches.lock().expect("only this thread locks it").renew()
                {
                    places = renewed;
                }
                drop(watches);
                changed(burst.paths.into_iter().collect());
            }
        })?;
        Ok(Self { _watches: watches })
    }
}

/// The system's watches. Dropping them closes the channel of events, which ends the thread.
struct Watches {
    paths: Vec<PathBuf>,
    sender: Sender<notify::Result<Event>>,
    system: Option<RecommendedWatcher>,
}

impl Watches {
    /// Watches the places where the paths lead now. The old watches last until the new ones are set.
    fn renew(&mut self) -> Result<Places> {
        let mut places = Places::of(&self.paths);
        let mut tries = 0;
        loop {
            let system = self.watch(&places);
            // A folder that came or went meanwhile has raised no event.
            let now = Places::of(&self.paths);
            tries += 1;
            if now == places || tries == 5 {
                self.system = Some(system?);
                return Ok(places);
            }
            places = now;
        }
    }

    fn watch(&self, places: &Places) -> Result<RecommendedWatcher> {
        let config = Config::default().with_event_kinds(EventKindMask::CORE).with_follow_symlinks(false);
        let mut system = RecommendedWatcher::new(self.sender.clone(), config)?;
        for tree in &places.trees {
            system.watch(tree, RecursiveMode::Recursive).with_context(|| format!("cannot watch {}", tree.display()))?;
        }
        // A save by rename replaces the file that a watch is tied to, so files are watched through their folders.
        // One that may be passed but not listed cannot be watched.
        for folder in places.folders.iter().filter(|folder| folder.read_dir().is_ok()) {
            let watched = system.watch(folder, RecursiveMode::NonRecursive);
            watched.with_context(|| format!("cannot watch {}", folder.display()))?;
        }
        Ok(system)
    }
}

/// Changes that came close together.
#[derive(Default)]
struct Burst {
    paths: BTreeSet<PathBuf>,
    /// Whether a watched path, or something on the way to it, was made, removed or renamed.
    moved: bool,
}

impl Burst {
    fn add(&mut self, event: notify::Result<Event>, places: &Places) {
        let Some(event) = event.ok().filter(|event| !event.need_rescan()) else {
            // Events were lost, so anything may have changed.
            self.paths.extend(places.watched());
            self.moved = true;
            return;
        };
        let moves =
            matches!(event.kind, EventKind::Create(_) | EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)));
        for real in &event.paths {
            self.paths.extend(places.names_of(real));
            for watched in places.reached_through(real).filter(|_| moves) {
                self.paths.insert(watched);
                self.moved = true;
            }
        }
    }

    /// A new link, or a new folder with links in it, brings more places to watch.
    fn may_lead_elsewhere(&self) -> bool {
        self.moved || self.paths.iter().any(|path| path.is_symlink() || path.is_dir())
    }
}

/// Blocks until something of interest has changed and settled, or the watcher is dropped.
fn next_burst(events: &Receiver<notify::Result<Event>>, places: &Places) -> Option<Burst> {
    let mut burst = Burst::default();
    while burst.paths.is_empty() {
        burst.add(events.recv().ok()?, places);
    }
    let start = Instant::now();
    while let Ok(event) = events.recv_timeout(QUIET) {
        burst.add(event, places);
        if start.elapsed() > LONGEST_WAIT {
            break;
        }
    }
    Some(burst)
}
