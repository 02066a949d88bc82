//! What stands for hosting in a build without the `net` feature: its commands never run, and it shows nothing.

use crate::edit::commands::HostCommand;
use crate::edit::editor::Editor;
use crate::graphics::art::Art;
use crate::play::playtest::Bindings;
use crate::ui::commands::Commands;
use crate::ui::keys::KeyEvent;
use anyhow::{Result, bail};
use egui::{Context, Ui};
use std::sync::Arc;
use tankyard_runtime::{Level, Replay, Scene};

#[derive(Default)]
pub struct Hosting {}

#[rustfmt::skip]
impl Hosting {
    pub fn start(&mut self, _: bool, _: Level, _: &Arc<Art>, _: &Context) -> Result<()> {
        bail!("this build of Tankyard lacks its `net` feature")
    }
    pub fn can(&self, _: HostCommand) -> bool { false }
    pub fn is_shown(&self) -> Option<bool> { None }
    pub fn toggle(&mut self, _: bool) {}
    pub fn hide(&mut self) {}
    pub fn has_players(&self) -> bool { false }
    pub fn is_seated(&self) -> bool { false }
    pub fn restart(&self) {}
    pub fn replay(&self) -> Option<Arc<Replay>> { None }
    pub fn follow(&mut self, _: &Editor, _: Option<&Arc<Art>>, _: bool) {}
    pub fn game_key(&mut self, _: &Bindings, _: KeyEvent, _: bool) -> bool { false }
    pub fn show_match(&self, _: &Ui, _: &mut Scene) -> bool { false }
    pub fn panel(&mut self, _: &mut Ui, _: &mut Commands) {}
}
