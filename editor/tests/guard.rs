//! What the editor exports and saves goes through the same guard as the commands' outputs.

use crate::common::{Scratch, repo};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use tankyard::analysis::starter;
use tankyard::base::progress::SILENT;
use tankyard::base::replaced::{self, Guard, Kept, Size};
use tankyard::edit::workspace::{Target, Workspace};
use tankyard::files::formats;

struct Desk {
    dir: Scratch,
    guard: Guard,
    kept: Receiver<Kept>,
    workspace: Workspace,
}

impl Desk {
    fn new() -> Self {
        let (dir, (sender, kept)) = (Scratch::new(), channel());
        let guard = Guard::new(dir.path(Scratch::HOME), move |copy| sender.send(copy).unwrap());
        Self { dir, guard, kept, workspace: Workspace::untitled(starter::map()) }
    }

    fn open(&mut self, file: &str) {
        self.workspace = Workspace::open(&self.dir.path(file), &formats::Options::default()).unwrap().0;
    }

    fn rename(&mut self, name: &str) {
        self.workspace.edit("Rename", |level| level.map_mut().name = name.to_owned());
    }

    fn map_target(&self, file: &str) -> Target {
        Target::Map { path: self.dir.path(file), level: self.workspace.current_file().to_owned(), quarters: false }
    }

    fn export(&self, target: Target) -> anyhow::Result<String> {
        self.workspace.writer(&self.guard, target)?(SILENT)
    }

    /// The content of each copy that was made since the last call.
    fn copies(&self) -> Vec<Vec<u8>> {
        self.kept.try_iter().map(|kept| std::fs::read(kept.copy).unwrap()).collect()
    }
}

#[test]
fn a_repeated_export_keeps_what_another_program_changed_and_nothing_else() {
    let mut desk = Desk::new();
    for name in ["one", "two"] {
        desk.rename(name);
        desk.export(desk.map_target("a.tmx")).unwrap();
    }
    assert!(desk.copies().is_empty());

    let decorated = desk.dir.read("a.tmx").replace("</map>", "<objectgroup name=\"Flowers\"/></map>");
    desk.dir.write("a.tmx", &decorated);
    desk.export(desk.map_target("a.tmx")).unwrap();
    assert_eq!(desk.copies(), [decorated.as_bytes()]);
    assert!(!desk.dir.read("a.tmx").contains("Flowers"));
}

#[test]
fn every_export_keeps_another_programs_file() {
    let desk = Desk::new();
    let path = |file| desk.dir.path(file);
    for (file, target) in [
        ("a.csv", desk.map_target("a.csv")),
        ("a.tankpack", Target::Pack(path("a.tankpack"))),
        ("one/atlas.png", Target::Atlas(path("one"), Default::default())),
        ("two/atlas.json", Target::Atlas(path("two"), Default::default())),
        ("three/tankyard-tiles.tsx", Target::Tileset(path("three"))),
        ("four/tankyard-tiles.png", Target::Tileset(path("four"))),
    ] {
        desk.dir.write(file, file);
        desk.export(target).unwrap();
        assert_eq!(desk.copies(), [file.as_bytes()]);
        assert_ne!(std::fs::read(path(file)).unwrap(), file.as_bytes());
    }
}

#[test]
fn the_imported_file_is_neither_suggested_nor_written_over() {
    let mut desk = Desk::new();
    desk.dir.write("start.ron", starter::map().to_ron());
    desk.dir.ok(&["convert", "start.ron", "cave.tmx"]);
    let original = desk.dir.read("cave.tmx");
    desk.open("cave.tmx");
    desk.rename("changed");
    let suggested = |desk: &Desk| desk.workspace.map_export_name(&desk.guard, &desk.dir.path(""));
    assert_eq!(suggested(&desk), "cave-export");

    desk.workspace.save_as(&desk.guard, &desk.dir.path("cave.ron")).unwrap();
    assert!(desk.export(desk.map_target("cave.tmx")).unwrap_err().to_string().contains("imported from"));
    desk.export(desk.map_target("cave-export.tmx")).unwrap();
    desk.open("cave.ron");
    assert_eq!((suggested(&desk), desk.dir.read("cave.tmx")), ("cave-export".to_owned(), original));
}

#[test]
fn the_pack_that_was_opened_is_kept_once() {
    let mut desk = Desk::new();
    desk.dir.ok(&["new", "p"]);
    desk.dir.ok(&["pack", "p", "-o", "p.tankpack"]);
    let original = std::fs::read(desk.dir.path("p.tankpack")).unwrap();
    desk.open("p.tankpack");
    for name in ["one", "two"] {
        desk.rename(name);
        desk.export(Target::Pack(desk.dir.path("p.tankpack"))).unwrap();
    }
    assert_eq!(desk.copies(), [original]);
}

#[test]
fn save_as_and_overwriting_a_conflict_keep_the_other_version() {
    let mut desk = Desk::new();
    desk.workspace.save_as(&desk.guard, &desk.dir.write("a.ron", "first")).unwrap();
    desk.rename("mine");
    desk.dir.write("a.ron", "second");
    assert!(desk.workspace.save().is_err());
    desk.workspace.resolve(&desk.guard, "a.ron", true).unwrap();
    desk.workspace.save().unwrap();
    assert_eq!(desk.copies(), ["first", "second"].map(str::as_bytes));

    desk.dir.write("a.ron", "Map(format: 99)");
    assert!(desk.workspace.resolve(&desk.guard, "a.ron", true).unwrap_err().to_string().contains("upgrade"));
}

#[test]
fn the_copies_are_measured_and_emptied() {
    let desk = Desk::new();
    let home = desk.dir.path(Scratch::HOME);
    replaced::empty(&home).unwrap();
    for text in ["12345", "123", "12345"] {
        desk.guard.keep(&desk.dir.write("a.csv", text)).unwrap();
    }
    assert_eq!(replaced::size(&home), Size { files: 2, bytes: 8 });
    replaced::empty(&home).unwrap();
    assert_eq!((replaced::size(&home), desk.dir.read("a.csv")), (Size::default(), "12345".to_owned()));
}

fn sources_in(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { sources_in(&path) } else { vec![path] }).collect()
}

#[test]
fn only_documents_and_tankyards_own_files_are_written_without_the_guard() {
    const UNGUARDED: [&str; 5] = ["store::write(", "fs::write(", "fs::copy(", "fs::rename(", "File::create("];
    const MAY: [&str; 5] =
        ["base", "edit/document", "edit/settings.rs", "edit/workspace/recovery", "play/full_game.rs"];
    let root = repo("editor/src");
    for path in sources_in(&root).into_iter().filter(|path| !MAY.iter().any(|may| path.starts_with(root.join(may)))) {
        let source = std::fs::read_to_string(&path).unwrap();
        let call = UNGUARDED.iter().find(|call| source.contains(*call));
        assert_eq!(call, None, "{} must write through `replaced::Guard` or `store::write_new`", path.display());
    }
}
