//! Hands each command and action to the part that carries it out. Every `match` here names every
//! case, so a command without a handler does not compile.

#![deny(clippy::wildcard_enum_match_arm)]

use super::{App, Role};
use crate::edit::commands::{
    ArtCommand, ClipboardCommand, Command, EditCommand, FileCommand, HostCommand, LabCommand, OpenCommand, PlayCommand,
    ToolCommand, ViewCommand,
};
use crate::edit::editor::Change;
use crate::edit::lab::Lab;
use crate::edit::workspace::{Target, Workspace};
use crate::ui::actions::{Action, Destination, FileAction, Intent, Purpose};
use crate::ui::commands::State;
use crate::ui::dialogs::{Controls, Dialog, Palette, Product, Replaced, Resize, Suggest};
use crate::ui::panels::Tab;
use crate::ui::topic::Topic;
use crate::ui::{flows, lab};
use egui::ViewportCommand;
use std::sync::Arc;

const SCALE_STEP: f32 = 0.25;

impl App {
    #[expect(clippy::wildcard_enum_match_arm, reason = "a command needs nothing more unless it says so here")]
    pub(super) fn can(&self, command: Command) -> bool {
        if self.assets.open && !command.works_without_map() {
            // Esc leaves the view.
            return command == EditCommand::Cancel.into();
        }
        let possible = match command {
            Command::Host(command) => self.hosting.can(command),
            Command::View(ViewCommand::PlayTools) => self.game.is_some(),
            // In a whole game, Esc opens the pause card, which leads to the title.
            Command::Play(PlayCommand::Stop) => self.game.is_none(),
            Command::Lab(LabCommand::WatchLoss) => self.results().typical_loss(self.inspector.balance.skill).is_some(),
            Command::Lab(LabCommand::SaveReport) => !self.shell.jobs.is_running(Topic::Report),
            Command::Lab(LabCommand::NextHeatMap) => self.settings.bots,
            _ => true,
        };
        possible && self.editor.can(command) && (self.role != Role::Player || command.works_without_editor())
    }

    #[expect(clippy::wildcard_enum_match_arm, reason = "most commands switch nothing")]
    pub(super) fn state_of(&self, command: Command) -> State {
        let (tools, workspace) = (&self.editor.tools, &self.editor.workspace);
        let is_on = match command {
            Command::Tool(ToolCommand::Use(tool)) => Some(tools.tool == tool),
            Command::Tool(ToolCommand::Tile(tile)) => Some(tools.tile == tile && tools.tool.uses_tile()),
            Command::Tool(ToolCommand::Symmetry(symmetry)) => Some(tools.symmetry == symmetry),
            Command::Tool(ToolCommand::Quarters) => Some(tools.quarters),
            Command::Tool(ToolCommand::Filled) => Some(tools.filled),
            Command::Art(ArtCommand::Assets) => Some(self.assets.open),
            Command::View(ViewCommand::Show(overlay)) => Some(self.settings.shows(overlay)),
            Command::View(ViewCommand::PlayTools) => self.game.as_ref().map(|game| game.shows_tools),
            Command::View(ViewCommand::Theme) => Some(self.settings.light_theme),
            Command::Lab(LabCommand::Bots) => Some(self.settings.bots),
            Command::Host(HostCommand::Host) => self.hosting.is_shown(),
            Command::Play(PlayCommand::Pause) => Some(self.editor.play.as_ref().is_some_and(|play| play.is_paused())),
            _ => None,
        };
        let step = match command {
            Command::Edit(EditCommand::Undo) => workspace.undo_label(),
            Command::Edit(EditCommand::Redo) => workspace.redo_label(),
            _ => None,
        };
        State { can_run: self.can(command), is_on, detail: step.map(str::to_lowercase) }
    }

    /// Runs `command`, if it can run, and all that follows from it at once.
    pub fn run(&mut self, command: impl Into<Command>) {
        self.perform(Action::Run(command.into()));
        self.perform_queued();
    }

    pub(super) fn perform_queued(&mut self) {
        while let Some(action) = self.shell.next_action() {
            self.perform(action);
        }
    }

    pub(super) fn perform(&mut self, action: Action) {
        let shell = &mut self.shell;
        shell.ctx.request_repaint();
        match action {
            Action::Run(command) => self.run_command(command),
            Action::Change(change) => self.editor.apply(change),
            Action::File(action) => flows::perform(action, &mut self.editor, &mut self.settings, shell),
            Action::Show(destination) => self.show(destination),
            Action::Say(line) => shell.notices.say(line),
            Action::Warn(topic, warnings) => shell.notices.warn(topic, warnings),
            Action::Open(workspace) => self.take_workspace(*workspace),
            Action::Recover(recovered) => {
                let workspace = self.disk.autosave.take_over(*recovered);
                self.take_workspace(workspace);
            }
            Action::Close => {
                self.role = Role::Closing;
                self.disk.autosave.discard();
                shell.ctx.send_viewport_cmd(ViewportCommand::Close);
            }
            Action::Watch(play, skin) => {
                if skin.is_some() {
                    self.canvas.camera.fit();
                }
                (self.editor.play, self.guest_skin) = (Some(*play), skin);
            }
            Action::Choose(choice) => {
                shell.notices.clear_status();
                if let Some(view) = &mut self.game {
                    view.game.choose(choice, &mut self.editor.play);
                }
            }
            Action::Published { line, path } => flows::export::announce(line, path, shell),
            Action::OpenOutside(path) => flows::export::open_outside(path, shell),
            Action::SkinLoaded(skin, art) => self.skin.take(skin, art, self.assets.open, shell),
            Action::SetBotMatches(matches) => self.settings.bot_matches = matches,
            Action::SetBindings(bindings) => self.settings.bindings = *bindings,
            Action::DeleteStamp(file) => _ = shell.notices.report(Topic::Stamp, self.tools.stamps.delete(&file)),
            Action::StartHosting { lan } => {
                self.editor.stop_play();
                let started = self.hosting.start(lan, self.editor.workspace.level(), self.skin.art(), &shell.ctx);
                shell.notices.report(Topic::Host, started);
            }
        }
    }

    fn take_workspace(&mut self, workspace: Workspace) {
        self.editor.replace(workspace);
        (self.lab, self.inspector.checks) = (Lab::default(), Default::default());
        if let Some(Target::Atlas(_, packing)) = flows::export::last(&self.editor.workspace, &self.settings) {
            self.assets.packing.settings = packing;
        }
        for topic in [Topic::Open, Topic::Save, Topic::Export, Topic::Published] {
            self.shell.notices.clear(topic);
        }
        if let Some(path) = self.editor.workspace.home().path() {
            self.settings.note_opened(path);
        }
        self.show(Destination::WholeMap);
    }

    fn show(&mut self, destination: Destination) {
        match destination {
            Destination::WholeMap => {
                self.assets.open = false;
                self.canvas.camera.fit();
            }
            Destination::Assets => {
                (self.assets.open, self.editor.play) = (true, None);
                // The view lists the skin's problems in the place of their banner.
                self.shell.notices.clear(Topic::Art);
            }
            Destination::Checks { file, problem } => {
                (self.assets.open, self.editor.play) = (false, None);
                if let Some(index) = self.editor.workspace.files().iter().position(|own| *own == file) {
                    self.editor.apply(Change::OpenLevel(index));
                }
                self.show_tab(Tab::Checks);
                self.inspector.checks.chosen = problem;
                if let Some(area) = problem {
                    self.show(Destination::Area(area));
                }
            }
            Destination::Area(area) => self.canvas.camera.reveal_quarters(area),
        }
    }

    fn show_tab(&mut self, tab: Tab) {
        self.inspector.tab = tab;
        // The host's panel lies over the tabs.
        self.hosting.hide();
    }

    fn run_command(&mut self, command: Command) {
        if !self.can(command) {
            return;
        }
        self.shell.notices.clear_status();
        if self.assets.open && command == EditCommand::Cancel.into() {
            self.assets.open = false;
            return;
        }
        let ran = self.editor.run(command);
        match command {
            Command::Edit(EditCommand::Undo) => {
                self.shell.notices.clear(Topic::Import);
                self.shell.notices.clear(Topic::Paste);
            }
            Command::Edit(EditCommand::Cursor(_) | EditCommand::UseAtCursor | EditCommand::EraseAtCursor) => {
                self.canvas.mouse.yield_to_keyboard()
            }
            Command::Edit(_) | Command::Tool(_) | Command::Level(_) => {}
            Command::Play(_) => _ = self.shell.notices.report(Topic::Play, ran),
            Command::File(command) => self.run_file(command),
            Command::Clipboard(command) => self.run_clipboard(command),
            Command::Art(command) => self.run_art(command),
            Command::View(command) => self.run_view(command),
            Command::Host(command) => self.run_host(command),
            Command::Lab(command) => self.run_lab(command),
            Command::Open(command) => self.run_open(command),
        }
        self.assets.open &= self.editor.play.is_none();
    }

    fn ask_path(&mut self, purpose: Purpose) {
        flows::paths::ask(purpose, &self.editor.workspace, &self.settings, &mut self.shell);
    }

    fn run_file(&mut self, command: FileCommand) {
        let (workspace, settings, shell) = (&self.editor.workspace, &self.settings, &mut self.shell);
        match command {
            FileCommand::NewMap => shell.ask(FileAction::Leave(Intent::NewMap)),
            FileCommand::NewProject => self.ask_path(Purpose::NewProject),
            FileCommand::Open => self.ask_path(Purpose::Open),
            FileCommand::OpenProject => self.ask_path(Purpose::OpenProject),
            FileCommand::Save => shell.ask(FileAction::Save(None)),
            FileCommand::SaveAs => self.ask_path(Purpose::SaveAs(None)),
            FileCommand::Recover => {
                if !self.disk.offer_recovery(shell) {
                    shell.notices.say("There is no unsaved work to recover.");
                }
            }
            FileCommand::ImportLevel => self.ask_path(Purpose::ImportLevel),
            FileCommand::Publish => flows::export::ask(Some(Product::PAGE), workspace, settings, shell),
            FileCommand::ExportPack => flows::export::ask(None, workspace, settings, shell),
            FileCommand::ExportMap => flows::export::ask_map(workspace, settings, shell),
            FileCommand::ExportAgain => {
                let (shown, has_errors) =
                    (self.assets.open.then_some(self.assets.packing.settings), self.results().has_errors());
                flows::export::again(
                    shown,
                    has_errors,
                    &mut self.editor.workspace,
                    &mut self.settings,
                    &mut self.shell,
                );
            }
            FileCommand::SaveReplay | FileCommand::SaveGif => {
                let Some(play) = &self.editor.play else { return };
                let (replay, art) = (Arc::new(play.timeline.replay().clone()), self.skin.art().clone());
                self.ask_path(if command == FileCommand::SaveGif {
                    Purpose::Gif(replay, art)
                } else {
                    Purpose::Replay(replay)
                });
            }
            FileCommand::Quit => shell.ask(FileAction::Leave(Intent::Quit)),
        }
    }

    fn run_clipboard(&mut self, command: ClipboardCommand) {
        let (editor, shell) = (&mut self.editor, &mut self.shell);
        match command {
            ClipboardCommand::Cut | ClipboardCommand::Copy => {
                shell.ctx.copy_text(editor.copy().to_text());
                if command == ClipboardCommand::Cut {
                    shell.ask(Action::Run(EditCommand::Delete.into()));
                }
                let what = if editor.level().selection().is_some() { "the selection" } else { "the map" };
                shell.ask(Action::Say(format!("Copied {what} as text.")));
            }
            ClipboardCommand::Paste => shell.ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            ClipboardCommand::MakeStamp => {
                let clip = editor.copy();
                shell.notices.report(Topic::Stamp, self.tools.stamps.keep(&clip));
                shell.ask(Action::Run(EditCommand::Cancel.into()));
                shell.ask(Change::Stamp(clip));
            }
        }
    }

    fn run_art(&mut self, command: ArtCommand) {
        match command {
            ArtCommand::Assets if self.assets.open => self.assets.open = false,
            ArtCommand::Assets => self.show(Destination::Assets),
            ArtCommand::StartSkin => flows::skin::start(&self.editor.workspace, &self.settings, &mut self.shell),
            ArtCommand::ChooseSkin => self.ask_path(Purpose::Skin),
            ArtCommand::RemoveSkin => self.editor.apply(Change::RemoveSkin),
            ArtCommand::ExportAtlas => self.ask_path(Purpose::Atlas(self.assets.packing.settings)),
            ArtCommand::ExportTileset => self.ask_path(Purpose::Tileset),
        }
    }

    fn run_view(&mut self, command: ViewCommand) {
        let (camera, settings) = (&mut self.canvas.camera, &mut self.settings);
        match command {
            ViewCommand::ZoomIn => camera.step(1, None),
            ViewCommand::ZoomOut => camera.step(-1, None),
            ViewCommand::ZoomToFit => camera.fit(),
            ViewCommand::ActualSize => camera.zoom_to(1.0, None),
            ViewCommand::Show(overlay) => settings.toggle(overlay),
            ViewCommand::PlayTools => {
                if let Some(game) = &mut self.game {
                    game.shows_tools.toggle();
                }
            }
            ViewCommand::Theme => settings.light_theme.toggle(),
            ViewCommand::LargerInterface => settings.set_ui_scale(settings.ui_scale + SCALE_STEP),
            ViewCommand::SmallerInterface => settings.set_ui_scale(settings.ui_scale - SCALE_STEP),
            ViewCommand::NormalInterface => settings.set_ui_scale(1.0),
        }
    }

    fn run_host(&mut self, command: HostCommand) {
        match command {
            HostCommand::Host if self.hosting.is_shown().is_none() => self.shell.dialog = Some(Dialog::Host),
            HostCommand::Host => {
                self.hosting.toggle(self.editor.play.is_some());
                self.editor.stop_play();
            }
            HostCommand::Restart => self.hosting.restart(),
            // The match is taken now, since it goes on while the designer chooses a file.
            HostCommand::SaveMatch => match self.hosting.replay() {
                Some(replay) => self.ask_path(Purpose::Replay(replay)),
                None => self.shell.notices.say("Nobody has played yet."),
            },
            HostCommand::Stop => self.hosting = Default::default(),
        }
    }

    fn run_lab(&mut self, command: LabCommand) {
        let results = self.lab.results(&self.editor.workspace, &self.settings);
        match command {
            LabCommand::Checks => self.show_tab(Tab::Checks),
            LabCommand::Balance => self.show_tab(Tab::Balance),
            LabCommand::Bots => self.settings.bots.toggle(),
            LabCommand::NextHeatMap => self.inspector.balance.next_heat_map(results),
            LabCommand::WatchLoss => lab::watch_loss(results, self.inspector.balance.skill, &mut self.shell.jobs),
            LabCommand::SaveReport => self.ask_path(Purpose::Report(self.skin.art().clone())),
            LabCommand::Suggest => {
                let suggest = Suggest::new(&self.shell.ctx, self.shell.wake.clone());
                self.shell.dialog = Some(Dialog::Suggest(Box::new(suggest)));
            }
        }
    }

    fn run_open(&mut self, command: OpenCommand) {
        self.shell.dialog = Some(match command {
            OpenCommand::RenameLevel => {
                self.show_tab(Tab::Level);
                return self.inspector.level.start_renaming();
            }
            OpenCommand::Resize => Dialog::Resize(Resize::of(self.editor.workspace.map())),
            OpenCommand::Replaced => Dialog::Replaced(Replaced::new(self.home.clone(), self.shell.wake.clone())),
            OpenCommand::Controls => Dialog::Controls(Controls::default()),
            OpenCommand::Palette => Dialog::Palette(Palette::default()),
            OpenCommand::Shortcuts => Dialog::Shortcuts,
        });
    }
}
