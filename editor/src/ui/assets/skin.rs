//! Which skin the work has, what is wrong with it, and the buttons that change it.

use crate::edit::commands::ArtCommand;
use crate::files::surroundings::Skin;
use crate::ui::commands::Commands;
use crate::ui::widgets::section;
use crate::ui::{lists, theme};
use egui::{Label, ScrollArea, Ui};

pub fn show(ui: &mut Ui, skin: &Skin, failure: Option<&str>, problems: &[String], commands: &mut Commands) {
    section(ui, "Skin");
    let (name, advice) = match skin {
        Skin::Builtin => ("The default art".to_owned(), "Write it out to repaint it, or drop a folder here."),
        Skin::Folder(folder) => (folder.display().to_string(), "A picture saved there shows here at once."),
        Skin::Pack(_) => ("The art of the opened pack".to_owned(), "Save it as a project to repaint it."),
    };
    ui.add(Label::new(name).truncate());
    ui.weak(advice);
    ui.horizontal_wrapped(|ui| {
        commands.button(ui, ArtCommand::StartSkin, "Write default art");
        commands.button(ui, ArtCommand::ChooseSkin, "Choose folder…");
        if commands.can(ArtCommand::RemoveSkin) {
            commands.button(ui, ArtCommand::RemoveSkin, "Remove skin");
        }
    });

    if failure.is_some() || !problems.is_empty() {
        theme::card_frame(ui).show(ui, |ui| {
            ScrollArea::vertical().id_salt("skin problems").max_height(130.0).auto_shrink([false, true]).show(
                ui,
                |ui| {
                    if let Some(why) = failure {
                        lists::problem(ui, true, why);
                    }
                    for problem in problems {
                        lists::problem(ui, false, problem);
                    }
                },
            );
        });
    }
}
