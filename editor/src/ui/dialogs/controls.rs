//! Rebinds each seat's keys.

use crate::play::playtest::{Bindings, PRESETS};
use crate::ui::actions::Action;
use crate::ui::commands::Commands;
use crate::ui::keys;
use crate::ui::painter::Textures;
use crate::ui::widgets::choices;
use egui::{Button, ComboBox, Event, Grid, Key, Ui, vec2};
use tankyard_runtime::{Input, MAX_SEATS, Sprite};

const KEY: egui::Vec2 = vec2(76.0, 26.0);

#[derive(Default)]
pub struct Controls {
    /// The seat and the button that wait for a key.
    waiting: Option<(usize, usize)>,
}

impl Controls {
    pub fn show(&mut self, ui: &mut Ui, before: &Bindings, textures: &Textures, commands: &mut Commands) -> bool {
        let (mut bindings, mut waiting) = (before.clone(), self.waiting);
        if let Some(((seat, button), key)) = waiting.and_then(|waiting| Some((waiting, take_key(ui)?))) {
            if !keys::is_reserved(key) {
                bindings.bind(seat, button, key.name());
            }
            waiting = waiting.filter(|_| keys::is_reserved(key) && key != Key::Escape);
        }
        ui.heading("Controls");
        ui.weak(match waiting {
            Some(_) => "Press the new key. The playtest's own keys, such as P, are taken; Esc cancels.",
            None => "Click a key to change it. Keys go by their place on the keyboard, whatever its layout.",
        });
        Grid::new("controls").min_row_height(32.0).show(ui, |ui| {
            ui.label("");
            for heading in ["Up", "Left", "Down", "Right", "Fire", "Preset"] {
                ui.add_sized(KEY, egui::Label::new(egui::RichText::new(heading).weak()));
            }
            ui.end_row();
            for seat in 0..MAX_SEATS {
                ui.horizontal(|ui| (textures.show(ui, Sprite::player(seat)), ui.label(format!("Player {}", seat + 1))));
                for (button, (_, action)) in Input::BUTTONS.into_iter().enumerate() {
                    let listening = waiting == Some((seat, button));
                    let key = Button::new(if listening { "Press…" } else { &bindings.keys(seat)[button] })
                        .selected(listening);
                    if ui.add_sized(KEY, key).accessible_name(format!("Player {} {action}", seat + 1)).clicked() {
                        waiting = Some((seat, button));
                    }
                }
                let preset =
                    PRESETS.iter().find(|(_, keys)| bindings.keys(seat) == keys).map_or("Custom", |(name, _)| name);
                let presets = ComboBox::from_id_salt(("preset", seat)).selected_text(preset).show_ui(ui, |ui| {
                    for (name, keys) in PRESETS {
                        if ui.selectable_label(name == preset, name).clicked() {
                            bindings.use_preset(seat, keys);
                        }
                    }
                });
                presets.response.accessible_name(format!("Player {} preset", seat + 1));
                ui.end_row();
            }
        });
        self.waiting = waiting;
        if bindings != *before {
            commands.ask(Action::SetBindings(Box::new(bindings)));
        }
        choices(ui, &["Done"]).is_none()
    }
}

/// Takes the first key pressed in this frame, by its place, so that no widget acts on it.
fn take_key(ui: &Ui) -> Option<Key> {
    ui.input_mut(|input| {
        let key = input.events.iter().find_map(|event| match event {
            Event::Key { key, physical_key, pressed: true, .. } => Some(physical_key.unwrap_or(*key)),
            _ => None,
        });
        input.events.retain(|event| !matches!(event, Event::Key { .. }));
        key
    })
}
