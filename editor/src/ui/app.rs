//! The window's state, and the order of things in a frame.

use super::assets::{Assets, Reload};
use super::canvas::Canvas;
use super::dialogs::Dialog;
use super::disk::Disk;
use super::files::Intent;
use super::host::Hosting;
use super::jobs::Jobs;
use super::lab::Lab;
use super::notices::Notices;
use super::painter::Textures;
use super::panels::Panels;
use super::play::Player;
use super::theme;
use crate::analysis::starter;
use crate::edit::commands::Command;
use crate::edit::editor::Editor;
use crate::edit::settings::Settings;
use crate::edit::workspace::Workspace;
use crate::files::formats;
use crate::files::surroundings::Skin;
use crate::graphics::art::Art;
use crate::play::playtest::Playtest;
use egui::{Context, Theme, Ui, ViewportCommand};
use std::path::{Path, PathBuf};

/// What the window takes from the computer that it runs on.
#[derive(Clone)]
pub struct Host {
    /// Where settings, stamps and recovery copies are kept.
    pub folder: PathBuf,
    /// Whether to try the desktop's file dialogs before the built-in one.
    pub native_dialogs: bool,
}

pub struct App {
    pub editor: Editor,
    pub settings: Settings,
    pub(super) ctx: Context,
    pub(super) host: Host,
    /// Commands that widgets and keys asked for in this frame.
    pub(super) queue: Vec<Command>,
    pub(super) textures: Textures,
    pub(super) canvas: Canvas,
    pub(super) panels: Panels,
    pub(super) lab: Lab,
    pub(super) dialog: Option<Dialog>,
    pub(super) notices: Notices,
    pub(super) disk: Disk,
    pub(super) jobs: Jobs,
    pub(super) assets: Assets,
    pub(super) reload: Reload,
    pub(super) player: Player,
    pub(super) hosting: Option<Hosting>,
    /// The art of a playtest that is not of the open work.
    pub(super) guest_skin: Option<Skin>,
    /// Whether this window only plays, and has no editor to go back to.
    pub(super) play_only: bool,
    /// Whether a text field had the keyboard at the end of the last frame.
    pub(super) typing: bool,
    pub(super) closing: bool,
    stored_settings: Settings,
    title: String,
}

impl App {
    fn new(ctx: &Context, host: Host) -> Self {
        theme::install(ctx);
        let settings = Settings::load(&host.folder);
        let app = Self {
            editor: Editor::new(Workspace::untitled(starter::map())),
            stored_settings: settings.clone(),
            settings,
            ctx: ctx.clone(),
            queue: Vec::new(),
            textures: Textures::new(ctx, Art::builtin()),
            canvas: Canvas::default(),
            panels: Panels::new(&host),
            lab: Lab::new(ctx),
            dialog: None,
            notices: Notices::default(),
            disk: Disk::new(ctx, &host),
            jobs: Jobs::default(),
            assets: Assets::default(),
            reload: Reload::default(),
            player: Player::default(),
            hosting: None,
            guest_skin: None,
            play_only: false,
            typing: false,
            closing: false,
            title: String::new(),
            host,
        };
        app.apply_settings();
        app
    }

    /// The editor on `path`, or on what was open last, or on the starter map.
    pub fn editor(ctx: &Context, host: Host, path: Option<&Path>, options: formats::Options) -> Self {
        let mut app = Self::new(ctx, host);
        match (path, app.settings.last.clone()) {
            (Some(path), _) => app.open(path, &options),
            (None, Some((last, level))) if last.exists() => {
                app.open(&last, &options);
                app.editor.workspace.open_level(level);
            }
            _ => {}
        }
        // A file that was asked for by name has its question answered first.
        let question = app.dialog.take();
        if app.offer_recovery() && question.is_some() {
            app.notices.warn("Recovery", vec!["Unsaved work is waiting under File, Recover unsaved work.".to_owned()]);
        }
        app.dialog = question.or(app.dialog.take());
        app
    }

    pub fn player(ctx: &Context, host: Host, playtest: Playtest, skin: Skin) -> Self {
        let mut app = Self { play_only: true, guest_skin: Some(skin), ..Self::new(ctx, host) };
        app.editor.play = Some(playtest);
        app
    }

    /// What goes on even while the window is hidden.
    pub fn logic(&mut self, ctx: &Context) {
        if ctx.input(|input| input.viewport().close_requested()) && !self.closing && self.editor.workspace.is_dirty() {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
            self.guard(Intent::Quit);
        }
        self.follow_disk();
        self.follow_jobs();
    }

    pub fn ui(&mut self, ui: &mut Ui) {
        self.read_keys();
        self.take_dropped_files();
        self.run_queue();
        self.follow_lab();
        self.advance_play();

        let popup_was_open = egui::Popup::is_any_open(&self.ctx);
        if self.dialog.is_some() {
            // Otherwise a tooltip that was open would stay lit over the dialog.
            ui.visuals_mut().disabled_alpha = 1.0;
            ui.disable();
        }
        self.top_bar(ui);
        self.status_bar(ui);
        if self.shows_assets() {
            self.assets_view(ui);
        } else {
            if !self.play_only {
                self.tool_panel(ui);
            }
            self.side_panel(ui);
            self.bottom_panel(ui);
            self.banners(ui);
            self.canvas(ui, !popup_was_open && self.dialog.is_none());
        }
        self.show_dialog();
        self.run_queue();
        self.end_frame();
    }

    fn end_frame(&mut self) {
        self.typing = self.ctx.text_edit_focused();
        let holding = self.ctx.input(|input| input.pointer.any_down());
        if !self.typing && !holding && self.editor.gesture().is_none() {
            self.editor.settle();
        }
        if self.play_only && self.editor.play.is_none() {
            self.ctx.send_viewport_cmd(ViewportCommand::Close);
        }
        self.guest_skin = self.guest_skin.take().filter(|_| self.editor.play.is_some());
        self.assets.open &= self.editor.play.is_none();
        self.follow_workspace();
        self.update_hosting();

        let workspace = &self.editor.workspace;
        let title = match (self.play_only, workspace.is_dirty()) {
            (true, _) => "Tankyard".to_owned(),
            (false, dirty) => format!("{}{} - Tankyard", workspace.title(), if dirty { " *" } else { "" }),
        };
        if title != self.title {
            self.ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
        if !self.play_only {
            let home = workspace.home().path().filter(|path| path.to_str().is_some());
            self.settings.last = home.map(|path| (path.to_owned(), workspace.current_index()));
        }
        if self.settings != self.stored_settings {
            self.stored_settings = self.settings.clone();
            self.apply_settings();
            let saved = self.settings.save(&self.host.folder);
            self.notices.report("Settings", saved);
        }
    }

    fn apply_settings(&self) {
        self.ctx.set_theme(if self.settings.light_theme { Theme::Light } else { Theme::Dark });
        self.ctx.set_zoom_factor(self.settings.ui_scale);
    }
}
