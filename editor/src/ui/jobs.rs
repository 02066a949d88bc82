//! The background tasks that a designer has asked for, each shown with its progress and a Cancel button.

use super::actions::Action;
use super::theme::{self, colours};
use super::topic::Topic;
use crate::base::progress::{Cancelled, Progress};
use crate::base::task::{Status, Task, Wake};
use anyhow::{Result, anyhow};
use egui::{Button, Context, Id, Modal, ProgressBar, RichText, Ui};
use std::time::{Duration, Instant};

/// How long the frame that starts to read something waits for it, so that a small file is there at once.
const BRIEF_WAIT: Duration = Duration::from_millis(15);
/// Reading that ends sooner than this is never shown.
const SHOW_AFTER: Duration = Duration::from_millis(150);

/// What the window does next, or why the job failed.
type Outcome = Result<Vec<Action>>;
type Work = Box<dyn FnOnce(Progress) -> Outcome + Send>;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// Its result replaces or changes the work, so the window takes no edits until it is there.
    Open,
    /// It reads, while the designer works on.
    Load,
    /// It writes a file, which is finished even if the window closes.
    Write,
}

struct Job {
    topic: Topic,
    kind: Kind,
    asked: Instant,
    /// Until the job starts.
    work: Option<Work>,
    task: Option<Task<Outcome>>,
}

impl Job {
    /// Starts the job if need be, and gives its outcome if that comes within `patience`.
    fn outcome(&mut self, wake: &Wake, patience: Duration) -> Option<Outcome> {
        if let Some(work) = self.work.take() {
            self.task = Some(Task::start(wake, work));
        }
        let task = self.task.as_mut()?;
        task.wait(patience).or_else(|| task.is_done().then(|| Err(anyhow!("it stopped without a result"))))
    }

    fn status(&self) -> Status {
        self.task.as_ref().map_or_default(Task::status)
    }

    fn bar(&self, ui: &mut Ui, width: f32) {
        let Status { stage, percent } = self.status();
        if stage.is_empty() {
            ui.spinner().accessible_name(format!("{} progress", self.topic.name()));
        } else {
            let bar = ProgressBar::new(percent as f32 / 100.0).desired_width(width).desired_height(8.0);
            ui.add(bar.fill(colours(ui).accent)).accessible_name(format!("{} progress", self.topic.name()));
        }
    }

    fn text(&self) -> String {
        match self.status() {
            Status { stage: "", .. } if self.kind == Kind::Write => format!("{}: writing", self.topic.name()),
            Status { stage: "", .. } if self.topic == Topic::Launch => "Opening".to_owned(),
            Status { stage: "", .. } => format!("{}: reading", self.topic.name()),
            Status { stage, percent } => format!("{}: {stage}, {percent}%", self.topic.name()),
        }
    }

    /// Whether it has run long enough to be shown. If not, a frame is drawn when it has.
    fn is_shown(&self, ctx: &Context) -> bool {
        let left =
            if self.kind == Kind::Write { Duration::ZERO } else { SHOW_AFTER.saturating_sub(self.asked.elapsed()) };
        if !left.is_zero() {
            ctx.request_repaint_after(left);
        }
        left.is_zero()
    }
}

pub struct Jobs {
    /// The oldest first.
    jobs: Vec<Job>,
    wake: Wake,
}

impl Jobs {
    pub fn new(wake: Wake) -> Self {
        Self { jobs: Vec::new(), wake }
    }

    /// Jobs of one topic may write the same file, so they run in the order that they were asked for.
    pub fn start(&mut self, kind: Kind, topic: Topic, work: impl FnOnce(Progress) -> Outcome + Send + 'static) {
        self.jobs.push(Job { topic, kind, asked: Instant::now(), work: Some(Box::new(work)), task: None });
    }

    /// Starts `work`, which writes a file and gives a line for the status bar.
    pub fn write(&mut self, topic: Topic, work: impl FnOnce(Progress) -> Result<String> + Send + 'static) {
        self.start(Kind::Write, topic, |progress| Ok(vec![Action::Say(work(progress)?)]));
    }

    pub fn is_running(&self, topic: Topic) -> bool {
        self.jobs.iter().any(|job| job.topic == topic)
    }

    /// Whether something is being read.
    pub fn is_reading(&self) -> bool {
        self.jobs.iter().any(|job| job.kind != Kind::Write)
    }

    /// Whether the window must take no edits.
    pub fn is_opening(&self) -> bool {
        self.jobs.iter().any(|job| job.kind == Kind::Open)
    }

    pub fn cancel_opening(&mut self) {
        self.jobs.retain(|job| job.kind != Kind::Open);
    }

    /// Cancels the reading of `topic`.
    pub fn cancel(&mut self, topic: Topic) {
        self.jobs.retain(|job| job.topic != topic || job.kind == Kind::Write);
    }

    /// Starts the jobs whose turn it is, and gives the outcome of one that has ended.
    pub fn next_ended(&mut self) -> Option<(Topic, Outcome)> {
        for index in 0..self.jobs.len() {
            let (earlier, [job, ..]) = self.jobs.split_at_mut(index) else { break };
            let is_new_read = job.work.is_some() && job.kind != Kind::Write;
            if earlier.iter().all(|other| other.topic != job.topic)
                && let Some(outcome) = job.outcome(&self.wake, if is_new_read { BRIEF_WAIT } else { Duration::ZERO })
            {
                let topic = self.jobs.remove(index).topic;
                let cancelled = outcome.as_ref().is_err_and(|error| error.is::<Cancelled>());
                let told = || Ok(vec![Action::Say(format!("{} cancelled.", topic.name()))]);
                return Some((topic, if cancelled { told() } else { outcome }));
            }
        }
        None
    }

    /// The oldest job that runs beside the designer's work, for a layout that runs from the right.
    pub fn status_item(&mut self, ui: &mut Ui) {
        let Some(index) = self.jobs.iter().position(|job| job.kind != Kind::Open && job.is_shown(ui.ctx())) else {
            return;
        };
        let job = &self.jobs[index];
        ui.add_space(2.0 * theme::GAP);
        let cancel = Button::new(RichText::new("Cancel").size(12.0).color(colours(ui).accent)).frame(false);
        let cancelled = ui.add(cancel).accessible_name(format!("Cancel: {}", job.topic.name())).clicked();
        job.bar(ui, 140.0);
        ui.label(RichText::new(job.text()).size(12.0));
        match &job.task {
            // It may be too late to stop a write, so the job stays until it says how it ended.
            Some(task) if cancelled && job.kind == Kind::Write => task.cancel(),
            _ if cancelled => _ = self.jobs.remove(index),
            _ => {}
        }
    }

    /// The card over the window while something is being opened.
    pub fn opening_card(&mut self, ctx: &Context) {
        let Some(job) = self.jobs.iter().find(|job| job.kind == Kind::Open && job.is_shown(ctx)) else { return };
        let card = Modal::new(Id::unique("opening")).frame(egui::Frame::window(&ctx.global_style())).show(ctx, |ui| {
            ui.set_width(320.0);
            ui.label(job.text());
            job.bar(ui, 320.0);
            ui.add_space(theme::GAP);
            ui.with_layout(egui::Layout::top_down(egui::Align::Max), |ui| ui.button("Cancel").clicked()).inner
        });
        if card.inner || ctx.input(|input| input.key_pressed(egui::Key::Escape)) {
            self.cancel_opening();
            ctx.request_repaint();
        }
    }
}

impl Drop for Jobs {
    fn drop(&mut self) {
        for job in self.jobs.iter_mut().filter(|job| job.kind == Kind::Write) {
            job.outcome(&self.wake, Duration::MAX);
        }
    }
}
