//! Has bots rate the open level after each edit, and the other levels for the difficulty curve.

use super::checks::Checks;
use super::subject::{Subject, readable, tiles};
use crate::analysis::balance::{self, Plan, Rating, Share};
use crate::base::task::{self, Cores, Task, Wake};
use crate::edit::workspace::Workspace;
use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};
use tankyard_runtime::{Map, Setup};

/// How long after the window opens the bots first play.
const START_UP: Duration = Duration::from_millis(800);
/// How long the designer must pause before they do, so that a run of edits starts no threads.
const PAUSE: Duration = Duration::from_millis(100);
/// Until a job is this old, fewer matches than [`FIRST_ESTIMATE`] are too jumpy to show.
const PATIENCE: Duration = Duration::from_millis(250);
const FIRST_ESTIMATE: u32 = 6;
/// The least time between two partial ratings of a level, since each is a copy and a repaint.
const SEND_EVERY: Duration = Duration::from_millis(100);
/// This many matches say enough to be shown at once.
const WORTH_SHOWING: u32 = 24;
/// The most matches on a level that is rated only for the curve.
const CURVE_MATCHES: u32 = 150;
/// Earlier ratings are kept for undo and for going back to a level, up to this many tiles in all.
const KEPT_TILES: usize = 16 << 10;

/// What the bots are to do now.
#[derive(Clone, Copy)]
pub struct BotWork {
    /// Matches on the open level; `None` stops them.
    pub matches: Option<u32>,
    /// Whether to go on to the project's other levels.
    pub curve: bool,
}

/// Why bots do not play a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NotPlayed {
    Errors,
    NothingToWin,
}

impl NotPlayed {
    pub fn of(workspace: &Workspace, file: &str, checks: &Checks) -> Option<Self> {
        let map = workspace.document(file).present().map();
        match checks.of(file) {
            Some(found) if found.errors() > 0 => Some(Self::Errors),
            _ => (!map.mode.is_contest() && map.enemy_count() == 0).then_some(Self::NothingToWin),
        }
    }
}

/// A rating, finished or not, and the state of the level that it is of.
#[derive(Clone)]
pub struct Rated {
    file: String,
    pub subject: Subject,
    pub rating: Arc<Rating>,
}

struct Running {
    file: String,
    subject: Subject,
    matches: u32,
    since: Duration,
    task: Task<Arc<Rating>>,
    latest: Option<Arc<Rating>>,
}

/// Starts to play `plan`. The task hands back partial ratings, and then the whole one.
fn start_rating(setup: Setup, plan: Plan, wake: &Wake) -> Task<Arc<Rating>> {
    Task::stream(wake, move |worker| {
        let mut sent: Option<Instant> = None;
        let send_partial = |partial: &Rating| {
            if sent.is_none_or(|at| at.elapsed() >= SEND_EVERY) || partial.overall.played() == WORTH_SHOWING {
                worker.send(Arc::new(partial.clone()));
                sent = Some(Instant::now());
            }
        };
        worker.send(Arc::new(task::on_own_pool(Cores::AllButOne, || {
            balance::rate(&setup, &plan, worker.cancel_flag(), send_partial)
        })));
    })
}

#[derive(Default)]
pub struct Bots {
    /// The latest last.
    kept: Vec<Rated>,
    /// By file, how many matches were won. This outlasts `kept`, whose heat maps are large.
    wins: HashMap<String, (Subject, Share)>,
    running: Option<Running>,
    /// The open level when it was last seen, and the time before which no job starts.
    quiet: Option<(Subject, Duration)>,
}

impl Bots {
    /// How many of `wanted` matches are played on `map`. On a large one each takes much longer.
    pub fn matches_on(map: &Map, wanted: u32) -> u32 {
        let most = [(32 * 32, Plan::MAX_MATCHES), (64 * 64, 150)].into_iter().find(|&(area, _)| tiles(map) <= area);
        wanted.clamp(1, most.map_or(30, |(_, most)| most))
    }

    fn position(&self, subject: &Subject) -> Option<usize> {
        self.kept.iter().rposition(|rated| rated.subject.plays_like(subject))
    }

    /// The open level's rating, or else its latest earlier one, and whether it is of the level as it stands.
    pub fn rating(&self, workspace: &Workspace) -> Option<(&Rated, bool)> {
        let earlier = || self.kept.iter().rfind(|rated| rated.file == workspace.current_file());
        let fresh = self.position(&Subject::open(workspace)).map(|index| (&self.kept[index], true));
        fresh.or_else(|| Some((earlier()?, false)))
    }

    /// The matches won on `file`, and whether they were on the level as it stands.
    pub fn wins(&self, workspace: &Workspace, file: &str) -> Option<(Share, bool)> {
        self.wins.get(file).map(|(subject, wins)| (*wins, subject.plays_like(&Subject::of(workspace, file))))
    }

    pub fn is_idle(&self) -> bool {
        self.running.is_none()
    }

    /// Takes in results, cancels stale work and starts what is due. Gives how soon to call again,
    /// if that cannot wait for the next wake. `now` counts from any fixed moment.
    pub fn follow(
        &mut self,
        workspace: &Workspace,
        checks: &Checks,
        work: BotWork,
        now: Duration,
        wake: &Wake,
    ) -> Option<Duration> {
        self.collect(now);
        let open = Subject::open(workspace);
        let (seen, start) = self.quiet.get_or_insert_with(|| (open.clone(), now + START_UP));
        if work.matches.is_none() || !seen.plays_like(&open) {
            *start = (*start).max(now + PAUSE);
        }
        let wait = start.saturating_sub(now);
        *seen = open.clone();
        if let Some(index) = self.position(&open) {
            // The open level's rating moves to the end, to be shown as out of date after the next edit.
            let rated = Rated { file: workspace.current_file().to_owned(), ..self.kept.remove(index) };
            self.note_wins(&rated);
            self.kept.push(rated);
        }

        let Some((file, subject, matches)) = self.next(workspace, checks, work) else {
            self.running = None;
            return None;
        };
        self.running.take_if(|running| {
            (running.file.as_str(), running.matches) != (file, matches) || !running.subject.plays_like(&subject)
        });
        if self.running.is_none() && wait.is_zero() {
            let task = start_rating(subject.level().setup(), Plan { matches, ..Plan::default() }, wake);
            self.running = Some(Running { file: file.to_owned(), subject, matches, since: now, task, latest: None });
        }
        self.running.is_none().then_some(wait)
    }

    /// The level that most needs rating, and with how many matches.
    fn next<'a>(&self, workspace: &'a Workspace, checks: &Checks, work: BotWork) -> Option<(&'a str, Subject, u32)> {
        let wanted = work.matches?;
        let files = readable(workspace).take_while(|&file| work.curve || file == workspace.current_file());
        let playable =
            |file: &&str| checks.fresh(workspace, file).is_some() && NotPlayed::of(workspace, file, checks).is_none();
        files.filter(playable).find_map(|file| {
            let subject = Subject::of(workspace, file);
            let (played, wanted) = if file == workspace.current_file() {
                (self.position(&subject).map(|index| self.kept[index].rating.overall.played()), wanted)
            } else if subject.map.is_contest() {
                return None;
            } else {
                let fresh = self.wins(workspace, file).filter(|&(_, fresh)| fresh);
                (fresh.map(|(wins, _)| wins.of), wanted.min(CURVE_MATCHES))
            };
            let matches = Self::matches_on(&subject.map, wanted);
            (played.unwrap_or(0) < matches).then_some((file, subject, matches))
        })
    }

    fn collect(&mut self, now: Duration) {
        if let Some(Running { task, latest, .. }) = &mut self.running {
            *latest = std::iter::from_fn(|| task.poll()).last().or(latest.take());
        }
        let Some(Running { file, subject, matches, since, latest: Some(rating), .. }) = &self.running else { return };
        let (played, known) = (rating.overall.played(), self.position(subject));
        if played < FIRST_ESTIMATE.min(*matches) && now < *since + PATIENCE {
            return;
        }
        let rated = Rated { file: file.clone(), subject: subject.clone(), rating: rating.clone() };
        self.note_wins(&rated);
        // An interrupted rating starts again from nothing. The old one is shown until the new one has more matches.
        if known.is_some_and(|index| self.kept[index].rating.overall.played() >= played) {
            return;
        }
        if let Some(index) = known {
            self.kept.remove(index);
        }
        // The open level's rating stays last, so that `trim` never drops it.
        let open = self.quiet.as_ref().is_some_and(|(open, _)| open.plays_like(&rated.subject));
        self.kept.insert(self.kept.len().saturating_sub(usize::from(!open)), rated);
        self.trim();
    }

    fn note_wins(&mut self, Rated { file, subject, rating }: &Rated) {
        let known = self.wins.get(file);
        if known.is_none_or(|(then, wins)| wins.of < rating.overall.played() || !then.plays_like(subject)) {
            self.wins.insert(file.clone(), (subject.clone(), rating.overall.wins()));
        }
    }

    fn trim(&mut self) {
        let size = |rated: &Rated| tiles(&rated.subject.map).max(16 * 16);
        while self.kept.len() > 1 && self.kept.iter().map(size).sum::<usize>() > KEPT_TILES {
            self.kept.remove(0);
        }
    }
}
