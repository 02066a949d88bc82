//! The file watcher, and the commands that use it.

use crate::atlas::{save, sprite};
use crate::common::Scratch;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use tankyard::base::store;
use tankyard::base::watch::Watcher;
use tankyard_runtime::Pack;

const PATIENCE: Duration = Duration::from_secs(20);

fn watch(path: PathBuf) -> (Watcher, Receiver<Vec<PathBuf>>) {
    let (sender, changes) = mpsc::channel();
    (Watcher::new([path], move |paths| drop(sender.send(paths))).unwrap(), changes)
}

#[test]
fn a_file_is_followed_through_saves_by_rename_until_the_watcher_is_dropped() {
    let dir = Scratch::new();
    let path = dir.write("a.ron", "one");
    let (watcher, changes) = watch(path.clone());
    for text in ["two", "three"] {
        dir.write("other.ron", text);
        store::write(&path, text.as_bytes()).unwrap();
        assert_eq!(changes.recv_timeout(PATIENCE).unwrap(), std::slice::from_ref(&path));
    }
    drop(watcher);
    while changes.recv_timeout(PATIENCE).is_ok() {}
    assert_eq!(changes.recv_timeout(Duration::ZERO), Err(RecvTimeoutError::Disconnected));
}

#[test]
fn reads_and_hidden_files_are_not_changes() {
    let dir = Scratch::new();
    dir.write("art/sub/a.png", "one");
    let (_watcher, changes) = watch(dir.path("art"));
    dir.read("art/sub/a.png");
    dir.write("art/.a.png.swp", "");
    let written = dir.write("art/sub/b.png", "");
    assert_eq!(changes.recv_timeout(PATIENCE).unwrap(), [written]);
}

#[test]
fn a_folder_is_watched_from_when_it_appears() {
    let dir = Scratch::new();
    let (_watcher, changes) = watch(dir.path("art"));
    std::fs::create_dir(dir.path("art")).unwrap();
    assert_eq!(changes.recv_timeout(PATIENCE).unwrap(), [dir.path("art")]);
    let written = dir.write("art/a.png", "");
    assert_eq!(changes.recv_timeout(PATIENCE).unwrap(), [written]);
}

/// A command running with `--watch`.
struct Watching(Child, Receiver<String>);

impl Watching {
    fn start(dir: &Scratch, args: &[&str]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tankyard"));
        command.args(args).arg("--watch").current_dir(dir.path("")).stdout(Stdio::null()).stderr(Stdio::piped());
        let (mut child, (sender, lines)) = (command.spawn().unwrap(), mpsc::channel());
        let stderr = BufReader::new(child.stderr.take().unwrap());
        std::thread::spawn(move || stderr.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self(child, lines)
    }

    /// Waits for a build after which `done` holds, given what that build printed.
    fn until(&self, done: impl Fn(&str) -> bool) {
        let lines = || std::iter::repeat_with(|| self.1.recv_timeout(PATIENCE).unwrap());
        while !done(&lines().take_while(|line| !line.starts_with("watching")).collect::<String>()) {}
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
fn atlas_watch_outlives_a_bad_file() {
    let dir = Scratch::new();
    save(&dir, "in/a.png", &sprite(4, 4, 1));
    let command = Watching::start(&dir, &["atlas", "in", "-o", "in/out"]);
    command.until(str::is_empty);
    let first = dir.read("in/out/atlas.json");
    dir.write("in/b.png", "half");
    command.until(|printed| printed.contains("b.png"));
    assert_eq!(dir.read("in/out/atlas.json"), first);
    save(&dir, "in/b.png", &sprite(4, 4, 2));
    command.until(|_| dir.read("in/out/atlas.json").contains("b.png"));
}

#[test]
fn pack_watch_follows_levels_and_art() {
    let dir = crate::pack::skinned_project();
    let command = Watching::start(&dir, &["pack", "p", "-o", "p/p.tankpack"]);
    let pack = || Pack::open(dir.path("p/p.tankpack")).unwrap();
    command.until(|_| true);
    let first = pack();
    dir.write("p/a.ron", dir.read("p/a.ron").replace("count: 2", "count: 3"));
    command.until(|_| pack().levels != first.levels);
    save(&dir, "p/skin/ice.png", &sprite(32, 32, 5));
    command.until(|_| pack().pages != first.pages);
}
