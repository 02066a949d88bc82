//! What to draw, as data. A painter reads a [`Scene`] and needs to know no rule of the game.

use crate::{EnemyKind, Ground, Layer, Map, Mode, Point, QUARTER, Rect, SpawnKind, Sprite, TICKS_PER_SECOND, TILE};

/// Which frame of an animation shows. Each form works for any number of frames, so a skin may
/// have more or fewer than the built-in art.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Phase {
    /// This many milliseconds into a loop that follows the atlas's frame times.
    Clock(u32),
    /// This frame, wrapping round.
    Step(u32),
    /// This far through one showing, from 0 to 255.
    Progress(u8),
}

impl Phase {
    /// The loop's phase after `ticks`.
    pub const fn after(ticks: u32) -> Self {
        Self::Clock((ticks as u64 * 1000 / TICKS_PER_SECOND as u64) as u32)
    }
}

/// One sprite at one place. [`Sheet::quad`](crate::Sheet::quad) finds its pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Draw {
    /// The same from tick to tick for the same thing, and 0 for terrain and whatever else lies still.
    /// A tank's overlays share its id.
    pub id: u32,
    /// The picture.
    pub sprite: Sprite,
    /// Its frame.
    pub phase: Phase,
    /// The top left of the sprite's 32x32 canvas, in pixels.
    pub at: Point,
    /// Degrees clockwise about the middle of the canvas.
    pub angle: u16,
    /// The part of the canvas that shows.
    pub crop: Rect,
}

impl Draw {
    /// A sprite's whole canvas.
    pub const CANVAS: Rect = Rect::new(0, 0, TILE, TILE);

    /// The first frame of `sprite`, whole and unturned.
    pub const fn new(id: u32, sprite: Sprite, at: Point) -> Self {
        Self { id, sprite, phase: Phase::Step(0), at, angle: 0, crop: Self::CANVAS }
    }
}

/// What a [`Stat`] counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Counter {
    /// A seat's lives, the one in play included.
    Lives,
    /// A seat's points.
    Score,
    /// A seat's stars.
    Stars,
    /// Enemies on the field or still to come.
    EnemiesLeft,
    /// Enemies of one kind that a seat destroyed on this level, for the tally.
    Kills(EnemyKind),
    /// The round that is being played, from 1.
    Round,
    /// The rounds that a seat has taken.
    RoundsWon,
    /// A snake's length in tiles.
    Length,
    /// The hits that a seat can still take.
    Health,
    /// The shots that a seat has left.
    Ammo,
    /// Seconds until the match ends.
    SecondsLeft,
}

impl Counter {
    /// Whether it is meant for the tally after a match, and not for the HUD during one.
    pub const fn is_tally(self) -> bool {
        matches!(self, Self::Kills(_))
    }

    /// The counter that says who leads in `mode`.
    pub const fn deciding(mode: Mode) -> Self {
        match mode {
            Mode::Defend | Mode::Versus | Mode::Space => Self::Score,
            Mode::Cycles => Self::RoundsWon,
            Mode::Snake => Self::Length,
        }
    }

    /// What a HUD calls it, in English.
    pub const fn label(self) -> &'static str {
        match self {
            Self::Lives => "Lives",
            Self::Score => "Score",
            Self::Stars => "Stars",
            Self::EnemiesLeft => "Enemies left",
            Self::Round => "Round",
            Self::RoundsWon => "Rounds",
            Self::Length => "Length",
            Self::Health => "Health",
            Self::Ammo => "Ammo",
            Self::SecondsLeft => "Seconds left",
            Self::Kills(_) => "Destroyed",
        }
    }
}

/// One number of the HUD.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stat {
    /// Whose it is, from 0, or `None` for the whole match.
    pub seat: Option<usize>,
    /// What it counts.
    pub counter: Counter,
    /// The count.
    pub value: u32,
}

/// One picture of a map or a match. Keep one and refill it, and drawing allocates nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scene {
    /// The tick that looping animations follow.
    pub tick: u32,
    /// The terrain.
    pub ground: Ground,
    /// What is drawn between the floor and the canopy, in order.
    pub sprites: Vec<Draw>,
    /// What is drawn over the canopy, in order.
    pub above: Vec<Draw>,
    /// The numbers to show beside the map.
    pub hud: Vec<Stat>,
}

impl Scene {
    /// The picture of `map` before play: its terrain, and a sprite on each spawn.
    pub fn of_map(map: &Map) -> Self {
        let mut scene = Self::default();
        scene.show_map(map);
        scene
    }

    /// As [`Scene::of_map`], reusing this scene's memory.
    pub fn show_map(&mut self, map: &Map) {
        self.reset(0);
        self.ground.load(&map.terrain);
        self.ground.set_floor(map.mode.info().floor);
        let mut seat = 0;
        for (spawn, id) in map.spawns.iter().zip(1..) {
            let angle = if spawn.kind == SpawnKind::Base { 0 } else { spawn.facing.angle() };
            let at =
                if spawn.kind == SpawnKind::Player { map.mode.canvas(spawn.at * QUARTER) } else { spawn.at * QUARTER };
            self.above.push(Draw { angle, ..Draw::new(id, map.mode.spawn_sprite(spawn.kind, seat), at) });
            seat += usize::from(spawn.kind == SpawnKind::Player);
        }
    }

    pub(crate) fn reset(&mut self, tick: u32) {
        self.tick = tick;
        self.sprites.clear();
        self.above.clear();
        self.hud.clear();
    }

    /// The whole map, in pixels.
    pub fn bounds(&self) -> Rect {
        self.ground.bounds() * QUARTER
    }

    /// Calls `each` for everything in the pixel rectangle `view`, back to front.
    pub fn draw(&self, view: Rect, mut each: impl FnMut(Draw)) {
        for (layer, sprites) in [(Layer::Floor, &self.sprites), (Layer::Canopy, &self.above)] {
            self.ground.draw(layer, view, Phase::after(self.tick), &mut each);
            // A turned canvas reaches less than a quarter past its own edge.
            let reach = |draw: &&Draw| Rect::square(draw.at - Point::new(QUARTER, QUARTER), 2 * TILE).overlaps(view);
            for &draw in sprites.iter().filter(reach) {
                each(draw);
            }
        }
    }

    /// The middle of what `seat` steers, in pixels, for a camera to follow.
    pub fn focus(&self, seat: usize) -> Option<Point> {
        let own = self.sprites.iter().find(|draw| draw.sprite.seat() == Some(seat))?;
        Some(own.at + Point::new(TILE / 2, TILE / 2))
    }

    /// The HUD's value of `counter` for `seat`, if it has one.
    pub fn stat(&self, seat: Option<usize>, counter: Counter) -> Option<u32> {
        self.hud.iter().find(|stat| stat.seat == seat && stat.counter == counter).map(|stat| stat.value)
    }
}
