//! What a level takes from the project or pack that it lies in: its rules and its art.

use crate::base::store;
use crate::files::project::Project;
use crate::graphics::art::Art;
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tankyard_runtime::{Level, Map, Overrides, Pack, Rules};

pub const PACK_EXTENSION: &str = "tankpack";

/// Where the pictures of some levels come from.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Skin {
    #[default]
    Builtin,
    Folder(PathBuf),
    Pack(Arc<Pack>),
}

impl Skin {
    pub fn of(project: &Project) -> Self {
        project.art_folder().map_or(Self::Builtin, Self::Folder)
    }

    /// The art of the pack at `path`, or of the project round any other file.
    pub fn of_file(path: &Path) -> Result<Self> {
        match store::has_extension(path, PACK_EXTENSION) {
            true => Ok(Self::Pack(Arc::new(Pack::open(path)?))),
            false => Ok(Surroundings::of(path)?.skin),
        }
    }

    pub fn load(&self) -> Result<Arc<Art>> {
        match self {
            Self::Builtin => Ok(Art::builtin()),
            Self::Folder(folder) => Art::load(Some(folder)),
            Self::Pack(pack) => Art::from_pack(pack),
        }
    }
}

/// What a lone map takes from the project that it lies in.
#[derive(Clone, Debug, Default)]
pub struct Surroundings {
    pub rules: Overrides,
    pub skin: Skin,
}

impl Surroundings {
    /// The surroundings of the map at `path`, which need not exist yet. Outside a project they are the defaults.
    pub fn of(path: &Path) -> Result<Self> {
        let of_project = |project: Project| Self { skin: Skin::of(&project), rules: project.manifest.rules };
        Ok(Project::around(path)?.map(of_project).unwrap_or_default())
    }
}

/// The map of `level`, with overrides that make it play as stored in a project with `project_rules`.
/// A pack or a replay may have been made with other defaults than today's.
pub fn pinned(level: &Level, project_rules: &Overrides) -> Result<Map> {
    let Level { mut map, rules: today, .. } = Level::new("", level.map.clone(), project_rules);
    for ((rule, stored), today) in Rules::ALL.iter().zip(level.rules.values()).zip(today.values()) {
        if stored != today {
            map.rules.set(rule.name, stored.into())?;
        }
    }
    Ok(map)
}

/// `map` from a project with the rules `from`, with the overrides that make it play the same under the rules `to`.
pub fn moved(map: Map, from: &Overrides, to: &Overrides) -> Result<Map> {
    pinned(&Level::new("", map, from), to)
}

/// The projects round two folders, for copying any number of maps from one to the other.
pub struct Route {
    from: Option<Project>,
    to: Option<Project>,
}

impl Route {
    pub fn between(from: &Path, to: &Path) -> Result<Self> {
        let from = Project::nearest(from)?;
        Ok(Self { to: if from.is_some() { Project::nearest(to)? } else { None }, from })
    }

    /// `map`, from the file `input`, as it must be written at `output` to play the same there. A map from outside
    /// any project stays as it is, and so takes the rules of a project that it is copied into.
    pub fn carry(&self, map: Map, input: &Path, output: &Path) -> Result<Map> {
        let Some(from) = self.from.as_ref().filter(|project| project.holds(input)) else { return Ok(map) };
        match self.to.as_ref().filter(|project| project.holds(output)) {
            Some(to) => moved(map, &from.manifest.rules, &to.manifest.rules),
            None => moved(map, &from.manifest.rules, &Overrides::default()),
        }
    }
}

/// [`Route::carry`] for one map.
pub fn carry(map: Map, input: &Path, output: &Path) -> Result<Map> {
    Route::between(store::folder_of(input), store::folder_of(output))?.carry(map, input, output)
}
