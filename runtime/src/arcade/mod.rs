//! Light cycles, snake and the space shooter. They are played through [`Game`](crate::Game) like
//! tanks; only the [`Board`] is public, for tools that check a map.

mod board;
mod court;
mod cycles;
mod helm;
mod pilot;
mod snake;
mod space;

pub use board::Board;
pub(crate) use pilot::Pilot;

use crate::hash::Fnv;
use crate::{Actor, Cell, Change, Event, Input, Inputs, MAX_SEATS, Mode, Outcome, Scene, Setup, Standing};
use court::Court;
use serde::{Deserialize, Serialize};

/// What each game adds to the [`Court`] that they all have.
trait Play {
    /// Brings in a seat that does not play yet.
    fn join(&mut self, court: &mut Court, seat: usize);
    /// Follows a change of the terrain or of the number of seats.
    fn survey(&mut self, court: &mut Court);
    fn step(&mut self, court: &mut Court, inputs: &Inputs);
    fn draw(&self, court: &Court, scene: &mut Scene);
    /// Adds everything that changes and bears on how the match goes on.
    fn digest(&self, hash: &mut Fnv);
    /// What `seat` steers and its score, if it plays.
    fn actor(&self, seat: usize) -> Option<(Actor, u32)>;
    /// What a bot in `seat` does.
    fn advise(&self, court: &Court, seat: usize, pilot: &mut Pilot) -> Input;
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Kind {
    Cycles(Box<cycles::Cycles>),
    Snake(Box<snake::Snakes>),
    Space(Box<space::Space>),
}

impl Kind {
    fn play(&self) -> &dyn Play {
        match self {
            Self::Cycles(play) => &**play,
            Self::Snake(play) => &**play,
            Self::Space(play) => &**play,
        }
    }

    fn play_mut(&mut self) -> &mut dyn Play {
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
    court: Court,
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
        let (mut court, play) = (Court::new(setup), kind.play_mut());
        court.seats = setup.seats.clamp(court.mode.info().min_seats, MAX_SEATS);
        play.survey(&mut court);
        (0..court.seats).for_each(|seat| play.join(&mut court, seat));
        play.survey(&mut court);
        Some(Self { court, kind })
    }

    pub fn step(&mut self, inputs: &[Input]) -> &[Event] {
        if self.court.begin_tick() {
            let inputs = std::array::from_fn(|seat| inputs.get(seat).copied().unwrap_or_default());
            self.kind.play_mut().step(&mut self.court, &inputs);
        }
        self.events()
    }

    pub fn apply(&mut self, change: &Change) {
        let (court, play) = (&mut self.court, self.kind.play_mut());
        match *change {
            _ if court.outcome != Outcome::Playing => return,
            Change::Join(seat) if seat >= MAX_SEATS || play.actor(seat).is_some() => return,
            Change::Join(seat) => {
                court.seats += 1;
                play.join(court, seat);
            }
            Change::Paint(ref quarters) => quarters.iter().for_each(|&(at, tile)| court.field.set(at, Cell::new(tile))),
        }
        play.survey(court);
    }

    pub fn scene(&self, scene: &mut Scene) {
        self.court.draw(scene, |scene| self.kind.play().draw(&self.court, scene));
    }

    pub fn events(&self) -> &[Event] {
        &self.court.events
    }

    pub fn tick(&self) -> u32 {
        self.court.tick
    }

    pub fn mode(&self) -> Mode {
        self.court.mode
    }

    pub fn outcome(&self) -> Outcome {
        self.court.outcome
    }

    pub fn winner(&self) -> Option<usize> {
        self.court.winner
    }

    pub fn standing(&self, seat: usize) -> Option<Standing> {
        self.kind.play().actor(seat).map(|(actor, score)| Standing { lives: actor.alive.into(), score, stars: 0 })
    }

    pub fn actor(&self, seat: usize) -> Option<Actor> {
        self.kind.play().actor(seat).map(|(actor, _)| actor)
    }

    pub fn ground(&self) -> &crate::Ground {
        self.court.field.ground()
    }

    pub fn hash(&self) -> u64 {
        let (court, mut hash) = (&self.court, Fnv::new());
        hash.bytes(&court.field.digest().to_le_bytes()).bytes(&court.random.state().to_le_bytes());
        hash.ints(&[court.mode as i32, court.tick as i32, court.outcome as i32]);
        self.kind.play().digest(&mut hash);
        hash.finish()
    }

    pub fn advise(&self, seat: usize, pilot: &mut Pilot) -> Input {
        let playing = self.court.outcome == Outcome::Playing && self.actor(seat).is_some_and(|actor| actor.alive);
        if playing { self.kind.play().advise(&self.court, seat, pilot) } else { Input::IDLE }
    }
}

/// The seats that play, each with its number.
fn seated<T>(seats: &[Option<T>]) -> impl Iterator<Item = (usize, &T)> + Clone {
    seats.iter().enumerate().filter_map(|(seat, own)| Some((seat, own.as_ref()?)))
}

fn seated_mut<T>(seats: &mut [Option<T>]) -> impl Iterator<Item = (usize, &mut T)> {
    seats.iter_mut().enumerate().filter_map(|(seat, own)| Some((seat, own.as_mut()?)))
}
