//! A level as the designer made it: terrain, spawns, waves and rule overrides.

mod read;
mod terrain;
mod write;

pub use terrain::Terrain;

use crate::{Facing, Mode, Overrides, Point, Rect, Sprite};
use serde::{Deserialize, Serialize};

/// A level. [`Map::from_ron`] and [`Map::to_ron`] read and write its file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Map {
    /// The title that players see.
    pub name: String,
    /// Who made it.
    pub author: String,
    /// What players read on the level's briefing.
    pub notes: String,
    /// Which game is played on it.
    pub mode: Mode,
    /// The ground.
    pub terrain: Terrain,
    /// Where things start. Player spawns are the seats, in this order.
    pub spawns: Vec<Spawn>,
    /// The enemies, in the order that they arrive.
    pub waves: Vec<Wave>,
    /// The rules that this level changes.
    pub rules: Overrides,
    /// Comments typed into the file, each with its `//` or `/* */`. A save puts them at the top.
    /// They are the designer's own, so packs and replays leave them out.
    pub comments: Vec<String>,
}

/// Why a [`Map`] cannot exist or be stored as it is.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MapError {
    /// The width or the height, in tiles, is out of range.
    #[error("the map is {0}x{1} tiles, and must be from {min}x{min} to {max}x{max}", min = Terrain::MIN_SIDE, max = Terrain::MAX_SIDE)]
    Size(usize, usize),
    /// The spawn with this index is not wholly on the map.
    #[error("the {} spawn at ({}, {}) is off the map", .1.kind.name(), .1.tiles().0, .1.tiles().1)]
    SpawnOffMap(usize, Spawn),
    /// There are more spawns than [`Map::MAX_SPAWNS`].
    #[error("a map holds at most {} spawns", Map::MAX_SPAWNS)]
    TooManySpawns,
    /// There are more waves than [`Map::MAX_WAVES`].
    #[error("a map holds at most {} waves", Map::MAX_WAVES)]
    TooManyWaves,
    /// The file is longer than [`Map::MAX_BYTES`].
    #[error("a map file holds at most {} MiB", Map::MAX_BYTES >> 20)]
    TooLong,
    /// This build does not play the mode.
    #[error("the mode {0:?} needs the `arcade` feature of tankyard-runtime, which this build lacks")]
    ModeNotBuilt(Mode),
}

impl Map {
    /// The format that [`Map::to_ron`] writes.
    pub const FORMAT: u32 = 1;
    /// The most spawns that a map holds.
    pub const MAX_SPAWNS: usize = 4096;
    /// The most waves that a map holds.
    pub const MAX_WAVES: usize = 1024;
    /// The longest map file, in bytes.
    pub const MAX_BYTES: usize = 8 << 20;

    /// A nameless `Defend` map with nothing on `terrain`.
    pub fn new(terrain: Terrain) -> Self {
        Self {
            name: String::new(),
            author: String::new(),
            notes: String::new(),
            mode: Mode::Defend,
            terrain,
            spawns: Vec::new(),
            waves: Vec::new(),
            rules: Overrides::default(),
            comments: Vec::new(),
        }
    }

    /// The spawns of one kind, in order.
    pub fn spawns_of(&self, kind: SpawnKind) -> impl Iterator<Item = &Spawn> {
        self.spawns.iter().filter(move |spawn| spawn.kind == kind)
    }

    /// How many enemies all the waves hold.
    pub fn enemy_count(&self) -> u32 {
        self.waves.iter().map(|wave| u32::from(wave.count)).sum()
    }

    /// How many seats play unless someone asks for another number: one in `Defend`, else all.
    pub fn default_seats(&self) -> usize {
        let most = if self.mode.is_contest() { crate::MAX_SEATS } else { 1 };
        let least = if self.mode.has_tanks() { 1 } else { self.mode.info().min_seats };
        self.spawns_of(SpawnKind::Player).count().clamp(least, most)
    }

    /// Whether its usual number of seats play against each other. A lone snake or ship has no rival.
    pub fn is_contest(&self) -> bool {
        self.mode.is_contest_for(self.default_seats())
    }

    /// Checks what a map file must satisfy. Whether the level plays well is another matter.
    pub fn validate(&self) -> Result<(), MapError> {
        if !Mode::ALL.contains(&self.mode) {
            return Err(MapError::ModeNotBuilt(self.mode));
        }
        if self.spawns.len() > Self::MAX_SPAWNS {
            return Err(MapError::TooManySpawns);
        }
        if self.waves.len() > Self::MAX_WAVES {
            return Err(MapError::TooManyWaves);
        }
        match self.spawns.iter().position(|spawn| !self.terrain.bounds().encloses(spawn.area())) {
            Some(index) => Err(MapError::SpawnOffMap(index, self.spawns[index])),
            None => Ok(()),
        }
    }
}

/// What starts at a [`Spawn`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum SpawnKind {
    /// A seat's tank.
    #[serde(alias = "player", alias = "PLAYER")]
    Player,
    /// The tanks of the waves.
    #[serde(alias = "enemy", alias = "ENEMY")]
    Enemy,
    /// What the players defend.
    #[serde(alias = "base", alias = "BASE")]
    Base,
}

impl SpawnKind {
    /// Every kind.
    pub const ALL: &[Self] = &[Self::Player, Self::Enemy, Self::Base];

    /// The name in lower case.
    pub const fn name(self) -> &'static str {
        ["player", "enemy", "base"][self as usize]
    }

    /// Its picture on a tank map; [`Mode::spawn_sprite`] has it for any mode.
    pub const fn sprite(self, seat: usize) -> Sprite {
        Mode::Defend.spawn_sprite(self, seat)
    }
}

/// A place, one tile large, where something starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Spawn {
    /// What starts here.
    pub kind: SpawnKind,
    /// The top left, in quarters: twice the number in the file.
    pub at: Point,
    /// The way that a tank faces when it appears.
    pub facing: Facing,
}

impl Spawn {
    /// A spawn at the quarter `at`. Enemies face down and everything else up.
    pub const fn new(kind: SpawnKind, at: Point) -> Self {
        let facing = if matches!(kind, SpawnKind::Enemy) { Facing::Down } else { Facing::Up };
        Self { kind, at, facing }
    }

    /// The position in tiles, as files give it.
    pub fn tiles(&self) -> (f64, f64) {
        (f64::from(self.at.x) / 2.0, f64::from(self.at.y) / 2.0)
    }

    /// The pixels that it covers.
    pub fn pixels(&self) -> Rect {
        self.area() * crate::QUARTER
    }

    /// The four quarters that it covers.
    pub const fn area(&self) -> Rect {
        Rect::square(self.at, 2)
    }
}

/// A kind of enemy tank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum EnemyKind {
    /// Slow, and dies in one hit.
    #[serde(alias = "basic", alias = "BASIC")]
    Basic,
    /// Drives faster than the player.
    #[serde(alias = "fast", alias = "FAST")]
    Fast,
    /// Shoots fast bullets.
    #[serde(alias = "power", alias = "POWER")]
    Power,
    /// Takes several hits.
    #[serde(alias = "armour", alias = "ARMOUR", alias = "Armor", alias = "armor")]
    Armour,
}

impl EnemyKind {
    /// Every kind.
    pub const ALL: &[Self] = &[Self::Basic, Self::Fast, Self::Power, Self::Armour];

    /// The name in lower case.
    pub const fn name(self) -> &'static str {
        ["basic", "fast", "power", "armour"][self as usize]
    }

    /// Its picture.
    pub const fn sprite(self) -> Sprite {
        [Sprite::EnemyBasic, Sprite::EnemyFast, Sprite::EnemyPower, Sprite::EnemyArmour][self as usize]
    }
}

/// A run of enemies of one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wave {
    /// Their kind.
    pub tank: EnemyKind,
    /// How many arrive.
    pub count: u16,
}
