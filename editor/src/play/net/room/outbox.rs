//! The bounded queue from a room to one connection. Putting something in never waits.

use crate::play::net::limits;
use crate::play::net::protocol::{Refusal, ToClient};
use hyper::body::Bytes;
use std::sync::Arc;
use tokio::sync::{mpsc, oneshot};

/// Clones share their content, so a frame is in memory once however many get it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Packet {
    Message(Arc<ToClient>),
    Frame(Bytes),
    /// A WebSocket ping, to find out whether a silent client is still there.
    Probe,
}

impl From<ToClient> for Packet {
    fn from(message: ToClient) -> Self {
        Self::Message(Arc::new(message))
    }
}

/// The connection's end of the queue.
#[derive(Debug)]
pub struct Inbox {
    pub packets: mpsc::Receiver<Packet>,
    /// Separate from the queue, so that it reaches a connection that is stuck writing.
    pub refusal: oneshot::Receiver<Refusal>,
}

pub(super) struct Outbox {
    packets: mpsc::Sender<Packet>,
    refusal: oneshot::Sender<Refusal>,
    pub overflowed: bool,
}

pub(super) fn open() -> (Outbox, Inbox) {
    let (packets, refusal) = (mpsc::channel(limits::QUEUED_MESSAGES), oneshot::channel());
    (
        Outbox { packets: packets.0, refusal: refusal.0, overflowed: false },
        Inbox { packets: packets.1, refusal: refusal.1 },
    )
}

impl Outbox {
    pub fn queued(&self) -> usize {
        self.packets.max_capacity() - self.packets.capacity()
    }

    pub fn send(&mut self, packet: impl Into<Packet>) {
        self.overflowed |= self.packets.try_send(packet.into()).is_err();
    }

    pub fn refuse(self, refusal: Refusal) {
        // The connection may be gone already.
        let _ = self.refusal.send(refusal);
    }
}
