//! The whole screen: the map, and beside it the seats, the chat and the keys.

use super::field::{Field, colour};
use crate::base::os;
use crate::graphics::art::Art;
use crate::play::status::{Banner, ChatLine, Id, Stat, Status};
use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Paragraph, Wrap};
use std::sync::Arc;
use tankyard_runtime::{Point, Scene};

const PANEL: u16 = 32;
const WIDEST_PANEL: u16 = 48;
const SMALLEST: (u16, u16) = (PANEL + 16, 12);
const GOLD: [u8; 3] = [0xf5, 0xbd, 0x4f];
const TEXT: Style = Style::new().fg(Color::Indexed(253)).bg(Color::Indexed(233));
const MUTED: Color = Color::Indexed(246);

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
        rgb.map_or(Color::Indexed(253), |rgb| colour(rgb, self.field.true_colour))
    }

    pub fn draw(&mut self, frame: &mut ratatui::Frame, content: &Content) {
        let all = frame.area();
        frame.render_widget(Block::new().style(TEXT), all);
        let is_small = all.width < SMALLEST.0 || all.height < SMALLEST.1;
        let Some(art) = content.art.filter(|_| !is_small && !content.scene.bounds().is_empty()) else {
            let small = format!("Make the terminal at least {}x{}.", SMALLEST.0, SMALLEST.1);
            let text = if is_small { small } else { "Loading...".into() };
            return frame.render_widget(Paragraph::new(text).wrap(Wrap { trim: true }), all);
        };
        let (dots, width, height) = Field::fit(content.scene, Rect { width: all.width - PANEL, ..all });
        let columns =
            Layout::horizontal([Constraint::Length(width), Constraint::Max(WIDEST_PANEL.min(all.width - width))]);
        let [map, panel] =
            columns.flex(Flex::Center).areas(all.centered_vertically(Constraint::Length(height.max(24))));
        let map = map.centered_vertically(Constraint::Length(height));
        self.field.draw(content.scene, art, content.focus, dots, map, frame.buffer_mut());
        self.banner(frame, content, map.union(Rect { width: 40, ..map }).intersection(all));
        self.panel(frame, content, panel.inner(Margin::new(1, 0)));
    }

    fn banner(&self, frame: &mut ratatui::Frame, content: &Content, over: Rect) {
        let Some(Banner { title, text, .. }) = content.banner else { return };
        let (title, text) = (title.as_str(), text.as_str());
        let gold = self.tint(Some(GOLD));
        let words =
            Paragraph::new(vec![title.bold().fg(gold).into(), text.into()]).centered().wrap(Wrap { trim: true });
        let width = (Span::raw(title).width().max(Span::raw(text).width()).min(76) as u16 + 4).min(over.width);
        let lines = 4 + u16::from(text.len() + 2 > width.into());
        let area = over.centered(Constraint::Length(width), Constraint::Length(lines));
        frame.render_widget(Clear, area);
        let border = Block::bordered().border_type(BorderType::Rounded).border_style(gold).style(TEXT);
        frame.render_widget(words.block(border), area);
    }

    fn standings<'a>(&self, content: &Content<'a>, width: usize) -> Vec<Line<'a>> {
        let status = content.status;
        let counters = |seat| {
            let mut lines = Vec::<Line>::new();
            for stat in status.shown(content.hud, seat) {
                let item = Line::from(vec![format!("{} ", stat.label).fg(MUTED), format!("{} ", stat.value).into()]);
                match lines.last_mut().filter(|line| line.width() + item.width() <= width + 1) {
                    Some(line) => line.extend(item),
                    None => lines.push(item),
                }
            }
            lines
        };
        let mut lines = vec![status.title.as_str().bold().fg(self.tint(Some(GOLD))).into()];
        lines.push(status.subtitle.as_str().fg(MUTED).into());
        lines.extend(counters(None));
        lines.push(Line::default());
        let tag = |id| if id == content.room.own_id { " (you)".to_owned() } else { format!(" @{id}") }.fg(MUTED);
        for (index, seat) in status.seats.iter().enumerate() {
            let mut line = Line::from(format!("■ {}", seat.label).fg(self.tint(Some(seat.colour))));
            line.extend(status.people.iter().find(|person| person.seat == Some(index)).map(|person| tag(person.id)));
            lines.push(line);
            lines.extend(counters(Some(index)));
        }
        let others = status.people.iter().filter(|person| person.seat.is_none());
        lines.extend(
            others.map(|one| vec![Span::raw(&one.name), tag(one.id), format!(" {}", one.role()).fg(MUTED)].into()),
        );
        lines
    }

    fn chat<'a>(&self, content: &Content<'a>, width: usize) -> Vec<Line<'a>> {
        let mut lines = Vec::new();
        for said in content.room.chat.iter().copied() {
            let speaker = if said.speaker.is_empty() { String::new() } else { format!("{}: ", said.speaker) };
            lines.push(Line::from(speaker.fg(self.tint(content.status.colour(said.seat))).bold()));
            for word in said.text.split_inclusive(' ') {
                let whole = Span::raw(word.trim_end()).width() <= width;
                for part in word.split_inclusive(|_| !whole) {
                    match lines.last_mut().filter(|line| line.width() + Span::raw(part.trim_end()).width() <= width) {
                        Some(line) => line.push_span(part),
                        None => lines.push(part.into()),
                    }
                }
            }
        }
        lines
    }

    fn panel(&self, frame: &mut ratatui::Frame, content: &Content, area: Rect) {
        let width = usize::from(area.width);
        let mut foot = Vec::<Line>::new();
        if let Some(text) = content.room.typing {
            let mut tail = text.chars();
            while Span::raw(tail.as_str()).width() + 3 > width && tail.next().is_some() {}
            foot.push(vec!["> ".fg(self.tint(Some(GOLD))), tail.as_str().into(), " ".reversed()].into());
        }
        foot.extend(content.status.controls.split_inclusive(". ").map(|sentence| sentence.fg(MUTED).into()));
        foot.extend(content.help.iter().map(|&(keys, does)| vec![keys.bold(), format!(" {does}").fg(MUTED)].into()));
        foot.extend(content.room.connection.as_deref().map(|text| text.fg(MUTED).into()));
        let (standings, chat) = (self.standings(content, width), self.chat(content, width));
        let rest = area.height.saturating_sub(foot.len() as u16);
        // However many people there are, the latest chat shows.
        let top = (standings.len() as u16 + 1).min(rest.saturating_sub(chat.len().min(4) as u16));
        let [top, middle, bottom] =
            Layout::vertical([top, rest - top, area.height - rest].map(Constraint::Length)).areas(area);
        let hidden = chat.len().saturating_sub(middle.height.into());
        frame.render_widget(Paragraph::new(standings), top);
        frame.render_widget(Paragraph::new(&chat[hidden..]), middle);
        frame.render_widget(Paragraph::new(foot), bottom);
    }
}
