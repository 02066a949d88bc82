//! Keeps the art on the screen in step with the skin's files.

use super::actions::Action;
use super::jobs::Kind;
use super::painter::Textures;
use super::shell::Shell;
use super::topic::Topic;
use crate::files::surroundings::Skin;
use crate::graphics::art::Art;
use crate::graphics::atlas;
use anyhow::{Result, ensure};
use egui::Context;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

/// Seconds that a picture may stay unreadable, as it is while being saved, before that is reported.
const PATIENCE: f64 = 1.0;

pub struct SkinLoader {
    pub textures: Textures,
    /// The skin that was last read, well or not.
    loaded: Skin,
    /// The skin that was last asked for.
    wanted: Skin,
    /// Whether the files may have changed since the last read began.
    stale: bool,
    /// Why the last read failed, and when that is to be reported.
    failing: Option<(String, f64)>,
    /// The failure that has been reported and still stands.
    failure: Option<String>,
}

impl SkinLoader {
    pub fn new(ctx: &Context) -> Self {
        let (loaded, wanted, stale, failing, failure) = Default::default();
        Self { textures: Textures::new(ctx, Art::builtin()), loaded, wanted, stale, failing, failure }
    }

    pub fn art(&self) -> &Arc<Art> {
        &self.textures.art
    }

    /// Why the art on the screen is not what the skin's files hold.
    pub fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    /// Has the skin read again, since any file may have changed.
    pub fn look_again(&mut self) {
        self.stale = true;
    }

    /// Has the skin read again if `path` is part of it.
    pub fn note_change(&mut self, path: &Path) {
        if let Skin::Folder(folder) = &self.wanted {
            self.stale |= path.starts_with(folder) && (!path.is_file() || atlas::is_input(path));
        }
    }

    /// Starts to read `skin` if it is new or has changed. `listed` says that the Assets view
    /// lists the skin's problems, so that they need no banner.
    pub fn follow(&mut self, skin: Skin, listed: bool, shell: &mut Shell) {
        let is_new = skin != self.wanted;
        if is_new {
            shell.jobs.cancel(Topic::LoadSkin);
            self.wanted = skin.clone();
        }
        let is_changed = self.stale && matches!(skin, Skin::Folder(_)) && !shell.jobs.is_running(Topic::LoadSkin);
        if is_new || is_changed {
            self.stale = false;
            shell
                .jobs
                .start(Kind::Load, Topic::LoadSkin, move |_| Ok(vec![Action::SkinLoaded(skin.clone(), skin.load())]));
        }
        self.report_lasting_failure(listed, shell);
    }

    /// Shows the art that `skin` was read as. If it could not be read, a skin that was shown keeps its last good art.
    pub fn take(&mut self, skin: Skin, art: Result<Arc<Art>>, listed: bool, shell: &mut Shell) {
        let (is_new, now) = (skin != self.loaded, shell.ctx.input(|input| input.time));
        if skin != self.wanted {
            shell.jobs.cancel(Topic::LoadSkin);
        }
        if is_new {
            self.failure = None;
            shell.notices.clear(Topic::Art);
        }
        (self.loaded, self.wanted) = (skin.clone(), skin);
        let error = art.and_then(|art| self.show(art, listed, shell)).err();
        if is_new && error.is_some() {
            self.textures = Textures::new(&shell.ctx, Art::builtin());
        }
        self.failing = error.map(|error| (format!("{error:#}"), if is_new { now } else { now + PATIENCE }));
    }

    fn show(&mut self, art: Arc<Art>, listed: bool, shell: &mut Shell) -> Result<()> {
        let most = shell.ctx.input(|input| input.max_texture_side) as u32;
        let fits = art.pages.iter().all(|page| page.width().max(page.height()) <= most);
        ensure!(fits, "a page of this atlas is over this graphics card's limit of {most} pixels a side");
        // A warning that was dismissed stays away until it has something new to say.
        if self.failure.take().is_some() || art.problems != self.art().problems {
            shell.notices.warn(Topic::Art, if listed { Vec::new() } else { art.problems.clone() });
        }
        if !Arc::ptr_eq(&art, self.art()) {
            self.textures = Textures::new(&shell.ctx, art);
        }
        Ok(())
    }

    fn report_lasting_failure(&mut self, listed: bool, shell: &mut Shell) {
        let now = shell.ctx.input(|input| input.time);
        if let Some((why, _)) = self.failing.take_if(|(_, due)| *due <= now)
            && self.failure.as_ref() != Some(&why)
        {
            if !listed {
                shell.notices.warn(Topic::Art, vec![format!("The skin is not up to date: {why}")]);
            }
            self.failure = Some(why);
            shell.ctx.request_repaint();
        }
        if let Some((_, due)) = self.failing {
            shell.ctx.request_repaint_after(Duration::from_secs_f64(due - now));
        }
    }
}
