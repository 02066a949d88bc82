//! Work that the window waits for without standing still.

use crate::base::task::{self as lab, Wake};
use egui::Context;
use std::sync::Arc;

/// The one result that a thread is working out, if any is. Dropping the task drops the result.
pub struct Task<T>(Option<lab::Task<T>>);

impl<T> Default for Task<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Send + 'static> Task<T> {
    /// Starts `work`, and draws a frame when it is done.
    pub fn start(ctx: &Context, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let ctx = ctx.clone();
        let wake: Wake = Arc::new(move || ctx.request_repaint());
        Self(Some(lab::Task::start(&wake, |_| work())))
    }

    pub fn is_running(&self) -> bool {
        self.0.is_some()
    }

    /// The result, once.
    pub fn finished(&mut self) -> Option<T> {
        let result = self.0.as_mut()?.poll();
        self.0.take_if(|task| result.is_some() || task.is_done());
        result
    }
}
