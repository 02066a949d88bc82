//! The window's ways to answer a designer: a notice, a dialog, a job, or a further action.

use super::actions::Action;
use super::dialogs::Dialog;
use super::jobs::Jobs;
use super::notices::Notices;
use super::topic::Topic;
use crate::base::replaced::{Guard, Kept};
use crate::base::task::Wake;
use egui::Context;
use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

pub struct Shell {
    pub ctx: Context,
    /// Has a frame drawn, from any thread.
    pub wake: Wake,
    native_dialogs: bool,
    /// Every file that the designer names is written through this.
    pub guard: Guard,
    /// The copies that the guard has made.
    kept: Receiver<Kept>,
    pub notices: Notices,
    pub jobs: Jobs,
    /// One at most is open, and it has the keyboard and the mouse.
    pub dialog: Option<Dialog>,
    queue: VecDeque<Action>,
}

impl Shell {
    /// `home` is Tankyard's own folder.
    pub fn new(ctx: &Context, home: &Path, native_dialogs: bool) -> Self {
        let painter = ctx.clone();
        let wake: Wake = Arc::new(move || painter.request_repaint());
        let (sender, kept) = mpsc::channel();
        let guard = Guard::new(home, move |copy| _ = sender.send(copy));
        let (notices, dialog, queue) = Default::default();
        Self {
            ctx: ctx.clone(),
            jobs: Jobs::new(wake.clone()),
            wake,
            native_dialogs,
            guard,
            kept,
            notices,
            dialog,
            queue,
        }
    }

    /// What the desktop's file dialogs need, if they are to be tried before the built-in one.
    pub fn desktop_dialogs(&self) -> Option<Wake> {
        self.native_dialogs.then(|| self.wake.clone())
    }

    /// Has `action` carried out after those that already wait.
    pub fn ask(&mut self, action: impl Into<Action>) {
        self.queue.push_back(action.into());
    }

    /// The next action that was asked for, or that a finished job asks for. A job's error goes to a banner.
    pub fn next_action(&mut self) -> Option<Action> {
        while self.queue.is_empty() {
            let (topic, outcome) = self.jobs.next_ended()?;
            self.ctx.request_repaint();
            self.queue.extend(self.notices.report(topic, outcome).unwrap_or_default());
        }
        self.queue.pop_front()
    }

    /// Says in a banner which files have been replaced, and where their copies are.
    pub fn announce_copies(&mut self) {
        let line = |Kept { path, copy }| format!("The earlier {} is kept at {}", path.display(), copy.display());
        let lines: Vec<_> = self.kept.try_iter().map(line).collect();
        if !lines.is_empty() {
            self.notices.warn(Topic::Replaced, lines);
            self.ctx.request_repaint();
        }
    }

    /// Whether a dialog, or the wait for something to open, has the keyboard and the mouse.
    pub fn is_modal(&self) -> bool {
        self.dialog.is_some() || self.jobs.is_opening()
    }
}
