//! The pictures that go into an atlas, and the animations that their names and tags make.

use super::folder;
use super::json::Pivots;
use super::picture::Picture;
use super::source::{Source, animation_name};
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

/// The key of frame `index` of `source`, and how long an animation shows it.
fn step(source: &Source, index: usize) -> (String, u32) {
    (source.frame_key(index), Some(source.frames[index].1).filter(|&ms| ms > 0).unwrap_or(FRAME_MS))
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
        let read = |scratch: &mut Vec<u8>, (key, path): (String, std::path::PathBuf)| {
            progress.go_on()?;
            let too_many = || seen.lock().expect("no reader panics").1 > MAX_PIXELS;
            ensure!(!too_many(), "{} is over the limit of {MAX_PIXELS} distinct pixels", folder.display());
            let mut source = Source::decode(key, &store::read(&path, MAX_FILE_BYTES)?, scratch)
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
        // All results are collected first, so that the error is always that of the first bad file by name.
        let sources: Vec<Result<Source>> = files.into_par_iter().map_init(Vec::new, read).collect();
        sources.into_iter().collect::<Result<_>>().map(Self::new)
    }

    /// Every frame with its key in the frame table.
    pub fn frames(&self) -> impl Iterator<Item = (String, &Picture)> {
        self.sources.iter().flat_map(|source| {
            source.frames.iter().enumerate().map(|(index, (picture, _))| (source.frame_key(index), picture))
        })
    }

    pub(super) fn pivots(&self) -> Pivots {
        let of = |source: &'_ Source| {
            source.pivots.iter().map(|(&index, &at)| (source.frame_key(index), at)).collect::<Vec<_>>()
        };
        self.sources.iter().flat_map(of).collect()
    }

    /// The animations, and a warning for each that lost its name to another.
    pub(super) fn animations(&self) -> (Animations, Vec<String>) {
        let (mut found, mut series) = (Vec::new(), BTreeMap::<&str, Vec<&Source>>::new());
        for source in &self.sources {
            if source.frames.len() > 1 {
                let steps = (0..source.frames.len()).map(|index| step(source, index));
                found.push((source.stem().to_owned(), source, steps.collect()));
            } else if let Some(name) = animation_name(source.stem()) {
                series.entry(name).or_default().push(source);
            }
            for (tag, indices) in &source.tags {
                let steps = indices.iter().map(|&index| step(source, index));
                found.push((format!("{}/{tag}", source.stem()), source, steps.collect()));
            }
        }
        for (name, mut sources) in series.into_iter().filter(|(_, sources)| sources.len() > 1) {
            sources.sort_by_key(|source| source.number());
            let name = if name.is_empty() { "frames" } else { name };
            found.push((name.to_owned(), sources[0], sources.iter().map(|source| step(source, 0)).collect()));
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
