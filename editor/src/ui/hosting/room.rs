//! What the host's panel and a guest's window share: the seats, the chat and the keys.

use crate::play::net::protocol::{Hello, Id, ToServer};
use crate::play::net::view::{Connection, View};
use crate::play::net::{Client, Link, limits};
use crate::ui::theme::{self, GAP, colours};
use crate::ui::widgets::{self, section};
use anyhow::Result;
use egui::{Align2, Color32, ComboBox, Context, Key, Label, Panel, Rect, RichText, ScrollArea, Ui, vec2};
use tankyard_runtime::Input;

pub struct Visitor {
    pub client: Client,
    draft: String,
    to: Option<Id>,
}

fn tint(ui: &Ui, view: &View, seat: Option<usize>) -> Color32 {
    // The seats' colours are too pale to read on a light panel.
    let colour = view.colour(seat).filter(|_| ui.visuals().dark_mode);
    colour.map_or(colours(ui).text, |[r, g, b]| Color32::from_rgb(r, g, b))
}

fn counters(ui: &mut Ui, view: &View, seat: Option<usize>) {
    let counters: Vec<_> = view.stats(seat).map(|stat| format!("{} {}", stat.label, stat.value)).collect();
    if !counters.is_empty() {
        ui.label(RichText::new(counters.join("    ")).small().weak());
    }
}

impl Visitor {
    pub fn connect(ctx: &Context, link: Link, hello: Hello) -> Result<Self> {
        let ctx = ctx.clone();
        Ok(Self {
            client: Client::connect(link, hello, move || ctx.request_repaint())?,
            draft: String::new(),
            to: None,
        })
    }

    /// Gives a key of the game to the seat, and says whether widgets should do without it.
    pub fn key(&mut self, button: Input, pressed: bool, is_free: bool) -> bool {
        let is_ours = is_free && self.client.view().seat().is_some();
        self.client.press(button, pressed && is_ours);
        is_ours
    }

    /// Who is connected, and the chat below them. Gives the chat's text field.
    pub fn panel(&mut self, ui: &mut Ui) -> egui::Response {
        let field =
            Panel::bottom("say").frame(egui::Frame::new()).show_separator_line(false).show(ui, |ui| self.say(ui));
        let view = self.client.view();
        counters(ui, &view, None);
        section(ui, "Players");
        let people = ScrollArea::vertical().id_salt("people").max_height(ui.available_height() * 0.6);
        people.auto_shrink([false, true]).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            let you = |is_you| if is_you { " (you)" } else { "" };
            for (index, seat) in view.status.seats.iter().enumerate() {
                let text = RichText::new(format!("{}  {}{}", index + 1, seat.label, you(view.seat() == Some(index))));
                ui.add(Label::new(text.color(tint(ui, &view, Some(index)))).truncate());
                counters(ui, &view, Some(index));
            }
            for person in view.status.people.iter().filter(|person| person.seat.is_none()) {
                ui.weak(format!("{}{}: {}", person.name, you(person.id == view.id), person.role()));
            }
        });
        let wanted = !view.wants_seat();
        if ui.button(if wanted { "Take a seat" } else { "Just watch" }).clicked() {
            self.client.send(ToServer::Seat { wanted });
        }
        section(ui, "Chat");
        ScrollArea::vertical().id_salt("log").min_scrolled_height(0.0).auto_shrink(false).stick_to_bottom(true).show(
            ui,
            |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                for line in &view.log {
                    match line.speaker.as_str() {
                        "" => ui.weak(&line.text),
                        speaker => ui.colored_label(tint(ui, &view, line.seat), format!("{speaker}: {}", line.text)),
                    };
                }
            },
        );
        field.inner
    }

    fn say(&mut self, ui: &mut Ui) -> egui::Response {
        ui.add_space(GAP);
        let row = ui.horizontal(|ui| {
            let view = self.client.view();
            let chosen = self.to.map_or("Everyone", |id| view.person(id).map_or("(left)", |person| &person.name));
            let list =
                ComboBox::from_id_salt("to").width(84.0).selected_text(chosen.chars().take(9).collect::<String>());
            let list = list.show_ui(ui, |ui| {
                ui.selectable_value(&mut self.to, None, "Everyone");
                for person in view.status.people.iter().filter(|person| person.id != view.id) {
                    ui.selectable_value(&mut self.to, Some(person.id), &person.name);
                }
            });
            list.response.accessible_name("Send to");
            let field = widgets::text_field(&mut self.draft).hint_text("Message").char_limit(limits::CHAT_CHARS);
            ui.add(field).accessible_name("Message")
        });
        if row.inner.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            self.client.say(self.to, &std::mem::take(&mut self.draft));
        }
        row.inner
    }
}

/// Paints the room's banner, or what is wrong with the connection, in the middle of `rect`.
pub fn banner(ui: &Ui, rect: Rect, view: &View) {
    let (title, text) = match (&view.connection, &view.status.banner) {
        (Connection::Open, None) => return,
        (Connection::Open, Some(banner)) => (banner.title.as_str(), banner.text.clone()),
        (Connection::Connecting, _) => ("Joining the game", view.connection_text()),
        (Connection::Reconnecting, _) => ("Connection lost", view.connection_text()),
        (Connection::Ended(why), _) => ("You are not in the game", why.clone()),
    };
    let area = egui::Area::new(egui::Id::unique("room banner")).interactable(false).order(egui::Order::Middle);
    area.pivot(Align2::CENTER_CENTER).fixed_pos(rect.center()).default_size(vec2(340.0, 60.0)).show(ui.ctx(), |ui| {
        theme::card_frame(ui).inner_margin(16).stroke((1.0, colours(ui).accent)).show(ui, |ui| {
            ui.set_width(340.0);
            ui.vertical_centered(|ui| {
                (ui.label(RichText::new(title).heading().color(colours(ui).accent)), ui.label(text))
            });
        });
    });
}
