use super::import::ImportArgs;
use super::output::{note, say};
use super::{check, rebuild, replace};
use crate::base::store;
use crate::files::export::{self, Plan};
use crate::files::project::{Manifest, Project};
use crate::graphics::atlas;
use anyhow::Result;
use std::path::{Path, PathBuf};
use tankyard_runtime::Pack;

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
        let (pack, summary) = checked(plan(&self.project, &self.import)?)?;
        let bytes = export::write_pack(&replace::guard(), &self.output, &pack)?;
        say(format_args!("wrote {}: {bytes} bytes, {summary}", self.output.display()))
    }
}

/// The plan for the project or the map at `path`.
pub fn plan(path: &Path, import: &ImportArgs) -> Result<Plan> {
    if Project::is_at(path) {
        Plan::of_project(&Project::open(path)?)
    } else {
        Plan::of_map(path, import.read_level(path, None)?)
    }
}

/// Prints the problems of `plan`. Unless one is an error, gives its pack and a summary of them.
pub fn checked(plan: Plan) -> Result<(Pack, String)> {
    for problem in &plan.art_problems {
        note("warning", problem);
    }
    check::gate(&plan.report)?;
    let summary = plan.report.summary();
    Ok((plan.into_pack()?, summary))
}
