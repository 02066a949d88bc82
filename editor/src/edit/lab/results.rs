//! What the lab knows at one moment, for the panels that show it.

use super::bots::{Bots, NotPlayed};
use super::checks::{Checks, Findings};
use crate::analysis::balance::{Heat, Match, Rating, Share};
use crate::edit::settings::Settings;
use crate::edit::workspace::Workspace;
use std::sync::Arc;
use tankyard_runtime::{Map, Skill};

#[derive(Clone, Copy)]
pub struct Results<'a> {
    pub workspace: &'a Workspace,
    pub settings: &'a Settings,
    pub checks: &'a Checks,
    pub bots: &'a Bots,
}

impl<'a> Results<'a> {
    /// The open level's map.
    pub fn map(self) -> &'a Map {
        self.workspace.map()
    }

    /// The bots' rating of the open level, and whether it is of the level as it stands.
    pub fn rating(self) -> Option<(&'a Arc<Rating>, bool)> {
        let (rated, fresh) = self.bots.rating(self.workspace)?;
        (self.settings.bots && self.not_played().is_none()).then_some((&rated.rating, fresh))
    }

    /// The open level's latest findings, and whether they are of the level as it stands.
    pub fn findings(self) -> Option<(&'a Findings, bool)> {
        let file = self.workspace.current_file();
        Some((self.checks.of(file)?, self.checks.fresh(self.workspace, file).is_some()))
    }

    /// Whether any level is known to have a problem that stops an export.
    pub fn has_errors(self) -> bool {
        let found = |file| self.checks.fresh(self.workspace, file).is_some_and(|found| found.errors() > 0);
        self.workspace.documents().any(|(file, level)| level.broken().is_some() || found(file))
    }

    /// The heat maps that matches on the open level can fill.
    pub fn heats(self) -> impl Iterator<Item = Heat> {
        Heat::ALL.into_iter().filter(move |heat| heat.applies_to(self.map()))
    }

    /// Why bots do not play the open level.
    pub fn not_played(self) -> Option<NotPlayed> {
        NotPlayed::of(self.workspace, self.workspace.current_file(), self.checks)
    }

    /// A match on the level as it stands that the bot of `skill`, or any bot, lost in the commonest way.
    pub fn typical_loss(self, skill: Option<Skill>) -> Option<(&'a Arc<Rating>, Match)> {
        let (rating, _) = self.rating().filter(|&(_, fresh)| fresh)?;
        rating.tally(skill).typical_loss().map(|lost| (rating, lost))
    }

    /// What the bots are doing about the open level, and how far along they are, from 0 to 1.
    pub fn bots_state(self) -> (String, f32) {
        let goal = Bots::matches_on(self.map(), self.settings.bot_matches);
        let played = self.rating().map(|(rating, fresh)| (rating.overall.played(), fresh));
        let words = |text: &str, done| (text.to_owned(), done);
        match (self.not_played(), played) {
            _ if !self.settings.bots => words("The bots are off.", 1.0),
            (Some(NotPlayed::Errors), _) => words("Bots play once the checks pass.", 1.0),
            (Some(NotPlayed::NothingToWin), _) => words("Add a wave for the bots to fight.", 1.0),
            (None, None) => words("The bots are about to play…", 0.0),
            (None, Some((_, false))) => words("Out of date: the level has changed.", 0.0),
            (None, Some((played, true))) if played < goal => {
                (format!("{played} of {goal} matches…"), played as f32 / goal as f32)
            }
            (None, Some((played, true))) => (format!("{played} matches played"), 1.0),
        }
    }

    /// The matches that bots did not win on `file`, and whether that is up to date; or why there is no such figure.
    pub fn difficulty(self, file: &str) -> Result<(Share, bool), &'static str> {
        let document = self.workspace.document(file);
        match NotPlayed::of(self.workspace, file, self.checks) {
            _ if document.broken().is_some() => Err("cannot be read"),
            _ if document.present().map().is_contest() => Err("a contest, which some player always wins"),
            Some(NotPlayed::Errors) => Err("has errors"),
            Some(NotPlayed::NothingToWin) => Err("has no waves"),
            None => {
                let (wins, fresh) = self.bots.wins(self.workspace, file).ok_or("not played yet")?;
                Ok((wins.rest(), fresh))
            }
        }
    }
}
