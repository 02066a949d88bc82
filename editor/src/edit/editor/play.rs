//! Starts, steers and stops a playtest.

use super::Editor;
use crate::edit::commands::Command;
use crate::play::playtest::{self, Playtest};
use anyhow::Result;
use tankyard_runtime::{Campaign, SpawnKind};

impl Editor {
    /// Starts the campaign at the open level.
    pub fn play_campaign(&mut self) -> Result<()> {
        self.settle();
        let campaign = Campaign::new(self.workspace.all_levels()?, self.workspace.current_index(), 1, 0);
        self.play = campaign.map(|campaign| Playtest::of_campaign(campaign).with_stand_ins());
        Ok(())
    }

    /// Keeps a playtest in step with the map. One whose level has gone or changed size stops.
    pub fn update_play(&mut self) {
        let Some(play) = self.play.as_mut().filter(|play| play.takes_edits()) else { return };
        let terrain = &self.workspace.map().terrain;
        if play.level_file() == Some(self.workspace.current_file()) && play.game().ground().bounds() == terrain.bounds()
        {
            play.follow(terrain);
        } else {
            self.play = None;
        }
    }

    pub(super) fn steer_play(&mut self, command: Command) {
        match (command, &mut self.play) {
            (Command::Play | Command::PlayFromPointer, _) => {
                let mut level = self.workspace.level();
                let no_player = level.map.spawns_of(SpawnKind::Player).next().is_none();
                if let Some(pointer) = self.pointer.filter(|_| no_player || command == Command::PlayFromPointer) {
                    playtest::start_from(&mut level.map, pointer);
                }
                self.play = Some(Playtest::of_level(&level).with_stand_ins());
            }
            (Command::Stop, Some(play)) => {
                self.trail = play.level_file().map(|file| (file.to_owned(), play.timeline.trail().clone()));
                self.play = None;
            }
            (Command::Pause, Some(play)) => play.set_paused(!play.is_paused()),
            (Command::Restart, Some(play)) => play.restart(),
            (Command::Proceed, Some(play)) => play.proceed(),
            (Command::Step, Some(play)) => play.single_step(),
            (Command::StepBack, Some(play)) => play.seek(play.game().tick().saturating_sub(1)),
            (Command::Slower, Some(play)) => play.change_speed(-1),
            (Command::Faster, Some(play)) => play.change_speed(1),
            (Command::TakeOver, Some(play)) => play.take_over(),
            _ => {}
        }
    }
}
