//! A project: a folder of maps, with a `pack.ron` that puts them in order.

use crate::base::store;
use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use serde::Deserialize;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use tankyard_runtime::text::{self, Versioned, quote};
use tankyard_runtime::{Level, Map, Overrides, ParseError, is_safe_name};

/// The content of `pack.ron`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Manifest {
    pub name: String,
    pub author: String,
    /// Map files below the project's folder, with `/`, in the order of play.
    pub levels: Vec<String>,
    /// A folder of pictures that replace built-in sprites, from the project's folder.
    pub art: Option<String>,
    pub rules: Overrides,
    /// Typed comments, which a save puts at the top.
    pub comments: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename = "Project", deny_unknown_fields)]
struct ManifestFile {
    format: u32,
    #[serde(default)]
    name: String,
    #[serde(default)]
    author: String,
    levels: Vec<String>,
    art: Option<String>,
    #[serde(default)]
    rules: Overrides,
}

impl Versioned for ManifestFile {
    const NAME: &'static str = "Project";
    const FORMAT: u32 = 1;
    fn format(&self) -> u32 {
        self.format
    }
}

impl Manifest {
    pub const FILE: &str = "pack.ron";

    pub fn from_ron(source: &str) -> Result<Self, ParseError> {
        let ManifestFile { name, author, levels, art, rules, .. } = text::parse(source)?;
        let mut files = Vec::new();
        let mut seen = HashSet::new();
        for typed in levels {
            let fault = |why| {
                ParseError::at(source, source.rfind(&quote(&typed)).unwrap_or(0), format!("the level {typed:?} {why}"))
            };
            let file = typed.replace('\\', "/").trim_start_matches("./").to_owned();
            if !is_safe_name(&file) || file == Self::FILE {
                return Err(fault("must be a map file inside the project's folder"));
            }
            if !seen.insert(file.clone()) {
                return Err(fault("is listed twice"));
            }
            files.push(file);
        }
        Ok(Self { name, author, levels: files, art, rules, comments: text::comments(source) })
    }

    pub fn to_ron(&self) -> String {
        let mut lines = self.comments.clone();
        lines.push(format!("Project(\n    format: {},\n    name: {},", ManifestFile::FORMAT, quote(&self.name)));
        lines.extend((!self.author.is_empty()).then(|| format!("    author: {},", quote(&self.author))));
        lines.extend(self.art.as_ref().map(|art| format!("    art: {},", quote(art))));
        lines.extend((!self.rules.is_empty()).then(|| format!("    rules: {},", self.rules)));
        lines.push("    levels: [".to_owned());
        lines.extend(self.levels.iter().map(|file| format!("        {},", quote(file))));
        lines.join("\n") + "\n    ],\n)\n"
    }
}

/// A project on disk. Its maps are read only when asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Project {
    pub folder: PathBuf,
    pub manifest: Manifest,
}

impl Project {
    /// The folder that a new skin goes in.
    pub const ART: &str = "art";

    /// Whether `path` names a project: a folder, or its `pack.ron`.
    pub fn is_at(path: &Path) -> bool {
        path.is_dir() || path.file_name().is_some_and(|name| name == Manifest::FILE)
    }

    /// The folder of the project that `path` names.
    pub fn folder_at(path: &Path) -> &Path {
        if path.is_dir() { path } else { store::folder_of(path) }
    }

    /// Opens a folder or its `pack.ron`. A folder without one is its `.ron` maps in natural order.
    pub fn open(path: &Path) -> Result<Self> {
        let folder = Self::folder_at(path);
        let file = folder.join(Manifest::FILE);
        let manifest = if file.exists() || !path.is_dir() {
            store::parse(&file, &store::read(&file, Map::MAX_BYTES)?, Manifest::from_ron)?
        } else {
            Manifest { name: folder_name(folder), levels: maps_in(folder)?, ..Manifest::default() }
        };
        Ok(Self { folder: folder.to_owned(), manifest })
    }

    /// The project whose rules and art the map at `path` plays with: the one in its own folder,
    /// or one further up that lists it.
    pub fn around(path: &Path) -> Result<Option<Self>> {
        let path = std::path::absolute(path)?;
        let mut folders = path.ancestors().skip(1).enumerate();
        let Some((depth, folder)) = folders.find(|(_, folder)| folder.join(Manifest::FILE).is_file()) else {
            return Ok(None);
        };
        if depth == 0 {
            return Self::open(folder).map(Some);
        }
        Ok(Self::open(folder)
            .ok()
            .filter(|project| project.manifest.levels.iter().any(|file| folder.join(file) == path)))
    }

    /// The skin's folder, if the project has one.
    pub fn art_folder(&self) -> Option<PathBuf> {
        self.manifest.art.as_ref().map(|art| self.folder.join(art))
    }

    /// Reads every level, in order. One that is broken does not stop the others.
    pub fn levels(&self) -> Vec<Result<Level>> {
        let level =
            |file: &String| Ok(Level::new(file, store::read_map(&self.folder.join(file))?, &self.manifest.rules));
        self.manifest.levels.par_iter().map(level).collect()
    }

    /// Makes a project with one playable level in a folder that is new or holds no maps.
    pub fn create(folder: &Path) -> Result<()> {
        store::create_folder(folder)?;
        let in_use = folder.join(Manifest::FILE).exists() || !maps_in(folder)?.is_empty();
        ensure!(!in_use, "{} already holds a project", folder.display());
        let level = "level-1.ron".to_owned();
        let manifest = Manifest { name: folder_name(folder), levels: vec![level.clone()], ..Manifest::default() };
        Self::write_new(folder, manifest, vec![(level, crate::analysis::starter::map().to_ron().into_bytes())])
            .map(drop)
    }

    /// Writes a project of `files`, which are its levels and art, and replaces no file.
    pub fn write_new(folder: &Path, manifest: Manifest, mut files: store::Files) -> Result<Self> {
        // It goes last, so that it never names a level that a crash has left unwritten.
        files.push((Manifest::FILE.to_owned(), manifest.to_ron().into_bytes()));
        store::write_new(folder, &files)?;
        Ok(Self { folder: folder.to_owned(), manifest })
    }
}

/// The last part of `folder`'s full path, so that `.` has a name too.
pub fn folder_name(folder: &Path) -> String {
    let full = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
    full.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn maps_in(folder: &Path) -> Result<Vec<String>> {
    let mut files = Vec::new();
    for entry in folder.read_dir().with_context(|| format!("cannot read {}", folder.display()))? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if store::has_extension(&path, "ron") && !name.starts_with('.') && path.is_file() {
            files.push(name.into_owned());
        }
    }
    files.sort_by(|a, b| natord::compare_ignore_case(a, b).then_with(|| a.cmp(b)));
    Ok(files)
}
