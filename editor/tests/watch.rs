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

/// Waits until a change to `path` is reported.
fn until_changed(changes: &Receiver<Vec<PathBuf>>, path: PathBuf) {
    while !changes.recv_timeout(PATIENCE).unwrap().contains(&path) {}
}

#[test]
fn a_folder_is_followed_when_any_folder_above_it_is_replaced() {
    for (replaced, below) in [("top/game", "art"), ("top", "game/art")] {
        let dir = Scratch::new();
        dir.write("top/game/art/a.png", "");
        dir.write(&format!("new/{below}/a.png"), "");
        let (_watcher, changes) = watch(dir.path("top/game/art"));
        std::fs::rename(dir.path(replaced), dir.path("old")).unwrap();
        std::fs::rename(dir.path("new"), dir.path(replaced)).unwrap();
        until_changed(&changes, dir.path("top/game/art"));
        until_changed(&changes, dir.write("top/game/art/b.png", ""));

        std::fs::remove_dir_all(dir.path("top")).unwrap();
        until_changed(&changes, dir.path("top/game/art"));
        dir.write("top/game/art/a.png", "");
        until_changed(&changes, dir.path("top/game/art"));
        until_changed(&changes, dir.write("top/game/art/c.png", ""));
    }
}

/// Makes `link` point at `target` in one step, whether or not it exists.
#[cfg(unix)]
fn point(dir: &Scratch, link: &str, target: &str) {
    std::os::unix::fs::symlink(target, dir.path(".link")).unwrap();
    std::fs::rename(dir.path(".link"), dir.path(link)).unwrap();
}

#[test]
#[cfg(unix)]
fn a_link_on_the_way_to_a_folder_is_followed_to_its_new_target() {
    for (watched, targets) in [("link", ["one/art", "two/art"]), ("link/art", ["one", "two"])] {
        let dir = Scratch::new();
        dir.write("one/art/a.png", "");
        dir.write("two/art/a.png", "");
        point(&dir, "link", targets[0]);
        let (_watcher, changes) = watch(dir.path(watched));
        point(&dir, "link", targets[1]);
        until_changed(&changes, dir.path(watched));
        dir.write("two/art/b.png", "");
        until_changed(&changes, dir.path(watched).join("b.png"));
    }
}

#[test]
#[cfg(unix)]
fn links_inside_a_folder_are_watched_where_they_lead() {
    let dir = Scratch::new();
    for file in ["art/sub/own.png", "one/a.png", "two/a.png", "more/b.png"] {
        dir.write(file, "");
    }
    point(&dir, "art/sub/a.png", "../../one/a.png");
    point(&dir, "art/circle", ".");
    point(&dir, "art/endless", "endless");
    let (_watcher, changes) = watch(dir.path("art"));
    store::write(&dir.path("one/a.png"), b"saved by rename").unwrap();
    until_changed(&changes, dir.path("art/sub/a.png"));

    point(&dir, "art/sub/a.png", "../../two/a.png");
    point(&dir, "art/more", "../more");
    until_changed(&changes, dir.path("art/more"));
    dir.write("more/b.png", "written in place");
    until_changed(&changes, dir.path("art/more/b.png"));
    dir.write("two/a.png", "written in place");
    until_changed(&changes, dir.path("art/sub/a.png"));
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
fn atlas_watch_sees_a_folder_with_a_dot_in_its_name_move_away() {
    let dir = Scratch::new();
    save(&dir, "in/a.png", &sprite(4, 4, 1));
    save(&dir, "in/v1.2/b.png", &sprite(4, 4, 2));
    let command = Watching::start(&dir, &["atlas", "in", "-o", "out"]);
    command.until(|_| dir.read("out/atlas.json").contains("b.png"));
    std::fs::rename(dir.path("in/v1.2"), dir.path("away")).unwrap();
    command.until(|_| !dir.read("out/atlas.json").contains("b.png"));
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
