//! Makes a pack from levels and art, unless the checks stop it.

use crate::analysis::check::check_all;
use crate::files::project::{Manifest, Project};
use crate::files::report::{Finding, Report};
use crate::files::surroundings::{Skin, Surroundings};
use crate::graphics::art::Art;
use anyhow::{Result, bail, ensure};
use std::path::Path;
use tankyard_runtime::{Level, Map, Overrides, Pack};

/// What would go into a pack, and what stands in its way.
#[derive(Clone, Debug)]
pub struct Plan {
    /// Its errors block the export; its warnings do not.
    pub report: Report,
    /// Files of the skin that are left out, each with the reason. They do not block it.
    pub art_problems: Vec<String>,
    pack: Pack,
}

fn report_of(levels: &[Level]) -> Report {
    let findings = levels.iter().zip(check_all(levels)).flat_map(|(level, problems)| {
        problems.into_iter().map(|problem| Finding { file: level.file.clone(), problem })
    });
    Report { findings: findings.collect(), levels: levels.len() }
}

impl Plan {
    /// The plan for levels in memory, saved or not. `manifest` gives the name, the author and the rules.
    pub fn new(manifest: &Manifest, levels: Vec<Level>, art: &Art) -> Self {
        let report = report_of(&levels);
        Self::checked(manifest, levels, art, report)
    }

    /// The plan for a pack that exists already. It is checked again, since another release may have made it.
    pub fn of_pack(pack: Pack) -> Self {
        Self { report: report_of(&pack.levels), art_problems: Vec::new(), pack }
    }

    /// The plan for a project as it is on disk.
    pub fn of_project(project: &Project) -> Result<Self> {
        let mut report = Report::default();
        let (levels, art) = rayon::join(|| report.add_project(project), || Skin::of(project).load());
        Ok(Self::checked(&project.manifest, levels, &*art?, report))
    }

    /// The plan for one map from the file `path`, with the rules and art of the project that it is in.
    pub fn of_map(path: &Path, map: Map) -> Result<Self> {
        let Surroundings { rules, skin } = Surroundings::of(path)?;
        Ok(Self::of_lone_map(path, map, rules, &*skin.load()?))
    }

    /// As [`Plan::of_map`], with the project's rules and art given.
    pub fn of_lone_map(path: &Path, map: Map, rules: Overrides, art: &Art) -> Self {
        let stem = crate::base::store::stem(path);
        let manifest = Manifest {
            name: if map.name.is_empty() { stem.clone() } else { map.name.clone() },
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
        let levels =
            self.pack.levels.iter().map(|level| (level.file.clone(), level.map.to_ron_without_comments().len()));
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
