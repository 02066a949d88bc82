//! One match as it is recorded: it can be rewound to any tick, watched, and taken over from there.

use crate::base::progress::{Cancelled, Progress};
use std::time::{Duration, Instant};
use tankyard_runtime::tanks::Side;
use tankyard_runtime::{Change, Divergence, EventKind, Game, Inputs, MAX_SEATS, Point, Replay, Setup, Terrain};

/// About how much memory the saved states of one match may take.
const KEYFRAME_BYTES: usize = 64 << 20;
const TRAIL_INTERVAL: u32 = 4;
/// A long seek saves the state this many ticks before its target, so that stepping back from there is quick.
const STEP_BACK_TICKS: u32 = 300;

/// A death or a hit on the base, which the timeline and the map point out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    pub tick: u32,
    pub kind: MarkKind,
    pub at: Point,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkKind {
    Death(usize),
    BaseHit,
}

/// Where the players went in a match.
#[derive(Clone, Debug, Default)]
pub struct Trail {
    /// The middle of each seat's tank every few ticks, while it had one.
    pub points: Vec<[Option<Point>; MAX_SEATS]>,
    pub marks: Vec<Mark>,
}

pub struct Timeline {
    game: Game,
    replay: Replay,
    /// The state at every `interval` ticks, from tick 0.
    keyframes: Vec<Game>,
    interval: u32,
    /// One more saved state, from shortly before the target of the last long seek.
    recent: Option<Game>,
    /// The tick that a seek has yet to arrive at.
    target: Option<u32>,
    /// The map's terrain from each tick at which it was repainted.
    paints: Vec<(u32, Terrain)>,
    trail: Trail,
    divergence: Option<Divergence>,
}

impl Timeline {
    pub fn new(setup: Setup) -> Self {
        let game = Game::new(&setup);
        let (keyframes, trail) = (vec![game.clone()], Trail::default());
        Self {
            game,
            replay: Replay::new(setup),
            keyframes,
            interval: 60,
            recent: None,
            target: None,
            paints: Vec::new(),
            trail,
            divergence: None,
        }
    }

    /// A finished recording, at its start. It is played through once, which takes seconds if it lasts hours.
    pub fn of_replay(replay: Replay, progress: Progress) -> Result<Self, Cancelled> {
        let start = Self::new(replay.setup().clone());
        let mut timeline = Self { replay, ..start };
        let batch = timeline.batch();
        while timeline.watch() {
            timeline.note_tick();
            if timeline.game.tick().is_multiple_of(batch) {
                progress.go_on()?;
                progress.report("verifying", timeline.game.tick() as usize, timeline.replay.ticks() as usize);
            }
        }
        timeline.seek(0);
        Ok(timeline)
    }

    /// How many ticks are sure to be quick. One tick may repaint, and then works out routes over the whole map.
    fn batch(&self) -> u32 {
        let quarters = self.game.ground().bounds();
        ((1 << 16) / (quarters.w * quarters.h)).clamp(1, 64) as u32
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    pub fn trail(&self) -> &Trail {
        &self.trail
    }

    /// Where the recording first played differently, if it did.
    pub fn divergence(&self) -> Option<Divergence> {
        self.divergence
    }

    /// Saves no more states, for a match that nobody rewinds. Seeking then plays from the start.
    pub fn stop_saving_states(&mut self) {
        self.keyframes.truncate(1);
        self.interval = u32::MAX;
    }

    /// Plays the next recorded tick, and gives whether there was one.
    pub fn watch(&mut self) -> bool {
        let before = self.game.tick();
        if let Err(divergence) = self.replay.advance(&mut self.game) {
            self.divergence.get_or_insert(divergence);
        }
        self.game.tick() > before
    }

    /// Starts for `tick` from the nearest saved state. [`Timeline::catch_up`] plays the rest of the way.
    pub fn seek(&mut self, tick: u32) {
        let tick = tick.min(self.replay.ticks());
        let keyframe = &self.keyframes[((tick / self.interval) as usize).min(self.keyframes.len() - 1)];
        let is_on_the_way = |game: &Game, from: &Game| (from.tick()..=tick).contains(&game.tick());
        let nearest = self.recent.as_ref().filter(|recent| is_on_the_way(recent, keyframe)).unwrap_or(keyframe);
        if !is_on_the_way(&self.game, nearest) {
            self.game = nearest.clone();
        }
        self.target = (self.game.tick() < tick).then_some(tick);
    }

    /// Plays towards the target of a seek, if there is one, for little more than `budget`.
    pub fn catch_up(&mut self, budget: Duration) {
        let Some(target) = self.target else { return };
        let (started, batch) = (Instant::now(), self.batch());
        loop {
            for _ in 0..batch {
                if !self.watch() || self.game.tick() >= target {
                    self.target = None;
                    return;
                }
                if self.game.tick() + STEP_BACK_TICKS == target {
                    self.recent = Some(self.game.clone());
                }
            }
            if started.elapsed() >= budget {
                return;
            }
        }
    }

    pub fn is_seeking(&self) -> bool {
        self.target.is_some()
    }

    /// The tick that the match is at, or that a seek is taking it to.
    pub fn position(&self) -> u32 {
        self.target.unwrap_or(self.game.tick())
    }

    /// The change that brings the match up to date with `terrain`, if it is behind.
    pub fn repaint(&self, terrain: &Terrain) -> Option<Change> {
        let painted = self.paints.iter().rfind(|(tick, _)| *tick < self.game.tick());
        let known = painted.map_or(&self.replay.setup().map.terrain, |(_, terrain)| terrain);
        let quarters: Vec<_> = terrain.changes_from(known).collect();
        (!quarters.is_empty()).then_some(Change::Paint(quarters))
    }

    /// Plays and records one new tick, on `terrain` if given. What was recorded after this point is dropped.
    pub fn play(&mut self, inputs: &Inputs, mut changes: Vec<Change>, terrain: Option<&Terrain>) {
        if self.game.is_over() {
            self.game.step(inputs);
            return;
        }
        let tick = self.game.tick();
        self.recent.take_if(|recent| recent.tick() > tick);
        self.keyframes.truncate((tick / self.interval) as usize + 1);
        self.paints.truncate(self.paints.partition_point(|(at, _)| *at < tick));
        self.trail.points.truncate((tick / TRAIL_INTERVAL) as usize);
        self.trail.marks.truncate(self.trail.marks.partition_point(|mark| mark.tick <= tick));
        self.divergence = self.divergence.filter(|divergence| divergence.tick <= tick);
        if let Some((terrain, change)) = terrain.and_then(|terrain| Some((terrain, self.repaint(terrain)?))) {
            changes.push(change);
            self.paints.push((tick, terrain.clone()));
        }
        self.replay.record(&mut self.game, inputs, &changes);
        self.note_tick();
    }

    fn note_tick(&mut self) {
        let (game, tick) = (&self.game, self.game.tick());
        self.trail.marks.extend(game.events().iter().filter_map(|event| {
            let kind = match event.kind {
                EventKind::Destroyed { tank: Side::Player(seat), .. } => MarkKind::Death(seat),
                EventKind::BaseDestroyed(_) => MarkKind::BaseHit,
                _ => return None,
            };
            Some(Mark { tick, kind, at: event.at })
        }));
        if tick % TRAIL_INTERVAL == 0 {
            let middle = |seat| game.actor(seat).filter(|actor| actor.alive).map(|actor| actor.area.centre());
            self.trail.points.push(std::array::from_fn(middle));
        }
        if tick % self.interval == 0 {
            self.keyframes.push(game.clone());
            let bounds = game.ground().bounds();
            let bytes_each = 4096 + 4 * (bounds.w * bounds.h) as usize;
            if self.keyframes.len() * bytes_each > KEYFRAME_BYTES {
                self.interval *= 2;
                self.keyframes.retain(|keyframe| keyframe.tick() % self.interval == 0);
            }
        }
    }
}
