//! Which skin the work has, what is wrong with it, and the commands that change it.

use crate::base::words::counted;
use crate::edit::commands::Command;
use crate::edit::workspace::complete_skin;
use crate::files::surroundings::Skin;
use crate::ui::files::Purpose;
use crate::ui::widgets::section;
use crate::ui::{App, lists, theme};
use egui::{Label, ScrollArea, Ui};
use std::path::Path;

impl App {
    pub(super) fn skin_form(&mut self, ui: &mut Ui) {
        section(ui, "Skin");
        let (name, advice) = match self.editor.workspace.skin() {
            Skin::Builtin => ("The default art".to_owned(), "Write it out to repaint it, or drop a folder here."),
            Skin::Folder(folder) => (folder.display().to_string(), "A picture saved there shows here at once."),
            Skin::Pack(_) => ("The art of the opened pack".to_owned(), "Save it as a project to repaint it."),
        };
        ui.add(Label::new(name).truncate());
        ui.weak(advice);
        ui.horizontal_wrapped(|ui| {
            self.text_command(ui, Command::StartSkin, "Write default art");
            self.text_command(ui, Command::ChooseSkin, "Choose folder…");
            if self.can(Command::RemoveSkin) {
                self.text_command(ui, Command::RemoveSkin, "Remove skin");
            }
        });

        let (failure, problems) = (&self.reload.failure, &self.textures.art.problems);
        if failure.is_some() || !problems.is_empty() {
            theme::card_frame(ui).show(ui, |ui| {
                ScrollArea::vertical().id_salt("skin problems").max_height(130.0).auto_shrink([false, true]).show(
                    ui,
                    |ui| {
                        failure.iter().for_each(|why| lists::problem(ui, true, why));
                        problems.iter().for_each(|problem| lists::problem(ui, false, problem));
                    },
                );
            });
        }
    }

    /// Writes the default art into the project as its skin. Other work is first saved as a project.
    pub(in crate::ui) fn start_skin(&mut self) {
        let Some(folder) = self.editor.workspace.skin_folder() else { return self.ask_path(Purpose::ProjectForSkin) };
        let target = folder.clone();
        let adopt = move |app: &mut Self, files: usize| {
            // Another project may have been opened meanwhile.
            let was_saved = !app.editor.workspace.is_dirty();
            if app.editor.workspace.skin_folder().as_ref() != Some(&folder) || !app.use_skin(&folder) {
                return;
            }
            // The pictures are on disk, so `pack.ron` names them at once, unless that would save other changes too.
            if was_saved {
                app.save(None);
            }
            let rest = if app.editor.workspace.project.is_dirty() { ", and save to keep the skin" } else { "" };
            app.notices.say(match files {
                0 => format!("{} already has every sprite.", folder.display()),
                _ => format!(
                    "Wrote {} to {}. Paint over any of them{rest}.",
                    counted(files, "picture"),
                    folder.display()
                ),
            });
        };
        self.spawn_then("Skin", move |progress| complete_skin(&target, progress), adopt);
    }

    /// Makes `folder` the skin, and gives whether that worked.
    pub(in crate::ui) fn use_skin(&mut self, folder: &Path) -> bool {
        self.editor.settle();
        let used = self.editor.workspace.use_skin(folder);
        let used = self.notices.report("Skin", used).is_some();
        if used {
            let note = if self.editor.workspace.needs_home() { " Saving will make this a project." } else { "" };
            self.notices.say(format!("The skin is now {}.{note}", folder.display()));
        }
        used
    }
}
