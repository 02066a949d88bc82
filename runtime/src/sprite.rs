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
}

impl Sprite {
    /// The tank of `seat`, counted from 0.
    pub const fn player(seat: usize) -> Self {
        [Self::PlayerOne, Self::PlayerTwo, Self::PlayerThree, Self::PlayerFour][seat % crate::MAX_SEATS]
    }
}
