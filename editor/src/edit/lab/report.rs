//! A balance report whose matches are still being played.

use super::{Bots, Wake};
use crate::analysis::balance::{Job, Plan, Report};
use crate::edit::workspace::Workspace;
use crate::graphics::art::Art;
use anyhow::Result;
use std::sync::Arc;
use tankyard_runtime::Level;

/// Dropping it cancels the matches.
pub struct PendingReport {
    title: String,
    files: Vec<String>,
    plan: Plan,
    job: Job,
}

impl PendingReport {
    /// Starts to play `matches` on every level as it stands, or fewer if one of them is large.
    pub fn start(workspace: &Workspace, matches: u32, wake: &Wake) -> Result<Self> {
        let (levels, wake) = (workspace.all_levels()?, wake.clone());
        let matches = levels.iter().fold(matches, |matches, level| Bots::matches_on(&level.map, matches));
        let plan = Plan { matches, ..Plan::default() };
        let job = Job::start(levels.iter().map(Level::setup).collect(), plan.clone(), move || wake())?;
        Ok(Self {
            title: workspace.manifest().name.clone(),
            files: levels.into_iter().map(|level| level.file).collect(),
            plan,
            job,
        })
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        let played: f32 = self.job.ratings().iter().map(|rating| rating.overall.played() as f32).sum();
        played / self.plan.matches as f32 / self.files.len() as f32
    }

    pub fn is_done(&self) -> bool {
        self.job.is_done()
    }

    /// The page of the matches played so far.
    pub fn into_html(self, art: &Art) -> String {
        let ratings = self.job.ratings().into_iter().map(Arc::unwrap_or_clone);
        Report { plan: self.plan, levels: self.files.into_iter().zip(ratings).collect() }.to_html(&self.title, art)
    }
}
