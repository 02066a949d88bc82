//! Makes a `.tankpack` from levels and art, and a project from a `.tankpack`. Art also leaves as a tileset.

use crate::art::Art;
use crate::check::{Finding, Report, check};
use crate::formats::{Cell, Tileset};
use crate::project::{Manifest, Project};
use crate::store;
use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;
use std::path::{Path, PathBuf};
use tankyard_runtime::{Level, Map, Overrides, Pack, Rules};

/// What would go into a pack, and what stands in its way.
#[derive(Clone, Debug)]
pub struct Plan {
    /// Its errors block the export; its warnings do not.
    pub report: Report,
    /// Files of the skin that are left out, each with the reason. They do not block it.
    pub art_problems: Vec<String>,
    pack: Pack,
}

impl Plan {
    /// For levels in memory, saved or not. `manifest` gives the name, the author and the rules.
    pub fn new(manifest: &Manifest, levels: Vec<Level>, art: &Art) -> Self {
        let findings = levels.par_iter().flat_map_iter(|level| {
            check(level).into_iter().map(|problem| Finding { file: level.file.clone(), problem })
        });
        let report = Report { findings: findings.collect(), levels: levels.len() };
        Self::checked(manifest, levels, art, report)
    }

    /// For a project as it is on disk.
    pub fn of_project(project: &Project) -> Result<Self> {
        let mut report = Report::default();
        let (levels, art) = rayon::join(|| report.add_project(project), || Art::of(Some(project)));
        Ok(Self::checked(&project.manifest, levels, &*art?, report))
    }

    /// For one map from the file `path`, with the rules and art of the project that it is in.
    pub fn of_map(path: &Path, map: Map) -> Result<Self> {
        let project = Project::around(path)?;
        let rules = project.as_ref().map(|project| project.manifest.rules.clone()).unwrap_or_default();
        Ok(Self::of_lone_map(path, map, rules, &*Art::of(project.as_ref())?))
    }

    /// As [`Plan::of_map`], with the project's rules and art given.
    pub fn of_lone_map(path: &Path, map: Map, rules: tankyard_runtime::Overrides, art: &Art) -> Self {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let manifest = Manifest {
            name: if map.name.is_empty() { stem.to_string() } else { map.name.clone() },
            author: map.author.clone(),
            rules,
            ..Manifest::default()
        };
        let file =
            Some(format!("{stem}.ron")).filter(|file| tankyard_runtime::is_safe_name(file) && file != Manifest::FILE);
        let level = Level::new(file.as_deref().unwrap_or("level.ron"), map, &manifest.rules);
        Self::new(&manifest, vec![level], art)
    }

    fn checked(manifest: &Manifest, levels: Vec<Level>, art: &Art, report: Report) -> Self {
        let mut pack = Pack::default();
        (pack.name, pack.author, pack.rules) = (manifest.name.clone(), manifest.author.clone(), manifest.rules.clone());
        (pack.levels, pack.atlas, pack.pages) = (levels, art.table.clone(), art.pngs().to_vec());
        Self { report, art_problems: art.problems.clone(), pack }
    }

    pub fn levels(&self) -> &[Level] {
        &self.pack.levels
    }

    /// Each entry of the pack with its bytes before compression: the levels in order, then the pages.
    pub fn contents(&self) -> Vec<(String, usize)> {
        let levels = self.pack.levels.iter().map(|level| (level.file.clone(), level.map.to_ron().len()));
        let pages = self.pack.atlas.pages.iter().zip(&self.pack.pages);
        levels.chain(pages.map(|(page, png)| (page.file.clone(), png.len()))).collect()
    }

    /// The problems that stop the export.
    pub fn blockers(&self) -> impl Iterator<Item = &Finding> {
        self.report.findings.iter().filter(|finding| finding.problem.is_error())
    }

    /// The pack, unless something blocks it.
    pub fn into_pack(self) -> Result<Pack> {
        if let Some(first) = self.blockers().next() {
            bail!("found {}, the first being {first}", self.report.summary());
        }
        ensure!(!self.pack.levels.is_empty(), "a pack needs at least one level");
        Ok(self.pack)
    }
}

/// The pack of `levels`, unless checking them finds an error. [`Plan`] also gives the warnings.
pub fn build_pack(manifest: &Manifest, levels: Vec<Level>, art: &Art) -> Result<Pack> {
    Plan::new(manifest, levels, art).into_pack()
}

/// Writes `pack` to `path`, and gives the file's size in bytes.
pub fn write_pack(path: &Path, pack: &Pack) -> Result<usize> {
    let cannot_write = || format!("cannot write {}", path.display());
    let replaceable =
        store::has_extension(path, crate::source::PACK_EXTENSION) || !path.is_file() || Pack::open(path).is_ok();
    ensure!(replaceable, "{}: it is not a pack, and would be lost; use the extension .tankpack", cannot_write());
    let bytes = pack.to_bytes().with_context(cannot_write)?;
    store::create_folder(store::folder_of(path))?;
    store::write(path, &bytes)?;
    Ok(bytes.len())
}

/// Writes the terrain of `art` to `folder` as a Tiled tileset with its picture, and gives the tileset's path.
pub fn write_tileset(folder: &Path, art: &Art, cell: Cell) -> Result<PathBuf> {
    let tileset = Tileset(cell);
    let [tsx, png] = ["tsx", "png"].map(|extension| format!("{}.{extension}", tileset.name()));
    store::write_all(folder, &[(tsx.clone(), tileset.tsx(&png).into_bytes()), (png, tileset.png(art)?)])?;
    Ok(folder.join(tsx))
}

/// Writes `pack` out as a project that packs to the same levels and art. It replaces no file.
pub fn unpack(pack: &Pack, folder: &Path) -> Result<Project> {
    let art = Art::from_pack(pack)?;
    let skin = art.files(|sprite| art.is_skinned(sprite))?;
    let manifest = Manifest {
        name: pack.name.clone(),
        author: pack.author.clone(),
        levels: pack.levels.iter().map(|level| level.file.clone()).collect(),
        art: (!skin.is_empty()).then(|| "art".to_owned()),
        rules: pack.rules.clone(),
        comments: Vec::new(),
    };
    let mut files: Vec<_> = skin.into_iter().map(|(name, png)| (format!("art/{name}"), png)).collect();
    for level in &pack.levels {
        files.push((level.file.clone(), store::map_text(&pinned(level, &pack.rules)?)?.into_bytes()));
    }
    files.push((Manifest::FILE.to_owned(), manifest.to_ron().into_bytes()));
    let mut names = std::collections::HashSet::new();
    if let Some((name, _)) = files.iter().find(|(name, _)| !names.insert(name.to_lowercase())) {
        bail!("two files of the project would be called {name}");
    }
    store::write_new(folder, &files)?;
    Ok(Project { folder: folder.to_owned(), manifest })
}

/// The level's map, overriding any rule whose default has changed since the pack was made.
fn pinned(level: &Level, project_rules: &Overrides) -> Result<Map> {
    let Level { mut map, rules: today, .. } = Level::new("", level.map.clone(), project_rules);
    for ((rule, stored), today) in Rules::ALL.iter().zip(level.rules.values()).zip(today.values()) {
        if stored != today {
            map.rules.set(rule.name, stored.into())?;
        }
    }
    Ok(map)
}
