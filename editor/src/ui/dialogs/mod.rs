//! The dialogs. Each one's `show` draws it, and gives whether it stays open.

mod controls;
mod export;
mod export_map;
mod import;
mod palette;
mod questions;
mod recover;
mod replaced;
mod resize;
mod shortcuts;
mod suggest;
mod target;

pub use controls::Controls;
pub use export::{Export, Product};
pub use export_map::ExportMap;
pub use import::Import;
pub use palette::Palette;
pub use questions::{AskPath, ChangedOnDisk, Dropped, Unsaved};
pub use recover::Recover;
pub use replaced::Replaced;
pub use resize::Resize;
pub use suggest::Suggest;
pub use target::TargetField;

use super::commands::Commands;
use super::painter::Textures;
use crate::edit::settings::Settings;
use crate::edit::workspace::Workspace;
use egui::{Context, Id, Modal};

pub enum Dialog {
    Unsaved(Unsaved),
    ChangedOnDisk(ChangedOnDisk),
    Recover(Recover),
    AskPath(Box<AskPath>),
    Export(Box<Export>),
    ExportMap(Box<ExportMap>),
    Import(Box<Import>),
    Dropped(Dropped),
    Replaced(Replaced),
    Resize(Resize),
    Suggest(Box<Suggest>),
    Controls(Controls),
    Palette(Palette),
    Host,
    Shortcuts,
}

impl Dialog {
    fn width(&self) -> f32 {
        match self {
            Self::Resize(_) => 320.0,
            Self::Suggest(_) => Suggest::WIDTH,
            Self::Unsaved(_) | Self::ChangedOnDisk(_) | Self::Host | Self::Dropped(_) => 420.0,
            Self::Export(_) | Self::ExportMap(_) => 580.0,
            Self::Import(import) => import.width(),
            Self::Recover(_) | Self::Replaced(_) | Self::Palette(_) | Self::AskPath(_) => 560.0,
            Self::Controls(_) => 640.0,
            Self::Shortcuts => 940.0,
        }
    }

    /// Whether it has bots of its own playing, which the lab's should make room for.
    pub fn runs_bots(&self) -> bool {
        matches!(self, Self::Suggest(_))
    }

    /// Draws the dialog over the window, lends it what it shows, and gives whether it stays open.
    pub fn show(
        &mut self,
        ctx: &Context,
        workspace: &Workspace,
        settings: &Settings,
        textures: &Textures,
        commands: &mut Commands,
    ) -> bool {
        let id = Id::unique(("dialog", std::mem::discriminant(self)));
        let width = self.width().min(ctx.content_rect().width() - 60.0);
        let mut modal = Modal::new(id).frame(egui::Frame::window(&ctx.global_style()));
        if matches!(self, Self::Palette(_)) {
            modal = modal.area(Modal::default_area(id).anchor(egui::Align2::CENTER_TOP, [0.0, 70.0]));
        }
        let shown = modal.show(ctx, |ui| {
            ui.set_width(width);
            match self {
                Self::Unsaved(dialog) => dialog.show(ui, &workspace.title(), commands),
                Self::ChangedOnDisk(dialog) => dialog.show(ui, commands),
                Self::Recover(dialog) => dialog.show(ui, commands),
                Self::Replaced(dialog) => dialog.show(ui),
                Self::AskPath(dialog) => dialog.show(ui, commands),
                Self::Export(dialog) => dialog.show(ui, workspace, commands),
                Self::ExportMap(dialog) => dialog.show(ui, workspace, commands),
                Self::Import(dialog) => dialog.show(ui, textures, commands),
                Self::Dropped(dialog) => dialog.show(ui, &workspace.title(), commands),
                Self::Resize(dialog) => dialog.show(ui, workspace.current().present(), commands),
                Self::Suggest(dialog) => dialog.show(ui, workspace, &textures.art, commands),
                Self::Controls(dialog) => dialog.show(ui, &settings.bindings, textures, commands),
                Self::Palette(dialog) => dialog.show(ui, commands),
                Self::Host => questions::who_can_join(ui, commands),
                Self::Shortcuts => shortcuts::show(ui),
            }
        });
        // Closing a dialog is always the harmless answer, so Esc and a click outside do just that.
        !shown.should_close() && shown.inner
    }
}
