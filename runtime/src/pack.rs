//! A level pack: all that a game needs, in one `.tankpack` file.

use crate::archive::{self, Archive, LoadError, damaged};
use crate::text::{self, Versioned};
use crate::{Campaign, FrameTable, Map, Overrides, Rules, Setup, Sheet};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::Path;

const MANIFEST: &str = "pack.ron";
const TABLE: &str = "atlas.ron";

/// One level of a [`Pack`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Level {
    /// The map's file name in its project.
    pub file: String,
    /// The map.
    pub map: Map,
    /// The rules that it plays by: the defaults, then the project's, then the map's.
    pub rules: Rules,
}

impl Level {
    /// The level for `map` in a project that overrides `project_rules`.
    pub fn new(file: impl Into<String>, map: Map, project_rules: &Overrides) -> Self {
        Self { file: file.into(), rules: Rules::default().with(project_rules).with(&map.rules), map }
    }

    /// The start of a match on this level, with the usual number of seats and seed 0.
    pub fn setup(&self) -> Setup {
        Setup { rules: self.rules, ..Setup::new(self.map.clone()) }
    }
}

/// Levels in order, with their art.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pack {
    /// The title.
    pub name: String,
    /// Who made it.
    pub author: String,
    /// The project's rule overrides. Each level's rules already include them.
    pub rules: Overrides,
    /// The levels, in the order of play. A pack that was loaded has at least one.
    pub levels: Vec<Level>,
    /// Where each sprite is on the pages.
    pub atlas: FrameTable,
    /// The PNG file of each page of `atlas`, for your engine to decode.
    pub pages: Vec<Vec<u8>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Pack", deny_unknown_fields)]
struct Manifest {
    format: u32,
    name: String,
    author: String,
    rules: Overrides,
    /// Each distinct set of resolved rules, once.
    resolved: Vec<Overrides>,
    levels: Vec<LevelEntry>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct LevelEntry {
    file: String,
    /// An index into `resolved`.
    rules: usize,
}

impl Versioned for Manifest {
    const NAME: &'static str = "Pack";
    const FORMAT: u32 = 1;
    fn format(&self) -> u32 {
        self.format
    }
}

fn entry_name(file: &str) -> String {
    format!("levels/{file}")
}

impl Pack {
    /// The most pixels on all the pages of a pack together.
    pub const MAX_PIXELS: u64 = 1 << 28;

    /// Loads the pack at `path`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        Self::from_bytes(&archive::read_file(path.as_ref())?)
    }

    /// Loads a pack from the bytes of its file, such as those of `include_bytes!`.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LoadError> {
        let mut archive = Archive::read(bytes)?;
        let Manifest { name, author, rules, resolved, levels, .. } =
            archive.parse(MANIFEST, |source| text::parse(source))?;
        let levels = levels.into_iter().map(|LevelEntry { file, rules }| {
            let rules = resolved.get(rules).ok_or_else(|| damaged(format!("{file:?} has no rules")))?.clone().into();
            Ok(Level { map: archive.parse(&entry_name(&file), Map::from_ron)?, file, rules })
        });
        let levels = levels.collect::<Result<_, LoadError>>()?;
        let atlas = archive.parse(TABLE, FrameTable::from_ron)?;
        let pages = atlas.pages.iter().map(|page| archive.take(&page.file)).collect::<Result<_, _>>()?;
        let pack = Self { name, author, rules, levels, atlas, pages };
        pack.validate()?;
        Ok(pack)
    }

    /// The bytes of this pack's file. The same pack always gives the same bytes.
    pub fn to_bytes(&self) -> Result<Vec<u8>, LoadError> {
        self.validate()?;
        let (mut resolved, mut known) = (Vec::new(), BTreeMap::new());
        let levels = self.levels.iter().map(|level| {
            let stored = level.rules.stored(level.map.mode);
            let rules = *known.entry(stored.iter().collect::<Vec<_>>()).or_insert_with(|| {
                resolved.push(stored);
                resolved.len() - 1
            });
            LevelEntry { file: level.file.clone(), rules }
        });
        let levels = levels.collect();
        let (name, author, rules) = (self.name.clone(), self.author.clone(), self.rules.clone());
        let manifest = Manifest { format: Manifest::FORMAT, name, author, rules, resolved, levels };

        let mut texts = vec![(MANIFEST.to_owned(), text::write(&manifest, 2)), (TABLE.to_owned(), self.atlas.to_ron())];
        texts.extend(self.levels.iter().map(|level| (entry_name(&level.file), level.map.to_ron_without_comments())));
        let pages = self.atlas.pages.iter().zip(&self.pages).map(|(page, png)| (page.file.as_str(), png.as_slice()));
        let entries: Vec<_> = texts.iter().map(|(name, text)| (name.as_str(), text.as_bytes())).chain(pages).collect();
        archive::write(&entries)
    }

    /// The way through these levels from the first, with the usual seats and seed 0.
    ///
    /// # Panics
    /// If there is no level, which is never so for a pack that was loaded.
    pub fn campaign(&self) -> Campaign {
        Campaign::new(self.levels.clone(), 0, 1, 0).expect("the pack has a level")
    }

    /// What to call the game: its name, or failing that its first level's.
    pub fn title(&self) -> &str {
        crate::flow::title(&self.name, &self.levels)
    }

    /// The look-up from a scene's sprites to the pages.
    pub fn sheet(&self) -> Sheet {
        Sheet::new(&self.atlas)
    }

    fn validate(&self) -> Result<(), LoadError> {
        if self.levels.is_empty() {
            return Err(damaged("it holds no level"));
        }
        for level in &self.levels {
            level.map.validate().map_err(|error| damaged(format!("{:?}: {error}", level.file)))?;
        }
        self.atlas.validate()?;
        let pixels: u64 = self.atlas.pages.iter().map(|page| u64::from(page.size.0) * u64::from(page.size.1)).sum();
        if pixels > Self::MAX_PIXELS {
            return Err(LoadError::TooLarge(format!("{} pixels on all pages", Self::MAX_PIXELS)));
        }
        // The table's sizes are what the limits were checked on, so the pictures must agree with it.
        for (index, page) in self.atlas.pages.iter().enumerate() {
            if self.pages.get(index).and_then(|png| png_size(png)) != Some(page.size) {
                return Err(damaged(format!("{:?} is not a PNG of the size that the frame table gives", page.file)));
            }
        }
        Ok(())
    }
}

fn png_size(png: &[u8]) -> Option<(u32, u32)> {
    let (width, rest) = png.strip_prefix(b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR")?.split_first_chunk()?;
    Some((u32::from_be_bytes(*width), u32::from_be_bytes(*rest.first_chunk()?)))
}
