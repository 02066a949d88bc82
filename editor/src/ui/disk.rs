//! Keeps the window in step with the disk: changed files, and recovery copies.

use super::dialogs::{Dialog, Recover};
use super::shell::Shell;
use super::skin_loader::SkinLoader;
use super::topic::Topic;
use crate::base::task::Wake;
use crate::base::watch::Watcher;
use crate::edit::editor::Editor;
use crate::edit::workspace::Workspace;
use crate::edit::workspace::recovery::{Autosave, Orphan};
use crate::files::surroundings::Skin;
use crate::graphics::atlas;
use egui::Event;
use std::path::PathBuf;
use std::sync::mpsc;

enum Message {
    Changed(Vec<PathBuf>),
    AutosaveFailed(anyhow::Error),
}

#[derive(Clone)]
struct Mailbox(mpsc::Sender<Message>, Wake);

impl Mailbox {
    fn send(&self, message: Message) {
        if self.0.send(message).is_ok() {
            (self.1)();
        }
    }
}

pub struct Disk {
    pub autosave: Autosave,
    recovery_folder: PathBuf,
    watched: Vec<PathBuf>,
    watcher: Option<Watcher>,
    /// Whether files may have changed since the workspace last looked.
    stale: bool,
    mailbox: Mailbox,
    inbox: mpsc::Receiver<Message>,
}

impl Disk {
    pub fn new(recovery_folder: PathBuf, wake: &Wake) -> Self {
        let (sender, inbox) = mpsc::channel();
        let mailbox = Mailbox(sender, wake.clone());
        let failures = mailbox.clone();
        let autosave =
            Autosave::new(recovery_folder.clone(), move |error| failures.send(Message::AutosaveFailed(error)));
        Self { autosave, recovery_folder, watched: Vec::new(), watcher: None, stale: false, mailbox, inbox }
    }

    /// Tells the workspace and the skin about files that other programs have changed.
    pub fn follow(&mut self, editor: &mut Editor, skin: &mut SkinLoader, shell: &mut Shell) {
        // Not every file system reports changes, so coming back to the window looks too.
        if shell.ctx.input(|input| input.events.contains(&Event::WindowFocused(true))) {
            self.stale = true;
            skin.look_again();
        }
        while let Ok(message) = self.inbox.try_recv() {
            match message {
                Message::Changed(paths) => {
                    for path in paths {
                        // Reading every level again would hold up a picture that has just been saved.
                        self.stale |= !(path.is_file() && atlas::is_input(&path));
                        skin.note_change(&path);
                    }
                }
                Message::AutosaveFailed(error) => _ = shell.notices.report::<()>(Topic::Recovery, Err(error)),
            }
        }
        if self.stale && !editor.is_busy() {
            self.stale = false;
            editor.workspace.sync();
        }
    }

    /// Watches the files of `workspace` and `skin` from now on.
    pub fn watch(&mut self, workspace: &Workspace, skin: &Skin) {
        let art_folder = if let Skin::Folder(folder) = skin { Some(folder.as_path()) } else { None };
        let paths: Vec<_> = workspace.home().path().into_iter().chain(art_folder).map(PathBuf::from).collect();
        if paths != self.watched {
            let mailbox = self.mailbox.clone();
            let watch = || Watcher::new(&paths, move |changed| mailbox.send(Message::Changed(changed)));
            // Without a watcher, the look on regaining the focus and before each save still protects both sides.
            self.watcher = (!paths.is_empty()).then(watch).and_then(Result::ok);
            self.watched = paths;
        }
    }

    /// Offers the work that crashed editors left, and gives whether there is any.
    pub fn offer_recovery(&self, shell: &mut Shell) -> bool {
        let mut orphans = Vec::new();
        for found in Orphan::find(&self.recovery_folder) {
            match found {
                Ok(orphan) => orphans.push(orphan),
                Err(error) => shell.notices.warn(Topic::Recovery, vec![format!("{error:#}")]),
            }
        }
        if orphans.is_empty() {
            return false;
        }
        if shell.dialog.is_some() {
            // A file that was asked for by name has its question answered first.
            let waiting = "Unsaved work is waiting under File, Recover unsaved work.";
            shell.notices.warn(Topic::WaitingRecovery, vec![waiting.to_owned()]);
        } else {
            shell.dialog = Some(Dialog::Recover(Recover::new(orphans)));
        }
        true
    }
}
