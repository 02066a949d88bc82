//! Clips kept for reuse: a few built in, and the designer's own as text files.

use crate::base::store;
use crate::edit::document::Clip;
use anyhow::Result;
use std::path::{Path, PathBuf};

const BUILT_IN: [(&str, &str); 4] = [
    ("Base fort", "quarters\n####\n#..#\n#..#\nbase 0.5 0.5 up"),
    ("Bridge", "quarters\n~~~@....@~~~\n~~~~....~~~~\n~~~~....~~~~\n~~~@....@~~~"),
    ("Bunker", "quarters\n@@####@@\n@......@\n#......#\n#......#\n@......@\n@@....@@"),
    ("Grove", "quarters\n_%%%%_\n%%%%%%\n%%~~%%\n%%~~%%\n%%%%%%\n_%%%%_"),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stamp {
    pub name: String,
    pub clip: Clip,
    /// Where it is kept, unless it is built in.
    pub file: Option<PathBuf>,
}

impl Stamp {
    /// The built-in stamps, then those in `folder`.
    pub fn all(folder: &Path) -> Vec<Self> {
        let built_in = BUILT_IN.map(|(name, text)| Self {
            name: name.to_owned(),
            clip: Clip::from_text(text).expect("valid"),
            file: None,
        });
        let files = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let mut own: Vec<_> = files.filter(|file| store::has_extension(file, "txt")).filter_map(Self::read).collect();
        own.sort_by(|a, b| natord::compare_ignore_case(&a.name, &b.name));
        built_in.into_iter().chain(own).collect()
    }

    fn read(file: PathBuf) -> Option<Self> {
        let clip = Clip::from_text(&store::text(&file, &store::read(&file, 1 << 20).ok()?).ok()?)?;
        Some(Self { name: file.file_stem()?.to_string_lossy().into_owned(), clip, file: Some(file) })
    }

    /// Stores `clip` in `folder` under the first free name.
    pub fn keep(folder: &Path, clip: &Clip) -> Result<()> {
        let name = (1..).map(|number| format!("Stamp {number}.txt")).find(|name| !folder.join(name).exists());
        store::write_new(folder, &[(name.expect("numbers do not run out"), clip.to_text().into_bytes())])
    }
}
