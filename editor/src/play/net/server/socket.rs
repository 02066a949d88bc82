//! One WebSocket client: its messages go to the room, and its queue goes to it.

use super::{Hosted, LAST_MESSAGE_TIME};
use crate::play::net::protocol::{Hello, Refusal, ToClient, ToServer};
use crate::play::net::room::{Inbox, Packet, Ticket};
use futures_util::{SinkExt, Stream, StreamExt};
use hyper::upgrade::Upgraded;
use hyper_util::rt::TokioIo;
use std::time::Duration;
use tokio::time::timeout;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::CloseFrame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::{Error, Message};

type WebSocket = WebSocketStream<TokioIo<Upgraded>>;

/// Why a connection ends: with a refusal, or because the client went.
type End = Option<Refusal>;

pub(super) async fn serve(hosted: &Hosted, handshake: Duration, mut socket: WebSocket) {
    let hello = timeout(handshake, read_hello(&mut socket)).await.unwrap_or(Err(Some(Refusal::Handshake)));
    let end = match hello.and_then(|hello| hosted.lock().join(&hello).map_err(Some)) {
        Ok((ticket, inbox)) => {
            hosted.arrival.notify_one();
            let end = relay(hosted, ticket, inbox, &mut socket).await;
            hosted.lock().drop_out(ticket);
            end
        }
        Err(end) => end,
    };
    let closing = async {
        if let Some(refusal) = end {
            socket.send(text(&refusal.into())).await?;
        }
        let code = if end.is_none_or(|end| end == Refusal::Closed) { CloseCode::Away } else { CloseCode::Policy };
        socket.send(Message::Close(Some(CloseFrame { code, reason: "".into() }))).await?;
        while socket.next().await.is_some() {}
        if end == Some(Refusal::TooLarge) {
            // The rest of that message is unread, so closing now would reset the connection.
            std::future::pending::<()>().await;
        }
        Ok::<(), Error>(())
    };
    _ = timeout(LAST_MESSAGE_TIME, closing).await;
}

fn text(message: &ToClient) -> Message {
    Message::text(serde_json::to_string(message).expect("messages are plain data"))
}

/// The next message, or `None` for a ping or a pong.
async fn read(stream: &mut (impl Stream<Item = Result<Message, Error>> + Unpin)) -> Result<Option<ToServer>, End> {
    match stream.next().await.ok_or(None)? {
        Ok(Message::Text(text)) => serde_json::from_str(&text).map(Some).map_err(|_| Some(Refusal::Malformed)),
        Ok(Message::Binary(_)) => Err(Some(Refusal::Malformed)),
        Ok(Message::Close(_)) => Err(None),
        Ok(Message::Ping(_) | Message::Pong(_) | Message::Frame(_)) => Ok(None),
        Err(Error::Capacity(_)) => Err(Some(Refusal::TooLarge)),
        Err(_) => Err(None),
    }
}

async fn read_hello(socket: &mut WebSocket) -> Result<Hello, End> {
    match read(socket).await? {
        Some(ToServer::Hello(hello)) => Ok(hello),
        _ => Err(Some(Refusal::Malformed)),
    }
}

async fn relay(hosted: &Hosted, ticket: Ticket, inbox: Inbox, socket: &mut WebSocket) -> End {
    let (Inbox { mut packets, mut refusal }, (mut sink, mut stream)) = (inbox, socket.split());
    let writing = async {
        while let Some(packet) = packets.recv().await {
            let message = match packet {
                Packet::Message(message) => text(&message),
                Packet::Frame(bytes) => Message::Binary(bytes),
                Packet::Probe => Message::Ping(Default::default()),
            };
            if sink.send(message).await.is_err() {
                break;
            }
        }
    };
    let reading = async {
        loop {
            match read(&mut stream).await {
                Ok(Some(message)) => hosted.lock().receive(ticket, message),
                Ok(None) => _ = hosted.lock().hear(ticket),
                Err(end) => return end,
            }
            // Buffered messages are always ready, so without this a flood of them would delay the rooms' ticks.
            tokio::task::consume_budget().await;
        }
    };
    let end = tokio::select! {
        biased;
        refusal = &mut refusal => return refusal.ok(),
        () = writing => None,
        end = reading => end,
    };
    // Another thread may have refused this client, and closed its queue, since the refusal was polled.
    end.or(refusal.try_recv().ok())
}
