//! The game's sprites: the built-in ones, with a project's skin over them, packed as one atlas.
//! The canvas draws from the same atlas that a pack holds.

mod files;
mod skin;

pub use files::{icon, write_default};

use crate::base::progress::SILENT;
use crate::graphics::atlas::{Atlas, Format, Frames, Output, Picture, Settings, Source, Sprites};
use crate::graphics::threads::Threads;
use anyhow::{Context, Result};
use image::{GenericImageView, RgbaImage};
use std::path::Path;
use std::sync::{Arc, LazyLock, OnceLock};
use tankyard_runtime::{Frame, FrameTable, Pack, Sheet, Sprite, TILE};

/// A complete set of sprites, ready to draw.
pub struct Art {
    pub table: FrameTable,
    pub sheet: Sheet,
    pub pages: Vec<RgbaImage>,
    /// Files of the skin that are not used, each with the reason.
    pub problems: Vec<String>,
    /// In the order of [`Sprite::ALL`].
    frames: Vec<Frames>,
    atlas: Option<Atlas>,
    pngs: OnceLock<Vec<Vec<u8>>>,
}

impl Art {
    /// The default art, packed on first use. Any thread may call it: the first call does all its work itself.
    pub fn builtin() -> Arc<Self> {
        static BUILTIN: LazyLock<Arc<Art>> = LazyLock::new(|| {
            let (frames, problems) = skin::assign(&files::builtin(), &[]);
            Art::pack(frames, problems).expect("the built-in art fits a page")
        });
        BUILTIN.clone()
    }

    /// The default art with the pictures in the folder `skin` over it.
    ///
    /// A file that cannot be decoded, as one is while it is being saved, is an error: the caller
    /// keeps the art that it has. One of the wrong name or size goes to [`Art::problems`].
    pub fn load(skin: Option<&Path>) -> Result<Arc<Self>> {
        let Some(folder) = skin else { return Ok(Self::builtin()) };
        let (mut frames, problems) = skin::assign(&Sprites::read(folder, SILENT)?, &Self::builtin().frames);
        for (own, default) in frames.iter_mut().zip(&Self::builtin().frames).filter(|(own, _)| own.is_empty()) {
            own.clone_from(default);
        }
        Self::pack(frames, problems)
    }

    /// The art inside `pack`, exactly as it is stored.
    pub fn from_pack(pack: &Pack) -> Result<Arc<Self>> {
        let decode = |(page, png): (&tankyard_runtime::Page, &Vec<u8>)| {
            let mut reader = image::ImageReader::with_format(std::io::Cursor::new(png), image::ImageFormat::Png);
            // Loading the pack has already held the sizes to its limits.
            reader.no_limits();
            let decoded = crate::graphics::atlas::check_png(png).and_then(|()| Ok(reader.decode()?));
            Ok(decoded.with_context(|| format!("the pack's page {} is damaged", page.file))?.into_rgba8())
        };
        let pages: Vec<RgbaImage> = pack.atlas.pages.iter().zip(&pack.pages).map(decode).collect::<Result<_>>()?;
        let frames_of = |sprite: &Sprite| {
            let cut = |(frame, ms)| (cut(&pages, &frame), if ms == 0 { sprite.frame_ms() } else { ms });
            pack.atlas.find(sprite.name()).into_iter().map(cut).collect()
        };
        let frames = Sprite::ALL.iter().map(frames_of).collect();
        let (table, pngs) = (pack.atlas.clone(), pack.pages.clone().into());
        Ok(Arc::new(Self { sheet: pack.sheet(), table, pages, problems: Vec::new(), frames, atlas: None, pngs }))
    }

    /// The art made of each sprite's `frames`, in the order of [`Sprite::ALL`].
    pub fn from_frames(frames: Vec<Frames>) -> Result<Arc<Self>> {
        Self::pack(frames, Vec::new())
    }

    fn pack(frames: Vec<Frames>, problems: Vec<String>) -> Result<Arc<Self>> {
        // Every graphics card takes a page of this size, and it holds some 800 sprites.
        let settings = Settings { format: Format::Ron, max_size: 1024, ..Settings::default() };
        // The built-in art is packed, and any art compressed, while other threads wait for the result.
        let atlas = Atlas::pack_on(Threads::Current, &sprites(&frames), &settings, SILENT)?;
        let (table, pages) = (atlas.table.clone(), (0..atlas.table.pages.len()).map(|page| atlas.page(page)).collect());
        let (sheet, pngs) = (Sheet::new(&table), OnceLock::new());
        Ok(Arc::new(Self { table, sheet, pages, problems, frames, atlas: Some(atlas), pngs }))
    }

    /// The frames of `sprite` on their 32x32 canvas, each with its milliseconds.
    pub fn frames(&self, sprite: Sprite) -> &[(Picture, u32)] {
        &self.frames[sprite as usize]
    }

    /// Whether `sprite` differs from the built-in one.
    pub fn is_skinned(&self, sprite: Sprite) -> bool {
        self.frames(sprite) != Self::builtin().frames(sprite)
    }

    /// These sprites as input for [`Atlas::pack`], to pack them with other settings.
    pub fn sprites(&self) -> Sprites {
        sprites(&self.frames)
    }

    /// The PNG file of each page, compressed on first use.
    pub fn pngs(&self) -> &[Vec<u8>] {
        self.pngs.get_or_init(|| {
            let files = self.atlas.iter().flat_map(|atlas| Output::new(atlas, SILENT).files);
            files.take(self.pages.len()).map(|(_, png)| png).collect()
        })
    }
}

/// `NAME.png` for a still sprite and `NAME_0.png` onwards for an animation, whatever files they came from.
fn sprites(frames: &[Frames]) -> Sprites {
    let sources = Sprite::ALL.iter().zip(frames).flat_map(|(sprite, frames)| {
        frames.iter().enumerate().map(|(index, frame)| {
            let name = sprite.name();
            let key = if frames.len() == 1 { format!("{name}.png") } else { format!("{name}_{index}.png") };
            Source::new(key, vec![frame.clone()])
        })
    });
    Sprites::new(sources.collect())
}

/// The part of `frame` that a scene can show.
fn cut(pages: &[RgbaImage], frame: &Frame) -> Picture {
    let side = TILE as u32;
    let mut canvas = RgbaImage::new(side, side);
    let (width, height) = frame.stored_size();
    let stored = pages[frame.page as usize].view(frame.at.0, frame.at.1, width, height);
    for (x, y, pixel) in canvas.enumerate_pixels_mut() {
        let (x, y) = (x.wrapping_sub(frame.offset.0), y.wrapping_sub(frame.offset.1));
        if x < frame.size.0 && y < frame.size.1 {
            *pixel = if frame.rotated { stored.get_pixel(width - 1 - y, x) } else { stored.get_pixel(x, y) };
        }
    }
    Picture::new(&canvas)
}
