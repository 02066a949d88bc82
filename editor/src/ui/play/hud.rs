//! The numbers beside a running match, and who plays each seat with which keys.

use crate::edit::commands::OpenCommand;
use crate::edit::editor::Change;
use crate::play::playtest::{Bindings, Playtest};
use crate::ui::commands::Commands;
use crate::ui::icons::Icon;
use crate::ui::painter::Textures;
use crate::ui::theme::{self, RADIUS, colours, marks};
use crate::ui::widgets::{self, icon_text};
use egui::{Align, Align2, ComboBox, FontId, Layout, RichText, Role, Sense, Ui, WidgetInfo, vec2};
use tankyard_runtime::flow::clock;
use tankyard_runtime::{Counter, Input, MAX_SEATS, Scene, Skill};

/// The counters that decide who leads, one in each mode, and the words after their numbers.
const SCORES: [(Counter, &str); 3] =
    [(Counter::Score, "points"), (Counter::RoundsWon, "won"), (Counter::Length, "long")];

fn figure(ui: &mut Ui, value: String, label: &str) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 44.0), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{value} {label}")));
    widgets::fitted_text(ui, rect, Align2::CENTER_TOP, &value, 24.0, colours(ui).text);
    widgets::fitted_text(ui, rect, Align2::CENTER_BOTTOM, label, 11.5, colours(ui).dim);
}

pub(super) fn key_cap(ui: &mut Ui, key: &str, held: bool) {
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

fn driver(ui: &mut Ui, play: &Playtest, seat: usize, commands: &mut Commands) {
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
        commands.ask(Change::Driver { seat, bot: skill });
    }
}

pub struct Hud<'a> {
    pub play: &'a Playtest,
    pub scene: &'a Scene,
    pub bindings: &'a Bindings,
    pub textures: &'a Textures,
    pub frame_rate: f64,
}

impl Hud<'_> {
    /// Fills the side panel; `with_controls` adds the button that rebinds keys.
    pub fn show(&self, ui: &mut Ui, with_controls: bool, commands: &mut Commands) {
        egui::ScrollArea::vertical().id_salt("hud").auto_shrink(false).show(ui, |ui| {
            theme::card_frame(ui).show(ui, |ui| self.shared_figures(ui));
            for seat in (0..MAX_SEATS).filter(|&seat| self.is_playing(seat) || !self.play.is_watching()) {
                theme::card_frame(ui).show(ui, |ui| self.seat(ui, seat, commands));
            }
            ui.weak(self.play.game().mode().info().controls);
            if with_controls {
                commands.button(ui, OpenCommand::Controls, "Controls");
            }
        });
    }

    fn is_playing(&self, seat: usize) -> bool {
        self.play.game().standing(seat).is_some()
    }

    fn shared_figures(&self, ui: &mut Ui) {
        let shared = self.scene.hud.iter().filter(|stat| stat.seat.is_none());
        let shared = shared.map(|stat| (stat.value.to_string(), stat.counter.label()));
        let rate = if self.play.is_running() { format!("{:.0}", self.frame_rate) } else { "-".to_owned() };
        let figures: Vec<_> = shared.chain([(clock(self.play.game().tick()), "Time"), (rate, "Frames/s")]).collect();
        ui.columns(figures.len(), |columns| {
            for (ui, (value, label)) in columns.iter_mut().zip(figures) {
                figure(ui, value, label);
            }
        });
    }

    fn seat(&self, ui: &mut Ui, seat: usize, commands: &mut Commands) {
        ui.horizontal(|ui| {
            ui.scope(|ui| {
                ui.multiply_opacity(if self.is_playing(seat) { 1.0 } else { 0.35 });
                self.textures.show(ui, self.play.game().mode().player(seat));
            });
            ui.label(format!("Player {}", seat + 1));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| driver(ui, self.play, seat, commands));
        });
        if self.is_playing(seat) {
            ui.horizontal(|ui| self.counters(ui, seat));
        }
        if self.play.takes_keys(seat) {
            ui.horizontal_wrapped(|ui| self.keys(ui, seat));
        }
    }

    fn counters(&self, ui: &mut Ui, seat: usize) {
        let stat = |counter| self.scene.stat(Some(seat), counter);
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
    }

    fn keys(&self, ui: &mut Ui, seat: usize) {
        let play = self.play;
        ui.spacing_mut().item_spacing.x = 3.0;
        for (key, (button, _)) in self.bindings.keys(seat).iter().zip(Input::BUTTONS) {
            key_cap(ui, key, play.held(seat).has(button));
        }
        if play.bot(seat).is_some() {
            ui.label(RichText::new("  take over").small().weak());
        } else if !self.is_playing(seat) && !play.game().mode().is_contest() && !play.is_watching() {
            ui.label(RichText::new(format!("  Press {} to join", self.bindings.keys(seat)[4])).small().weak());
        }
    }
}
