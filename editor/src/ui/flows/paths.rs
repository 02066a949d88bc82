//! Asking the designer for a path.

use crate::base::{store, words};
use crate::edit::settings::Settings;
use crate::edit::workspace::Workspace;
use crate::files::source::REPLAY_EXTENSION;
use crate::ui::actions::Purpose;
use crate::ui::dialogs::{AskPath, Dialog};
use crate::ui::picker::{Pick, Picker, Request};
use crate::ui::shell::Shell;

pub fn ask(purpose: Purpose, workspace: &Workspace, settings: &Settings, shell: &mut Shell) {
    let (title, pick) = match purpose {
        Purpose::Open => ("Open", Pick::File),
        Purpose::OpenProject => ("Open project", Pick::Folder),
        Purpose::NewProject => ("New project", Pick::NewFolder),
        Purpose::SaveAs(_) if workspace.is_project() => ("Save project", Pick::NewFolder),
        Purpose::SaveAs(_) => ("Save map", Pick::NewFile("ron")),
        Purpose::Replay(_) => ("Save replay", Pick::NewFile(REPLAY_EXTENSION)),
        Purpose::Report(_) => ("Save balance report", Pick::NewFile("html")),
        Purpose::ImportLevel => ("Import as level", Pick::File),
        Purpose::Skin => ("Choose skin folder", Pick::Folder),
        Purpose::ProjectForSkin => ("Save as a project with art", Pick::NewFolder),
        Purpose::Atlas(_) => ("Export atlas", Pick::NewFolder),
        Purpose::Tileset => ("Export tileset", Pick::NewFolder),
        Purpose::Gif(..) => ("Save GIF", Pick::NewFile("gif")),
    };
    let mut request = request(title, pick, workspace, settings);
    match &purpose {
        // A match of another level than the open one is named after its own.
        Purpose::Replay(replay) | Purpose::Gif(replay, _) if replay.setup().map.name != workspace.map().name => {
            request.name = words::file_stem(&replay.setup().map.name)
        }
        Purpose::NewProject => request.name = "my-pack".to_owned(),
        Purpose::Atlas(_) => request.name += "-atlas",
        Purpose::Tileset => request.name += "-tiled",
        _ => {}
    }
    let picker = Picker::new(request, shell.desktop_dialogs().as_ref());
    shell.dialog = Some(Dialog::AskPath(Box::new(AskPath::new(picker, purpose))));
}

/// A request that starts beside the open work, and suggests its name.
pub(super) fn request(title: &'static str, pick: Pick, workspace: &Workspace, settings: &Settings) -> Request {
    let (folder, name) = workspace.suggestion();
    let recent = || settings.recent.iter().map(|path| store::folder_of(path).to_owned()).find(|folder| folder.is_dir());
    let folder = folder
        .filter(|folder| folder.is_dir())
        .or_else(recent)
        .or_else(|| std::env::current_dir().ok())
        .unwrap_or_default();
    Request { title, pick, folder, name }
}
