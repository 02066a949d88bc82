//! Finds the parts of a scene that look different from the scene before, without drawing either.

use crate::graphics::art::Art;
use tankyard_runtime::{Quad, Rect, Scene, TILE};

/// What is drawn on each tile, back to front.
#[derive(Default)]
pub struct Changes {
    shown: Vec<Vec<Quad>>,
    next: Vec<Vec<Quad>>,
}

impl Changes {
    /// The runs of tiles, in map pixels, in which `scene` differs from that of the last call. The first call gives every tile.
    pub fn find(&mut self, scene: &Scene, art: &Art) -> Vec<Rect> {
        let tiles = scene.bounds().cells(TILE);
        self.next.resize((tiles.w * tiles.h) as usize, Vec::new());
        for quads in &mut self.next {
            quads.clear();
        }
        scene.draw(scene.bounds(), |draw| {
            let Some(quad) = art.sheet.quad(&draw) else { return };
            for tile in super::blit::reach(&quad).cells(TILE).intersection(tiles).points() {
                self.next[(tile.y * tiles.w + tile.x) as usize].push(quad);
            }
        });
        let mut runs: Vec<Rect> = Vec::new();
        for (index, tile) in tiles.points().enumerate() {
            if self.shown.get(index) != Some(&self.next[index]) {
                let area = Rect::square(tile, 1) * TILE;
                match runs.last_mut().filter(|run| (run.right(), run.y) == (area.x, area.y)) {
                    Some(run) => run.w += TILE,
                    None => runs.push(area),
                }
            }
        }
        std::mem::swap(&mut self.shown, &mut self.next);
        runs
    }
}
