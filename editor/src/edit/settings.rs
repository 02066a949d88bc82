//! What the editor remembers between runs.

use crate::base::store;
use crate::edit::commands::Overlay;
use crate::edit::workspace::Target;
use crate::play::playtest::Bindings;
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

const FILE: &str = "settings.ron";
const MOST_RECENT: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    format: u32,
    pub light_theme: bool,
    pub ui_scale: f32,
    pub overlays: BTreeSet<Overlay>,
    /// Whether bots rate the open level in the background, and with how many matches.
    pub bots: bool,
    pub bot_matches: u32,
    pub bindings: Bindings,
    /// Maps and projects, the latest first.
    pub recent: Vec<PathBuf>,
    /// What was open last, with its level.
    pub last: Option<(PathBuf, usize)>,
    /// How each recent map or project was last exported.
    pub last_exports: Vec<(PathBuf, Target)>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            format: 1,
            light_theme: false,
            ui_scale: 1.0,
            overlays: [Overlay::Grid, Overlay::Coordinates, Overlay::Trail, Overlay::Problems].into(),
            bots: true,
            bot_matches: crate::analysis::balance::Plan::default().matches,
            bindings: Bindings::default(),
            recent: Vec::new(),
            last: None,
            last_exports: Vec::new(),
        }
    }
}

impl Settings {
    pub const UI_SCALES: std::ops::RangeInclusive<f32> = 0.75..=3.0;

    /// The settings in `folder`, or the defaults if there are none that can be read.
    pub fn load(folder: &Path) -> Self {
        let stored =
            store::read(&folder.join(FILE), 1 << 20).ok().and_then(|bytes| ron::de::from_bytes::<Self>(&bytes).ok());
        stored.filter(|settings| Self::UI_SCALES.contains(&settings.ui_scale)).unwrap_or_default()
    }

    pub fn save(&self, folder: &Path) -> Result<()> {
        store::create_folder(folder)?;
        store::write(&folder.join(FILE), ron::ser::to_string_pretty(self, Default::default())?.as_bytes())
    }

    pub fn shows(&self, overlay: Overlay) -> bool {
        self.overlays.contains(&overlay)
    }

    pub fn toggle(&mut self, overlay: Overlay) {
        if !self.overlays.remove(&overlay) {
            self.overlays.insert(overlay);
        }
    }

    /// Sets the size of the interface, as near to `scale` as is allowed.
    pub fn set_ui_scale(&mut self, scale: f32) {
        self.ui_scale = scale.clamp(*Self::UI_SCALES.start(), *Self::UI_SCALES.end());
    }

    /// Puts `path` first among the recent files. One that is not Unicode cannot be stored.
    pub fn note_opened(&mut self, path: &Path) {
        self.recent.retain(|known| known != path);
        self.recent.splice(..0, path.to_str().map(PathBuf::from));
        self.recent.truncate(MOST_RECENT);
    }

    pub fn export_of(&self, home: &Path) -> Option<&Target> {
        self.last_exports.iter().find(|(known, _)| known == home).map(|(_, target)| target)
    }

    pub fn note_export(&mut self, home: &Path, target: &Target) {
        self.last_exports.retain(|(known, _)| known != home);
        let storable = home.to_str().and(target.path().to_str());
        self.last_exports.splice(..0, storable.map(|_| (home.to_owned(), target.clone())));
        self.last_exports.truncate(MOST_RECENT);
    }
}
