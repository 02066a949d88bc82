//! What covers a playtest in the editor: a level's briefing, the pause, and the result.

use super::card::CardView;
use crate::edit::commands::PlayCommand;
use crate::play::playtest::{Bindings, Playtest, Screen};
use crate::ui::commands::Commands;
use crate::ui::painter::Textures;
use crate::ui::theme::{GAP, marks};
use egui::{Align2, FontId, Rect, Ui, pos2, vec2};
use tankyard_runtime::flow::Card;
use tankyard_runtime::{Outcome, Progress};

pub struct Screens<'a> {
    pub play: &'a Playtest,
    pub bindings: &'a Bindings,
    pub textures: &'a Textures,
}

impl Screens<'_> {
    /// `map` is the visible part of the map.
    pub fn show(&self, ui: &Ui, map: Rect, commands: &mut Commands) {
        let &Self { play, bindings, textures } = self;
        let (mut card, button) = match play.screen() {
            Screen::Playing if play.is_paused() => return pause_sign(ui, map),
            Screen::Playing => return,
            Screen::Intro => (Card::briefing(play.setup()), "Start (Enter)"),
            Screen::Tally(progress) => {
                let button = match progress {
                    Some(Progress::NextLevel) => "Next level (Enter)",
                    _ if play.game().outcome() == Outcome::Lost => "Try again (Enter)",
                    _ => "Play again (Enter)",
                };
                (Card::result(play.game(), play.setup()), button)
            }
        };
        if play.screen() == Screen::Tally(Some(Progress::Complete)) {
            card.heading = "Campaign complete".to_owned();
        }
        if let Some(campaign) = play.campaign() {
            card.caption = format!("Level {} of {}", campaign.index() + 1, campaign.levels().len());
        }
        CardView { card: &card, textures, bindings }.show(ui, map, |ui| {
            ui.add_space(GAP);
            commands.primary_button(ui, PlayCommand::Proceed, button);
        });
    }
}

/// Small and out of the way: a paused match is there to be looked at and painted on.
pub(super) fn pause_sign(ui: &Ui, map: Rect) {
    let middle = pos2(map.center().x, (map.top() - 14.0).max(ui.max_rect().top() + 11.0));
    ui.painter().rect_filled(Rect::from_center_size(middle, vec2(150.0, 20.0)), 13, marks::DARK.gamma_multiply(0.85));
    ui.painter().text(middle, Align2::CENTER_CENTER, "Paused. P resumes.", FontId::proportional(13.5), marks::LIGHT);
}
