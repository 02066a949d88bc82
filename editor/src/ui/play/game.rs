//! The whole game in a window that only plays: its cards, and the bar of figures above the match.

use super::card::{self, CardView};
use super::screens::pause_sign;
use crate::edit::commands::{Command, FileCommand, OpenCommand, ViewCommand};
use crate::play::full_game::FullGame;
use crate::play::playtest::{Bindings, Playtest};
use crate::ui::actions::Action;
use crate::ui::commands::Commands;
use crate::ui::keys::{self, KeyEvent};
use crate::ui::painter::Textures;
use crate::ui::theme::{self, GAP, colours};
use anyhow::Result;
use egui::{Align, Button, Key, Layout, Panel, Rect, RichText, Ui};
use tankyard_runtime::flow::{self, Figure, Hud, Screen};
use tankyard_runtime::{Input, Scene};

/// For this many seconds after a match ends, fire keys choose nothing: someone may still be firing.
const FIRE_GUARD: f64 = 0.6;

pub struct GameView {
    pub game: FullGame,
    /// Whether the menus, the seats' panel and the timeline are shown round a match.
    pub shows_tools: bool,
    /// When the last match was seen running, in egui's seconds.
    last_played: f64,
    has_moved: bool,
}

impl GameView {
    pub fn new(game: FullGame) -> Self {
        Self { game, shows_tools: false, last_played: f64::MIN, has_moved: false }
    }

    /// Keeps the screens in step with the match. Where there is none, it puts the level to come in `scene`.
    pub fn follow(&mut self, play: &mut Option<Playtest>, scene: &mut Scene, now: f64) -> Result<()> {
        let stored = self.game.follow(play, !self.shows_tools);
        if play.is_none() {
            scene.show_map(&self.game.flow().level().map);
        } else if self.game.flow().screen() == Screen::Playing {
            self.last_played = now;
        }
        stored
    }

    /// The button of a card that `key` stands for: any seat's keys, the arrows, Enter or Space.
    pub fn button_of(&self, key: KeyEvent, bindings: &Bindings) -> Option<Input> {
        if self.game.flow().screen() == Screen::Playing || !key.pressed || key.modifiers.command {
            return None;
        }
        match key.meaning {
            Key::ArrowUp | Key::ArrowLeft => Some(Input::UP),
            Key::ArrowDown | Key::ArrowRight => Some(Input::DOWN),
            Key::Enter | Key::Space => Some(Input::FIRE),
            _ => bindings.find(key.place.name()).map(|(_, button)| button),
        }
    }

    /// Takes a press of `button` on a card, and gives what that asks for. `is_deliberate` is for Enter
    /// and Start, which nobody presses while fighting.
    pub fn press(&mut self, button: Input, is_deliberate: bool, now: f64) -> Option<Action> {
        let card = self.game.flow().card()?;
        let just_ended = matches!(card.screen, Screen::Tally | Screen::Over) && now < self.last_played + FIRE_GUARD;
        if just_ended && !is_deliberate {
            return None;
        }
        if button == Input::FIRE {
            return Some(action_of(card.choices[card.selected].action));
        }
        self.game.select_by(if button == Input::UP || button == Input::LEFT { -1 } else { 1 });
        self.has_moved = true;
        None
    }

    /// The bar above a match: each seat's figures on the left, and the match's on the right.
    pub fn figures(&self, ui: &mut Ui, play: Option<&Playtest>, scene: &Scene, textures: &Textures) {
        let Some(play) = play else { return };
        let hud = Hud::of(play.game(), scene);
        let figures = |ui: &mut Ui, figures: &[Figure], size| {
            for figure in figures {
                ui.label(RichText::new(figure.label).small().weak());
                ui.label(RichText::new(&figure.value).size(size));
            }
        };
        let rows = hud.seats.len().div_ceil(2).max(1);
        let bar = Panel::top("figures").exact_size(rows as f32 * 36.0 + 8.0).resizable(false);
        bar.frame(theme::bar_frame(ui)).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.add_space(4.0);
            for (row, seats) in hud.seats.chunks(2).enumerate() {
                ui.allocate_ui_with_layout(
                    egui::vec2(ui.available_width(), 36.0),
                    Layout::left_to_right(Align::Center),
                    |ui| {
                        for seat in seats {
                            textures.show(ui, seat.sprite).on_hover_text(&seat.name);
                            figures(ui, &seat.figures, 17.0);
                            ui.add_space(3.0 * GAP);
                        }
                        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                            for figure in hud.figures.iter().rev().filter(|_| row == 0) {
                                ui.label(RichText::new(&figure.value).size(17.0).color(colours(ui).accent));
                                ui.label(RichText::new(figure.label).small().weak());
                            }
                        });
                    },
                );
            }
        });
    }

    /// The card in front of `map`, if the screen has one.
    pub fn card(
        &mut self,
        ui: &Ui,
        map: Rect,
        is_paused: bool,
        textures: &Textures,
        bindings: &Bindings,
        commands: &mut Commands,
    ) {
        let Some(card) = self.game.flow().card() else {
            return if is_paused {
                pause_sign(ui, map)
            };
        };
        CardView { card: &card, textures, bindings }.show(ui, map, |ui| {
            if let Some(choice) = card::choices(ui, &card, std::mem::take(&mut self.has_moved)) {
                commands.ask(action_of(choice));
            }
            let link = |text: String| Button::new(RichText::new(text).small().weak()).frame(false);
            ui.horizontal(|ui| {
                commands.control(ui, OpenCommand::Controls, |ui| ui.add(link("Change keys…".to_owned())));
                let (command, text): (Command, _) = match card.screen {
                    Screen::Title => (FileCommand::Quit.into(), "Quit (Esc)".to_owned()),
                    screen if screen.has_match() => {
                        let command = ViewCommand::PlayTools.into();
                        (command, format!("Timeline and overlays ({})", keys::shortcut_text(ui.ctx(), command)))
                    }
                    _ => return,
                };
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    commands.control(ui, command, |ui| ui.add(link(text)));
                });
            });
        });
    }
}

fn action_of(choice: flow::Action) -> Action {
    if choice == flow::Action::SaveReplay {
        Action::Run(FileCommand::SaveReplay.into())
    } else {
        Action::Choose(choice)
    }
}
