//! The text, table and choices of each screen.

use super::records::SeatTotals;
use super::summary::Summary;
use super::words::{capitalised, clock, player_name};
use super::{Action, Card, Choice, Finished, Flow, Joining, Label, Row, Screen, Table};
use crate::{Counter, EnemyKind, Game, Map, Mode, Progress, Setup, Sprite};

impl Card {
    /// What a match holds, with no choices: for a host that plays one match and has no [`Flow`].
    pub fn briefing(setup: &Setup) -> Self {
        let (map, name) = (&setup.map, setup.map.name.trim());
        let notes = map.notes.lines().map(str::trim).filter(|line| !line.is_empty());
        Self {
            heading: if name.is_empty() { "Get ready" } else { name }.to_owned(),
            lines: notes.chain([setup.goal()]).map(String::from).collect(),
            table: Table { columns: Vec::new(), rows: enemy_rows(map) },
            controls: (!map.mode.has_tanks()).then_some(map.mode),
            ..Self::blank(Screen::Briefing)
        }
    }

    /// How `game`, which started from `setup`, ended. It has no choices either.
    pub fn result(game: &Game, setup: &Setup) -> Self {
        Self::of_summary(&Summary::of(game, setup))
    }

    fn of_summary(summary: &Summary) -> Self {
        let mut lines = Vec::from_iter(summary.defeat_reason.clone());
        lines.push(format!("Time {}", clock(summary.ticks)));
        let mut table = Players::new(summary.mode, &summary.seats);
        table.add_kills();
        table.add(word(Counter::deciding(summary.mode).label()), |seat| seat.score);
        let screen = if summary.defeat_reason.is_some() { Screen::Over } else { Screen::Tally };
        Self { heading: summary.verdict.clone(), lines, table: table.table, ..Self::blank(screen) }
    }

    fn blank(screen: Screen) -> Self {
        let (caption, heading, lines, table, choices) = Default::default();
        Self { screen, caption, heading, lines, table, controls: None, joining: Joining::Nobody, choices, selected: 0 }
    }
}

/// The card of the screen that `flow` is on.
pub(super) fn card(flow: &Flow) -> Option<Card> {
    let blank =
        Card { joining: joining(flow), choices: choices(flow), selected: flow.selected, ..Card::blank(flow.screen) };
    let controls = Some(flow.level().map.mode);
    Some(match flow.screen {
        Screen::Playing => return None,
        Screen::Title => {
            let best = flow.records.best_run;
            let lines = byline(&flow.author).into_iter().chain((best > 0).then(|| format!("Best run: {best}")));
            Card { heading: flow.name.clone(), lines: lines.collect(), ..blank }
        }
        Screen::Levels => {
            let caption = format!("{} of {} reached", flow.levels_reached(), flow.campaign.levels().len());
            Card { caption, heading: "Levels".into(), ..blank }
        }
        Screen::Briefing => Card { controls, ..briefing(flow, blank) },
        Screen::Paused => Card { caption: flow.level_name(), heading: "Paused".into(), controls, ..blank },
        Screen::Tally | Screen::Over => result(flow, flow.finished.as_ref()?, blank),
        Screen::Ending => ending(flow, blank),
    })
}

/// The buttons of the screen that `flow` is on.
pub(super) fn choices(flow: &Flow) -> Vec<Choice> {
    let choice = |action, label: &str| Choice { action, label: label.to_owned(), detail: String::new() };
    let (replay, title) = (choice(Action::SaveReplay, "Save replay"), choice(Action::Title, "Title screen"));
    let levels = (flow.campaign.levels().len() > 1).then(|| choice(Action::Levels, "Levels"));
    match flow.screen {
        Screen::Playing => Vec::new(),
        Screen::Title if flow.is_stored_run => {
            let detail = format!("Level {}", flow.campaign.index() + 1);
            let resume = Choice { detail, ..choice(Action::Continue, "Continue") };
            [resume, choice(Action::NewGame, "New game")].into_iter().chain(levels).collect()
        }
        Screen::Title => [choice(Action::NewGame, "Play")].into_iter().chain(levels).collect(),
        Screen::Levels => {
            let level = |index: usize| {
                let best = flow.records.best(&flow.campaign.keys()[index]);
                let name = flow.campaign.levels()[index].map.name.trim();
                let number = index + 1;
                Choice {
                    action: Action::Level(index),
                    label: if name.is_empty() { format!("Level {number}") } else { format!("{number}. {name}") },
                    detail: if best > 0 { format!("Best {best}") } else { String::new() },
                }
            };
            (0..flow.levels_reached()).map(level).chain([title]).collect()
        }
        Screen::Briefing => vec![choice(Action::Start, "Start"), title],
        Screen::Paused => vec![choice(Action::Resume, "Resume"), choice(Action::Retry, "Restart level"), replay, title],
        Screen::Tally => {
            let is_last = flow.finished.as_ref().is_some_and(|finished| finished.progress == Progress::Complete);
            let next = choice(Action::Next, if is_last { "Finish" } else { "Next level" });
            vec![next, choice(Action::Retry, "Play again"), replay, title]
        }
        Screen::Over => vec![choice(Action::Retry, "Try again"), replay, title],
        Screen::Ending => vec![title, choice(Action::NewGame, "New game")],
    }
}

fn joining(flow: &Flow) -> Joining {
    let map = &flow.level().map;
    match flow.campaign.seats() {
        _ if !map.mode.is_contest() => Joining::ByFire,
        seats if map.mode.is_contest_for(seats) => Joining::FromBots(seats.max(map.mode.info().min_seats)),
        _ => Joining::Nobody,
    }
}

fn byline(author: &str) -> Option<String> {
    (!author.is_empty()).then(|| format!("by {author}"))
}

fn briefing(flow: &Flow, blank: Card) -> Card {
    let Card { lines, table, .. } = Card::briefing(&flow.campaign.setup());
    let author = flow.level().map.author.trim();
    let lines = byline(author).filter(|_| author != flow.author).into_iter().chain(lines).collect();
    Card { caption: flow.level_place(), heading: flow.level_name(), lines, table, ..blank }
}

fn enemy_rows(map: &Map) -> Vec<Row> {
    let row = |&kind: &EnemyKind| {
        let count: u32 = map.waves.iter().filter(|wave| wave.tank == kind).map(|wave| u32::from(wave.count)).sum();
        (count > 0 && map.mode.has_tanks()).then(|| Row { label: enemy(kind), values: vec![format!("× {count}")] })
    };
    EnemyKind::ALL.iter().filter_map(row).collect()
}

fn result(flow: &Flow, finished: &Finished, blank: Card) -> Card {
    let Finished { summary, best_before, .. } = finished;
    let Card { heading, mut lines, table, .. } = Card::of_summary(summary);
    lines.extend(best_score(summary.score, *best_before));
    Card { caption: flow.level_name(), heading, lines, table, ..blank }
}

fn ending(flow: &Flow, blank: Card) -> Card {
    let totals = &flow.totals;
    let counted = |count: u32, one: &str, many: &str| format!("{count} {}", if count == 1 { one } else { many });
    let (levels, retries) = (counted(totals.levels, "level", "levels"), counted(totals.retries, "retry", "retries"));
    let best_before = flow.finished.as_ref().map_or(0, |finished| finished.best_run_before);
    let run = format!("{levels} in {}, with {retries}", clock(totals.ticks));
    let mut table = Players::new(flow.level().map.mode, &totals.seats);
    table.add_kills();
    table.add_unless_zero(word("Contests won"), |seat| seat.wins);
    table.add_unless_zero(word(Counter::Score.label()), |seat| seat.score);
    Card {
        caption: flow.name.clone(),
        heading: "The end".into(),
        lines: [Some(run), best_score(totals.score(), best_before), Some("Thank you for playing.".into())]
            .into_iter()
            .flatten()
            .collect(),
        table: table.table,
        ..blank
    }
}

/// A line on how `score` compares with the best before it, if either is above zero.
fn best_score(score: u32, best_before: u32) -> Option<String> {
    if score > best_before {
        Some(format!("New best score: {score}!"))
    } else {
        (best_before > 0).then(|| format!("Best score: {best_before}"))
    }
}

fn enemy(kind: EnemyKind) -> Label {
    pictured(kind.sprite(), capitalised(kind.name()))
}

fn pictured(sprite: Sprite, text: String) -> Label {
    Label { sprite: Some(sprite), text }
}

fn word(text: &str) -> Label {
    Label { sprite: None, text: text.to_owned() }
}

/// Builds a table with a column for each seat that played.
struct Players<'a> {
    seats: &'a [Option<SeatTotals>],
    table: Table,
}

impl<'a> Players<'a> {
    fn new(mode: Mode, seats: &'a [Option<SeatTotals>]) -> Self {
        let played = (0..seats.len()).filter(|&seat| seats[seat].is_some());
        let columns = played.map(|seat| pictured(mode.player(seat), player_name(seat))).collect();
        Self { seats, table: Table { columns, rows: Vec::new() } }
    }

    fn add(&mut self, label: Label, value: impl Fn(&SeatTotals) -> u32) {
        let values = self.seats.iter().flatten().map(|seat| value(seat).to_string()).collect();
        self.table.rows.push(Row { label, values });
    }

    fn add_unless_zero(&mut self, label: Label, value: impl Fn(&SeatTotals) -> u32) {
        if self.seats.iter().flatten().any(|seat| value(seat) > 0) {
            self.add(label, value);
        }
    }

    fn add_kills(&mut self) {
        for &kind in EnemyKind::ALL {
            self.add_unless_zero(enemy(kind), |seat| seat.kills.get(kind.name()).copied().unwrap_or(0));
        }
    }
}
