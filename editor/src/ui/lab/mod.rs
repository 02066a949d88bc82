//! The lab in the window: checks, the bots' ratings, their marks on the map, and suggestions.

mod balance;
mod checks;
mod curve;
mod legend;
mod marks;
mod meters;
mod suggest;
mod summary;

pub use legend::Key;
pub use suggest::Suggest;

use super::App;
use super::dialogs::Dialog;
use super::files::Purpose;
use super::host::Hosting;
use super::panels::Tab;
use crate::analysis::balance::{Heat, Match, Plan, Rating, Report};
use crate::base::task::{Task, Wake};
use crate::edit::commands::{LabCommand, Overlay};
use crate::edit::lab::{Bots, Checks, Excuse, Findings, Orders};
use crate::files::export;
use crate::play::playtest::Playtest;
use egui::Context;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;
use tankyard_runtime::{Rect, Skill};

pub struct Lab {
    wake: Wake,
    checks: Checks,
    bots: Bots,
    /// A lost match that is being recorded, to be watched.
    loss: Option<Task<Playtest>>,
    /// The bot whose matches the details and the heat map are of; `None` for all three.
    skill: Option<Skill>,
    heat: Option<Heat>,
    heat_picture: Option<marks::HeatPicture>,
    /// The place of the problem that was last clicked, and of the one under the pointer in the list.
    chosen: Option<Rect>,
    pointed: Option<Rect>,
}

impl Lab {
    pub fn new(ctx: &Context) -> Self {
        let ctx = ctx.clone();
        Self {
            wake: Arc::new(move || ctx.request_repaint()),
            checks: Checks::default(),
            bots: Bots::default(),
            loss: None,
            skill: None,
            heat: None,
            heat_picture: None,
            chosen: None,
            pointed: None,
        }
    }

    /// Drops the results of work that is no longer open.
    pub fn forget(&mut self) {
        (self.checks, self.bots, self.loss, self.chosen) = Default::default();
    }
}

impl App {
    /// Whether no check, match or report is being worked on.
    pub fn lab_is_idle(&self) -> bool {
        self.lab.checks.is_idle() && self.lab.bots.is_idle() && self.lab.loss.is_none()
    }

    /// The bots' rating of the open level, and whether it is of the level as it stands.
    pub fn rating(&self) -> Option<(Arc<Rating>, bool)> {
        let (rated, fresh) = self.lab.bots.rating(&self.editor.workspace)?;
        (self.settings.bots && self.excuse().is_none()).then(|| (rated.rating.clone(), fresh))
    }

    /// The open level's latest findings, and whether they are of the level as it stands.
    fn findings(&self) -> Option<(Arc<Findings>, bool)> {
        let (workspace, checks) = (&self.editor.workspace, &self.lab.checks);
        Some((
            checks.of(workspace.current_file())?.clone(),
            checks.fresh(workspace, workspace.current_file()).is_some(),
        ))
    }

    /// Whether any level is known to have a problem that stops an export.
    pub(super) fn has_errors(&self) -> bool {
        let (workspace, checks) = (&self.editor.workspace, &self.lab.checks);
        let found = |file| checks.fresh(workspace, file).is_some_and(|found| found.errors() > 0);
        workspace.documents().any(|(file, level)| level.broken().is_some() || found(file))
    }

    /// The heat maps that matches on the open level can fill.
    fn heats(&self) -> impl Iterator<Item = Heat> {
        Heat::ALL.into_iter().filter(|heat| heat.applies_to(self.editor.workspace.map()))
    }

    fn excuse(&self) -> Option<Excuse> {
        Excuse::of(&self.editor.workspace, self.editor.workspace.current_file(), &self.lab.checks)
    }

    fn typical_loss(&self) -> Option<(Arc<Rating>, Match)> {
        let (rating, _) = self.rating().filter(|&(_, fresh)| fresh)?;
        rating.tally(self.lab.skill).typical_loss().map(|lost| (rating, lost))
    }

    pub(super) fn follow_lab(&mut self) {
        if self.play_only {
            return;
        }
        let (lab, editor, settings) = (&mut self.lab, &mut self.editor, &self.settings);
        lab.pointed = None;
        if let Some(task) = &mut lab.loss {
            if let Some(play) = task.poll().filter(|_| editor.play.is_none() && !editor.is_busy()) {
                editor.play = Some(play);
            }
            lab.loss.take_if(|task| task.is_done());
        }
        if editor.gesture().is_none() && editor.play.is_none() {
            let with_ways = settings.shows(Overlay::Routes) || settings.shows(Overlay::FiringLanes);
            lab.checks.follow(&editor.workspace, with_ways, &lab.wake);
        }
        // A click that has changed nothing lets the bots go on.
        let is_painted = editor.gesture().is_some()
            && lab.checks.fresh(&editor.workspace, editor.workspace.current_file()).is_none();
        let is_played = editor.play.is_some() || self.hosting.as_ref().is_some_and(Hosting::has_players);
        let free = !is_painted && !is_played && !matches!(self.dialog, Some(Dialog::Suggest(_)));
        let orders = Orders {
            matches: (settings.bots && free).then_some(settings.bot_matches),
            curve: self.panels.tab == Tab::Balance,
        };
        let now = Duration::from_secs_f64(self.ctx.input(|input| input.time).max(0.0));
        if let Some(wait) = lab.bots.follow(&editor.workspace, &lab.checks, orders, now, &lab.wake) {
            self.ctx.request_repaint_after(wait);
        }
    }

    pub(super) fn can_in_lab(&self, command: LabCommand) -> bool {
        match command {
            LabCommand::WatchLoss => self.typical_loss().is_some(),
            LabCommand::NextHeatMap => self.settings.bots,
            LabCommand::Suggest => self.editor.workspace.current().broken().is_none(),
            _ => true,
        }
    }

    pub(super) fn run_in_lab(&mut self, command: LabCommand) {
        match command {
            LabCommand::Checks => self.show_tab(Tab::Checks),
            LabCommand::Balance => self.show_tab(Tab::Balance),
            LabCommand::Bots => self.settings.bots = !self.settings.bots,
            LabCommand::NextHeatMap => {
                let next = self.heats().find(|&heat| self.lab.heat.is_none_or(|shown| heat as u8 > shown as u8));
                self.lab.heat = next;
            }
            LabCommand::WatchLoss => self.watch_loss(),
            LabCommand::SaveReport => self.ask_path(Purpose::Report),
            LabCommand::Suggest => self.dialog = Some(Dialog::Suggest(Box::new(Suggest::new(&self.ctx)))),
        }
    }

    fn show_tab(&mut self, tab: Tab) {
        self.panels.tab = tab;
        // The host's panel lies over the tabs.
        self.hosting.iter_mut().for_each(|hosting| hosting.shown = false);
    }

    fn watch_loss(&mut self) {
        let Some((rating, lost)) = self.typical_loss() else { return };
        let (skill, ending) = (lost.skill.name(), lost.ending.label().to_lowercase());
        self.notices.say(format!("The {skill} bot's typical loss: {ending}. Press a game key to take over."));
        let record = move || Playtest::of_replay(rating.replay(lost));
        self.lab.loss = Some(Task::start(&self.lab.wake, move |_| record()));
    }

    pub(super) fn start_report(&mut self, path: PathBuf) {
        let Some(levels) = self.notices.report("Report", self.editor.workspace.all_levels()) else { return };
        let matches =
            levels.iter().fold(self.settings.bot_matches, |matches, level| Bots::matches_on(&level.map, matches));
        let (title, art) = (self.editor.workspace.manifest().name.clone(), self.art().clone());
        let guard = self.disk.guard.clone();
        self.spawn("Report", move |progress| {
            let report = Report::new(&levels, None, Plan { matches, ..Plan::default() }, progress);
            export::write_report(&guard, &path, &report.to_html(&title, &art))?;
            Ok(format!("Saved {}", path.display()))
        });
    }
}
