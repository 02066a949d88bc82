//! A match on this computer, with every player on one keyboard.

use super::console::Console;
use super::keys::{Change, Keys};
use super::layout::{Content, Display, RoomContent};
use crate::graphics::art::Art;
use crate::play::playtest::{Bindings, Playtest, Screen};
use crate::play::status::{Banner, Holder, SEAT_COLOURS, Seat, Status, banner, read_hud, titles};
use anyhow::Result;
use crossterm::event::{Event, KeyCode, KeyEventKind};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};
use tankyard_runtime::{MAX_SEATS, Scene};

const HELP: [(&str, &str); 3] = [("Enter", "pause, or go on"), ("R", "restart"), ("Q", "quit")];

/// Plays `playtest` until the player quits.
pub fn play(playtest: Playtest, art: Arc<Art>, bindings: Bindings) -> Result<()> {
    let mut console = Console::open()?;
    let mut session = Session { playtest, keys: Keys::new(bindings, console.keyboard), asks_to_quit: false };
    let (mut display, mut scene, mut hud) = (Display::new(), Scene::default(), Vec::new());
    let (started, mut before) = (Instant::now(), Duration::ZERO);
    while let Some(events) = console.events() {
        let now = started.elapsed();
        let expired = session.keys.expire(now);
        session.press(expired);
        for event in events {
            if session.handle(event, now).is_break() {
                return Ok(());
            }
        }
        session.advance(now - std::mem::replace(&mut before, now));
        session.playtest.scene(&mut scene);
        read_hud(&scene, &mut hud);
        let status = session.status();
        let content = Content {
            scene: &scene,
            art: Some(&art),
            focus: (0..MAX_SEATS).find_map(|seat| scene.focus(seat)),
            status: &status,
            banner: status.banner.as_ref(),
            hud: &hud,
            help: &HELP,
            room: RoomContent::default(),
        };
        console.draw(|grid| display.draw(grid, &content))?;
    }
    Ok(())
}

struct Session {
    playtest: Playtest,
    keys: Keys,
    /// Whether the question about leaving the campaign is showing.
    asks_to_quit: bool,
}

impl Session {
    fn press(&mut self, changes: Vec<Change>) {
        for Change { seat, button, down } in changes {
            self.playtest.press(seat, button, down);
        }
    }

    fn release_keys(&mut self) {
        let releases = self.keys.release_all();
        self.press(releases);
    }

    fn advance(&mut self, elapsed: Duration) {
        self.playtest.advance(if self.asks_to_quit { Duration::ZERO } else { elapsed });
    }

    /// Breaks when the player quits.
    fn handle(&mut self, event: Event, now: Duration) -> ControlFlow<()> {
        if event == Event::FocusLost {
            self.release_keys();
            self.playtest.lose_focus();
        }
        let Event::Key(key) = event else { return ControlFlow::Continue(()) };
        if !self.asks_to_quit
            && let Some(changes) = self.keys.handle(key, now)
        {
            self.press(changes);
            return ControlFlow::Continue(());
        }
        match key.code {
            _ if key.kind != KeyEventKind::Press => {}
            KeyCode::Char('y' | 'Y') if self.asks_to_quit => return ControlFlow::Break(()),
            KeyCode::Char('n' | 'N') | KeyCode::Esc | KeyCode::Enter if self.asks_to_quit => self.asks_to_quit = false,
            _ if self.asks_to_quit => {}
            KeyCode::Esc | KeyCode::Char('q' | 'Q') if self.playtest.is_mid_campaign() => {
                self.release_keys();
                self.asks_to_quit = true;
            }
            KeyCode::Esc | KeyCode::Char('q' | 'Q') => return ControlFlow::Break(()),
            KeyCode::Char('r' | 'R') => self.playtest.restart(),
            KeyCode::Enter | KeyCode::Char('p' | 'P') => {
                if self.playtest.screen() == Screen::Playing && !self.playtest.is_paused() {
                    self.playtest.set_paused(true);
                } else {
                    self.playtest.proceed();
                }
            }
            _ => {}
        }
        ControlFlow::Continue(())
    }

    fn status(&self) -> Status {
        let mut status = status(&self.playtest, &self.keys);
        if self.asks_to_quit {
            let text = "Progress is lost. Y quits, N plays on.".into();
            status.banner = Some(Banner { title: "Leave the campaign?".into(), text, tally: false });
        }
        status
    }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::terminal::keys::Keyboard;
    use tankyard_runtime::{Campaign, Level, Map};

    fn session(levels: usize) -> Session {
        let text = format!("Map(format: 1, tiles: {:?}, spawns: [(kind: Player, at: (0, 0))])", ["...."; 4]);
        let level = Level::new("a.ron", Map::from_ron(&text).unwrap(), &Default::default());
        let mut playtest = Playtest::of_campaign(Campaign::new(vec![level; levels], 0, 1, 0).unwrap());
        playtest.proceed();
        Session { playtest, keys: Keys::new(Bindings::default(), Keyboard::PressesOnly), asks_to_quit: false }
    }

    fn quits(session: &mut Session, code: KeyCode) -> bool {
        session.handle(Event::Key(code.into()), Duration::ZERO).is_break()
    }

    #[test]
    fn leaving_a_campaign_takes_a_yes_and_the_match_waits_for_it() {
        let mut session = session(2);
        for code in [KeyCode::Esc, KeyCode::Esc, KeyCode::Char('y'), KeyCode::Char('q'), KeyCode::Char('q')] {
            assert!(!quits(&mut session, code), "{code}");
        }
        session.advance(Duration::from_millis(100));
        assert_eq!(session.playtest.game().tick(), 0);
        assert_eq!(session.status().banner.unwrap().title, "Leave the campaign?");
        assert!(quits(&mut session, KeyCode::Char('y')));
    }

    #[test]
    fn a_single_level_is_left_at_once() {
        assert!(quits(&mut session(1), KeyCode::Esc));
    }
}
