//! What a room shows, and how each client is kept up to date with it.

use super::member::Member;
use super::outbox::Packet;
use crate::play::net::frame::Frame;
use crate::play::net::limits;
use crate::play::net::protocol::{Sheet, Status, ToClient};
use crate::play::playtest::Playtest;
use std::cell::LazyCell;
use tankyard_runtime::{Scene, Sound};

pub(super) struct Feed {
    pub art: Packet,
    status: Status,
    scene: Scene,
    frame: Frame,
    previous: Frame,
}

/// A room's art, ready to send. Rooms with the same art can share one.
#[derive(Clone)]
pub struct Look(pub(super) Packet);

impl Look {
    pub fn of(art: &crate::graphics::art::Art) -> Self {
        Self(ToClient::Art(Sheet::of(art)).into())
    }
}

impl Feed {
    pub fn new(look: Look) -> Self {
        let (scene, frame, previous, status) = Default::default();
        Self { art: look.0, status, scene, frame, previous }
    }

    /// Sends everyone the same frame. A client that is behind gets nothing until its queue is
    /// empty, and then the present state whole.
    pub fn send(&mut self, playtest: &Playtest, status: Status, members: &mut [Member]) {
        playtest.scene(&mut self.scene);
        std::mem::swap(&mut self.frame, &mut self.previous);
        self.frame.capture(playtest.game().tick(), &self.scene);
        // A match that stands still keeps its last events, which have been heard already.
        let has_moved = self.frame.clock != self.previous.clock;
        self.frame.sounds = if has_moved { Sound::bits(Sound::of_events(playtest.game().events())) } else { 0 };
        let status_changed = self.status != status;
        self.status = status;

        let encode = |previous| Packet::Frame(self.frame.encode(previous).into());
        let change = (self.frame != self.previous).then(|| encode(Some(&self.previous)));
        let whole = LazyCell::new(|| encode(None));
        let status = LazyCell::new(|| Packet::from(ToClient::Room(self.status.clone())));
        for Member { outbox, sent, .. } in members.iter_mut().filter(|member| !member.chat_only) {
            let Some(outbox) = outbox else { continue };
            sent.status &= !status_changed;
            // A client without a frame waits for an empty queue, except that a newcomer's holds the welcome.
            if outbox.queued() >= if sent.frame { limits::QUEUED_FRAMES } else { 2 } {
                sent.frame = false;
                continue;
            }
            let frame = if sent.frame { change.clone() } else { Some(whole.clone()) };
            let due = [(!sent.art).then(|| self.art.clone()), (!sent.status).then(|| status.clone()), frame];
            for packet in due.into_iter().flatten() {
                outbox.send(packet);
            }
            (sent.art, sent.status, sent.frame) = (true, true, true);
        }
    }
}
