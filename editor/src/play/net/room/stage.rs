//! The match in a room: it moves from level to level by itself, since no single player is in charge.

use crate::play::net::limits;
use crate::play::playtest::{Playtest, Screen};
use std::sync::Arc;
use std::time::Duration;
use tankyard_runtime::{Campaign, Level, MAX_SEATS, Replay, Skill, TICKS_PER_SECOND};

pub const TICK: Duration = Duration::from_nanos(1_000_000_000_u64.div_ceil(TICKS_PER_SECOND as u64));
const TALLY_TICKS: u32 = 6 * TICKS_PER_SECOND;
const READY_TICKS: u32 = 2 * TICKS_PER_SECOND;

pub(super) struct Stage {
    pub playtest: Playtest,
    /// The only level, where it is not a campaign.
    level: Option<Level>,
    /// How many ticks the tally has been on the screen.
    tally_ticks: u32,
    /// Ticks until a level without an intro of its own starts again.
    ready: u32,
    /// The last match that ended or was cut short.
    pub previous: Option<Arc<Replay>>,
}

impl Stage {
    pub fn of_level(level: &Level) -> Self {
        Self {
            playtest: Playtest::of_level(level),
            level: Some(level.clone()),
            tally_ticks: 0,
            ready: 0,
            previous: None,
        }
    }

    pub fn of_campaign(campaign: Campaign) -> Self {
        Self { playtest: Playtest::of_campaign(campaign), level: None, tally_ticks: 0, ready: 0, previous: None }
    }

    fn is_contest(&self) -> bool {
        self.playtest.game().mode().is_contest()
    }

    pub fn seats(&self) -> usize {
        if self.is_contest() { self.playtest.setup().seats } else { MAX_SEATS }
    }

    /// Says whether a player is at `seat`. In a contest, a bot holds a seat without one.
    pub fn occupy(&mut self, seat: usize, present: bool) {
        let bot = (!present && self.is_contest() && seat < self.seats()).then_some(Skill::Regular);
        if self.playtest.bot(seat) != bot {
            self.playtest.set_bot(seat, bot);
        }
        self.playtest.admit(seat, present);
    }

    pub fn is_getting_ready(&self) -> bool {
        self.ready > 0
    }

    pub fn tick(&mut self) {
        // Nobody rewinds a hosted match, and saved states for every room would soon take gigabytes.
        self.playtest.timeline.stop_saving_states();
        self.playtest.advance(if self.ready > 0 { Duration::ZERO } else { TICK });
        self.ready = self.ready.saturating_sub(1);
        self.tally_ticks += u32::from(matches!(self.playtest.screen(), Screen::Tally(_)));
        if self.tally_ticks >= TALLY_TICKS {
            self.start_over(Playtest::proceed);
        } else if self.playtest.game().tick() >= limits::MATCH_MINUTES * 60 * TICKS_PER_SECOND {
            self.start_over(Playtest::restart);
        }
    }

    pub fn start_over(&mut self, how: impl FnOnce(&mut Playtest)) {
        self.previous = self.replay().map(Arc::new).or(self.previous.take());
        how(&mut self.playtest);
        self.tally_ticks = 0;
        self.ready = if self.playtest.screen() == Screen::Playing { READY_TICKS } else { 0 };
    }

    /// The present match so far, once it has begun.
    pub fn replay(&self) -> Option<Replay> {
        Some(self.playtest.timeline.replay()).filter(|replay| replay.ticks() > 0).cloned()
    }

    /// Follows the designer's level: paint shows in the running match, and any other change to play
    /// starts a new one. Gives whether a new one started, which must then be told of the keys that are held.
    pub fn follow(&mut self, level: &Level) -> bool {
        let is_repainted = self.level.as_ref().is_some_and(|known| {
            let (old, new) = (&known.map, &level.map);
            (&known.file, known.rules, old.terrain.bounds(), old.mode, &old.spawns, &old.waves)
                == (&level.file, level.rules, new.terrain.bounds(), new.mode, &new.spawns, &new.waves)
        });
        if is_repainted {
            self.playtest.follow(&level.map.terrain);
        } else {
            self.level = Some(level.clone());
            self.start_over(|playtest| *playtest = Playtest::of_level(level));
        }
        !is_repainted
    }
}
