//! The one interface to a match, whatever its mode.

use crate::tanks::World;
use crate::{Event, Ground, Input, Map, Mode, Point, QUARTER, Rect, Rules, Scene, SpawnKind, Tile};
use serde::{Deserialize, Serialize};

/// The most players in a match.
pub const MAX_SEATS: usize = 4;

/// The version of the simulation. It rises whenever the same inputs could play out differently.
pub const SIMULATION: u32 = 1;

/// What a seat takes from one level of a campaign to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Standing {
    /// Lives left, the one in play included.
    pub lives: u32,
    /// Points.
    pub score: u32,
    /// Stars, from 0 to 3.
    pub stars: u32,
}

impl Standing {
    /// The most stars that a seat can have.
    pub const MAX_STARS: u32 = 3;
}

/// The tank, cycle, snake or ship of one seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Actor {
    /// Whose it is, from 0.
    pub seat: usize,
    /// Where it is, or was last, in pixels. For a snake this is its head.
    pub area: Rect,
    /// The way that it faces, in degrees clockwise from up.
    pub angle: u16,
    /// Whether it is in play.
    pub alive: bool,
    /// A snake's length in tiles.
    pub length: Option<u32>,
}

/// Everything that decides how a match starts.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// The level.
    pub map: Map,
    /// The resolved rules, the map's own overrides included.
    pub rules: Rules,
    /// How many seats play from the start, from 1 to [`MAX_SEATS`].
    pub seats: usize,
    /// What each seat brings from earlier levels, or `None` for a fresh start.
    pub carried: [Option<Standing>; MAX_SEATS],
    /// The seed of everything random.
    pub seed: u64,
}

impl Setup {
    /// A fresh match on `map` by its own rules, with its usual number of seats and seed 0.
    pub fn new(map: Map) -> Self {
        Self {
            rules: Rules::default().with(&map.rules),
            seats: map.default_seats(),
            carried: [None; MAX_SEATS],
            seed: 0,
            map,
        }
    }

    /// Whether seats play against each other, rather than together or alone against the level.
    pub fn is_contest(&self) -> bool {
        self.map.mode.is_contest_for(self.seats)
    }

    /// How this match is won, in one sentence.
    pub fn goal(&self) -> &'static str {
        let has_base = self.map.spawns_of(SpawnKind::Base).next().is_some();
        match self.map.mode {
            Mode::Defend if self.map.enemy_count() == 0 => "No enemy comes. Drive about as you like.",
            Mode::Defend if !has_base => "Destroy every enemy.",
            Mode::Snake if self.is_contest() => "Eat to grow, and be the longest when time is up.",
            Mode::Snake => "Eat to grow, and fill the board without crashing.",
            Mode::Space if !self.is_contest() => "Shoot asteroids, and stay alive until time is up.",
            mode => mode.info().goal,
        }
    }
}

/// How a match stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Outcome {
    /// It goes on.
    Playing,
    /// The players won together, or the seat that [`Game::winner`] names won alone.
    Won,
    /// The players lost.
    Lost,
    /// The last rivals fell in the same tick, or were level when time was up.
    Draw,
}

impl Outcome {
    /// The name in lower case.
    pub const fn name(self) -> &'static str {
        ["playing", "won", "lost", "draw"][self as usize]
    }
}

/// Something done to a running match from outside, between two ticks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Change {
    /// This seat, from 0, starts to play.
    Join(usize),
    /// These quarters of the map's grid are repainted; [`Change::paint`] finds them from pixels. One that
    /// would bury a tank waits until the tank has left.
    Paint(Vec<(Point, Tile)>),
}

impl Change {
    /// Paints `tile` on every quarter that `area`, in pixels, touches.
    pub fn paint(area: Rect, tile: Tile) -> Self {
        let largest = Rect::square(Point::default(), crate::Terrain::MAX_SIDE as i32 * crate::TILE);
        let area = area.intersection(largest);
        let quarters = if area.is_empty() { Rect::default() } else { area.cells(QUARTER) };
        Self::Paint(quarters.points().map(|quarter| (quarter, tile)).collect())
    }
}

/// A match in progress. It is cheap to clone, and serialises whole for the same release to restore.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Game(Kind);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(clippy::large_enum_variant, reason = "a box would slow the tanks, to save a few hundred bytes")]
enum Kind {
    Tanks(World),
    #[cfg(feature = "arcade")]
    Arcade(crate::arcade::Match),
}

/// Makes the same call on whichever kind of match it is.
macro_rules! either {
    ($kind:expr, $game:ident => $call:expr) => {
        match $kind {
            Kind::Tanks($game) => $call,
            #[cfg(feature = "arcade")]
            Kind::Arcade($game) => $call,
        }
    };
}

impl Game {
    /// The match at tick 0.
    ///
    /// # Panics
    /// If the map's mode was set by hand to one that is not in [`Mode::ALL`]. No loaded map has such a mode.
    pub fn new(setup: &Setup) -> Self {
        #[cfg(feature = "arcade")]
        if let Some(arcade) = crate::arcade::Match::new(setup) {
            return Self(Kind::Arcade(arcade));
        }
        assert!(setup.map.mode.has_tanks(), "{}", crate::MapError::ModeNotBuilt(setup.map.mode));
        Self(Kind::Tanks(World::new(setup)))
    }

    /// Plays one tick, with one input for each seat in order; seats past the end are idle.
    ///
    /// After the outcome only the last explosions move on: the tick and the hash stay as they are.
    pub fn step(&mut self, inputs: &[Input]) -> &[Event] {
        either!(&mut self.0, game => game.step(inputs))
    }

    /// Changes the match from outside.
    pub fn apply(&mut self, change: &Change) {
        either!(&mut self.0, game => game.apply(change));
    }

    /// Fills `scene` with the present picture.
    pub fn scene(&self, scene: &mut Scene) {
        either!(&self.0, game => game.scene(scene));
    }

    /// What happened in the last tick.
    pub fn events(&self) -> &[Event] {
        either!(&self.0, game => game.events())
    }

    /// How many ticks have been played.
    pub fn tick(&self) -> u32 {
        either!(&self.0, game => game.tick())
    }

    /// Which game this is.
    pub fn mode(&self) -> Mode {
        either!(&self.0, game => game.mode())
    }

    /// How the match stands.
    pub fn outcome(&self) -> Outcome {
        either!(&self.0, game => game.outcome())
    }

    /// Whether the match has ended.
    pub fn is_over(&self) -> bool {
        self.outcome() != Outcome::Playing
    }

    /// The seat that won, from 0, where seats compete.
    pub fn winner(&self) -> Option<usize> {
        either!(&self.0, game => game.winner())
    }

    /// The lives, score and stars of `seat`, or `None` if it does not play. Without tanks it has one
    /// life while it is alive, and a cycle scores its rounds and a snake its length.
    pub fn standing(&self, seat: usize) -> Option<Standing> {
        either!(&self.0, game => game.standing(seat))
    }

    /// What `seat` steers, or `None` if it does not play or waits for its next tank.
    pub fn actor(&self, seat: usize) -> Option<Actor> {
        either!(&self.0, game => game.actor(seat))
    }

    /// The whole map, in pixels.
    pub fn bounds(&self) -> Rect {
        self.ground().bounds() * QUARTER
    }

    /// The terrain at the pixel `at` as it stands, or `None` off the map.
    pub fn tile_at(&self, at: Point) -> Option<Tile> {
        self.ground().get(at.cell(QUARTER)).map(|cell| cell.tile)
    }

    /// The terrain as it stands, as a grid of quarters.
    pub fn ground(&self) -> &Ground {
        either!(&self.0, game => game.ground())
    }

    /// A digest of the state, equal on every platform for equal play.
    pub fn hash(&self) -> u64 {
        either!(&self.0, game => game.hash())
    }

    /// The tanks and bullets, if this is a tank game.
    pub fn world(&self) -> Option<&World> {
        match &self.0 {
            Kind::Tanks(world) => Some(world),
            #[cfg(feature = "arcade")]
            Kind::Arcade(_) => None,
        }
    }

    #[cfg(feature = "arcade")]
    pub(crate) fn arcade(&self) -> Option<&crate::arcade::Match> {
        if let Kind::Arcade(arcade) = &self.0 { Some(arcade) } else { None }
    }
}
