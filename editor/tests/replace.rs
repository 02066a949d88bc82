//! No command destroys a file that it cannot make again.

use crate::atlas::{save, sprite};
use crate::common::{Scratch, repo};
use tankyard::analysis::starter;

/// Runs `command`, which must succeed, and gives the content of each copy that it tells of.
#[track_caller]
fn copies(dir: &Scratch, command: &str) -> Vec<Vec<u8>> {
    let ran = dir.run(&command.split(' ').collect::<Vec<_>>());
    assert_eq!(ran.code, 0, "{ran:?}");
    ran.err.lines().filter_map(|line| Some(std::fs::read(line.split_once("a copy is at ")?.1).unwrap())).collect()
}

fn desk() -> Scratch {
    let dir = Scratch::new();
    dir.write("in/a.ron", starter::map().to_ron());
    save(&dir, "art/brick.png", &sprite(32, 32, 1));
    dir.ok(&["run", "in/a.ron", "--bot", "--ticks", "9", "--record", "in/new/a.tankreplay"]);
    dir
}

#[test]
fn every_command_copies_what_it_replaces_and_then_runs_again_without_a_copy() {
    let dir = desk();
    for (file, command) in [
        ("a.ron", "generate --difficulty easy -o a.ron"),
        ("b.ron", "convert in/a.ron b.ron"),
        ("a.tmx", "convert in/a.ron a.tmx"),
        ("out/a.csv", "convert in out --to csv"),
        ("a.png", "render in/a.ron -o a.png"),
        ("a.gif", "render in/new/a.tankreplay -o a.gif"),
        ("one/atlas.png", "atlas art -o one"),
        ("two/atlas.json", "atlas art -o two"),
        ("set/tankyard-tiles.tsx", "art set --tileset"),
        ("a.tankreplay", "run in/a.ron --ticks 5 --record a.tankreplay"),
        ("a.html", "balance in/a.ron --matches 1 --html a.html"),
        ("a.tankpack", "pack in -o a.tankpack"),
    ] {
        let mine = format!("my own {file}");
        let path = dir.write(file, &mine);
        assert_eq!(copies(&dir, command), [mine.as_bytes()], "{command}");
        assert_ne!(std::fs::read(path).unwrap(), mine.as_bytes(), "{command}");
        assert!(copies(&dir, command).is_empty(), "{command}");
    }
}

#[test]
fn a_result_that_is_known_by_its_mark_is_rebuilt_without_a_copy() {
    let dir = desk();
    for (command, change) in [
        ("render in/a.ron -o a.png", "--scale 0.5"),
        ("render in/new/a.tankreplay -o a.gif", "--scale 0.5"),
        ("atlas art -o out", "--extrude 2"),
        ("atlas art -o out --format ron", "--extrude 3"),
        ("balance in/a.ron --matches 1 --html a.html", "--seed 2"),
    ] {
        assert!(
            copies(&dir, command).is_empty() && copies(&dir, &format!("{command} {change}")).is_empty(),
            "{command}"
        );
    }
    image::open(dir.path("a.png")).unwrap().fliph().save(dir.path("a.png")).unwrap();
    let painted = std::fs::read(dir.path("a.png")).unwrap();
    assert_eq!(copies(&dir, "render in/a.ron -o a.png"), [painted]);
}

#[test]
fn a_file_stays_if_no_copy_can_be_kept() {
    let dir = desk();
    dir.write(Scratch::HOME, "a file where the folder would be");
    dir.write("a.csv", "mine");
    assert!(dir.fails(1, &["convert", "in/a.ron", "a.csv"]).contains("cannot keep a copy of a.csv"));
    assert_eq!(dir.read("a.csv"), "mine");
}

#[test]
fn no_map_takes_the_place_of_a_projects_own_file() {
    let dir = desk();
    dir.ok(&["new", "p"]);
    let manifest = dir.read("p/pack.ron");
    dir.write("grids/pack.csv", "0,0,0,0\n".repeat(4));
    for command in ["generate -o p/pack.ron", "convert in/a.ron p/pack.ron", "convert grids p --to ron"] {
        assert!(dir.fails(1, &command.split(' ').collect::<Vec<_>>()).contains("a project's own file"));
    }
    assert_eq!(dir.read("p/pack.ron"), manifest);
}

#[test]
fn a_frame_table_of_a_later_release_is_not_replaced() {
    let dir = desk();
    dir.write("out/atlas.ron", "Atlas(format: 2)");
    assert!(dir.fails(1, &["atlas", "art", "-o", "out", "--format", "ron"]).contains("upgrade"));
    assert_eq!(dir.read("out/atlas.ron"), "Atlas(format: 2)");
}

#[test]
fn a_pack_or_a_replay_of_a_later_release_is_not_replaced() {
    let (dir, later) = (desk(), std::fs::read(repo("editor/tests/samples/later-release.zip")).unwrap());
    for command in ["pack in -o a.tankpack", "run in/a.ron --ticks 5 --record a.tankreplay"] {
        let args: Vec<_> = command.split(' ').collect();
        let path = dir.write(args[args.len() - 1], &later);
        assert!(dir.fails(1, &args).contains("upgrade Tankyard"), "{command}");
        assert_eq!(std::fs::read(path).unwrap(), later);
    }
}
