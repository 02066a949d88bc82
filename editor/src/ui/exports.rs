//! Starts exports, and repeats the last one.

use super::App;
use crate::edit::commands::Command;
use crate::edit::workspace::Target;

impl App {
    pub(super) fn last_export(&self) -> Option<Target> {
        let remembered = self.editor.workspace.home().path().and_then(|home| self.settings.export_of(home));
        self.editor.workspace.exported_to.as_ref().or(remembered).cloned()
    }

    pub(super) fn export_again(&mut self) {
        match self.last_export() {
            // While the view shows an atlas, that is the one to write.
            Some(Target::Atlas(folder, _)) if self.shows_assets() => {
                self.export(Target::Atlas(folder, self.assets.packing.settings))
            }
            // The dialog lists what is in the way, and leads there.
            Some(Target::Pack(_)) if self.has_errors() => self.run(Command::ExportPack),
            Some(target) => self.export(target),
            None => self.run(Command::ExportPack),
        }
    }

    /// Exports the work as it stands, saved or not.
    pub(super) fn export(&mut self, target: Target) {
        let workspace = &mut self.editor.workspace;
        if let Some(writer) = self.notices.report("Export", workspace.writer(&self.disk.guard, target.clone())) {
            workspace.home().path().into_iter().for_each(|home| self.settings.note_export(home, &target));
            workspace.exported_to = Some(target);
            self.spawn("Export", writer);
        }
    }
}
