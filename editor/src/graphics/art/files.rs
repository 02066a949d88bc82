//! Art as picture files: those built into the program, and those written out to start a skin.

use super::Art;
use crate::base::store;
use crate::graphics::atlas::{Frames, Picture, Source, Sprites};
use crate::graphics::encode;
use anyhow::Result;
use image::RgbaImage;
use include_dir::{Dir, File, include_dir};
use std::path::Path;
use tankyard_runtime::{Sprite, TILE};

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

fn decode(file: &File) -> Source {
    Source::decode(file.path().to_string_lossy().into_owned(), file.contents(), &mut Vec::new())
        .expect("the built-in art is valid")
}

pub(super) fn builtin() -> Sprites {
    Sprites::new(ASSETS.files().filter(|file| store::has_extension(file.path(), "png")).map(decode).collect())
}

/// The application's icon, 32x32.
pub fn icon() -> RgbaImage {
    decode(ASSETS.get_file("icon.png").expect("the icon is built in")).frames[0].0.to_image()
}

/// Writes the default sprites to `folder` as the start of a skin, and gives how many files that
/// is. It never replaces a picture that was changed.
pub fn write_default(folder: &Path) -> Result<usize> {
    let files = Art::builtin().files(|_| true)?;
    store::write_new(folder, &files)?;
    Ok(files.len())
}

impl Art {
    /// The files of a skin in `folder` that gives this art: those of the sprites that are not the built-in ones.
    pub fn skin_files(&self, folder: &str) -> Result<store::Files> {
        let files = self.files(|sprite| self.is_skinned(sprite))?;
        Ok(files.into_iter().map(|(name, png)| (format!("{folder}/{name}"), png)).collect())
    }

    /// The files of a skin that gives the `wanted` sprites exactly as they are here.
    pub fn files(&self, wanted: impl Fn(Sprite) -> bool) -> Result<store::Files> {
        let (mut plain, mut files) = (vec![Frames::new(); Sprite::ALL.len()], Vec::new());
        for &sprite in Sprite::ALL.iter().filter(|&&sprite| wanted(sprite)) {
            let frames = self.frames(sprite);
            if frames.iter().all(|&(_, ms)| ms == sprite.frame_ms()) {
                plain[sprite as usize] = frames.to_vec();
            } else {
                files.push((format!("{}.png", sprite.name()), animated_png(frames)?));
            }
        }
        let plain = super::sprites(&plain);
        files.extend(plain.frames().map(|(key, picture)| (key, encode::png_bytes(&picture.to_image()))));
        Ok(files)
    }
}

/// Numbered files cannot hold frame times of their own; an animated PNG can.
fn animated_png(frames: &[(Picture, u32)]) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, TILE as u32, TILE as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_animated(frames.len() as u32, 0)?;
    let mut writer = encoder.write_header()?;
    for (picture, ms) in frames {
        writer.set_frame_delay(u16::try_from(*ms).unwrap_or(u16::MAX), 1000)?;
        writer.write_image_data(&picture.to_image())?;
    }
    writer.finish()?;
    Ok(file)
}
