//! The dialogs. One at most is open, and it has the keyboard and the mouse.

mod browser;
mod controls;
mod export;
mod export_map;
mod import;
mod palette;
mod questions;
mod resize;
mod shortcuts;
mod target;

pub use browser::{Browser, Pick, Request};
pub use import::Import;
pub use palette::Palette;
pub use resize::Resize;

use super::App;
use super::files::{Intent, Purpose};
use super::lab::Suggest;
use crate::edit::workspace::recovery::Orphan;
use egui::{Id, Modal, Ui};

pub enum Dialog {
    Unsaved(Intent),
    /// A save met a file that was changed elsewhere; the intent follows the save.
    Conflict(Option<Intent>),
    Recover(Vec<Orphan>),
    Browser(Browser, Purpose),
    ExportPack(Box<export::ExportPack>),
    ExportMap(Box<export_map::ExportMap>),
    Import(Box<Import>),
    /// Map files that were dropped on a project.
    Dropped(Vec<std::path::PathBuf>),
    Resize(Resize),
    Suggest(Box<Suggest>),
    /// With the seat and button that wait for a key.
    Controls(Option<(usize, usize)>),
    Palette(Palette),
    Host,
    Shortcuts,
}

impl Dialog {
    fn width(&self) -> f32 {
        match self {
            Self::Resize(_) => 320.0,
            Self::Suggest(_) => Suggest::WIDTH,
            Self::Unsaved(_) | Self::Conflict(_) | Self::Host | Self::Dropped(_) => 420.0,
            Self::ExportPack(_) | Self::ExportMap(_) => 580.0,
            Self::Import(import) => import.width(),
            Self::Recover(_) | Self::Palette(_) | Self::Browser(..) => 560.0,
            Self::Controls(_) => 640.0,
            Self::Shortcuts => 940.0,
        }
    }
}

impl App {
    pub fn has_dialog(&self) -> bool {
        self.dialog.is_some()
    }

    pub(super) fn show_dialog(&mut self) {
        let Some(dialog) = self.dialog.take() else { return };
        let (ctx, id) = (self.ctx.clone(), Id::unique(("dialog", std::mem::discriminant(&dialog))));
        let width = dialog.width().min(ctx.content_rect().width() - 60.0);
        let mut modal = Modal::new(id).frame(egui::Frame::window(&ctx.global_style()));
        if matches!(dialog, Dialog::Palette(_)) {
            modal = modal.area(Modal::default_area(id).anchor(egui::Align2::CENTER_TOP, [0.0, 70.0]));
        }
        let shown = modal.show(&ctx, |ui| {
            ui.set_width(width);
            self.dialog_content(ui, dialog)
        });
        // Closing a dialog is always the harmless answer, so Esc and a click outside do just that.
        let dismissed = shown.should_close();
        match shown.inner.filter(|_| !dismissed) {
            Some(dialog) => self.dialog = self.dialog.take().or(Some(dialog)),
            None => ctx.request_repaint(),
        }
    }

    /// Draws `dialog`, and gives it back while it stays open.
    fn dialog_content(&mut self, ui: &mut Ui, dialog: Dialog) -> Option<Dialog> {
        match dialog {
            Dialog::Unsaved(intent) => self.ask_unsaved(ui, intent),
            Dialog::Conflict(then) => self.ask_conflict(ui, then),
            Dialog::Recover(orphans) => self.ask_recover(ui, orphans),
            Dialog::Browser(mut browser, purpose) => match browser.show(ui) {
                Some(answer) => {
                    answer.into_iter().zip([purpose]).for_each(|(path, purpose)| self.use_path(purpose, path));
                    None
                }
                None => Some(Dialog::Browser(browser, purpose)),
            },
            Dialog::ExportPack(mut export) => {
                self.export_pack_dialog(ui, &mut export).then_some(Dialog::ExportPack(export))
            }
            Dialog::ExportMap(mut export) => {
                self.export_map_dialog(ui, &mut export).then_some(Dialog::ExportMap(export))
            }
            Dialog::Import(import) => self.import_dialog(ui, import).map(Dialog::Import),
            Dialog::Dropped(paths) => self.ask_dropped(ui, paths),
            Dialog::Resize(resize) => self.resize_dialog(ui, resize).map(Dialog::Resize),
            Dialog::Suggest(suggest) => self.suggest_dialog(ui, suggest).map(Dialog::Suggest),
            Dialog::Controls(waiting) => self.controls_dialog(ui, waiting),
            Dialog::Palette(palette) => self.palette(ui, palette).map(Dialog::Palette),
            Dialog::Host => self.host_dialog(ui),
            Dialog::Shortcuts => shortcuts::show(ui).then_some(Dialog::Shortcuts),
        }
    }
}
