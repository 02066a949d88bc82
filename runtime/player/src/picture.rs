//! A scene as the plain numbers that `editor/web/shared/screen.js` draws.

use crate::session::Session;
use tankyard_runtime::{Draw, MAX_SEATS, Phase, Rect, TILE};

/// The kinds of phase, as `docs/protocol.md` numbers them.
const LOOP: i32 = 0;
const STEP: i32 = 1;
const PROGRESS: i32 = 2;

#[derive(Default)]
pub struct Picture {
    numbers: Vec<i32>,
    /// The code of each quarter, by rows.
    cells: Vec<u16>,
    /// Rises whenever `cells` changes.
    terrain_number: i32,
    /// The [`Session::scene_number`] that `cells` was made from.
    scene_number: u32,
}

impl Picture {
    /// The present picture, in this order:
    /// - the scene's number, its lag in thousandths, its clock, its floor, and its width and height in tiles;
    /// - the terrain's number, and the address of its cell codes;
    /// - the sprites under the canopy, those above it, and the people's focuses: each a count and then its rows.
    ///
    /// A row is the eleven numbers of `docs/protocol.md`, and then how far it moved in the last tick.
    pub fn numbers(&mut self, session: &Session) -> &[i32] {
        let scene = &session.scene;
        if std::mem::replace(&mut self.scene_number, session.scene_number) != session.scene_number {
            self.read_cells(session);
        }
        let (bounds, lag) = (scene.bounds(), (session.lag() * 1000.0) as i32);
        self.numbers.clear();
        self.numbers.extend([session.scene_number as i32, lag, scene.tick as i32, scene.ground.floor() as i32]);
        self.numbers.extend([bounds.w / TILE, bounds.h / TILE, self.terrain_number, self.cells.as_ptr().addr() as i32]);
        for draws in [&scene.sprites, &scene.above] {
            self.numbers.push(draws.len() as i32);
            for draw in draws {
                self.push_row(session, draw);
            }
        }
        let steered = |seat| scene.sprites.iter().chain(&scene.above).find(|draw| draw.sprite.seat() == Some(seat));
        let count_at = self.numbers.len();
        self.numbers.push(0);
        for seat in 0..MAX_SEATS {
            let Some(draw) = steered(seat) else { continue };
            let (x, y, moved) = (draw.at.x + TILE / 2, draw.at.y + TILE / 2, session.motion.of(draw));
            self.numbers.extend([x, y, 0, 0, 0, seat as i32, 0, 0, 0, 0, 0, moved.x, moved.y]);
            self.numbers[count_at] += 1;
        }
        &self.numbers
    }

    fn push_row(&mut self, session: &Session, draw: &Draw) {
        let (kind, phase) = match (draw.phase, Phase::after(session.scene.tick)) {
            (Phase::Clock(own), Phase::Clock(now)) => (LOOP, own.wrapping_sub(now)),
            (Phase::Step(step), _) => (STEP, step),
            (Phase::Progress(part), _) => (PROGRESS, part.into()),
            _ => (STEP, 0),
        };
        let (Rect { x, y, w, h }, moved) = (draw.crop, session.motion.of(draw));
        self.numbers.extend([
            draw.at.x,
            draw.at.y,
            phase as i32,
            draw.angle.into(),
            draw.sprite as i32,
            draw.id as i32,
        ]);
        self.numbers.extend([kind, x, y, w, h, moved.x, moved.y]);
    }

    fn read_cells(&mut self, session: &Session) {
        let ground = &session.scene.ground;
        let Rect { w, h, .. } = ground.bounds();
        let mut differences = u16::from(self.cells.len() != (w * h) as usize);
        self.cells.resize((w * h) as usize, 0);
        for (codes, row) in self.cells.chunks_mut(w.max(1) as usize).zip(ground.rows()) {
            for (code, cell) in codes.iter_mut().zip(row) {
                differences |= std::mem::replace(code, cell.code()) ^ cell.code();
            }
        }
        self.terrain_number += i32::from(differences != 0);
    }
}
