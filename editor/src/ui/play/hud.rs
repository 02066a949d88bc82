//! The numbers beside a running match, and who plays each seat with which keys.

use crate::edit::commands::Command;
use crate::play::playtest::Playtest;
use crate::ui::App;
use crate::ui::icons::Icon;
use crate::ui::theme::{self, RADIUS, colours, marks};
use crate::ui::widgets::{self, icon_text};
use egui::{Align, Align2, ComboBox, FontId, Layout, RichText, Role, Sense, Ui, WidgetInfo, vec2};
use tankyard_runtime::{Counter, Input, MAX_SEATS, Skill, TICKS_PER_SECOND};

/// The counters that decide who leads, one in each mode, and the words after their numbers.
pub const SCORES: [(Counter, &str); 3] =
    [(Counter::Score, "points"), (Counter::RoundsWon, "won"), (Counter::Length, "long")];

/// `ticks` as minutes and seconds.
pub fn clock(ticks: u32) -> String {
    let seconds = ticks / TICKS_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

fn figure(ui: &mut Ui, value: String, label: &str) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 44.0), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{value} {label}")));
    widgets::fitted_text(ui, rect, Align2::CENTER_TOP, &value, 24.0, colours(ui).text);
    widgets::fitted_text(ui, rect, Align2::CENTER_BOTTOM, label, 11.5, colours(ui).dim);
}

fn key_cap(ui: &mut Ui, key: &str, held: bool) {
    let arrow =
        [("Up", Icon::ArrowUp), ("Down", Icon::ArrowDown), ("Left", Icon::ArrowLeft), ("Right", Icon::ArrowRight)];
    let (text, font) = match arrow.iter().find(|(name, _)| *name == key) {
        Some((_, icon)) => (icon.unicode().to_string(), theme::icon_font(12.0)),
        None => (key.to_owned(), FontId::proportional(12.0)),
    };
    let (fill, ink) = if held { theme::PRIMARY } else { (colours(ui).raised, colours(ui).text) };
    let galley = ui.painter().layout_no_wrap(text, font, ink);
    let (rect, response) = ui.allocate_exact_size(vec2((galley.size().x + 12.0).max(22.0), 22.0), Sense::hover());
    response.widget_info(|| {
        WidgetInfo::labeled(Role::Label, true, if held { format!("{key} held") } else { format!("{key} key") })
    });
    ui.painter().rect_filled(rect, RADIUS, fill);
    ui.painter().galley(rect.center() - galley.size() / 2.0, galley, ink);
}

fn driver(ui: &mut Ui, play: &mut Playtest, seat: usize) {
    let unaided = if play.is_watching() { "Recording" } else { "Keys" };
    let name = |skill: Option<Skill>| skill.map_or(unaided.to_owned(), |skill| format!("{skill:?} bot"));
    let mut skill = play.bot(seat);
    let choices = ComboBox::from_id_salt(("driver", seat)).width(104.0).selected_text(name(skill)).show_ui(ui, |ui| {
        for choice in [None].into_iter().chain(Skill::ALL.iter().copied().map(Some)) {
            ui.selectable_value(&mut skill, choice, name(choice));
        }
    });
    choices.response.accessible_name(format!("Who plays seat {}", seat + 1));
    if skill != play.bot(seat) {
        play.set_bot(seat, skill);
        play.set_paused(false);
    }
}

impl App {
    pub(in crate::ui) fn hud(&mut self, ui: &mut Ui) {
        let Some(play) = &mut self.editor.play else { return };
        let scene = &self.canvas.scene;
        theme::card_frame(ui).show(ui, |ui| {
            let shared = scene
                .hud
                .iter()
                .filter(|stat| stat.seat.is_none())
                .map(|stat| (stat.value.to_string(), stat.counter.label()));
            let rate = if play.is_running() { format!("{:.0}", self.player.frames_a_second()) } else { "-".to_owned() };
            let figures: Vec<_> = shared.chain([(clock(play.game().tick()), "Time"), (rate, "Frames/s")]).collect();
            ui.columns(figures.len(), |columns| {
                columns.iter_mut().zip(figures).for_each(|(ui, (value, label))| figure(ui, value, label))
            });
        });
        let mode = play.game().mode();
        for seat in 0..MAX_SEATS {
            let stat = |counter| scene.stat(Some(seat), counter);
            let playing = play.game().standing(seat).is_some();
            if !playing && play.is_watching() {
                continue;
            }
            theme::card_frame(ui).show(ui, |ui| {
                ui.horizontal(|ui| {
                    ui.scope(|ui| {
                        ui.multiply_opacity(if playing { 1.0 } else { 0.35 });
                        self.textures.show(ui, mode.player(seat));
                    });
                    ui.label(format!("Player {}", seat + 1));
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| driver(ui, play, seat));
                });
                if playing {
                    ui.horizontal(|ui| {
                        for (counter, icon, colour) in [
                            (Counter::Lives, Icon::Heart, marks::ENEMY),
                            (Counter::Health, Icon::Heart, marks::ENEMY),
                            (Counter::Ammo, Icon::Crosshair, colours(ui).accent),
                            (Counter::Stars, Icon::Star, colours(ui).accent),
                        ] {
                            if let Some(value) = stat(counter) {
                                let name = format!("Player {} {}: {value}", seat + 1, counter.label().to_lowercase());
                                ui.label(icon_text(icon).color(colour));
                                let number = ui.label(RichText::new(value.to_string()).size(17.0));
                                number.widget_info(|| WidgetInfo::labeled(Role::Label, true, &name));
                                number.on_hover_text(name);
                                ui.add_space(theme::GAP);
                            }
                        }
                        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                            for (counter, unit) in SCORES {
                                if let Some(value) = stat(counter) {
                                    ui.weak(unit);
                                    ui.label(RichText::new(value.to_string()).size(17.0));
                                }
                            }
                        });
                    });
                }
                if play.takes_keys(seat) {
                    ui.horizontal_wrapped(|ui| {
                        ui.spacing_mut().item_spacing.x = 3.0;
                        for (key, (button, _)) in self.settings.bindings.keys(seat).iter().zip(Input::BUTTONS) {
                            key_cap(ui, key, play.held(seat).has(button));
                        }
                        if play.bot(seat).is_some() {
                            ui.label(RichText::new("  take over").small().weak());
                        } else if !playing && !mode.is_contest() && !play.is_watching() {
                            ui.label(
                                RichText::new(format!("  Press {} to join", self.settings.bindings.keys(seat)[4]))
                                    .small()
                                    .weak(),
                            );
                        }
                    });
                }
            });
        }
        ui.weak(mode.info().controls);
        if !self.play_only {
            self.text_command(ui, Command::Controls, "Controls");
        }
    }
}
