//! Keeps the window in step with the disk: changed files, the skin, recovery copies and long jobs.

use super::dialogs::Dialog;
use super::painter::Textures;
use super::{App, Host};
use crate::art::Art;
use crate::source::Skin;
use crate::watch::Watcher;
use crate::workspace::recovery::{Autosave, Orphan};
use anyhow::{Result, ensure};
use egui::{Context, Event};
use std::path::PathBuf;
use std::sync::{Arc, mpsc};

enum Message {
    Changed(Vec<PathBuf>),
    /// How a job on another thread ended: its topic, and a line for the status bar or an error.
    Done(&'static str, Result<String>),
}

#[derive(Clone)]
struct Mailbox(mpsc::Sender<Message>, Context);

impl Mailbox {
    fn send(&self, message: Message) {
        if self.0.send(message).is_ok() {
            self.1.request_repaint();
        }
    }
}

pub struct Disk {
    pub autosave: Autosave,
    recovery_folder: PathBuf,
    watched: Vec<PathBuf>,
    watcher: Option<Watcher>,
    skin: Skin,
    /// Whether files may have changed since the workspace last looked.
    stale: bool,
    mailbox: Mailbox,
    inbox: mpsc::Receiver<Message>,
    jobs: Vec<std::thread::JoinHandle<()>>,
}

impl Disk {
    pub fn new(ctx: &Context, host: &Host) -> Self {
        let (sender, inbox) = mpsc::channel();
        let (mailbox, recovery_folder) = (Mailbox(sender, ctx.clone()), host.folder.join("recovery"));
        let failures = mailbox.clone();
        let autosave =
            Autosave::new(recovery_folder.clone(), move |error| failures.send(Message::Done("Recovery", Err(error))));
        Self {
            autosave,
            recovery_folder,
            watched: Vec::new(),
            watcher: None,
            skin: Skin::Builtin,
            stale: false,
            mailbox,
            inbox,
            jobs: Vec::new(),
        }
    }

    /// Runs `job` on a thread. Its line goes to the status bar, or its error to a banner.
    pub fn spawn(&mut self, topic: &'static str, job: impl FnOnce() -> Result<String> + Send + 'static) {
        let mailbox = self.mailbox.clone();
        self.jobs.retain(|job| !job.is_finished());
        self.jobs.push(std::thread::spawn(move || mailbox.send(Message::Done(topic, job()))));
    }
}

impl Drop for Disk {
    /// A file that was asked for is finished before the editor goes.
    fn drop(&mut self) {
        self.jobs.drain(..).for_each(|job| _ = job.join());
    }
}

impl App {
    pub(super) fn follow_disk(&mut self) {
        // Not every file system reports changes, so coming back to the window looks too.
        self.disk.stale |= self.ctx.input(|input| input.events.contains(&Event::WindowFocused(true)));
        while let Ok(message) = self.disk.inbox.try_recv() {
            match message {
                Message::Changed(paths) => {
                    self.disk.stale = true;
                    if matches!(&self.disk.skin, Skin::Folder(art) if paths.iter().any(|path| path.starts_with(art))) {
                        self.load_art();
                    }
                }
                Message::Done(topic, result) => {
                    self.notices.status = self.notices.report(topic, result).unwrap_or_default()
                }
            }
        }
        if self.disk.stale && !self.editor.is_busy() {
            self.disk.stale = false;
            self.editor.workspace.sync();
        }
    }

    pub(super) fn follow_workspace(&mut self) {
        let workspace = &self.editor.workspace;
        if !self.closing {
            self.disk.autosave.update(workspace);
        }
        let skin = self.guest_skin.clone().unwrap_or_else(|| workspace.skin());
        let art_folder = if let Skin::Folder(folder) = &skin { Some(folder.as_path()) } else { None };
        let paths: Vec<_> = workspace.home().path().into_iter().chain(art_folder).map(PathBuf::from).collect();
        if paths != self.disk.watched {
            let mailbox = self.disk.mailbox.clone();
            let watch = || Watcher::new(&paths, move |changed| mailbox.send(Message::Changed(changed)));
            // Without a watcher, the look on regaining the focus and before each save still protects both sides.
            self.disk.watcher = (!paths.is_empty()).then(watch).and_then(Result::ok);
            self.disk.watched = paths;
        }
        if skin != self.disk.skin {
            self.disk.skin = skin;
            self.load_art();
        }
    }

    /// Art that cannot be read, as a half-written picture cannot, leaves the old art in place.
    fn load_art(&mut self) {
        let most = self.ctx.input(|input| input.max_texture_side) as u32;
        let fits = |art: Arc<Art>| {
            let fits = art.pages.iter().all(|page| page.width().max(page.height()) <= most);
            ensure!(fits, "a page of this atlas is over this graphics card's limit of {most} pixels a side");
            Ok(art)
        };
        if let Some(art) = self.notices.report("Art", self.disk.skin.load().and_then(fits)) {
            self.notices.warn("Art", art.problems.clone());
            self.textures = Textures::new(&self.ctx, art);
            self.ctx.request_repaint();
        }
    }

    /// Offers the work that crashed editors left, and gives whether there is any.
    pub(super) fn offer_recovery(&mut self) -> bool {
        let found = Orphan::find(&self.disk.recovery_folder);
        let orphans: Vec<_> = found
            .into_iter()
            .filter_map(|orphan| orphan.map_err(|error| self.notices.warn("Recovery", vec![format!("{error:#}")])).ok())
            .collect();
        let any = !orphans.is_empty();
        if any {
            self.dialog = Some(Dialog::Recover(orphans));
        }
        any
    }
}
