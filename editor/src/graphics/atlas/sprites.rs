//! The pictures that go into an atlas, and the animations that their names and tags make.

use super::{Picture, folder};
use crate::base::progress::{Progress, Stage};
use crate::base::store;
use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::sync::Mutex;

const MAX_FILE_BYTES: usize = 512 << 20;
/// The most distinct pixels in a folder after trimming: 64 full pages of the default size.
const MAX_PIXELS: usize = 1 << 30;
/// How long a frame shows when its file does not say.
const FRAME_MS: u32 = 100;

/// One picture file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// Its path below the folder, with `/` and the extension.
    pub key: String,
    /// Each frame with its milliseconds, or 0 where the file has none. There is at least one.
    pub frames: Vec<(Picture, u32)>,
    /// Named runs of indices into `frames`.
    pub tags: Vec<(String, Vec<usize>)>,
}

impl Source {
    /// The key without its extension.
    pub fn stem(&self) -> &str {
        self.key.rsplit_once('.').map_or(&self.key, |(stem, _)| stem)
    }

    fn frame_key(&self, index: usize) -> String {
        if self.frames.len() == 1 { self.key.clone() } else { format!("{}#{index}", self.key) }
    }

    fn step(&self, index: usize) -> (String, u32) {
        (self.frame_key(index), Some(self.frames[index].1).filter(|&ms| ms > 0).unwrap_or(FRAME_MS))
    }
}

/// The animation that a numbered file is a frame of: `walk` for `walk_10`, `walk10` and `walk/10`.
pub fn numbered(stem: &str) -> Option<&str> {
    let name = stem.trim_end_matches(|c: char| c.is_ascii_digit());
    (name.len() < stem.len()).then(|| name.trim_end_matches(['_', '-', ' ', '.']).trim_end_matches('/'))
}

type Animations = BTreeMap<String, Vec<(String, u32)>>;

/// Decoded picture files.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sprites {
    /// In natural order of their keys.
    pub sources: Vec<Source>,
}

impl Sprites {
    pub fn new(mut sources: Vec<Source>) -> Self {
        sources.sort_by(|a, b| natord::compare(&a.key, &b.key).then_with(|| a.key.cmp(&b.key)));
        Self { sources }
    }

    /// Reads every picture below `folder`. One that cannot be read fails the whole call.
    pub fn read(folder: &Path, progress: Progress) -> Result<Self> {
        let mut files = folder::pictures(folder)?;
        files.sort();
        let stage = Stage::start(progress, "reading", files.len());
        // Duplicates share their pixels from the moment that they are read.
        let seen = Mutex::new((HashSet::new(), 0));
        let read = |canvas: &mut Vec<u8>, (key, path): (String, std::path::PathBuf)| {
            let too_many = || seen.lock().expect("no reader panics").1 > MAX_PIXELS;
            ensure!(!too_many(), "{} is over the limit of {MAX_PIXELS} distinct pixels", folder.display());
            let mut source = Source::decode(key, &store::read(&path, MAX_FILE_BYTES)?, canvas)
                .with_context(|| format!("cannot read {}", path.display()))?;
            let (seen, pixels) = &mut *seen.lock().expect("no reader panics");
            for (picture, _) in &mut source.frames {
                if seen.insert(picture.visible.clone()) {
                    *pixels += (picture.visible.size.0 * picture.visible.size.1) as usize;
                } else if let Some(first) = seen.get(&picture.visible) {
                    picture.visible = first.clone();
                }
            }
            stage.advance(1);
            Ok(source)
        };
        // Collecting them all first makes the error that of the first bad file, whatever the threads did.
        let sources: Vec<Result<Source>> = files.into_par_iter().map_init(Vec::new, read).collect();
        sources.into_iter().collect::<Result<_>>().map(Self::new)
    }

    /// Every frame with its key in the frame table.
    pub fn frames(&self) -> impl Iterator<Item = (String, &Picture)> {
        self.sources.iter().flat_map(|source| {
            source.frames.iter().enumerate().map(|(index, (picture, _))| (source.frame_key(index), picture))
        })
    }

    /// The animations, and a warning for each that lost its name to another.
    pub(super) fn animations(&self) -> (Animations, Vec<String>) {
        let (mut found, mut series) = (Vec::new(), BTreeMap::<&str, Vec<&Source>>::new());
        for source in &self.sources {
            if source.frames.len() > 1 {
                let steps = (0..source.frames.len()).map(|index| source.step(index));
                found.push((source.stem().to_owned(), source, steps.collect()));
            } else if let Some(name) = numbered(source.stem()) {
                series.entry(name).or_default().push(source);
            }
            for (tag, indices) in &source.tags {
                let steps = indices.iter().map(|&index| source.step(index));
                found.push((format!("{}/{tag}", source.stem()), source, steps.collect()));
            }
        }
        for (name, mut sources) in series.into_iter().filter(|(_, sources)| sources.len() > 1) {
            sources.sort_by_key(|source| source.number());
            let name = if name.is_empty() { "frames" } else { name };
            found.push((name.to_owned(), sources[0], sources.iter().map(|source| source.step(0)).collect()));
        }

        let (mut animations, mut warnings) = (Animations::new(), Vec::new());
        for (name, source, steps) in found {
            match animations.entry(name) {
                Entry::Vacant(free) => drop(free.insert(steps)),
                Entry::Occupied(taken) => warnings.push(format!(
                    "two animations are called {}; the one from {} is left out, though its frames are packed",
                    taken.key(),
                    source.key
                )),
            }
        }
        (animations, warnings)
    }
}

impl Source {
    /// The number that ends its name, in a form that sorts by value however long or padded it is.
    pub fn number(&self) -> (usize, &str) {
        let stem = self.stem();
        let digits = stem[stem.trim_end_matches(|c: char| c.is_ascii_digit()).len()..].trim_start_matches('0');
        (digits.len(), digits)
    }
}
