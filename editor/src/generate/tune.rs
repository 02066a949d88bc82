//! Finds the waves that give a layout the difficulty asked for.

use super::{Failure, Judge};
use std::ops::RangeInclusive;
use tankyard_runtime::{EnemyKind, Map, Random, Wave};

const MATCHES: u32 = 150;
/// Far from the seeds that people type, so that their own ratings are independent of the tuning.
const SEED: u64 = 0x7475_6e65;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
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

/// More pressure is more tanks, and more of them dangerous.
pub fn waves(pressure: i32) -> Vec<Wave> {
    use EnemyKind::{Armour, Basic, Fast, Power};
    let (fast, power, armour) = (1 + pressure / 3, (pressure + 1) / 3, (pressure - 3).max(0) / 3);
    let basic = 8 + pressure - fast - power - armour;
    let order = [(Basic, basic - basic / 2), (Fast, fast), (Basic, basic / 2), (Power, power), (Armour, armour)];
    order.into_iter().filter(|&(_, count)| count > 0).map(|(tank, count)| Wave { tank, count: count as u16 }).collect()
}

/// Bisects the pressure. Gives the best map, and the points by which its win rate misses the target.
pub fn tune(mut map: Map, difficulty: Difficulty, random: &mut Random, judge: &Judge) -> Result<(u32, Map), Failure> {
    let (mut low, mut high) = difficulty.pressures();
    let (least, most) = difficulty.target().into_inner();
    let mut pressure = low + random.below(high - low + 1);
    let mut best = (u32::MAX, pressure);
    while low <= high && best.0 > 0 {
        map.waves = waves(pressure);
        let wins = judge.rate(&map, MATCHES, SEED)?.overall.wins();
        let percent = 100 * wins.count / wins.of;
        best = best.min((percent.abs_diff(percent.clamp(least, most)), pressure));
        (low, high) = if percent > most { (pressure + 1, high) } else { (low, pressure - 1) };
        pressure = (low + high) / 2;
    }
    map.waves = waves(best.1);
    Ok((best.0, map))
}
