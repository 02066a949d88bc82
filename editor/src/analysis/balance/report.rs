//! The ratings of a map or a project, as text and as JSON.

use super::{Ending, Match, Plan, Rating, Share, Tally, rate_until};
use crate::base::os::shell;
use crate::base::progress::{Progress, Stage};
use serde_json::{Value, json};
use std::fmt;
use tankyard_runtime::{Level, Skill};

/// What every report says about its figures.
pub const CAVEAT: &str = "These are a bot's results. Use them to compare levels, not to predict how people will do.";

/// The finished ratings of some levels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    pub plan: Plan,
    /// In the order of play.
    pub levels: Vec<RatedLevel>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RatedLevel {
    pub file: String,
    pub rating: Rating,
    /// The arguments that make `tankyard play` open this level, or `None` if bots cannot play it there.
    /// At first this is the level's file, which works in the folder of its project.
    pub arguments: Option<Vec<String>>,
}

impl Report {
    /// Rates each of `levels` from a fresh start, with `seats` bots or the level's usual number.
    pub fn new(levels: &[Level], seats: Option<usize>, plan: Plan, progress: Progress) -> Self {
        let stage = Stage::start(progress, "playing", levels.len() * plan.matches as usize);
        let rated = |level: &Level| {
            let mut setup = level.setup();
            setup.seats = seats.unwrap_or(setup.seats);
            let rating = rate_until(&setup, &plan, || progress.is_cancelled(), |_| stage.advance(1));
            RatedLevel { file: level.file.clone(), rating, arguments: Some(vec![shell::path_argument(&level.file)]) }
        };
        Self { levels: levels.iter().map(rated).collect(), plan }
    }

    /// A sentence for each level on which any match stalled.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.levels.iter().filter_map(move |RatedLevel { file, rating, .. }| {
            let Share { count, of } = rating.overall.ended(Ending::Timeout);
            let map = &rating.setup.map;
            let why = match map.mode.is_contest() {
                _ if !map.mode.has_tanks() => "the bots could not finish it",
                false if map.enemy_count() == 0 => "it has no waves",
                true if rating.setup.seats < 2 => "it has no rival",
                _ => "`tankyard check` may say why",
            };
            (count > 0).then(|| format!("{file}: {count} of {of} matches stalled and are not in the win rate; {why}"))
        })
    }

    pub fn to_json(&self) -> Value {
        let level = |level @ RatedLevel { file, rating, .. }: &RatedLevel| {
            let skill = |(skill, tally): &(Skill, Tally)| figures(json!({ "skill": skill }), tally, level);
            let heading = json!({
                "file": file,
                "name": rating.setup.map.name,
                "mode": rating.setup.map.mode.name(),
                "players": rating.setup.seats,
                "skills": rating.skills.iter().map(skill).collect::<Vec<_>>(),
            });
            figures(heading, &rating.overall, level)
        };
        json!({ "seed": self.plan.seed, "levels": self.levels.iter().map(level).collect::<Vec<_>>() })
    }
}

fn figures(mut object: Value, tally: &Tally, level: &RatedLevel) -> Value {
    let (rating, wins) = (&level.rating, Some(tally.wins()).filter(|wins| wins.of > 0));
    object["matches"] = tally.played().into();
    object["win_rate"] = wins.map(Share::rate).into();
    object["win_interval"] = json!(wins.map(Share::interval));
    object["median_seconds"] = tally.median_seconds().into();
    object["mean_deaths"] = tally.mean_deaths().into();
    object["endings"] = Ending::ALL.map(|ending| (ending.name(), tally.ended(ending).count)).into_iter().collect();
    object["timeouts"] = tally.ended(Ending::Timeout).count.into();
    object["typical_loss"] = tally
        .typical_loss()
        .map(|lost| json!({ "skill": lost.skill, "seed": lost.seed, "command": level.command_for(lost) }))
        .into();
    if rating.setup.is_contest() {
        object["seat_wins"] = (0..rating.setup.seats).map(|seat| tally.wins_of(seat).count).collect();
    }
    object
}

/// A table for each level.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for level @ RatedLevel { file, rating, .. } in &self.levels {
            let (name, contest) = (&rating.setup.map.name, rating.setup.is_contest());
            writeln!(f, "{file}{}{name}", if name.is_empty() { "" } else { ": " })?;
            let won = if contest { "seat 1 won" } else { "won" };
            writeln!(f, "  {:8}{:>8}  {won:19}{:>7}  other endings", "bot", "matches", "median")?;
            for (label, tally) in rating.rows() {
                let others = Ending::ALL[1..].iter().map(|&ending| (tally.ended(ending).count, ending.label()));
                let others: Vec<_> = others
                    .filter(|&(count, _)| count > 0)
                    .map(|(count, label)| format!("{count} {}", label.to_lowercase()))
                    .collect();
                let median = tally.median_seconds().map_or("-".to_owned(), |seconds| format!("{seconds:.0} s"));
                let row =
                    format!("{label:8}{:8}  {:19}{median:>7}  {}", tally.played(), tally.wins(), others.join(", "));
                writeln!(f, "  {}", row.trim_end())?;
            }
            if contest {
                let seat = |seat| format!("{} by seat {}", rating.overall.wins_of(seat).count, seat + 1);
                writeln!(f, "  wins: {}", (0..rating.setup.seats).map(seat).collect::<Vec<_>>().join(", "))?;
            } else if let Some(command) = level.typical_loss_command() {
                writeln!(f, "  a typical loss: {command}")?;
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
}

impl RatedLevel {
    /// The command line that shows the typical lost match.
    pub fn typical_loss_command(&self) -> Option<String> {
        self.command_for(self.rating.overall.typical_loss()?)
    }

    fn command_for(&self, played: Match) -> Option<String> {
        let arguments: Vec<_> = self.arguments.as_ref()?.iter().map(|word| shell::quote(word)).collect();
        let (seats, usual) = (self.rating.setup.seats, self.rating.setup.map.default_seats());
        let players = if seats == usual { String::new() } else { format!(" --players {seats}") };
        let (skill, seed) = (played.skill.name(), played.seed);
        Some(format!("tankyard play {} --bot --skill {skill} --seed {seed}{players}", arguments.join(" ")))
    }
}
