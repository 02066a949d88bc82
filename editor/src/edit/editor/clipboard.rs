//! Copy and paste.

use super::Editor;
use crate::edit::document::Clip;
use crate::edit::tools::Tool;
use crate::files::formats;
use anyhow::{Context, Result};
use tankyard_runtime::{Map, Point, QUARTER};

/// What the clipboard held.
pub enum Pasted {
    Rows(Clip),
    /// A whole map in another format, with the importer's warnings.
    Map(Box<Map>, Vec<String>),
}

impl Pasted {
    /// Reads text rows, or a map in any text format.
    pub fn read(text: &str, options: &formats::Options) -> Result<Self> {
        if let Some(clip) = Clip::from_text(text) {
            return Ok(Self::Rows(clip));
        }
        let mut imported = formats::read_text(text, options).context("The clipboard holds no map")?;
        Ok(Self::Map(Box::new(imported.maps.swap_remove(0)), imported.warnings))
    }
}

impl Editor {
    /// The selection, or else the whole map.
    pub fn copy(&self) -> Clip {
        self.level()
            .selection()
            .map_or_else(|| Clip::of_map(self.workspace.map()), |selection| Clip::clone(&selection.clip))
    }

    /// Pastes as a selection. What does not fit on the open level becomes a level of its own.
    pub fn paste(&mut self, pasted: &Pasted) {
        match pasted {
            Pasted::Rows(clip) => self.paste_clip(clip.clone()),
            Pasted::Map(map, _) => self.paste_map(map),
        }
    }

    fn paste_map(&mut self, map: &Map) {
        if self.workspace.map().terrain.bounds().encloses(map.terrain.bounds()) {
            self.paste_clip(Clip::of_map(map));
        } else {
            self.settle();
            self.workspace.add_level("Paste as a level", map.clone());
        }
    }

    fn paste_clip(&mut self, clip: Clip) {
        let (bounds, size) = (self.workspace.map().terrain.bounds(), clip.bounds());
        if !bounds.encloses(size)
            && let Some(map) = clip.to_map()
        {
            return self.paste_map(&map);
        }
        let at = self.pointer.map_or(Point::default(), |at| at.cell(self.tools.cell() * QUARTER) * self.tools.cell());
        let at = Point::new(at.x.min(bounds.w - size.w).max(0), at.y.min(bounds.h - size.h).max(0));
        self.edit("Paste", |level| level.paste(clip, at));
        self.tools.tool = Tool::Select;
    }
}
