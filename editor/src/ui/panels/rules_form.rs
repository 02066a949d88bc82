//! The form for rule overrides, of the level or of the whole project.

use crate::edit::editor::Change;
use crate::edit::workspace::Workspace;
use crate::ui::commands::Commands;
use crate::ui::icons::Icon;
use crate::ui::theme::colours;
use crate::ui::{time_field, widgets};
use egui::{Align, CollapsingHeader, DragValue, Label, Layout, RichText, Ui};
use tankyard_runtime::{Overrides, Rule, Rules};

#[derive(Default)]
pub struct RulesForm {
    /// Whether it shows the project's overrides and not the level's.
    of_project: bool,
    search: String,
    only_changed: bool,
}

impl RulesForm {
    pub fn show(&mut self, ui: &mut Ui, workspace: &Workspace, commands: &mut Commands) {
        let of_project = &mut self.of_project;
        *of_project &= workspace.is_project();
        if workspace.is_project() {
            ui.horizontal(|ui| {
                (
                    ui.selectable_value(of_project, false, "This level"),
                    ui.selectable_value(of_project, true, "Whole project"),
                )
            });
        }
        let (own, inherited) = if *of_project {
            (&workspace.manifest().rules, Rules::default())
        } else {
            (&workspace.map().rules, Rules::default().with(&workspace.manifest().rules))
        };
        ui.add(widgets::text_field(&mut self.search).hint_text("Search the rules")).accessible_name("Search the rules");
        ui.checkbox(&mut self.only_changed, format!("Only the changed ones ({})", own.iter().count()));
        ui.weak("Drag a number, or click it and type.");
        let search = self.search.to_lowercase();

        let mut overrides = own.clone();
        // A rule of another mode shows only while it is set, so that it can be reset.
        let applies = |rule: &Rule| *of_project || rule.applies_to(workspace.map().mode);
        let is_shown = |rule: &Rule| {
            (own.get(rule.name).is_some() || applies(rule) && !self.only_changed) && is_found(rule, &search)
        };
        let is_filtered = self.only_changed || !search.trim().is_empty();
        let rules: Vec<_> = Rules::ALL.iter().zip(inherited.values()).filter(|(rule, _)| is_shown(rule)).collect();
        if rules.is_empty() {
            ui.weak("No rule matches.");
        }
        for (index, group) in rules.chunk_by(|a, b| a.0.group == b.0.group).enumerate() {
            let name = group[0].0.group.name();
            let changed = group.iter().filter(|(rule, _)| own.get(rule.name).is_some()).count();
            let title = if changed > 0 { format!("{name} ({changed} changed)") } else { name.to_owned() };
            // A search opens every group, and leaves them as they were once it is cleared.
            let header =
                CollapsingHeader::new(title).id_salt((name, is_filtered)).default_open(index == 0 || is_filtered);
            header.show_unindented(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                for &(rule, inherited) in group {
                    rule_row(ui, rule, inherited, &mut overrides);
                }
            });
        }
        if overrides != *own {
            commands.ask(if *of_project { Change::ProjectRules(overrides) } else { Change::Rules(overrides) });
        }
    }
}

/// Whether each word of `search`, which is in lower case, is in the rule's name, group or help.
fn is_found(rule: &Rule, search: &str) -> bool {
    let text = format!("{} {} {}", rule.name, rule.group.name(), rule.help).to_lowercase();
    search.split_whitespace().all(|word| text.contains(word))
}

fn rule_row(ui: &mut Ui, rule: &Rule, inherited: i32, overrides: &mut Overrides) {
    let label = rule.name[..1].to_uppercase() + &rule.name[1..].replace('_', " ");
    let own = overrides.get(rule.name);
    let mut value = own.unwrap_or(inherited);
    ui.allocate_ui_with_layout(
        egui::vec2(ui.available_width(), widgets::ICON_BUTTON.y),
        Layout::right_to_left(Align::Center),
        |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let field = match rule.is_time() {
                true => time_field::field(&mut value),
                false => DragValue::new(&mut value).suffix(format!(" {}", rule.unit).trim_end().to_owned()),
            };
            let field = field.range(rule.min..=rule.max).speed(f64::from(rule.default.max(10)) / 100.0);
            let field = ui.push_id(rule.name, |ui| ui.add_sized([78.0, 24.0], field));
            if field.inner.accessible_name(&label).changed() {
                overrides.set(rule.name, value.into()).expect("the field keeps to the rule's range");
            }
            let inherited = if rule.is_time() { time_field::text(inherited.into()) } else { inherited.to_string() };
            if own.is_some()
                && widgets::icon_button(ui, Icon::RotateCcw, &format!("Reset {} to {inherited}", label.to_lowercase()))
                    .clicked()
            {
                overrides.remove(rule.name);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let text =
                    RichText::new(&label).color(if own.is_some() { colours(ui).accent } else { colours(ui).text });
                ui.add(Label::new(text).truncate().show_tooltip_when_elided(false)).on_hover_text(format!(
                    "{}\nIn files: {}{}",
                    rule.help,
                    rule.name,
                    if rule.is_time() { ", in ticks" } else { "" }
                ));
            });
        },
    );
}
