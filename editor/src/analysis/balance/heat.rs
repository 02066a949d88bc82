//! Where on a map things happen, and the colours that show it.

use tankyard_runtime::{Map, Mode, Point, Rect, TICKS_PER_SECOND};

/// What a [`HeatMap`] counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heat {
    Deaths,
    PlayerTraffic,
    EnemyTraffic,
    BrokenBricks,
}

impl Heat {
    pub const ALL: [Self; 4] = [Self::Deaths, Self::PlayerTraffic, Self::EnemyTraffic, Self::BrokenBricks];

    pub const fn label(self) -> &'static str {
        ["Deaths", "Player traffic", "Enemy traffic", "Broken bricks"][self as usize]
    }

    /// Whether a match on `map` can add to it.
    pub fn applies_to(self, map: &Map) -> bool {
        match self {
            Self::EnemyTraffic => map.mode.has_tanks() && map.enemy_count() > 0,
            Self::BrokenBricks => !matches!(map.mode, Mode::Cycles | Mode::Snake),
            Self::Deaths | Self::PlayerTraffic => true,
        }
    }

    /// The words for one end of a legend: what `count` on a quarter comes to over `matches` matches.
    pub fn describe(self, count: u64, matches: u32) -> String {
        let each = count as f64 / f64::from(matches.max(1));
        match self {
            Self::Deaths => format!("{count} in {matches} matches"),
            Self::PlayerTraffic | Self::EnemyTraffic => format!("{:.1} s a match", each / f64::from(TICKS_PER_SECOND)),
            // A quarter has four pieces.
            Self::BrokenBricks => format!("{}% shot away", crate::base::words::percent(each / 4.0)),
        }
    }
}

/// A count for every quarter of a map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HeatMap {
    bounds: Rect,
    counts: Vec<u64>,
    peak: u64,
}

/// From cold to hot. Lightness rises all the way, so the order shows without colour vision.
const RAMP: [[f32; 4]; 5] = [
    [66.0, 10.0, 104.0, 20.0],
    [147.0, 38.0, 103.0, 120.0],
    [221.0, 81.0, 58.0, 220.0],
    [252.0, 165.0, 10.0, 235.0],
    [252.0, 255.0, 164.0, 245.0],
];

impl HeatMap {
    pub(super) fn new(bounds: Rect) -> Self {
        Self { bounds, counts: vec![0; (bounds.w * bounds.h) as usize], peak: 0 }
    }

    pub(super) fn add(&mut self, quarters: Rect, amount: u32) {
        let area = quarters.intersection(self.bounds);
        for y in area.y..area.bottom() {
            let first = (y * self.bounds.w + area.x) as usize;
            for count in self.counts.iter_mut().skip(first).take(area.w as usize) {
                *count += u64::from(amount);
                self.peak = self.peak.max(*count);
            }
        }
    }

    /// The map, in quarters.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    pub fn count(&self, quarter: Point) -> u64 {
        if self.bounds.contains(quarter) { self.counts[(quarter.y * self.bounds.w + quarter.x) as usize] } else { 0 }
    }

    /// The highest count.
    pub fn peak(&self) -> u64 {
        self.peak
    }

    /// One unmultiplied RGBA pixel a quarter, row by row, to stretch over the map. It is clear where nothing happened.
    pub fn pixels(&self) -> impl Iterator<Item = [u8; 4]> {
        let colour = |count| Self::colour(count as f32 / self.peak as f32);
        self.counts.iter().map(move |&count| if count == 0 { [0; 4] } else { colour(count) })
    }

    /// The unmultiplied RGBA colour of a count that is `level`, from 0 to 1, of the peak.
    pub fn colour(level: f32) -> [u8; 4] {
        // The square root keeps a few hot spots, such as spawns, from washing out all the rest.
        let along = level.clamp(0.0, 1.0).sqrt() * (RAMP.len() - 1) as f32;
        let below = (along as usize).min(RAMP.len() - 2);
        let (from, to, mix) = (RAMP[below], RAMP[below + 1], along - below as f32);
        std::array::from_fn(|channel| (from[channel] + (to[channel] - from[channel]) * mix).round() as u8)
    }
}
