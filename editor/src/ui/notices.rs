//! Messages: a line in the status bar for what went well, and lasting banners for what did not.

use super::icons::Icon;
use super::theme::{self, colours};
use super::{App, widgets};
use egui::{Align, Color32, Layout, Panel, Ui};

const MOST_WARNINGS: usize = 5;

#[derive(Default)]
pub struct Notices {
    /// Shown until the next command or stroke.
    pub status: String,
    banners: Vec<Banner>,
}

struct Banner {
    /// The action that it is about. That action's next result replaces it.
    topic: &'static str,
    text: String,
    is_error: bool,
}

impl Notices {
    pub fn say(&mut self, status: impl Into<String>) {
        self.status = status.into();
    }

    pub fn clear(&mut self, topic: &'static str) {
        self.banners.retain(|banner| banner.topic != topic);
    }

    /// Shows the error of `result` until `topic` next succeeds or the designer dismisses it.
    pub fn report<T>(&mut self, topic: &'static str, result: anyhow::Result<T>) -> Option<T> {
        self.clear(topic);
        result
            .map_err(|error| self.banners.push(Banner { topic, text: format!("{topic}: {error:#}"), is_error: true }))
            .ok()
    }

    pub fn warn(&mut self, topic: &'static str, mut warnings: Vec<String>) {
        self.clear(topic);
        if warnings.len() > MOST_WARNINGS {
            let more = warnings.split_off(MOST_WARNINGS).len();
            warnings.push(format!("…and {more} more."));
        }
        self.banners.extend((!warnings.is_empty()).then(|| Banner {
            topic,
            text: warnings.join("\n"),
            is_error: false,
        }));
    }
}

fn banner(ui: &mut Ui, id: &str, colour: Color32, text: &str, buttons: impl FnOnce(&mut Ui)) {
    let frame = theme::panel_frame(ui)
        .fill(colours(ui).panel.lerp_to_gamma(colour, 0.16))
        .inner_margin(egui::Margin::symmetric(theme::PADDING, 5));
    Panel::top(("banner", id)).frame(frame).resizable(false).show(ui, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            buttons(ui);
            ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
                ui.add_sized([18.0, 26.0], egui::Label::new(widgets::icon_text(Icon::TriangleAlert).color(colour)));
                ui.vertical(|ui| {
                    ui.add_space(5.0);
                    ui.add(egui::Label::new(text).wrap().selectable(true));
                });
            });
        });
    });
}

impl App {
    pub(super) fn banners(&mut self, ui: &mut Ui) {
        let colours = colours(ui);
        self.notices.banners.retain(|Banner { topic, text, is_error }| {
            let mut dismissed = false;
            let colour = if *is_error { colours.error } else { colours.warning };
            banner(ui, topic, colour, text, |ui| dismissed = widgets::icon_button(ui, Icon::X, "Dismiss").clicked());
            !dismissed
        });
        if let Some(file) = self.editor.workspace.conflicts().first().filter(|_| self.dialog.is_none()) {
            let mut keep_mine = None;
            banner(
                ui,
                "conflict",
                colours.warning,
                &format!("{file} has changed on disk, and differs from the one here."),
                |ui| {
                    keep_mine = ui
                        .button("Keep the one here")
                        .clicked()
                        .then_some(true)
                        .or(ui.button("Load from disk").clicked().then_some(false));
                },
            );
            keep_mine.into_iter().for_each(|keep_mine| _ = self.resolve(file, keep_mine));
        }
    }
}
