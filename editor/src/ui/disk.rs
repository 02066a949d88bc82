//! Keeps the window in step with the disk: changed files, the skin and recovery copies.

use super::dialogs::Dialog;
use super::{App, Host};
use crate::base::replaced::{Guard, Kept};
use crate::base::watch::Watcher;
use crate::edit::workspace::recovery::{Autosave, Orphan};
use crate::files::surroundings::Skin;
use egui::{Context, Event};
use std::path::PathBuf;
use std::sync::mpsc;

enum Message {
    Changed(Vec<PathBuf>),
    AutosaveFailed(anyhow::Error),
    Kept(Kept),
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
    /// Every file that the designer names is written through this.
    pub guard: Guard,
    recovery_folder: PathBuf,
    watched: Vec<PathBuf>,
    watcher: Option<Watcher>,
    /// Whether files may have changed since the workspace last looked.
    stale: bool,
    mailbox: Mailbox,
    inbox: mpsc::Receiver<Message>,
}

impl Disk {
    pub fn new(ctx: &Context, host: &Host) -> Self {
        let (sender, inbox) = mpsc::channel();
        let (mailbox, recovery_folder) = (Mailbox(sender, ctx.clone()), host.folder.join("recovery"));
        let failures = mailbox.clone();
        let autosave =
            Autosave::new(recovery_folder.clone(), move |error| failures.send(Message::AutosaveFailed(error)));
        let copies = mailbox.clone();
        let guard = Guard::new(&host.folder, move |kept| copies.send(Message::Kept(kept)));
        Self { autosave, guard, recovery_folder, watched: Vec::new(), watcher: None, stale: false, mailbox, inbox }
    }
}

impl App {
    pub(super) fn follow_disk(&mut self) {
        // Not every file system reports changes, so coming back to the window looks too.
        let came_back = self.ctx.input(|input| input.events.contains(&Event::WindowFocused(true)));
        self.disk.stale |= came_back;
        self.reload.stale |= came_back;
        let mut copies = Vec::new();
        while let Ok(message) = self.disk.inbox.try_recv() {
            match message {
                Message::Changed(paths) => {
                    // Reading every level again would hold up a picture that has just been saved.
                    let is_picture = |path: &PathBuf| path.is_file() && crate::graphics::atlas::is_input(path);
                    self.disk.stale |= !paths.iter().all(is_picture);
                    self.reload.stale |= paths.iter().any(|path| self.reload.concerns(path));
                }
                Message::AutosaveFailed(error) => _ = self.notices.report::<()>("Recovery", Err(error)),
                Message::Kept(Kept { path, copy }) => {
                    copies.push(format!("The earlier {} is kept at {}", path.display(), copy.display()));
                }
            }
        }
        if !copies.is_empty() {
            self.notices.warn("Replaced", copies);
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
        self.follow_skin(skin);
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
