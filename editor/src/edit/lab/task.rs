//! Work on a thread of its own, whose results stream back.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, TryRecvError};

/// Called from any thread when there is something new to show.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

/// Dropping it cancels the work, without waiting.
pub struct Task<T> {
    results: Receiver<T>,
    cancel: Arc<AtomicBool>,
    done: bool,
}

impl<T: Send + 'static> Task<T> {
    /// Starts `work`, which gets the flag that cancels it and a function that hands a result back.
    pub fn start(wake: &Wake, work: impl FnOnce(&AtomicBool, &dyn Fn(T)) + Send + 'static) -> Self {
        let ((sender, results), cancel, wake) = (mpsc::channel(), Arc::new(AtomicBool::new(false)), wake.clone());
        let task = Self { results, cancel: cancel.clone(), done: false };
        std::thread::spawn(move || {
            work(&cancel, &|result| sender.send(result).into_iter().for_each(|()| wake()));
            drop(sender);
            if !cancel.load(Ordering::Relaxed) {
                wake();
            }
        });
        task
    }

    /// The next result, if one has arrived.
    pub fn poll(&mut self) -> Option<T> {
        self.results.try_recv().map_err(|error| self.done = error == TryRecvError::Disconnected).ok()
    }

    /// Whether [`Task::poll`] has given every result that there will be.
    pub fn is_done(&self) -> bool {
        self.done
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.cancel.store(true, Ordering::Relaxed);
    }
}
