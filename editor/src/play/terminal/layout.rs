//! The whole screen: the map, and beside it the seats, the chat and the keys.

use super::field::{Field, colour};
use crate::play::net::view::{Connection, View};
use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Paragraph, Wrap};
use tankyard_runtime::Scene;

const PANEL: u16 = 32;
const WIDEST_PANEL: u16 = 48;
const SMALLEST: (u16, u16) = (PANEL + 16, 12);
const GOLD: [u8; 3] = [0xf5, 0xbd, 0x4f];
const TEXT: Style = Style::new().fg(Color::Indexed(253)).bg(Color::Indexed(233));
const MUTED: Color = Color::Indexed(246);

/// What the screen shows besides the view.
#[derive(Default)]
pub struct Extras {
    /// Each key with what it does.
    pub help: Vec<(String, &'static str)>,
    /// The chat message being written.
    pub typing: Option<String>,
}

pub struct Display {
    field: Field,
    scene: Scene,
}

impl Display {
    pub fn new(true_colour: bool) -> Self {
        Self { field: Field::new(true_colour), scene: Scene::default() }
    }

    fn tint(&self, rgb: Option<[u8; 3]>) -> Color {
        rgb.map_or(Color::Indexed(253), |rgb| colour(rgb, self.field.true_colour))
    }

    /// Lets the caller draw the scene, as a local match has one of its own.
    pub fn scene(&mut self) -> &mut Scene {
        &mut self.scene
    }

    pub fn draw(&mut self, frame: &mut ratatui::Frame, view: &View, extras: &Extras) {
        let all = frame.area();
        frame.render_widget(Block::new().style(TEXT), all);
        let is_small = all.width < SMALLEST.0 || all.height < SMALLEST.1;
        let Some(art) = view.art.as_ref().filter(|_| !is_small && !self.scene.bounds().is_empty()) else {
            let small = format!("Make the terminal at least {}x{}.", SMALLEST.0, SMALLEST.1);
            let text = if is_small { small } else { "Loading...".into() };
            return frame.render_widget(Paragraph::new(text).wrap(Wrap { trim: true }), all);
        };
        let (dots, width, height) = Field::fit(&self.scene, Rect { width: all.width - PANEL, ..all });
        let columns =
            Layout::horizontal([Constraint::Length(width), Constraint::Max(WIDEST_PANEL.min(all.width - width))]);
        let [map, panel] =
            columns.flex(Flex::Center).areas(all.centered_vertically(Constraint::Length(height.max(24))));
        let map = map.centered_vertically(Constraint::Length(height));
        self.field.draw(&self.scene, art, view.focus(), dots, map, frame.buffer_mut());
        self.banner(frame, view, map.union(Rect { width: 40, ..map }).intersection(all));
        self.panel(frame, view, extras, panel.inner(Margin::new(1, 0)));
    }

    fn banner(&self, frame: &mut ratatui::Frame, view: &View, over: Rect) {
        let (title, text) = match (&view.connection, &view.status.banner) {
            (Connection::Reconnecting, _) => ("Connection lost", "Trying again; your seat is kept"),
            (_, Some(banner)) => (banner.title.as_str(), banner.text.as_str()),
            _ => return,
        };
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

    fn standings<'a>(&self, view: &'a View, width: usize) -> Vec<Line<'a>> {
        let status = &view.status;
        let counters = |seat| {
            let mut lines = Vec::<Line>::new();
            for stat in view.stats(seat) {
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
        let tag = |id| if id == view.id { " (you)".to_owned() } else { format!(" @{id}") }.fg(MUTED);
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

    fn chat<'a>(&self, view: &'a View, width: usize) -> Vec<Line<'a>> {
        let mut lines = Vec::new();
        for said in &view.log {
            let speaker = if said.speaker.is_empty() { String::new() } else { format!("{}: ", said.speaker) };
            lines.push(Line::from(speaker.fg(self.tint(view.colour(said.seat))).bold()));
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

    fn panel(&self, frame: &mut ratatui::Frame, view: &View, extras: &Extras, area: Rect) {
        let width = usize::from(area.width);
        let mut foot = Vec::<Line>::new();
        if let Some(text) = &extras.typing {
            let mut tail = text.chars();
            while Span::raw(tail.as_str()).width() + 3 > width && tail.next().is_some() {}
            foot.push(vec!["> ".fg(self.tint(Some(GOLD))), tail.as_str().into(), " ".reversed()].into());
        }
        foot.extend(view.status.controls.split_inclusive(". ").map(|sentence| sentence.fg(MUTED).into()));
        foot.extend(
            extras.help.iter().map(|(keys, does)| vec![keys.as_str().bold(), format!(" {does}").fg(MUTED)].into()),
        );
        foot.extend(view.ping.map(|_| view.connection_text().fg(MUTED).into()));
        let (standings, chat) = (self.standings(view, width), self.chat(view, width));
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
