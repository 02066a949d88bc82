//! Both ends of the protocol, with no socket between them.

use std::sync::LazyLock;
use tankyard::graphics::art::Art;
use tankyard::play::net::Room;
use tankyard::play::net::frame::Frame;
use tankyard::play::net::protocol::{Hello, ToClient, ToServer};
use tankyard::play::net::room::{Inbox, Look, Packet, Ticket};
use tankyard::play::net::server::answer_chat;
use tankyard::play::net::view::View;
use tankyard_runtime::{Level, Map, Scene};

/// Each part of `data` is what a server says: JSON, or else a frame.
pub fn client(data: &[u8]) {
    let (mut view, mut scene) = (View::default(), Scene::default());
    for part in crate::parts(data) {
        let understood = match serde_json::from_slice(part) {
            Ok(message) => view.receive(message).is_ok(),
            Err(_) => view.frame.apply(part).is_ok(),
        };
        if !understood {
            break;
        }
    }
    view.scene(&mut scene).inspect(|art| crate::paint(&scene, art));
    view.status.people.iter().for_each(|person| drop(person.role()));
    let _ = (view.focus(), view.stats(view.seat()).count(), view.colour(view.seat()));
    let mut again = Frame::default();
    again.apply(&view.frame.encode(None)).unwrap();
    assert_eq!(again, view.frame);
}

struct Guest {
    ticket: Ticket,
    inbox: Inbox,
    view: View,
}

impl Guest {
    fn new((ticket, inbox): (Ticket, Inbox)) -> Self {
        Self { ticket, inbox, view: View::default() }
    }

    /// Whatever the others send, the room's answers must be understood.
    fn read(&mut self) {
        while let Ok(packet) = self.inbox.packets.try_recv() {
            match packet {
                Packet::Message(message) if matches!(*message, ToClient::Art(_)) => {}
                Packet::Message(message) => {
                    self.view
                        .receive(serde_json::from_str(&serde_json::to_string(&*message).unwrap()).unwrap())
                        .unwrap();
                }
                Packet::Frame(frame) => self.view.frame.apply(&frame).unwrap(),
                Packet::Probe => {}
            }
        }
    }
}

/// Each line of `text` is a byte that picks a guest, and what they say: JSON, a line of the chat
/// port, or nothing for a dropped connection. A tick passes after each line.
pub fn server(text: &str) {
    static LOOK: LazyLock<Look> = LazyLock::new(|| Look::of(&Art::builtin()));
    static LEVELS: LazyLock<[Level; 2]> = LazyLock::new(|| {
        let spawns = "[(kind: Player, at: (0, 3)), (kind: Player, at: (0, 0))]";
        let map = |mode| format!("Map(format: 1, mode: {mode}, tiles: {:?}, spawns: {spawns})", ["..#."; 4]);
        ["Defend", "Versus"].map(|mode| Level::new("a.ron", Map::from_ron(&map(mode)).unwrap(), &Default::default()))
    });
    let mut room = Room::of_level(&LEVELS[text.len() % 2], LOOK.clone());
    let mut guests = vec![Guest::new(room.join(&Hello::new("first")).unwrap()), Guest::new(room.join_chat().unwrap())];
    for (who, line) in text.lines().filter_map(|line| line.split_at_checked(1)) {
        let guest = &guests[usize::from(who.as_bytes()[0].wrapping_sub(b'0')) % guests.len()];
        match serde_json::from_str(line) {
            Ok(ToServer::Hello(mut hello)) => {
                // Tokens are random, so an empty one stands for the guest's own.
                hello.token =
                    hello.token.and_then(|token| if token.is_empty() { guest.view.token.clone() } else { Some(token) });
                guests.extend(room.join(&hello).map(Guest::new));
            }
            Ok(message) => room.receive(guest.ticket, message),
            Err(_) if line.is_empty() => room.drop_out(guest.ticket),
            Err(_) => drop(answer_chat(&mut room, guest.ticket, line)),
        }
        room.tick();
        guests.iter_mut().for_each(Guest::read);
    }
}
