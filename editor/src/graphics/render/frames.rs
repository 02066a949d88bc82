//! The frames of a GIF, each holding only the pixels that differ from the frames before it.

use super::palette::{Palette, UNCHANGED};
use crate::graphics::art::Art;
use crate::graphics::pixel::Pixel;
use tankyard_runtime::Rect;

/// A part of the picture, drawn anew.
pub struct Patch {
    pub area: Rect,
    pub pixels: Vec<Pixel>,
}

impl Patch {
    /// Each row within `area`, as where it starts in the picture and its pixels.
    fn rows(&self, area: Rect) -> impl Iterator<Item = (i32, i32, &[Pixel])> {
        let Rect { x, y, w, h } = self.area.intersection(area);
        (y..y + h).filter(move |_| w > 0).map(move |y| {
            (x, y, &self.pixels[((y - self.area.y) * self.area.w + x - self.area.x) as usize..][..w as usize])
        })
    }
}

pub struct GifFrames {
    pub palette: Palette,
    /// With one index a pixel.
    pub frames: Vec<gif::Frame<'static>>,
    whole: Rect,
    shown: Vec<Pixel>,
}

impl GifFrames {
    pub fn new(art: &Art, (width, height): (u32, u32)) -> Self {
        let (whole, shown) = (Rect::new(0, 0, width as i32, height as i32), vec![[0; 4]; (width * height) as usize]);
        Self { palette: Palette::new(art), frames: Vec::new(), whole, shown }
    }

    /// Shows the last picture with `patches` over it for `delay` hundredths of a second. The first must cover it all.
    pub fn add(&mut self, patches: &[Patch], delay: u16) {
        let is_first = self.frames.is_empty();
        let changed = if is_first { Some(self.whole) } else { self.changed(patches) };
        if changed.is_none()
            && let Some(last) = self.frames.last_mut().filter(|last| last.delay <= u16::MAX - delay)
        {
            last.delay += delay;
            return;
        }
        let area = changed.unwrap_or(Rect::new(0, 0, 1, 1));
        let mut indices = vec![UNCHANGED; (area.w * area.h) as usize];
        for (x, y, new) in patches.iter().flat_map(|patch| patch.rows(area)) {
            let old = &mut self.shown[(y * self.whole.w + x) as usize..][..new.len()];
            let indices = &mut indices[((y - area.y) * area.w + x - area.x) as usize..];
            for ((old, &new), index) in old.iter_mut().zip(new).zip(indices) {
                if is_first || *old != new {
                    (*old, *index) = (new, self.palette.index(new));
                }
            }
        }
        self.frames.push(gif::Frame {
            delay,
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            left: area.x as u16,
            top: area.y as u16,
            width: area.w as u16,
            height: area.h as u16,
            buffer: indices.into(),
            ..gif::Frame::default()
        });
    }

    /// The rectangle round every pixel of `patches` that differs from what shows.
    fn changed(&self, patches: &[Patch]) -> Option<Rect> {
        let spans = patches.iter().flat_map(|patch| patch.rows(self.whole)).filter_map(|(x, y, new)| {
            let old = Some(&self.shown[(y * self.whole.w + x) as usize..][..new.len()]).filter(|&old| old != new)?;
            let differs = || old.iter().zip(new).map(|(old, new)| old != new);
            let (left, right) = (differs().position(|differs| differs)?, differs().rposition(|differs| differs)?);
            Some(Rect::new(x + left as i32, y, (right + 1 - left) as i32, 1))
        });
        spans.reduce(Rect::union)
    }
}
