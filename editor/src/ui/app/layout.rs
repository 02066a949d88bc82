//! Which panel goes where, and what each is lent.

use super::{App, Role};
use crate::edit::editor::Pointer;
use crate::ui::canvas::{self, Overlays};
use crate::ui::commands::Commands;
use crate::ui::file_banners;
use crate::ui::lab::{Highlights, Legend};
use crate::ui::panels::{self, MenuBar, StatusBar};
use crate::ui::play::{Hud, Screens, TimelineBar};
use egui::{CentralPanel, Ui};

impl App {
    pub(super) fn draw(&mut self, ui: &mut Ui) {
        let is_reachable = !self.shell.is_modal() && !egui::Popup::is_any_open(ui.ctx());
        if self.shell.is_modal() {
            // Otherwise a tooltip that was open would stay lit over the dialog.
            ui.visuals_mut().disabled_alpha = 1.0;
            ui.disable();
        }
        let commands = &mut Commands::new(|command| self.state_of(command), !self.shell.is_modal());
        let has_tools = self.editor.play.is_some() && self.game.as_ref().is_none_or(|game| game.shows_tools);
        if self.role == Role::Player && !has_tools {
            self.bare_game(ui, commands);
        } else if self.assets.open {
            self.bars(ui, commands);
            self.banners(ui, commands);
            let (skin, is_covered) = (self.editor.workspace.skin(), self.shell.is_modal());
            self.assets.follow(self.skin.art(), &self.shell.ctx, &self.shell.wake);
            self.assets.show(ui, &skin, &self.skin.textures, self.skin.failure(), is_covered, commands);
        } else {
            self.bars(ui, commands);
            self.panels(ui, commands);
            self.banners(ui, commands);
            // What the panels asked for shows on the map in this same frame.
            self.perform_asked(commands);
            CentralPanel::no_frame().show(ui, |ui| self.map(ui, is_reachable, commands));
        }
        self.perform_asked(commands);

        if let Some(dialog) = &mut self.shell.dialog
            && !dialog.show(ui.ctx(), &self.editor.workspace, &self.settings, &self.skin.textures, commands)
        {
            self.shell.dialog = None;
            ui.ctx().request_repaint();
        }
        self.shell.jobs.opening_card(ui.ctx());
        self.perform_asked(commands);
    }

    fn perform_asked(&mut self, commands: &mut Commands) {
        for action in commands.take_asked() {
            self.perform(action);
            self.perform_queued();
        }
    }

    fn banners(&mut self, ui: &mut Ui, commands: &mut Commands) {
        self.shell.notices.show(ui, commands);
        file_banners::show(ui, &self.editor, self.has_dialog(), commands);
    }

    /// The whole game as a player sees it, with nothing round the match but its figures.
    fn bare_game(&mut self, ui: &mut Ui, commands: &mut Commands) {
        let Some(game) = &mut self.game else { return };
        let (editor, textures) = (&self.editor, &self.skin.textures);
        game.figures(ui, editor.play.as_ref(), &self.canvas.scene, textures);
        self.shell.notices.show(ui, commands);
        self.shell.notices.status_sign(ui);
        CentralPanel::no_frame().show(ui, |ui| {
            let painted = self.canvas.paint(ui, editor, textures, true, false);
            game.card(ui, painted.map_rect(), false, textures, &self.settings.bindings, commands);
        });
    }

    fn bars(&mut self, ui: &mut Ui, commands: &mut Commands) {
        let editor = &self.editor;
        MenuBar { editor, recent: &self.settings.recent, only_plays: self.role == Role::Player }.show(ui, commands);
        let status = StatusBar {
            editor,
            results: self.lab.results(&editor.workspace, &self.settings),
            canvas: (!self.assets.open).then_some(&self.canvas),
            said: self.shell.notices.status(),
            is_whole_game: self.game.is_some(),
        };
        status.show(ui, &mut self.shell.jobs, commands);
    }

    fn panels(&mut self, ui: &mut Ui, commands: &mut Commands) {
        let (editor, textures) = (&self.editor, &self.skin.textures);
        let results = self.lab.results(&editor.workspace, &self.settings);
        if self.role != Role::Player {
            self.tools.show(ui, editor, textures, commands);
        }
        panels::side(ui, |ui| match &editor.play {
            Some(play) => {
                let (scene, bindings, frame_rate) =
                    (&self.canvas.scene, &self.settings.bindings, self.player.frame_rate());
                Hud { play, scene, bindings, textures, frame_rate }.show(ui, self.role != Role::Player, commands);
            }
            None if self.hosting.is_shown() == Some(true) => self.hosting.panel(ui, commands),
            None => self.inspector.show(ui, results, textures, commands),
        });
        panels::bottom(ui, |ui| match &editor.play {
            Some(play) => TimelineBar { play }.show(ui, commands),
            None => self.strip.show(ui, results, textures, commands),
        });
    }

    fn map(&mut self, ui: &mut Ui, is_reachable: bool, commands: &mut Commands) {
        let is_playing = self.editor.play.is_some();
        if let Some(why) = self.editor.workspace.current().broken().filter(|_| !is_playing) {
            return canvas::broken_level(ui, why);
        }
        let space_pans = !is_playing && !self.typing && !self.hosting.is_seated();
        for event in self.canvas.read_mouse(ui, &self.editor, is_reachable, space_pans) {
            if matches!(event, Pointer::Press(_)) {
                self.shell.notices.clear_status();
            }
            self.editor.point(event);
        }
        let is_hosted = !is_playing && self.hosting.show_match(ui, &mut self.canvas.scene);

        let (editor, textures) = (&self.editor, &self.skin.textures);
        let painted = self.canvas.paint(ui, editor, textures, is_playing || is_hosted, !self.shell.is_modal());
        let mut legend = Legend::default();
        let overlays = Overlays { editor, settings: &self.settings, painted: &painted, is_hosted };
        overlays.below_marks();
        // Heat maps and markers would hide a match's tanks.
        if !is_playing && !is_hosted {
            let (checks, balance) = (&self.inspector.checks, &self.inspector.balance);
            let highlights =
                Highlights { checks, balance, pointer: painted.pointer, is_painting: editor.gesture().is_some() };
            let results = self.lab.results(&editor.workspace, &self.settings);
            self.marks.paint(ui, &painted.painter, painted.placement, results, &highlights, &mut legend);
        }
        overlays.above_marks(ui, legend);
        let (map, bindings) = (painted.map_rect(), &self.settings.bindings);
        match (&editor.play, &mut self.game) {
            (Some(play), Some(game)) => game.card(ui, map, play.is_paused(), textures, bindings, commands),
            (Some(play), None) => Screens { play, bindings, textures }.show(ui, map, commands),
            (None, _) => {}
        }
    }
}
