//! What a client knows of its room, built from the server's messages alone.

use super::frame::Frame;
use super::protocol::{Chat, Id, Person, Refusal, Status, ToClient};
use crate::graphics::art::Art;
use crate::play::status::{ChatLine, Stat, plain};
use anyhow::{Context, Result};
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;
use tankyard_runtime::{Point, Scene, Sprite};

const LOG_LINES: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Connection {
    #[default]
    Connecting,
    Open,
    Reconnecting,
    /// It will not be tried again. Holds the reason.
    Ended(String),
}

#[derive(Default)]
pub struct View {
    pub connection: Connection,
    pub id: Id,
    pub token: Option<String>,
    pub art: Option<Arc<Art>>,
    pub status: Status,
    pub frame: Frame,
    pub log: VecDeque<ChatLine>,
    pub ping: Option<Duration>,
    sprites: Vec<Option<Sprite>>,
}

impl View {
    pub fn receive(&mut self, message: ToClient) -> Result<()> {
        match message {
            ToClient::Welcome { id, token, .. } => {
                (self.id, self.token, self.connection) = (id, Some(token), Connection::Open);
            }
            ToClient::Art(sheet) => {
                let (art, sprites) = sheet.to_art().context("the server sent damaged art")?;
                (self.art, self.sprites) = (Some(art), sprites);
            }
            ToClient::Room(status) => self.status = status,
            ToClient::Chat(Chat { from, name, to, text }) => {
                let speaker = match to {
                    Some((id, _)) if id == self.id => format!("{name} to you"),
                    Some((_, other)) => format!("{name} to {other}"),
                    None => name,
                };
                self.note(&speaker, self.person(from).and_then(|person| person.seat), &text);
            }
            ToClient::Notice { text } => self.note("", None, &text),
            ToClient::Refused { reason: Refusal::Stalled, .. } | ToClient::Pong { .. } => {}
            ToClient::Refused { text, .. } => self.connection = Connection::Ended(plain(&text)),
        }
        Ok(())
    }

    fn note(&mut self, speaker: &str, seat: Option<usize>, text: &str) {
        if self.log.len() == LOG_LINES {
            self.log.pop_front();
        }
        self.log.push_back(ChatLine { speaker: plain(speaker), seat, text: plain(text) });
    }

    pub fn person(&self, id: Id) -> Option<&Person> {
        self.status.people.iter().find(|person| person.id == id)
    }

    /// This client's own seat.
    pub fn seat(&self) -> Option<usize> {
        self.person(self.id)?.seat
    }

    /// Whether this client has a seat or waits for one.
    pub fn wants_seat(&self) -> bool {
        self.person(self.id).is_some_and(|own| own.seat.is_some() || own.queued)
    }

    /// The counters to show now for `seat`, or for the whole match. An open seat has none.
    pub fn stats(&self, seat: Option<usize>) -> impl Iterator<Item = &Stat> {
        self.status.shown(&self.frame.hud, seat)
    }

    /// The colour of `seat`, if the room has it.
    pub fn colour(&self, seat: Option<usize>) -> Option<[u8; 3]> {
        self.status.colour(seat)
    }

    /// Where a camera should look: at this client's own seat, and for a watcher at the first in play.
    pub fn focus(&self) -> Option<Point> {
        let seats = self.seat().map_or(0..self.status.seats.len(), |seat| seat..seat + 1);
        seats.into_iter().find_map(|seat| self.frame.focus(seat))
    }

    /// Fills `scene` with the latest frame and gives its art, once both have arrived.
    pub fn scene(&self, scene: &mut Scene) -> Option<Arc<Art>> {
        self.frame.show(&self.sprites, scene);
        self.art.clone().filter(|_| !self.frame.cells.is_empty())
    }

    /// The connection's state in a few words.
    pub fn connection_text(&self) -> String {
        match (&self.connection, self.ping) {
            (Connection::Connecting, _) => "Connecting...".into(),
            (Connection::Reconnecting, _) => "Reconnecting...".into(),
            (Connection::Ended(why), _) => why.clone(),
            (Connection::Open, Some(ping)) => format!("Ping {} ms", ping.as_millis()),
            (Connection::Open, None) => "Connected".into(),
        }
    }
}
