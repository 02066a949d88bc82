//! An atlas as files, and how they replace those of the run before.

use super::names::{MARK, file_name, is_page, is_page_name};
use super::packing::Atlas;
use super::settings::{Effort, Format};
use super::sprites::Sprites;
use super::{compose, json};
use crate::base::progress::{Progress, Stage};
use crate::base::replaced::{Existing, Guard};
use crate::base::store;
use crate::graphics::encode::{Colours, Png};
use crate::graphics::pixel::CLEAR;
use anyhow::{Context, Result, ensure};
use std::path::Path;
use tankyard_runtime::FrameTable;

const MAX_TABLE_BYTES: usize = 256 << 20;

/// The files of an atlas, in memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Output {
    /// Each name with its bytes: the pages in order, then the tables.
    pub files: store::Files,
}

impl Output {
    /// Draws and compresses the pages, and writes out the frame table.
    pub fn new(atlas: &Atlas, progress: Progress) -> Self {
        let &Atlas { ref table, ref settings, ref pivots, threads, .. } = atlas;
        let stage = Stage::start(progress, "compressing", table.pages.iter().map(|page| page.size.1 as usize).sum());
        let page = |(page, placed): (&tankyard_runtime::Page, &Vec<_>)| {
            let drawing = compose::Page::new(placed, page.size.0, settings, threads);
            let small = (settings.effort == Effort::Best).then(|| Colours::of(drawing.pixels().chain([CLEAR])));
            let png = Png { size: page.size, small, mark: Some(MARK), threads };
            (page.file.clone(), png.encode(|top, band| drawing.draw(top, band), |rows| stage.advance(rows)))
        };
        let tables = || match settings.format {
            Format::Json => ("json", json::pixi(table, pivots)),
            Format::Phaser => ("json", vec![json::phaser(table, pivots)]),
            Format::Ron => ("ron", vec![table.to_ron()]),
        };
        let pages = || threads.map(table.pages.iter().zip(&atlas.pages), page);
        let (mut files, (extension, texts)) = threads.join(pages, tables);
        files.extend(texts.into_iter().enumerate().map(|(page, text)| (file_name(page, extension), text.into_bytes())));
        Self { files }
    }

    /// The bytes of all the pages together.
    pub fn png_bytes(&self) -> usize {
        self.files.iter().filter(|(name, _)| is_page_name(name)).map(|(_, bytes)| bytes.len()).sum()
    }

    /// Refuses to write a page over one of the pictures that it was made from.
    pub(super) fn refuse_to_replace_sources(&self, sprites: &Sprites, input: &Path, out: &Path) -> Result<()> {
        let (Ok(input), Ok(real)) = (input.canonicalize(), out.canonicalize()) else { return Ok(()) };
        for (name, _) in &self.files {
            let Ok(key) = real.join(name).strip_prefix(&input).map(Path::to_owned) else { continue };
            ensure!(
                !sprites.sources.iter().any(|source| Path::new(&source.key) == key),
                "{} is one of the sprites, and the atlas would replace it; write to another folder",
                out.join(name).display()
            );
        }
        Ok(())
    }

    /// Puts the files in `folder`, then removes what the run before wrote there and this one did not.
    pub fn write(&self, guard: &Guard, folder: &Path) -> Result<()> {
        let mut stale = earlier_files(folder);
        let identify = |path: &Path, old: &[u8]| match stale.contains(&store::file_name(path)) {
            true => Existing::OwnResult,
            false => Existing::of_text(old, FrameTable::from_ron),
        };
        guard.write_all(&store::placed(folder, &self.files), identify)?;
        stale.retain(|old| self.files.iter().all(|(name, _)| name != old));
        for path in stale.iter().map(|name| folder.join(name)).filter(|path| path.is_file()) {
            std::fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))?;
        }
        Ok(())
    }
}

/// The files in `folder` that an earlier run wrote, going by the frame tables that it left there.
fn earlier_files(folder: &Path) -> Vec<String> {
    let read = |name: &str| store::read(&folder.join(name), MAX_TABLE_BYTES).ok();
    let own_json = |page: usize| json::own_pages(&read(&file_name(page, "json"))?);
    let (mut files, mut pages) = (Vec::new(), 0);
    if let Some((own, others)) = own_json(0) {
        pages = own + others;
        files.push(file_name(0, "json"));
        files.extend((1..=others).filter(|&page| own_json(page).is_some()).map(|page| file_name(page, "json")));
    }
    let ron = file_name(0, "ron");
    if let Some(table) = read(&ron).and_then(|bytes| store::parse(folder, &bytes, FrameTable::from_ron).ok()) {
        pages = pages.max(table.pages.len());
        files.push(ron);
    }
    files.extend((0..pages).map(|page| file_name(page, "png")).filter(|name| is_page(&folder.join(name))));
    files
}
