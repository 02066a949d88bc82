use super::import::ImportArgs;
use super::output::{note, say};
use super::{check, rebuild, replace};
use crate::base::store;
use crate::files::export::{self, Plan};
use crate::files::project::{Manifest, Project};
use crate::graphics::atlas;
use anyhow::Result;
use std::path::{Path, PathBuf};

/// Check a project, then build its level pack
#[derive(clap::Args)]
pub struct Args {
    /// A project's folder, or one map
    project: PathBuf,
    /// The .tankpack file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Build again whenever a level or a picture changes
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    import: ImportArgs,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let matters = |path: &Path| store::has_extension(path, "ron") || path == self.project || atlas::is_input(path);
        if self.watch { rebuild::on_change(|| self.sources(), matters, || self.build()) } else { self.build() }
    }

    fn sources(&self) -> Vec<PathBuf> {
        let (mut paths, project) = if Project::is_at(&self.project) {
            let folder = Project::folder_at(&self.project);
            (vec![folder.to_owned()], Project::open(folder).ok())
        } else {
            let beside = store::folder_of(&self.project).join(Manifest::FILE);
            (vec![self.project.clone(), beside], Project::around(&self.project).ok().flatten())
        };
        paths.extend(project.as_ref().map(|project| project.folder.join(Manifest::FILE)));
        paths.extend(project.and_then(|project| project.art_folder()).filter(|art| store::folder_of(art).is_dir()));
        paths
    }

    fn build(&self) -> Result<()> {
        let plan = if Project::is_at(&self.project) {
            Plan::of_project(&Project::open(&self.project)?)?
        } else {
            Plan::of_map(&self.project, self.import.read_level(&self.project, None)?)?
        };
        for problem in &plan.art_problems {
            note("warning", problem);
        }
        check::gate(&plan.report)?;
        let summary = plan.report.summary();
        let bytes = export::write_pack(&replace::guard(), &self.output, &plan.into_pack()?)?;
        say(format_args!("wrote {}: {bytes} bytes, {summary}", self.output.display()))
    }
}
