//! Keeps the art on the screen in step with the skin's files.

use crate::files::surroundings::Skin;
use crate::graphics::art::Art;
use crate::ui::App;
use crate::ui::painter::Textures;
use crate::ui::task::Task;
use anyhow::{Result, ensure};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

/// Seconds that a picture may stay unreadable, as it is while being saved, before that is reported.
const PATIENCE: f64 = 1.0;

#[derive(Default)]
pub struct Reload {
    skin: Skin,
    /// Whether the files may have changed since the last read began.
    pub stale: bool,
    reading: Task<Result<Arc<Art>>>,
    /// Why the last read failed, and when that is to be reported.
    failing: Option<(String, f64)>,
    /// The failure that has been reported and still stands.
    pub(super) failure: Option<String>,
}

impl Reload {
    /// Whether a change to `path` is one to the skin.
    pub fn concerns(&self, path: &Path) -> bool {
        matches!(&self.skin, Skin::Folder(folder) if path.starts_with(folder) && (!path.exists() || crate::graphics::atlas::is_input(path)))
    }
}

impl App {
    /// The art that is on the screen.
    pub fn art(&self) -> &Arc<Art> {
        &self.textures.art
    }

    pub(in crate::ui) fn follow_skin(&mut self, skin: Skin) {
        let now = self.ctx.input(|input| input.time);
        if skin != self.reload.skin {
            // Read at once, so that no frame shows these levels in another project's art.
            let loaded = skin.load();
            self.reload = Reload { skin, ..Reload::default() };
            self.notices.clear("Art");
            if let Err(error) = loaded.and_then(|art| self.show_art(art)) {
                self.textures = Textures::new(&self.ctx, Art::builtin());
                self.reload.failing = Some((format!("{error:#}"), now));
            }
        }
        if let Some(loaded) = self.reload.reading.finished() {
            let error = loaded.and_then(|art| self.show_art(art)).err();
            self.reload.failing = error.map(|error| (format!("{error:#}"), now + PATIENCE));
        }
        if !self.reload.reading.is_running()
            && std::mem::take(&mut self.reload.stale)
            && let skin @ Skin::Folder(_) = self.reload.skin.clone()
        {
            self.reload.reading = Task::start(&self.ctx, move || skin.load());
        }
        self.report_lasting_failure(now);
    }

    fn report_lasting_failure(&mut self, now: f64) {
        match self.reload.failing.take_if(|(_, due)| *due <= now) {
            Some((why, _)) if self.reload.failure.as_ref() != Some(&why) => {
                if !self.shows_assets() {
                    self.notices.warn("Art", vec![format!("The skin is not up to date: {why}")]);
                }
                self.reload.failure = Some(why);
                self.ctx.request_repaint();
            }
            _ => {}
        }
        if let Some((_, due)) = self.reload.failing {
            self.ctx.request_repaint_after(Duration::from_secs_f64(due - now));
        }
    }

    fn show_art(&mut self, art: Arc<Art>) -> Result<()> {
        let most = self.ctx.input(|input| input.max_texture_side) as u32;
        let fits = art.pages.iter().all(|page| page.width().max(page.height()) <= most);
        ensure!(fits, "a page of this atlas is over this graphics card's limit of {most} pixels a side");
        // A warning that was dismissed stays away until it has something new to say.
        if self.reload.failure.take().is_some() || art.problems != self.art().problems {
            self.notices.warn("Art", if self.shows_assets() { Vec::new() } else { art.problems.clone() });
        }
        self.textures = Textures::new(&self.ctx, art);
        self.ctx.request_repaint();
        Ok(())
    }
}
