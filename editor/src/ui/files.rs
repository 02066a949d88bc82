//! New, open, save and export: what is asked, in which order, and what happens with the answers.

use super::App;
use super::dialogs::{Browser, Dialog, Pick, Request};
use super::imports::Arrival;
use crate::analysis::starter;
use crate::base::store;
use crate::edit::document::Conflict;
use crate::edit::workspace::recovery::Orphan;
use crate::edit::workspace::{Target, Workspace};
use crate::files::project::Project;
use crate::files::source::{REPLAY_EXTENSION, Source};
use crate::files::{export, formats};
use crate::graphics::render;
use crate::play::playtest::Playtest;
use anyhow::Result;
use egui::ViewportCommand;
use std::path::{Path, PathBuf};

/// Something that would drop the open work, and so waits until that is saved or given up.
pub enum Intent {
    NewMap,
    NewProject(PathBuf),
    Open(PathBuf),
    Recover(Box<Orphan>),
    Quit,
}

/// What a path is being asked for.
pub enum Purpose {
    Open,
    OpenProject,
    NewProject,
    SaveAs(Option<Intent>),
    Report,
    ImportLevel,
    Skin,
    /// To save the work as a project, which then gets the default art.
    ProjectForSkin,
    Atlas,
    Tileset,
    Replay,
    HostedReplay(std::sync::Arc<tankyard_runtime::Replay>),
    Gif,
}

impl App {
    /// Carries out `intent`, after asking about unsaved work if there is any.
    pub(super) fn guard(&mut self, intent: Intent) {
        self.editor.settle();
        // A replay plays in front of the open work, which stays.
        let harmless = matches!(&intent, Intent::Open(path) if store::has_extension(path, REPLAY_EXTENSION));
        if self.editor.workspace.is_dirty() && !harmless {
            self.dialog = Some(Dialog::Unsaved(intent));
        } else {
            self.proceed(intent);
        }
    }

    pub(super) fn proceed(&mut self, intent: Intent) {
        match intent {
            Intent::NewMap => self.take_workspace(Workspace::untitled(starter::blank())),
            Intent::NewProject(folder) => {
                if self.notices.report("New project", Project::create(&folder)).is_some() {
                    self.open(&folder, &formats::Options::default());
                }
            }
            Intent::Open(path) => self.open(&path, &formats::Options::default()),
            Intent::Recover(orphan) => {
                let restored = self.disk.autosave.restore(*orphan);
                self.notices
                    .report("Recovery", restored)
                    .into_iter()
                    .for_each(|workspace| self.take_workspace(workspace));
            }
            Intent::Quit => {
                self.closing = true;
                self.disk.autosave.discard();
                self.ctx.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    pub(super) fn take_workspace(&mut self, workspace: Workspace) {
        self.editor.replace(workspace);
        self.lab.forget();
        self.assets.open = false;
        if let Some(Target::Atlas(_, settings)) = self.last_export() {
            self.assets.packing.settings = settings;
        }
        self.canvas.camera.fit();
        ["Open", "Save", "Export"].into_iter().for_each(|topic| self.notices.clear(topic));
        self.note_home();
    }

    fn note_home(&mut self) {
        if let Some(path) = self.editor.workspace.home().path() {
            self.settings.note_opened(path);
        }
    }

    /// Opens `path` in the place of the open work. If that fails, the work stays.
    pub(super) fn open(&mut self, path: &Path, options: &formats::Options) {
        if store::has_extension(path, REPLAY_EXTENSION) {
            if let Some(source) = self.notices.report("Open", Source::open(path, options)) {
                self.notices.warn("Open", source.warnings);
                (self.editor.play, self.guest_skin) = (source.replay.map(Playtest::of_replay), Some(source.skin));
            }
        } else if let Some(opened) = self.or_ask(Workspace::open(path, options), || Arrival::Open(path.to_owned()))
            && let Some((workspace, warnings)) = self.notices.report("Open", opened)
        {
            self.take_workspace(workspace);
            self.notices.warn("Open", warnings);
        }
    }

    /// Saves, asking whatever has to be asked, and goes on to `then` only if everything was written.
    pub(super) fn save(&mut self, then: Option<Intent>) {
        if self.editor.workspace.needs_home() {
            return self.ask_path(Purpose::SaveAs(then));
        }
        let saved = self.editor.workspace.save();
        self.after_save(saved, then);
    }

    fn after_save(&mut self, saved: Result<()>, then: Option<Intent>) {
        if saved.as_ref().is_err_and(|error| error.is::<Conflict>()) {
            self.dialog = Some(Dialog::Conflict(then));
        } else if self.notices.report("Save", saved).is_some() {
            self.note_home();
            self.notices
                .say(format!("Saved {}", self.editor.workspace.home().path().unwrap_or(Path::new("")).display()));
            then.into_iter().for_each(|intent| self.proceed(intent));
        }
    }

    /// Settles a conflict over `file`, and gives whether that worked.
    pub(super) fn resolve(&mut self, file: &str, keep_mine: bool) -> bool {
        self.editor.settle();
        let resolved = self.editor.workspace.resolve(&self.disk.guard, file, keep_mine);
        self.notices.report("Reload", resolved).is_some()
    }

    fn request_for(&self, purpose: &Purpose) -> Request {
        let workspace = &self.editor.workspace;
        let (title, pick) = match purpose {
            Purpose::Open => ("Open", Pick::File),
            Purpose::OpenProject => ("Open project", Pick::Folder),
            Purpose::NewProject => ("New project", Pick::NewFolder),
            Purpose::SaveAs(_) if workspace.is_project() => ("Save project", Pick::NewFolder),
            Purpose::SaveAs(_) => ("Save map", Pick::NewFile("ron")),
            Purpose::Replay | Purpose::HostedReplay(_) => ("Save replay", Pick::NewFile(REPLAY_EXTENSION)),
            Purpose::Report => ("Save balance report", Pick::NewFile("html")),
            Purpose::ImportLevel => ("Import as level", Pick::File),
            Purpose::Skin => ("Choose skin folder", Pick::Folder),
            Purpose::ProjectForSkin => ("Save as a project with art", Pick::NewFolder),
            Purpose::Atlas => ("Export atlas", Pick::NewFolder),
            Purpose::Tileset => ("Export tileset", Pick::NewFolder),
            Purpose::Gif => ("Save GIF", Pick::NewFile("gif")),
        };
        let mut request = self.request(title, pick);
        match purpose {
            Purpose::NewProject => request.name = "my-pack".to_owned(),
            Purpose::Atlas => request.name += "-atlas",
            Purpose::Tileset => request.name += "-tiled",
            _ => {}
        }
        request
    }

    /// A request that starts beside the open work, and suggests its name.
    pub(super) fn request(&self, title: &'static str, pick: Pick) -> Request {
        let (folder, name) = self.editor.workspace.suggestion();
        let recent =
            || self.settings.recent.iter().map(|path| store::folder_of(path).to_owned()).find(|folder| folder.is_dir());
        let folder = folder
            .filter(|folder| folder.is_dir())
            .or_else(recent)
            .or_else(|| std::env::current_dir().ok())
            .unwrap_or_default();
        Request { title, pick, folder, name }
    }

    pub(super) fn ask_path(&mut self, purpose: Purpose) {
        self.player.release_keys(&mut self.editor);
        let mut request = self.request_for(&purpose);
        match self.host.native_dialogs.then(|| request.ask_desktop()).flatten() {
            Some(Some(path)) => self.use_path(purpose, path),
            Some(None) => {}
            None => self.dialog = Some(Dialog::Browser(Browser::new(request), purpose)),
        }
    }

    pub(super) fn use_path(&mut self, purpose: Purpose, path: PathBuf) {
        let replay = || self.editor.play.as_ref().map(|play| play.timeline.replay().clone());
        match purpose {
            Purpose::Open | Purpose::OpenProject => self.guard(Intent::Open(path)),
            Purpose::NewProject => self.guard(Intent::NewProject(path)),
            Purpose::SaveAs(then) => {
                let saved = self.editor.workspace.save_as(&self.disk.guard, &path);
                self.after_save(saved, then);
            }
            Purpose::HostedReplay(replay) => self.save_hosted(replay, path),
            Purpose::Report => self.start_report(path),
            Purpose::ImportLevel => self.add_as_levels([path], &formats::Options::default()),
            Purpose::Skin => _ = self.use_skin(&path),
            Purpose::ProjectForSkin => {
                let saved = self.editor.workspace.save_project_as(path);
                self.after_save(saved, None);
                if self.editor.workspace.skin_folder().is_some() {
                    self.start_skin();
                }
            }
            Purpose::Atlas => self.export(Target::Atlas(path, self.assets.packing.settings)),
            Purpose::Tileset => self.export(Target::Tileset(path)),
            Purpose::Replay | Purpose::Gif => {
                let (Some(replay), art) = (replay(), self.textures.art.clone()) else { return };
                let (film, guard) = (matches!(purpose, Purpose::Gif), self.disk.guard.clone());
                self.spawn(if film { "GIF" } else { "Replay" }, move |progress| {
                    if film {
                        export::write_picture(
                            &guard,
                            &path,
                            &render::gif(&replay, &art, &Default::default(), progress)?,
                        )?;
                    } else {
                        export::write_replay(&guard, &path, &replay)?;
                    }
                    Ok(format!("Saved {}", path.display()))
                });
            }
        }
    }
}
