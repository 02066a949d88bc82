//! Light cycles, snake and the space shooter. They are played through [`Game`](crate::Game) like
//! tanks; only the [`Board`] is public, for tools that check a map.

mod board;
mod bot_state;
mod cycles;
mod shared;
mod snake;
mod space;
mod steering;

pub use board::Board;
pub(crate) use bot_state::BotState;

use crate::hash::Fnv;
use crate::{Actor, Cell, Change, Event, Input, Inputs, MAX_SEATS, Mode, Outcome, Scene, Setup, Standing};
use serde::{Deserialize, Serialize};
use shared::SharedState;

/// What each game adds to the [`SharedState`] that they all have.
trait ArcadeGame {
    /// Brings in a seat that does not play yet.
    fn join(&mut self, shared: &mut SharedState, seat: usize);
    /// Updates the game after the terrain or the number of seats has changed.
    fn refresh(&mut self, shared: &mut SharedState);
    fn step(&mut self, shared: &mut SharedState, inputs: &Inputs);
    fn draw(&self, shared: &SharedState, scene: &mut Scene);
    /// Adds to `hash` all state that changes and affects the rest of the match.
    fn digest(&self, hash: &mut Fnv);
    /// What `seat` steers and its score, if it plays.
    fn actor(&self, seat: usize) -> Option<(Actor, u32)>;
    /// What a bot in `seat` does.
    fn bot_input(&self, shared: &SharedState, seat: usize, bot: &mut BotState) -> Input;
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Kind {
    Cycles(Box<cycles::Cycles>),
    Snake(Box<snake::Snakes>),
    Space(Box<space::Space>),
}

impl Kind {
    fn play(&self) -> &dyn ArcadeGame {
        match self {
            Self::Cycles(play) => &**play,
            Self::Snake(play) => &**play,
            Self::Space(play) => &**play,
        }
    }

    fn play_mut(&mut self) -> &mut dyn ArcadeGame {
        match self {
            Self::Cycles(play) => &mut **play,
            Self::Snake(play) => &mut **play,
            Self::Space(play) => &mut **play,
        }
    }
}

/// A match of one of the three games. [`Game`](crate::Game) documents its methods.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Match {
    shared: SharedState,
    kind: Kind,
}

impl Match {
    /// The match at tick 0, unless `setup` is for tanks.
    pub fn new(setup: &Setup) -> Option<Self> {
        let mut kind = match setup.map.mode {
            Mode::Defend | Mode::Versus => return None,
            Mode::Cycles => Kind::Cycles(Box::default()),
            Mode::Snake => Kind::Snake(Box::default()),
            Mode::Space => Kind::Space(Box::new(space::Space::new(&setup.map))),
        };
        let (mut shared, play) = (SharedState::new(setup), kind.play_mut());
        shared.seats = setup.seats.clamp(shared.mode.info().min_seats, MAX_SEATS);
        play.refresh(&mut shared);
        for seat in 0..shared.seats {
            play.join(&mut shared, seat);
        }
        play.refresh(&mut shared);
        Some(Self { shared, kind })
    }

    pub fn step(&mut self, inputs: &[Input]) -> &[Event] {
        if self.shared.begin_tick() {
            let inputs = std::array::from_fn(|seat| inputs.get(seat).copied().unwrap_or_default());
            self.kind.play_mut().step(&mut self.shared, &inputs);
        }
        self.events()
    }

    pub fn apply(&mut self, change: &Change) {
        let (shared, play) = (&mut self.shared, self.kind.play_mut());
        match *change {
            _ if shared.outcome != Outcome::Playing => return,
            Change::Join(seat) if seat >= MAX_SEATS || play.actor(seat).is_some() => return,
            Change::Join(seat) => {
                shared.seats += 1;
                play.join(shared, seat);
            }
            Change::Paint(ref quarters) => {
                for &(at, tile) in quarters {
                    shared.field.set(at, Cell::new(tile));
                }
            }
        }
        play.refresh(shared);
    }

    pub fn scene(&self, scene: &mut Scene) {
        self.shared.draw(scene, |scene| self.kind.play().draw(&self.shared, scene));
    }

    pub fn events(&self) -> &[Event] {
        &self.shared.events
    }

    pub fn tick(&self) -> u32 {
        self.shared.tick
    }

    pub fn mode(&self) -> Mode {
        self.shared.mode
    }

    pub fn outcome(&self) -> Outcome {
        self.shared.outcome
    }

    pub fn winner(&self) -> Option<usize> {
        self.shared.winner
    }

    pub fn standing(&self, seat: usize) -> Option<Standing> {
        self.kind.play().actor(seat).map(|(actor, score)| Standing { lives: actor.alive.into(), score, stars: 0 })
    }

    pub fn actor(&self, seat: usize) -> Option<Actor> {
        self.kind.play().actor(seat).map(|(actor, _)| actor)
    }

    pub fn ground(&self) -> &crate::Ground {
        self.shared.field.ground()
    }

    pub fn hash(&self) -> u64 {
        let (shared, mut hash) = (&self.shared, Fnv::new());
        hash.bytes(&shared.field.digest().to_le_bytes()).bytes(&shared.random.state().to_le_bytes());
        hash.ints(&[shared.mode as i32, shared.tick as i32, shared.outcome as i32]);
        self.kind.play().digest(&mut hash);
        hash.finish()
    }

    pub fn bot_input(&self, seat: usize, bot: &mut BotState) -> Input {
        let playing = self.shared.outcome == Outcome::Playing && self.actor(seat).is_some_and(|actor| actor.alive);
        if playing { self.kind.play().bot_input(&self.shared, seat, bot) } else { Input::IDLE }
    }
}

/// The seats that play, each with its number.
fn seated<T>(seats: &[Option<T>]) -> impl Iterator<Item = (usize, &T)> + Clone {
    seats.iter().enumerate().filter_map(|(seat, own)| Some((seat, own.as_ref()?)))
}

fn seated_mut<T>(seats: &mut [Option<T>]) -> impl Iterator<Item = (usize, &mut T)> {
    seats.iter_mut().enumerate().filter_map(|(seat, own)| Some((seat, own.as_mut()?)))
}
