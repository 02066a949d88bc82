//! Works out where on the disk a change can alter what some paths hold: at the paths themselves, at
//! the folders and symbolic links on the way to them, and wherever a link inside them leads.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};

/// Systems give up on a path after this many symbolic links.
const MOST_LINKS: usize = 40;

/// Real paths, which have no link in them, each with the watched paths that it matters to.
type ByRealPath = BTreeMap<PathBuf, BTreeSet<PathBuf>>;

#[derive(Default, PartialEq, Eq)]
pub struct Places {
    /// The file or folder that each watched path leads to. It need not exist.
    ends: ByRealPath,
    /// Each folder and link that is passed on the way there, and the end itself.
    steps: ByRealPath,
    /// The ends that are folders, but none that lies in another.
    pub trees: BTreeSet<PathBuf>,
    /// The folders that hold a step, outside those trees.
    pub folders: BTreeSet<PathBuf>,
}

impl Places {
    pub fn of(paths: &[PathBuf]) -> Self {
        let mut places = Self::default();
        let here = Path::new(".").canonicalize().unwrap_or_default();
        let mut waiting: Vec<_> = paths.iter().map(|path| (here.clone(), path.clone(), path.clone())).collect();
        let mut searched = BTreeSet::new();
        while let Some((start, way, watched)) = waiting.pop() {
            let mut steps = Vec::new();
            let end = follow(start, &way, &mut steps, &mut { MOST_LINKS });
            for step in steps {
                places.steps.entry(step).or_default().insert(watched.clone());
            }
            if end.is_dir() {
                for link in links_below(&end, &mut searched) {
                    waiting.push((end.clone(), link.clone(), watched.join(link)));
                }
                places.trees.insert(end.clone());
            }
            places.ends.entry(end).or_default().insert(watched);
        }
        let trees = places.trees.clone();
        let in_a_tree = |folder: &Path| folder.ancestors().any(|above| trees.contains(above));
        places.trees.retain(|tree| !tree.parent().is_some_and(in_a_tree));

        // Nobody replaces the home folder or one at the top of the disk, and the folders above those are busy.
        let home = std::env::home_dir().and_then(|home| home.canonicalize().ok()).unwrap_or_default();
        let is_fixed = |step: &Path| step.is_dir() && (home.starts_with(step) || step.ancestors().count() <= 2);
        let folders: BTreeSet<&Path> =
            places.steps.keys().filter(|step| !is_fixed(step)).filter_map(|step| step.parent()).collect();
        places.folders =
            folders.into_iter().filter(|folder| folder.is_dir() && !in_a_tree(folder)).map(Path::to_owned).collect();
        places
    }

    pub fn watched(&self) -> impl Iterator<Item = PathBuf> {
        self.ends.values().flatten().cloned()
    }

    /// The watched paths that may lead elsewhere once `real` has been made, removed or renamed.
    pub fn reached_through(&self, real: &Path) -> impl Iterator<Item = PathBuf> {
        self.steps.get(real).into_iter().flatten().cloned()
    }

    /// Each way to reach `real` from a watched path without passing a hidden name.
    pub fn names_of(&self, real: &Path) -> Vec<PathBuf> {
        let mut names = Vec::new();
        for end in real.ancestors() {
            let below = real.strip_prefix(end).unwrap_or(real);
            if below.iter().any(is_hidden) {
                break;
            }
            for watched in self.ends.get(end).into_iter().flatten() {
                names.push(if below.is_empty() { watched.clone() } else { watched.join(below) });
            }
        }
        names
    }
}

fn is_hidden(name: &std::ffi::OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

/// Goes along `way` from the real folder `at`, notes each step, and gives the real path at its end.
fn follow(mut at: PathBuf, way: &Path, steps: &mut Vec<PathBuf>, links_left: &mut usize) -> PathBuf {
    // The system may spell a name in another letter case, and its events use that spelling.
    let as_stored = |path: PathBuf| path.canonicalize().unwrap_or(path);
    for part in way.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir => _ = at.pop(),
            Component::Prefix(_) => at.push(part),
            Component::RootDir => at = as_stored(at.join(part)),
            Component::Normal(name) => match at.join(name).read_link() {
                Ok(target) if *links_left > 0 => {
                    *links_left -= 1;
                    steps.push(at.join(name));
                    at = follow(at, &target, steps, links_left);
                }
                _ => {
                    at = as_stored(at.join(name));
                    steps.push(at.clone());
                }
            },
        }
    }
    at
}

/// The symbolic links below `root`, relative to it. Hidden ones and folders in `searched` are left out.
fn links_below(root: &Path, searched: &mut BTreeSet<PathBuf>) -> Vec<PathBuf> {
    let (mut links, mut folders) = (Vec::new(), vec![PathBuf::new()]);
    while let Some(folder) = folders.pop() {
        if !searched.insert(root.join(&folder)) {
            continue;
        }
        // A folder that cannot be read is reported by whoever reads the files.
        for entry in root.join(&folder).read_dir().into_iter().flatten().flatten() {
            match entry.file_type() {
                _ if is_hidden(&entry.file_name()) => {}
                Ok(kind) if kind.is_symlink() => links.push(folder.join(entry.file_name())),
                Ok(kind) if kind.is_dir() => folders.push(folder.join(entry.file_name())),
                _ => {}
            }
        }
    }
    links
}
