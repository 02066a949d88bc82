//! Loads the level packs that the Tankyard editor exports, and plays them exactly as the editor does.
//!
//! The crate has no window, socket, thread or clock, so it fits under any engine. The simulation is
//! integers only and its generator is part of its state: the same inputs give the same match on
//! every platform.
//!
//! - [`Pack`] holds levels and art; [`Map`] is one level's file.
//! - [`Game`] steps a match 60 times a second from one [`Input`] a seat, and reports [`Event`]s.
//! - [`Scene`] says what to draw, and [`Sheet`] finds each sprite on the pack's pages.
//! - [`Seats`] turns buttons into inputs and lets people join; [`Pacer`] turns frame times into ticks, and
//!   [`Motion`] smooths what lies between them.
//! - [`Campaign`] goes from level to level and can be saved; [`flow`] has a whole game's screens as data.
//! - [`Replay`] records a match, [`Bot`] plays a seat, and [`Sound`] gives each event a sound.
//!
//! Every position on this page is in pixels from the map's top left, and a tile is [`TILE`] of them. What makes
//! and changes maps works on their grid instead, and is in [`authoring`].
//!
//! The `arcade` feature adds three more [`Mode`]s behind the same interface: light cycles, snake and
//! a space shooter.
//!
//! ```
//! use tankyard_runtime::{EventKind, Game, Input, Map, Scene, Setup};
//!
//! let map = Map::from_ron(r#"Map(
//!     format: 1,
//!     tiles: [
//!         ".#..",
//!         "....",
//!         "....",
//!         "....",
//!     ],
//!     spawns: [(kind: Player, at: (1, 3))],
//! )"#)?;
//! let mut game = Game::new(&Setup::new(map));
//! while !game.step(&[Input::FIRE]).iter().any(|event| event.kind == EventKind::BrickBroken) {}
//! assert_eq!(game.tick(), 17);
//!
//! let mut scene = Scene::default();
//! game.scene(&mut scene);
//! scene.draw(scene.bounds(), |draw| println!("{} at {:?}", draw.sprite.name(), draw.at));
//! # Ok::<(), tankyard_runtime::ParseError>(())
//! ```

#![forbid(unsafe_code)]
#![deny(missing_docs)]

#[cfg(feature = "arcade")]
pub mod arcade;
mod archive;
mod atlas;
mod campaign;
mod effect;
mod event;
pub mod flow;
mod game;
mod geometry;
mod ground;
mod hash;
mod input;
mod map;
mod mode;
mod motion;
mod pack;
mod random;
mod replay;
mod rules;
mod scene;
mod seats;
mod sound;
mod sprite;
pub mod tanks;
#[doc(hidden)]
pub mod text;
mod tile;

pub use archive::LoadError;
pub use atlas::{Quad, Sheet};
pub use campaign::{Campaign, Progress, ResumeError};
pub use event::{Event, EventKind};
pub use game::{Actor, Change, Game, MAX_SEATS, Outcome, SIMULATION, Setup, Standing};
pub use geometry::{Facing, Point, Rect, TICKS_PER_SECOND, TILE};
pub use input::{Controller, Input, Inputs, Pacer};
pub use map::{EnemyKind, Map};
pub use mode::Mode;
pub use motion::Motion;
pub use pack::{Level, Pack};
pub use replay::{Divergence, Replay};
pub use rules::Rules;
pub use scene::{Counter, Draw, Phase, Scene, Stat};
pub use seats::{Seats, StandIns};
pub use sound::Sound;
pub use sprite::Sprite;
pub use tanks::{Bot, Skill};
pub use text::ParseError;
pub use tile::Tile;

/// The parts of maps, rules and atlases, for editors, importers and checks. Playing a pack needs none of them.
///
/// Terrain is a grid of quarters, each [`QUARTER`] pixels a side, and positions here count those unless they say
/// otherwise.
pub mod authoring {
    pub use crate::archive::{MAX_BYTES, MAX_ENTRIES, is_safe_name};
    pub use crate::atlas::{AtlasError, Frame, FrameTable, Page};
    pub use crate::geometry::{PIECE, QUARTER};
    pub use crate::ground::{Cell, Ground, Layer};
    pub use crate::map::{MapError, Spawn, SpawnKind, Terrain, Wave};
    pub use crate::mode::ModeInfo;
    pub use crate::random::Random;
    pub use crate::rules::{Overrides, Rule, RuleError, RuleGroup};
    pub use crate::tile::TileInfo;
}

// One `use` line can name these beside the rest, while the front page lists only what a game needs.
#[doc(hidden)]
pub use authoring::*;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
