//! A room's chat as lines of plain text, for telnet or nc.

use super::{Shared, Slot, close_with};
use crate::play::net::limits;
use crate::play::net::protocol::{Chat, Id, Refusal, ToClient, ToServer};
use crate::play::net::room::{Inbox, Packet, Room, Ticket};
use crate::play::status::plain;
use std::fmt::Display;
use std::sync::Arc;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;
use tokio::time::timeout;

const HELP: &str = "hello | list | who | id | name NAME | ID TEXT (to that one) | 0 TEXT (to all others) | exit";

/// The text that is sent before a connection closes, which may be empty.
type End = String;

pub(super) fn error(problem: impl Display) -> String {
    format!("Error: {problem}\r\n")
}

struct Lines {
    stream: BufReader<TcpStream>,
    /// The line so far. It is kept here because a read is cancelled whenever there is something to write.
    partial: Vec<u8>,
}

impl Lines {
    async fn read(&mut self) -> Result<String, End> {
        let room = (limits::MESSAGE_BYTES + 1).saturating_sub(self.partial.len()) as u64;
        (&mut self.stream).take(room).read_until(b'\n', &mut self.partial).await.map_err(|_| End::new())?;
        match std::mem::take(&mut self.partial) {
            line if line.is_empty() => Err(End::new()),
            line if line.len() > limits::MESSAGE_BYTES => Err(error(Refusal::TooLarge)),
            line => Ok(plain(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}'))),
        }
    }

    async fn write(&mut self, text: &str) -> Result<(), End> {
        self.stream.write_all(text.as_bytes()).await.map_err(|_| End::new())
    }
}

pub(super) async fn serve(shared: Arc<Shared>, stream: TcpStream, _slot: Slot) {
    let mut lines = Lines { stream: BufReader::new(stream), partial: Vec::new() };
    let (Ok(end) | Err(end)) = visit(&shared, &mut lines).await;
    close_with(lines.stream.into_inner(), &end).await;
}

async fn visit(shared: &Shared, lines: &mut Lines) -> Result<End, End> {
    let code = timeout(limits::CHAT_HANDSHAKE, lines.read()).await.map_err(|_| error(Refusal::Handshake))??;
    // The whole link is accepted in place of its code.
    let hosted = shared.room(code.rsplit('/').next().unwrap_or_default()).map_err(error)?;
    let (ticket, Inbox { mut packets, refusal }) = hosted.lock().join_chat().map_err(error)?;
    hosted.arrival.notify_one();
    let talk = async {
        loop {
            // What the room said comes first, so that answers are in the order of their questions.
            let text = tokio::select! {
                biased;
                Some(packet) = packets.recv() => show(&packet),
                line = lines.read() => answer(&mut hosted.lock(), ticket, &line?)?,
            };
            lines.write(&text).await?;
            tokio::task::consume_budget().await;
        }
    };
    let end = tokio::select! {
        biased;
        refusal = refusal => Ok(refusal.map(error).unwrap_or_default()),
        end = talk => end,
    };
    hosted.lock().drop_out(ticket);
    end
}

fn show(packet: &Packet) -> String {
    let Packet::Message(message) = packet else { return String::new() };
    match &**message {
        ToClient::Chat(Chat { from, name, to: None, text }) => format!("{from} ({name}): {text}\r\n"),
        ToClient::Chat(Chat { from, name, text, .. }) => format!("{from} ({name}) to you: {text}\r\n"),
        ToClient::Notice { text } => error(text),
        _ => String::new(),
    }
}

/// Does what `line` asks, and gives the answer. An error ends the connection, with the text that it holds.
pub fn answer(room: &mut Room, ticket: Ticket, line: &str) -> Result<String, End> {
    let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
    let message = match word.parse::<Id>() {
        Ok(id) => Some(ToServer::Chat { to: (id != 0).then_some(id), text: rest.into() }),
        Err(_) => word.eq_ignore_ascii_case("name").then(|| ToServer::Name { name: rest.into() }),
    };
    if let Some(message) = message {
        room.receive(ticket, message);
    } else if room.hear(ticket) && !line.is_empty() {
        return command(room, ticket.id, line);
    }
    Ok(String::new())
}

fn command(room: &Room, own: Id, line: &str) -> Result<String, End> {
    let others = room.people().into_iter().filter(|person| person.id != own);
    let or_nobody = |text: String| if text.is_empty() { "Nobody else is here.".into() } else { text };
    let answer = match line.to_ascii_lowercase().as_str() {
        "hello" => "Hello!".into(),
        "list" => or_nobody(others.map(|person| person.id.to_string()).collect::<Vec<_>>().join(" ")),
        "who" => {
            let lines: Vec<_> = others.map(|one| format!("{} ({}) {}", one.id, one.name, one.role())).collect();
            or_nobody(lines.join("\r\n"))
        }
        "id" => own.to_string(),
        "help" => HELP.into(),
        "exit" => return Err("Bye bye!\r\n".into()),
        _ => return Ok(error(format_args!("Unknown command. Try: {HELP}"))),
    };
    Ok(answer + "\r\n")
}
