//! Someone else's room, in the terminal.

use super::console::{Console, FRAME};
use super::keys::Keys;
use super::layout::{Display, Extras};
use crate::play::net::protocol::{Hello, ToServer};
use crate::play::net::view::Connection;
use crate::play::net::{Client, Link, limits};
use crate::play::playtest::Bindings;
use anyhow::{Result, bail};
use ratatui::crossterm::event::{Event, KeyCode, KeyEventKind};
use std::time::Instant;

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
    let (mut keys, mut display) = (Keys::new(bindings, console.reports_releases), Display::new(console.true_colour));
    let (started, mut extras) = (Instant::now(), Extras::default());
    while let Some(events) = console.events() {
        check(&client)?;
        let now = started.elapsed();
        let mut changes = keys.expire(now);
        let wants_seat = client.view().wants_seat();
        for event in events {
            if event == Event::FocusLost {
                changes.extend(keys.release_all());
            }
            let Event::Key(key) = event else { continue };
            if let Some(pressed) = extras.typing.is_none().then(|| keys.handle(key, now)).flatten() {
                changes.extend(pressed);
                continue;
            }
            match (&mut extras.typing, key.code) {
                _ if key.kind == KeyEventKind::Release => {}
                (Some(text), KeyCode::Char(letter)) if text.chars().count() < limits::CHAT_CHARS => text.push(letter),
                (Some(text), KeyCode::Backspace) => _ = text.pop(),
                (Some(_), KeyCode::Enter) => client.say(None, &extras.typing.take().unwrap_or_default()),
                (Some(_), KeyCode::Esc) => extras.typing = None,
                (None, KeyCode::Enter) => {
                    changes.extend(keys.release_all());
                    extras.typing = Some(String::new());
                }
                (None, KeyCode::Tab) => client.send(ToServer::Seat { wanted: !wants_seat }),
                (None, KeyCode::Esc | KeyCode::Char('q' | 'Q')) => return Ok(()),
                _ => {}
            }
        }
        // There is one player here, so every seat's keys are theirs.
        changes.into_iter().for_each(|(_, button, down)| client.press(button, down));
        let own = keys.describe(0);
        let help: &[_] = match (&extras.typing, wants_seat) {
            (Some(_), _) => &[("Enter", "send"), ("@ID text", "to one person"), ("Esc", "cancel")],
            (None, true) => &[(own.as_str(), "play"), ("Enter", "chat"), ("Tab", "just watch"), ("Q", "quit")],
            (None, false) => &[("Enter", "chat"), ("Tab", "take a seat"), ("Q", "quit")],
        };
        extras.help = help.iter().map(|&(key, does)| (key.to_owned(), does)).collect();
        console.terminal.draw(|frame| {
            let view = client.view();
            view.scene(display.scene());
            display.draw(frame, &view, &extras);
        })?;
    }
    Ok(())
}
