//! Writes every match of a server to a folder, on a thread of its own so that no tick waits for the disk.

use super::server::Recorder;
use crate::base::store;
use crate::files::source::REPLAY_EXTENSION;
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::thread::JoinHandle;
use tankyard_runtime::Replay;

pub struct Recordings {
    sender: mpsc::Sender<Option<(usize, Arc<Replay>)>>,
    thread: Option<JoinHandle<()>>,
}

fn save(folder: &Path, name: String, replay: &Replay) -> Result<()> {
    store::write_new(folder, &[(name, replay.to_bytes()?)])
}

impl Recordings {
    /// `report` hears of each file that was written or could not be.
    pub fn start(folder: PathBuf, report: impl Fn(Result<PathBuf>) + Send + 'static) -> Result<Self> {
        store::create_folder(&folder)?;
        let (sender, matches) = mpsc::channel::<Option<(usize, Arc<Replay>)>>();
        let thread = std::thread::spawn(move || {
            let mut numbers = 1..;
            while let Ok(Some((room, replay))) = matches.recv() {
                let mut names =
                    numbers.by_ref().map(|number| format!("match-{number:04}-room-{room}.{REPLAY_EXTENSION}"));
                let name = names.find(|name| !folder.join(name).exists()).expect("numbers do not run out");
                let path = folder.join(&name);
                report(save(&folder, name, &replay).map(|()| path));
            }
        });
        Ok(Self { sender, thread: Some(thread) })
    }

    /// The recorder of the room that users count as `room`.
    pub fn recorder(&self, room: usize) -> Recorder {
        let sender = self.sender.clone();
        Box::new(move |replay| _ = sender.send(Some((room, replay))))
    }
}

impl Drop for Recordings {
    /// Waits until every match so far is on disk.
    fn drop(&mut self) {
        let _ = (self.sender.send(None), self.thread.take().map(JoinHandle::join));
    }
}
