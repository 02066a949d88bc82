//! The one interface to a match, whatever its mode.

use crate::tanks::World;
use crate::{Event, Ground, Input, Map, Mode, Point, Rules, Scene, Tile};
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
    /// The last rivals fell in the same tick.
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
    /// These quarters are repainted. One that would bury a tank waits until the tank has left.
    Paint(Vec<(Point, Tile)>),
}

/// A match in progress. It is cheap to clone, and serialises whole for the same release to restore.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Game(World);

impl Game {
    /// The match at tick 0.
    pub fn new(setup: &Setup) -> Self {
        Self(World::new(setup))
    }

    /// Plays one tick, with one input for each seat in order; seats past the end are idle.
    ///
    /// After the outcome only the last explosions move on: the tick and the hash stay as they are.
    pub fn step(&mut self, inputs: &[Input]) -> &[Event] {
        self.0.step(inputs)
    }

    /// Changes the match from outside.
    pub fn apply(&mut self, change: &Change) {
        self.0.apply(change);
    }

    /// Fills `scene` with the present picture.
    pub fn scene(&self, scene: &mut Scene) {
        self.0.scene(scene);
    }

    /// What happened in the last tick.
    pub fn events(&self) -> &[Event] {
        self.0.events()
    }

    /// How many ticks have been played.
    pub fn tick(&self) -> u32 {
        self.0.tick()
    }

    /// Which game this is.
    pub fn mode(&self) -> Mode {
        self.0.mode()
    }

    /// How the match stands.
    pub fn outcome(&self) -> Outcome {
        self.0.outcome()
    }

    /// Whether the match has ended.
    pub fn is_over(&self) -> bool {
        self.outcome() != Outcome::Playing
    }

    /// The seat that won, from 0, where seats compete.
    pub fn winner(&self) -> Option<usize> {
        self.0.winner()
    }

    /// The lives, score and stars of `seat`, or `None` if it does not play.
    pub fn standing(&self, seat: usize) -> Option<Standing> {
        self.0.standing(seat)
    }

    /// The terrain as it stands.
    pub fn ground(&self) -> &Ground {
        self.0.ground()
    }

    /// A digest of the state, equal on every platform for equal play.
    pub fn hash(&self) -> u64 {
        self.0.hash()
    }

    /// The tanks and bullets, if this is a tank game.
    pub fn world(&self) -> Option<&World> {
        Some(&self.0)
    }
}
