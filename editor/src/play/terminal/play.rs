//! A match on this computer, with every player on one keyboard.

use super::console::Console;
use super::keys::Keys;
use super::layout::{Display, Extras};
use crate::graphics::art::Art;
use crate::play::net::protocol::{Banner, Holder, SEAT_COLOURS, Seat, Status};
use crate::play::net::room::{banner, titles};
use crate::play::net::view::View;
use crate::play::playtest::{Bindings, Playtest, Screen};
use anyhow::Result;
use ratatui::crossterm::event::{Event, KeyCode, KeyEventKind};
use std::sync::Arc;
use std::time::{Duration, Instant};
use tankyard_runtime::MAX_SEATS;

/// Plays `playtest` until the player quits.
pub fn play(mut playtest: Playtest, art: Arc<Art>, bindings: Bindings) -> Result<()> {
    let mut console = Console::open()?;
    let (mut keys, mut display) = (Keys::new(bindings, console.reports_releases), Display::new(console.true_colour));
    let mut view = View::default();
    view.art = Some(art);
    let help = [("Enter", "pause, or go on"), ("R", "restart"), ("Q", "quit")];
    let extras = Extras { help: help.map(|(key, does)| (key.to_owned(), does)).into(), typing: None };
    let (started, mut before) = (Instant::now(), Duration::ZERO);
    while let Some(events) = console.events() {
        let now = started.elapsed();
        let mut changes = keys.expire(now);
        for event in events {
            if event == Event::FocusLost {
                changes.extend(keys.release_all());
                playtest.lose_focus();
            }
            let Event::Key(key) = event else { continue };
            match (keys.handle(key, now), key.code) {
                (Some(pressed), _) => changes.extend(pressed),
                _ if key.kind != KeyEventKind::Press => {}
                (_, KeyCode::Esc | KeyCode::Char('q' | 'Q')) => return Ok(()),
                (_, KeyCode::Char('r' | 'R')) => playtest.restart(),
                (_, KeyCode::Enter | KeyCode::Char('p' | 'P')) => {
                    if playtest.screen() == Screen::Playing && !playtest.is_paused() {
                        playtest.set_paused(true);
                    } else {
                        playtest.proceed();
                    }
                }
                _ => {}
            }
        }
        changes.into_iter().for_each(|(seat, button, down)| playtest.press(seat, button, down));
        playtest.advance(now - std::mem::replace(&mut before, now));
        playtest.scene(display.scene());
        view.frame.capture(playtest.game().tick(), display.scene());
        view.status = status(&playtest, &keys);
        console.terminal.draw(|frame| display.draw(frame, &view, &extras))?;
    }
    Ok(())
}

fn status(playtest: &Playtest, keys: &Keys) -> Status {
    let (game, name) = (playtest.game(), |seat: usize| format!("Player {}", seat + 1));
    let seat = |seat: usize| {
        let (holder, label) = match game.standing(seat) {
            Some(_) if playtest.is_watching() => (Holder::Player, name(seat)),
            Some(_) if playtest.bot(seat).is_some() && playtest.takes_keys(seat) => {
                (Holder::Bot, format!("Bot, or {}", keys.describe(seat)))
            }
            Some(_) if playtest.bot(seat).is_some() => (Holder::Bot, format!("Bot {}", seat + 1)),
            Some(_) => (Holder::Player, format!("{}: {}", name(seat), keys.describe(seat))),
            None => (Holder::Open, format!("Press {} to join", keys.bindings.keys(seat)[4])),
        };
        Seat { holder, label, colour: SEAT_COLOURS[seat] }
    };
    let playing = (0..MAX_SEATS).rfind(|&seat| game.standing(seat).is_some()).map_or(0, |last| last + 1);
    let seats = (playing + usize::from(!game.mode().is_contest() && !playtest.is_watching())).min(MAX_SEATS);
    let text = || "Press Enter to go on".to_owned();
    let banner = match banner(playtest, name) {
        Some(banner) if banner.tally => Some(Banner { text: text(), ..banner }),
        _ if playtest.is_paused() => Some(Banner { title: "Paused".into(), text: text(), tally: false }),
        other => other,
    };
    let (title, subtitle) = titles(playtest);
    Status {
        title,
        subtitle,
        controls: game.mode().info().controls.into(),
        banner,
        seats: (0..seats).map(seat).collect(),
        ..Status::default()
    }
}
