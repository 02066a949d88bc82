//! A project's folder as people keep it: in git, with drafts beside the levels, and with rules of its own.

use crate::common::Scratch;
use tankyard::analysis::starter;
use tankyard::base::progress::SILENT;
use tankyard::base::store;
use tankyard::edit::workspace::{Target, Workspace};
use tankyard::files::formats::Options;
use tankyard::files::source::Source;
use tankyard_runtime::Rules;

/// The project `p`, whose two levels play with nine lives.
fn project() -> Scratch {
    let dir = Scratch::new();
    dir.write("p/a.ron", starter::map().to_ron());
    dir.write("p/late/b.ron", starter::map().to_ron());
    dir.write("p/pack.ron", r#"Project(format: 1, rules: (lives: 9), levels: ["a.ron", "late/b.ron"])"#);
    dir
}

fn open(dir: &Scratch, path: &str) -> Workspace {
    Workspace::open(&dir.path(path), &Options::default()).unwrap().0
}

fn rules(dir: &Scratch, path: &str) -> Rules {
    Source::open(&dir.path(path), &Options::default()).unwrap().levels[0].rules
}

#[test]
fn a_converted_level_plays_as_it_does_in_its_project() {
    let dir = project();
    dir.write("other/pack.ron", "Project(format: 1, rules: (lives: 2, start_stars: 3), levels: [])");
    for (command, copy) in [
        ("convert p/a.ron copy.ron", "copy.ron"),
        ("convert p/a.ron copy.tmx", "copy.tmx"),
        ("convert p/late/b.ron copy.tmj", "copy.tmj"),
        ("convert p/a.ron other/copy.ron", "other/copy.ron"),
        ("convert p/a.ron p/drafts/copy.ron", "p/drafts/copy.ron"),
        ("convert p all --to ron", "all/a.ron"),
        ("convert p/late all --to tmx", "all/b.tmx"),
    ] {
        dir.ok(&command.split(' ').collect::<Vec<_>>());
        assert_eq!(rules(&dir, copy), rules(&dir, "p"), "{command}");
    }
    assert_eq!(rules(&dir, "copy.ron").lives, 9);
    assert!(dir.run(&["convert", "p/a.ron", "copy.csv"]).err.contains("left out the rules lives"));
}

#[test]
fn a_copy_within_its_project_or_from_outside_any_gets_no_rules_of_its_own() {
    let dir = project();
    dir.write("lone.ron", starter::map().to_ron());
    for input in ["p/a.ron", "lone.ron"] {
        dir.ok(&["convert", input, "p/copy.ron"]);
        assert_eq!(store::read_map(&dir.path("p/copy.ron")).unwrap(), starter::map());
    }
}

#[test]
fn a_level_that_the_editor_exports_or_saves_elsewhere_plays_as_it_did() {
    let dir = project();
    let target = Target::Map { path: dir.path("out.tmx"), level: "a.ron".to_owned(), quarters: false };
    open(&dir, "p").writer(&dir.guard(), target).unwrap()(SILENT).unwrap();
    let mut lone = open(&dir, "p/a.ron");
    lone.save_as(&dir.guard(), &dir.path("out.ron")).unwrap();
    assert_eq!([rules(&dir, "out.tmx"), rules(&dir, "out.ron"), lone.level().rules], [rules(&dir, "p"); 3]);
}

/// Adds two maps that the project should list, and three files that it should not.
fn add_strays(dir: &Scratch) {
    for file in ["p/forgotten.ron", "p/drafts/idea.ron", "p/.hidden.ron"] {
        dir.write(file, starter::map().to_ron());
    }
    dir.write("p/late/faulty.ron", "// Half done.\nMap(format: 1,");
    dir.write("p/atlas.ron", "Atlas(format: 1, pages: [], frames: {}, animations: {})");
}

#[test]
fn check_and_pack_warn_of_each_map_that_is_not_listed() {
    let dir = project();
    add_strays(&dir);
    let report: serde_json::Value = serde_json::from_str(&dir.ok(&["check", "p", "--json"])).unwrap();
    let problems = report["problems"].as_array().unwrap();
    assert!(problems.iter().all(|problem| problem["code"] == "unlisted-map" && problem["severity"] == "warning"));
    let files = problems.iter().map(|problem| store::file_name(problem["file"].as_str().unwrap().as_ref()));
    assert_eq!(files.collect::<Vec<_>>(), ["forgotten.ron", "faulty.ron"]);

    let packed = dir.run(&["pack", "p", "-o", "p.tankpack"]);
    assert!(packed.code == 0 && packed.err.contains("forgotten.ron: pack.ron does not list this map"), "{packed:?}");
}

#[test]
fn the_editor_offers_unlisted_maps_but_not_one_that_the_designer_has_just_removed() {
    let dir = project();
    add_strays(&dir);
    let mut workspace = open(&dir, "p");
    assert_eq!(workspace.unlisted_maps(), ["forgotten.ron", "late/faulty.ron"]);
    workspace.remove_level();
    workspace.list_levels(vec!["forgotten.ron".to_owned()]);
    workspace.save().unwrap();
    workspace.sync();
    assert_eq!(workspace.unlisted_maps(), ["late/faulty.ron"]);

    workspace.set_unlisted_maps_aside();
    dir.write("p/new.ron", starter::map().to_ron());
    workspace.sync();
    assert_eq!(workspace.unlisted_maps(), ["new.ron"]);
}

#[test]
fn two_copies_of_a_project_give_their_new_levels_different_files() {
    let files = [project(), project()].map(|dir| {
        let mut workspace = open(&dir, "p");
        workspace.add_level("Add level", starter::blank());
        workspace.current_file().to_owned()
    });
    assert!(files[0] != files[1] && files.iter().all(|file| file.starts_with("level-3-")), "{files:?}");
}

#[test]
fn conflict_markers_are_named_with_their_place() {
    let dir = Scratch::new();
    let conflict = |ours: &str, theirs: &str| format!("<<<<<<< HEAD\n{ours}\n=======\n{theirs}\n>>>>>>> topic\n");
    let list = format!("Project(format: 1,\nlevels: [\n{}])", conflict("\"a.ron\",", "\"b.ron\","));
    for (file, text, line) in [
        ("p/pack.ron", list.clone(), 3),
        ("crlf/pack.ron", list.replace('\n', "\r\n"), 3),
        ("a.ron", format!("Map(format: 1, tiles: [\n{}])", conflict("\"....\",", "\"####\",")), 2),
        ("divider.ron", "Map(format: 1,\n=======\ntiles: [])".to_owned(), 2),
        ("end.ron", "Map(format: 1,\ntiles: [],\n>>>>>>> topic\n)".to_owned(), 3),
        ("a.csv", format!("0,0,0,0\n{}", conflict("0,0,0,0", "2,2,2,2")), 2),
        ("a.tmx", format!("<map>\n{}</map>", conflict("<layer/>", "")), 2),
    ] {
        dir.write(file, text);
        let ran = dir.run(&["check", file]);
        let place = format!("{}:{line}:1: this is a conflict marker", store::file_name(file.as_ref()));
        assert!(ran.code == 1 && ran.out.contains(&place), "{ran:?}");
    }
}

#[test]
#[cfg(unix)]
fn a_file_size_limit_is_an_error_and_leaves_no_temporary_file() {
    let dir = project();
    dir.write("out/p.tankpack", "old");
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", "ulimit -f 1; exec \"$0\" pack p -o out/p.tankpack", env!("CARGO_BIN_EXE_tankyard")]);
    let ran = shell.current_dir(dir.path("")).env("TANKYARD_HOME", dir.path(Scratch::HOME)).output().unwrap();
    assert!(ran.status.code() == Some(1) && String::from_utf8_lossy(&ran.stderr).contains("File too large"), "{ran:?}");
    assert_eq!((dir.read("out/p.tankpack"), dir.path("out").read_dir().unwrap().count()), ("old".to_owned(), 1));
}
