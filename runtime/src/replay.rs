//! A recorded match: its start, every input, and enough hashes to notice when it plays differently.

use crate::archive::{self, Archive, LoadError, damaged};
use crate::text::{self, Versioned};
use crate::{Change, Game, Input, Inputs, MAX_SEATS, Map, Overrides, SIMULATION, Setup, Standing, hash};
use serde::{Deserialize, Serialize};
use std::path::Path;

const HEADER: &str = "replay.ron";
const MAP: &str = "map.ron";
const CHECKS: &str = "checks.bin";
/// Ticks between full hashes. The two bytes kept for every tick find the exact tick that differs.
const HASH_INTERVAL: u32 = 600;

/// A match that can be played again, tick for tick.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    simulation: u32,
    setup: Setup,
    inputs: Vec<Inputs>,
    /// Ordered by tick; each takes effect before the step from that tick.
    changes: Vec<(u32, Change)>,
    /// Two bytes of the hash after each tick.
    checks: Vec<[u8; 2]>,
    /// Ordered by tick. The last is that of the last tick, unless the replay was cut.
    hashes: Vec<(u32, u64)>,
}

/// A replay played differently from its recording.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the replay differs from its recording at tick {tick}")]
#[non_exhaustive]
pub struct Divergence {
    /// The first tick whose state differs.
    pub tick: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Replay", deny_unknown_fields)]
struct Header {
    format: u32,
    simulation: u32,
    hash: String,
    seed: u64,
    seats: usize,
    carried: [Option<Standing>; MAX_SEATS],
    rules: Overrides,
    /// How many ticks each set of inputs is held.
    inputs: Vec<(u32, Inputs)>,
    changes: Vec<(u32, Change)>,
    hashes: Vec<(u32, u64)>,
}

impl Versioned for Header {
    const NAME: &'static str = "Replay";
    const FORMAT: u32 = 1;
    fn format(&self) -> u32 {
        self.format
    }
}

fn check_of(hash: u64) -> [u8; 2] {
    ((hash ^ hash >> 16 ^ hash >> 32 ^ hash >> 48) as u16).to_le_bytes()
}

fn check_length(ticks: u64) -> Result<(), LoadError> {
    if ticks > u64::from(Replay::MAX_TICKS) {
        return Err(LoadError::TooLarge(format!("{} ticks", Replay::MAX_TICKS)));
    }
    Ok(())
}

impl Replay {
    /// The longest replay: 24 hours.
    pub const MAX_TICKS: u32 = 24 * 3600 * crate::TICKS_PER_SECOND;

    /// An empty recording of the match that `setup` starts.
    pub fn new(setup: Setup) -> Self {
        Self {
            simulation: SIMULATION,
            setup,
            inputs: Vec::new(),
            changes: Vec::new(),
            checks: Vec::new(),
            hashes: Vec::new(),
        }
    }

    /// How the match starts.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The version of the simulation that recorded it; compare it with [`SIMULATION`].
    pub fn simulation(&self) -> u32 {
        self.simulation
    }

    /// How many ticks it holds.
    pub fn ticks(&self) -> u32 {
        self.inputs.len() as u32
    }

    /// The inputs of the step from `tick`, or `None` past the end.
    pub fn inputs(&self, tick: u32) -> Option<Inputs> {
        self.inputs.get(tick as usize).copied()
    }

    /// Makes `changes` to `game`, steps it and records both. Whatever was recorded from the game's
    /// tick onwards is dropped first, so recording from an earlier state takes the match over there.
    pub fn record(&mut self, game: &mut Game, inputs: &[Input], changes: &[Change]) {
        let tick = game.tick();
        if game.is_over() {
            game.step(inputs);
            return;
        }
        self.inputs.truncate(tick as usize);
        self.checks.truncate(tick as usize);
        self.changes.truncate(self.changes.partition_point(|&(at, _)| at < tick));
        while self.hashes.pop_if(|&mut (at, _)| at > tick || at % HASH_INTERVAL != 0).is_some() {}

        for change in changes {
            game.apply(change);
            self.changes.push((tick, change.clone()));
        }
        game.step(inputs);
        let hash = game.hash();
        self.inputs.push(std::array::from_fn(|seat| inputs.get(seat).copied().unwrap_or_default()));
        self.checks.push(check_of(hash));
        self.hashes.push((game.tick(), hash));
    }

    /// Plays the next recorded tick on `game`, and gives whether there was one. The tick is played
    /// even when its state differs from the recording.
    pub fn advance(&self, game: &mut Game) -> Result<bool, Divergence> {
        let from = game.tick();
        let Some(inputs) = self.inputs(from) else { return Ok(false) };
        let divergence = Divergence { tick: from + 1 };
        if game.is_over() {
            return Err(divergence);
        }
        let due = &self.changes[self.changes.partition_point(|&(at, _)| at < from)..];
        for (_, change) in due.iter().take_while(|&&(at, _)| at == from) {
            game.apply(change);
        }
        game.step(&inputs);

        let hash = game.hash();
        let full = self.hashes.binary_search_by_key(&game.tick(), |&(at, _)| at).ok();
        let same =
            self.checks[from as usize] == check_of(hash) && full.is_none_or(|index| self.hashes[index].1 == hash);
        if same { Ok(true) } else { Err(divergence) }
    }

    /// Plays the whole replay and gives its last state.
    pub fn verify(&self) -> Result<Game, Divergence> {
        let mut game = Game::new(&self.setup);
        while self.advance(&mut game)? {}
        Ok(game)
    }

    /// Loads the replay at `path`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        Self::from_bytes(&archive::read_file(path.as_ref())?)
    }

    /// Loads a replay from the bytes of its file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LoadError> {
        let mut archive = Archive::read(bytes)?;
        let header: Header = archive.parse(HEADER, |source| text::parse(source))?;
        let Header { simulation, seed, seats, carried, rules, changes, hashes, .. } = header;
        let (map, checks) = (archive.parse(MAP, Map::from_ron)?, archive.take(CHECKS)?);
        let ticks = header.inputs.iter().map(|&(ticks, _)| u64::from(ticks)).sum();
        check_length(ticks)?;
        let ordered = changes.is_sorted_by_key(|&(at, _)| at) && hashes.is_sorted_by_key(|&(at, _)| at);
        if header.hash != hash::ALGORITHM
            || ticks * 2 != checks.len() as u64
            || !ordered
            || !(1..=MAX_SEATS).contains(&seats)
        {
            return Err(damaged("its seats, inputs and hashes do not belong together"));
        }
        let inputs =
            header.inputs.iter().flat_map(|&(ticks, held)| std::iter::repeat_n(held, ticks as usize)).collect();
        let checks = checks.as_chunks().0.to_vec();
        Ok(Self {
            simulation,
            setup: Setup { map, rules: rules.into(), seats, carried, seed },
            inputs,
            changes,
            checks,
            hashes,
        })
    }

    /// The bytes of this replay's `.tankreplay` file.
    pub fn to_bytes(&self) -> Result<Vec<u8>, LoadError> {
        check_length(self.inputs.len() as u64)?;
        let Setup { ref map, rules, seats, carried, seed } = self.setup;
        map.validate().map_err(damaged)?;
        let header = Header {
            format: Header::FORMAT,
            simulation: self.simulation,
            hash: hash::ALGORITHM.to_owned(),
            seed,
            seats: seats.clamp(1, MAX_SEATS),
            carried,
            rules: rules.stored(map.mode),
            inputs: self.inputs.chunk_by(|a, b| a == b).map(|run| (run.len() as u32, run[0])).collect(),
            changes: self.changes.clone(),
            hashes: self.hashes.clone(),
        };
        archive::write(&[
            (HEADER, text::write(&header, 1).as_bytes()),
            (MAP, map.to_ron_without_comments().as_bytes()),
            (CHECKS, self.checks.as_flattened()),
        ])
    }
}
