//! Messages: a line in the status bar for what went well, and lasting banners for what did not.

use super::actions::Action;
use super::commands::Commands;
use super::icons::Icon;
use super::theme::{self, colours};
use super::topic::Topic;
use super::widgets;
use egui::{Align, Color32, Id, Layout, Panel, Ui};
use std::path::PathBuf;

const MOST_WARNINGS: usize = 5;

#[derive(Default)]
pub struct Notices {
    /// Shown until the next command or stroke.
    status: String,
    banners: Vec<Banner>,
}

struct Banner {
    topic: Topic,
    lines: Vec<String>,
    kind: Kind,
}

enum Kind {
    Error,
    Warning,
    /// Good news, with the label of a button and the path that it opens.
    Result(&'static str, PathBuf),
}

impl Banner {
    fn text(&self) -> String {
        let (shown, rest) = self.lines.split_at(self.lines.len().min(MOST_WARNINGS));
        let more = if rest.is_empty() { String::new() } else { format!("\n…and {} more.", rest.len()) };
        shown.join("\n") + &more
    }
}

impl Notices {
    pub fn say(&mut self, status: impl Into<String>) {
        self.status = status.into();
    }

    pub fn status(&self) -> &str {
        &self.status
    }

    pub fn clear_status(&mut self) {
        self.status.clear();
    }

    pub fn clear(&mut self, topic: Topic) {
        self.banners.retain(|banner| banner.topic != topic);
    }

    /// What the banner of `topic` says.
    pub fn lines(&self, topic: Topic) -> Vec<String> {
        self.banners.iter().find(|banner| banner.topic == topic).map_or_default(|banner| banner.lines.clone())
    }

    /// Shows the error of `result` until `topic` next succeeds or the designer dismisses it.
    pub fn report<T>(&mut self, topic: Topic, result: anyhow::Result<T>) -> Option<T> {
        self.clear(topic);
        if let Err(error) = &result {
            self.banners.push(Banner { topic, lines: vec![format!("{}: {error:#}", topic.name())], kind: Kind::Error });
        }
        result.ok()
    }

    pub fn warn(&mut self, topic: Topic, lines: Vec<String>) {
        self.clear(topic);
        if !lines.is_empty() {
            self.banners.push(Banner { topic, lines, kind: Kind::Warning });
        }
    }

    /// Announces a result, with a `button` that opens `path` in another program.
    pub fn offer(&mut self, topic: Topic, line: String, button: &'static str, path: PathBuf) {
        self.clear(topic);
        self.banners.push(Banner { topic, lines: vec![line], kind: Kind::Result(button, path) });
    }

    /// Shows the last message over the foot of the window, for one that has no status bar.
    pub fn status_sign(&self, ui: &Ui) {
        if self.status.is_empty() {
            return;
        }
        let area = egui::Area::new(Id::unique("status sign")).order(egui::Order::Foreground).interactable(false);
        area.anchor(egui::Align2::CENTER_BOTTOM, [0.0, -theme::GAP]).show(ui.ctx(), |ui| {
            ui.set_max_width(ui.ctx().content_rect().width() - 48.0);
            theme::card_frame(ui).show(ui, |ui| ui.colored_label(colours(ui).good, &self.status));
        });
    }

    pub fn show(&mut self, ui: &mut Ui, commands: &mut Commands) {
        let colours = colours(ui);
        self.banners.retain(|shown| {
            let mut dismissed = false;
            let look = match shown.kind {
                Kind::Error => (Icon::TriangleAlert, colours.error),
                Kind::Warning => (Icon::TriangleAlert, colours.warning),
                Kind::Result(..) => (Icon::CircleCheck, colours.good),
            };
            banner(ui, Id::unique(("banner", shown.topic)), look, &shown.text(), |ui| {
                dismissed = widgets::icon_button(ui, Icon::X, "Dismiss").clicked();
                if let Kind::Result(button, path) = &shown.kind
                    && ui.add(widgets::primary(None, button)).clicked()
                {
                    commands.ask(Action::OpenOutside(path.clone()));
                }
            });
            !dismissed
        });
    }
}

/// A strip across the top of `ui`. `buttons` are laid out from the right.
pub fn banner(ui: &mut Ui, id: Id, (icon, colour): (Icon, Color32), text: &str, buttons: impl FnOnce(&mut Ui)) {
    let frame = theme::panel_frame(ui)
        .fill(colours(ui).panel.lerp_to_gamma(colour, 0.16))
        .inner_margin(egui::Margin::symmetric(theme::PADDING, 5));
    Panel::top(id).frame(frame).resizable(false).show(ui, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            buttons(ui);
            ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
                ui.add_sized([18.0, 26.0], egui::Label::new(widgets::icon_text(icon).color(colour)));
                ui.vertical(|ui| {
                    ui.add_space(5.0);
                    ui.add(egui::Label::new(text).wrap().selectable(true));
                });
            });
        });
    });
}
