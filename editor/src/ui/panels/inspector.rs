//! The side panel's tabs.

use super::history;
use super::level_form::LevelForm;
use super::rules_form::RulesForm;
use crate::edit::lab::Results;
use crate::ui::commands::Commands;
use crate::ui::lab::{BalanceTab, ChecksTab, summary};
use crate::ui::painter::Textures;
use crate::ui::theme::colours;
use crate::ui::widgets;
use egui::{Align2, ScrollArea, Sense, Ui, vec2};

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

#[derive(Default)]
pub struct Inspector {
    pub tab: Tab,
    pub level: LevelForm,
    rules: RulesForm,
    pub checks: ChecksTab,
    pub balance: BalanceTab,
}

impl Inspector {
    pub fn show(&mut self, ui: &mut Ui, results: Results, textures: &Textures, commands: &mut Commands) {
        let workspace = results.workspace;
        self.checks.pointed = None;
        self.tabs(ui, results);
        if workspace.current().broken().is_some() {
            ui.weak("This level's file cannot be read.");
            return;
        }
        if self.tab == Tab::Level {
            summary::win_rates(ui, results, commands);
        }
        let scroll = ScrollArea::vertical().id_salt(self.tab as u8).auto_shrink(false);
        match self.tab {
            Tab::Level => _ = scroll.show(ui, |ui| self.level.show(ui, workspace, textures, commands)),
            Tab::Rules => _ = scroll.show(ui, |ui| self.rules.show(ui, workspace, commands)),
            Tab::Checks => _ = scroll.show(ui, |ui| self.checks.show(ui, results, commands)),
            Tab::Balance => _ = scroll.show(ui, |ui| self.balance.show(ui, results, commands)),
            Tab::History => history::show(ui, scroll, &workspace.current().history, commands),
        }
    }

    fn tabs(&mut self, ui: &mut Ui, results: Results) {
        // Each tab's share of the width follows the length of its name.
        let weight = |tab: Tab| format!("{tab:?}").len() as f32 + 3.0;
        let unit = ui.available_width() / Tab::ALL.map(weight).iter().sum::<f32>();
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for tab in Tab::ALL {
                let (name, chosen) = (format!("{tab:?}"), self.tab == tab);
                let size = vec2((unit * weight(tab)).floor(), 26.0);
                let response = widgets::tile_button(ui, size, &format!("{name} tab"), Some(chosen), Sense::click());
                let colour = if chosen { colours(ui).accent } else { colours(ui).text };
                widgets::fitted_text(ui, response.rect, Align2::CENTER_CENTER, &name, 12.5, colour);
                if tab == Tab::Checks {
                    summary::checks_badge(ui, response.rect, results);
                }
                if response.clicked() {
                    self.tab = tab;
                }
            }
        });
        ui.add_space(2.0);
    }
}
