//! The parts of the window, and the order of things in a frame.

mod dispatch;
mod input;
mod layout;

use super::actions::{Action, FileAction, Intent};
use super::assets::Assets;
use super::canvas::Canvas;
use super::disk::Disk;
use super::flows;
use super::hosting::Hosting;
use super::jobs::Kind;
use super::lab::Marks;
use super::panels::{Inspector, Strip, Tab, ToolPanel};
use super::play::{GameView, Player};
use super::shell::Shell;
use super::skin_loader::SkinLoader;
use super::theme;
use super::topic::Topic;
use crate::analysis::starter;
use crate::edit::editor::Editor;
use crate::edit::lab::{Lab, Rate, Results};
use crate::edit::settings::Settings;
use crate::edit::workspace::Workspace;
use crate::files::formats;
use crate::files::surroundings::Skin;
use crate::graphics::art::Art;
use crate::play::full_game::FullGame;
use anyhow::Context as _;
use egui::{Context, Ui, ViewportCommand};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use tankyard_runtime::Replay;
use tankyard_runtime::flow::Screen;

/// What the window takes from the computer that it runs on.
#[derive(Clone)]
pub struct Host {
    /// Where settings, stamps and recovery copies are kept.
    pub folder: PathBuf,
    /// Whether to try the desktop's file dialogs before the built-in one.
    pub native_dialogs: bool,
}

/// What the window is there for, and how far along it is.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// The editor, until its first file is open and recovery has been offered.
    Starting,
    Editor,
    /// It only plays, and has no editor to go back to.
    Player,
    /// The editor, once the designer has saved or given up the work.
    Closing,
}

pub struct App {
    pub editor: Editor,
    pub settings: Settings,
    pub hosting: Hosting,
    shell: Shell,
    lab: Lab,
    disk: Disk,
    skin: SkinLoader,
    player: Player,
    /// The whole game, in a window that plays one.
    game: Option<GameView>,

    tools: ToolPanel,
    inspector: Inspector,
    strip: Strip,
    canvas: Canvas,
    marks: Marks,
    assets: Assets,

    role: Role,
    /// The art of a playtest that is not of the open work.
    guest_skin: Option<Skin>,
    /// Whether a text field had the keyboard at the end of the last frame.
    typing: bool,
    /// Tankyard's own folder.
    home: PathBuf,
    stored_settings: Settings,
    title: String,
}

impl App {
    fn new(ctx: &Context, host: Host, role: Role) -> Self {
        let (settings, shell) = (Settings::load(&host.folder), Shell::new(ctx, &host.folder, host.native_dialogs));
        theme::install(ctx);
        theme::apply(ctx, &settings);
        Self {
            editor: Editor::new(Workspace::untitled(starter::map())),
            hosting: Hosting::default(),
            lab: Lab::default(),
            disk: Disk::new(host.folder.join("recovery"), &shell.wake),
            skin: SkinLoader::new(ctx),
            player: Player::default(),
            game: None,
            tools: ToolPanel::new(host.folder.join("stamps")),
            inspector: Inspector::default(),
            strip: Strip::default(),
            canvas: Canvas::default(),
            marks: Marks::default(),
            assets: Assets::default(),
            role,
            guest_skin: None,
            typing: false,
            home: host.folder,
            stored_settings: settings.clone(),
            title: String::new(),
            settings,
            shell,
        }
    }

    /// The editor on `path`, or on what was open last, or on the starter map.
    pub fn editor(ctx: &Context, host: Host, path: Option<&Path>, options: formats::Options) -> Self {
        let mut app = Self::new(ctx, host, Role::Starting);
        let last = app.settings.last.clone().filter(|(path, _)| path.exists());
        if let Some((path, level)) = path.map(|path| (path.to_owned(), 0)).or(last) {
            flows::open::start(path, options, level, &mut app.shell);
        }
        app
    }

    /// A window that plays a whole game.
    pub fn game(ctx: &Context, host: Host, mut game: FullGame, skin: Skin) -> Self {
        let mut app = Self::new(ctx, host, Role::Player);
        let kept = game.keep_progress(&app.home).context("this game's progress will not be stored");
        app.shell.notices.report(Topic::Progress, kept);
        app.perform(Action::SkinLoaded(skin.clone(), skin.load()));
        app.canvas.camera.fills_canvas = true;
        (app.game, app.guest_skin) = (Some(GameView::new(game)), Some(skin));
        app
    }

    /// A window that shows a recording.
    pub fn replay(ctx: &Context, host: Host, replay: Replay, skin: Skin) -> Self {
        let mut app = Self::new(ctx, host, Role::Player);
        app.shell.jobs.start(Kind::Open, Topic::Open, |progress| Ok(vec![flows::open::watch(replay, skin, progress)?]));
        app
    }

    /// The screen of the whole game, in a window that plays one.
    pub fn game_screen(&self) -> Option<Screen> {
        self.game.as_ref().map(|view| view.game.flow().screen())
    }

    /// What the lab knows about the open work.
    pub fn results(&self) -> Results<'_> {
        self.lab.results(&self.editor.workspace, &self.settings)
    }

    /// Whether no check or match is being worked on.
    pub fn lab_is_idle(&self) -> bool {
        self.lab.is_idle()
    }

    /// The art that is on the screen.
    pub fn art(&self) -> &Arc<Art> {
        self.skin.art()
    }

    pub fn has_dialog(&self) -> bool {
        self.shell.dialog.is_some()
    }

    /// Whether something that was asked for is still being read.
    pub fn is_reading(&self) -> bool {
        self.shell.jobs.is_reading()
    }

    /// Where the map pixel `pixel` was on the screen in the last frame.
    pub fn screen_position(&self, pixel: tankyard_runtime::Point) -> Option<egui::Pos2> {
        Some(self.canvas.camera.placement()?.pos(pixel))
    }

    /// What goes on even while the window is hidden.
    pub fn logic(&mut self, ctx: &Context) {
        let close_requested = ctx.input(|input| input.viewport().close_requested());
        if close_requested && self.role != Role::Closing && self.editor.workspace.is_dirty() {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
            self.shell.jobs.cancel_opening();
            self.shell.ask(FileAction::Leave(Intent::Quit));
        }
        self.disk.follow(&mut self.editor, &mut self.skin, &mut self.shell);
        self.perform_queued();
        if self.role == Role::Starting && !self.shell.jobs.is_opening() {
            self.role = Role::Editor;
            self.disk.offer_recovery(&mut self.shell);
        }
    }

    pub fn ui(&mut self, ui: &mut Ui) {
        self.read_keys();
        self.read_pads();
        self.take_dropped_files();
        self.follow_lab();
        self.editor.update_play();
        self.player.advance(self.editor.play.as_mut(), &mut self.canvas.scene, &self.shell.ctx, self.shell.is_modal());
        if let Some(game) = &mut self.game
            && let Err(error) = game.follow(&mut self.editor.play, &mut self.canvas.scene, ui.input(|input| input.time))
        {
            self.shell.notices.report::<()>(Topic::Progress, Err(error));
        }
        self.draw(ui);
        self.end_frame();
    }

    fn follow_lab(&mut self) {
        if self.role == Role::Player {
            return;
        }
        let Shell { dialog, jobs, ctx, wake, .. } = &self.shell;
        let is_busy = self.hosting.has_players()
            || jobs.is_opening()
            || jobs.is_running(Topic::Report)
            || dialog.as_ref().is_some_and(|dialog| dialog.runs_bots());
        let rate = match self.inspector.tab {
            _ if is_busy => Rate::Nothing,
            Tab::Balance => Rate::EveryLevel,
            _ => Rate::OpenLevel,
        };
        let now = Duration::from_secs_f64(ctx.input(|input| input.time).max(0.0));
        if let Some(wait) = self.lab.follow(&self.editor, &self.settings, rate, now, wake) {
            ctx.request_repaint_after(wait);
        }
    }

    fn end_frame(&mut self) {
        let ctx = self.shell.ctx.clone();
        self.typing = ctx.text_edit_focused();
        if !self.typing && !ctx.input(|input| input.pointer.any_down()) && self.editor.gesture().is_none() {
            self.editor.settle();
        }
        if self.editor.play.is_some() {
            self.assets.open = false;
        } else if self.role != Role::Player {
            self.guest_skin = None;
        } else if self.game.is_none() && !self.shell.jobs.is_opening() {
            ctx.send_viewport_cmd(ViewportCommand::Close);
        }

        let skin = self.guest_skin.clone().unwrap_or_else(|| self.editor.workspace.skin());
        self.disk.watch(&self.editor.workspace, &skin);
        self.skin.follow(skin, self.assets.open, &mut self.shell);
        self.perform_queued();
        self.shell.announce_copies();
        if self.role != Role::Closing {
            self.disk.autosave.update(&self.editor.workspace);
        }
        let own_art = self.guest_skin.is_none().then(|| self.skin.art());
        let has_keys = !self.shell.is_modal() && !self.typing && !egui::Popup::is_any_open(&ctx);
        self.hosting.follow(&self.editor, own_art, has_keys && ctx.input(|input| input.focused));
        self.update_title();
        self.store_settings();
    }

    fn update_title(&mut self) {
        let workspace = &self.editor.workspace;
        let title = match self.role {
            Role::Player => "Tankyard".to_owned(),
            _ => format!("{}{} - Tankyard", workspace.title(), if workspace.is_dirty() { " *" } else { "" }),
        };
        if title != self.title {
            self.shell.ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    fn store_settings(&mut self) {
        if self.role == Role::Editor {
            let workspace = &self.editor.workspace;
            let home = workspace.home().path().filter(|path| path.to_str().is_some());
            self.settings.last = home.map(|path| (path.to_owned(), workspace.current_index()));
        }
        if self.settings != self.stored_settings {
            self.stored_settings = self.settings.clone();
            theme::apply(&self.shell.ctx, &self.settings);
            self.shell.notices.report(Topic::Settings, self.settings.save(&self.home));
        }
    }
}
