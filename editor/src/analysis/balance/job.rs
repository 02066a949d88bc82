//! Rates levels in the background while the window stays responsive.

use super::{Plan, Rating, rate};
use anyhow::{Context, Result};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use tankyard_runtime::Setup;

/// The least time between two partial ratings of a level, since each is a copy and a repaint.
const PUBLISH_EVERY: Duration = Duration::from_millis(100);
/// This many matches say enough to be shown at once.
const WORTH_SHOWING: u32 = 24;

/// Ratings on their way. Dropping it cancels them at once, without waiting.
pub struct Job(Arc<Shared>);

struct Shared {
    cancel: AtomicBool,
    done: AtomicBool,
    ratings: Mutex<Vec<Arc<Rating>>>,
}

impl Shared {
    fn ratings(&self) -> MutexGuard<'_, Vec<Arc<Rating>>> {
        self.ratings.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn publish(&self, level: usize, rating: Rating) {
        let mut ratings = self.ratings();
        ratings.truncate(level);
        ratings.push(Arc::new(rating));
    }

    fn work(&self, levels: &[Setup], plan: &Plan, wake: &(impl Fn() + Sync)) {
        for (level, setup) in levels.iter().enumerate() {
            let mut published: Option<Instant> = None;
            let rating = rate(setup, plan, &self.cancel, |partial| {
                if published.is_none_or(|at| at.elapsed() >= PUBLISH_EVERY) || partial.overall.played() == WORTH_SHOWING
                {
                    self.publish(level, partial.clone());
                    published = Some(Instant::now());
                    wake();
                }
            });
            if self.cancel.load(Ordering::Relaxed) {
                return;
            }
            self.publish(level, rating);
        }
        self.done.store(true, Ordering::Release);
        wake();
    }
}

impl Job {
    /// Starts to rate `levels`, one after another: one for the open map, or a project's for its
    /// difficulty curve. `wake` is called, from another thread, whenever there is more to show.
    pub fn start(levels: Vec<Setup>, plan: Plan, wake: impl Fn() + Send + Sync + 'static) -> Result<Self> {
        // A pool of its own leaves a core, and the global pool, to the window. It ends with the work.
        let threads = std::thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1));
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).thread_name(|_| "balance".to_owned());
        let pool = pool.build().context("cannot start the bots' threads")?;
        let shared = Arc::new(Shared { cancel: false.into(), done: false.into(), ratings: Mutex::default() });
        let job = Self(shared.clone());
        pool.spawn(move || shared.work(&levels, &plan, &wake));
        Ok(job)
    }

    /// The ratings of the levels that it has reached. The last is partial until [`Job::is_done`].
    pub fn ratings(&self) -> Vec<Arc<Rating>> {
        self.0.ratings().clone()
    }

    /// Whether every match has been played. Its threads end after one last `wake`.
    pub fn is_done(&self) -> bool {
        self.0.done.load(Ordering::Acquire)
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.0.cancel.store(true, Ordering::Relaxed);
    }
}
