//! Copies a scene's sprites from the atlas, one map pixel to one pixel.

use crate::graphics::art::Art;
use crate::graphics::pixel::{Pixel, draw_over, draw_row_over};
use tankyard_runtime::{Point, Quad, Rect, Scene, TILE};

/// Paints the part of `scene` in `view` over `target`, which has the view's size.
pub fn paint(scene: &Scene, art: &Art, view: Rect, target: &mut [Pixel]) {
    scene.draw(view, |draw| {
        let Some(quad) = art.sheet.quad(&draw) else { return };
        let page = &art.pages[quad.page];
        let mut blit = Blit { quad, page: page.as_chunks().0, page_width: page.width() as i32, view, target };
        if quad.angle.is_multiple_of(360) && !quad.rotated { blit.straight() } else { blit.turned() }
    });
}

/// The pixels that `quad` may paint.
pub fn reach(quad: &Quad) -> Rect {
    if quad.angle.is_multiple_of(360) {
        return quad.target;
    }
    let margin = if quad.angle.is_multiple_of(90) { TILE / 2 } else { TILE * 3 / 4 };
    Rect::square(quad.pivot - Point::new(margin, margin), 2 * margin)
}

struct Blit<'a> {
    quad: Quad,
    page: &'a [Pixel],
    page_width: i32,
    view: Rect,
    target: &'a mut [Pixel],
}

impl Blit<'_> {
    fn in_page(&self, at: Point) -> usize {
        ((self.quad.source.y + at.y) * self.page_width + self.quad.source.x + at.x) as usize
    }

    fn in_target(&self, at: Point) -> usize {
        ((at.y - self.view.y) * self.view.w + at.x - self.view.x) as usize
    }

    fn straight(&mut self) {
        let shown = self.quad.target.intersection(self.view);
        if shown.is_empty() {
            return;
        }
        for start in (shown.y..shown.bottom()).map(|y| Point::new(shown.x, y)) {
            let from = &self.page[self.in_page(start - self.quad.target.origin())..][..shown.w as usize];
            let at = self.in_target(start);
            let to = &mut self.target[at..][..from.len()];
            if from.iter().fold(u32::MAX, |all, &pixel| all & u32::from_le_bytes(pixel)) >> 24 == 0xff {
                to.copy_from_slice(from);
            } else {
                draw_row_over(to, from);
            }
        }
    }

    /// Draws a rotated sprite: the middle of each target pixel is rotated back to find its source pixel.
    fn turned(&mut self) {
        let Quad { target, pivot, angle, rotated, .. } = self.quad;
        let (sin, cos) = f32::from(angle).to_radians().sin_cos();
        for at in reach(&self.quad).intersection(self.view).points() {
            let (x, y) = ((at.x - pivot.x) as f32 + 0.5, (at.y - pivot.y) as f32 + 0.5);
            let unturned = pivot + Point::new((x * cos + y * sin).floor() as i32, (y * cos - x * sin).floor() as i32);
            if target.contains(unturned) {
                let own = unturned - target.origin();
                let pixel =
                    self.page[self.in_page(if rotated { Point::new(target.h - 1 - own.y, own.x) } else { own })];
                draw_over(&mut self.target[self.in_target(at)], pixel);
            }
        }
    }
}
