//! What covers a match: a level's intro, the pause, and the tally at the end.

use super::hud::SCORES;
use crate::edit::commands::PlayCommand;
use crate::play::playtest::{Playtest, Screen};
use crate::ui::commands::Commands;
use crate::ui::meters::clock;
use crate::ui::painter::Textures;
use crate::ui::theme::{self, colours, marks};
use egui::{Align2, Area, Grid, Id, Rect, RichText, Ui, vec2};
use tankyard_runtime::{Counter, EnemyKind, MAX_SEATS, Outcome, Progress, Scene};

const CARD_WIDTH: f32 = 300.0;

fn verdict(play: &Playtest, progress: Option<Progress>) -> (String, bool) {
    match (play.game().outcome(), play.game().winner(), progress) {
        (_, Some(seat), _) => (format!("Player {} wins", seat + 1), true),
        (Outcome::Draw, ..) => ("A draw".to_owned(), true),
        (Outcome::Won, _, Some(Progress::Complete)) => ("Campaign complete".to_owned(), true),
        (Outcome::Won, ..) => ("Level cleared".to_owned(), true),
        _ => ("Game over".to_owned(), false),
    }
}

pub struct Screens<'a> {
    pub play: &'a Playtest,
    pub scene: &'a Scene,
    pub textures: &'a Textures,
}

impl Screens<'_> {
    /// `map` is the visible part of the map.
    pub fn show(&self, ui: &mut Ui, map: Rect, commands: &mut Commands) {
        let canvas = ui.max_rect();
        let play = self.play;
        let screen = play.screen();
        if screen == Screen::Playing {
            if play.is_paused() {
                // Small and out of the way: a paused match is there to be looked at and painted on.
                let pill = Rect::from_center_size(
                    egui::pos2(map.center().x, (map.top() - 14.0).max(canvas.top() + 11.0)),
                    vec2(150.0, 20.0),
                );
                ui.painter().rect_filled(pill, 13, marks::DARK.gamma_multiply(0.85));
                ui.painter().text(
                    pill.center(),
                    Align2::CENTER_CENTER,
                    "Paused. P resumes.",
                    egui::FontId::proportional(13.5),
                    marks::LIGHT,
                );
            }
            return;
        }
        ui.painter().rect_filled(map, 0, marks::SHADE);
        Area::new(Id::unique("play screen")).pivot(Align2::CENTER_CENTER).fixed_pos(canvas.center()).show(
            ui.ctx(),
            |ui| {
                egui::Frame::window(ui.style()).show(ui, |ui| {
                    ui.set_width(CARD_WIDTH);
                    ui.vertical_centered(|ui| match screen {
                        Screen::Tally(progress) => self.tally(ui, progress, commands),
                        _ => self.intro(ui, commands),
                    });
                });
            },
        );
    }

    fn intro(&self, ui: &mut Ui, commands: &mut Commands) {
        let play = self.play;
        let map = &play.setup().map;
        if let Some(campaign) = play.campaign() {
            ui.weak(format!("LEVEL {} OF {}", campaign.index() + 1, campaign.levels().len()));
        }
        ui.label(
            RichText::new(if map.name.is_empty() { "Get ready" } else { &map.name })
                .size(28.0)
                .color(colours(ui).accent),
        );
        if !map.author.is_empty() {
            ui.weak(format!("by {}", map.author));
        }
        if !map.mode.has_tanks() {
            ui.label(map.mode.info().goal);
            ui.weak(map.mode.info().controls);
        }
        let count =
            |kind| map.waves.iter().filter(|wave| wave.tank == kind).map(|wave| u32::from(wave.count)).sum::<u32>();
        let kinds: Vec<_> =
            EnemyKind::ALL.iter().copied().filter(|&kind| map.mode.has_tanks() && count(kind) > 0).collect();
        if !kinds.is_empty() {
            ui.add_space(theme::GAP);
            ui.columns(kinds.len(), |columns| {
                for (ui, kind) in columns.iter_mut().zip(kinds) {
                    ui.vertical_centered(|ui| {
                        (self.textures.show(ui, kind.sprite()), ui.label(format!("× {}", count(kind))))
                    });
                }
            });
        }
        if play.is_paused() {
            commands.primary_button(ui, PlayCommand::Proceed, "Start");
        }
    }

    fn tally(&self, ui: &mut Ui, progress: Option<Progress>, commands: &mut Commands) {
        let play = self.play;
        let (title, good) = verdict(play, progress);
        ui.label(RichText::new(title).size(28.0).color(if good { colours(ui).accent } else { colours(ui).error }));
        let cause = match play.game().world() {
            Some(world) if world.base_destroyed() => "The base fell after",
            None if !good => "Crashed after",
            _ if !good => "No lives left after",
            _ => "In",
        };
        ui.weak(format!("{cause} {}", clock(play.game().tick())));
        ui.add_space(theme::GAP);

        let scene = self.scene;
        let seats: Vec<_> = (0..MAX_SEATS).filter(|&seat| play.game().standing(seat).is_some()).collect();
        let kinds = EnemyKind::ALL.iter().filter(|&&kind| play.setup().map.waves.iter().any(|wave| wave.tank == kind));
        let column = CARD_WIDTH / (seats.len() + 1) as f32;
        Grid::new("tally").min_col_width(column).max_col_width(column).spacing([0.0, 4.0]).show(ui, |ui| {
            let cell = |ui: &mut Ui, content: &dyn Fn(&mut Ui)| _ = ui.centered_and_justified(content);
            let numbers = |ui: &mut Ui, counter| {
                let value = |seat| scene.stat(Some(seat), counter).unwrap_or(0).to_string();
                seats.iter().for_each(|&seat| cell(ui, &|ui| _ = ui.label(RichText::new(value(seat)).size(17.0))));
                ui.end_row();
            };
            ui.label("");
            seats.iter().for_each(|&seat| cell(ui, &|ui| _ = self.textures.show(ui, play.game().mode().player(seat))));
            ui.end_row();
            for &kind in kinds.filter(|_| play.game().mode().has_tanks()) {
                cell(ui, &|ui| {
                    _ = self.textures.show(ui, kind.sprite()).on_hover_text(format!("{kind:?} tanks destroyed"))
                });
                numbers(ui, Counter::Kills(kind));
            }
            for (counter, _) in SCORES.into_iter().filter(|&(own, _)| scene.hud.iter().any(|stat| stat.counter == own))
            {
                cell(ui, &|ui| _ = ui.weak(counter.label()));
                numbers(ui, counter);
            }
        });
        ui.add_space(theme::GAP);
        let next = match (progress, good) {
            (Some(Progress::NextLevel), _) => "Next level (Enter)",
            (_, true) => "Play again (Enter)",
            (_, false) => "Try again (Enter)",
        };
        commands.primary_button(ui, PlayCommand::Proceed, next);
    }
}
