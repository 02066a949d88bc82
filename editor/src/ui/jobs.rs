//! Files that are written on another thread, with a progress bar in the status bar.

use super::App;
use super::theme::{self, colours};
use crate::base::progress::Progress;
use anyhow::{Result, anyhow};
use egui::{ProgressBar, RichText, Ui};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

/// What the window does with a job's result.
type Sequel = Box<dyn FnOnce(&mut App) + Send>;

struct Job {
    topic: &'static str,
    /// The stage that it is at, and the percentage of that which is done.
    stage: Arc<Mutex<(&'static str, usize)>>,
    result: Receiver<Result<Sequel>>,
    /// A later job of the same topic takes this over.
    thread: Option<JoinHandle<()>>,
}

#[derive(Default)]
pub struct Jobs(Vec<Job>);

impl Drop for Jobs {
    /// A file that was asked for is finished before the editor goes.
    fn drop(&mut self) {
        self.0.drain(..).filter_map(|job| job.thread).for_each(|thread| _ = thread.join());
    }
}

impl App {
    /// Runs `job` on a thread. Its line goes to the status bar, or its error to a banner.
    pub(super) fn spawn(&mut self, topic: &'static str, job: impl FnOnce(Progress) -> Result<String> + Send + 'static) {
        self.spawn_then(topic, job, |app, line| app.notices.say(line));
    }

    /// Runs `job` on a thread, and then `sequel` here. Its error goes to a banner.
    pub(super) fn spawn_then<T: Send + 'static>(
        &mut self,
        topic: &'static str,
        job: impl FnOnce(Progress) -> Result<T> + Send + 'static,
        sequel: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        // Jobs of one topic may write the same file, so they run in the order that they were asked for.
        let earlier = self.jobs.0.iter_mut().rfind(|job| job.topic == topic).and_then(|job| job.thread.take());
        let (stage, (sender, result)) = (Arc::new(Mutex::new(("starting", 0))), mpsc::channel());
        let (shown, ctx) = (stage.clone(), self.ctx.clone());
        let thread = std::thread::spawn(move || {
            earlier.into_iter().for_each(|thread| _ = thread.join());
            let done = job(&|name: &'static str, done: usize, total: usize| {
                let now = (name, 100 * done / total.max(1));
                if shown.lock().is_ok_and(|mut shown| std::mem::replace(&mut *shown, now) != now) {
                    ctx.request_repaint();
                }
            });
            _ = sender.send(done.map(|value| Box::new(|app: &mut Self| sequel(app, value)) as Sequel));
            ctx.request_repaint();
        });
        self.notices.status.clear();
        self.jobs.0.push(Job { topic, stage, result, thread: Some(thread) });
    }

    pub(super) fn follow_jobs(&mut self) {
        let mut ended = Vec::new();
        self.jobs.0.retain(|job| {
            let result = match job.result.try_recv() {
                Err(TryRecvError::Empty) => return true,
                result => result.unwrap_or_else(|_| Err(anyhow!("it stopped without a result"))),
            };
            ended.push((job.topic, result));
            false
        });
        for (topic, result) in ended {
            self.notices.report(topic, result).into_iter().for_each(|sequel| sequel(self));
        }
    }

    /// The bar of the oldest job, for a layout that runs from the right.
    pub(super) fn progress_bar(&self, ui: &mut Ui) {
        let Some(job) = self.jobs.0.first() else { return };
        let (stage, percent) = job.stage.lock().map_or(("", 0), |stage| *stage);
        let bar = ProgressBar::new(percent as f32 / 100.0).desired_width(140.0).desired_height(8.0);
        ui.add_space(2.0 * theme::GAP);
        ui.add(bar.fill(colours(ui).accent)).accessible_name(format!("{} progress", job.topic));
        ui.label(RichText::new(format!("{}: {stage}, {percent}%", job.topic)).size(12.0));
    }
}
