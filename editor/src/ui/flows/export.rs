//! Writing the work, a replay or a report for use elsewhere.

use super::paths;
use crate::analysis::balance::{Plan, Report};
use crate::base::os;
use crate::base::progress::Progress;
use crate::base::replaced::Guard;
use crate::base::store;
use crate::base::task::{self, Cores};
use crate::edit::lab::Bots;
use crate::edit::settings::Settings;
use crate::edit::workspace::{Target, Workspace};
use crate::files::export;
use crate::files::formats::Format;
use crate::files::publish;
use crate::graphics::art::Art;
use crate::graphics::{atlas, render};
use crate::ui::actions::Action;
use crate::ui::dialogs::{Dialog, Export, ExportMap, Product, TargetField};
use crate::ui::jobs::Kind;
use crate::ui::picker::Pick;
use crate::ui::shell::Shell;
use crate::ui::topic::Topic;
use anyhow::Context;
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tankyard_runtime::Replay;

/// How this work was last exported, in this run of the editor or an earlier one.
pub fn last(workspace: &Workspace, settings: &Settings) -> Option<Target> {
    let remembered = workspace.home().path().and_then(|home| settings.export_of(home));
    workspace.exported_to.as_ref().or(remembered).cloned()
}

/// Opens the Export dialog on `wanted`, or else on what was made last, or else on a pack.
pub fn ask(wanted: Option<Product>, workspace: &Workspace, settings: &Settings, shell: &mut Shell) {
    let last = last(workspace, settings).and_then(|last| Some((Product::of_target(&last)?, last.path().to_owned())));
    let last = last.filter(|(product, _)| wanted.is_none_or(|wanted| wanted.is_game() == product.is_game()));
    let product = last.as_ref().map(|(product, _)| *product).or(wanted).unwrap_or(Product::Pack);
    let request = paths::request("Export", Pick::NewFile(product.extension()), workspace, settings);
    let target = TargetField::new(request, last.map(|(_, path)| path), shell.desktop_dialogs());
    shell.dialog = Some(Dialog::Export(Box::new(Export::new(product, target, workspace, &shell.wake))));
}

pub fn ask_map(workspace: &Workspace, settings: &Settings, shell: &mut Shell) {
    let (last, quarters) = match last(workspace, settings) {
        Some(Target::Map { path, level, quarters }) => (Some((path, level)), quarters),
        _ => (None, false),
    };
    let format = last.as_ref().and_then(|(path, _)| Format::of_path(path)).unwrap_or(Format::Tmx);
    let mut request = paths::request("Export map", Pick::NewFile(format.extension()), workspace, settings);
    request.folder = last.as_ref().map_or(request.folder, |(path, _)| store::folder_of(path).to_owned());
    request.name = workspace.map_export_name(&shell.guard, &request.folder);
    let last = last.filter(|(_, level)| level == workspace.current_file()).map(|(path, _)| path);
    let target = TargetField::new(request, last, shell.desktop_dialogs());
    shell.dialog = Some(Dialog::ExportMap(Box::new(ExportMap::new(target, format, quarters))));
}

/// Repeats the last export. An atlas is packed with `shown`, if the Assets view shows one.
pub fn again(
    shown: Option<atlas::Settings>,
    has_errors: bool,
    workspace: &mut Workspace,
    settings: &mut Settings,
    shell: &mut Shell,
) {
    match last(workspace, settings) {
        Some(Target::Atlas(folder, packing)) => {
            start(Target::Atlas(folder, shown.unwrap_or(packing)), workspace, settings, shell)
        }
        // The dialog lists what is in the way, and leads there.
        Some(Target::Pack(_) | Target::Game(_)) if has_errors => ask(None, workspace, settings, shell),
        Some(target) => start(target, workspace, settings, shell),
        None => ask(None, workspace, settings, shell),
    }
}

/// Exports the work as it stands, saved or not.
pub(super) fn start(target: Target, workspace: &mut Workspace, settings: &mut Settings, shell: &mut Shell) {
    let Some(writer) = shell.notices.report(Topic::Export, workspace.writer(&shell.guard, target.clone())) else {
        return;
    };
    if let Some(home) = workspace.home().path() {
        settings.note_export(home, &target);
    }
    workspace.exported_to = Some(target.clone());
    shell.notices.clear_status();
    shell.notices.clear(Topic::Published);
    shell.jobs.start(Kind::Write, Topic::Export, move |progress| {
        let line = writer(progress)?;
        Ok(vec![if let Target::Game(path) = target { Action::Published { line, path } } else { Action::Say(line) }])
    });
}

/// Says that the game at `path` has been written, with a button that opens it.
pub fn announce(line: String, path: PathBuf, shell: &mut Shell) {
    match publish::Format::of(&path) {
        Some(publish::Format::Zip) => {
            shell.notices.offer(Topic::Published, line, "Open its folder", store::folder_of(&path).to_owned())
        }
        _ => shell.notices.offer(Topic::Published, line, "Play it in the browser", path),
    }
}

pub fn open_outside(path: PathBuf, shell: &mut Shell) {
    shell.jobs.start(Kind::Load, Topic::Launch, move |_| {
        os::launch::open(&path).with_context(|| format!("cannot open {}", path.display()))?;
        Ok(Vec::new())
    });
}

/// Has bots play every level as it stands, and writes their results as a web page.
pub(super) fn report(path: PathBuf, art: Arc<Art>, workspace: &Workspace, settings: &Settings, shell: &mut Shell) {
    let Some(levels) = shell.notices.report(Topic::Report, workspace.all_levels()) else { return };
    let matches = levels.iter().fold(settings.bot_matches, |matches, level| Bots::matches_on(&level.map, matches));
    let (title, plan) = (workspace.manifest().name.clone(), Plan { matches, ..Plan::default() });
    save_file(Topic::Report, path, shell, move |guard, path, progress| {
        let report = task::on_own_pool(Cores::AllButOne, || Report::new(&levels, None, plan, progress));
        progress.go_on()?;
        export::write_report(guard, path, &report.to_html(&title, &art))
    });
}

pub(super) fn replay(path: PathBuf, replay: Arc<Replay>, shell: &mut Shell) {
    save_file(Topic::Replay, path, shell, move |guard, path, _| export::write_replay(guard, path, &replay));
}

pub(super) fn gif(path: PathBuf, replay: Arc<Replay>, art: Arc<Art>, shell: &mut Shell) {
    save_file(Topic::Gif, path, shell, move |guard, path, progress| {
        let film = render::gif(&replay, &art, &Default::default(), progress)?;
        progress.go_on()?;
        export::write_picture(guard, path, &film)
    });
}

/// Has `write` make the file `path` in the background.
fn save_file(
    topic: Topic,
    path: PathBuf,
    shell: &mut Shell,
    write: impl FnOnce(&Guard, &Path, Progress) -> Result<()> + Send + 'static,
) {
    let guard = shell.guard.clone();
    shell.jobs.write(topic, move |progress| {
        write(&guard, &path, progress)?;
        Ok(format!("Saved {}", path.display()))
    });
}
