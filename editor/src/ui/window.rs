//! Opens the native window round an [`App`].

use super::app::{App, Host};
use crate::base::{home, os};
use crate::files::formats;
use crate::files::surroundings::Skin;
use crate::graphics::art;
use crate::play::full_game::FullGame;
use anyhow::{Result, anyhow};
use egui::{IconData, ViewportBuilder};
use std::path::Path;
use std::time::{Duration, Instant};
use tankyard_runtime::Replay;

/// Where the display has no vertical sync, this keeps a playtest from taking a whole core.
const SHORTEST_FRAME: Duration = Duration::from_millis(4);

/// A kind of window. Each remembers its own size, since one kind's may be too small for another.
struct Shape {
    file: &'static str,
    size: [f32; 2],
    least: [f32; 2],
}

const EDITOR: Shape = Shape { file: "window.ron", size: [1320.0, 952.0], least: [900.0, 600.0] };
const PLAYER: Shape = Shape { file: "play-window.ron", size: [1120.0, 952.0], least: [760.0, 600.0] };

/// Opens the editor on `path`, or on what was open last.
pub fn edit(path: Option<&Path>, options: formats::Options) -> Result<()> {
    open(EDITOR, |ctx, host| App::editor(ctx, host, path, options))
}

/// Opens a window that plays a whole game.
pub fn play(game: FullGame, skin: Skin) -> Result<()> {
    open(PLAYER, |ctx, host| App::game(ctx, host, game, skin))
}

/// Opens a window that shows a recording.
pub fn watch(replay: Replay, skin: Skin) -> Result<()> {
    open(PLAYER, |ctx, host| App::replay(ctx, host, replay, skin))
}

/// Opens a window on the room of `link`.
#[cfg(feature = "net")]
pub fn join(link: crate::play::net::Link, hello: crate::play::net::protocol::Hello) -> Result<()> {
    run(Shape { file: "join-window.ron", size: [1080.0, 800.0], least: [760.0, 560.0] }, |ctx, host| {
        Ok(Box::new(super::hosting::Guest::new(ctx, crate::edit::settings::Settings::load(&host.folder), link, hello)?))
    })
}

fn open(shape: Shape, app: impl FnOnce(&egui::Context, Host) -> App) -> Result<()> {
    run(shape, |ctx, host| Ok(Box::new(Window { app: app(ctx, host), last_frame: Instant::now() })))
}

fn run(
    Shape { file, size, least }: Shape,
    create: impl FnOnce(&egui::Context, Host) -> Result<Box<dyn eframe::App>>,
) -> Result<()> {
    os::console::close_if_own();
    // The art is packed while the system sets the window up.
    std::thread::spawn(art::Art::builtin);
    let host = Host { folder: home::folder(), native_dialogs: true };
    let icon = image::imageops::resize(&art::icon(), 128, 128, image::imageops::Nearest);
    let icon = IconData { width: icon.width(), height: icon.height(), rgba: icon.into_raw() };
    let viewport = ViewportBuilder::default()
        .with_app_id("tankyard")
        .with_inner_size(size)
        .with_min_inner_size(least)
        .with_icon(icon);
    let persistence_path = Some(host.folder.join(file));
    // Dithering would add noise to the pixel art.
    let mut options = eframe::NativeOptions { viewport, persistence_path, dithering: false, ..Default::default() };
    options.event_loop_builder = Some(Box::new(os::menu::keep_quit_key));
    eframe::run_native("Tankyard", options, Box::new(|creation| Ok(create(&creation.egui_ctx, host)?)))
        .map_err(|error| anyhow!("cannot open a window: {error}"))
}

struct Window {
    app: App,
    last_frame: Instant,
}

impl eframe::App for Window {
    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        if self.app.editor.play.is_some() {
            std::thread::sleep(SHORTEST_FRAME.saturating_sub(self.last_frame.elapsed()));
        }
        self.last_frame = Instant::now();
        self.app.logic(ctx);
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.app.ui(ui);
    }

    /// The canvas leaves its backdrop to this, since clearing is cheaper than painting.
    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        super::theme::colours_of(visuals).backdrop.to_normalized_gamma_f32()
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }
}
