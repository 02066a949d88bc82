//! The pictures that a scene can ask for. Skins replace them by name, so the names never change.

use serde::{Deserialize, Serialize};

macro_rules! sprites {
    ($($sprite:ident $name:literal $frame_ms:literal,)*) => {
        /// A still picture or an animation on a 32x32 canvas. Things that turn are drawn facing up.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum Sprite {
            $(#[doc = concat!("`", $name, "`")] $sprite,)*
        }

        impl Sprite {
            /// Every sprite, in the order of `sprite as usize`.
            pub const ALL: &[Self] = &[$(Self::$sprite),*];

            /// Its name in an atlas: the art is `NAME.png`, or `NAME_0.png`, `NAME_1.png` and so on.
            pub const fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }

            /// How long a frame shows, in milliseconds, when the art does not say.
            pub const fn frame_ms(self) -> u32 {
                [$($frame_ms),*][self as usize]
            }
        }
    };
}

sprites! {
    Grass "grass" 240,
    Ice "ice" 240,
    Brick "brick" 240,
    Water "water" 240,
    Steel "steel" 240,
    Forest "forest" 240,
    PlayerOne "player_one" 60,
    PlayerTwo "player_two" 60,
    PlayerThree "player_three" 60,
    PlayerFour "player_four" 60,
    EnemyBasic "enemy_basic" 60,
    EnemyFast "enemy_fast" 60,
    EnemyPower "enemy_power" 60,
    EnemyArmour "enemy_armour" 60,
    Shield "shield" 60,
    Stun "stun" 100,
    Carrier "carrier" 200,
    Damage "damage" 400,
    Base "base" 200,
    BaseDestroyed "base_destroyed" 200,
    Bullet "bullet" 60,
    Explosion "explosion" 80,
    Impact "impact" 60,
    Sparkle "sparkle" 80,
    PickupStar "pickup_star" 120,
    PickupGrenade "pickup_grenade" 120,
    PickupHelmet "pickup_helmet" 120,
    PickupClock "pickup_clock" 120,
    PickupShovel "pickup_shovel" 120,
    PickupLife "pickup_life" 120,
    FloorGrid "floor_grid" 240,
    FloorLawn "floor_lawn" 240,
    FloorStars "floor_stars" 240,
    CycleOne "cycle_one" 60,
    CycleTwo "cycle_two" 60,
    CycleThree "cycle_three" 60,
    CycleFour "cycle_four" 60,
    TrailOne "trail_one" 60,
    TrailTwo "trail_two" 60,
    TrailThree "trail_three" 60,
    TrailFour "trail_four" 60,
    SnakeOne "snake_one" 200,
    SnakeTwo "snake_two" 200,
    SnakeThree "snake_three" 200,
    SnakeFour "snake_four" 200,
    SnakeBodyOne "snake_body_one" 60,
    SnakeBodyTwo "snake_body_two" 60,
    SnakeBodyThree "snake_body_three" 60,
    SnakeBodyFour "snake_body_four" 60,
    ShipOne "ship_one" 60,
    ShipTwo "ship_two" 60,
    ShipThree "ship_three" 60,
    ShipFour "ship_four" 60,
    Food "food" 240,
    Thrust "thrust" 50,
    Shot "shot" 60,
    AsteroidLarge "asteroid_large" 240,
    AsteroidMedium "asteroid_medium" 240,
    AsteroidSmall "asteroid_small" 240,
    PickupAmmo "pickup_ammo" 120,
    PickupHealth "pickup_health" 120,
}

impl Sprite {
    /// The seat, from 0, whose tank, cycle, snake or ship this is.
    pub fn seat(self) -> Option<usize> {
        (0..crate::MAX_SEATS).find(|&seat| crate::Mode::ALL.iter().any(|mode| mode.player(seat) == self))
    }

    /// The tank of `seat`, counted from 0.
    pub const fn player(seat: usize) -> Self {
        crate::Mode::Defend.player(seat)
    }
}
