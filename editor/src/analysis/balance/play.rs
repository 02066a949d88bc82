//! One match between bots.

use super::{Heat, StallWatch};
use tankyard_runtime::tanks::Side;
use tankyard_runtime::{
    Bot, Cell, Event, EventKind, Game, Inputs, MAX_SEATS, Outcome, Point, QUARTER, Rect, Replay, Setup, Skill,
    TICKS_PER_SECOND, Tile,
};

/// Ticks between two samples of where the tanks are. At the usual speeds none skips a quarter.
const TRAFFIC_TICKS: u32 = 8;
/// Beyond this many marks those on the same place are merged, so that a long match does not fill the memory.
const MARKS_BEFORE_MERGING: usize = 1 << 16;

/// How a match ended. In a contest, this is how it ended for the first seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ending {
    Won,
    BaseDestroyed,
    /// A player's own bullet hit the base.
    OwnGoal,
    OutOfLives,
    /// In a game without tanks, another seat won.
    Beaten,
    /// In a game without tanks, a player alone did not last.
    Crashed,
    Draw,
    /// It stalled and was stopped, so it is neither a win nor a loss. See [`StallWatch`].
    Timeout,
}

impl Ending {
    pub const ALL: [Self; 8] = [
        Self::Won,
        Self::BaseDestroyed,
        Self::OwnGoal,
        Self::OutOfLives,
        Self::Beaten,
        Self::Crashed,
        Self::Draw,
        Self::Timeout,
    ];
    pub const LOSSES: [Self; 5] = [Self::BaseDestroyed, Self::OwnGoal, Self::OutOfLives, Self::Beaten, Self::Crashed];

    /// The name in JSON.
    pub const fn name(self) -> &'static str {
        ["won", "base_destroyed", "own_goal", "out_of_lives", "beaten", "crashed", "draw", "timeout"][self as usize]
    }

    pub const fn label(self) -> &'static str {
        ["Won", "Base destroyed", "Shot own base", "Out of lives", "Beaten", "Crashed", "Draw", "Stalled"]
            [self as usize]
    }

    fn of(game: &Game) -> Self {
        let shooter = game.events().iter().find_map(|event| match event.kind {
            EventKind::BaseDestroyed(side) => Some(side),
            _ => None,
        });
        match (game.outcome(), shooter) {
            (Outcome::Playing, _) => Self::Timeout,
            (Outcome::Draw, _) => Self::Draw,
            (Outcome::Won, _) if game.winner().is_none_or(|seat| seat == 0) => Self::Won,
            (Outcome::Won, _) if !game.mode().has_tanks() => Self::Beaten,
            _ if !game.mode().has_tanks() => Self::Crashed,
            (_, Some(Side::Player(_))) => Self::OwnGoal,
            (_, Some(Side::Enemy(_))) => Self::BaseDestroyed,
            (_, None) => Self::OutOfLives,
        }
    }
}

/// The result of one match. The order, by length first, makes medians easy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Match {
    pub ticks: u32,
    pub skill: Skill,
    /// The seed of both the match and its bots.
    pub seed: u64,
    pub ending: Ending,
    /// The seat that won a contest, from 0.
    pub winner: Option<usize>,
    /// Tanks that the players lost.
    pub deaths: u32,
}

impl Match {
    pub fn seconds(&self) -> f64 {
        f64::from(self.ticks) / f64::from(TICKS_PER_SECOND)
    }
}

/// An amount to add to some quarters of a heat map.
pub(super) struct Mark {
    pub heat: Heat,
    pub quarters: Rect,
    pub amount: u32,
}

struct BotMatch {
    setup: Setup,
    game: Game,
    bots: Vec<Bot>,
    stall: StallWatch,
}

impl BotMatch {
    fn new(setup: &Setup, skill: Skill, seed: u64) -> Self {
        let mut setup = setup.clone();
        setup.seed = seed;
        let game = Game::new(&setup);
        let seats = (0..MAX_SEATS).filter(|&seat| game.standing(seat).is_some());
        Self {
            bots: seats.map(|seat| Bot::new(seat, skill, seed)).collect(),
            stall: StallWatch::new(&setup, &game),
            setup,
            game,
        }
    }

    /// The inputs for the next tick, while there is one to play.
    fn inputs(&mut self) -> Option<Inputs> {
        self.stall.observe(&self.game);
        let mut inputs = Inputs::default();
        for bot in &mut self.bots {
            inputs[bot.seat()] = bot.input(&self.game);
        }
        (!self.game.is_over() && !self.stall.has_stalled(&self.game)).then_some(inputs)
    }
}

pub(super) fn record(setup: &Setup, skill: Skill, seed: u64) -> Replay {
    let mut played = BotMatch::new(setup, skill, seed);
    let mut replay = Replay::new(played.setup.clone());
    while let Some(inputs) = played.inputs() {
        replay.record(&mut played.game, &inputs, &[]);
    }
    replay
}

/// Plays a match and notes where things happened, unless it is cancelled first.
pub(super) fn observe(
    setup: &Setup,
    skill: Skill,
    seed: u64,
    cancelled: impl Fn() -> bool,
) -> Option<(Match, Vec<Mark>)> {
    let mut played = BotMatch::new(setup, skill, seed);
    let (mut marks, mut deaths, mut merge_at) = (Vec::new(), 0, MARKS_BEFORE_MERGING);
    while let Some(inputs) = played.inputs() {
        if cancelled() {
            return None;
        }
        for &Event { kind, at, .. } in played.game.step(&inputs) {
            if let EventKind::Destroyed { tank: Side::Player(_), .. } = kind {
                deaths += 1;
                marks.push(Mark { heat: Heat::Deaths, quarters: under_tank(at), amount: 1 });
            }
        }
        if played.game.tick().is_multiple_of(TRAFFIC_TICKS) {
            marks.extend(traffic(&played.game));
            if marks.len() >= merge_at {
                merge(&mut marks);
                merge_at = merge_at.max(2 * marks.len());
            }
        }
    }
    let game = &played.game;
    marks.extend(broken_bricks(setup, game));
    Some((Match { ticks: game.tick(), skill, seed, ending: Ending::of(game), winner: game.winner(), deaths }, marks))
}

fn merge(marks: &mut Vec<Mark>) {
    // Every mark of one heat has the same size.
    let place = |mark: &Mark| (mark.heat as u8, mark.quarters.origin());
    marks.sort_unstable_by_key(place);
    marks.dedup_by(|next, kept| {
        let is_same = place(next) == place(kept);
        if is_same {
            kept.amount += next.amount;
        }
        is_same
    });
}

/// The four quarters nearest to the pixel `middle`.
fn under_tank(middle: Point) -> Rect {
    Rect::square((middle - Point::new(QUARTER / 2, QUARTER / 2)).cell(QUARTER), 2)
}

fn traffic(game: &Game) -> impl Iterator<Item = Mark> {
    let players = (0..MAX_SEATS).filter_map(|seat| game.actor(seat)).filter(|actor| actor.alive);
    let enemies = game.world().into_iter().flat_map(|world| world.tanks()).filter(|tank| tank.side().seat().is_none());
    let areas = players.map(|actor| (Heat::PlayerTraffic, actor.area));
    areas.chain(enemies.map(|tank| (Heat::EnemyTraffic, tank.rect()))).map(|(heat, area)| Mark {
        heat,
        quarters: under_tank(area.centre()),
        amount: TRAFFIC_TICKS,
    })
}

/// How many pieces of each brick quarter are gone at the end.
fn broken_bricks<'a>(setup: &'a Setup, game: &'a Game) -> impl Iterator<Item = Mark> {
    let terrain = &setup.map.terrain;
    let cells = terrain.rows().flatten().zip(game.ground().rows().flatten()).zip(terrain.bounds().points());
    cells.filter(|&((&was, _), _)| was == Tile::Brick).filter_map(|((_, now), quarter)| {
        let standing = if now.tile.info().blocks_bullets { now.pieces } else { 0 };
        let amount = (Cell::WHOLE & !standing).count_ones();
        (amount > 0).then_some(Mark { heat: Heat::BrokenBricks, quarters: Rect::square(quarter, 1), amount })
    })
}
