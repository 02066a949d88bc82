//! Work that the window waits for without standing still.

use egui::Context;
use std::sync::mpsc::{self, Receiver, TryRecvError};

/// A result that a thread is working out, if any is. Dropping the task drops the result.
pub struct Task<T>(Option<Receiver<T>>);

impl<T> Default for Task<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Send + 'static> Task<T> {
    /// Starts `work`, and draws a frame when it is done.
    pub fn start(ctx: &Context, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let ((sender, result), ctx) = (mpsc::channel(), ctx.clone());
        std::thread::spawn(move || sender.send(work()).map(|()| ctx.request_repaint()).is_ok());
        Self(Some(result))
    }

    pub fn is_running(&self) -> bool {
        self.0.is_some()
    }

    /// The result, once.
    pub fn finished(&mut self) -> Option<T> {
        let result = self.0.as_ref()?.try_recv();
        self.0.take_if(|_| !matches!(result, Err(TryRecvError::Empty)));
        result.ok()
    }
}
