//! A player that the computer plays. It looks at the fight every few ticks, as its skill allows,
//! and between looks it follows its path or finishes its dodge.

mod aim;
mod dodge;
mod goal;
mod path;
mod skill;
mod view;

pub use skill::Skill;

use super::{LANE, SUB, World};
use crate::{Facing, Game, Input, MAX_SEATS, Point, Random};
use dodge::Threats;
use goal::Goal;
use path::{Paths, Step};
use view::View;

/// Ticks without progress after which the bot drives off at random.
const PATIENCE: i32 = 90;
/// The least and the most ticks between plans. A plan that searched more nodes is kept for longer.
const PLAN_TICKS: (i32, i32) = (24, 600);
const NODES_A_TICK: i32 = 5;
/// In a contest the bot's reactions slow by one tick every `TIRING` ticks, up to `MOST_TIRED`.
const TIRING: u32 = 90;
const MOST_TIRED: u32 = 30;
/// How far out of its lane a tank's bullet reaches the outermost pieces of brick in that lane.
const EDGE_SHOT: i32 = 6 * SUB;

/// Plays one seat through the ordinary inputs: it finds paths, aims, dodges, takes pickups and
/// guards the base, and it plays every other mode too. The same seed and the same states give the same inputs.
///
/// ```
/// use tankyard_runtime::{Bot, Game, Map, Outcome, Setup, Skill};
///
/// let map = Map::from_ron(r#"Map(
///     format: 1,
///     tiles: ["......", "......", ".####.", "......", "......", "......"],
///     spawns: [(kind: Player, at: (0, 5)), (kind: Enemy, at: (5, 0))],
///     waves: [(tank: Basic, count: 2)],
/// )"#)?;
/// let mut game = Game::new(&Setup::new(map));
/// let mut bot = Bot::new(0, Skill::Expert, 0);
/// while !game.is_over() && game.tick() < Bot::MATCH_TICKS {
///     let input = bot.input(&game);
///     game.step(&[input]);
/// }
/// assert_eq!(game.outcome(), Outcome::Won);
/// # Ok::<(), tankyard_runtime::ParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Bot {
    seat: usize,
    skill: Skill,
    random: Random,
    /// Decides between equally good rivals. Without this every bot would go for the first seat.
    tie_breaks: [i32; MAX_SEATS],
    paths: Paths,
    goals: Vec<(i32, Goal)>,
    memory: Memory,
    #[cfg(feature = "arcade")]
    arcade: crate::arcade::BotState,
}

/// State that is valid only while the same tank plays consecutive ticks.
#[derive(Clone, Copy, Debug, Default)]
struct Memory {
    /// The tick and the tank that the next call should show.
    expected: (u32, u32),
    look_in: i32,
    plan_in: i32,
    has_path: bool,
    /// The input to hold until the next look, in place of following the path.
    reflex: Option<Input>,
    stuck: i32,
    /// Ticks for which the bot ignores guns that point at it, so that a stand-off ends.
    bold: i32,
    /// The bot's score, and the tick at which it reached that score.
    scored: Option<(u32, u32)>,
    /// A way to drive, and for how many more ticks, to get off whatever it was stuck on.
    escape: (Facing, i32),
}

impl Bot {
    /// Where a match between bots is stopped: ten minutes.
    pub const MATCH_TICKS: u32 = 36_000;

    /// A bot for `seat`, counted from 0.
    pub fn new(seat: usize, skill: Skill, seed: u64) -> Self {
        // Stream 0 is the match's own.
        let random = Random::new(seed, (seat as u64).wrapping_add(1));
        let (mut tie_breaks, mut shuffle) = ([0, 1, 2, 3], Random::new(seed, !(seat as u64)));
        for last in 1..MAX_SEATS {
            tie_breaks.swap(last, shuffle.below(last as i32 + 1) as usize);
        }
        Self {
            #[cfg(feature = "arcade")]
            arcade: crate::arcade::BotState::new(skill, random.clone()),
            seat,
            skill,
            random,
            tie_breaks,
            paths: Paths::default(),
            goals: Vec::new(),
            memory: Memory::default(),
        }
    }

    /// The seat that it plays.
    pub fn seat(&self) -> usize {
        self.seat
    }

    /// How well it plays.
    pub fn skill(&self) -> Skill {
        self.skill
    }

    /// Its input for the next step of `game`. Any state will do: after a rewind, a live edit or a
    /// change of level it just thinks again.
    pub fn input(&mut self, game: &Game) -> Input {
        #[cfg(feature = "arcade")]
        if let Some(arcade) = game.arcade() {
            return arcade.bot_input(self.seat, &mut self.arcade);
        }
        game.world().filter(|_| !game.is_over()).map_or(Input::IDLE, |world| self.play(world))
    }

    fn play(&mut self, world: &World) -> Input {
        let Some(view) = View::new(world, self.seat) else { return Input::IDLE };
        if self.memory.expected != (world.tick, view.me.id) {
            self.memory = Memory::default();
        }
        let memory = &mut self.memory;
        memory.expected = (world.tick.wrapping_add(1), view.me.id);
        memory.look_in -= 1;
        memory.plan_in -= 1;
        let held_up = view.me.driven || if memory.has_path { view.me.in_flight == 0 } else { view.blocks_spawn() };
        memory.stuck = if view.me.moved > 0 { 0 } else { memory.stuck + i32::from(held_up) };
        memory.bold -= i32::from(memory.bold > 0);
        memory.escape.1 -= i32::from(memory.escape.1 > 0);
        if memory.stuck > PATIENCE {
            (memory.stuck, memory.bold) = (0, PATIENCE);
            memory.escape = (view.me.facing.turned(1 + self.random.below(3) as usize), 8 + self.random.below(40));
        }
        if memory.look_in <= 0 {
            return self.look(&view);
        }
        memory.reflex.unwrap_or_else(|| self.travel(&view))
    }

    fn look(&mut self, view: &View) -> Input {
        let reflexes = self.skill.reflexes();
        let reaction = reflexes.reaction + self.tiredness(view);
        self.memory.look_in = reaction / 2 + self.random.below(reaction + 1);
        if self.memory.plan_in <= 0 {
            self.plan(view);
        }
        let planned = self.travel(view);
        let error = (self.random.below(2 * reflexes.aim_error + 1) - reflexes.aim_error) * SUB;
        let mut threats = Threats::around(view, self.memory.bold > 0);
        let shot = view.is_loaded().then(|| threats.parry(view).or_else(|| view.aim(reflexes.lead, error))).flatten();
        self.memory.reflex = threats
            .dodge(view, planned.direction(), |way| self.paths.straight_on(view, way))
            .map(|way| way.map_or(Input::IDLE, Input::drive));
        match shot {
            Some(way) => view.shoot(way),
            None => self.memory.reflex.unwrap_or(planned),
        }
    }

    /// Two good bots would parry each other for ever, so in a contest a bot slows down until it scores or dies.
    fn tiredness(&mut self, view: &View) -> i32 {
        let world = view.world;
        let score = world.seats[self.seat].standing.score;
        let scored = self.memory.scored.filter(|&(last, _)| last == score).unwrap_or((score, world.tick));
        self.memory.scored = Some(scored);
        if world.mode.is_contest() { ((world.tick - scored.1) / TIRING).min(MOST_TIRED) as i32 } else { 0 }
    }

    fn plan(&mut self, view: &View) {
        view.rank_goals(&self.tie_breaks, &mut self.goals);
        self.memory.has_path = self.paths.search(view, self.goals.iter().map(|&(_, goal)| goal));
        self.memory.plan_in = (self.paths.effort() / NODES_A_TICK).clamp(PLAN_TICKS.0, PLAN_TICKS.1);
    }

    fn travel(&mut self, view: &View) -> Input {
        if self.memory.escape.1 > 0 {
            return Input::drive(self.memory.escape.0);
        }
        if !self.memory.has_path {
            return Input::IDLE;
        }
        let node = view.me.node();
        match self.paths.step(node) {
            Some(Step::Drive(way)) if view.field().is_clear(node + way.step()) => {
                view.line_up(way, node * LANE).unwrap_or(Input::drive(way))
            }
            Some(Step::Drive(way)) => {
                let aside =
                    view.field().stray_piece(node, way).map_or(Point::default(), |side| side.step() * EDGE_SHOT);
                view.line_up(way, node * LANE + aside).unwrap_or_else(|| Input::drive(way) | view.dig(way))
            }
            Some(Step::Shoot { way, through_brick }) => view
                .line_up(way, node * LANE)
                .unwrap_or_else(|| view.turn(way) | if through_brick { view.dig(way) } else { Input::IDLE }),
            Some(Step::Arrive) => Input::IDLE,
            None => {
                self.memory.plan_in = 0;
                Input::IDLE
            }
        }
    }
}
