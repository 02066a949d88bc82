//! Hosting from the editor: the room follows the open level, and the designer is one of its clients.

use super::room::{self, Visitor};
use crate::edit::commands::HostCommand;
use crate::edit::editor::Editor;
use crate::graphics::art::Art;
use crate::play::net::protocol::{Hello, Holder};
use crate::play::net::room::Look;
use crate::play::net::server::{Config, Hosted, PortInUse};
use crate::play::net::{Link, Room, Server};
use crate::play::playtest::Bindings;
use crate::ui::actions::Action;
use crate::ui::commands::Commands;
use crate::ui::keys::KeyEvent;
use crate::ui::theme::GAP;
use crate::ui::widgets::{self, section};
use anyhow::Result;
use egui::{Color32, Context, Rect, RichText, Role, Sense, Ui, Vec2, WidgetInfo, vec2};
use std::net::Ipv4Addr;
use std::sync::Arc;
use tankyard_runtime::{Input, Level, Replay, Scene};

/// The editor's room, while it has one.
#[derive(Default)]
pub struct Hosting(Option<OpenRoom>);

struct OpenRoom {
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
    shown: bool,
}

impl Hosting {
    /// Opens a room on `level`, for this computer alone or for the local network.
    pub fn start(&mut self, lan: bool, level: Level, art: &Arc<Art>, ctx: &Context) -> Result<()> {
        let config = Config { lan, ..Config::default() };
        let server = match Server::start(config.clone()) {
            // The link carries the port, so any other will do.
            Err(error) if error.is::<PortInUse>() => Server::start(Config { port: 0, ..config })?,
            started => started?,
        };
        let room = server.open(Room::of_level(&level, Look::of(art)), None)?;
        let own = Link { host: Ipv4Addr::LOCALHOST.to_string(), ..room.link.clone() };
        let visitor = Visitor::connect(ctx, own, Hello { watch: true, ..Hello::new("Host") })?;
        let qr_code = lan.then(|| room.link.qr_code());
        self.0 = Some(OpenRoom { visitor, qr_code, room, _server: server, level, art: art.clone(), shown: true });
        Ok(())
    }

    pub fn can(&self, command: HostCommand) -> bool {
        command == HostCommand::Host || self.0.is_some()
    }

    /// The link that friends join by.
    pub fn link(&self) -> Option<&Link> {
        self.0.as_ref().map(|open| &open.room.link)
    }

    /// Whether the room's panel and match are shown; `None` if there is no room.
    pub fn is_shown(&self) -> Option<bool> {
        self.0.as_ref().map(|open| open.shown)
    }

    /// Shows or hides the room. One that a playtest `was_covering` is shown.
    pub fn toggle(&mut self, was_covering: bool) {
        if let Some(open) = &mut self.0 {
            open.shown = !open.shown || was_covering;
        }
    }

    pub fn hide(&mut self) {
        if let Some(open) = &mut self.0 {
            open.shown = false;
        }
    }

    pub fn has_players(&self) -> bool {
        let seats =
            |open: &OpenRoom| open.visitor.client.view().status.seats.iter().any(|seat| seat.holder == Holder::Player);
        self.0.as_ref().is_some_and(seats)
    }

    /// Whether the designer drives in the hosted match, so that Space fires and does not pan.
    pub fn is_seated(&self) -> bool {
        self.0.as_ref().is_some_and(|open| open.shown && open.visitor.client.view().seat().is_some())
    }

    pub fn restart(&self) {
        if let Some(open) = &self.0 {
            open.room.lock().restart();
        }
    }

    /// The match so far, once somebody has played.
    pub fn replay(&self) -> Option<Arc<Replay>> {
        self.0.as_ref()?.room.lock().replay()
    }

    /// Gives the room what the designer changed in this frame. `art` is the open work's, if that is known.
    pub fn follow(&mut self, editor: &Editor, art: Option<&Arc<Art>>, has_keys: bool) {
        let Some(open) = &mut self.0 else { return };
        if !has_keys || !open.shown || editor.play.is_some() {
            open.visitor.client.hold(Input::IDLE);
        }
        if let Some(art) = art.filter(|art| !Arc::ptr_eq(art, &open.art)) {
            open.art = art.clone();
            let look = Look::of(art);
            open.room.lock().set_look(look);
        }
        let level = editor.workspace.level();
        // A spawn that is being dragged would start a new match at every step.
        let is_settled = editor.gesture().is_none() || level.map.spawns == open.level.map.spawns;
        if level != open.level && is_settled && editor.workspace.current().broken().is_none() {
            open.room.lock().follow(&level);
            open.level = level;
        }
    }

    /// Gives a key to the designer's seat, and says whether it was taken. Only the first seat's
    /// keys count, so that the others still choose tools.
    pub fn game_key(&mut self, bindings: &Bindings, key: KeyEvent, typing: bool) -> bool {
        match (self.0.as_mut().filter(|open| open.shown), bindings.find(key.place.name())) {
            (Some(open), Some((0, button))) => open.visitor.key(button, key.pressed, !typing && !key.modifiers.command),
            _ => false,
        }
    }

    /// Puts the room's match in `scene` and its banner over `ui`, and gives whether there is one to show.
    pub fn show_match(&self, ui: &Ui, scene: &mut Scene) -> bool {
        let Some(open) = self.0.as_ref().filter(|open| open.shown && self.has_players()) else { return false };
        let view = open.visitor.client.view();
        room::banner(ui, ui.max_rect(), &view);
        view.scene(scene).is_some()
    }

    /// Fills the side panel with the link, the players and the chat.
    pub fn panel(&mut self, ui: &mut Ui, commands: &mut Commands) {
        let Some(open) = &mut self.0 else { return };
        let link = open.room.link.to_string();
        section(ui, if open.qr_code.is_some() { "Hosting on the local network" } else { "Hosting on this computer" });
        ui.add(egui::Label::new(RichText::new(&link).small()).selectable(true));
        ui.horizontal_top(|ui| {
            if let Some(rows) = &open.qr_code {
                qr_code(ui, rows);
            }
            ui.with_layout(egui::Layout::top_down_justified(egui::Align::Center), |ui| {
                if ui.add(widgets::primary(None, "Copy link")).clicked() {
                    ui.ctx().copy_text(link);
                    commands.ask(Action::Say("Copied the link.".to_owned()));
                }
                commands.button(ui, HostCommand::Restart, "New match");
                commands.button(ui, HostCommand::SaveMatch, "Save replay…");
                commands.button(ui, HostCommand::Stop, "Stop hosting");
            });
        });
        ui.add_space(GAP / 2.0);
        open.visitor.panel(ui);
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
