//! Whatever a path can name that holds levels: a map in any format, a project, a pack or a replay.

use crate::base::store;
use crate::files::formats;
use crate::files::project::{Manifest, Project};
use crate::files::surroundings::{PACK_EXTENSION, Skin, Surroundings};
use anyhow::{Context, Result, ensure};
use std::path::Path;
use std::sync::Arc;
use tankyard_runtime::{Level, Pack, Replay, SIMULATION};

pub const REPLAY_EXTENSION: &str = "tankreplay";

/// The levels at a path, ready to play.
pub struct Source {
    /// Name, author and rules of the project or pack; the defaults for anything else.
    pub manifest: Manifest,
    /// Never empty.
    pub levels: Vec<Level>,
    pub skin: Skin,
    /// The recording, if the path named one. Its map is the only level.
    pub replay: Option<Replay>,
    pub warnings: Vec<String>,
}

impl Source {
    pub fn open(path: &Path, options: &formats::Options) -> Result<Self> {
        let cannot_open = || format!("cannot open {}", path.display());
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        let mut source = Self {
            manifest: Manifest::default(),
            levels: Vec::new(),
            skin: Skin::Builtin,
            replay: None,
            warnings: Vec::new(),
        };
        if Project::is_at(path) {
            let project = Project::open(path)?;
            source.levels = project.levels().into_iter().collect::<Result<_>>()?;
            source.skin = Skin::of(&project);
            source.manifest = project.manifest;
        } else if store::has_extension(path, PACK_EXTENSION) {
            let pack = Pack::open(path).with_context(cannot_open)?;
            let (name, author, rules) = (pack.name.clone(), pack.author.clone(), pack.rules.clone());
            source.manifest = Manifest { name, author, rules, ..Manifest::default() };
            source.levels = pack.levels.clone();
            source.skin = Skin::Pack(Arc::new(pack));
        } else if store::has_extension(path, REPLAY_EXTENSION) {
            let replay = Replay::open(path).with_context(cannot_open)?;
            let mut level = Level::new(file, replay.setup().map.clone(), &source.manifest.rules);
            level.rules = replay.setup().rules;
            source.levels.push(level);
            source.warnings.extend(simulation_warning(&replay));
            source.replay = Some(replay);
        } else {
            let imported = formats::read(path, options)?;
            Surroundings { rules: source.manifest.rules, skin: source.skin } = Surroundings::of(path)?;
            source.levels =
                imported.maps.into_iter().map(|map| Level::new(&*file, map, &source.manifest.rules)).collect();
            source.warnings = imported.warnings;
        }
        ensure!(!source.levels.is_empty(), "{} holds no level", path.display());
        Ok(source)
    }

    /// The index of the level that users count as `number`, from 1.
    pub fn index_of(&self, number: usize) -> Result<usize> {
        let count = self.levels.len();
        ensure!((1..=count).contains(&number), "there is no level {number}: the levels run from 1 to {count}");
        Ok(number - 1)
    }
}

fn simulation_warning(replay: &Replay) -> Option<String> {
    (replay.simulation() != SIMULATION).then(|| {
        format!(
            "this replay was recorded with version {} of the simulation and this is version {SIMULATION}, so it may play differently",
            replay.simulation()
        )
    })
}
