//! Work that is not on disk is in the recovery copy and is asked about, unless the designer discards it.

mod cases;
mod property;

use crate::common::Scratch;
use std::path::PathBuf;
use tankyard::edit::commands::{Command, EditCommand, LevelCommand};
use tankyard::edit::editor::Editor;
use tankyard::edit::workspace::Workspace;
use tankyard::edit::workspace::recovery::{Autosave, Orphan};
use tankyard::files::formats::Options;
use tankyard::files::project::Manifest;

const ADD_LEVEL: Command = Command::Level(LevelCommand::Add);
const DUPLICATE_LEVEL: Command = Command::Level(LevelCommand::Duplicate);
const REMOVE_LEVEL: Command = Command::Level(LevelCommand::Remove);
const MOVE_LEVEL_LATER: Command = Command::Level(LevelCommand::MoveLater);
const NEXT_LEVEL: Command = Command::Level(LevelCommand::Next);
const PREVIOUS_LEVEL: Command = Command::Level(LevelCommand::Previous);
const UNDO: Command = Command::Edit(EditCommand::Undo);
const REDO: Command = Command::Edit(EditCommand::Redo);

fn level(name: &str) -> String {
    format!("Map(format: 1, name: \"{name}\", tiles: [\"....\", \"....\", \"....\", \"....\"])")
}

fn manifest(levels: &[&str]) -> String {
    Manifest { levels: levels.iter().map(|file| file.to_string()).collect(), ..Manifest::default() }.to_ron()
}

/// An editor with its recovery copy, as the window holds them.
struct Desk {
    editor: Editor,
    autosave: Option<Autosave>,
    dir: Scratch,
}

impl Desk {
    /// The levels `a`, `b` and `c` in the folder `p`, with or without a `pack.ron`, and `path` open.
    fn new(has_manifest: bool, path: &str) -> Self {
        let dir = Scratch::new();
        for name in ["a", "b", "c"] {
            dir.write(&format!("p/{name}.ron"), level(name));
        }
        if has_manifest {
            dir.write("p/pack.ron", manifest(&["a.ron", "b.ron", "c.ron"]));
        }
        let mut desk = Self { editor: Editor::new(open(dir.path(path))), autosave: None, dir };
        desk.autosave = Some(desk.new_autosave());
        desk
    }

    fn project() -> Self {
        Self::new(true, "p")
    }

    fn new_autosave(&self) -> Autosave {
        Autosave::new(self.dir.path("recovery"), |error| panic!("{error:#}"))
    }

    fn workspace(&mut self) -> &mut Workspace {
        &mut self.editor.workspace
    }

    /// Changes the open level in a way that can be found again: it is given the name `mark`.
    fn mark(&mut self, mark: &str) {
        self.editor.edit("Rename", |level| level.map_mut().name = mark.to_owned());
    }

    fn run(&mut self, commands: &[Command]) {
        for &command in commands {
            self.editor.run(command).unwrap();
        }
    }

    fn rename(&self, old: &str, new: &str) {
        std::fs::rename(self.dir.path(old), self.dir.path(new)).unwrap();
    }

    /// Ends the editor without a question, once its copy is written.
    fn kill(&mut self) {
        self.autosave.take().unwrap().update(&self.editor.workspace);
    }

    /// Starts again and recovers the copy. Gives whether there was one.
    fn recover(&mut self) -> bool {
        let (mut autosave, mut orphans) = (self.new_autosave(), Orphan::find(&self.dir.path("recovery")));
        assert!(orphans.len() <= 1);
        let restored =
            orphans.pop().map(|orphan| self.editor.replace(autosave.take_over(orphan.unwrap().open().unwrap())));
        self.autosave = Some(autosave);
        restored.is_some()
    }

    fn names(&self) -> Vec<&str> {
        self.editor.workspace.documents().map(|(_, level)| level.present().map().name.as_str()).collect()
    }

    fn removed_names(&self) -> Vec<&str> {
        self.editor.workspace.removed_work().map(|(_, level)| level.present().map().name.as_str()).collect()
    }

    /// Whether a map in `folder` has the name `mark`.
    fn is_on_disk(&self, folder: &str, mark: &str) -> bool {
        let files = self.dir.path(folder).read_dir().into_iter().flatten().map(|entry| entry.unwrap().path());
        let name = format!("name: \"{mark}\"");
        files.filter_map(|file| std::fs::read_to_string(file).ok()).any(|text| text.contains(&name))
    }
}

fn open(path: PathBuf) -> Workspace {
    Workspace::open(&path, &Options::default()).unwrap().0
}
