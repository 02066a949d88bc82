//! A window on someone else's room.

use super::room::{self, Visitor};
use crate::edit::settings::Settings;
use crate::graphics::art::Art;
use crate::play::net::protocol::Hello;
use crate::play::net::{Client, Link};
use crate::play::playtest::Bindings;
use crate::ui::painter::{Placement, Textures};
use crate::ui::theme::{self, INSPECTOR_WIDTH, colours};
use anyhow::Result;
use egui::{CentralPanel, Color32, Context, Event, Key, Panel, Rect, Ui, ViewportCommand, vec2};
use std::sync::Arc;
use tankyard_runtime::{Input, Point, Scene};

/// A map that would have to shrink more than this scrolls instead.
const SMALLEST_ZOOM: f32 = 0.5;

pub struct Guest {
    visitor: Visitor,
    bindings: Bindings,
    textures: Textures,
    scene: Scene,
    centre: Point,
}

impl Guest {
    /// Starts to connect; the window says how that goes.
    pub fn new(ctx: &Context, settings: Settings, link: Link, hello: Hello) -> Result<Self> {
        theme::install(ctx);
        theme::apply(ctx, &settings);
        let (visitor, textures) = (Visitor::connect(ctx, link, hello)?, Textures::new(ctx, Art::builtin()));
        Ok(Self { visitor, bindings: settings.bindings, textures, scene: Scene::default(), centre: Point::default() })
    }

    pub fn client(&self) -> &Client {
        &self.visitor.client
    }

    /// Takes the game's keys out of the input, and gives whether Enter asks for the chat.
    fn read_keys(&mut self, ctx: &Context) -> bool {
        let (is_free, is_idle) = (!ctx.text_edit_focused(), ctx.memory(|memory| memory.focused().is_none()));
        if ctx.input(|input| input.key_pressed(Key::F11)) {
            let is_full = ctx.input(|input| input.viewport().fullscreen == Some(true));
            ctx.send_viewport_cmd(ViewportCommand::Fullscreen(!is_full));
        }
        ctx.input_mut(|input| {
            input.events.retain(|event| {
                let &Event::Key { key, physical_key, pressed, .. } = event else { return true };
                let binding = self.bindings.find(physical_key.unwrap_or(key).name());
                !binding.is_some_and(|(_, button)| self.visitor.key(button, pressed, is_free))
            });
            if !input.focused || !is_free {
                self.visitor.client.hold(Input::IDLE);
            }
            is_idle && input.consume_key(egui::Modifiers::NONE, Key::Enter)
        })
    }

    pub fn ui(&mut self, ui: &mut Ui) {
        let wants_chat = self.read_keys(&ui.ctx().clone());
        Panel::right("room").exact_size(INSPECTOR_WIDTH).resizable(false).frame(theme::panel_frame(ui)).show(
            ui,
            |ui| {
                let view = self.visitor.client.view();
                ui.heading(if view.status.title.is_empty() { "Tankyard" } else { &view.status.title });
                ui.horizontal(|ui| {
                    (
                        ui.weak(&view.status.subtitle).on_hover_text(&view.status.controls),
                        view.ping.map(|_| ui.weak(view.connection_text())),
                    )
                });
                drop(view);
                let [moves @ .., fire] = self.bindings.keys(0);
                ui.weak(format!("{} move, {fire} fires, Enter chats, F11 fills the screen.", moves.join(", ")));
                let field = self.visitor.panel(ui);
                if wants_chat {
                    field.request_focus();
                }
            },
        );
        let frame = egui::Frame::new().fill(colours(ui).backdrop);
        CentralPanel::no_frame().frame(frame).show(ui, |ui| self.paint(ui, ui.max_rect()));
    }

    fn paint(&mut self, ui: &Ui, rect: Rect) {
        let view = self.visitor.client.view();
        room::banner(ui, rect, &view);
        let Some(art) = view.scene(&mut self.scene) else { return };
        if !Arc::ptr_eq(&art, &self.textures.art) {
            self.textures = Textures::new(ui.ctx(), art);
        }
        let (bounds, pixels) = (self.scene.bounds(), ui.pixels_per_point());
        let size = vec2(bounds.w as f32, bounds.h as f32);
        let mut placement = Placement::within(rect, size, pixels);
        self.centre = view.focus().unwrap_or(self.centre);
        if placement.scale() < SMALLEST_ZOOM {
            let zoom = pixels.round().max(1.0);
            let (scale, centre) = (zoom / pixels, vec2(self.centre.x as f32, self.centre.y as f32));
            let half = (rect.size() / scale).min(size) / 2.0;
            placement = Placement::new(rect.center() - centre.min(size - half).max(half) * scale, zoom, pixels);
        }
        let painter = ui.painter_at(placement.rect(bounds).intersect(rect));
        self.textures.scene(
            &painter,
            placement,
            Color32::WHITE,
            &self.scene,
            placement.view(rect).intersection(bounds),
        );
    }
}

impl eframe::App for Guest {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        Guest::ui(self, ui);
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }
}
