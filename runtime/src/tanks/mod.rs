//! The tank game, `Defend` and `Versus`. Most games need only [`Game`](crate::Game); this module is
//! for tools that look inside a match.

mod bot;
mod bullets;
mod digest;
mod draw;
mod drive;
mod enemy;
mod field;
mod fleet;
mod gun;
mod pickups;
mod players;
mod routes;
mod tank;
mod waves;
mod world;

pub use bot::{Bot, Skill};
pub use bullets::Bullet;
pub use enemy::Intent;
pub use field::Field;
pub use gun::{Damage, Gun};
pub use pickups::{Pickup, PickupKind};
pub use routes::Routes;
pub use tank::{Side, Tank};
pub use world::World;

use crate::{Facing, PIECE, Point, QUARTER, TICKS_PER_SECOND, TILE};

/// Positions are in 1/60 px, so a speed in px/s is exactly the distance covered in a tick.
const SUB: i32 = TICKS_PER_SECOND as i32;
const TANK: i32 = TILE * SUB;
const LANE: i32 = QUARTER * SUB;
/// The side of a bullet and of a brick's piece.
const BULLET: i32 = PIECE * SUB;

/// How far it is from `pos` along `way` to the next line of a grid of lanes or pieces; 0 on a line.
#[inline]
fn to_line(pos: Point, way: Facing, pitch: i32) -> i32 {
    // Counted from a line beyond any map, since an unsigned remainder is much cheaper.
    const BEYOND: i32 = 4 * crate::Terrain::MAX_SIDE as i32 * LANE;
    ((BEYOND - way.along(pos)) as u32 % pitch as u32) as i32
}
