//! Loads the level packs that the Tankyard editor exports, and plays them exactly as the editor does.
//!
//! The crate has no window, socket, thread or clock, so it fits under any engine. The simulation is
//! integers only and its generator is part of its state: the same inputs give the same match on
//! every platform.
//!
//! - [`Pack`] holds levels and art; [`Map`] is one level's file.
//! - [`Game`] steps a match 60 times a second from one [`Input`] a seat, and reports [`Event`]s.
//! - [`Scene`] says what to draw, and [`Sheet`] finds each sprite on the pack's pages.
//! - [`Controller`] and [`Pacer`] turn keys and frame times into ticks.
//! - [`Campaign`] goes from level to level, and [`Replay`] records a match.
//! - [`Bot`] plays a seat.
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
mod game;
mod geometry;
mod ground;
mod hash;
mod input;
mod map;
mod mode;
mod pack;
mod random;
mod replay;
mod rules;
mod scene;
mod sprite;
pub mod tanks;
pub mod text;
mod tile;

pub use archive::{LoadError, MAX_BYTES, MAX_ENTRIES, is_safe_name};
pub use atlas::{AtlasError, Frame, FrameTable, Page, Quad, Sheet};
pub use campaign::{Campaign, Progress};
pub use event::{Event, EventKind};
pub use game::{Actor, Change, Game, MAX_SEATS, Outcome, SIMULATION, Setup, Standing};
pub use geometry::{Facing, PIECE, Point, QUARTER, Rect, TICKS_PER_SECOND, TILE};
pub use ground::{Cell, Ground, Layer};
pub use input::{Controller, Input, Inputs, Pacer};
pub use map::{EnemyKind, Map, MapError, Spawn, SpawnKind, Terrain, Wave};
pub use mode::{Mode, ModeInfo};
pub use pack::{Level, Pack};
pub use random::Random;
pub use replay::{Divergence, Replay};
pub use rules::{Overrides, Rule, RuleError, Rules};
pub use scene::{Counter, Draw, Phase, Scene, Stat};
pub use sprite::Sprite;
pub use tanks::{Bot, Skill};
pub use text::ParseError;
pub use tile::{Tile, TileInfo};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
