//! Every number of the game, as data that a project or a map can override.

use crate::Mode;
use serde::de::{self, DeserializeSeed, MapAccess, Visitor};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::collections::BTreeMap;
use std::fmt;

/// A heading that rules are listed under.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RuleGroup {
    /// The players' tanks and lives.
    Players,
    /// The players' guns.
    Shooting,
    /// How enemies arrive and hunt.
    Waves,
    /// Each kind of enemy.
    Enemies,
    /// Pickups and the enemies that carry them.
    Pickups,
    /// Light cycles.
    Cycles,
    /// Snake.
    Snake,
    /// The space shooter.
    Space,
}

impl RuleGroup {
    /// The heading's text.
    pub const fn name(self) -> &'static str {
        ["Players", "Shooting", "Waves", "Enemies", "Pickups", "Cycles", "Snake", "Space"][self as usize]
    }
}

/// The description of one field of [`Rules`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Rule {
    /// Its name in files.
    pub name: &'static str,
    /// The heading that it is listed under.
    pub group: RuleGroup,
    /// Its value when nothing overrides it.
    pub default: i32,
    /// The least value allowed.
    pub min: i32,
    /// The greatest value allowed.
    pub max: i32,
    /// Such as `px`, `px/s` or `ticks`, or empty for a count.
    pub unit: &'static str,
    /// What it means.
    pub help: &'static str,
}

impl Rule {
    /// Whether its value is a number of ticks.
    pub fn is_time(&self) -> bool {
        self.unit == "ticks"
    }

    /// Whether it bears on a match of `mode`.
    pub fn applies_to(&self, mode: Mode) -> bool {
        match self.group {
            RuleGroup::Players | RuleGroup::Shooting | RuleGroup::Waves | RuleGroup::Enemies | RuleGroup::Pickups => {
                mode.has_tanks()
            }
            RuleGroup::Cycles => mode == Mode::Cycles,
            RuleGroup::Snake => mode == Mode::Snake,
            RuleGroup::Space => mode == Mode::Space,
        }
    }
}

macro_rules! rules {
    ($($group:ident { $($name:ident = $default:literal, $min:literal..=$max:expr, $unit:literal, $help:literal;)* })*) => {
        /// The numbers that a match is played by. Make one with [`Rules::default`] and [`Rules::with`].
        ///
        /// A field that is set outside its range is clamped when a game starts.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(from = "Overrides", into = "Overrides")]
        #[non_exhaustive]
        pub struct Rules {
            $($(#[doc = $help] pub $name: i32,)*)*
        }

        impl Default for Rules {
            fn default() -> Self {
                Self { $($($name: $default,)*)* }
            }
        }

        const NAMES: &[&str] = &[$($(stringify!($name),)*)*];

        impl Rules {
            /// The description of every field, in order.
            pub const ALL: &[Rule] = &[$($(Rule {
                name: stringify!($name),
                group: RuleGroup::$group,
                default: $default,
                min: $min,
                max: $max,
                unit: $unit,
                help: $help,
            },)*)*];

            /// The value of every field, in the order of [`Rules::ALL`].
            pub fn values(&self) -> [i32; NAMES.len()] {
                [$($(self.$name,)*)*]
            }

            fn fields(&mut self) -> [&mut i32; NAMES.len()] {
                [$($(&mut self.$name,)*)*]
            }
        }
    };
}

/// One brick piece a tick: a tank then crosses at most one lane in a step.
const TANK_SPEED: i32 = 480;
const BULLET_SPEED: i32 = 3840;
const HOUR: i32 = 216_000;
const POINTS: i32 = 1_000_000;

rules! {
    Players {
        player_speed = 100, 1..=TANK_SPEED, "px/s", "How fast a player drives.";
        lives = 3, 1..=99, "", "Lives at the start, the one in play included.";
        start_stars = 0, 0..=3, "", "Stars on each spawn.";
        extra_life_score = 20000, 0..=100 * POINTS, "", "The score that earns one more life; 0 for never.";
        respawn_delay = 60, 0..=HOUR, "ticks", "The wait between a death and the next tank.";
        spawn_shield = 180, 0..=HOUR, "ticks", "How long the shield lasts on each spawn.";
        stun_time = 264, 0..=HOUR, "ticks", "How long a team-mate's hit stops a tank.";
        gap_assist = 8, 0..=8, "px", "How far a blocked tank slides sideways to a free lane.";
        ice_slide = 56, 0..=1024, "px", "How far a player slides on ice after letting go.";
    }
    Shooting {
        player_reload = 10, 1..=HOUR, "ticks", "The least time between a player's shots.";
        player_bullet_speed = 240, 1..=BULLET_SPEED, "px/s", "A player's bullet with no star.";
        star_bullet_speed = 480, 1..=BULLET_SPEED, "px/s", "A player's bullet from one star.";
        player_bullets = 1, 0..=16, "", "Bullets in flight below two stars.";
        star_bullets = 2, 0..=16, "", "Bullets in flight from two stars.";
        brick_depth = 8, 1..=64, "px", "How deep a hit breaks brick, rounded up to 8 px pieces.";
        star_brick_depth = 16, 1..=64, "px", "How deep a hit breaks brick at three stars.";
        star_steel_depth = 16, 0..=64, "px", "How deep a hit breaks steel at three stars, rounded up to quarters.";
    }
    Waves {
        spawn_interval = 180, 1..=HOUR, "ticks", "The time between enemies.";
        sparkle_time = 60, 0..=HOUR, "ticks", "How long a spawn sparkles before its enemy appears.";
        max_enemies = 4, 1..=1000, "", "Enemies on the field at once, for one player.";
        enemies_per_player = 2, 0..=100, "", "More enemies at once for each further player.";
        hunt_players_after = 1200, 0..=HOUR, "ticks", "When in the match enemies start to hunt the nearest player.";
        hunt_base_after = 2700, 0..=HOUR, "ticks", "When in the match enemies start to make for the base.";
        enemy_focus = 70, 0..=100, "%", "How often a hunting enemy takes the way to its target.";
        enemy_reload = 30, 1..=HOUR, "ticks", "The mean time between an enemy's shots.";
        enemy_bullets = 1, 0..=16, "", "Bullets in flight for each enemy; 0 disarms them.";
    }
    Enemies {
        basic_speed = 60, 0..=TANK_SPEED, "px/s", "How fast a basic tank drives.";
        basic_hits = 1, 1..=99, "", "Hits that destroy a basic tank.";
        basic_bullet_speed = 240, 1..=BULLET_SPEED, "px/s", "A basic tank's bullet.";
        basic_points = 100, 0..=POINTS, "", "Points for a basic tank.";
        fast_speed = 120, 0..=TANK_SPEED, "px/s", "How fast a fast tank drives.";
        fast_hits = 1, 1..=99, "", "Hits that destroy a fast tank.";
        fast_bullet_speed = 240, 1..=BULLET_SPEED, "px/s", "A fast tank's bullet.";
        fast_points = 200, 0..=POINTS, "", "Points for a fast tank.";
        power_speed = 60, 0..=TANK_SPEED, "px/s", "How fast a power tank drives.";
        power_hits = 1, 1..=99, "", "Hits that destroy a power tank.";
        power_bullet_speed = 480, 1..=BULLET_SPEED, "px/s", "A power tank's bullet.";
        power_points = 300, 0..=POINTS, "", "Points for a power tank.";
        armour_speed = 60, 0..=TANK_SPEED, "px/s", "How fast an armour tank drives.";
        armour_hits = 4, 1..=99, "", "Hits that destroy an armour tank.";
        armour_bullet_speed = 240, 1..=BULLET_SPEED, "px/s", "An armour tank's bullet.";
        armour_points = 400, 0..=POINTS, "", "Points for an armour tank.";
        rival_points = 500, 0..=POINTS, "", "Points for another player's tank in Versus.";
    }
    Pickups {
        first_carrier = 4, 0..=10000, "", "Which enemy is the first to carry a pickup; 0 for none.";
        carrier_interval = 7, 1..=10000, "", "After the first, every this many enemies carry one.";
        pickup_points = 500, 0..=POINTS, "", "Points for taking a pickup.";
        helmet_time = 600, 0..=HOUR, "ticks", "How long a helmet shields.";
        clock_time = 600, 0..=HOUR, "ticks", "How long a clock freezes enemies.";
        shovel_time = 1200, 1..=HOUR, "ticks", "How long a shovel's steel stands round the base.";
    }
    // Every build knows these names, since a tank map or its project may set them too.
    Cycles {
        cycle_speed = 20, 1..=60, "steps/s", "How fast a cycle rides, a quarter at a step.";
        cycle_rounds = 3, 1..=99, "", "The rounds that win the match.";
        cycle_pause = 120, 1..=HOUR, "ticks", "The wait between two rounds.";
        cycle_turn_keys = 0, 0..=1, "", "1 makes Left and Right turn a cycle, as they do while Fire is held.";
    }
    Snake {
        snake_speed = 8, 1..=60, "steps/s", "How fast a snake moves, a tile at a step.";
        snake_length = 1, 1..=99, "tiles", "A snake's length at the start and after a collision.";
        snake_time = 6000, 1..=HOUR, "ticks", "How long a match between snakes lasts.";
    }
    Space {
        space_time = 10800, 1..=HOUR, "ticks", "How long a match lasts at most.";
        ship_turn = 210, 1..=720, "°/s", "How fast a ship turns.";
        ship_thrust = 240, 10..=2000, "px/s²", "How fast a ship gains speed. It brakes at half this.";
        ship_speed = 200, 1..=480, "px/s", "A ship's top speed.";
        ship_health = 5, 1..=99, "", "Hits that destroy a ship.";
        ship_shield = 90, 0..=HOUR, "ticks", "How long a ship is safe at the start and after each hit.";
        ship_ammo = 20, 0..=999, "", "The shots that a ship starts with, and the most that it holds.";
        ship_reload = 18, 1..=HOUR, "ticks", "The least time between a ship's shots.";
        ship_points = 500, 0..=POINTS, "", "Points for destroying a ship.";
        shot_speed = 360, 1..=960, "px/s", "How fast a ship's shot flies.";
        shot_time = 50, 1..=600, "ticks", "How long a shot flies.";
        water_speed = 50, 1..=100, "%", "How much of its speed anything has over water.";
        refill_interval = 240, 1..=HOUR, "ticks", "The time between refills. Every third is health.";
        refill_ammo = 12, 0..=999, "", "Shots in a refill of ammunition.";
        refill_health = 2, 0..=99, "", "Hits that a refill of health mends.";
        asteroid_interval = 180, 1..=HOUR, "ticks", "The time between asteroids.";
        max_asteroids = 8, 0..=200, "", "No new asteroid comes while there are this many, pieces included.";
        asteroid_speed = 45, 1..=240, "px/s", "How fast a new asteroid drifts.";
        asteroid_points = 50, 0..=POINTS, "", "Points for each asteroid or piece that is shot.";
    }
}

impl Rules {
    /// These rules with `overrides` on top.
    #[must_use]
    pub fn with(mut self, overrides: &Overrides) -> Self {
        let fields = self.fields();
        for (&index, &value) in &overrides.0 {
            *fields[index] = value;
        }
        self
    }

    /// What a file stores for a level of `mode`: all of that mode's rules, so that later defaults
    /// cannot change it, and of the rest only those that were set.
    pub(crate) fn stored(self, mode: Mode) -> Overrides {
        let mut stored = Overrides::from(self);
        stored.0.retain(|&index, value| Self::ALL[index].applies_to(mode) || *value != Self::ALL[index].default);
        stored
    }

    /// The sum of every time, in ticks, that bears on a match of `mode`. No chain of waits in it is longer.
    pub fn total_time(&self, mode: Mode) -> u32 {
        let times = Self::ALL.iter().zip(self.values()).filter(|(rule, _)| rule.is_time() && rule.applies_to(mode));
        times.map(|(rule, value)| value.clamp(rule.min, rule.max) as u32).sum()
    }

    pub(crate) fn clamped(mut self) -> Self {
        for (field, rule) in self.fields().into_iter().zip(Self::ALL) {
            *field = (*field).clamp(rule.min, rule.max);
        }
        self
    }
}

/// Why a rule cannot be overridden as asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// No rule has this name.
    #[error("there is no rule named `{}`", .0.escape_debug())]
    Unknown(String),
    /// The value is outside the rule's range.
    #[error("the rule `{name}` must be from {min} to {max}, not {value}")]
    #[allow(missing_docs, reason = "the message describes the fields")]
    OutOfRange { name: &'static str, min: i32, max: i32, value: i64 },
}

/// The rules that a project or a map changes. Every value in it is in range.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Overrides(BTreeMap<usize, i32>);

fn index_of(name: &str) -> Result<usize, RuleError> {
    NAMES.iter().position(|known| known.eq_ignore_ascii_case(name)).ok_or_else(|| RuleError::Unknown(name.to_owned()))
}

impl Overrides {
    /// Overrides the rule called `name`.
    pub fn set(&mut self, name: &str, value: i64) -> Result<(), RuleError> {
        self.insert(index_of(name)?, value)
    }

    fn insert(&mut self, index: usize, value: i64) -> Result<(), RuleError> {
        let Rule { name, min, max, .. } = Rules::ALL[index];
        let in_range = i32::try_from(value).ok().filter(|value| (min..=max).contains(value));
        self.0.insert(index, in_range.ok_or(RuleError::OutOfRange { name, min, max, value })?);
        Ok(())
    }

    /// The value given to the rule called `name`, if any.
    pub fn get(&self, name: &str) -> Option<i32> {
        self.0.get(&index_of(name).ok()?).copied()
    }

    /// Stops overriding the rule called `name`.
    pub fn remove(&mut self, name: &str) {
        self.0.retain(|&index, _| index_of(name) != Ok(index));
    }

    /// Whether nothing is overridden.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each name and value, in the order of [`Rules::ALL`].
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, i32)> {
        self.0.iter().map(|(&index, &value)| (NAMES[index], value))
    }
}

/// Writes the form that files use: `(lives: 5, ice_slide: 0)`.
impl fmt::Display for Overrides {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let fields: Vec<_> = self.iter().map(|(name, value)| format!("{name}: {value}")).collect();
        write!(f, "({})", fields.join(", "))
    }
}

impl From<Overrides> for Rules {
    fn from(overrides: Overrides) -> Self {
        Self::default().with(&overrides)
    }
}

impl From<Rules> for Overrides {
    fn from(rules: Rules) -> Self {
        Self(rules.clamped().values().into_iter().enumerate().collect())
    }
}

impl Serialize for Overrides {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Rules", self.0.len())?;
        self.iter().try_for_each(|(name, value)| fields.serialize_field(name, &value))?;
        fields.end()
    }
}

impl<'de> Deserialize<'de> for Overrides {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct("Rules", NAMES, OverridesVisitor)
    }
}

struct OverridesVisitor;

impl<'de> Visitor<'de> for OverridesVisitor {
    type Value = Overrides;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("rules such as (lives: 5)")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Overrides, A::Error> {
        let mut overrides = Overrides::default();
        while let Some(index) = fields.next_key_seed(RuleName)? {
            if overrides.0.contains_key(&index) {
                return Err(de::Error::duplicate_field(NAMES[index]));
            }
            overrides.insert(index, fields.next_value()?).map_err(de::Error::custom)?;
        }
        Ok(overrides)
    }
}

struct RuleName;

impl<'de> DeserializeSeed<'de> for RuleName {
    type Value = usize;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<usize, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl Visitor<'_> for RuleName {
    type Value = usize;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the name of a rule")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<usize, E> {
        index_of(name).map_err(E::custom)
    }
}
