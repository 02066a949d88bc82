//! A server and its clients, in this process and over loopback.

use crate::inputs::Inputs;
use crate::rows::*;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use tankyard::graphics::art::Art;
use tankyard::play::net::protocol::Hello;
use tankyard::play::net::room::Look;
use tankyard::play::net::server::Config;
use tankyard::play::net::view::View;
use tankyard::play::net::{Client, Link, Room, Server};
use tankyard_runtime::{Input, Level, Mode, Overrides, Point, Tile};

struct Guest {
    client: Client,
    news: Receiver<()>,
}

impl Guest {
    /// Returns once it has the art and a frame.
    fn join(link: &Link) -> Self {
        let (wake, news) = mpsc::channel();
        let client = Client::connect(link.clone(), Hello::new(""), move || _ = wake.send(())).unwrap();
        let guest = Self { client, news };
        guest.until(|view| view.art.is_some() && !view.frame.cells.is_empty());
        guest
    }

    fn until(&self, done: impl Fn(&View) -> bool) {
        let give_up = std::time::Instant::now() + Duration::from_secs(20);
        while !done(&self.client.view()) {
            self.news.recv_timeout(give_up.saturating_duration_since(std::time::Instant::now())).expect("it arrives");
        }
    }

    /// From a key, pressed at any moment between two ticks, to the frame in which the tank has moved.
    fn key_to_frame(&mut self) -> f64 {
        self.until(|view| view.focus().is_some() && view.status.banner.is_none());
        let mut presses = (0..).zip([Input::UP, Input::DOWN].into_iter().cycle());
        median(|| {
            let (count, key) = presses.next().unwrap();
            std::thread::sleep(Duration::from_micros(40_000 + count * 6_180 % 16_667));
            let before = self.client.view().focus();
            let time = timed(|| (self.client.hold(key), self.until(|view| view.focus() != before)));
            self.client.hold(Input::IDLE);
            time
        })
    }
}

pub fn time(table: &Table, inputs: &Inputs) {
    let level = |side| Level::new("", inputs.arena(side, Mode::Defend), &Overrides::default());
    let (start, look) = (|| Server::start(Config { port: 0, ..Config::default() }).unwrap(), Look::of(&Art::builtin()));
    let open = |server: &Server, side| server.open(Room::of_level(&level(side), look.clone()), None).unwrap();

    table.row("Join, to the first frame", MAP, |side| {
        median(|| {
            let server = start();
            let (room, mut guest) = (open(&server, side), None);
            timed(|| guest = Some(Guest::join(&room.link)))
        })
    });
    table.row("A key, to its frame", MAP, |side| {
        let server = start();
        Guest::join(&open(&server, side).link).key_to_frame()
    });
    table.row("A key, with four people in each room", ROOMS, |rooms| {
        let server = start();
        let links: Vec<_> = (0..rooms).map(|_| open(&server, 16).link.clone()).collect();
        let mut guests: Vec<_> = links.iter().flat_map(|link| [link; 4]).map(Guest::join).collect();
        // The third and fourth tanks start round the first, so the second is the one that can move.
        guests[4 * (rooms - 1) + 1].key_to_frame()
    });
    table.row("A painted tile, to its frame", MAP, |side| {
        let (server, mut level) = (start(), level(side));
        let room = open(&server, side);
        let (guest, mut tiles) = (Guest::join(&room.link), [Tile::Ice, Tile::Forest].into_iter().cycle());
        median(|| {
            let tile = tiles.next().unwrap();
            level.map.terrain.set(Point::new(2, 0), tile);
            timed(|| {
                room.lock().follow(&level);
                guest.until(|view| view.frame.cells[2] >> 4 == tile as u16);
            })
        })
    });
    table.row("A chat line, to everyone", PEOPLE, |people| {
        median(|| {
            let server = start();
            let link = open(&server, 16).link.clone();
            let guests: Vec<_> = (0..people).map(|_| Guest::join(&link)).collect();
            timed(|| {
                guests[0].client.say(None, "hello");
                guests.iter().for_each(|guest| guest.until(|view| view.log.iter().any(|line| line.text == "hello")));
            })
        })
    });
}
