//! The JSON messages of the protocol. Frames are binary, and are in [`super::frame`].

use super::limits;
use serde::{Deserialize, Serialize};
use tankyard_runtime::Input;

pub use crate::graphics::sheet::Sheet;
pub use crate::play::status::{Banner, Holder, Id, Person, Seat, Status};

pub const VERSION: u32 = 1;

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
    /// Leaves permanently, so that no seat is kept.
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
