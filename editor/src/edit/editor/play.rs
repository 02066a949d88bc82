//! Starts, steers and stops a playtest.

#![deny(clippy::wildcard_enum_match_arm)]

use super::Editor;
use crate::edit::commands::PlayCommand;
use crate::play::playtest::{self, Playtest};
use anyhow::Result;
use tankyard_runtime::{Campaign, SpawnKind};

impl Editor {
    /// Keeps a playtest in step with the map. One whose level has gone or changed size stops.
    pub fn update_play(&mut self) {
        // A stroke that was begun in play ends when a card comes to cover the match.
        if self.gesture.is_some() && self.play.is_some() && !self.can_paint() {
            self.settle();
        }
        let Some(play) = self.play.as_mut().filter(|play| play.takes_edits()) else { return };
        let terrain = &self.workspace.map().terrain;
        if play.level_file() == Some(self.workspace.current_file()) && play.game().ground().bounds() == terrain.bounds()
        {
            play.follow(terrain);
        } else {
            self.play = None;
        }
    }

    pub(super) fn steer_play(&mut self, command: PlayCommand) -> Result<()> {
        match command {
            PlayCommand::Start => self.play_level(false),
            PlayCommand::StartAtPointer => self.play_level(true),
            PlayCommand::StartCampaign => self.play_campaign()?,
            PlayCommand::Stop => self.stop_play(),
            PlayCommand::Pause => self.steer(|play| play.set_paused(!play.is_paused())),
            PlayCommand::Restart => self.steer(Playtest::restart),
            PlayCommand::Proceed => self.steer(Playtest::proceed),
            PlayCommand::Step => self.steer(Playtest::single_step),
            PlayCommand::StepBack => self.steer(Playtest::step_back),
            PlayCommand::Slower => self.steer(|play| play.change_speed(-1)),
            PlayCommand::Faster => self.steer(|play| play.change_speed(1)),
            PlayCommand::TakeOver => self.steer(Playtest::take_over),
        }
        Ok(())
    }

    /// Changes the playtest, if there is one.
    pub fn steer(&mut self, change: impl FnOnce(&mut Playtest)) {
        if let Some(play) = &mut self.play {
            change(play);
        }
    }

    fn play_level(&mut self, at_pointer: bool) {
        let mut level = self.workspace.level();
        let no_player = level.map.spawns_of(SpawnKind::Player).next().is_none();
        if let Some(pointer) = self.pointer.filter(|_| no_player || at_pointer) {
            playtest::start_from(&mut level.map, pointer);
        }
        self.play = Some(Playtest::of_level(&level).with_stand_ins());
    }

    /// Starts the campaign at the open level.
    fn play_campaign(&mut self) -> Result<()> {
        let campaign = Campaign::new(self.workspace.all_levels()?, self.workspace.current_index(), 1, 0);
        self.play = campaign.map(|campaign| Playtest::of_campaign(campaign).with_stand_ins());
        Ok(())
    }

    /// Goes back to editing the level that was being played, with the trail of that run.
    pub fn stop_play(&mut self) {
        let Some(play) = self.play.take() else { return };
        let reached = play.campaign().map(|campaign| campaign.levels()[campaign.index()].file.as_str());
        let file = play.level_file().or(reached);
        if let Some(index) = self.workspace.files().iter().position(|own| Some(own.as_str()) == file) {
            self.workspace.open_level(index);
        }
        self.trail = file.map(|file| (file.to_owned(), play.timeline.trail().clone()));
    }
}
