//! The bars and panels round the canvas.

mod history;
mod inspector;
mod level_form;
mod menu_bar;
mod rules_form;
mod stamps;
mod status_bar;
mod strip;
mod tools;

pub use inspector::{Inspector, Tab};
pub use menu_bar::MenuBar;
pub use status_bar::StatusBar;
pub use strip::Strip;
pub use tools::ToolPanel;

use super::theme::{self, INSPECTOR_WIDTH, STRIP_HEIGHT};
use egui::{Margin, Panel, Ui};

/// The panel on the right.
pub fn side(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    Panel::right("inspector")
        .exact_size(INSPECTOR_WIDTH)
        .resizable(false)
        .frame(theme::panel_frame(ui))
        .show(ui, content);
}

/// The panel below the map. It has one height whatever it holds, so that the map stays put.
pub fn bottom(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    // The strip's scroll bar lies where the lower margin would.
    let frame = theme::panel_frame(ui).inner_margin(Margin { bottom: 1, ..Margin::symmetric(theme::PADDING, 5) });
    Panel::bottom("strip").exact_size(STRIP_HEIGHT).resizable(false).frame(frame).show(ui, content);
}
