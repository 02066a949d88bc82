//! One person in a room, and what they have been sent.

use super::outbox::{Outbox, Packet};
use crate::play::net::limits::{self, Rate};
use crate::play::net::protocol::{Id, Person, ToClient};
use crate::play::status::plain;
use tankyard_runtime::{Input, TICKS_PER_SECOND};

/// The room's time, in ticks.
pub(super) type Time = u64;

pub(super) const fn seconds(count: u32) -> Time {
    count as Time * TICKS_PER_SECOND as Time
}

/// Refuses what happens more often than a [`Rate`] allows.
#[derive(Default)]
pub(super) struct RateLimiter {
    /// The time at which the whole burst is available again, in ticks times the rate.
    refilled_at: u64,
}

impl RateLimiter {
    pub fn take(&mut self, rate: Rate, now: Time) -> bool {
        let now = now * u64::from(rate.each_second);
        let refilled_at = self.refilled_at.max(now) + seconds(1);
        let allowed = refilled_at <= now + seconds(rate.burst);
        if allowed {
            self.refilled_at = refilled_at;
        }
        allowed
    }
}

/// Identifies one connection of one person. It stops being valid when they connect again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ticket {
    pub id: Id,
    pub(super) connection: u64,
}

pub(super) struct Member {
    pub ticket: Ticket,
    pub name: String,
    pub token: String,
    pub chat_only: bool,
    pub seat: Option<usize>,
    /// The time at which they asked for a seat, if they want one.
    pub wants_seat: Option<Time>,
    /// `None` while they are away.
    pub outbox: Option<Outbox>,
    pub heard: Time,
    pub held: Input,
    pub messages: RateLimiter,
    pub announcements: RateLimiter,
    pub sent: Sent,
}

/// Which of the room's latest state a client has been sent.
#[derive(Clone, Copy, Default)]
pub(super) struct Sent {
    pub art: bool,
    pub status: bool,
    pub frame: bool,
}

impl Member {
    pub fn new(ticket: Ticket, chat_only: bool) -> Self {
        Self {
            ticket,
            name: super::names::pronounceable(&crate::play::net::secret()),
            token: crate::play::net::secret(),
            chat_only,
            seat: None,
            wants_seat: None,
            outbox: None,
            heard: 0,
            held: Input::IDLE,
            messages: RateLimiter::default(),
            announcements: RateLimiter::default(),
            sent: Sent::default(),
        }
    }

    pub fn is_here(&self) -> bool {
        self.outbox.is_some()
    }

    /// Takes `name`, unless nothing is left of it as plain text.
    pub fn rename(&mut self, name: &str) {
        let name: String = plain(name).chars().take(limits::NAME_CHARS).collect();
        if !name.is_empty() {
            self.name = name;
        }
    }

    pub fn send(&mut self, packet: impl Into<Packet>) {
        if let Some(outbox) = &mut self.outbox {
            outbox.send(packet);
        }
    }

    pub fn notify(&mut self, text: String) {
        self.send(ToClient::Notice { text });
    }

    pub fn person(&self) -> Person {
        let queued = self.wants_seat.is_some() && self.seat.is_none();
        Person { id: self.ticket.id, name: self.name.clone(), seat: self.seat, queued, chat_only: self.chat_only }
    }
}
