//! The whole screen: the map, and beside it the seats, the chat and the keys.

use super::field::{Field, colour};
use super::grid::Grid;
use super::text::{Line, Style, width_of};
use crate::base::os;
use crate::graphics::art::Art;
use crate::play::status::{Banner, ChatLine, Id, Stat, Status};
use crossterm::style::Color;
use std::sync::Arc;
use tankyard_runtime::{Point, Rect, Scene};

/// The least and the greatest width of the panel.
const PANEL: i32 = 32;
const WIDEST_PANEL: i32 = 48;
/// The panel is this tall beside a short map.
const PANEL_ROWS: i32 = 24;
const SMALLEST: Point = Point::new(PANEL + 16, 12);
const GOLD: [u8; 3] = [0xf5, 0xbd, 0x4f];

/// Everything that is on the screen.
pub struct Content<'a> {
    pub scene: &'a Scene,
    /// `None` while it is loading.
    pub art: Option<&'a Arc<Art>>,
    /// What the view follows where the map does not fit.
    pub focus: Option<Point>,
    pub status: &'a Status,
    /// The words in front of the map, which need not be those of the status.
    pub banner: Option<&'a Banner>,
    pub hud: &'a [Stat],
    /// Each key with what it does.
    pub help: &'a [(&'a str, &'a str)],
    pub room: RoomContent<'a>,
}

/// What only a hosted match shows.
#[derive(Default)]
pub struct RoomContent<'a> {
    pub own_id: Id,
    pub chat: Vec<&'a ChatLine>,
    /// The chat message being written.
    pub typing: Option<&'a str>,
    /// The state of the connection in a few words.
    pub connection: Option<String>,
}

pub struct Display {
    field: Field,
}

impl Display {
    pub fn new() -> Self {
        Self { field: Field::new(os::console::has_true_colour()) }
    }

    fn tint(&self, rgb: Option<[u8; 3]>) -> Color {
        rgb.map_or(Style::PLAIN.colour, |rgb| colour(rgb, self.field.true_colour))
    }

    pub fn draw(&mut self, grid: &mut Grid, content: &Content) {
        let all = grid.bounds();
        let is_small = all.w < SMALLEST.x || all.h < SMALLEST.y;
        let Some(art) = content.art.filter(|_| !is_small && !content.scene.bounds().is_empty()) else {
            let small = format!("Make the terminal at least {}x{}.", SMALLEST.x, SMALLEST.y);
            let text = if is_small { small } else { "Loading...".into() };
            return grid.write(all, &Line::new(text, Style::PLAIN).wrapped(all.w));
        };
        let (dots, width, height) = Field::fit(content.scene, Rect { w: all.w - PANEL, ..all });
        let both = centred(all, width + WIDEST_PANEL, height.max(PANEL_ROWS));
        let map = centred(Rect { w: width, ..both }, width, height);
        self.field.draw(content.scene, art, content.focus, dots, map, grid);
        self.panel(grid, content, Rect { x: map.right() + 1, w: both.w - width - 2, ..both });
        if let Some(banner) = content.banner {
            self.banner(grid, banner, Rect { x: map.x, w: map.w.max(40), ..both }.intersection(all));
        }
    }

    fn banner(&self, grid: &mut Grid, banner: &Banner, over: Rect) {
        let gold = Style::PLAIN.coloured(self.tint(Some(GOLD)));
        let texts = [Line::new(&banner.title, Style { bold: true, ..gold }), Line::new(&banner.text, Style::PLAIN)];
        let inner = (texts[0].width().max(texts[1].width()).min(76) + 2).min(over.w - 2);
        let lines: Vec<_> = texts.iter().flat_map(|text| text.wrapped(inner)).collect();
        let area = centred(over, inner + 2, lines.len() as i32 + 2);
        let row =
            |left, middle: &str, right| Line::new(format!("{left}{}{right}", middle.repeat(inner as usize)), gold);
        let mut frame = vec![row('│', " ", '│'); area.h as usize - 1];
        frame[0] = row('╭', "─", '╮');
        frame.push(row('╰', "─", '╯'));
        grid.write(area, &frame);
        for (line, y) in lines.into_iter().zip(area.y + 1..area.bottom() - 1) {
            grid.write(centred(Rect::new(area.x + 1, y, inner, 1), line.width(), 1), &[line]);
        }
    }

    fn standings(&self, content: &Content, width: i32) -> Vec<Line> {
        let status = content.status;
        let counters = |seat| {
            let mut lines = Vec::<Line>::new();
            for stat in status.shown(content.hud, seat) {
                let item =
                    Line::new(format!("{} ", stat.label), Style::MUTED).then(format!("{} ", stat.value), Style::PLAIN);
                match lines.last_mut().filter(|line| line.width() + item.width() <= width + 1) {
                    Some(line) => line.parts.extend(item.parts),
                    None => lines.push(item),
                }
            }
            lines
        };
        let title = Line::new(&status.title, Style::BOLD.coloured(self.tint(Some(GOLD))));
        let mut lines = vec![title, Line::new(&status.subtitle, Style::MUTED)];
        lines.extend(counters(None));
        lines.push(Line::default());
        let tag = |id| if id == content.room.own_id { " (you)".to_owned() } else { format!(" @{id}") };
        for (index, seat) in status.seats.iter().enumerate() {
            let holder = status.people.iter().find(|person| person.seat == Some(index));
            let label = Line::new(format!("■ {}", seat.label), Style::PLAIN.coloured(self.tint(Some(seat.colour))));
            lines.push(label.then(holder.map_or_default(|person| tag(person.id)), Style::MUTED));
            lines.extend(counters(Some(index)));
        }
        for person in status.people.iter().filter(|person| person.seat.is_none()) {
            let role = format!("{} {}", tag(person.id), person.role());
            lines.push(Line::new(&person.name, Style::PLAIN).then(role, Style::MUTED));
        }
        lines
    }

    fn chat(&self, content: &Content, width: i32) -> Vec<Line> {
        let mut lines = Vec::new();
        for said in &content.room.chat {
            let speaker = if said.speaker.is_empty() { String::new() } else { format!("{}: ", said.speaker) };
            let style = Style::BOLD.coloured(self.tint(content.status.colour(said.seat)));
            lines.extend(Line::new(speaker, style).then(&said.text, Style::PLAIN).wrapped(width));
        }
        lines
    }

    /// The message being typed, the keys, and the state of the connection.
    fn foot(&self, content: &Content, width: i32) -> Vec<Line> {
        let mut lines = Vec::new();
        if let Some(text) = content.room.typing {
            let mut tail = text.chars();
            while width_of(tail.as_str()) + 3 > width && tail.next().is_some() {}
            let prompt = Line::new("> ", Style::PLAIN.coloured(self.tint(Some(GOLD))));
            lines.push(prompt.then(tail.as_str(), Style::PLAIN).then("█", Style::PLAIN));
        }
        for sentence in content.status.controls.split_inclusive(". ") {
            lines.push(Line::new(sentence, Style::MUTED));
        }
        for &(keys, does) in content.help {
            lines.push(Line::new(keys, Style::BOLD).then(format!(" {does}"), Style::MUTED));
        }
        lines.extend(content.room.connection.as_ref().map(|text| Line::new(text, Style::MUTED)));
        lines
    }

    fn panel(&self, grid: &mut Grid, content: &Content, area: Rect) {
        let (standings, chat) = (self.standings(content, area.w), self.chat(content, area.w));
        let foot = self.foot(content, area.w);
        let above_foot = (area.h - foot.len() as i32).max(0);
        // However many people there are, the latest chat shows.
        let top = (standings.len() as i32 + 1).min(above_foot - chat.len().min(4) as i32).max(0);
        let hidden = chat.len().saturating_sub((above_foot - top) as usize);
        let rows = |from, to| Rect { y: area.y + from, h: to - from, ..area };
        grid.write(rows(0, top), &standings);
        grid.write(rows(top, above_foot), &chat[hidden..]);
        grid.write(rows(above_foot, area.h), &foot);
    }
}

/// A rectangle of the size given in the middle of `area`, or as much of it as fits.
fn centred(area: Rect, width: i32, height: i32) -> Rect {
    let (w, h) = (width.min(area.w), height.min(area.h));
    Rect::new(area.x + (area.w - w) / 2, area.y + (area.h - h) / 2, w, h)
}
