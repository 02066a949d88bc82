//! The editor's modules import one way. This reads the source, so it needs no feature to be on.

use crate::common::repo;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// Each folder imports only from those before it.
const LAYERS: [&str; 8] = ["base", "graphics", "analysis", "files", "play", "edit", "ui", "cli"];
/// Libraries that one folder alone may name.
const CONFINED: [(&str, &str); 5] =
    [("clap", "cli"), ("clap_complete", "cli"), ("egui", "ui"), ("eframe", "ui"), ("rfd", "ui")];

/// A module or an item, such as `["ui", "theme", "GAP"]`.
type Name = Vec<String>;

/// The words and signs of `source`, without its comments. `::` is one sign.
fn tokens(source: &str) -> Vec<String> {
    let code = source.lines().map(|line| line.split("//").next().unwrap()).collect::<Vec<_>>().join(" ");
    let spaced: String = code
        .replace("::", " \u{1} ")
        .chars()
        .flat_map(|c| if c.is_alphanumeric() || c == '_' { vec![c] } else { vec![' ', c, ' '] })
        .collect();
    spaced.split_whitespace().map(|token| token.replace('\u{1}', "::")).collect()
}

/// Every path in `tokens`, with the braces of `use` multiplied out.
fn paths(tokens: &[String]) -> Vec<Name> {
    let (mut found, mut prefixes, mut path) = (Vec::new(), vec![Name::new()], Name::new());
    for (index, token) in tokens.iter().enumerate() {
        let continues = index > 0 && tokens[index - 1] == "::";
        if token == "::" {
            continue;
        }
        let is_word = token.starts_with(|c: char| c.is_alphabetic() || c == '_');
        if is_word && continues {
            path.push(token.clone());
            continue;
        }
        let ended = std::mem::take(&mut path);
        match token.as_str() {
            "{" if continues => prefixes.push(ended),
            _ => {
                found.extend((ended.len() > 1).then_some(ended));
                if token == "}" && prefixes.len() > 1 {
                    prefixes.pop();
                } else if is_word {
                    path = [prefixes.last().unwrap().as_slice(), std::slice::from_ref(token)].concat();
                }
            }
        }
    }
    found
}

/// The paths that each module's file names.
struct Source(BTreeMap<Name, Vec<Name>>);

impl Source {
    fn of(files: impl IntoIterator<Item = (String, String)>) -> Self {
        let module =
            |file: &str| file.trim_end_matches(".rs").trim_end_matches("/mod").split('/').map(String::from).collect();
        // A file's own tests may use anything.
        let read = |text: &str| paths(&tokens(text.split("#[cfg(test)]").next().unwrap()));
        Self(files.into_iter().map(|(file, text)| (module(&file), read(&text))).collect())
    }

    /// The module that `path`, written in `from`, leads to. A name that a parent passes on leads to its child.
    fn resolve(&self, from: &Name, path: &Name) -> Option<Name> {
        let ups = path.iter().take_while(|part| *part == "super").count();
        let (mut module, rest) = match path[0].as_str() {
            "crate" => (Name::new(), &path[1..]),
            "super" => (from[..from.len() - ups].to_vec(), &path[ups..]),
            _ => return None,
        };
        for part in rest {
            let child = |name: &String| [module.as_slice(), std::slice::from_ref(name)].concat();
            if !self.0.contains_key(&child(part)) {
                let passed_on = self.0.get(&module)?.iter().filter(|path| path.last() == Some(part));
                return Some(
                    passed_on.map(|path| child(&path[0])).find(|child| self.0.contains_key(child)).unwrap_or(module),
                );
            }
            module = child(part);
        }
        Some(module)
    }

    /// Which module imports which of its siblings, itself or through a file within it.
    fn imports(&self) -> BTreeSet<(Name, Name)> {
        let mut imports = BTreeSet::new();
        for (from, paths) in &self.0 {
            for to in paths.iter().filter_map(|path| self.resolve(from, path)) {
                if let Some(fork) = from.iter().zip(&to).position(|(a, b)| a != b) {
                    imports.insert((from[..=fork].to_vec(), to[..=fork].to_vec()));
                }
            }
        }
        imports
    }

    fn faults(&self) -> Vec<String> {
        let mut imports = self.imports();
        let layer = |name: &Name| LAYERS.iter().position(|layer| *layer == name[0]).expect("a layer");
        let line = |(from, to): &(Name, Name), how: &str| format!("{} imports {}{how}", from.join("/"), to.join("/"));
        let mut faults: Vec<_> =
            imports.iter().filter(|(from, to)| layer(from) < layer(to)).map(|import| line(import, "")).collect();
        for (module, paths) in &self.0 {
            // Only joining someone's room in a terminal needs the network.
            let is_local_play =
                module.starts_with(&["play".into(), "terminal".into()]) && module.last().unwrap() != "join";
            if is_local_play
                && paths.iter().any(|path| path.starts_with(&["crate".into(), "play".into(), "net".into()]))
            {
                faults.push(format!("{} imports play/net", module.join("/")));
            }
            let named = |library: &str| paths.iter().any(|path| path[0] == library);
            let strays = CONFINED.into_iter().filter(|&(library, home)| module[0] != home && named(library));
            faults.extend(strays.map(|(library, _)| format!("{} uses {library}", module.join("/"))));
        }
        // An import that nothing leads to, or that leads nowhere, is in no circle. What is left of them is.
        loop {
            let before = imports.clone();
            imports.retain(|(from, to)| {
                before.iter().any(|(_, end)| end == from) && before.iter().any(|(start, _)| start == to)
            });
            if imports == before {
                break;
            }
        }
        faults.extend(imports.iter().map(|import| line(import, ", in a circle")));
        faults
    }
}

fn rust_files(root: &Path, folder: &Path, files: &mut Vec<(String, String)>) {
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            rust_files(root, &path, files);
        } else if path.extension().is_some_and(|extension| extension == "rs") && folder != root {
            let name = path.strip_prefix(root).unwrap().to_str().unwrap().replace('\\', "/");
            files.push((name, std::fs::read_to_string(&path).unwrap()));
        }
    }
}

#[test]
fn modules_import_one_way() {
    let (root, mut files) = (repo("editor/src"), Vec::new());
    rust_files(&root, &root, &mut files);
    let source = Source::of(files);
    assert!(source.imports().len() > 200, "the source was read");
    let faults = source.faults();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_wrong_import_is_found() {
    let files = [
        ("base/mod.rs", ""),
        ("base/store.rs", "fn f() { crate::files::a::g(); } // crate::ui::x"),
        ("files/mod.rs", "pub use b::Thing;"),
        ("files/a.rs", "use super::{Thing, c::{self, D}};"),
        ("files/b.rs", "use crate::files::a::g; #[derive(clap::Args)] struct Thing;"),
        ("files/c.rs", ""),
    ];
    assert_eq!(
        Source::of(files.map(|(file, text)| (file.to_owned(), text.to_owned()))).faults(),
        [
            "base imports files",
            "files/b uses clap",
            "files/a imports files/b, in a circle",
            "files/b imports files/a, in a circle"
        ]
    );
}
