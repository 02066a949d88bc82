//! The JSON messages of the protocol. Frames are binary, and are in [`super::frame`].

use super::limits;
use serde::{Deserialize, Serialize};
use tankyard_runtime::{Input, MAX_SEATS};

pub const VERSION: u32 = 1;

/// Each seat's colour in a HUD or chat, after the built-in art.
pub const SEAT_COLOURS: [[u8; 3]; MAX_SEATS] = [[255, 203, 71], [88, 196, 247], [247, 104, 200], [184, 245, 106]];

/// A person's number in a room, from 1.
pub type Id = u32;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ToServer {
    Hello(Hello),
    /// Every button that is down now.
    Keys {
        held: Input,
    },
    Chat {
        to: Option<Id>,
        text: String,
    },
    Name {
        name: String,
    },
    /// Asks for a seat, or gives one up.
    Seat {
        wanted: bool,
    },
    Ping {
        stamp: u64,
    },
    /// Goes for good, so that no seat is kept.
    Leave,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hello {
    pub version: u32,
    #[serde(default)]
    pub name: String,
    /// From an earlier welcome, to come back as the same person.
    pub token: Option<String>,
    #[serde(default)]
    pub watch: bool,
}

impl Hello {
    pub fn new(name: &str) -> Self {
        Self { version: VERSION, name: name.to_owned(), token: None, watch: false }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ToClient {
    Welcome {
        version: u32,
        id: Id,
        token: String,
    },
    Art(Sheet),
    Room(Status),
    Chat(Chat),
    /// An answer from the server to this client alone.
    Notice {
        text: String,
    },
    Pong {
        stamp: u64,
    },
    /// The last message of a connection.
    Refused {
        reason: Refusal,
        text: String,
    },
}

/// Every picture that frames can ask for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sheet {
    /// In base 64: a grid of 32x32 pictures, each sprite's frames in turn.
    pub png: String,
    pub sprites: Vec<Animation>,
    /// For each cell code, the parts on its floor and on its canopy.
    pub cells: Vec<[Vec<Part>; 2]>,
}

/// A sprite's index, and the x, y, width and height of what shows of it in a quarter.
pub type Part = [i32; 5];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Animation {
    pub name: String,
    /// Each frame's milliseconds.
    pub times: Vec<u32>,
}

/// Everything about a room that changes seldom.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Status {
    pub title: String,
    pub subtitle: String,
    /// What the keys do in this level, in a few words.
    #[serde(default)]
    pub controls: String,
    /// Whether two directions that are held both count.
    #[serde(default)]
    pub diagonals: bool,
    pub banner: Option<Banner>,
    pub seats: Vec<Seat>,
    pub people: Vec<Person>,
}

/// Words in front of the match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Banner {
    pub title: String,
    pub text: String,
    /// Whether the match is over, so that every counter is worth showing.
    pub tally: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seat {
    pub holder: Holder,
    /// What to call it: a name, or words such as "Open seat".
    pub label: String,
    pub colour: [u8; 3],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Holder {
    Open,
    Player,
    Bot,
    /// Kept for a player who dropped.
    Away,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person {
    pub id: Id,
    pub name: String,
    /// From 0.
    pub seat: Option<usize>,
    /// Whether they get the next free seat.
    pub queued: bool,
    pub chat_only: bool,
}

impl Person {
    /// What they do in the room, in a few words.
    pub fn role(&self) -> String {
        match self.seat {
            Some(seat) => format!("seat {}", seat + 1),
            None if self.chat_only => "chat only".into(),
            None if self.queued => "waits for a seat".into(),
            None => "watches".into(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chat {
    pub from: Id,
    pub name: String,
    /// The one person that it is for, with their name.
    pub to: Option<(Id, String)>,
    pub text: String,
}

/// Why the server ends a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    #[error("This game speaks version {VERSION} of the protocol. Use the same release of Tankyard as the host.")]
    Version,
    #[error("There is no game with this join code. Ask the host for a new link.")]
    UnknownCode,
    #[error("This room is full: it holds {} people.", limits::PEOPLE_IN_A_ROOM)]
    RoomFull,
    #[error("This server is full: it holds {} connections.", limits::CONNECTIONS)]
    ServerFull,
    #[error("A message was over the limit of {} bytes.", limits::MESSAGE_BYTES)]
    TooLarge,
    #[error("Messages came faster than the limit of {} a second.", limits::MESSAGES.each_second)]
    TooFast,
    #[error("A message was not part of the protocol.")]
    Malformed,
    #[error("The handshake took too long.")]
    Handshake,
    #[error("The connection stopped answering.")]
    Stalled,
    #[error("You joined this game from somewhere else.")]
    Replaced,
    #[error("The host has stopped the game.")]
    Closed,
}

impl From<Refusal> for ToClient {
    fn from(reason: Refusal) -> Self {
        Self::Refused { reason, text: reason.to_string() }
    }
}

/// `text` as one line with nothing that steers a terminal or reorders the words around it.
pub fn plain(text: &str) -> String {
    let steers = |c: &char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let spaced = text.chars().map(|c| if c.is_whitespace() { ' ' } else { c });
    spaced.filter(|c| !steers(c)).collect::<String>().trim().to_owned()
}
