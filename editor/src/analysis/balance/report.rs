//! The ratings of a map or a project, as text and as JSON.

use super::{Ending, Plan, Rating, Tally, rate_until};
use crate::base::progress::{Progress, Stage};
use serde_json::{Value, json};
use std::fmt;
use tankyard_runtime::{Bot, Level, Skill, TICKS_PER_SECOND};

/// What every report says about its figures.
pub const CAVEAT: &str = "These are a bot's results. Use them to compare levels, not to predict how people will do.";

/// The finished ratings of some levels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub plan: Plan,
    /// Each level's file and rating, in the order of play.
    pub levels: Vec<(String, Rating)>,
}

impl Report {
    /// Rates each of `levels` from a fresh start, with `seats` bots or the level's usual number.
    pub fn new(levels: &[Level], seats: Option<usize>, plan: Plan, progress: Progress) -> Self {
        let stage = Stage::start(progress, "playing", levels.len() * plan.matches as usize);
        let rated = |level: &Level| {
            let mut setup = level.setup();
            setup.seats = seats.unwrap_or(setup.seats);
            (level.file.clone(), rate_until(&setup, &plan, || progress.is_cancelled(), |_| stage.advance(1)))
        };
        Self { levels: levels.iter().map(rated).collect(), plan }
    }

    /// A sentence for each level on which most matches did not end.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let minutes = Bot::MATCH_TICKS / TICKS_PER_SECOND / 60;
        self.levels.iter().filter_map(move |(file, rating)| {
            let stopped = rating.overall.ended(Ending::Timeout);
            let map = &rating.setup.map;
            let why = match map.mode.is_contest() {
                _ if !map.mode.has_tanks() => "the bots could not finish it",
                false if map.enemy_count() == 0 => "it has no waves",
                true if rating.setup.seats < 2 => "it has no rival",
                _ => "`tankyard check` may say why",
            };
            (stopped.count * 2 > stopped.of).then(|| {
                format!(
                    "{file}: {} of {} matches had not ended after {minutes} minutes; {why}",
                    stopped.count, stopped.of
                )
            })
        })
    }

    pub fn to_json(&self) -> Value {
        let level = |(file, rating): &(String, Rating)| {
            let skill = |(skill, tally): &(Skill, Tally)| figures(json!({ "skill": skill }), tally, rating);
            let heading = json!({
                "file": file,
                "name": rating.setup.map.name,
                "mode": rating.setup.map.mode.name(),
                "players": rating.setup.seats,
                "skills": rating.skills.iter().map(skill).collect::<Vec<_>>(),
            });
            figures(heading, &rating.overall, rating)
        };
        json!({ "seed": self.plan.seed, "levels": self.levels.iter().map(level).collect::<Vec<_>>() })
    }
}

fn figures(mut object: Value, tally: &Tally, rating: &Rating) -> Value {
    object["matches"] = tally.played().into();
    object["win_rate"] = tally.wins().rate().into();
    object["win_interval"] = json!(tally.wins().interval());
    object["median_seconds"] = tally.median_seconds().into();
    object["mean_deaths"] = tally.mean_deaths().into();
    object["endings"] = Ending::ALL.map(|ending| (ending.name(), tally.ended(ending).count)).into_iter().collect();
    object["timeouts"] = tally.ended(Ending::Timeout).count.into();
    object["typical_loss"] = tally.typical_loss().map(|lost| json!({ "skill": lost.skill, "seed": lost.seed })).into();
    if rating.setup.is_contest() {
        object["seat_wins"] = (0..rating.setup.seats).map(|seat| tally.wins_of(seat).count).collect();
    }
    object
}

/// A table for each level.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (file, rating) in &self.levels {
            let (name, contest) = (&rating.setup.map.name, rating.setup.is_contest());
            writeln!(f, "{file}{}{name}", if name.is_empty() { "" } else { ": " })?;
            let won = if contest { "seat 1 won" } else { "won" };
            writeln!(f, "  {:8}{:>8}  {won:16}{:>7}  other endings", "bot", "matches", "median")?;
            for (label, tally) in rating.rows() {
                let others = Ending::ALL[1..].iter().map(|&ending| (tally.ended(ending).count, ending.label()));
                let others: Vec<_> = others
                    .filter(|&(count, _)| count > 0)
                    .map(|(count, label)| format!("{count} {}", label.to_lowercase()))
                    .collect();
                let median = tally.median_seconds().map_or("-".to_owned(), |seconds| format!("{seconds:.0} s"));
                let row =
                    format!("{label:8}{:8}  {:16}{median:>7}  {}", tally.played(), tally.wins(), others.join(", "));
                writeln!(f, "  {}", row.trim_end())?;
            }
            if contest {
                let seat = |seat| format!("{} by seat {}", rating.overall.wins_of(seat).count, seat + 1);
                writeln!(f, "  wins: {}", (0..rating.setup.seats).map(seat).collect::<Vec<_>>().join(", "))?;
            } else if let Some(options) = rating.typical_loss_options() {
                writeln!(f, "  a typical loss: {options}")?;
            }
            writeln!(f)?;
        }
        f.write_str(CAVEAT)
    }
}

impl Rating {
    /// The rows of a table: each skill that has played, and then their sum if there are several.
    pub fn rows(&self) -> impl Iterator<Item = (&'static str, &Tally)> {
        let skills = self.skills.iter().map(|(skill, tally)| (skill.name(), tally));
        skills.chain((self.skills.len() > 1).then_some(("all", &self.overall))).filter(|(_, tally)| tally.played() > 0)
    }

    /// The options that make `play` or `run` repeat the typical lost match.
    pub(super) fn typical_loss_options(&self) -> Option<String> {
        let (lost, seats) = (self.overall.typical_loss()?, self.setup.seats);
        let players =
            if seats == self.setup.map.default_seats() { String::new() } else { format!(" --players {seats}") };
        Some(format!("--bot --skill {} --seed {}{players}", lost.skill.name(), lost.seed))
    }
}
