//! The games that a map can be played as, described in one table.

use crate::{MAX_SEATS, Point, QUARTER, SpawnKind, Sprite, TILE};
use serde::{Deserialize, Serialize};

/// Which game is played on a map. `Cycles`, `Snake` and `Space` need the `arcade` feature; without
/// it they are known by name only, so that their maps can be refused clearly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Mode {
    /// One to four players destroy the waves and keep the base whole.
    #[default]
    #[serde(alias = "defend", alias = "DEFEND")]
    Defend,
    /// Two to four players fight until one has lives left.
    #[serde(alias = "versus", alias = "VERSUS")]
    Versus,
    /// Two to four light cycles wall each other in.
    #[serde(alias = "cycles", alias = "CYCLES")]
    Cycles,
    /// One to four snakes eat and grow.
    #[serde(alias = "snake", alias = "SNAKE")]
    Snake,
    /// One to four ships shoot asteroids and each other.
    #[serde(alias = "space", alias = "SPACE")]
    Space,
}

/// How a mode reads the direction buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Steering {
    /// The last one pressed, of those held.
    Latest,
    /// Every press, in order.
    Presses,
    /// All that are held, together.
    Together,
}

/// What the table says about one [`Mode`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ModeInfo {
    /// Its name in lower case.
    pub name: &'static str,
    /// How it is won, in one sentence.
    pub goal: &'static str,
    /// What the keys do, in a few words.
    pub controls: &'static str,
    /// The fewest seats that it is meant for.
    pub min_seats: usize,
    /// The side, in pixels, of what a seat steers.
    pub side: i32,
    /// The picture of open ground.
    pub floor: Sprite,
    /// The kinds of spawn that it uses.
    pub spawns: &'static [SpawnKind],
    players: [Sprite; MAX_SEATS],
    enemy: Sprite,
    pub(crate) steering: Steering,
}

const DEFEND: ModeInfo = ModeInfo {
    name: "defend",
    goal: "Destroy the waves and keep the base whole.",
    controls: "Hold fire to keep shooting.",
    min_seats: 1,
    side: TILE,
    floor: Sprite::Grass,
    spawns: SpawnKind::ALL,
    players: [Sprite::PlayerOne, Sprite::PlayerTwo, Sprite::PlayerThree, Sprite::PlayerFour],
    enemy: Sprite::EnemyBasic,
    steering: Steering::Latest,
};

const TABLE: [ModeInfo; 5] = [
    DEFEND,
    ModeInfo { name: "versus", goal: "The last player with lives left wins.", min_seats: 2, ..DEFEND },
    ModeInfo {
        name: "cycles",
        goal: "The last cycle riding takes the round.",
        controls: "Directions steer. Fire + Left or Right turns.",
        min_seats: 2,
        side: QUARTER,
        floor: Sprite::FloorGrid,
        spawns: &[SpawnKind::Player],
        players: [Sprite::CycleOne, Sprite::CycleTwo, Sprite::CycleThree, Sprite::CycleFour],
        steering: Steering::Presses,
        ..DEFEND
    },
    ModeInfo {
        name: "snake",
        goal: "Eat to grow. Fill the board alone, or be the longest when time is up.",
        controls: "Directions steer.",
        floor: Sprite::FloorLawn,
        spawns: &[SpawnKind::Player],
        players: [Sprite::SnakeOne, Sprite::SnakeTwo, Sprite::SnakeThree, Sprite::SnakeFour],
        steering: Steering::Presses,
        ..DEFEND
    },
    ModeInfo {
        name: "space",
        goal: "Be the last ship flying, or have the best score when time is up.",
        controls: "Left and Right turn. Up thrusts, Down brakes. Fire shoots.",
        floor: Sprite::FloorStars,
        spawns: &[SpawnKind::Player, SpawnKind::Enemy],
        players: [Sprite::ShipOne, Sprite::ShipTwo, Sprite::ShipThree, Sprite::ShipFour],
        enemy: Sprite::AsteroidLarge,
        steering: Steering::Together,
        ..DEFEND
    },
];

impl Mode {
    /// Every mode that this build plays.
    pub const ALL: &[Self] = if cfg!(feature = "arcade") {
        &[Self::Defend, Self::Versus, Self::Cycles, Self::Snake, Self::Space]
    } else {
        &[Self::Defend, Self::Versus]
    };

    /// This mode's row of the table.
    pub const fn info(self) -> &'static ModeInfo {
        &TABLE[self as usize]
    }

    /// The name in lower case.
    pub const fn name(self) -> &'static str {
        self.info().name
    }

    /// Whether the seats, if there are several, play against each other.
    pub const fn is_contest(self) -> bool {
        !matches!(self, Self::Defend)
    }

    pub(crate) fn is_contest_for(self, seats: usize) -> bool {
        self.is_contest() && seats.max(self.info().min_seats) > 1
    }

    /// Whether it is played with tanks, and so has waves.
    pub const fn has_tanks(self) -> bool {
        matches!(self, Self::Defend | Self::Versus)
    }

    /// Whether two directions that are held both count, so that a stick or a touch pad needs its diagonals.
    pub const fn has_diagonals(self) -> bool {
        matches!(self.info().steering, Steering::Together)
    }

    /// The picture of what `seat`, from 0, steers.
    pub const fn player(self, seat: usize) -> Sprite {
        self.info().players[seat % MAX_SEATS]
    }

    /// The picture of a spawn on a map that is not being played. `seat` matters for players only.
    pub const fn spawn_sprite(self, kind: SpawnKind, seat: usize) -> Sprite {
        [self.player(seat), self.info().enemy, Sprite::Base][kind as usize]
    }

    /// The top left of the canvas that shows a seat whose own top left is the pixel `at`.
    pub(crate) fn canvas(self, at: Point) -> Point {
        at - Point::new(1, 1) * ((TILE - self.info().side) / 2)
    }
}
