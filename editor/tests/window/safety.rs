//! Nothing is lost: not to a failed write, a crash, another program or a slip of the hand.

use super::driver::Window;
use super::project::level;
use crate::common::{Scratch, repo};
use egui::{ViewportCommand, ViewportEvent, ViewportId};
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

fn painted(dir: &Scratch, file: &str) -> Window {
    let mut window = Window::open(dir, Some(&dir.write(file, level("mine"))));
    window.drag(&[(0.0, 0.0)]);
    window
}

fn is_dirty(window: &Window) -> bool {
    window.app().editor.workspace.is_dirty()
}

/// Clicks the window's close button, and gives whether the editor refused to close.
fn close_is_refused(window: &mut Window) -> bool {
    window.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
    window.frame(0.0, []);
    let refused =
        window.harness.output().viewport_output[&ViewportId::ROOT].commands.contains(&ViewportCommand::CancelClose);
    window.settle();
    refused
}

fn copies(dir: &Scratch) -> Vec<String> {
    let files = dir.path("home/recovery").read_dir().into_iter().flatten().map(|entry| entry.unwrap().path());
    files
        .filter(|file| file.extension().is_some_and(|it| it == "ron"))
        .filter_map(|file| std::fs::read_to_string(file).ok())
        .collect()
}

#[test]
fn new_open_and_quit_ask_first_and_cancel_keeps_the_work() {
    let dir = Scratch::new();
    let mut window = painted(&dir, "a.ron");
    window.key("Ctrl+N");
    window.click("Cancel");
    window.key("Ctrl+O");
    window.choose(&dir.write("b.ron", level("b")));
    window.key("Escape");
    assert!(close_is_refused(&mut window) && window.shows("Save your changes?"));
    window.click("Cancel");
    window.assert_tiles(&["#..."]);

    window.key("Ctrl+O");
    window.choose(&dir.write("bad.ron", "Map("));
    window.click("Discard changes");
    assert!(window.shows("bad.ron:1:") && is_dirty(&window), "a file that does not open replaces nothing");
    window.key("Ctrl+N");
    window.click("Save changes");
    assert!(dir.read("a.ron").contains("\"#...\"") && window.map().name.is_empty());
    assert!(!close_is_refused(&mut window));
}

#[test]
fn save_as_asks_before_it_replaces_and_never_replaces_a_newer_format() {
    let dir = Scratch::new();
    let mut window = painted(&dir, "a.ron");
    let newer = "Map(format: 2, hexes: <>)";
    window.key("Ctrl+Shift+S");
    window.choose(&dir.write("new.ron", newer));
    assert!(window.shows("Replace it?"));
    window.click("Replace");
    assert!(window.shows("upgrade Tankyard") && is_dirty(&window));
    assert_eq!((dir.read("new.ron"), dir.read("a.ron")), (newer.to_owned(), level("mine")));
}

#[test]
fn holding_enter_does_not_also_agree_to_replace_a_file() {
    let dir = Scratch::new();
    let mut window = painted(&dir, "a.ron");
    window.key("Ctrl+Shift+S");
    window.type_text(dir.write("b.ron", level("b")).to_str().unwrap());
    (0..3).for_each(|_| window.act([super::driver::key_event("Enter", true)]));
    assert!(window.shows("Replace it?"));
    assert_eq!(dir.read("b.ron"), level("b"));
}

#[track_caller]
fn assert_save_fails(window: &mut Window, cause: &str) {
    window.key("Ctrl+S");
    window.drag(&[(1.0, 1.0)]);
    assert!(window.shows("a.ron") && window.shows(cause), "the message outlasts the next stroke");
    assert!(close_is_refused(window));
    window.click("Save changes");
    assert!(is_dirty(window) && close_is_refused(window));
    window.click("Cancel");
}

#[test]
fn a_vanished_folder_fails_the_save_until_it_is_back() {
    let dir = Scratch::new();
    let mut window = painted(&dir, "gone/a.ron");
    std::fs::remove_dir_all(dir.path("gone")).unwrap();
    assert_save_fails(&mut window, "cannot write");
    std::fs::create_dir(dir.path("gone")).unwrap();
    window.key("Ctrl+S");
    assert!(!is_dirty(&window) && !window.shows("cannot write") && dir.read("gone/a.ron").contains("\".#..\""));
}

#[test]
fn a_read_only_file_stays_whole() {
    let dir = Scratch::new();
    let mut window = painted(&dir, "a.ron");
    let mut permissions = dir.path("a.ron").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(dir.path("a.ron"), permissions).unwrap();
    assert_save_fails(&mut window, "read-only");
    assert_eq!(dir.read("a.ron"), level("mine"));
}

/// Runs the test `name` again in a process of its own, on the folder `dir`, after the shell line `setup`.
#[cfg(unix)]
fn rerun(name: &str, dir: &Scratch, setup: &str) -> Child {
    let mut shell = Command::new("sh");
    shell
        .arg("-c")
        .arg(format!("{setup}; exec \"$0\" --exact --nocapture window::safety::{name}"))
        .arg(std::env::current_exe().unwrap());
    shell
        .env(Scratch::INHERITED, dir.path(""))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

#[test]
#[cfg(unix)]
fn a_write_that_runs_out_of_room_leaves_the_old_file_whole() {
    if let Some(dir) = Scratch::inherited() {
        let mut window = Window::open(&dir, Some(&dir.path("maps/a.ron")));
        window.drag(&[(0.0, 3.0)]);
        return assert_save_fails(&mut window, "File too large");
    }
    let (dir, original) = (Scratch::new(), std::fs::read_to_string(repo("maps/examples/starter.ron")).unwrap());
    dir.write("maps/a.ron", &original);
    // The system then takes the first 512 bytes of any file and refuses the rest, as a full disk does.
    let child = rerun("a_write_that_runs_out_of_room_leaves_the_old_file_whole", &dir, "trap '' XFSZ; ulimit -f 1")
        .wait_with_output()
        .unwrap();
    assert!(String::from_utf8_lossy(&child.stdout).contains("1 passed"), "{child:?}");
    assert_eq!((dir.read("maps/a.ron"), dir.path("maps").read_dir().unwrap().count()), (original, 1));
}

#[test]
#[cfg(unix)]
fn saving_keeps_permissions_and_follows_links() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let dir = Scratch::new();
    let real = dir.write("real/a.ron", level("a"));
    std::fs::set_permissions(&real, PermissionsExt::from_mode(0o640)).unwrap();
    symlink("real/a.ron", dir.path("link.ron")).unwrap();
    let mut window = Window::open(&dir, Some(&dir.path("link.ron")));
    window.drag(&[(0.0, 0.0)]);
    window.key("Ctrl+S");
    assert!(dir.path("link.ron").is_symlink() && dir.read("real/a.ron").contains("\"#...\""));
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
#[cfg(unix)]
fn after_a_kill_every_unsaved_level_is_offered_but_never_while_its_editor_runs() {
    if let Some(dir) = Scratch::inherited() {
        let (mut untitled, mut project) = (Window::open(&dir, None), Window::open(&dir, Some(&dir.path("p"))));
        untitled.drag(&[(0.0, 3.0)]);
        project.drag(&[(0.0, 0.0)]);
        project.click("Add level");
        project.drag(&[(2.0, 0.0)]);
        project.until(|_| copies(&dir).len() == 2 && copies(&dir).concat().contains("..#............."));
        println!("\nready");
        std::io::stdin().read_line(&mut String::new()).unwrap();
        return;
    }
    let dir = Scratch::new();
    dir.write("p/a.ron", level("a"));
    let mut child = rerun("after_a_kill_every_unsaved_level_is_offered_but_never_while_its_editor_runs", &dir, "true");
    assert!(BufReader::new(child.stdout.take().unwrap()).lines().any(|line| line.unwrap() == "ready"));
    assert!(!Window::open(&dir, None).app().has_dialog());
    child.kill().unwrap();
    child.wait().unwrap();

    let mut window = Window::open(&dir, None);
    assert!(window.shows("p: changes to 2 levels, ") && window.shows("Frozen ford: changes to 1 level, "));
    assert!(!Window::open(&dir, None).app().has_dialog(), "one editor at a time makes the offer");
    window.click("Recover");
    window.assert_tiles(&[".", ".", ".", "#"]);
    window.key("Ctrl+S");
    window.choose(&dir.path("rescued.ron"));
    window.command("recover");
    window.click("Recover");
    window.key("Ctrl+S");
    let added = format!("p/{}", window.app().editor.workspace.files()[1]);
    assert!(dir.read("p/a.ron").contains("\"#...\"") && dir.read(&added).contains("\"..#............."));
    drop(window);
    assert_eq!(copies(&dir), [""; 0]);
}

#[test]
fn recovered_work_does_not_overwrite_a_file_that_changed_since_the_crash() {
    let dir = Scratch::new();
    drop(painted(&dir, "a.ron"));
    dir.write("a.ron", level("theirs"));
    let mut window = Window::open(&dir, None);
    window.click("Recover");
    window.key("Ctrl+S");
    assert!(window.shows("This file has changed on disk"));
    assert_eq!((dir.read("a.ron"), window.map().name), (level("theirs"), "mine".to_owned()));
}

#[test]
fn a_recovery_file_of_each_format_opens_even_though_its_project_or_pack_is_gone() {
    for format in 1..=3 {
        let (dir, sample) = (Scratch::new(), repo(&format!("editor/tests/samples/recovery-{format}.ron")));
        dir.write("home/recovery/1.ron", std::fs::read(sample).unwrap());
        let mut window = Window::open(&dir, None);
        window.click("Recover");
        window.assert_tiles(&["#...", ".~.."]);
        let workspace = &window.app().editor.workspace;
        assert_eq!((workspace.is_dirty(), workspace.files().len(), &*workspace.title()), (true, 2, "Lost pack"));
    }
}

#[test]
fn discarding_on_quit_leaves_no_recovery_copy() {
    let dir = Scratch::new();
    let mut window = painted(&dir, "a.ron");
    window.until(|_| copies(&dir).len() == 1);
    window.key("Ctrl+Q");
    window.click("Discard changes");
    drop(window);
    assert_eq!(copies(&dir), [""; 0]);
}

#[test]
fn a_clean_map_follows_its_file_and_undo_takes_that_back() {
    let dir = Scratch::new();
    let mut window = Window::open(&dir, Some(&dir.write("a.ron", level("before"))));
    dir.write("a.ron", level("after"));
    window.until(|window| window.map().name == "after");
    assert!(!is_dirty(&window));
    window.key("Ctrl+Z");
    assert!(window.map().name == "before" && is_dirty(&window));
}

#[test]
fn when_both_sides_changed_neither_is_overwritten_without_asking() {
    let dir = Scratch::new();
    let mut window = painted(&dir, "a.ron");
    dir.write("a.ron", level("theirs"));
    window.until(|window| window.shows("a.ron has changed on disk"));
    window.keys("Ctrl+S Enter");
    assert_eq!((dir.read("a.ron"), window.map().name), (level("theirs"), "mine".to_owned()));

    window.click("Load from disk");
    assert_eq!(window.map().name, "theirs");
    window.key("Ctrl+Z");
    window.assert_tiles(&["#..."]);
    // Too soon for the watcher to have said anything: Save looks for itself.
    dir.write("a.ron", level("theirs again"));
    window.key("Ctrl+S");
    window.click("Overwrite");
    assert!(dir.read("a.ron").contains("\"#...\"") && !is_dirty(&window));
}

#[test]
fn a_broken_level_stops_no_other_is_never_written_and_opens_once_mended() {
    let dir = Scratch::new();
    let broken = level("a").replacen("....", "..?.", 1);
    dir.write("p/a.ron", &broken);
    dir.write("p/b.ron", level("b"));
    let mut window = Window::open(&dir, Some(&dir.path("p")));
    assert!(window.shows("a.ron:1:38: unknown character '?'"));
    window.keys("Enter PageDown");
    window.drag(&[(0.0, 0.0)]);
    window.keys("Ctrl+PageUp Ctrl+S PageDown");
    assert!(!is_dirty(&window) && dir.read("p/b.ron").contains("\"#...\""));
    assert_eq!(dir.read("p/a.ron"), broken);
    dir.write("p/a.ron", level("mended"));
    window.until(|window| window.map().name == "mended");
}

#[test]
fn typed_comments_survive_a_save_and_undoing_all_restores_the_very_bytes() {
    let dir = Scratch::new();
    let typed = "\u{feff}Map( // keep the moat\r\n format:1, /* why */ tiles:[\"....\",\"....\",\"....\",\"....\"])";
    let mut window = Window::open(&dir, Some(&dir.write("a.ron", typed)));
    window.drag(&[(0.0, 0.0)]);
    window.key("Ctrl+S");
    assert!(dir.read("a.ron").starts_with("// keep the moat\n/* why */\nMap(\n"));
    window.keys("Ctrl+Z Ctrl+S");
    assert_eq!(dir.read("a.ron"), typed);
}
