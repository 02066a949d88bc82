//! The form for a level's name, mode and waves, and for the project's name.

use crate::base::words::counted;
use crate::edit::commands::OpenCommand;
use crate::edit::editor::Change;
use crate::edit::workspace::Workspace;
use crate::files::project::Manifest;
use crate::ui::commands::Commands;
use crate::ui::icons::Icon;
use crate::ui::painter::Textures;
use crate::ui::theme;
use crate::ui::widgets::{self, row, section, text_field};
use egui::{Align, ComboBox, DragValue, Layout, Sense, TextEdit, Ui, vec2};
use tankyard_runtime::{EnemyKind, Map, Mode, Wave};

const MOST_NAME_CHARS: usize = 200;
const MOST_NOTE_CHARS: usize = 100_000;
const WHO_SEES_NOTES: &str = "Players read these before the level. Packs and replays hold them too.";

/// The text after the designer has changed it in the field that `field` makes.
fn edited(ui: &mut Ui, label: &str, text: &str, field: impl FnOnce(&mut String) -> TextEdit) -> Option<String> {
    let mut text = text.to_owned();
    row(ui, label, |ui| ui.add(field(&mut text)).changed()).then_some(text)
}

fn name_field(text: &mut String) -> TextEdit<'_> {
    let limit = MOST_NAME_CHARS.max(text.chars().count());
    text_field(text).char_limit(limit)
}

#[derive(Default)]
pub struct LevelForm {
    /// Whether the name field takes the keyboard when it is next drawn.
    renaming: bool,
}

impl LevelForm {
    pub fn start_renaming(&mut self) {
        self.renaming = true;
    }

    pub fn show(&mut self, ui: &mut Ui, workspace: &Workspace, textures: &Textures, commands: &mut Commands) {
        let map = workspace.map();
        let name_id = egui::Id::unique("level name");
        if std::mem::take(&mut self.renaming) {
            widgets::focus_and_select(ui, name_id, &map.name);
        }
        if let Some(name) =
            edited(ui, "Name", &map.name, |text| name_field(text).id(name_id).hint_text("What players see"))
        {
            commands.ask(Change::Name(name));
        }
        if let Some(author) = edited(ui, "Author", &map.author, name_field) {
            commands.ask(Change::Author(author));
        }
        let limit = MOST_NOTE_CHARS.max(map.notes.chars().count());
        let notes = edited(ui, "Notes", &map.notes, |text| {
            TextEdit::multiline(text)
                .desired_rows(2)
                .desired_width(f32::INFINITY)
                .margin(vec2(6.0, 4.0))
                .char_limit(limit)
        });
        if let Some(notes) = notes {
            commands.ask(Change::Notes(notes));
        }
        row(ui, "", |ui| ui.add(egui::Label::new(egui::RichText::new(WHO_SEES_NOTES).small().weak()).wrap()));
        let mut mode = map.mode;
        row(ui, "Mode", |ui| {
            ComboBox::from_id_salt("mode").width(ui.available_width()).selected_text(format!("{mode:?}")).show_ui(
                ui,
                |ui| {
                    for &choice in Mode::ALL {
                        ui.selectable_value(&mut mode, choice, format!("{choice:?}")).on_hover_text(choice.info().goal);
                    }
                },
            )
        });
        if mode != map.mode {
            commands.ask(Change::Mode(mode));
        }
        row(ui, "Size", |ui| {
            commands.button(
                ui,
                OpenCommand::Resize,
                &format!("{} × {} tiles", map.terrain.width(), map.terrain.height()),
            )
        });

        if map.mode.has_tanks() {
            section(ui, &format!("Waves: {}", counted(map.enemy_count() as usize, "enemy")));
            waves_form(ui, map, textures, commands);
        } else {
            section(ui, "How it plays");
            ui.label(map.mode.info().goal);
            ui.weak(map.mode.info().controls);
        }
        if workspace.is_project() {
            project_form(ui, workspace.manifest(), commands);
        }
    }
}

fn waves_form(ui: &mut Ui, map: &Map, textures: &Textures, commands: &mut Commands) {
    let mut waves = map.waves.clone();
    for (index, number) in (0..map.waves.len()).zip(1..) {
        let mut wave = map.waves[index];
        let (mut raised, mut removed) = (false, false);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            textures.show(ui, wave.tank.sprite());
            let kinds = ComboBox::from_id_salt(("wave", index)).width(88.0).selected_text(format!("{:?}", wave.tank));
            let kinds = kinds.show_ui(ui, |ui| {
                for &kind in EnemyKind::ALL {
                    ui.horizontal(|ui| {
                        (
                            textures.show(ui, kind.sprite()),
                            ui.selectable_value(&mut wave.tank, kind, format!("{kind:?}")),
                        )
                    });
                }
            });
            kinds.response.accessible_name(format!("Tank of wave {number}"));
            let count = DragValue::new(&mut wave.count)
                .range(1..=u16::MAX)
                .clamp_existing_to_range(false)
                .speed(0.1)
                .prefix("× ");
            ui.add(count).accessible_name(format!("Count of wave {number}"));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                removed = widgets::icon_button(ui, Icon::X, &format!("Remove wave {number}")).clicked();
                raised = index > 0
                    && widgets::icon_button(ui, Icon::ChevronUp, &format!("Send wave {number} earlier")).clicked();
            });
        });
        match (raised, removed) {
            (true, _) => waves.swap(index - 1, index),
            (_, true) => _ = waves.remove(index),
            _ if wave != map.waves[index] => waves[index] = wave,
            _ => {}
        }
    }
    if map.waves.is_empty() {
        ui.weak(if map.mode.is_contest() {
            "None: only the players fight."
        } else {
            "None: the level is a free drive."
        });
    }
    ui.add_enabled_ui(waves.len() < Map::MAX_WAVES, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.add_sized([64.0, 38.0], egui::Label::new(egui::RichText::new("Add wave").weak()));
            for &tank in EnemyKind::ALL {
                let name = format!("Add a wave of {} tanks", tank.name());
                let response = widgets::tile_button(ui, vec2(44.0, 38.0), &name, None, Sense::click());
                textures.sprite(ui.painter(), response.rect, tank.sprite());
                waves.extend(response.on_hover_text(name).clicked().then_some(Wave { tank, count: 4 }));
            }
        });
    });
    if waves != map.waves {
        commands.ask(Change::Waves(waves));
    }
}

fn project_form(ui: &mut Ui, manifest: &Manifest, commands: &mut Commands) {
    ui.add_space(theme::GAP);
    section(ui, "Project");
    if let Some(name) = edited(ui, "Title", &manifest.name, |text| name_field(text).hint_text("The pack's name")) {
        commands.ask(Change::ProjectName(name));
    }
    if let Some(author) = edited(ui, "Made by", &manifest.author, name_field) {
        commands.ask(Change::ProjectAuthor(author));
    }
}
