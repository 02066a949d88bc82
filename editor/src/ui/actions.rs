//! Runs commands: those that need the window here, and the rest in the editor's core.

use super::App;
use super::dialogs::{self, Dialog};
use super::files::{Intent, Purpose};
use crate::edit::commands::Command;
use crate::edit::settings::Settings;
use crate::edit::tools::Tool;
use egui::ViewportCommand;

const SCALE_STEP: f32 = 0.25;

impl App {
    pub(super) fn run_queue(&mut self) {
        for command in std::mem::take(&mut self.queue) {
            self.run(command);
        }
    }

    pub(super) fn can(&self, command: Command) -> bool {
        use Command::*;
        if self.shows_assets() && !super::assets::works_without_map(command) {
            // Esc leaves the view.
            return command == Cancel;
        }
        let for_players = command.entry().context == crate::edit::commands::Context::Play
            || matches!(
                command,
                Quit | Controls | Shortcuts | ZoomIn | ZoomOut | ZoomToFit | ActualSize | Show(_) | Theme
            )
            || matches!(command, LargerInterface | SmallerInterface | NormalInterface);
        if matches!(command, RestartHosted | SaveHosted | StopHosting) {
            return self.hosting.is_some();
        }
        let in_lab = !matches!(command, Lab(command) if !self.can_in_lab(command));
        in_lab && self.editor.can(command) && (for_players || !self.play_only)
    }

    /// Whether a command that switches something has it on; `None` for the others.
    pub(super) fn is_on(&self, command: Command) -> Option<bool> {
        let tools = &self.editor.tools;
        Some(match command {
            Command::Tool(tool) => tools.tool == tool,
            Command::Tile(tile) => tools.tile == tile && tools.tool.uses_tile(),
            Command::Symmetry(symmetry) => tools.symmetry == symmetry,
            Command::Quarters => tools.quarters,
            Command::Filled => tools.filled,
            Command::Assets => self.shows_assets(),
            Command::Show(overlay) => self.settings.shows(overlay),
            Command::Lab(crate::edit::commands::LabCommand::Bots) => self.settings.bots,
            Command::Theme => self.settings.light_theme,
            Command::Host => self.hosting.as_ref()?.shown,
            Command::Pause => self.editor.play.as_ref().is_some_and(|play| play.is_paused()),
            _ => return None,
        })
    }

    pub fn run(&mut self, command: Command) {
        if !self.can(command) {
            return;
        }
        self.notices.status.clear();
        self.ctx.request_repaint();
        if command == Command::Cut {
            self.copy();
        }
        if command == Command::Assets || command == Command::Cancel && self.shows_assets() {
            self.editor.settle();
            return self.toggle_assets();
        }
        self.editor.run(command);
        match command {
            Command::Undo => ["Import", "Paste"].into_iter().for_each(|topic| self.notices.clear(topic)),
            Command::NewMap => self.guard(Intent::NewMap),
            Command::NewProject => self.ask_path(Purpose::NewProject),
            Command::Open => self.ask_path(Purpose::Open),
            Command::OpenProject => self.ask_path(Purpose::OpenProject),
            Command::Save => self.save(None),
            Command::SaveAs => self.ask_path(Purpose::SaveAs(None)),
            Command::Recover if !self.offer_recovery() => self.notices.say("There is no unsaved work to recover."),
            Command::ImportLevel => self.ask_path(Purpose::ImportLevel),
            Command::ExportPack => self.dialog = Some(Dialog::ExportPack(Box::new(self.new_pack_export()))),
            Command::ExportMap => self.dialog = Some(Dialog::ExportMap(Box::new(self.new_map_export()))),
            Command::ExportAgain => self.export_again(),
            Command::Quit => self.guard(Intent::Quit),

            Command::Copy => self.copy(),
            Command::Paste => self.ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            Command::MakeStamp => self.make_stamp(),
            Command::Cursor(_) | Command::UseAtCursor | Command::EraseAtCursor => self.canvas.use_keyboard(),
            Command::RenameLevel => self.panels.start_renaming(),
            Command::Resize => self.dialog = Some(Dialog::Resize(dialogs::Resize::of(self.editor.workspace.map()))),

            Command::StartSkin => self.start_skin(),
            Command::ChooseSkin => self.ask_path(Purpose::Skin),
            Command::ExportAtlas => self.ask_path(Purpose::Atlas),
            Command::ExportTileset => self.ask_path(Purpose::Tileset),

            Command::ZoomIn => self.canvas.camera.step(1, None),
            Command::ZoomOut => self.canvas.camera.step(-1, None),
            Command::ZoomToFit => self.canvas.camera.fit(),
            Command::ActualSize => self.canvas.camera.zoom_to(1.0, None),
            Command::Show(overlay) if !self.settings.overlays.remove(&overlay) => {
                _ = self.settings.overlays.insert(overlay)
            }
            Command::Theme => self.settings.light_theme = !self.settings.light_theme,
            Command::LargerInterface => self.scale_interface(self.settings.ui_scale + SCALE_STEP),
            Command::SmallerInterface => self.scale_interface(self.settings.ui_scale - SCALE_STEP),
            Command::NormalInterface => self.scale_interface(1.0),

            Command::Lab(command) => self.run_in_lab(command),
            Command::PlayCampaign => {
                let started = self.editor.play_campaign();
                self.notices.report("Play", started);
            }
            Command::SaveReplay => self.ask_path(Purpose::Replay),
            Command::SaveGif => self.ask_path(Purpose::Gif),
            Command::Host => self.host_command(),
            Command::RestartHosted => self.restart_hosted(),
            Command::SaveHosted => self.ask_to_save_hosted(),
            Command::StopHosting => self.hosting = None,
            Command::Controls => self.dialog = Some(Dialog::Controls(None)),
            Command::Palette => self.dialog = Some(Dialog::Palette(dialogs::Palette::default())),
            Command::Shortcuts => self.dialog = Some(Dialog::Shortcuts),
            _ => {}
        }
    }

    fn scale_interface(&mut self, scale: f32) {
        self.settings.ui_scale = scale.clamp(*Settings::UI_SCALES.start(), *Settings::UI_SCALES.end());
    }

    fn copy(&mut self) {
        self.ctx.copy_text(self.editor.copy().to_text());
        self.notices.say(if self.editor.level().selection().is_some() {
            "Copied the selection as text."
        } else {
            "Copied the map as text."
        });
    }

    fn make_stamp(&mut self) {
        let clip = self.editor.copy();
        let kept = self.panels.stamps.keep(&clip);
        self.notices.report("Stamp", kept);
        self.editor.run(Command::Cancel);
        (self.editor.tools.stamp, self.editor.tools.tool) = (Some(clip), Tool::Stamp);
    }
}
