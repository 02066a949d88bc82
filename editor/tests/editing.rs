//! Properties of the editor's core over random sequences of commands and gestures.

use crate::common::{Scratch, repo};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::collections::HashMap;
use tankyard::edit::commands::{self, Command, Context, EditCommand};
use tankyard::edit::document::{Clip, Flip};
use tankyard::edit::editor::{Editor, Pasted};
use tankyard::edit::tools::{Press, Stamp};
use tankyard::edit::workspace::{HISTORY_BYTES, Workspace};
use tankyard_runtime::{Map, Point, Terrain, Tile};

#[derive(Clone, Debug)]
enum Action {
    Run(Command),
    Gesture { path: Vec<(i32, i32)>, erase: bool, line: bool, cancel: bool },
    CopyAndPaste,
    Resize(usize, usize, i32),
}

/// The commands that change the open level or the tool in hand.
fn level_commands() -> Vec<Command> {
    let groups =
        commands::TABLE.iter().filter(|group| !["File", "Level", "View", "Playtest", "Help"].contains(&group.name));
    groups
        .flat_map(|group| group.entries())
        .map(|entry| entry.command)
        .filter(|command| !matches!(command, Command::Edit(EditCommand::Undo | EditCommand::Redo)))
        .collect()
}

fn actions(commands: Vec<Command>) -> impl Strategy<Value = Vec<Action>> {
    let path = prop::collection::vec((-40..560, -40..560), 1..4);
    let rarely = || prop::bool::weighted(0.2);
    let action = prop_oneof![
        10 => prop::sample::select(commands).prop_map(Action::Run),
        8 => (path, rarely(), rarely(), rarely()).prop_map(|(path, erase, line, cancel)| Action::Gesture { path, erase, line, cancel }),
        1 => Just(Action::CopyAndPaste),
        1 => (4..20usize, 4..20usize, 0..3).prop_map(|(width, height, anchor)| Action::Resize(width, height, anchor)),
    ];
    prop::collection::vec(action, 1..60)
}

fn perform(editor: &mut Editor, action: &Action) {
    match action {
        Action::Run(command) => editor.run(*command).unwrap(),
        Action::Gesture { path, erase, line, cancel } => {
            let before = editor.level().clone();
            editor.press(Press {
                at: Point::new(path[0].0, path[0].1),
                erase: *erase,
                line: *line,
                ..Press::default()
            });
            path[1..].iter().for_each(|&(x, y)| editor.move_to(Point::new(x, y)));
            if *cancel && editor.gesture().is_some() {
                editor.run(Command::for_shortcut("Escape", editor.play.is_some()).unwrap()).unwrap();
                assert_eq!(*editor.level(), before, "cancel changes nothing");
            }
        }
        Action::CopyAndPaste => editor.paste(&Pasted::read(&editor.copy().to_text(), &Default::default()).unwrap()),
        Action::Resize(width, height, anchor) => {
            editor.edit("Resize", |level| level.resize(*width, *height, Point::new(*anchor, 2 - anchor)).unwrap())
        }
    }
    editor.settle();
}

fn open(dir: &Scratch, path: &str) -> Editor {
    let mut editor = Editor::new(Workspace::open(&dir.path(path), &Default::default()).unwrap().0);
    editor.tools.stamp = Some(Stamp::all(&dir.path("none")).remove(0).clip);
    editor
}

/// The starter map as someone might have typed it.
fn typed() -> String {
    format!("// mine\r\n{}", std::fs::read_to_string(repo("maps/examples/starter.ron")).unwrap().replace("    ", "\t"))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn each_undo_gives_the_map_before_and_undoing_all_gives_the_file(actions in actions(level_commands())) {
        let dir = Scratch::new();
        dir.write("a.ron", typed());
        let mut editor = open(&dir, "a.ron");
        let mut maps = vec![editor.workspace.map().clone()];
        for action in &actions {
            perform(&mut editor, action);
            maps.extend(Some(editor.workspace.map().clone()).filter(|map| Some(map) != maps.last()));
            prop_assert_eq!(editor.workspace.current().history.cursor() + 1, maps.len(), "one step for each change");
        }
        editor.workspace.save().unwrap();
        prop_assert_eq!(&tankyard::base::store::read_map(&dir.path("a.ron")).unwrap(), &**editor.workspace.map());
        for map in maps.iter().rev().skip(1) {
            editor.run(EditCommand::Undo).unwrap();
            prop_assert_eq!(editor.workspace.map(), map);
        }
        editor.workspace.save().unwrap();
        prop_assert_eq!(dir.read("a.ron"), typed());
        for map in &maps[1..] {
            editor.run(EditCommand::Redo).unwrap();
            prop_assert_eq!(editor.workspace.map(), map);
        }
    }

    #[test]
    fn after_any_commands_a_saved_project_reopens_as_it_was(actions in actions(commands::entries().map(|entry| entry.command).collect())) {
        let dir = Scratch::new();
        dir.write("p/a.ron", typed());
        dir.write("p/level-3.ron", typed());
        let mut editor = open(&dir, "p");
        actions.iter().for_each(|action| perform(&mut editor, action));
        editor.workspace.save().unwrap();
        prop_assert!(!editor.workspace.is_dirty());
        prop_assert_eq!(open(&dir, "p").workspace.all_levels().unwrap(), editor.workspace.all_levels().unwrap());
    }

    #[test]
    fn a_clip_survives_text_four_turns_and_two_flips(actions in actions(level_commands())) {
        let mut editor = Editor::new(Workspace::untitled(tankyard::analysis::starter::map()));
        actions.iter().for_each(|action| perform(&mut editor, action));
        let clip = editor.copy();
        prop_assert_eq!(Clip::from_text(&clip.to_text()).unwrap().to_map(), clip.to_map());
        prop_assert_eq!(clip.rotated().rotated(), clip.flipped(Flip::BOTH));
        prop_assert_eq!(clip.rotated().rotated().flipped(Flip::X).flipped(Flip::Y), clip);
    }
}

#[test]
fn history_forgets_its_oldest_steps_to_stay_within_its_memory() {
    let mut editor = Editor::new(Workspace::untitled(Map::new(Terrain::new(256, 256).unwrap())));
    for step in 0..300 {
        editor.edit("Fill", |level| {
            let terrain = &mut level.map_mut().terrain;
            terrain.fill(terrain.bounds(), Tile::ALL[1 + step % 5]);
        });
    }
    let kept = editor.workspace.current().history.steps().len();
    assert!(kept > 100 && kept * 512 * 512 <= HISTORY_BYTES, "{kept}");
    editor.run(EditCommand::Undo).unwrap();
    assert_eq!(editor.workspace.map().terrain.get(Point::default()), Some(Tile::Steel));
}

#[test]
fn no_shortcut_means_two_things_in_one_context() {
    for playing in [false, true] {
        let mut taken = HashMap::new();
        for entry in commands::entries().filter(|entry| entry.context.applies(playing)) {
            for shortcut in entry.shortcuts {
                assert_eq!(taken.insert(*shortcut, entry.label), None, "{shortcut} is also {}", entry.label);
            }
        }
    }
    for key in tankyard::play::playtest::PRESETS.iter().flat_map(|(_, keys)| keys) {
        assert!(
            Command::for_shortcut(key, true).is_none_or(|command| command.entry().context != Context::Playing),
            "{key}"
        );
    }
}

#[test]
fn the_manual_lists_every_command() {
    let mut manual = "# Shortcuts\n\nEvery command of the editor. Ctrl is Command on a Mac. F1 shows the same list, and Ctrl+Shift+P finds a command by name.\n".to_owned();
    for group in commands::TABLE {
        manual += &format!("\n## {}\n\n| Command | Shortcut | When | What it does |\n|---|---|---|---|\n", group.name);
        for entry in group.entries() {
            let keys: Vec<_> = entry.shortcuts.iter().map(|shortcut| format!("`{shortcut}`")).collect();
            let when = ["editing", "playing", "always"][entry.context as usize];
            manual +=
                &format!("| {} | {} | {when} | {} |\n", entry.label.trim_end_matches('…'), keys.join(", "), entry.help);
        }
    }
    let path = repo("docs/shortcuts.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&path, &manual).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap() == manual,
        "docs/shortcuts.md is out of date: run the tests with UPDATE_DOCS=1"
    );
}
