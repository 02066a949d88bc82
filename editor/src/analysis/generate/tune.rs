//! Finds the waves that give a layout the difficulty asked for.

use super::{Failure, Judge};
use crate::analysis::balance::Tally;
use std::cmp::Ordering;
use std::ops::RangeInclusive;
use tankyard_runtime::{EnemyKind, Map, Random, Wave};

const MATCHES: u32 = 150;
/// Far from the seeds that people type, so that their own ratings are independent of the tuning.
const SEED: u64 = 0x7475_6e65;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

impl Difficulty {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    pub const fn name(self) -> &'static str {
        ["easy", "normal", "hard"][self as usize]
    }

    /// The percentage of matches, over all the bots' skills, that a map is tuned to let them win.
    pub const fn target(self) -> RangeInclusive<u32> {
        match self {
            Self::Easy => 88..=100,
            Self::Normal => 56..=68,
            Self::Hard => 22..=36,
        }
    }

    /// The least and the greatest pressure that still looks like this difficulty to a person.
    const fn pressures(self) -> (i32, i32) {
        [(0, 5), (5, 14), (10, 24)][self as usize]
    }
}

/// The waves for a `pressure` from 0 up. A higher one has more tanks, and more of the dangerous kinds.
pub fn waves(pressure: i32) -> Vec<Wave> {
    use EnemyKind::{Armour, Basic, Fast, Power};
    let (fast, power, armour) = (1 + pressure / 3, (pressure + 1) / 3, (pressure - 3).max(0) / 3);
    let basic = 8 + pressure - fast - power - armour;
    let order = [(Basic, basic - basic / 2), (Fast, fast), (Basic, basic / 2), (Power, power), (Armour, armour)];
    order.into_iter().filter(|&(_, count)| count > 0).map(|(tank, count)| Wave { tank, count: count as u16 }).collect()
}

/// By how many points the win rate is above the target, or below it if negative, as a range: from all of the
/// tuning's remaining matches being lost to all being won.
fn miss(tally: &Tally, difficulty: Difficulty) -> RangeInclusive<i32> {
    let (wins, left, target) = (tally.wins(), MATCHES - tally.played(), difficulty.target());
    let points = |won: u32| {
        let percent = 100 * won / (wins.of + left).max(1);
        percent as i32 - percent.clamp(*target.start(), *target.end()) as i32
    };
    points(wins.count)..=points(wins.count + left)
}

/// Which side of the target `map` is on. Bots stop as soon as the matches left could not change that.
fn side(map: &Map, difficulty: Difficulty, judge: &Judge) -> Result<Ordering, Failure> {
    let is_decided = |tally: &Tally| {
        let miss = miss(tally, difficulty);
        miss.start().signum() == miss.end().signum()
    };
    Ok(miss(&judge.rate(map, MATCHES, SEED, is_decided)?.overall, difficulty).start().cmp(&0))
}

/// Bisects the pressure for waves that put `map` on target. Each try that is not goes to `missed`.
pub fn tune(
    mut map: Map,
    difficulty: Difficulty,
    random: &mut Random,
    judge: &Judge,
    missed: &mut Vec<Map>,
) -> Result<Option<Map>, Failure> {
    let (mut low, mut high) = difficulty.pressures();
    let mut pressure = low + random.below(high - low + 1);
    while low <= high {
        map.waves = waves(pressure);
        match side(&map, difficulty, judge)? {
            Ordering::Equal => return Ok(Some(map)),
            Ordering::Greater => low = pressure + 1,
            Ordering::Less => high = pressure - 1,
        }
        missed.push(map.clone());
        pressure = (low + high) / 2;
    }
    Ok(None)
}

/// The first of `maps` that comes nearest to the target.
pub fn nearest(maps: Vec<Map>, difficulty: Difficulty, judge: &Judge) -> Result<Map, Failure> {
    let mut best = (i32::MAX, None);
    for map in maps {
        let least = |tally: &Tally| {
            let miss = miss(tally, difficulty);
            (*miss.start()).max(-miss.end())
        };
        let points = least(&judge.rate(&map, MATCHES, SEED, |tally| least(tally) >= best.0)?.overall);
        if points < best.0 {
            best = (points, Some(map));
        }
    }
    best.1.ok_or(Failure::NoneFound)
}
