//! Someone else's room, in the terminal.

use super::console::{Console, FRAME};
use super::keys::Keys;
use super::layout::{Content, Display, RoomContent};
use crate::play::net::protocol::{Hello, ToServer};
use crate::play::net::view::Connection;
use crate::play::net::{Client, Link, limits};
use crate::play::playtest::Bindings;
use crate::play::status::Banner;
use anyhow::{Result, bail};
use crossterm::event::{Event, KeyCode, KeyEventKind};
use std::time::Instant;
use tankyard_runtime::Scene;

/// The state of the connection, or why it has ended.
fn check(client: &Client) -> Result<Connection> {
    match &client.view().connection {
        Connection::Ended(why) => bail!("{why}"),
        other => Ok(other.clone()),
    }
}

/// Plays in the room of `link` until the player quits or the room ends.
pub fn join(link: Link, hello: Hello, bindings: Bindings) -> Result<()> {
    let mut client = Client::connect(link, hello, || {})?;
    while check(&client)? == Connection::Connecting {
        std::thread::sleep(FRAME);
    }
    let mut console = Console::open()?;
    let (mut keys, mut display) = (Keys::new(bindings, console.keyboard), Display::new());
    let (started, mut scene) = (Instant::now(), Scene::default());
    let mut typing = None::<String>;
    let reconnecting =
        Banner { title: "Connection lost".into(), text: "Trying again; your seat is kept".into(), tally: false };
    while let Some(events) = console.events() {
        check(&client)?;
        let now = started.elapsed();
        let mut changes = keys.expire(now);
        let wants_seat = client.view().wants_seat();
        let was_typing = typing.is_some();
        for event in events {
            if event == Event::FocusLost {
                changes.extend(keys.release_all());
            }
            let Event::Key(key) = event else { continue };
            if let Some(pressed) = typing.is_none().then(|| keys.handle(key, now)).flatten() {
                changes.extend(pressed);
                continue;
            }
            match (&mut typing, key.code) {
                _ if key.kind == KeyEventKind::Release => {}
                (Some(text), KeyCode::Char(letter)) if text.chars().count() < limits::CHAT_CHARS => text.push(letter),
                (Some(text), KeyCode::Backspace) => _ = text.pop(),
                _ if key.kind == KeyEventKind::Repeat => {}
                (Some(_), KeyCode::Enter) => client.say(None, &typing.take().unwrap_or_default()),
                (Some(_), KeyCode::Esc) => typing = None,
                (None, KeyCode::Enter) => {
                    changes.extend(keys.release_all());
                    typing = Some(String::new());
                }
                (None, KeyCode::Tab) => client.send(ToServer::Seat { wanted: !wants_seat }),
                (None, KeyCode::Esc | KeyCode::Char('q' | 'Q')) => return Ok(()),
                _ => {}
            }
        }
        if typing.is_some() != was_typing {
            console.set_typing(typing.is_some())?;
        }
        // There is one player here, so every seat's keys are theirs.
        for change in changes {
            client.press(change.button, change.down);
        }
        let own = keys.describe(0);
        let help: &[_] = match (&typing, wants_seat) {
            (Some(_), _) => &[("Enter", "send"), ("@ID text", "to one person"), ("Esc", "cancel")],
            (None, true) => &[(own.as_str(), "play"), ("Enter", "chat"), ("Tab", "just watch"), ("Q", "quit")],
            (None, false) => &[("Enter", "chat"), ("Tab", "take a seat"), ("Q", "quit")],
        };
        console.draw(|grid| {
            let view = client.view();
            view.scene(&mut scene);
            let is_lost = view.connection == Connection::Reconnecting;
            let content = Content {
                scene: &scene,
                art: view.art.as_ref(),
                focus: view.focus(),
                status: &view.status,
                banner: if is_lost { Some(&reconnecting) } else { view.status.banner.as_ref() },
                hud: &view.frame.hud,
                help,
                room: RoomContent {
                    own_id: view.id,
                    chat: view.log.iter().collect(),
                    typing: typing.as_deref(),
                    connection: view.ping.map(|_| view.connection_text()),
                },
            };
            display.draw(grid, &content);
        })?;
    }
    Ok(())
}
