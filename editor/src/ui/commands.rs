//! What a panel is handed to ask for changes with, and the controls that stand for a command.

use super::actions::Action;
use super::icons::{self, Icon};
use super::keys;
use super::theme::colours;
use super::widgets::{bare_icon_button, icon_text, primary};
use crate::edit::commands::{self, Command, Entry};
use egui::{Button, Color32, Response, Ui, vec2};

/// How a command stands in this frame.
pub struct State {
    pub can_run: bool,
    /// For a command that switches something, whether that is on.
    pub is_on: Option<bool>,
    /// Words to follow its label in a menu, such as the step that Undo would take back.
    pub detail: Option<String>,
}

pub struct Commands {
    states: Vec<(&'static Entry, State)>,
    tooltips: bool,
    asked: Vec<Action>,
}

impl Commands {
    pub fn new(state_of: impl Fn(Command) -> State, tooltips: bool) -> Self {
        let states = commands::entries().map(|entry| (entry, state_of(entry.command))).collect();
        Self { states, tooltips, asked: Vec::new() }
    }

    fn find(&self, command: Command) -> &(&'static Entry, State) {
        self.states.iter().find(|(entry, _)| entry.command == command).expect("every command is in the table")
    }

    pub fn can(&self, command: impl Into<Command>) -> bool {
        self.find(command.into()).1.can_run
    }

    pub fn is_on(&self, command: impl Into<Command>) -> Option<bool> {
        self.find(command.into()).1.is_on
    }

    /// Asks for `action`, which happens once the panels are drawn.
    pub fn ask(&mut self, action: impl Into<Action>) {
        self.asked.push(action.into());
    }

    pub fn run(&mut self, command: impl Into<Command>) {
        self.ask(Action::Run(command.into()));
    }

    pub fn take_asked(&mut self) -> Vec<Action> {
        std::mem::take(&mut self.asked)
    }

    /// Makes the control that `add` draws stand for `command`: enabled when that can run, with its
    /// tooltip, and asking for it on a click.
    pub fn control(
        &mut self,
        ui: &mut Ui,
        command: impl Into<Command>,
        add: impl FnOnce(&mut Ui) -> Response,
    ) -> Response {
        let command = command.into();
        let response = self.described(ui, command, add);
        if response.clicked() {
            self.run(command);
        }
        response
    }

    /// As [`Commands::control`], but a click asks for nothing.
    pub fn described(&self, ui: &mut Ui, command: Command, add: impl FnOnce(&mut Ui) -> Response) -> Response {
        let (entry, state) = self.find(command);
        let tooltip = |ui: &mut Ui| {
            ui.horizontal(|ui| (ui.strong(entry.label), ui.weak(keys::shortcut_text(ui.ctx(), command))));
            ui.label(entry.help);
        };
        let response = if state.can_run { add(ui) } else { ui.add_enabled_ui(false, add).inner };
        if self.tooltips { response.on_hover_ui(tooltip).on_disabled_hover_ui(tooltip) } else { response }
    }

    pub fn icon_button(&mut self, ui: &mut Ui, command: impl Into<Command>) {
        let command = command.into();
        let (icon, is_on) = (icons::of(command).unwrap_or(Icon::Command), self.is_on(command));
        self.control(ui, command, |ui| bare_icon_button(ui, icon, command.entry().label, is_on));
    }

    pub fn icon_buttons(&mut self, ui: &mut Ui, commands: impl IntoIterator<Item: Into<Command>>) {
        for command in commands {
            self.icon_button(ui, command);
        }
    }

    /// A button with the command's icon, if it has one, and `text`.
    pub fn button(&mut self, ui: &mut Ui, command: impl Into<Command>, text: &str) -> Response {
        let command = command.into();
        let button = icons::of(command).map_or_else(|| Button::new(text), |icon| Button::new((icon_text(icon), text)));
        let button = button.selected(self.is_on(command) == Some(true));
        self.control(ui, command, |ui| ui.add(button).accessible_name(text))
    }

    pub fn primary_button(&mut self, ui: &mut Ui, command: impl Into<Command>, text: &str) {
        let command = command.into();
        let button = primary(icons::of(command), text).min_size(vec2(80.0, 26.0));
        self.control(ui, command, |ui| ui.add(button).accessible_name(text));
    }

    pub fn menu_item(&mut self, ui: &mut Ui, command: impl Into<Command>) {
        let command = command.into();
        let (Entry { label, .. }, state) = self.find(command);
        let text = state.detail.as_ref().map_or((*label).to_owned(), |detail| format!("{label} {detail}"));
        let tick = if state.is_on == Some(true) { colours(ui).accent } else { Color32::TRANSPARENT };
        let button = Button::new((icon_text(Icon::Check).color(tick), text))
            .shortcut_text(keys::shortcut_text(ui.ctx(), command));
        // No tooltip: it would cover the items below.
        if ui.add_enabled(state.can_run, button).accessible_name(*label).clicked() {
            self.run(command);
        }
    }
}

/// A submenu whose label lines up with those of [`Commands::menu_item`].
pub fn submenu(ui: &mut Ui, label: &str, content: impl FnOnce(&mut Ui)) {
    ui.menu_button((icon_text(Icon::Check).color(Color32::TRANSPARENT), label), content)
        .response
        .accessible_name(label);
}
