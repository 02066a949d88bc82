//! One match and the people around it. A room has no socket and no clock: its time is how often
//! [`Room::tick`] was called, and nothing that a client does can make a tick wait.

mod feed;
mod member;
mod names;
mod outbox;
mod seats;
mod stage;

pub use feed::Look;
pub use member::Ticket;
pub use outbox::{Inbox, Packet};
pub use stage::TICK;

use super::limits;
use super::protocol::{Chat, Hello, Id, Person, Refusal, ToClient, ToServer, VERSION};
use crate::play::playtest::Playtest;
use crate::play::status::plain;
use feed::Feed;
use member::{Member, Sent, Time, seconds};
use stage::Stage;
use std::sync::Arc;
use tankyard_runtime::{Campaign, Input, Level, Replay};

pub struct Room {
    stage: Stage,
    feed: Feed,
    members: Vec<Member>,
    now: Time,
    last_id: Id,
    connections: u64,
}

impl Room {
    /// A room that plays `level` again and again, and can [`follow`](Self::follow) its designer.
    pub fn of_level(level: &Level, look: Look) -> Self {
        Self::new(Stage::of_level(level), look)
    }

    pub fn of_campaign(campaign: Campaign, look: Look) -> Self {
        Self::new(Stage::of_campaign(campaign), look)
    }

    fn new(stage: Stage, look: Look) -> Self {
        Self { stage, feed: Feed::new(look), members: Vec::new(), now: 0, last_id: 0, connections: 0 }
    }

    pub fn playtest(&self) -> &Playtest {
        &self.stage.playtest
    }

    pub fn people(&self) -> Vec<Person> {
        self.members.iter().filter(|member| member.is_here()).map(Member::person).collect()
    }

    /// Whether nobody is connected and nothing is kept for anyone, so that there is no need to tick.
    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    /// The present match so far, or the last one until the next has begun.
    pub fn replay(&self) -> Option<Arc<Replay>> {
        self.stage.replay().map(Arc::new).or_else(|| self.previous_replay())
    }

    pub fn previous_replay(&self) -> Option<Arc<Replay>> {
        self.stage.previous.clone()
    }

    /// Switches to the designer's `level`. Paint shows at once; other changes start a new match.
    pub fn follow(&mut self, level: &Level) {
        if self.stage.follow(level) {
            for index in 0..self.members.len() {
                let held = std::mem::take(&mut self.members[index].held);
                self.hold(index, held);
            }
        }
    }

    pub fn restart(&mut self) {
        self.stage.start_over(Playtest::restart);
    }

    pub fn set_look(&mut self, look: Look) {
        self.feed.art = look.0;
        for member in &mut self.members {
            member.sent.art = false;
        }
    }

    /// Lets a client in, as the person that its token names or else as a new one.
    pub fn join(&mut self, hello: &Hello) -> Result<(Ticket, Inbox), Refusal> {
        if hello.version != VERSION {
            return Err(Refusal::Version);
        }
        let known = self.members.iter().position(|member| Some(&member.token) == hello.token.as_ref());
        let index = known.map_or_else(|| self.add(false), Ok)?;
        let joined = self.connect(index);
        let member = &mut self.members[index];
        member.rename(&hello.name);
        member.wants_seat = member.wants_seat.or((known.is_none() && !hello.watch).then_some(self.now));
        member.send(ToClient::Welcome { version: VERSION, id: member.ticket.id, token: member.token.clone() });
        Ok(joined)
    }

    /// Lets in someone who gets chat and nothing else.
    pub fn join_chat(&mut self) -> Result<(Ticket, Inbox), Refusal> {
        self.add(true).map(|index| self.connect(index))
    }

    fn add(&mut self, chat_only: bool) -> Result<usize, Refusal> {
        if self.members.len() >= limits::PEOPLE_IN_A_ROOM {
            // Make room by forgetting a disconnected watcher, who loses nothing but an id.
            let gone = self.members.iter().position(|member| !member.is_here() && member.seat.is_none());
            self.members.remove(gone.ok_or(Refusal::RoomFull)?);
        }
        self.last_id += 1;
        self.members.push(Member::new(Ticket { id: self.last_id, connection: 0 }, chat_only));
        Ok(self.members.len() - 1)
    }

    fn connect(&mut self, index: usize) -> (Ticket, Inbox) {
        self.disconnect(index, Some(Refusal::Replaced));
        self.connections += 1;
        let (member, (outbox, inbox)) = (&mut self.members[index], outbox::open());
        (member.ticket.connection, member.outbox, member.sent) = (self.connections, Some(outbox), Sent::default());
        (member.ticket, inbox)
    }

    fn disconnect(&mut self, index: usize, refusal: Option<Refusal>) {
        self.hold(index, Input::IDLE);
        self.members[index].heard = self.now;
        if let Some((outbox, refusal)) = self.members[index].outbox.take().zip(refusal) {
            outbox.refuse(refusal);
        }
    }

    fn find(&self, ticket: Ticket) -> Option<usize> {
        self.members.iter().position(|member| member.ticket == ticket && member.is_here())
    }

    /// Notes that a connection has ended. Its keys are released, and its seat is kept for a while.
    pub fn drop_out(&mut self, ticket: Ticket) {
        if let Some(index) = self.find(ticket) {
            self.disconnect(index, None);
        }
    }

    /// Notes that a client has sent something, and gives whether the client is still in the room and within its rate.
    pub fn hear(&mut self, ticket: Ticket) -> bool {
        let Some(index) = self.find(ticket) else { return false };
        self.members[index].heard = self.now;
        let allowed = self.members[index].messages.take(limits::MESSAGES, self.now);
        if !allowed {
            self.disconnect(index, Some(Refusal::TooFast));
        }
        allowed
    }

    pub fn receive(&mut self, ticket: Ticket, message: ToServer) {
        let Some(index) = self.find(ticket).filter(|_| self.hear(ticket)) else { return };
        let member = &mut self.members[index];
        let announces = matches!(message, ToServer::Chat { .. } | ToServer::Name { .. } | ToServer::Seat { .. });
        if announces && !member.announcements.take(limits::ANNOUNCEMENTS, self.now) {
            let rate = limits::ANNOUNCEMENTS.each_second;
            return member.notify(format!("That was not sent: the limit is {rate} a second."));
        }
        match message {
            ToServer::Hello(_) => self.disconnect(index, Some(Refusal::Malformed)),
            ToServer::Keys { held } => self.hold(index, held),
            ToServer::Chat { to, text } => {
                if let Err(problem) = self.chat(index, to, plain(&text)) {
                    self.members[index].notify(problem);
                }
            }
            ToServer::Name { name } => member.rename(&name),
            ToServer::Seat { wanted: true } => member.wants_seat = member.wants_seat.or(Some(self.now)),
            ToServer::Seat { wanted: false } => {
                member.wants_seat = None;
                self.seat(index, None);
            }
            ToServer::Ping { stamp } => member.send(ToClient::Pong { stamp }),
            ToServer::Leave => {
                self.disconnect(index, None);
                self.members.remove(index);
            }
        }
    }

    fn chat(&mut self, index: usize, to: Option<Id>, text: String) -> Result<(), String> {
        if !(1..=limits::CHAT_CHARS).contains(&text.chars().count()) {
            return Err(format!("A chat message has 1 to {} characters.", limits::CHAT_CHARS));
        }
        let named = |id| {
            let member = self.members.iter().find(|member| member.ticket.id == id && member.is_here());
            member.map(|member| (id, member.name.clone())).ok_or(format!("Nobody here has the id {id}."))
        };
        let (from, name) = (self.members[index].ticket.id, self.members[index].name.clone());
        let packet = Packet::from(ToClient::Chat(Chat { from, name, to: to.map(named).transpose()?, text }));
        for member in &mut self.members {
            // At the chat port, the sender's own text is on the screen already.
            let echo = member.ticket.id == from && !member.chat_only;
            if echo || to.map_or(member.ticket.id != from, |to| member.ticket.id == to) {
                member.send(packet.clone());
            }
        }
        Ok(())
    }

    /// Plays one tick with the keys that have arrived, and queues its frame for everyone.
    pub fn tick(&mut self) {
        self.now += 1;
        self.check_connections();
        self.assign_seats();
        if self.has_players() {
            self.stage.tick();
        } else {
            // Applies the key releases of the last player to leave, without playing a tick.
            self.stage.playtest.advance(std::time::Duration::ZERO);
        }
        let status = self.status();
        self.feed.send(&self.stage.playtest, status, &mut self.members);
    }

    fn check_connections(&mut self) {
        let now = self.now;
        for index in 0..self.members.len() {
            let member = &mut self.members[index];
            let Some(outbox) = &mut member.outbox else { continue };
            let silence = if member.chat_only { 0 } else { now - member.heard };
            if outbox.overflowed || silence >= seconds(limits::SILENT_SECONDS_TO_DROP) {
                self.disconnect(index, Some(Refusal::Stalled));
                continue;
            }
            if silence > 0 && silence % seconds(1) == 0 {
                outbox.send(Packet::Probe);
            }
            if silence == seconds(limits::SILENT_SECONDS_TO_RELEASE_KEYS) {
                self.hold(index, Input::IDLE);
            }
        }
        let is_kept = |member: &Member| now - member.heard < seconds(limits::SECONDS_A_SEAT_IS_KEPT);
        self.members.retain(|member| member.is_here() || (!member.chat_only && is_kept(member)));
    }

    /// Disconnects everyone.
    pub fn close(&mut self) {
        for index in 0..self.members.len() {
            self.disconnect(index, Some(Refusal::Closed));
        }
    }
}
