//! The rows of a frame's lists, and the numbers that each is sent as.

use super::delta::{Fields, Row};
use tankyard_runtime::{Draw, Phase, Point, Rect, Sprite};

/// One sprite at one place. It differs from a [`Draw`] where that lets it stay the same from frame to frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SpriteRow {
    pub id: u32,
    /// The sprite's index in the sender's art.
    pub sprite: u32,
    pub phase: RowPhase,
    pub at: Point,
    pub angle: u16,
    pub crop: Rect,
}

/// Which frame of its animation a row shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RowPhase {
    /// A loop that is this many milliseconds ahead of the frame's clock.
    Loop(u32),
    Step(u32),
    Progress(u8),
}

/// The point that the camera of a seat follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FocusRow {
    pub seat: usize,
    pub at: Point,
}

impl SpriteRow {
    /// `now` is the frame's clock in milliseconds.
    pub(super) fn of(draw: &Draw, now: u32) -> Self {
        let phase = match draw.phase {
            Phase::Clock(ms) => RowPhase::Loop(ms.wrapping_sub(now)),
            Phase::Step(step) => RowPhase::Step(step),
            Phase::Progress(part) => RowPhase::Progress(part),
            _ => RowPhase::Step(0),
        };
        Self { id: draw.id, sprite: draw.sprite as u32, phase, at: draw.at, angle: draw.angle, crop: draw.crop }
    }

    /// Gives `None` for a sprite that `sprites`, the meaning of the sender's indices, does not know.
    pub(super) fn to_draw(self, now: u32, sprites: &[Option<Sprite>]) -> Option<Draw> {
        // The limit is beyond any map, and small enough that a painter's sums cannot overflow.
        let limit = |number: i32| number.clamp(-1 << 20, 1 << 20);
        let sprite = (*sprites.get(self.sprite as usize)?)?;
        let mut draw = Draw::new(self.id, sprite, Point::new(limit(self.at.x), limit(self.at.y)));
        draw.angle = self.angle;
        draw.crop = Rect::new(limit(self.crop.x), limit(self.crop.y), limit(self.crop.w), limit(self.crop.h));
        draw.phase = match self.phase {
            RowPhase::Loop(ahead) => Phase::Clock(now.wrapping_add(ahead)),
            RowPhase::Step(step) => Phase::Step(step),
            RowPhase::Progress(part) => Phase::Progress(part),
        };
        Some(draw)
    }
}

impl Row for SpriteRow {
    type Identity = (u32, u32);

    fn identity(&self) -> Self::Identity {
        (self.sprite, self.id)
    }

    fn to_fields(self) -> Fields {
        let (kind, phase) = match self.phase {
            RowPhase::Loop(ahead) => (0, ahead),
            RowPhase::Step(step) => (1, step),
            RowPhase::Progress(part) => (2, part.into()),
        };
        let Self { id, sprite, at, angle, crop: Rect { x, y, w, h }, .. } = self;
        // What changes most often comes first, so that its bit fits in the operation's first byte.
        [at.x, at.y, phase as i32, angle.into(), sprite as i32, id as i32, kind, x, y, w, h]
    }

    fn from_fields([at_x, at_y, phase, angle, sprite, id, kind, x, y, w, h]: Fields) -> Option<Self> {
        let phase = match kind {
            0 => RowPhase::Loop(phase as u32),
            1 => RowPhase::Step(phase as u32),
            2 => RowPhase::Progress(phase.try_into().ok()?),
            _ => return None,
        };
        let (at, crop) = (Point::new(at_x, at_y), Rect::new(x, y, w, h));
        Some(Self { id: id as u32, sprite: sprite as u32, phase, at, angle: angle.try_into().ok()?, crop })
    }
}

/// It is sent in the shape of a sprite's row, with the seat as the id.
impl Row for FocusRow {
    type Identity = usize;

    fn identity(&self) -> usize {
        self.seat
    }

    fn to_fields(self) -> Fields {
        let (id, at) = (self.seat as u32, self.at);
        SpriteRow { id, at, sprite: 0, phase: RowPhase::Loop(0), angle: 0, crop: Rect::default() }.to_fields()
    }

    fn from_fields(fields: Fields) -> Option<Self> {
        SpriteRow::from_fields(fields).map(|row| Self { seat: row.id as usize, at: row.at })
    }
}
