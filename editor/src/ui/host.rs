//! Hosting from the editor: the room follows the open level, and the designer is one of its clients.

use super::App;
use super::dialogs::Dialog;
use super::files::Purpose;
use super::room::{self, Visitor};
use super::theme::GAP;
use super::widgets::{self, section};
use crate::edit::commands::Command;
use crate::files::export;
use crate::graphics::art::Art;
use crate::play::net::protocol::{Hello, Holder};
use crate::play::net::room::Look;
use crate::play::net::server::{Config, Hosted, PortInUse};
use crate::play::net::{Link, Room, Server};
use anyhow::Result;
use egui::{Color32, Key, Rect, RichText, Role, Sense, Ui, Vec2, WidgetInfo, vec2};
use std::net::Ipv4Addr;
use std::path::PathBuf;
use std::sync::Arc;
use tankyard_runtime::{Input, Level, Replay};

pub struct Hosting {
    // Fields are dropped in order, and the designer should leave before the server closes.
    visitor: Visitor,
    room: Arc<Hosted>,
    _server: Server,
    /// Only on the local network, since no phone can open a link to this computer alone.
    qr_code: Option<Vec<Vec<bool>>>,
    /// What the room has been given.
    level: Level,
    art: Arc<Art>,
    /// Whether the side panel is the room's and the canvas shows its match.
    pub shown: bool,
}

impl Hosting {
    fn start(app: &App, lan: bool) -> Result<Self> {
        let config = Config { lan, ..Config::default() };
        let server = match Server::start(config.clone()) {
            // The link carries the port, so any other will do.
            Err(error) if error.is::<PortInUse>() => Server::start(Config { port: 0, ..config })?,
            started => started?,
        };
        let (level, art) = (app.editor.workspace.level(), app.textures.art.clone());
        let room = server.open(Room::of_level(&level, Look::of(&art)), None)?;
        let own = Link { host: Ipv4Addr::LOCALHOST.to_string(), ..room.link.clone() };
        let visitor = Visitor::connect(&app.ctx, own, Hello { watch: true, ..Hello::new("Host") })?;
        Ok(Self { visitor, qr_code: lan.then(|| room.link.qr_code()), room, _server: server, level, art, shown: true })
    }

    pub fn has_players(&self) -> bool {
        self.visitor.client.view().status.seats.iter().any(|seat| seat.holder == Holder::Player)
    }
}

fn qr_code(ui: &mut Ui, rows: &[Vec<bool>]) {
    let pixels = ui.pixels_per_point();
    let square = (3.0 * pixels).round() / pixels;
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(square * rows.len() as f32), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "QR code of the link"));
    let (corner, mut mesh) = ((rect.min * pixels).round() / pixels, egui::Mesh::default());
    for (y, row) in rows.iter().enumerate() {
        for (x, &dark) in row.iter().enumerate() {
            let area = Rect::from_min_size(corner + vec2(x as f32, y as f32) * square, Vec2::splat(square));
            mesh.add_colored_rect(area, if dark { Color32::BLACK } else { Color32::WHITE });
        }
    }
    ui.painter().add(mesh);
}

impl App {
    /// The link that friends join by, while the editor hosts.
    pub fn join_link(&self) -> Option<&Link> {
        self.hosting.as_ref().map(|hosting| &hosting.room.link)
    }

    /// Asks who may join, or turns the room's panel on or off.
    pub(super) fn host_command(&mut self) {
        match &mut self.hosting {
            Some(hosting) => {
                hosting.shown = !hosting.shown || self.editor.play.is_some();
                self.editor.run(Command::Stop);
            }
            None => self.dialog = Some(Dialog::Host),
        }
    }

    pub(super) fn host_dialog(&mut self, ui: &mut Ui) -> Option<Dialog> {
        ui.heading("Who can join?");
        ui.label("Friends open a link and play this level in their browser. They see what you paint.");
        ui.weak("With Local network, anyone on your network who has the link can join.");
        let Some(choice) = widgets::choices(ui, &["This computer", "Local network", "Cancel"]) else {
            return Some(Dialog::Host);
        };
        if choice < 2 {
            self.editor.run(Command::Stop);
            let started = Hosting::start(self, choice == 1);
            self.hosting = self.notices.report("Host", started);
        }
        None
    }

    fn shown_room(&mut self) -> Option<&mut Hosting> {
        self.hosting.as_mut().filter(|hosting| hosting.shown && self.editor.play.is_none())
    }

    /// Whether the designer drives in the hosted match, so that Space fires and does not pan.
    pub(super) fn is_seated(&self) -> bool {
        self.hosting.as_ref().is_some_and(|hosting| hosting.shown && hosting.visitor.client.view().seat().is_some())
    }

    /// Gives the room what the designer changed in this frame.
    pub(super) fn update_hosting(&mut self) {
        let has_keys = self.dialog.is_none() && !self.typing && self.ctx.input(|input| input.focused);
        let has_keys = has_keys && self.shown_room().is_some() && !egui::Popup::is_any_open(&self.ctx);
        let Some(hosting) = &mut self.hosting else { return };
        if !has_keys {
            hosting.visitor.client.hold(Input::IDLE);
        }
        if !Arc::ptr_eq(&hosting.art, &self.textures.art) && self.guest_skin.is_none() {
            hosting.art = self.textures.art.clone();
            let look = Look::of(&hosting.art);
            hosting.room.lock().set_look(look);
        }
        let level = self.editor.workspace.level();
        // A spawn that is being dragged would start a new match at every step.
        let is_settled = self.editor.gesture().is_none() || level.map.spawns == hosting.level.map.spawns;
        if level != hosting.level && is_settled && self.editor.workspace.current().broken().is_none() {
            hosting.room.lock().follow(&level);
            hosting.level = level;
        }
    }

    /// Gives a key to the designer's seat, and says whether it was taken. Only the first seat's
    /// keys count, so that the others still choose tools.
    pub(super) fn host_key(&mut self, place: Key, pressed: bool, is_command: bool) -> bool {
        let (binding, is_free) = (self.settings.bindings.find(place.name()), !self.typing && !is_command);
        match (self.shown_room(), binding) {
            (Some(hosting), Some((0, button))) => hosting.visitor.key(button, pressed, is_free),
            _ => false,
        }
    }

    /// Puts the room's match on the canvas in `rect`, while there is one of the open level to show.
    pub(super) fn show_hosted_match(&mut self, ui: &Ui, rect: Rect) -> bool {
        let is_shown = self.shown_room().is_some_and(|hosting| hosting.has_players());
        let Some(hosting) = self.hosting.as_ref().filter(|_| is_shown) else { return false };
        let view = hosting.visitor.client.view();
        room::banner(ui, rect, &view);
        view.scene(&mut self.canvas.scene).is_some()
    }

    /// Fills the side panel, if it is the room's turn.
    pub(super) fn host_panel(&mut self, ui: &mut Ui) -> bool {
        let Some(hosting) = self.shown_room() else { return false };
        let (link, rows) = (hosting.room.link.to_string(), hosting.qr_code.clone());
        section(ui, if rows.is_some() { "Hosting on the local network" } else { "Hosting on this computer" });
        ui.add(egui::Label::new(RichText::new(&link).small()).selectable(true));
        ui.horizontal_top(|ui| {
            rows.iter().for_each(|rows| qr_code(ui, rows));
            ui.with_layout(egui::Layout::top_down_justified(egui::Align::Center), |ui| {
                if ui.add(widgets::primary(None, "Copy link")).clicked() {
                    ui.ctx().copy_text(link);
                    self.notices.say("Copied the link.");
                }
                self.text_command(ui, Command::RestartHosted, "New match");
                self.text_command(ui, Command::SaveHosted, "Save replay…");
                self.text_command(ui, Command::StopHosting, "Stop hosting");
            });
        });
        ui.add_space(GAP / 2.0);
        self.hosting.as_mut().map(|hosting| hosting.visitor.panel(ui)).is_some()
    }

    pub(super) fn restart_hosted(&mut self) {
        self.hosting.iter().for_each(|hosting| hosting.room.lock().restart());
    }

    /// Takes the match now, since it goes on while the designer chooses a file.
    pub(super) fn ask_to_save_hosted(&mut self) {
        match self.hosting.as_ref().and_then(|hosting| hosting.room.lock().replay()) {
            Some(replay) => self.ask_path(Purpose::HostedReplay(replay)),
            None => self.notices.say("Nobody has played yet."),
        }
    }

    pub(super) fn save_hosted(&mut self, replay: Arc<Replay>, path: PathBuf) {
        let guard = self.disk.guard.clone();
        self.spawn("Replay", move |_| {
            export::write_replay(&guard, &path, &replay).map(|()| format!("Saved {}", path.display()))
        });
    }
}
