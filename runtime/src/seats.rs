//! Who plays each seat: a person's keys or a bot. It also lets people join a running match.

use crate::{Bot, Change, Controller, Game, Input, Inputs, MAX_SEATS, Mode, Skill};

/// The matches in which a bot plays each seat but the first, until someone presses that seat's keys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum StandIns {
    /// None: a seat without a player stands still.
    #[default]
    Never,
    /// Cycles, snake and space, where nothing can stand still.
    WithoutTanks,
    /// Every match in which the seats play against each other.
    InContests,
}

impl StandIns {
    fn play(self, mode: Mode) -> bool {
        match self {
            Self::Never => false,
            Self::WithoutTanks => !mode.has_tanks(),
            Self::InContests => mode.is_contest(),
        }
    }
}

#[derive(Clone, Debug, Default)]
struct Seat {
    controller: Controller,
    bot: Option<Bot>,
    /// Whether it joins without pressing fire.
    is_admitted: bool,
    /// Whether a stand-in may play it.
    is_unclaimed: bool,
}

/// Turns the buttons of up to four people into each tick's inputs. Where players are a team, a seat
/// that does not play yet joins by pressing fire.
///
/// ```
/// use tankyard_runtime::{Game, Input, Map, Seats, Setup, StandIns};
///
/// let map = Map::from_ron(r#"Map(format: 1, tiles: ["....", "....", "....", "...."])"#)?;
/// let setup = Setup::new(map);
/// let (mut game, mut seats) = (Game::new(&setup), Seats::new(StandIns::InContests));
/// seats.begin(&game, setup.seed);
///
/// seats.press(1, Input::FIRE, true);
/// seats.step(&mut game);
/// assert!(game.standing(1).is_some());
/// # Ok::<(), tankyard_runtime::ParseError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Seats {
    seats: [Seat; MAX_SEATS],
    stand_ins: StandIns,
    seed: u64,
}

impl Seats {
    /// Four seats with nothing pressed.
    pub fn new(stand_ins: StandIns) -> Self {
        let is_unclaimed = |seat| seat > 0 && stand_ins != StandIns::Never;
        let seats = std::array::from_fn(|seat| Seat { is_unclaimed: is_unclaimed(seat), ..Seat::default() });
        Self { seats, stand_ins, seed: 0 }
    }

    /// Gets ready for `game`, a new match with this `seed`. Bots start afresh, and earlier taps are forgotten.
    pub fn begin(&mut self, game: &Game, seed: u64) {
        self.seed = seed;
        for (index, seat) in self.seats.iter_mut().enumerate() {
            let stand_in = self.stand_ins.play(game.mode()) && game.standing(index).is_some();
            let skill =
                if seat.is_unclaimed { stand_in.then_some(Skill::Regular) } else { seat.bot.as_ref().map(Bot::skill) };
            seat.bot = skill.map(|skill| Bot::new(index, skill, seed));
        }
        self.forget_taps();
    }

    /// Notes that a button of `seat` went down or up. A press takes the seat from its stand-in.
    pub fn press(&mut self, seat: usize, button: Input, down: bool) {
        if down {
            self.claim(seat);
        }
        self.seats[seat].controller.set(button, down);
    }

    /// Says that a person plays `seat`, so that it gets no stand-in from now on.
    pub fn claim(&mut self, seat: usize) {
        if std::mem::take(&mut self.seats[seat].is_unclaimed) {
            self.seats[seat].bot = None;
        }
    }

    /// Lets go of every button, as when the window loses the focus.
    pub fn release_all(&mut self) {
        for seat in &mut self.seats {
            seat.controller.release_all();
        }
    }

    /// Forgets presses that have not reached a tick yet, such as those made on a menu. Held buttons stay down.
    pub fn forget_taps(&mut self) {
        for seat in &mut self.seats {
            seat.controller.take();
        }
    }

    /// Every button of `seat` that is down now.
    pub fn held(&self, seat: usize) -> Input {
        self.seats[seat].controller.held()
    }

    /// The skill of the bot that plays `seat`, if one does.
    pub fn bot(&self, seat: usize) -> Option<Skill> {
        self.seats[seat].bot.as_ref().map(Bot::skill)
    }

    /// Hands `seat` to a bot, which joins if it has to, or back to its buttons.
    pub fn set_bot(&mut self, seat: usize, skill: Option<Skill>) {
        self.seats[seat].bot = skill.map(|skill| Bot::new(seat, skill, self.seed));
        self.seats[seat].is_unclaimed = false;
    }

    /// Whether the buttons of `seat` play it, or would as soon as one is pressed.
    pub fn takes_buttons(&self, seat: usize) -> bool {
        self.seats[seat].is_unclaimed || self.seats[seat].bot.is_none()
    }

    /// Says whether someone sits at `seat`, who then joins as if by pressing fire.
    pub fn admit(&mut self, seat: usize, present: bool) {
        self.seats[seat].is_admitted = present;
    }

    /// Whether `seat` would join `game` by pressing fire.
    pub fn can_join(game: &Game, seat: usize) -> bool {
        game.standing(seat).is_none() && !game.mode().is_contest()
    }

    /// The inputs for the next tick of `game`, and the joins to apply before it.
    /// [`Replay::record`](crate::Replay::record) takes both.
    pub fn take(&mut self, game: &Game) -> (Inputs, Vec<Change>) {
        let (mut inputs, mut joins) = (Inputs::default(), Vec::new());
        for (index, seat) in self.seats.iter_mut().enumerate() {
            let buttons = seat.controller.take_for(game.mode());
            let asks_to_join = seat.is_admitted || buttons.has(Input::FIRE);
            if game.standing(index).is_some() {
                inputs[index] = seat.bot.as_mut().map_or(buttons, |bot| bot.input(game));
            } else if seat.bot.is_some() || (asks_to_join && Self::can_join(game, index)) {
                joins.push(Change::Join(index));
            }
        }
        (inputs, joins)
    }

    /// Plays one tick of `game`, for a host that records nothing.
    pub fn step(&mut self, game: &mut Game) {
        let (inputs, joins) = self.take(game);
        for join in &joins {
            game.apply(join);
        }
        game.step(&inputs);
    }
}
