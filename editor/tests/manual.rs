//! The manual's commands run, its samples parse, and its links lead somewhere.

#[cfg(all(unix, feature = "net"))]
use crate::common::Scratch;
use crate::common::repo;
use std::path::PathBuf;
use tankyard::files::project::Manifest;
use tankyard_runtime::Map;

fn pages() -> Vec<(PathBuf, String)> {
    let docs = repo("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let others = ["README.md", "ARCHITECTURE.md", "runtime/README.md", "assets/README.md"].map(repo);
    let paths = docs.filter(|path| path.extension().is_some_and(|it| it == "md")).chain(others);
    paths.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

/// The fenced blocks of `page`, each as its language and its text.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
}

/// The files that the manual's commands take for granted.
#[cfg(all(unix, feature = "net"))]
fn desk() -> Scratch {
    let dir = Scratch::new();
    for folder in ["maps/campaign", "maps/examples", "maps/arenas", "maps/arcade"] {
        for file in repo(folder).read_dir().unwrap().map(Result::unwrap) {
            dir.write(&format!("{folder}/{}", file.file_name().display()), std::fs::read(file.path()).unwrap());
        }
    }
    dir.write("world.ldtk", std::fs::read(repo("fuzz/seeds/ldtk-project")).unwrap());
    dir.write("stage.json", format!("[{}]", vec![format!("{:?}", [1; 26]); 26].join(",")));
    dir.write("sprites/tank.png", std::fs::read(repo("assets/icon.png")).unwrap());
    for command in [
        "new my-game",
        "new my-project",
        "new mine.ron",
        "convert mine.ron other.tmx",
        "new level.ron",
        "convert level.ron level.tmx",
        "run level.ron --bot --ticks 700 --record match.tankreplay",
    ] {
        dir.ok(&command.split(' ').collect::<Vec<_>>());
    }
    dir
}

#[test]
#[cfg(all(unix, feature = "net"))]
fn every_command_runs() {
    let mut count = 0;
    for (path, page) in pages() {
        let lines = blocks(&page).filter(|(language, _)| ["sh", "console"].contains(language));
        let lines = lines.flat_map(|(_, text)| text.lines()).map(|line| line.trim_start_matches("$ "));
        let lines: Vec<_> = lines.filter(|line| line.starts_with("tankyard ") || line.starts_with("printf ")).collect();
        let dir = (!lines.is_empty()).then(desk);
        for line in lines {
            let line = line.split(" #").next().unwrap();
            // A command that waits for a person is only parsed: `--help` comes last, so a wrong option fails first.
            let waits = [" play ", " serve ", " join ", " edit ", " --watch"].iter().any(|word| line.contains(word));
            let command = line.to_owned() + if waits { " --help" } else { "" };
            let script = format!("tankyard() {{ \"$0\" \"$@\"; }}\n{command}");
            let mut shell = std::process::Command::new("sh");
            let ran = shell
                .args(["-c", &script, env!("CARGO_BIN_EXE_tankyard")])
                .env("TANKYARD_HOME", Scratch::HOME)
                .current_dir(dir.as_ref().unwrap().path(""))
                .output()
                .unwrap();
            assert!(ran.status.success(), "{}: {line}\n{}", path.display(), String::from_utf8_lossy(&ran.stderr));
            count += 1;
        }
    }
    assert!(count > 25, "{count}");
}

#[test]
fn every_sample_file_parses() {
    let pages = pages();
    let samples: Vec<_> =
        pages.iter().flat_map(|(_, page)| blocks(page)).filter(|(language, _)| *language == "ron").collect();
    for (_, text) in &samples {
        if text.contains("Project(") {
            Manifest::from_ron(text).unwrap();
        } else if text.contains("Map(") {
            Map::from_ron(text).unwrap();
        } else {
            Map::from_ron(&format!("Map(format: 1, tiles: {:?}, {text})", ["...."; 4])).unwrap();
        }
    }
    assert!(samples.len() > 2);
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    for (path, page) in pages() {
        for link in
            page.split("](").skip(1).map(|rest| rest.split(')').next().unwrap()).filter(|link| !link.contains("://"))
        {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            assert!(target.exists(), "{}: {link}", path.display());
            let anchor = |line: &str| {
                line.trim_start_matches('#').trim().to_lowercase().replace(' ', "-").replace(['`', '\'', ','], "")
            };
            let has_heading = || {
                std::fs::read_to_string(&target)
                    .unwrap()
                    .lines()
                    .any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            assert!(heading.is_empty() || has_heading(), "{}: {link}", path.display());
        }
    }
}
