//! The bars and panels round the canvas.

mod bars;
mod history;
mod level_form;
mod rules_form;
mod stamps;
mod strip;
mod tools;

use super::theme::{self, INSPECTOR_WIDTH, STRIP_HEIGHT, colours};
use super::{App, Host, widgets};
use egui::{Align2, Panel, ScrollArea, Sense, Ui, vec2};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tab {
    #[default]
    Level,
    Rules,
    Checks,
    Balance,
    History,
}

impl Tab {
    const ALL: [Self; 5] = [Self::Level, Self::Rules, Self::Checks, Self::Balance, Self::History];
}

pub struct Panels {
    pub tab: Tab,
    pub stamps: stamps::Shelf,
    strip: strip::Strip,
    /// Whether the level's name field takes the keyboard when it is next drawn.
    renaming: bool,
    /// Whether the rules form shows the project's overrides and not the level's.
    project_rules: bool,
}

impl Panels {
    pub fn new(host: &Host) -> Self {
        let stamps = stamps::Shelf::new(host.folder.join("stamps"));
        Self { tab: Tab::default(), stamps, strip: strip::Strip::default(), renaming: false, project_rules: false }
    }

    pub fn start_renaming(&mut self) {
        (self.tab, self.renaming) = (Tab::Level, true);
    }
}

impl App {
    pub(super) fn side_panel(&mut self, ui: &mut Ui) {
        Panel::right("inspector").exact_size(INSPECTOR_WIDTH).resizable(false).frame(theme::panel_frame(ui)).show(
            ui,
            |ui| {
                if self.editor.play.is_some() {
                    ScrollArea::vertical().id_salt("hud").auto_shrink(false).show(ui, |ui| self.hud(ui));
                    return;
                }
                if self.host_panel(ui) {
                    return;
                }
                self.tabs(ui);
                if self.editor.workspace.current().broken().is_some() {
                    ui.weak("This level's file cannot be read.");
                    return;
                }
                if self.panels.tab == Tab::Level {
                    self.lab_summary(ui);
                }
                let scroll = ScrollArea::vertical().id_salt(self.panels.tab as u8).auto_shrink(false);
                match self.panels.tab {
                    Tab::Level => _ = scroll.show(ui, |ui| self.level_form(ui)),
                    Tab::Rules => _ = scroll.show(ui, |ui| self.rules_form(ui)),
                    Tab::Checks => _ = scroll.show(ui, |ui| self.checks_tab(ui)),
                    Tab::Balance => _ = scroll.show(ui, |ui| self.balance_tab(ui)),
                    Tab::History => self.history_list(ui, scroll),
                }
            },
        );
    }

    fn tabs(&mut self, ui: &mut Ui) {
        // Each tab's share of the width follows the length of its name.
        let weight = |tab: Tab| format!("{tab:?}").len() as f32 + 3.0;
        let unit = ui.available_width() / Tab::ALL.map(weight).iter().sum::<f32>();
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for tab in Tab::ALL {
                let (name, chosen) = (format!("{tab:?}"), self.panels.tab == tab);
                let size = vec2((unit * weight(tab)).floor(), 26.0);
                let response = widgets::tile_button(ui, size, &format!("{name} tab"), Some(chosen), Sense::click());
                let colour = if chosen { colours(ui).accent } else { colours(ui).text };
                widgets::fitted_text(ui, response.rect, Align2::CENTER_CENTER, &name, 12.5, colour);
                if tab == Tab::Checks {
                    self.checks_badge(ui, response.rect);
                }
                if response.clicked() {
                    self.panels.tab = tab;
                }
            }
        });
        ui.add_space(2.0);
    }

    /// The levels while editing and the timeline in play, at one height so that the map stays put.
    pub(super) fn bottom_panel(&mut self, ui: &mut Ui) {
        // The strip's scroll bar lies where the lower margin would.
        let frame = theme::panel_frame(ui)
            .inner_margin(egui::Margin { bottom: 1, ..egui::Margin::symmetric(theme::PADDING, 5) });
        Panel::bottom("strip")
            .exact_size(STRIP_HEIGHT)
            .resizable(false)
            .frame(frame)
            .show(ui, |ui| if self.editor.play.is_some() { self.timeline(ui) } else { self.level_strip(ui) });
    }
}
