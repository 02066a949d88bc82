//! A room's time is the number of ticks, so nothing here sleeps.

use super::{level, look, room};
use crate::common::repo;
use tankyard::files::source::Source;
use tankyard::graphics::art::Art;
use tankyard::play::net::protocol::{Hello, Holder, Refusal, Sheet, ToClient, ToServer};
use tankyard::play::net::room::{Inbox, Packet, Ticket};
use tankyard::play::net::view::View;
use tankyard::play::net::{Room, limits};
use tankyard_runtime::{Campaign, Input, Point, Scene, Sprite, Tile};

struct Guest {
    ticket: Ticket,
    inbox: Inbox,
    view: View,
    frames: Vec<Vec<u8>>,
}

impl Guest {
    fn join(room: &mut Room, name: &str) -> Self {
        Self::with(room, &Hello::new(name))
    }

    fn with(room: &mut Room, hello: &Hello) -> Self {
        let (ticket, inbox) = room.join(hello).unwrap();
        Self { ticket, inbox, view: View::default(), frames: Vec::new() }
    }

    fn read(&mut self, room: &mut Room) {
        while let Ok(packet) = self.inbox.packets.try_recv() {
            match packet {
                Packet::Message(message) if matches!(*message, ToClient::Art(_)) => {}
                Packet::Message(message) => self.view.receive((*message).clone()).unwrap(),
                Packet::Frame(bytes) => {
                    self.view.frame.apply(&bytes).unwrap();
                    self.frames.push(bytes.into());
                }
                Packet::Probe => _ = room.hear(self.ticket),
            }
        }
    }

    fn hold(&self, room: &mut Room, held: Input) {
        room.receive(self.ticket, ToServer::Keys { held });
    }

    fn say(&self, room: &mut Room, to: Option<u32>, text: &str) {
        room.receive(self.ticket, ToServer::Chat { to, text: text.into() });
    }

    fn log(&self) -> Vec<String> {
        self.view.log.iter().map(|line| format!("{}: {}", line.speaker, line.text)).collect()
    }

    #[track_caller]
    fn assert_agrees(&self, room: &Room) {
        let (mut real, mut seen) = (Scene::default(), Scene::default());
        room.playtest().scene(&mut real);
        self.view.frame.show(&Sprite::ALL.iter().copied().map(Some).collect::<Vec<_>>(), &mut seen);
        for stat in real.hud.drain(..).filter(|stat| !stat.counter.is_tally()) {
            let shows =
                self.view.stats(stat.seat).any(|own| own.label == stat.counter.label() && own.value == stat.value);
            assert_eq!(shows, stat.seat.is_none_or(|seat| holders(room)[seat] != Holder::Open));
        }
        assert_eq!((self.view.frame.tick, seen), (room.playtest().game().tick(), real));
    }
}

/// Lets `ticks` pass, with `readers` reading after each.
fn run(room: &mut Room, ticks: u32, readers: &mut [&mut Guest]) {
    for _ in 0..ticks {
        room.tick();
        for guest in readers.iter_mut() {
            guest.read(room);
        }
    }
}

/// What each tick so far took as the input of `seat`.
fn inputs(room: &Room, seat: usize) -> Vec<Input> {
    let replay = room.replay().unwrap();
    (0..replay.ticks()).map(|tick| replay.inputs(tick).unwrap()[seat]).collect()
}

fn holders(room: &Room) -> Vec<Holder> {
    room.status().seats.iter().map(|seat| seat.holder).collect()
}

#[test]
fn late_input_goes_to_the_next_tick_and_missing_input_repeats() {
    let room = &mut room("Defend");
    let mut ann = Guest::join(room, "Ace");
    run(room, 2, &mut [&mut ann]);
    ann.hold(room, Input::UP);
    run(room, 3, &mut [&mut ann]);
    ann.hold(room, Input::FIRE);
    ann.hold(room, Input::IDLE);
    run(room, 2, &mut [&mut ann]);
    assert_eq!(inputs(room, 0), [Input::IDLE, Input::IDLE, Input::UP, Input::UP, Input::UP, Input::FIRE, Input::IDLE]);
    ann.assert_agrees(room);
}

#[test]
fn a_flood_is_one_input_a_tick_and_then_a_refusal() {
    let room = &mut room("Defend");
    let mut ann = Guest::join(room, "Ace");
    run(room, 1, &mut [&mut ann]);
    for count in 0..100 {
        ann.hold(room, if count % 2 == 0 { Input(u16::MAX) } else { Input::LEFT });
    }
    run(room, 2, &mut [&mut ann]);
    assert_eq!((inputs(room, 0).len(), inputs(room, 0)[2]), (3, Input::LEFT));
    assert!(ann.inbox.refusal.try_recv().is_err());
    for _ in 0..limits::MESSAGES.burst {
        ann.hold(room, Input::UP);
    }
    assert_eq!(ann.inbox.refusal.try_recv(), Ok(Refusal::TooFast));
}

#[test]
fn a_client_that_stops_reading_slows_nobody_holds_little_and_catches_up() {
    let room = &mut room("Versus");
    let (mut ann, mut bo) = (Guest::join(room, "Ace"), Guest::join(room, "P2"));
    for _ in 0..300 {
        run(room, 1, &mut [&mut ann]);
        room.hear(bo.ticket);
    }
    assert_eq!(ann.frames.len(), 300);
    assert_eq!(bo.inbox.packets.len(), limits::QUEUED_FRAMES);
    run(room, 2, &mut [&mut ann, &mut bo]);
    bo.assert_agrees(room);

    for _ in 0..=limits::QUEUED_MESSAGES {
        room.receive(bo.ticket, ToServer::Ping { stamp: 0 });
    }
    room.tick();
    assert_eq!((bo.inbox.packets.len(), bo.inbox.refusal.try_recv()), (limits::QUEUED_MESSAGES, Ok(Refusal::Stalled)));
}

#[test]
fn the_keys_of_whoever_leaves_or_falls_silent_are_released() {
    let room = &mut room("Defend");
    let [mut ann, bo, cy, mut di] = ["Ace", "P2", "P3", "Di"].map(|name| Guest::join(room, name));
    run(room, 2, &mut [&mut ann]);
    for guest in [&ann, &bo, &cy, &di] {
        guest.hold(room, Input::DOWN);
    }
    run(room, 1, &mut [&mut ann]);
    let last = |room: &Room| [0, 1, 2, 3].map(|seat| inputs(room, seat).pop() == Some(Input::DOWN));
    assert_eq!(last(room), [true; 4]);
    room.drop_out(bo.ticket);
    room.receive(cy.ticket, ToServer::Leave);
    run(room, 1, &mut [&mut ann]);
    assert_eq!(last(room), [true, false, false, true]);
    run(room, limits::SILENT_SECONDS_TO_RELEASE_KEYS * 60, &mut [&mut ann]);
    assert_eq!(last(room), [true, false, false, false]);
    run(room, limits::SILENT_SECONDS_TO_DROP * 60, &mut [&mut ann]);
    assert_eq!(di.inbox.refusal.try_recv(), Ok(Refusal::Stalled));
}

#[test]
fn a_dropped_players_seat_is_kept_and_then_goes_to_a_watcher() {
    let room = &mut room("Defend");
    let [mut ann, mut bo, mut cy, mut di, mut ed] = ["Ace", "P2", "P3", "Di", "Ed"].map(|name| Guest::join(room, name));
    run(room, 1, &mut [&mut bo, &mut ed]);
    assert_eq!((bo.view.seat(), ed.view.seat()), (Some(1), None));
    room.drop_out(bo.ticket);
    run(room, 60, &mut [&mut ed]);
    assert_eq!((holders(room)[1], ed.view.seat()), (Holder::Away, None));

    let mut back = Guest::with(room, &Hello { token: bo.view.token.clone(), ..Hello::new("") });
    // The old connection ending late must not end the new one.
    room.drop_out(bo.ticket);
    run(room, 1, &mut [&mut back]);
    assert_eq!((back.view.id, back.view.seat(), &*room.status().seats[1].label), (bo.view.id, Some(1), "P2"));
    back.assert_agrees(room);

    room.drop_out(back.ticket);
    run(room, limits::SECONDS_A_SEAT_IS_KEPT * 60 + 1, &mut [&mut ann, &mut cy, &mut di, &mut ed]);
    assert_eq!(ed.view.seat(), Some(1));
}

#[test]
fn a_room_that_everyone_dropped_out_of_ticks_until_their_seats_are_free() {
    let room = &mut room("Defend");
    let mut ann = Guest::join(room, "Ace");
    run(room, 1, &mut [&mut ann]);
    room.drop_out(ann.ticket);
    let ticks = (0..10_000).take_while(|_| !room.is_empty() && (room.tick(), true).1).count();
    assert_eq!((ticks as u32, holders(room)), (limits::SECONDS_A_SEAT_IS_KEPT * 60, vec![Holder::Open; 4]));
}

#[test]
fn a_seat_shows_its_counters_only_while_it_is_held() {
    let room = &mut room("Defend");
    let mut ann = Guest::join(room, "Ace");
    run(room, 2, &mut [&mut ann]);
    assert_eq!(ann.view.stats(Some(0)).next().map(|stat| (&*stat.label, stat.value)), Some(("Lives", 3)));
    room.receive(ann.ticket, ToServer::Seat { wanted: false });
    run(room, 2, &mut [&mut ann]);
    assert_eq!(ann.view.stats(Some(0)).count(), 0);
}

#[test]
fn only_ships_take_two_directions_at_once() {
    let diagonals = ["Defend", "Versus", "Cycles", "Snake", "Space"].map(|mode| room(mode).status().diagonals);
    assert_eq!(diagonals, [false, false, false, false, true]);
}

#[test]
fn bots_hold_a_contests_empty_seats_and_its_matches_follow_one_another() {
    let room = &mut room("Versus");
    let mut ann = Guest::join(room, "Ace");
    run(room, 120, &mut [&mut ann]);
    assert_eq!(holders(room), [Holder::Player, Holder::Bot, Holder::Bot, Holder::Bot]);
    assert!(inputs(room, 1).iter().any(|&input| input != Input::IDLE));
    let mut bo = Guest::join(room, "P2");
    run(room, 1, &mut [&mut ann, &mut bo]);
    assert_eq!((holders(room)[1], inputs(room, 1).pop()), (Holder::Player, Some(Input::IDLE)));

    room.receive(bo.ticket, ToServer::Leave);
    let mut had_tally = false;
    for _ in 0..60_000 {
        run(room, 1, &mut [&mut ann]);
        had_tally |= ann.view.status.banner.as_ref().is_some_and(|banner| banner.tally);
        if room.previous_replay().is_some() {
            break;
        }
    }
    assert!(had_tally && room.previous_replay().unwrap().verify().unwrap().is_over());
    ann.assert_agrees(room);
}

#[test]
fn everyone_gets_the_same_frames_and_a_late_joiner_agrees() {
    let levels = Source::open(&repo("maps/campaign"), &Default::default()).unwrap().levels;
    let room = &mut Room::of_campaign(Campaign::new(levels, 0, 1, 0).unwrap(), look());
    let (mut ann, mut bo) = (Guest::join(room, "Ace"), Guest::join(room, "P2"));
    for step in 0..600 {
        ann.hold(room, Input(1 << (step / 40 % 2)) | Input::FIRE);
        run(room, 1, &mut [&mut ann, &mut bo]);
        ann.assert_agrees(room);
    }
    assert_eq!(ann.frames, bo.frames);
    assert!(ann.frames[1..].iter().map(Vec::len).sum::<usize>() < 60 * ann.frames.len());
    let mut late = Guest::join(room, "P3");
    run(room, 5, &mut [&mut ann, &mut late]);
    late.assert_agrees(room);
    assert_eq!(room.replay().unwrap().verify().unwrap().hash(), room.playtest().game().hash());
}

#[test]
fn paint_shows_in_the_running_match_and_a_moved_spawn_starts_a_new_one() {
    let (room, mut level) = (&mut room("Defend"), level("Defend"));
    let mut ann = Guest::join(room, "Ace");
    run(room, 10, &mut [&mut ann]);
    level.map.terrain.set(Point::new(3, 3), Tile::Steel);
    room.follow(&level);
    run(room, 1, &mut [&mut ann]);
    assert_eq!((ann.view.frame.tick, ann.view.frame.cells[3 * 16 + 3] >> 4), (11, Tile::Steel as u16));
    assert_eq!(room.replay().unwrap().verify().unwrap().hash(), room.playtest().game().hash());

    ann.hold(room, Input::UP);
    level.map.spawns[0].at.y = 8;
    room.follow(&level);
    run(room, 125, &mut [&mut ann]);
    assert_eq!((room.previous_replay().unwrap().ticks(), inputs(room, 0)), (11, vec![Input::UP; 5]));
    ann.assert_agrees(room);
}

#[test]
fn chat_goes_to_the_room_or_to_one_person_as_plain_text() {
    let room = &mut room("Defend");
    let [mut ann, mut bo, mut cy] = ["A\x1bce", "P2", " "].map(|name| Guest::join(room, name));
    ann.say(room, None, "hi\r\nall\u{202e}");
    cy.say(room, Some(2), "psst");
    cy.say(room, Some(9), "lost");
    run(room, 1, &mut [&mut ann, &mut bo, &mut cy]);
    assert_eq!(ann.log(), ["Ace: hi  all"]);
    let made_up = bo.log()[1].replace(" to you: psst", "");
    assert!(made_up.len() == 6 && made_up.chars().all(char::is_alphabetic), "{made_up}");
    assert_eq!(bo.log(), ["Ace: hi  all", &format!("{made_up} to you: psst")]);
    assert_eq!(cy.log()[1..], [&format!("{made_up} to P2: psst"), ": Nobody here has the id 9."]);

    for _ in 0..30 {
        bo.say(room, None, "again");
    }
    run(room, 1, &mut [&mut ann, &mut bo]);
    assert_eq!(ann.log().len(), 1 + limits::ANNOUNCEMENTS.burst as usize);
    assert!(bo.log().pop().unwrap().contains("the limit is 2 a second"));
}

#[test]
fn a_full_room_and_another_version_are_refused() {
    let room = &mut room("Defend");
    assert_eq!(room.join(&Hello { version: 2, ..Hello::new("") }).err(), Some(Refusal::Version));
    let guests: Vec<_> = (0..limits::PEOPLE_IN_A_ROOM).map(|_| Guest::join(room, "")).collect();
    assert_eq!(room.join_chat().err(), Some(Refusal::RoomFull));
    room.drop_out(guests[9].ticket);
    assert!(room.join_chat().is_ok());
}

#[test]
fn the_art_arrives_as_it_left() {
    let (art, sprites) = Sheet::of(&Art::builtin()).to_art().unwrap();
    assert_eq!(sprites.into_iter().flatten().collect::<Vec<_>>(), Sprite::ALL);
    assert!(Sprite::ALL.iter().all(|&sprite| !art.is_skinned(sprite)));
}
