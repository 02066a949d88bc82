//! The one way to run work in the background: on a thread of its own, with progress and Cancel.

use super::progress::{Observer, Progress};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

/// Called from any thread when there is something new to show.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

/// How far a task has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Status {
    /// Empty until the work has reported.
    pub stage: &'static str,
    pub percent: usize,
}

#[derive(Default)]
struct Shared {
    cancelled: AtomicBool,
    status: Mutex<Status>,
}

/// Work that is running, and the results that it hands back. Dropping it cancels the work, without waiting.
pub struct Task<T> {
    results: Receiver<T>,
    shared: Arc<Shared>,
    done: bool,
}

/// The side of a [`Task`] that the work holds.
pub struct Worker<T> {
    results: Sender<T>,
    shared: Arc<Shared>,
    wake: Wake,
}

impl<T: Send + 'static> Task<T> {
    /// Starts `work`, which may hand back any number of results.
    pub fn stream(wake: &Wake, work: impl FnOnce(&Worker<T>) + Send + 'static) -> Self {
        let ((sender, results), shared) = (mpsc::channel(), Arc::<Shared>::default());
        let worker = Worker { results: sender, shared: shared.clone(), wake: wake.clone() };
        std::thread::spawn(move || {
            work(&worker);
            // The sender goes first, so that whoever wakes finds the task done.
            drop(worker.results);
            if Arc::strong_count(&worker.shared) > 1 {
                (worker.wake)();
            }
        });
        Self { results, shared, done: false }
    }

    /// Starts `work`, which has one result.
    pub fn start(wake: &Wake, work: impl FnOnce(Progress) -> T + Send + 'static) -> Self {
        Self::stream(wake, |worker| worker.send(work(worker)))
    }
}

impl<T> Task<T> {
    /// The next result, if one has arrived.
    pub fn poll(&mut self) -> Option<T> {
        self.wait(Duration::ZERO)
    }

    /// The next result, if one arrives within `patience`.
    pub fn wait(&mut self, patience: Duration) -> Option<T> {
        let received = self.results.recv_timeout(patience);
        self.done = matches!(received, Err(RecvTimeoutError::Disconnected));
        received.ok()
    }

    /// Whether every result that there will be has been taken.
    pub fn is_done(&self) -> bool {
        self.done
    }

    pub fn status(&self) -> Status {
        *self.shared.status.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Asks the work to stop. Results that it still hands back can be taken.
    pub fn cancel(&self) {
        self.shared.cancelled.store(true, Ordering::Relaxed);
    }

    /// Takes the result of the one-result task in `slot`, and then empties the slot.
    pub fn finished(slot: &mut Option<Self>) -> Option<T> {
        let result = slot.as_mut()?.poll();
        slot.take_if(|task| result.is_some() || task.is_done());
        result
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.cancel();
    }
}

impl<T> Worker<T> {
    pub fn send(&self, result: T) {
        if self.results.send(result).is_ok() {
            (self.wake)();
        }
    }

    /// The flag that Cancel sets, for work that looks at it in a tight loop.
    pub fn cancel_flag(&self) -> &AtomicBool {
        &self.shared.cancelled
    }
}

impl<T: Send> Observer for Worker<T> {
    fn report(&self, stage: &'static str, done: usize, total: usize) {
        let status = Status { stage, percent: 100 * done / total.max(1) };
        let mut shown = self.shared.status.lock().unwrap_or_else(PoisonError::into_inner);
        if std::mem::replace(&mut *shown, status) != status {
            (self.wake)();
        }
    }

    fn is_cancelled(&self) -> bool {
        self.shared.cancelled.load(Ordering::Relaxed)
    }
}

/// How much of the processor long work may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cores {
    /// For work that the designer waits for.
    All,
    /// For work that goes on while the designer paints.
    AllButOne,
}

/// Runs long parallel `work` on a pool of its own, so that nothing on rayon's global pool waits behind it.
pub fn on_own_pool<R: Send>(cores: Cores, work: impl FnOnce() -> R + Send) -> R {
    let spared = usize::from(cores == Cores::AllButOne);
    let threads = std::thread::available_parallelism().map_or(1, |all| (all.get() - spared).max(1));
    match rayon::ThreadPoolBuilder::new().num_threads(threads).build() {
        Ok(pool) => pool.install(work),
        Err(_) => work(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::progress::Stage;

    const PATIENCE: Duration = Duration::from_secs(60);

    fn unheard() -> Wake {
        Arc::new(|| {})
    }

    #[test]
    fn results_arrive_in_order_and_then_the_task_is_done() {
        let mut task = Task::stream(&unheard(), |worker| {
            for number in 1..=3 {
                worker.send(number);
            }
        });
        assert_eq!([(); 4].map(|()| task.wait(PATIENCE)), [Some(1), Some(2), Some(3), None]);
        assert!(task.is_done());
    }

    #[test]
    fn progress_wakes_the_owner_and_cancel_reaches_the_work() {
        let (woke, woken) = mpsc::channel();
        let wake: Wake = Arc::new(move || _ = woke.send(()));
        let mut task = Task::start(&wake, |progress| {
            Stage::start(progress, "counting", 4).advance(1);
            while progress.go_on().is_ok() {
                std::thread::yield_now();
            }
            "stopped"
        });
        while task.status() != (Status { stage: "counting", percent: 25 }) {
            woken.recv_timeout(PATIENCE).unwrap();
        }
        assert_eq!(task.poll(), None);
        task.cancel();
        assert_eq!(task.wait(PATIENCE), Some("stopped"));
    }

    #[test]
    fn dropping_a_task_cancels_it() {
        let (stop, stopped) = mpsc::channel();
        drop(Task::start(&unheard(), move |progress| {
            while !progress.is_cancelled() {
                std::thread::yield_now();
            }
            stop.send(()).unwrap();
        }));
        assert_eq!(stopped.recv_timeout(PATIENCE), Ok(()));
    }
}
