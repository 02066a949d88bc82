//! No mix of edits, project commands, Undo, outside changes and kills loses a change.
//!
//! Each edit gives its level a name of its own, a mark. The test follows which marks the designer has neither
//! saved nor given up, without asking the workspace, and looks for each of them after every step.

use super::*;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use std::collections::BTreeSet;
use tankyard::analysis::starter;
use tankyard::edit::workspace::Home;
use tankyard::files::project::{Project, listing};

#[derive(Clone, Debug)]
enum Step {
    Edit,
    Run(Command),
    Save,
    /// Settles the first conflict; `true` keeps this editor's side.
    Resolve(bool),
    PutBack,
    ListUnlisted,
    DiscardRemoved,
    /// A change to one of the maps on disk, and whether the editor hears of it at once.
    Outside(Change, Index, bool),
    /// A kill, and a change that is made before the next start.
    Kill(Option<(Change, Index)>),
}

#[derive(Clone, Copy, Debug)]
enum Change {
    Edit,
    Break,
    Delete,
    Rename,
    RenameAndList,
    Unlist,
    Add,
    AddAndList,
    BreakManifest,
    RewriteManifest,
    DeleteManifest,
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    use Change::*;
    let commands =
        vec![ADD_LEVEL, DUPLICATE_LEVEL, REMOVE_LEVEL, MOVE_LEVEL_LATER, NEXT_LEVEL, PREVIOUS_LEVEL, UNDO, UNDO, REDO];
    let change = || {
        let of_maps = [Edit, Break, Delete, Rename, RenameAndList, Add, AddAndList];
        let of_manifest = [Unlist, Unlist, BreakManifest, RewriteManifest, DeleteManifest];
        (select([&of_maps[..], &of_manifest].concat()), any::<Index>())
    };
    let step = prop_oneof![
        8 => Just(Step::Edit),
        12 => select(commands).prop_map(Step::Run),
        1 => Just(Step::Save),
        1 => any::<bool>().prop_map(Step::Resolve),
        1 => select(vec![Step::PutBack, Step::ListUnlisted, Step::DiscardRemoved]),
        6 => (change(), any::<bool>()).prop_map(|((change, which), heard)| Step::Outside(change, which, heard)),
        2 => proptest::option::of(change()).prop_map(Step::Kill),
    ];
    proptest::collection::vec(step, 1..40)
}

struct Session {
    desk: Desk,
    /// The folder that the work is in now.
    folder: String,
    /// The marks that exist only in the editor.
    unsaved: BTreeSet<String>,
    /// The marks that have been on disk. What happens to them there is not the editor's doing.
    saved: BTreeSet<String>,
    counter: usize,
}

impl Session {
    fn fresh(&mut self, kind: &str) -> String {
        self.counter += 1;
        format!("{kind}-{}", self.counter)
    }

    fn open_name(&self) -> String {
        self.desk.editor.workspace.map().name.clone()
    }

    /// The designer has changed the open level from the name `before` to its present one.
    fn note_change(&mut self, before: &str) {
        self.unsaved.remove(before);
        let now = self.open_name();
        if now.starts_with("mark-") && !now.ends_with("copy") && !self.saved.contains(&now) {
            self.unsaved.insert(now);
        }
    }

    fn take(&mut self, step: &Step) {
        let (before, files) = (self.open_name(), self.desk.workspace().files().to_vec());
        match *step {
            Step::Edit => {
                let mark = self.fresh("mark");
                self.desk.mark(&mark);
                self.note_change(&before);
            }
            Step::Run(command) => {
                self.desk.run(&[command]);
                if matches!(command, UNDO | REDO) && self.desk.workspace().files() == files {
                    self.note_change(&before);
                }
            }
            Step::Save => _ = self.save(),
            Step::Resolve(keep_mine) => self.resolve(keep_mine),
            Step::PutBack => {
                let files = self.desk.workspace().removed_work().map(|(file, _)| file.to_owned()).collect();
                self.desk.workspace().list_levels(files);
            }
            Step::ListUnlisted => {
                let files = self.desk.workspace().unlisted_maps().into_iter().map(String::from).collect();
                self.desk.workspace().list_levels(files);
            }
            Step::DiscardRemoved => {
                for name in self.desk.removed_names() {
                    self.unsaved.remove(name);
                }
                self.desk.workspace().discard_removed_work();
            }
            Step::Outside(change, which, heard) => {
                self.change(change, which);
                if heard {
                    self.desk.workspace().sync();
                }
            }
            Step::Kill(change) => {
                self.desk.kill();
                if let Some((change, which)) = change {
                    self.change(change, which);
                }
                // With no copy there was nothing to lose, and the same workspace serves for the next start.
                assert_eq!(self.desk.workspace().is_dirty(), self.desk.recover());
            }
        }
    }

    /// Gives whether everything was written.
    fn save(&mut self) -> bool {
        let saved = if self.desk.workspace().needs_home() {
            self.folder = self.fresh("home");
            let file = if self.desk.workspace().is_project() { "" } else { "/map.ron" };
            let path = self.desk.dir.path(&format!("{}{file}", self.folder));
            self.desk.editor.workspace.save_as(&self.desk.dir.guard(), &path)
        } else {
            self.desk.workspace().save()
        };
        self.saved.extend(self.unsaved.extract_if(.., |mark| self.desk.is_on_disk(&self.folder, mark)));
        if saved.is_ok() {
            assert_eq!(self.unsaved, BTreeSet::new(), "Save left these out");
            assert!(!self.desk.workspace().is_dirty());
        }
        saved.is_ok()
    }

    fn resolve(&mut self, keep_mine: bool) {
        let workspace = &mut self.desk.editor.workspace;
        let Some(file) = workspace.conflicts().into_iter().next() else { return };
        let mine = (file != Manifest::FILE).then(|| workspace.document(&file).present().map().name.clone());
        if workspace.resolve(&self.desk.dir.guard(), &file, keep_mine).is_ok() && !keep_mine {
            self.unsaved.retain(|mark| Some(mark) != mine.as_ref());
        }
    }

    fn change(&mut self, change: Change, which: Index) {
        let (name, folder) = (self.fresh("outside"), self.desk.dir.path(&self.folder));
        let (maps, new) = (listing::ron_files(&folder, |_| true).unwrap_or_default(), format!("{name}.ron"));
        if maps.is_empty() {
            return;
        }
        let old = which.get(&maps);
        let write = |file: &str, text: &str| std::fs::write(folder.join(file), text).unwrap();
        let relist = |edit: &dyn Fn(&mut Vec<String>)| {
            if let Ok(Project { mut manifest, .. }) = Project::open(&folder.join(Manifest::FILE)) {
                edit(&mut manifest.levels);
                write(Manifest::FILE, &manifest.to_ron());
            }
        };
        match change {
            Change::Edit => write(old, &level(&name)),
            Change::Break => write(old, "Map("),
            Change::Delete => std::fs::remove_file(folder.join(old)).unwrap(),
            Change::Rename | Change::RenameAndList => std::fs::rename(folder.join(old), folder.join(&new)).unwrap(),
            Change::Add | Change::AddAndList => write(&new, &level(&name)),
            Change::BreakManifest => write(Manifest::FILE, "Project("),
            Change::RewriteManifest => write(Manifest::FILE, &manifest(&[old])),
            Change::DeleteManifest => _ = std::fs::remove_file(folder.join(Manifest::FILE)),
            Change::Unlist => {}
        }
        if matches!(change, Change::Unlist | Change::RenameAndList) {
            relist(&|levels| levels.retain(|file| file != old));
        }
        if matches!(change, Change::AddAndList | Change::RenameAndList) {
            relist(&|levels| levels.push(new.clone()));
        }
    }

    fn assert_nothing_is_lost(&mut self) {
        self.desk.autosave.as_mut().unwrap().update(&self.desk.editor.workspace);
        let shown = [self.desk.names(), self.desk.removed_names()].concat();
        for mark in &self.unsaved {
            assert!(shown.contains(&mark.as_str()), "{mark} is gone from {shown:?}");
            assert!(self.desk.editor.workspace.is_dirty(), "Quit would not ask about {mark}");
        }
    }
}

fn start(kind: usize) -> Desk {
    let mut desk = Desk::new(kind < 2, if kind == 3 { "p/a.ron" } else { "p" });
    if kind == 4 {
        desk.editor.replace(Workspace::untitled(starter::blank()));
    }
    desk
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 256, rng_seed: RngSeed::Fixed(15), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_unsaved_change_is_lost(kind in 0..5usize, steps in steps()) {
        let (unsaved, saved) = Default::default();
        let mut session = Session { desk: start(kind), folder: "p".to_owned(), unsaved, saved, counter: 0 };
        for step in steps.iter().chain([&Step::Kill(None)]) {
            session.take(step);
            session.assert_nothing_is_lost();
        }
        // In the end the designer saves, and overwrites whatever is in the way.
        while !session.save() {
            prop_assert!(!session.desk.workspace().conflicts().is_empty());
            session.resolve(true);
        }
        let workspace = &session.desk.editor.workspace;
        if let Home::Project(folder) = workspace.home() {
            let reopened = open(folder.clone());
            prop_assert_eq!(reopened.files(), workspace.files());
            prop_assert_eq!(reopened.all_levels().ok(), workspace.all_levels().ok());
        }
    }
}
