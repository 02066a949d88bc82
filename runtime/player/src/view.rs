//! The screens and the state of a match, as the JSON that the page reads.

use crate::session::Session;
use serde::Serialize;
use tankyard_runtime::flow::{self, Hud, player_name};
use tankyard_runtime::{Game, MAX_SEATS, Mode, Seats};

#[derive(Serialize)]
struct View<'a> {
    screen: &'static str,
    /// The present level's place in the game, and its name.
    place: String,
    level: String,
    /// Whether two held directions both count.
    diagonals: bool,
    ready: bool,
    card: Option<Card<'a>>,
    figures: Vec<Figure<'a>>,
    seats: Vec<Seat<'a>>,
    /// The first seat that would join by pressing fire.
    open: Option<Label>,
}

#[derive(Serialize)]
struct Card<'a> {
    caption: &'a str,
    heading: &'a str,
    lines: &'a [String],
    columns: Vec<Label>,
    rows: Vec<(Label, &'a [String])>,
    controls: Option<Controls>,
    /// Each label and detail.
    choices: Vec<(&'a str, &'a str)>,
    selected: usize,
}

#[derive(Serialize)]
struct Controls {
    hint: &'static str,
    /// How more people get into the match, if they can.
    others: &'static str,
    seats: Vec<Label>,
}

#[derive(Serialize)]
struct Label {
    seat: Option<usize>,
    sprite: Option<usize>,
    text: String,
}

#[derive(Serialize)]
struct Figure<'a> {
    label: &'static str,
    value: &'a str,
}

#[derive(Serialize)]
struct Seat<'a> {
    label: Label,
    bot: bool,
    figures: Vec<Figure<'a>>,
}

#[derive(Serialize)]
struct State {
    screen: &'static str,
    level: usize,
    tick: Option<u32>,
    outcome: Option<&'static str>,
    hash: Option<String>,
}

#[derive(Serialize)]
struct LastState {
    tick: u32,
    outcome: &'static str,
    hash: String,
}

fn json(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).unwrap_or_default()
}

fn label(label: &flow::Label) -> Label {
    Label { seat: None, sprite: label.sprite.map(|sprite| sprite as usize), text: label.text.clone() }
}

fn seat_label(mode: Mode, seat: usize) -> Label {
    Label { seat: Some(seat), sprite: Some(mode.player(seat) as usize), text: player_name(seat) }
}

fn figures(figures: &[flow::Figure]) -> Vec<Figure<'_>> {
    figures.iter().map(|figure| Figure { label: figure.label, value: &figure.value }).collect()
}

fn card(card: &flow::Card) -> Card<'_> {
    Card {
        caption: &card.caption,
        heading: &card.heading,
        lines: &card.lines,
        columns: card.table.columns.iter().map(label).collect(),
        rows: card.table.rows.iter().map(|row| (label(&row.label), row.values.as_slice())).collect(),
        controls: card.controls.map(|mode| Controls {
            hint: mode.info().controls,
            others: card.joining.sentence(),
            seats: (0..card.joining.seats()).map(|seat| seat_label(mode, seat)).collect(),
        }),
        choices: card.choices.iter().map(|choice| (choice.label.as_str(), choice.detail.as_str())).collect(),
        selected: card.selected,
    }
}

pub fn of_session(session: &Session) -> Vec<u8> {
    let (flow, game) = (session.flow(), session.game());
    let (mode, present_card) = (flow.level().map.mode, flow.card());
    let hud = game.map(|game| Hud::of(game, &session.scene)).unwrap_or_default();
    let seats = hud.seats.iter().map(|own| Seat {
        label: seat_label(mode, own.seat),
        bot: session.is_bot(own.seat),
        figures: figures(&own.figures),
    });
    let open = game.and_then(|game| (0..MAX_SEATS).find(|&seat| Seats::can_join(game, seat)));
    json(&View {
        screen: flow.screen().name(),
        place: flow.level_place(),
        level: flow.level_name(),
        diagonals: mode.has_diagonals(),
        ready: session.is_getting_ready(),
        card: present_card.as_ref().map(card),
        figures: figures(&hud.figures),
        seats: seats.collect(),
        open: open.map(|seat| seat_label(mode, seat)),
    })
}

fn hash(game: &Game) -> String {
    format!("{:016x}", game.hash())
}

pub fn state(session: &Session) -> Vec<u8> {
    let (flow, game) = (session.flow(), session.game());
    json(&State {
        screen: flow.screen().name(),
        level: flow.campaign().index() + 1,
        tick: game.map(Game::tick),
        outcome: game.map(|game| game.outcome().name()),
        hash: game.map(hash),
    })
}

pub fn of_game(game: &Game) -> Vec<u8> {
    json(&LastState { tick: game.tick(), outcome: game.outcome().name(), hash: hash(game) })
}
